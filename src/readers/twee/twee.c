// Builds a conversation for each Twine story, with a node for each passage.
#include "readers/twee/twee.h"

#include "readers/prose.h"
#include "readers/twee/barks.h"
#include "readers/twee/expression.h"
#include "readers/twee/narration.h"

static void add_position(Tale *tale, const Passage *passage) {
    Reader *reader = tale->reader;
    ReaderPosition position = {.container =
                                   reader_node_path(reader, tale->conversation, passage->node),
                               .node = passage->node};
    Str x;
    Str y;
    if (str_cut(passage->position, ',', &x, &y) && str_to_double(str_trim(x), &position.x) &&
        str_to_double(str_trim(y), &position.y)) {
        LIST_PUSH(reader->arena, &reader->reading->positions, position);
    }
}

static bool frames_every_page(const Passage *passage) {
    return passage_has_tag(passage, "header") || passage_has_tag(passage, "footer") ||
           prose_is_one_of(passage->name, "PassageHeader PassageFooter PassageReady PassageDone "
                                          "StoryCaption StoryMenu StoryBanner StoryInterface");
}

// The nodes stay out of the conversation until its main body has been written.
static void name_passages(Shelf *shelf, Tale *tale, Dialect dialect) {
    Reader *reader = tale->reader;
    Str title = tale->title.length > 0 ? tale->title : path_stem(reader->source->path);
    tale->conversation = reader_conversation(reader, title, tale->span);
    Map *names = &tale->node_names;
    names->arena = reader->arena;
    reader_unique(reader, names, node_name(tale->conversation));
    for (size_t i = 0; i < tale->passages.count; i++) {
        Passage *passage = tale->passages.items[i];
        Str name = reader_unique(reader, names, syntax_legal_name(reader->arena, passage->name));
        passage->node = node_new(reader->arena, NODE_NODE, passage->span);
        node_add_name(reader->arena, passage->node, PART_NAME, name);
        if (map_get(&tale->by_name, passage->name)) {
            reader_report(reader, &reader_repeated_name, passage->span,
                          "an earlier passage is named `" STR_FMT "`, and links lead to that one",
                          STR_ARG(passage->name));
        } else {
            map_put(&tale->by_name, passage->name, passage);
        }
        if (!map_get(&shelf->passages, passage->name)) {
            map_put(&shelf->passages, passage->name, passage);
        }
        if (frames_every_page(passage)) {
            reader_report(reader, &reader_not_carried, passage->span,
                          "this passage is kept, but is not played around the others");
        }
        passage->items = markup_parse(passage, dialect);
        add_position(tale, passage);
    }
}

// What a variable is set to says more about it than what it is compared with, so sets come first.
static void learn_types(Inference *inference, Passage *passage, const Item *item, bool from_tests) {
    Reader *reader = passage->tale->reader;
    for (; item; item = item->next) {
        if (item->kind == ITEM_SET && (from_tests || item->value->kind != NODE_BINARY)) {
            inference_pair(inference, reader, item->target, item->value);
        } else if (from_tests) {
            inference_expect(inference, reader, item->value, TYPE_UNKNOWN);
        }
        passage->has_links = passage->has_links || item->kind == ITEM_LINK;
        learn_types(inference, passage, item->body, from_tests);
        learn_types(inference, passage, item->otherwise, from_tests);
    }
}

static void conform_item(const Shelf *shelf, Reader *reader, Item *item) {
    const Inference *inference = &shelf->inference;
    if (item->kind == ITEM_VARIABLE) {
        bool known = inference_type(inference, reader, item->value) != TYPE_UNKNOWN;
        if (!known && item->text.data[0] == '$') {
            reader_report(reader, &reader_not_carried, item->span,
                          "`" STR_FMT "` is never set to a plain value, so it stays as text",
                          STR_ARG(item->text));
        }
        item->kind = known ? ITEM_PRINT : ITEM_TEXT;
        return;
    }
    Type wanted = item->kind == ITEM_PRINT ? TYPE_UNKNOWN : TYPE_BOOL;
    if (item->kind == ITEM_SET && inference_type(inference, reader, item->target) != TYPE_UNKNOWN) {
        wanted = inference_type(inference, reader, item->target);
    }
    item->value = expression_conform(inference, reader, item->value, wanted);
    if (!item->value) {
        reader_report(reader, &reader_not_carried, item->span,
                      "this mixes numbers, text and truth, or joins texts, so %s",
                      item->kind == ITEM_IF ? "the test counts as true" : "it is left out");
        item->kind = item->kind == ITEM_IF ? ITEM_IF : ITEM_COMMENT;
    }
}

static void conform(const Shelf *shelf, Reader *reader, Item *item) {
    for (; item; item = item->next) {
        if (item->value) {
            conform_item(shelf, reader, item);
        }
        conform(shelf, reader, item->caption);
        conform(shelf, reader, item->body);
        conform(shelf, reader, item->otherwise);
    }
}

// The passage that a story names as its start, or NULL.
static const Passage *named_start(const Shelf *shelf, const Tale *tale) {
    const Passage *start = map_get(&tale->by_name, tale->start);
    return start || tale->start.length == 0 ? start : map_get(&shelf->passages, tale->start);
}

static const Passage *own_start(const Shelf *shelf, const Tale *tale, const Passage *overall) {
    const Passage *start = overall->tale == tale ? overall : named_start(shelf, tale);
    start = start ? start : map_get(&tale->by_name, STR("Start"));
    return start ? start : tale->passages.items[0];
}

static bool runs_first(const Passage *passage) {
    return str_is(passage->name, "StoryInit") || passage_has_tag(passage, "startup") ||
           passage_has_tag(passage, "init");
}

static const Passage *overall_start(const Shelf *shelf, const TaleList *tales) {
    const Passage *start = NULL;
    for (size_t i = 0; i < tales->count; i++) {
        const Tale *tale = tales->items[i];
        start = start ? start : named_start(shelf, tale);
        if (tale->start.length > 0 && !named_start(shelf, tale) && shelf->passages.count > 0) {
            reader_report(tale->reader, &reader_broken_link, tale->span,
                          "the story should start at `" STR_FMT "`, but no passage has that name",
                          STR_ARG(tale->start));
        }
    }
    start = start ? start : map_get(&shelf->passages, STR("Start"));
    for (size_t i = 0; !start && i < shelf->passages.count; i++) {
        start =
            runs_first(shelf->passages.entries[i].value) ? NULL : shelf->passages.entries[i].value;
    }
    return start || shelf->passages.count == 0 ? start : shelf->passages.entries[0].value;
}

static void write_tale(const Shelf *shelf, Tale *tale, const Passage *overall) {
    Reader *reader = tale->reader;
    Node *conversation = tale->conversation;
    const Passage *start = own_start(shelf, tale, overall);
    // Start-up passages of other files belong to the story that `Start` begins.
    const Map *passages = overall->tale == tale ? &shelf->passages : &tale->by_name;
    for (size_t i = 0; i < passages->count; i++) {
        const Passage *passage = passages->entries[i].value;
        if (runs_first(passage) && passage != start &&
            (passage->tale == tale || passage->tale->title.length == 0 ||
             tale->title.length == 0)) {
            narration_jump(tale, conversation, NODE_CALL, passage, tale->span);
        }
    }
    narration_jump(tale, conversation, NODE_GOTO, start, tale->span);
    bool has_links = false;
    for (size_t i = 0; i < tale->passages.count; i++) {
        Passage *passage = tale->passages.items[i];
        node_add(conversation, PART_BODY, passage->node);
        conform(shelf, reader, passage->items);
        narration_write(shelf, passage);
        has_links = has_links || passage->has_links;
    }
    if (overall->tale == tale && !str_is(node_name(conversation), "Start")) {
        Node *rule = reader_rule(reader, STR("Start"), tale->span);
        reader_goto(reader, rule, node_name(conversation), tale->span);
        node_remove(conversation); // A script reads best with its rules first.
        node_add(reader->file, PART_BODY, conversation);
    }
    if (has_links) {
        reader_need_player(reader, tale->span);
    }
}

// A file that names no format is part of a story whose StoryData is in another.
static TaleList gather_tales(Reader *const *readers, size_t count) {
    TaleList all = {0};
    Str format = {0};
    for (size_t i = 0; i < count; i++) {
        const TaleList *tales = readers[i]->state;
        for (size_t j = 0; tales && j < tales->count; j++) {
            LIST_PUSH(readers[i]->arena, &all, tales->items[j]);
            format = format.length > 0 ? format : tales->items[j]->format;
        }
    }
    for (size_t i = 0; i < all.count; i++) {
        all.items[i]->format = all.items[i]->format.length > 0 ? all.items[i]->format : format;
    }
    return all;
}

void twee_finish(Reader *const *readers, size_t count) {
    Arena *arena = readers[0]->arena;
    Shelf shelf = {.passages = {.arena = arena}, .inference = {.types = {.arena = arena}}};
    TaleList tales = gather_tales(readers, count);
    LIST(Passage *) passages = {0};
    for (size_t i = 0; i < tales.count; i++) {
        Tale *tale = tales.items[i];
        barks_build(tale);
        if (tale->passages.count > 0) {
            name_passages(&shelf, tale, markup_dialect(tale));
        }
        for (size_t j = 0; j < tale->passages.count; j++) {
            LIST_PUSH(arena, &passages, tale->passages.items[j]);
        }
    }
    for (int pass = 0; pass < INFERENCE_PASSES; pass++) {
        for (size_t i = 0; i < passages.count; i++) {
            learn_types(&shelf.inference, passages.items[i], passages.items[i]->items, pass > 0);
        }
    }
    const Passage *start = overall_start(&shelf, &tales);
    for (size_t i = 0; start && i < tales.count; i++) {
        if (tales.items[i]->conversation) {
            write_tale(&shelf, tales.items[i], start);
        }
    }
}
