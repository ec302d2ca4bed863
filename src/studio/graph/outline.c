// Writes rows and boxes as JSON.
#include "studio/graph/outline.h"

#include "script/words.h"
#include "studio/graph/fields.h"

const ProjectFile *outline_file_of(const Outline *outline, const Node *node) {
    return int_map_get(&outline->files, (uintptr_t)node_enclosing(node, NODE_FILE));
}

Str outline_key(Outline *outline, const Node *row) {
    const Node *tree = node_enclosing(row, NODE_FILE);
    IntMapEntry *entry = int_map_insert(&outline->keys, (uintptr_t)tree, NULL);
    if (entry->value == NULL) {
        Keys keys = keys_make(outline->arena, tree);
        entry->value = arena_copy(outline->arena, &keys, sizeof keys);
    }
    return keys_of(entry->value, row);
}

json_t *outline_text(Arena *arena, Str text) {
    text = str_replace(arena, text, STR("\r\n"), STR("\n"));
    return json_from_str(str_replace(arena, text, STR("\r"), STR("\n")));
}

void outline_set_file(json_t *object, const ProjectFile *file) {
    value_set_text(object, "file", str_from(file->name));
    if (file->reading != NULL || file->has_syntax_errors) {
        value_set_text(object, "locked", file->reading != NULL ? STR("foreign") : STR("broken"));
    }
}

const Symbol *outline_target(const Node *row) {
    const Symbol *symbol = node_is_statement(row) ? row->symbol : NULL;
    bool is_box = symbol && (symbol->sort == SYMBOL_CONVERSATION || symbol->sort == SYMBOL_NODE);
    return is_box ? symbol : NULL;
}

const Node *outline_declared_event(const Symbol *event) {
    const Node *row = event != NULL ? event->declaration : NULL;
    return row != NULL && row->kind == NODE_EVENT ? row : NULL;
}

static int64_t line_of(const Outline *outline, const Node *row) {
    bool is_own = row->span.source == outline_file_of(outline, row)->source;
    return is_own ? source_line_number(row->span.source, row->span.start) : 1;
}

static const char *kind_word(const Node *row) {
    switch (row->kind) {
    case NODE_LINE:
        return "line";
    case NODE_CHOICE:
        return "choice";
    case NODE_ERROR:
        return "error";
    default:
        return row->flags & NODE_BROKEN ? "error" : node_keyword(row->kind);
    }
}

static void set_unless_empty(json_t *object, const char *name, json_t *array) {
    if (json_array_size(array) > 0) {
        json_object_set(object, name, array);
    }
    json_decref(array);
}

// Those above the row, or else those after it. Neighbouring lines of one kind are a paragraph.
static json_t *list_comments(Arena *arena, const Node *row, bool above) {
    json_t *paragraphs = json_array();
    Buffer paragraph = {.arena = arena};
    for (const Comment *comment = row->comments; comment; comment = comment->next) {
        Str text = str_trim(comment->text);
        if (text.length == 0 || (comment->kind < COMMENT_TRAILING) != above) {
            continue;
        }
        buffer_printf(&paragraph, "%s" STR_FMT, paragraph.length > 0 ? " " : "", STR_ARG(text));
        const Comment *next = comment->next;
        if (next == NULL || next->kind != comment->kind || str_trim(next->text).length == 0) {
            json_array_append_new(paragraphs, json_from_str(buffer_str(&paragraph)));
            paragraph.length = 0;
        }
    }
    return paragraphs;
}

// Menus have no line of their own, and an `else` stands beside its `if`.
static void add_rows(Outline *outline, const Node *first, json_t *rows) {
    for (const Node *row = first; row; row = row->next) {
        if (row->kind == NODE_MENU) {
            add_rows(outline, row->body, rows);
        } else if (row->kind != NODE_NODE) {
            json_array_append_new(rows, outline_row(outline, row));
            add_rows(outline, row->branches, rows);
        }
    }
}

static void set_names(json_t *object, const Node *row) {
    const Node *event = node_part(row, PART_EVENT);
    if (row->identity != NULL) {
        value_set_text(object, "id", row->identity->id);
    }
    if (node_name(row).length > 0) {
        value_set_text(object, "name", node_name(row));
    }
    if (event != NULL) {
        value_set_text(object, "event", event->text);
    }
    if (outline_target(row) != NULL) {
        value_set_text(object, "target", outline_target(row)->full_name);
    }
}

// The declaration of the action, task or story that a row goes on with, or NULL.
static const Node *callee_of(const Node *row) {
    const Symbol *symbol = node_is_statement(row) ? row->symbol : NULL;
    bool is_behaviour =
        symbol != NULL && (symbol->sort == SYMBOL_ACTION || symbol->sort == SYMBOL_TASK ||
                           symbol->sort == SYMBOL_STORY);
    return is_behaviour ? symbol->declaration : NULL;
}

json_t *outline_row(Outline *outline, const Node *row) {
    json_t *object =
        json_pack("{s:s,s:I}", "kind", kind_word(row), "line", (json_int_t)line_of(outline, row));
    value_set_text(object, "key", outline_key(outline, row));
    value_set_text(object, "script", keys_script(outline->arena, row));
    const ProjectFile *file = outline_file_of(outline, row);
    if (file->reading == NULL && !file->has_syntax_errors) {
        value_set_text(object, "version", keys_version(outline->arena, row));
    }
    set_names(object, row);
    if (callee_of(row) != NULL) {
        json_object_set_new(object, "callee", outline_use(outline, callee_of(row)));
    }
    if (words_has_text(row->kind) && !(row->flags & NODE_BROKEN)) {
        Fields fields = fields_read(outline->arena, row);
        json_t *shown = json_object();
        fields_to_json(outline->arena, &fields, shown);
        json_object_set_new(object, "fields", shown);
    }
    const FindingList *found = int_map_get(&outline->on_row, (uintptr_t)row);
    if (found != NULL) {
        json_object_set_new(object, "findings",
                            outline_findings(outline, found->items, found->count));
    }
    set_unless_empty(object, "comments", list_comments(outline->arena, row, true));
    set_unless_empty(object, "remarks", list_comments(outline->arena, row, false));
    json_t *rows = json_array();
    add_rows(outline, row->body, rows);
    set_unless_empty(object, "rows", rows);
    return object;
}

json_t *outline_box(Outline *outline, const Node *row) {
    json_t *box = json_pack("{s:o}", "row", outline_row(outline, row));
    value_set_text(box, "id", outline_key(outline, row));
    outline_set_file(box, outline_file_of(outline, row));
    return box;
}

json_t *outline_use(Outline *outline, const Node *row) {
    const Node *top = node_declaration(row);
    const Node *node = node_enclosing(row, NODE_NODE);
    const Node *event = node_part(top, PART_EVENT);
    json_t *use = json_pack("{s:s,s:I}", "within", node_keyword(top->kind), "line",
                            (json_int_t)line_of(outline, row));
    bool is_fact = top->kind == NODE_FACT && top->symbol && top->symbol->sort == SYMBOL_FACT;
    value_set_text(use, "name",
                   node != NULL    ? outline_key(outline, node)
                   : event != NULL ? event->text
                   : is_fact       ? top->symbol->full_name
                                   : node_name(top));
    value_set_text(use, "file", str_from(outline_file_of(outline, row)->name));
    value_set_text(use, "script", keys_script(outline->arena, row));
    return use;
}
