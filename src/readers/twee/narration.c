// Twine shows a whole page and then waits; a talk speaks line by line and then offers a menu.
#include "readers/twee/narration.h"

#include "readers/prose.h"
#include "readers/twee/expression.h"

// A sentence with tests inside it is written out once for each way that it can read, up to this
// many.
enum { MOST_READINGS = 8 };

// Text that waits for the end of its line, last piece first. Branches share what came before them.
typedef struct Pending {
    const Item *item;
    bool linked; // It is part of a link's caption.
    const struct Pending *before;
} Pending;

// What is left of a line, from the innermost branch outward.
typedef struct Remainder {
    const Item *next;
    const Item *end;
    const struct Remainder *outer;
} Remainder;

// The tests that a link stands under, innermost first.
typedef struct Guard {
    const Node *test;
    bool holds;
    const struct Guard *outer;
} Guard;

typedef struct Link {
    Item *item;
    Node *test;
} Link;

typedef LIST(Link) LinkList;

typedef struct Narration {
    const Shelf *shelf;
    Passage *passage;
    Reader *reader;
    Arena *arena;
    Map last_sets;  // For each variable, the offset in the file at which this passage last sets it.
    unsigned flags; // Facts made for its links so far.
    StrList comments; // For the next statement.
} Narration;

static Node *append(Narration *story, Node *parent, NodeKind kind, Span span) {
    Node *node = node_append(story->arena, parent, kind, span);
    reader_take_comments(story->reader, node, &story->comments);
    return node;
}

// A copy of an expression, with its variables declared.
static Node *use(Narration *story, const Node *expression) {
    Node *copy = node_copy(story->arena, expression);
    for (const Node *node = copy; node; node = node_walk(node, copy)) {
        if (node->kind == NODE_NAME && (node == copy || node->part != PART_NAME)) {
            inference_declare(&story->shelf->inference, story->reader, node);
        }
    }
    return copy;
}

static void add_literal(Narration *story, Node *text, Buffer *words) {
    if (words->length > 0) {
        node_add(text, PART_ITEM, node_new(story->arena, NODE_LITERAL, text->span))->text =
            buffer_str(words);
    }
    *words = (Buffer){.arena = story->arena};
}

// A page shows a run of spaces as one.
static void add_words(Buffer *words, Str text) {
    for (size_t i = 0; i < text.length; i++) {
        bool space = text.data[i] == ' ' || text.data[i] == '\t' || text.data[i] == '\n';
        if (!space || words->length == 0 || words->data[words->length - 1] != ' ') {
            buffer_add_char(words, (char)(space ? ' ' : text.data[i]));
        }
    }
}

static void trim_text(Node *text) {
    for (int at_end = 0; at_end <= 1; at_end++) {
        Node *piece = at_end ? node_last(text->parts) : text->parts;
        if (piece && piece->kind == NODE_LITERAL) {
            Str core = prose_trim(piece->text);
            size_t start = (size_t)(core.data - piece->text.data);
            piece->text = at_end ? str_slice(piece->text, 0, start + core.length)
                                 : str_skip(piece->text, start);
            if (core.length == 0) {
                node_remove(piece);
            }
        }
    }
}

static Node *text_of(Narration *story, const Pending *pending) {
    LIST(const Item *) pieces = {0};
    for (; pending; pending = pending->before) {
        LIST_PUSH(story->arena, &pieces, pending->item);
    }
    Node *text = node_new(story->arena, NODE_TEXT, LIST_LAST(&pieces)->span);
    Buffer words = {.arena = story->arena};
    while (pieces.count > 0) {
        const Item *item = pieces.items[--pieces.count];
        text->span.end = item->span.end > text->span.end ? item->span.end : text->span.end;
        if (item->kind == ITEM_TEXT) {
            add_words(&words, item->text);
        } else {
            add_literal(story, text, &words);
            Node *placeholder =
                node_add(text, PART_ITEM, node_new(story->arena, NODE_PLACEHOLDER, item->span));
            node_add(placeholder, PART_VALUE, use(story, item->value));
        }
    }
    add_literal(story, text, &words);
    trim_text(text);
    return text;
}

// A line of nothing but links, perhaps with bullets, is said by the menu.
static bool is_worth_saying(const Pending *pending) {
    bool has_link = false;
    bool has_marks = false;
    for (; pending; pending = pending->before) {
        const Item *item = pending->item;
        if (!pending->linked && (item->kind != ITEM_TEXT || prose_has_words(item->text))) {
            return true;
        }
        has_link = has_link || pending->linked;
        has_marks = has_marks || prose_trim(item->text).length > 0;
    }
    return has_marks && !has_link;
}

static void take_speaker(Narration *story, Node *line, Node *text) {
    Node *first = text->parts;
    Str speaker = {0};
    Str name;
    Str direction;
    Str words;
    if (first->kind == NODE_LITERAL && prose_split_speech(first->text, &name, &direction, &words) &&
        (words.length > 0 || first->next)) {
        speaker = reader_find_speaker(story->reader, name);
    }
    node_add_name(story->arena, line, PART_SPEAKER, speaker.length > 0 ? speaker : STR("Narrator"));
    if (speaker.length > 0) {
        reader_direction(story->reader, line, direction);
        first->text =
            str_skip(first->text, words.length > 0 ? (size_t)(words.data - first->text.data)
                                                   : first->text.length);
        trim_text(text);
    }
}

static void say(Narration *story, Node *parent, const Pending **pending) {
    Node *text = is_worth_saying(*pending) ? text_of(story, *pending) : NULL;
    if (text && text->parts) {
        Node *line = append(story, parent, NODE_LINE, text->span);
        take_speaker(story, line, text);
        node_add(line, PART_TEXT, text);
        for (size_t i = 0; i < story->passage->tags.count; i++) {
            reader_tag(story->reader, line, story->passage->tags.items[i], (Str){0});
        }
    }
    *pending = NULL;
}

static const Pending *push(Narration *story, const Pending *before, const Item *item, bool linked) {
    Pending *pending = ARENA_NEW(story->arena, Pending);
    *pending = (Pending){item, linked, before};
    return pending;
}

static const Pending *push_caption(Narration *story, const Pending *pending, const Item *link) {
    for (const Item *piece = link->caption; piece; piece = piece->next) {
        pending = push(story, pending, piece, true);
    }
    return pending;
}

static void write_set(Narration *story, Node *parent, const Node *target, const Node *value,
                      Span span) {
    Node *set = append(story, parent, NODE_SET, span);
    const Node *left = node_part(value, PART_LEFT);
    if (left && left->kind == NODE_NAME && str_equal(left->text, target->text) &&
        (value->form == OPERATOR_ADD || value->form == OPERATOR_SUBTRACT)) {
        set->form = value->form;
        value = node_part(value, PART_RIGHT);
    }
    node_add(set, PART_TARGET, use(story, target));
    node_add(set, PART_VALUE, use(story, value));
}

void narration_jump(const Tale *from, Node *parent, NodeKind kind, const Passage *to, Span span) {
    Str name = node_name(to->node);
    if (to->tale != from || !node_enclosing(parent, NODE_CONVERSATION)) {
        name = str_format(from->reader->arena, STR_FMT "." STR_FMT,
                          STR_ARG(node_name(to->tale->conversation)), STR_ARG(name));
    }
    reader_goto(from->reader, parent, name, span)->kind = (uint8_t)kind;
}

static void write_jump(Narration *story, Node *parent, const Item *item) {
    const Tale *tale = story->passage->tale;
    const Passage *to = map_get(&tale->by_name, item->text);
    to = to ? to : map_get(&story->shelf->passages, item->text);
    if (to) {
        narration_jump(tale, parent, item->kind == ITEM_GOTO ? NODE_GOTO : NODE_CALL, to,
                       item->span);
        if (item->kind == ITEM_INCLUDE && to->has_links) {
            reader_report(story->reader, &reader_not_carried, item->span,
                          "the links of `" STR_FMT "` make a menu of their own here",
                          STR_ARG(to->name));
        }
        return;
    }
    // The passage may be in a file that has been converted.
    Str converted = reader_find_script_node(story->reader, item->text);
    if (converted.length > 0) {
        reader_goto(story->reader, parent, converted, item->span)->kind =
            item->kind == ITEM_GOTO ? NODE_GOTO : NODE_CALL;
        return;
    }
    reader_report(story->reader, &reader_broken_link, item->span,
                  "no passage is named `" STR_FMT "`%s", STR_ARG(item->text),
                  item->kind == ITEM_GOTO ? ", so the story ends here" : "");
    if (item->kind == ITEM_GOTO) {
        append(story, parent, NODE_END, item->span);
    }
}

static bool prints_a_value(const Pending *pending) {
    enum { FARTHEST = 64 };
    for (int i = 0; pending && i < FARTHEST; i++, pending = pending->before) {
        if (pending->item->kind != ITEM_TEXT) {
            return true;
        }
    }
    return pending != NULL;
}

// Writes anything but an `if`.
static void write_item(Narration *story, Node *parent, const Item *item, const Pending **pending) {
    switch (item->kind) {
    case ITEM_COMMENT:
        LIST_PUSH(story->arena, &story->comments, item->text);
        break;
    case ITEM_LINK:
        *pending = push_caption(story, *pending, item);
        if (item->shown) {
            write_set(story, parent, item->shown, node_new_bool(story->arena, true, item->span),
                      item->span);
        }
        break;
    case ITEM_SET:
        if (prints_a_value(*pending)) {
            say(story, parent, pending);
        }
        write_set(story, parent, item->target, item->value, item->span);
        break;
    case ITEM_GOTO:
    case ITEM_INCLUDE:
        say(story, parent, pending);
        write_jump(story, parent, item);
        break;
    case ITEM_BREAK:
        say(story, parent, pending);
        break;
    default:
        *pending = push(story, *pending, item, false);
        break;
    }
}

static Node *open_if(Narration *story, Node *parent, const Item *item) {
    Node *test = append(story, parent, NODE_IF, item->span);
    if (!item->value) {
        reader_comment(story->reader, test, item->text);
    }
    node_add(test, PART_TEST,
             item->value ? use(story, item->value) : node_new_bool(story->arena, true, item->span));
    node_add(test, PART_BRANCH, node_new(story->arena, NODE_ELSE, item->span));
    return test;
}

// An `else` that holds only an `if` becomes `elif`.
static void close_if(Narration *story, Node *test) {
    Node *otherwise = test->branches;
    Node *inner = otherwise->body;
    if (inner && !inner->next && inner->kind == NODE_IF) {
        node_remove(otherwise);
        node_remove(inner);
        inner->kind = NODE_ELIF;
        node_add(test, PART_BRANCH, inner);
        for (Node *branch; (branch = inner->branches);) {
            node_remove(branch);
            node_add(test, PART_BRANCH, branch);
        }
    }
    reader_tidy_if(story->reader, test);
}

// Writes the rest of a line, whole, into each branch of the tests that it holds.
static void write_readings(Narration *story, Node *parent, Remainder rest, const Pending *pending) {
    for (; rest.next != rest.end || rest.outer; rest.next = rest.next->next) {
        while (rest.next == rest.end && rest.outer) {
            rest = *rest.outer;
        }
        const Item *item = rest.next;
        if (item == rest.end) {
            break;
        }
        if (item->kind == ITEM_IF) {
            Remainder after = {item->next, rest.end, rest.outer};
            Node *test = open_if(story, parent, item);
            write_readings(story, test, (Remainder){item->body, NULL, &after}, pending);
            write_readings(story, test->branches, (Remainder){item->otherwise, NULL, &after},
                           pending);
            close_if(story, test);
            return;
        }
        write_item(story, parent, item, &pending);
        if (item->kind == ITEM_GOTO) {
            return;
        }
    }
    say(story, parent, &pending);
}

// In how many ways the items up to `end` can read. Too many, if a branch holds a line break.
static size_t count_readings(const Item *item, const Item *end) {
    size_t count = 1;
    for (; item != end && count <= MOST_READINGS; item = item->next) {
        if (item->kind == ITEM_BREAK) {
            return MOST_READINGS + 1;
        }
        if (item->kind == ITEM_IF) {
            count *= count_readings(item->body, NULL) + count_readings(item->otherwise, NULL);
        }
    }
    return count;
}

static bool has_prose(const Item *item, const Item *end, bool inside_tests) {
    for (; item != end; item = item->next) {
        if (item->kind == ITEM_PRINT ||
            (item->kind == ITEM_TEXT && prose_trim(item->text).length > 0) ||
            (item->kind == ITEM_IF && inside_tests &&
             (has_prose(item->body, NULL, true) || has_prose(item->otherwise, NULL, true)))) {
            return true;
        }
    }
    return false;
}

static void write_items(Narration *story, Node *parent, const Item *item) {
    while (item) {
        const Item *end = item;
        while (end && end->kind != ITEM_BREAK) {
            end = end->next;
        }
        const Pending *pending = NULL;
        if (has_prose(item, end, false) && count_readings(item, end) <= MOST_READINGS) {
            write_readings(story, parent, (Remainder){item, end, NULL}, NULL);
            item = end;
        }
        for (; item != end; item = item->next) {
            if (item->kind == ITEM_IF) {
                say(story, parent, &pending);
                Node *test = open_if(story, parent, item);
                write_items(story, test, item->body);
                write_items(story, test->branches, item->otherwise);
                close_if(story, test);
            } else {
                write_item(story, parent, item, &pending);
            }
        }
        say(story, parent, &pending);
        item = end ? end->next : NULL;
    }
}

// Whether a test might come out otherwise by the time that the menu opens.
static bool may_change(const Narration *story, const Node *test) {
    for (const Node *node = test; node; node = node_walk(node, test)) {
        const MapEntry *set =
            node->kind == NODE_NAME ? map_find(&story->last_sets, node->text) : NULL;
        if (node->kind == NODE_APPLY || (set && set->number > test->span.start)) {
            return true;
        }
    }
    return false;
}

static Node *link_test(Narration *story, Node *parent, Item *link, const Guard *guards) {
    Node *test = NULL;
    for (const Guard *guard = guards; guard; guard = guard->outer) {
        if (may_change(story, guard->test)) {
            Str name = str_format(story->arena, STR_FMT "_" STR_FMT "_link%u",
                                  STR_ARG(node_name(story->passage->tale->conversation)),
                                  STR_ARG(node_name(story->passage->node)), ++story->flags);
            link->shown =
                node_new_name(story->arena, syntax_legal_name(story->arena, name), link->span);
            write_set(story, parent, link->shown, node_new_bool(story->arena, false, link->span),
                      link->span);
            return use(story, link->shown);
        }
        Node *term = use(story, guard->test);
        term = guard->holds ? term : reader_negate(story->reader, term);
        test = node_join(story->arena, NODE_AND, term, test);
    }
    return test;
}

// A test that could not be carried over hides no link, so that nothing becomes unreachable.
static void find_links(Narration *story, Node *parent, Item *item, const Guard *guards,
                       LinkList *links) {
    for (; item; item = item->next) {
        if (item->kind == ITEM_LINK) {
            LIST_PUSH(story->arena, links, (Link){item, link_test(story, parent, item, guards)});
        } else if (item->kind == ITEM_IF) {
            Guard held = {item->value, true, guards};
            Guard failed = {item->value, false, guards};
            find_links(story, parent, item->body, item->value ? &held : guards, links);
            find_links(story, parent, item->otherwise, item->value ? &failed : guards, links);
        }
    }
}

static void find_sets(Narration *story, const Item *item) {
    for (; item; item = item->next) {
        if (item->kind == ITEM_SET) {
            map_insert(&story->last_sets, item->target->text, NULL)->number = item->span.start;
        } else if (item->kind == ITEM_IF) {
            find_sets(story, item->body);
            find_sets(story, item->otherwise);
        }
    }
}

static void write_page(Narration *story, Node *parent, Item *items) {
    LinkList links = {0};
    find_sets(story, items);
    find_links(story, parent, items, NULL, &links);
    write_items(story, parent, items);
    for (size_t i = 0; i < links.count; i++) {
        const Item *link = links.items[i].item;
        Node *choice = append(story, parent, NODE_CHOICE, link->span);
        Node *caption = link->caption ? text_of(story, push_caption(story, NULL, link)) : NULL;
        node_add(choice, PART_TEST, links.items[i].test);
        node_add(choice, PART_TEXT,
                 caption && caption->parts ? caption
                                           : node_new_text(story->arena, STR("…"), link->span));
        write_page(story, choice, link->body);
        const Node *last = node_last(choice->body);
        if (!last ||
            (last->kind != NODE_GOTO && last->kind != NODE_END)) { // The reader stays on the page.
            narration_jump(story->passage->tale, choice, NODE_GOTO, story->passage, link->span);
        }
    }
}

void narration_write(const Shelf *shelf, Passage *passage) {
    Reader *reader = passage->tale->reader;
    Narration story = {.shelf = shelf,
                       .passage = passage,
                       .reader = reader,
                       .arena = reader->arena,
                       .last_sets = {.arena = reader->arena}};
    write_page(&story, passage->node, passage->items);
    if (!passage->node->body) {
        append(&story, passage->node, NODE_RETURN, passage->span);
    }
    reader_take_comments(reader, passage->node, &story.comments);
}
