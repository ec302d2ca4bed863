// Writes what a passage says and does as statements, a line of narration for each line of text.
#include "readers/twee/telling.h"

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

Node *telling_append(Telling *telling, Node *parent, NodeKind kind, Span span) {
    Node *node = node_append(telling->arena, parent, kind, span);
    reader_take_comments(telling->reader, node, &telling->comments);
    return node;
}

// The passage of that name, or NULL.
static const Passage *find_passage(const Telling *telling, Str name) {
    const Passage *found = map_get(&telling->passage->tale->by_name, name);
    return found ? found : map_get(&telling->shelf->passages, name);
}

// Gives `visits` its argument, which could not be known until every passage had its node.
static void aim_visits(Telling *telling, Node *call) {
    const Passage *to =
        call->text.length > 0 ? find_passage(telling, call->text) : telling->passage;
    if (!to) {
        reader_report(telling->reader, &reader_broken_link, call->span,
                      "no passage is named `" STR_FMT "`, so it is never visited",
                      STR_ARG(call->text));
        node_remove(call->parts);
        call->kind = NODE_NUMBER;
        call->number = 0;
        call->text = (Str){0};
        return;
    }
    if (call->number == EXPRESSION_EARLIER_VISITS && to == telling->passage) {
        call->next->number = 1;
    }
    Node *conversation =
        node_new_name(telling->arena, node_name(to->tale->conversation), call->span);
    node_add(call, PART_ARGUMENT,
             node_new_member(telling->arena, conversation, node_name(to->node), call->span));
}

Node *telling_use(Telling *telling, const Node *expression) {
    Node *copy = node_copy(telling->arena, expression);
    for (const Node *node = copy; node; node = node_walk(node, copy)) {
        if (node->kind == NODE_NAME && (node == copy || node->part != PART_NAME)) {
            inference_declare(&telling->shelf->inference, telling->reader, node);
        }
    }
    for (Node *node = copy; node; node = node_walk(node, copy)) {
        if (expression_counts_visits(node)) {
            aim_visits(telling, node);
        }
    }
    return copy;
}

static void add_literal(Telling *telling, Node *text, Buffer *words) {
    if (words->length > 0) {
        node_add(text, PART_ITEM, node_new(telling->arena, NODE_LITERAL, text->span))->text =
            buffer_str(words);
    }
    *words = (Buffer){.arena = telling->arena};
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

static Node *text_of(Telling *telling, const Pending *pending) {
    LIST(const Item *) pieces = {0};
    for (; pending; pending = pending->before) {
        LIST_PUSH(telling->arena, &pieces, pending->item);
    }
    Node *text = node_new(telling->arena, NODE_TEXT, LIST_LAST(&pieces)->span);
    Buffer words = {.arena = telling->arena};
    while (pieces.count > 0) {
        const Item *item = pieces.items[--pieces.count];
        text->span.end = item->span.end > text->span.end ? item->span.end : text->span.end;
        if (item->kind == ITEM_TEXT) {
            add_words(&words, item->text);
        } else {
            add_literal(telling, text, &words);
            Node *placeholder =
                node_add(text, PART_ITEM, node_new(telling->arena, NODE_PLACEHOLDER, item->span));
            node_add(placeholder, PART_VALUE, telling_use(telling, item->value));
        }
    }
    add_literal(telling, text, &words);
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

static void take_speaker(Telling *telling, Node *line, Node *text) {
    Node *first = text->parts;
    Str speaker = {0};
    Str name;
    Str direction;
    Str words;
    if (first->kind == NODE_LITERAL && prose_split_speech(first->text, &name, &direction, &words) &&
        (words.length > 0 || first->next)) {
        speaker = reader_find_speaker(telling->reader, name);
    }
    node_add_name(telling->arena, line, PART_SPEAKER,
                  speaker.length > 0 ? speaker : STR("Narrator"));
    if (speaker.length > 0) {
        reader_direction(telling->reader, line, direction);
        first->text =
            str_skip(first->text, words.length > 0 ? (size_t)(words.data - first->text.data)
                                                   : first->text.length);
        trim_text(text);
    }
}

static void say(Telling *telling, Node *parent, const Pending **pending) {
    Node *text = is_worth_saying(*pending) ? text_of(telling, *pending) : NULL;
    if (text && text->parts) {
        Node *line = telling_append(telling, parent, NODE_LINE, text->span);
        take_speaker(telling, line, text);
        node_add(line, PART_TEXT, text);
        for (size_t i = 0; i < telling->passage->tags.count; i++) {
            reader_tag(telling->reader, line, telling->passage->tags.items[i], (Str){0});
        }
    }
    *pending = NULL;
}

static const Pending *push(Telling *telling, const Pending *before, const Item *item, bool linked) {
    Pending *pending = ARENA_NEW(telling->arena, Pending);
    *pending = (Pending){item, linked, before};
    return pending;
}

static const Pending *push_caption(Telling *telling, const Pending *pending, const Item *link) {
    for (const Item *piece = link->caption; piece; piece = piece->next) {
        pending = push(telling, pending, piece, true);
    }
    return pending;
}

Node *telling_caption(Telling *telling, const Item *link) {
    Node *caption = link->caption ? text_of(telling, push_caption(telling, NULL, link)) : NULL;
    return caption && caption->parts ? caption
                                     : node_new_text(telling->arena, STR("…"), link->span);
}

void telling_set(Telling *telling, Node *parent, const Node *target, const Node *value, Span span) {
    Node *set = telling_append(telling, parent, NODE_SET, span);
    const Node *left = node_part(value, PART_LEFT);
    if (left && left->kind == NODE_NAME && str_equal(left->text, target->text) &&
        (value->form == OPERATOR_ADD || value->form == OPERATOR_SUBTRACT)) {
        set->form = value->form;
        value = node_part(value, PART_RIGHT);
    }
    node_add(set, PART_TARGET, telling_use(telling, target));
    node_add(set, PART_VALUE, telling_use(telling, value));
}

void narration_jump(const Tale *from, Node *parent, NodeKind kind, const Passage *to, Span span) {
    Str name = node_name(to->node);
    if (to->tale != from || !node_enclosing(parent, NODE_CONVERSATION)) {
        name = str_format(from->reader->arena, STR_FMT "." STR_FMT,
                          STR_ARG(node_name(to->tale->conversation)), STR_ARG(name));
    }
    reader_goto(from->reader, parent, name, span)->kind = (uint8_t)kind;
}

static void write_jump(Telling *telling, Node *parent, const Item *item) {
    const Tale *tale = telling->passage->tale;
    const Passage *to = find_passage(telling, item->text);
    if (to) {
        narration_jump(tale, parent, item->kind == ITEM_GOTO ? NODE_GOTO : NODE_CALL, to,
                       item->span);
        if (item->kind == ITEM_INCLUDE && to->has_links) {
            reader_report(telling->reader, &reader_not_carried, item->span,
                          "the links of `" STR_FMT "` make a menu of their own here",
                          STR_ARG(to->name));
        }
        return;
    }
    // The passage may be in a file that has been converted.
    Str converted = reader_find_script_node(telling->reader, item->text);
    if (converted.length > 0) {
        reader_goto(telling->reader, parent, converted, item->span)->kind =
            item->kind == ITEM_GOTO ? NODE_GOTO : NODE_CALL;
        return;
    }
    reader_report(telling->reader, &reader_broken_link, item->span,
                  "no passage is named `" STR_FMT "`%s", STR_ARG(item->text),
                  item->kind == ITEM_GOTO ? ", so the story ends here" : "");
    if (item->kind == ITEM_GOTO) {
        telling_append(telling, parent, NODE_END, item->span);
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
static void write_item(Telling *telling, Node *parent, const Item *item, const Pending **pending) {
    switch (item->kind) {
    case ITEM_COMMENT:
        LIST_PUSH(telling->arena, &telling->comments, item->text);
        break;
    case ITEM_LINK:
        *pending = push_caption(telling, *pending, item);
        if (item->shown) {
            telling_set(telling, parent, item->shown,
                        node_new_bool(telling->arena, true, item->span), item->span);
        }
        break;
    case ITEM_SET:
        if (prints_a_value(*pending)) {
            say(telling, parent, pending);
        }
        telling_set(telling, parent, item->target, item->value, item->span);
        break;
    case ITEM_GOTO:
    case ITEM_INCLUDE:
        say(telling, parent, pending);
        write_jump(telling, parent, item);
        break;
    case ITEM_BREAK:
        say(telling, parent, pending);
        break;
    default:
        *pending = push(telling, *pending, item, false);
        break;
    }
}

static Node *open_if(Telling *telling, Node *parent, const Item *item) {
    Node *test = telling_append(telling, parent, NODE_IF, item->span);
    if (!item->value) {
        reader_comment(telling->reader, test, item->text);
    }
    node_add(test, PART_TEST,
             item->value ? telling_use(telling, item->value)
                         : node_new_bool(telling->arena, true, item->span));
    node_add(test, PART_BRANCH, node_new(telling->arena, NODE_ELSE, item->span));
    return test;
}

// An `else` that holds only an `if` becomes `elif`.
static void close_if(Telling *telling, Node *test) {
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
    reader_tidy_if(telling->reader, test);
}

// Writes the rest of a line, whole, into each branch of the tests that it holds.
static void write_readings(Telling *telling, Node *parent, Remainder rest, const Pending *pending) {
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
            Node *test = open_if(telling, parent, item);
            write_readings(telling, test, (Remainder){item->body, NULL, &after}, pending);
            write_readings(telling, test->branches, (Remainder){item->otherwise, NULL, &after},
                           pending);
            close_if(telling, test);
            return;
        }
        write_item(telling, parent, item, &pending);
        if (item->kind == ITEM_GOTO) {
            return;
        }
    }
    say(telling, parent, &pending);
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

void telling_write(Telling *telling, Node *parent, const Item *item) {
    while (item) {
        const Item *end = item;
        while (end && end->kind != ITEM_BREAK) {
            end = end->next;
        }
        const Pending *pending = NULL;
        if (has_prose(item, end, false) && count_readings(item, end) <= MOST_READINGS) {
            write_readings(telling, parent, (Remainder){item, end, NULL}, NULL);
            item = end;
        }
        for (; item != end; item = item->next) {
            if (item->kind == ITEM_IF) {
                say(telling, parent, &pending);
                Node *test = open_if(telling, parent, item);
                telling_write(telling, test, item->body);
                telling_write(telling, test->branches, item->otherwise);
                close_if(telling, test);
            } else {
                write_item(telling, parent, item, &pending);
            }
        }
        say(telling, parent, &pending);
        item = end ? end->next : NULL;
    }
}
