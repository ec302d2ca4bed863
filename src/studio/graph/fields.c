// Takes a row with text apart, and puts it together.
#include "studio/graph/fields.h"

#include "script/print.h"
#include "studio/live/rewrite.h"

static const char *const field_names[FIELD_COUNT] = {"speaker",   "test", "options",
                                                     "direction", "text", "tags"};

static void add_item(Buffer *list, const char *between, const char *prefix, Str item) {
    if (item.length > 0) {
        buffer_printf(list, "%s%s" STR_FMT, list->length > 0 ? between : "", prefix, STR_ARG(item));
    }
}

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
            fields.of[i] = rewrite_on_one_line(arena, json_to_str(given));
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

void fields_to_json(const Fields *fields, json_t *object) {
    for (size_t i = 0; i < FIELD_COUNT; i++) {
        if (fields->of[i].length > 0) {
            json_object_set_new(object, field_names[i], json_from_str(fields->of[i]));
        }
    }
}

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
    Str parts[] = {print_head(arena, kind, fields, has_text ? STR("") : id), fields->of[FIELD_TEXT],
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
    Str parts[] = {
        agree(&old, fields, FIELD_SPEAKER, FIELD_DIRECTION)
            ? str_slice(source, row->span.start, text->span.start)
            : print_head(arena, row->kind, fields, STR("")),
        agree(&old, fields, FIELD_TEXT, FIELD_TEXT) ? span_text(text->span)
                                                    : fields->of[FIELD_TEXT],
        agree(&old, fields, FIELD_TAGS, FIELD_TAGS) && written != NULL
            ? str_slice(source, text->span.end, row->span.end)
            : print_tail(arena, fields, id),
    };
    return str_join(arena, parts, COUNT_OF(parts), STR(""));
}
