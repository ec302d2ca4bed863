// Reporting, counting, and the pieces of script that every reader builds.
#include "readers/reader.h"

#include "base/unicode.h"
#include "readers/story_names.h"

#include <string.h>

const DiagnosticKind reader_not_carried = {"not-carried", SEVERITY_WARNING,
                                           "Part of a foreign file has no counterpart in Wilco."};
const DiagnosticKind reader_broken_link = {"broken-link", SEVERITY_WARNING,
                                           "A link, an arrow or an include leads nowhere."};
const DiagnosticKind reader_malformed = {"malformed", SEVERITY_WARNING,
                                         "Part of a foreign file breaks that format's own rules."};
const DiagnosticKind reader_repeated_name = {"repeated-name", SEVERITY_WARNING,
                                             "A foreign file uses one name for two things."};

Diagnostic *reader_report(Reader *reader, const DiagnosticKind *kind, Span span, const char *format,
                          ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *added = diagnostics_add_list(reader->diagnostics, kind, span, format, arguments);
    va_end(arguments);
    return added;
}

static ReaderCount *find_count(const Reading *reading, const char *name) {
    for (size_t i = 0; i < reading->counts.count; i++) {
        if (strcmp(reading->counts.items[i].name, name) == 0) {
            return &reading->counts.items[i];
        }
    }
    return NULL;
}

void reader_tally(Reader *reader, const char *name, size_t amount) {
    ReaderCount *count = find_count(reader->reading, name);
    if (count) {
        count->count += amount;
    } else {
        LIST_PUSH(reader->arena, &reader->reading->counts, (ReaderCount){name, amount});
    }
}

size_t reading_count(const Reading *reading, const char *name) {
    const ReaderCount *count = find_count(reading, name);
    return count ? count->count : 0;
}

Node *reader_rule(Reader *reader, Str event, Span span) {
    reader_declare(reader, NODE_EVENT, event, span);
    Node *rule = node_append(reader->arena, reader->file, NODE_RULE, span);
    node_add_name(reader->arena, rule, PART_EVENT, event);
    if (map_find(&reader->story->answered, event)) {
        node_add_option(reader->arena, rule, OPTION_PAD)->number = -1;
    }
    return rule;
}

static Str claim_conversation_name(Reader *reader, Str wanted) {
    Str name;
    do {
        name = reader_unique(reader, &reader->story->conversations, wanted);
    } while (reader_find(reader, NODE_CONVERSATION, name));
    return name;
}

static Node *append_conversation(Reader *reader, Str name, Span span) {
    Node *conversation = node_append(reader->arena, reader->file, NODE_CONVERSATION, span);
    node_add_name(reader->arena, conversation, PART_NAME, name);
    return conversation;
}

Node *reader_bare_conversation(Reader *reader, Str wanted, Span span) {
    return append_conversation(reader, claim_conversation_name(reader, wanted), span);
}

Node *reader_conversation(Reader *reader, Str title, Span span) {
    Str wanted = syntax_legal_name(reader->arena, unicode_normalize(reader->arena, title));
    Str name = claim_conversation_name(reader, wanted);
    if (!str_equal(name, wanted)) {
        Diagnostic *added = reader_report(reader, &reader_repeated_name, span,
                                          "the story already has a conversation `" STR_FMT
                                          "`, so this one is `" STR_FMT "`",
                                          STR_ARG(wanted), STR_ARG(name));
        diagnostics_set_fix(reader->diagnostics, added, "give it a title of its own");
    }
    reader_goto(reader, reader_rule(reader, name, span), name, span);
    return append_conversation(reader, name, span);
}

Str reader_node_path(Reader *reader, const Node *conversation, const Node *node) {
    return node ? str_format(reader->arena, STR_FMT "." STR_FMT, STR_ARG(node_name(conversation)),
                             STR_ARG(node_name(node)))
                : node_name(conversation);
}

Node *reader_goto(Reader *reader, Node *parent, Str target, Span span) {
    Node *jump = node_append(reader->arena, parent, NODE_GOTO, span);
    Str owner;
    Str member;
    if (str_cut(target, '.', &owner, &member)) {
        Node *conversation = node_new_name(reader->arena, owner, span);
        node_add(jump, PART_TARGET, node_new_member(reader->arena, conversation, member, span));
    } else {
        node_add_name(reader->arena, jump, PART_TARGET, target);
    }
    return jump;
}

Node *reader_choice(Reader *reader, Node *parent, Str caption, Span span) {
    Node *choice = node_append(reader->arena, parent, NODE_CHOICE, span);
    node_add(choice, PART_TEXT, node_new_text(reader->arena, caption, span));
    return choice;
}

Node *reader_negate(Reader *reader, Node *test) {
    if (test->kind == NODE_BINARY &&
        (test->form == OPERATOR_EQUAL || test->form == OPERATOR_NOT_EQUAL)) {
        test->form = test->form == OPERATOR_EQUAL ? OPERATOR_NOT_EQUAL : OPERATOR_EQUAL;
        return test;
    }
    if (test->kind == NODE_UNARY && test->form == OPERATOR_NOT) {
        Node *value = node_part(test, PART_VALUE);
        node_remove(value);
        return value;
    }
    return node_new_unary(reader->arena, OPERATOR_NOT, test);
}

static void move_body(Node *from, Node *to) {
    while (from->body) {
        Node *statement = from->body;
        node_remove(statement);
        node_add(to, PART_BODY, statement);
    }
}

static Node *take_test(Node *arm) {
    Node *test = node_part(arm, PART_TEST);
    if (test) {
        node_remove(test);
    }
    return test;
}

void reader_tidy_if(Reader *reader, Node *test) {
    Arena *arena = reader->arena;
    Node *passed_over = NULL; // True when none of the dropped arms would have been taken.
    bool first = true;
    for (Node *arm = test, *next = test->branches; arm; arm = next, next = arm ? arm->next : NULL) {
        Node *condition = take_test(arm);
        bool empty = !arm->body;
        if (!empty) {
            Node *before = passed_over ? node_copy(arena, passed_over) : NULL;
            condition = node_join(arena, NODE_AND, before, condition);
            node_add(first ? test : arm, PART_TEST, condition);
        } else if (condition) {
            Node *failed = reader_negate(reader, condition);
            passed_over = node_join(arena, NODE_AND, passed_over, failed);
        }
        if (arm != test && (empty || first)) {
            move_body(arm, test);
            node_remove(arm);
        } else if (arm != test && condition) {
            arm->kind = NODE_ELIF;
        }
        first = first && empty;
    }
    if (first) {
        node_remove(test);
    }
}

void reader_direction(Reader *reader, Node *line, Str direction) {
    Node *earlier = node_part(line, PART_DIRECTION);
    if (direction.length > 0 && earlier) {
        earlier->text = str_format(reader->arena, STR_FMT ", " STR_FMT, STR_ARG(earlier->text),
                                   STR_ARG(direction));
    } else if (direction.length > 0) {
        node_add(line, PART_DIRECTION, node_new_string(reader->arena, direction, line->span));
    }
}

static void add_comments(Reader *reader, Node *node, CommentKind kind, Str text) {
    Buffer lines = {.arena = reader->arena};
    for (Str line; str_next_line(&text, &line);) {
        if (str_trim(line).length > 0) {
            buffer_add_c(&lines, lines.length > 0 ? "\n" : "");
            buffer_add_c(&lines, kind == COMMENT_NOTE ? "" : " "); // The printer spaces a note.
            buffer_add(&lines, str_trim(line));
        }
    }
    if (lines.length > 0) {
        node_add_comment(reader->arena, node, kind, buffer_str(&lines));
    }
}

void reader_comment(Reader *reader, Node *node, Str text) {
    add_comments(reader, node, COMMENT_ABOVE, text);
}

void reader_take_comments(Reader *reader, Node *node, StrList *comments) {
    if (comments->count > 0) {
        reader_comment(reader, node,
                       str_join(reader->arena, comments->items, comments->count, STR("\n")));
        comments->count = 0;
    }
}

void reader_note(Reader *reader, Node *node, Str text) {
    add_comments(reader, node, COMMENT_NOTE, text);
}

static void add_tag_characters(Buffer *out, Str text) {
    for (size_t offset = 0; offset < text.length;) {
        uint32_t character = unicode_next(text, &offset);
        bool breaks = character < 0x80 && (character <= ' ' || strchr("#{}\\", (int)character));
        buffer_add_code_point(out, breaks || unicode_is_space(character) ? '_' : character);
    }
}

void reader_tag(Reader *reader, Node *node, Str key, Str value) {
    Buffer tag = {.arena = reader->arena};
    size_t offset = 0;
    // A tag starts with a letter, and `#id:` is not a tag.
    if (key.length == 0 || !unicode_is_letter(unicode_next(key, &offset)) || str_is(key, "id") ||
        str_starts_with(key, STR("id:"))) {
        buffer_add_c(&tag, "tag_");
    }
    add_tag_characters(&tag, key);
    if (value.length > 0) {
        buffer_add_char(&tag, ':');
        add_tag_characters(&tag, value);
    }
    node_add_tag(reader->arena, node, buffer_str(&tag));
}
