// Works out and applies changes to a script's bytes.
#include "script/edit.h"

#include "base/buffer.h"
#include "script/words.h"

enum { PRINTED_INDENT_WIDTH = 4 };

static int compare_edits(const void *left, const void *right) {
    const Span *a = &((const Edit *)left)->span;
    const Span *b = &((const Edit *)right)->span;
    if (a->start != b->start) {
        return a->start < b->start ? -1 : 1;
    }
    return (a->end > b->end) - (a->end < b->end);
}

bool edit_apply(Arena *arena, const Source *source, const Edit *edits, size_t count, Str *result) {
    LIST(Edit) own = {0};
    for (size_t i = 0; i < count; i++) {
        if (edits[i].span.source == source) {
            LIST_PUSH(arena, &own, edits[i]);
        }
    }
    LIST_SORT(&own, compare_edits);
    Buffer out = {.arena = arena};
    size_t copied = 0;
    for (size_t i = 0; i < own.count; i++) {
        Span span = own.items[i].span;
        if (span.start < copied || span.end < span.start || span.end > source->text.length) {
            return false;
        }
        buffer_add(&out, str_slice(source->text, copied, span.start));
        buffer_add(&out, own.items[i].text);
        copied = span.end;
    }
    buffer_add(&out, str_skip(source->text, copied));
    *result = buffer_str(&out);
    return true;
}

static uint32_t line_start(const Source *source, uint32_t offset) {
    return source->line_starts[source_line_number(source, offset) - 1];
}

static uint32_t next_line_start(const Source *source, uint32_t offset) {
    uint32_t line = source_line_number(source, offset);
    return line < source->line_count ? source->line_starts[line] : (uint32_t)source->text.length;
}

// The end of the last line in a node's block, or with `branches` in those too.
static uint32_t block_end(const Node *node, bool branches) {
    const Source *source = node->span.source;
    uint32_t last = node->span.start;
    for (; node; branches = true) {
        last = node->span.start > last ? node->span.start : last;
        for (const Comment *comment = node->comments; comment; comment = comment->next) {
            if (comment->kind == COMMENT_BELOW && comment->span.start > last) {
                last = comment->span.start;
            }
        }
        node = node_last(branches && node->branches ? node->branches : node->body);
    }
    return next_line_start(source, last);
}

Span edit_extent(const Node *node) {
    if (node->kind == NODE_FILE) {
        return node->span;
    }
    const Node *first = node->kind == NODE_MENU && node->body ? node->body : node;
    uint32_t start = first->span.start;
    for (const Comment *comment = first->comments; comment; comment = comment->next) {
        if (comment->kind == COMMENT_BLANK) {
            start = first->span.start;
        } else if (comment->kind <= COMMENT_NOTE && comment->span.start < start) {
            start = comment->span.start;
        }
    }
    const Source *source = node->span.source;
    return (Span){source, line_start(source, start), block_end(node, true)};
}

Edit edit_remove(const Node *node) {
    return (Edit){edit_extent(node), STR("")};
}

static Edit insertion(const Node *node, uint32_t offset, Str text) {
    return (Edit){{node->span.source, offset, offset}, text};
}

// The offset of the bracket that closes a node's options, or 0 if it has none.
static uint32_t closing_bracket(const Node *node) {
    Str text = node->span.source->text;
    uint32_t end = 0;
    for (const Node *part = node->parts; part; part = part->next) {
        bool is_option = part->part == PART_OPTION && text.data[part->span.start] != '#';
        if (is_option || (part->part == PART_TEST && words_test_is_option(node->kind))) {
            end = part->span.end > end ? part->span.end : end;
        }
    }
    size_t bracket = end > 0 ? str_find_char(str_slice(text, end, node->span.end), ']') : 0;
    return end > 0 && bracket != STR_NOT_FOUND ? end + (uint32_t)bracket : 0;
}

Edit edit_add_option(Arena *arena, const Node *node, Str option) {
    uint32_t bracket = closing_bracket(node);
    if (bracket > 0) {
        return insertion(node, bracket, str_concat(arena, STR(", "), option));
    }
    const Node *speaker = node_part(node, PART_SPEAKER);
    uint32_t offset = speaker ? speaker->span.end : node->span.end;
    return insertion(node, node->kind == NODE_CHOICE ? node->span.start + 1 : offset,
                     str_format(arena, " [" STR_FMT "]", STR_ARG(option)));
}

Edit edit_add_id(Arena *arena, const Node *node, Str id) {
    if (!node_part(node, PART_TEXT)) {
        return edit_add_option(arena, node, str_concat(arena, STR("id "), id));
    }
    return insertion(node, node->span.end, str_concat(arena, STR(" #id:"), id));
}

static Str indentation_of(const Node *node) {
    const Source *source = node->span.source;
    return str_slice(source->text, line_start(source, node->span.start), node->span.start);
}

// One level of indentation, as the first block in the file has it.
static Str indentation_step(const Node *node) {
    const Node *file = node_enclosing(node, NODE_FILE);
    for (const Node *top = file ? file->body : NULL; top; top = top->next) {
        if (top->body && top->kind != NODE_MENU) {
            Str step = str_skip(indentation_of(top->body), indentation_of(top).length);
            return step.length > 0 ? step : STR("    ");
        }
    }
    return STR("    ");
}

static Edit insert_lines(Arena *arena, const Node *node, uint32_t offset, Str margin, Str lines) {
    const Source *source = node->span.source;
    Str step = indentation_step(node);
    Buffer out = {.arena = arena};
    if (offset != line_start(source, offset)) {
        buffer_add(&out, source->newline);
    }
    for (Str line; str_next_line(&lines, &line);) {
        buffer_add(&out, line.length > 0 ? margin : line);
        while (str_take_prefix(&line, (Str){"    ", PRINTED_INDENT_WIDTH})) {
            buffer_add(&out, step);
        }
        buffer_add(&out, line);
        buffer_add(&out, source->newline);
    }
    return insertion(node, offset, buffer_str(&out));
}

Edit edit_insert_before(Arena *arena, const Node *node, Str lines) {
    return insert_lines(arena, node, edit_extent(node).start, indentation_of(node), lines);
}

Edit edit_insert_after(Arena *arena, const Node *node, Str lines) {
    return insert_lines(arena, node, edit_extent(node).end, indentation_of(node), lines);
}

Edit edit_append(Arena *arena, const Node *node, Str lines) {
    if (node->kind == NODE_FILE) {
        return insert_lines(arena, node, node->span.end, STR(""), lines);
    }
    Str margin = node->body ? indentation_of(node->body)
                            : str_concat(arena, indentation_of(node), indentation_step(node));
    return insert_lines(arena, node, block_end(node, false), margin, lines);
}
