// Takes a row with text apart, and puts it together.
#include "studio/graph/fields.h"

#include "script/parse.h"
#include "script/print.h"
#include "script/words.h"
#include "studio/live/rewrite.h"

static const char *const field_names[FIELD_COUNT] = {"speaker",   "test", "options",
                                                     "direction", "text", "tags"};

static void add_item(Buffer *list, const char *between, const char *prefix, Str item) {
    if (item.length > 0) {
        buffer_printf(list, "%s%s" STR_FMT, list->length > 0 ? between : "", prefix, STR_ARG(item));
    }
}

// ---- Words, as they are typed and as a script has them

// Writes a run of backslashes, and returns how much it took of what comes after them.
typedef size_t Slashes(Buffer *out, size_t count, Str after);

static size_t escape_slashes(Buffer *out, size_t count, Str after) {
    (void)after;
    buffer_add_repeated(out, '\\', 2 * count);
    return 0;
}

static size_t unescape_slashes(Buffer *out, size_t count, Str after) {
    bool breaks_line = count % 2 == 1 && str_starts_with(after, STR("n"));
    buffer_add_repeated(out, '\\', breaks_line ? count / 2 : (count + 1) / 2);
    buffer_add_c(out, breaks_line ? "\n" : "");
    return breaks_line;
}

// Backslashes before a brace, and all that is between braces, are the same in both.
static Str convert_slashes(Arena *arena, Str text, Slashes *convert) {
    Buffer out = {.arena = arena};
    size_t depth = 0;
    for (size_t at = 0; at < text.length;) {
        size_t end = at;
        while (end < text.length && text.data[end] == '\\') {
            end++;
        }
        Str after = str_skip(text, end);
        bool opens = str_starts_with(after, STR("{"));
        bool closes = str_starts_with(after, STR("}"));
        if (end > at && depth == 0 && !opens && !closes) {
            at = end + convert(&out, end - at, after);
            continue;
        }
        if ((end - at) % 2 == 0) {
            depth = opens ? depth + 1 : depth - (closes && depth > 0);
        }
        buffer_add(&out, str_slice(text, at, end + 1));
        at = end + 1;
    }
    return buffer_str(&out);
}

// NULL if it does not parse, which is reported when the file is read.
static const Node *parse_words(Arena *arena, Str text) {
    const Source *source = source_from_text(arena, "", text);
    Diagnostics found = {.arena = arena};
    const Node *words =
        script_parse_text(arena, source->text, span_of(source, source->text), &found);
    return found.error_count == 0 && text.length > 0 ? words : NULL;
}

static Str words_from_typing(Arena *arena, Str typed) {
    Str text = rewrite_on_one_line(arena, convert_slashes(arena, typed, escape_slashes));
    const Node *words = parse_words(arena, text);
    return words != NULL ? script_print_inline(arena, words, 0) : text;
}

// With a backslash before whatever would be read as a tag or as options.
static Str print_words(Arena *arena, NodeKind kind, const Fields *fields) {
    const Node *words = parse_words(arena, fields->of[FIELD_TEXT]);
    bool has_options = fields->of[FIELD_TEST].length + fields->of[FIELD_OPTIONS].length > 0;
    return words != NULL ? script_print_words(arena, words, kind == NODE_CHOICE && !has_options)
                         : fields->of[FIELD_TEXT];
}

// ---- Taking apart

Fields fields_read(Arena *arena, const Node *row) {
    Buffer options = {.arena = arena};
    Buffer tags = {.arena = arena};
    for (const Node *part = row->parts; part; part = part->next) {
        if (part->part == PART_OPTION && part->form != OPTION_ID) {
            add_item(&options, ", ", "", script_print_inline(arena, part, 0));
        } else if (part->part == PART_TAG) {
            add_item(&tags, " ", "#", part->text);
        }
    }
    const Node *direction = node_part(row, PART_DIRECTION);
    return (Fields){{
        [FIELD_SPEAKER] = script_print_inline(arena, node_part(row, PART_SPEAKER), 0),
        [FIELD_TEST] = script_print_inline(arena, node_part(row, PART_TEST), 0),
        [FIELD_OPTIONS] = buffer_str(&options),
        [FIELD_DIRECTION] = direction != NULL ? direction->text : STR(""),
        [FIELD_TEXT] = script_print_inline(arena, node_part(row, PART_TEXT), 0),
        [FIELD_TAGS] = buffer_str(&tags),
    }};
}

Fields fields_overlay(Arena *arena, Fields fields, const json_t *object) {
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        const json_t *given = json_object_get(object, field_names[i]);
        if (given != NULL) {
            fields.of[i] = (i == FIELD_TEXT ? words_from_typing
                                            : rewrite_on_one_line)(arena, json_to_str(given));
        }
    }
    Buffer tags = {.arena = arena};
    for (Str tag, rest = fields.of[FIELD_TAGS]; str_next_field(&rest, ' ', &tag);) {
        str_take_prefix(&tag, STR("#"));
        add_item(&tags, " ", "#", tag);
    }
    fields.of[FIELD_TAGS] = buffer_str(&tags);
    return fields;
}

void fields_to_json(Arena *arena, const Fields *fields, json_t *object) {
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        Str value = i == FIELD_TEXT ? convert_slashes(arena, fields->of[i], unescape_slashes)
                                    : fields->of[i];
        if (value.length > 0) {
            json_object_set_new(object, field_names[i], json_from_str(value));
        }
    }
}

// ---- Checking

static bool has_paired_parentheses(Str text) {
    ptrdiff_t depth = 0;
    for (size_t at = 0; at < text.length && depth >= 0; at++) {
        depth += (text.data[at] == '(') - (text.data[at] == ')');
    }
    return depth == 0;
}

static const char bad_speaker[] = "a speaker is one name, such as `Abel`";

const char *fields_fault(const json_t *object) {
    const json_t *speaker = json_object_get(object, field_names[FIELD_SPEAKER]);
    if (speaker != NULL && !syntax_is_name(words_trim(json_to_str(speaker)))) {
        return json_string_length(speaker) == 0 ? "a line needs a speaker" : bad_speaker;
    }
    return has_paired_parentheses(
               json_to_str(json_object_get(object, field_names[FIELD_DIRECTION])))
               ? NULL
               : "a direction can have parentheses only in pairs";
}

const char *fields_misreading(Arena *arena, const Node *row, const Fields *meant) {
    Fields read = fields_read(arena, row);
    if (!words_has_text(row->kind) ||
        !str_equal(read.of[FIELD_SPEAKER], meant->of[FIELD_SPEAKER])) {
        return bad_speaker;
    }
    if (!str_equal(read.of[FIELD_TAGS], meant->of[FIELD_TAGS])) {
        return str_contains(meant->of[FIELD_TAGS], STR("#id:"))
                   ? "`#id:` is not a tag; ids are given by themselves"
                   : "a tag starts with a letter, as in `#tired` or `#mood:low`";
    }
    if (!str_equal(read.of[FIELD_DIRECTION], meant->of[FIELD_DIRECTION])) {
        return "only a line can have a direction";
    }
    if (!str_equal(read.of[FIELD_TEXT], meant->of[FIELD_TEXT])) {
        return "the test or the options would run into the words; look for a stray `]`, or an "
               "option that a choice cannot start with";
    }
    return NULL;
}

// ---- Putting together

// All that stands before the text, with the space that parts them.
static Str print_head(Arena *arena, NodeKind kind, const Fields *fields, Str id) {
    Buffer options = {.arena = arena};
    add_item(&options, ", ", "if ", fields->of[FIELD_TEST]);
    add_item(&options, ", ", "", fields->of[FIELD_OPTIONS]);
    add_item(&options, ", ", "id ", id);
    Buffer head = {.arena = arena};
    buffer_add(&head, kind == NODE_LINE     ? fields->of[FIELD_SPEAKER]
                      : kind == NODE_CHOICE ? STR("*")
                                            : STR("caption"));
    if (options.length > 0) {
        buffer_printf(&head, " [%s]", options.data);
    }
    if (fields->of[FIELD_DIRECTION].length > 0) {
        buffer_printf(&head, " (" STR_FMT ")", STR_ARG(fields->of[FIELD_DIRECTION]));
    }
    buffer_add_c(&head, kind == NODE_LINE ? ": " : " ");
    return buffer_str(&head);
}

static Str print_tail(Arena *arena, const Fields *fields, Str id) {
    Buffer tail = {.arena = arena};
    add_item(&tail, "", " ", fields->of[FIELD_TAGS]);
    add_item(&tail, "", " #id:", id);
    return buffer_str(&tail);
}

static Str print_whole(Arena *arena, NodeKind kind, const Fields *fields, Str id) {
    bool has_text = fields->of[FIELD_TEXT].length > 0;
    Str parts[] = {print_head(arena, kind, fields, has_text ? STR("") : id),
                   print_words(arena, kind, fields),
                   print_tail(arena, fields, has_text ? id : STR(""))};
    return str_trim_end(str_join(arena, parts, COUNT_OF(parts), STR("")));
}

Str fields_print(Arena *arena, NodeKind kind, const Fields *fields) {
    return print_whole(arena, kind, fields, STR(""));
}

static bool agree(const Fields *a, const Fields *b, Field first, Field last) {
    for (size_t i = first; i <= last; i++) {
        if (!str_equal(a->of[i], b->of[i])) {
            return false;
        }
    }
    return true;
}

Str fields_reprint(Arena *arena, const Node *row, const Fields *fields) {
    Fields old = fields_read(arena, row);
    if (agree(&old, fields, FIELD_SPEAKER, FIELD_TAGS)) {
        return span_text(row->span);
    }
    const Node *text = node_part(row, PART_TEXT);
    const Node *written = node_option(row, OPTION_ID);
    Str id = written != NULL ? written->text : row->identity != NULL ? row->identity->id : STR("");
    if (text == NULL || fields->of[FIELD_TEXT].length == 0 ||
        (written != NULL && written->span.start < text->span.start)) {
        return print_whole(arena, row->kind, fields, id);
    }
    Str source = row->span.source->text;
    Str words = print_words(arena, row->kind, fields);
    Str parts[] = {
        agree(&old, fields, FIELD_SPEAKER, FIELD_DIRECTION)
            ? str_slice(source, row->span.start, text->span.start)
            : print_head(arena, row->kind, fields, STR("")),
        str_equal(print_words(arena, row->kind, &old), words) ? span_text(text->span) : words,
        agree(&old, fields, FIELD_TAGS, FIELD_TAGS) && written != NULL
            ? str_slice(source, text->span.end, row->span.end)
            : print_tail(arena, fields, id),
    };
    return str_join(arena, parts, COUNT_OF(parts), STR(""));
}
