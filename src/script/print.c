// Lays out whole scripts: indentation, comments and blank lines.
#include "script/printer.h"

enum { INDENT_WIDTH = 4 };

typedef struct Layout {
    Buffer out;
    PrintStyle style;
    bool wants_blank;
    bool at_block_start; // where a blank line is dropped
} Layout;

static void start_line(Layout *layout, int depth) {
    if (layout->wants_blank && !layout->at_block_start) {
        buffer_add_char(&layout->out, '\n');
    }
    layout->wants_blank = layout->at_block_start = false;
    buffer_add_repeated(&layout->out, ' ', (size_t)depth * INDENT_WIDTH);
}

static void add_comment_text(Buffer *out, Str line, bool is_note) {
    Str inner = words_trim(line);
    if (inner.length > 0) {
        // Readers give notes without the usual space, and comments that may start with a slash.
        bool needs_space = inner.data == line.data && is_note;
        buffer_add_c(out, needs_space ? " " : "");
        buffer_add(out, (Str){line.data, (size_t)(inner.data - line.data) + inner.length});
    }
}

static void print_comment(Layout *layout, const Comment *comment, int depth) {
    bool is_note = comment->kind == COMMENT_NOTE;
    Str rest = comment->text.length > 0 ? comment->text : STR(" ");
    for (Str line; str_next_line(&rest, &line);) {
        start_line(layout, depth);
        buffer_add_c(&layout->out, is_note ? "///" : "//");
        add_comment_text(&layout->out, line, is_note);
        buffer_add_char(&layout->out, '\n');
    }
}

// After text, a comment would be read as more text.
static bool can_trail(const Node *node, const Comment *comment) {
    bool ends_in_text = words_has_text(node->kind) && node_part(node, PART_TEXT);
    return !ends_in_text && str_find_char(comment->text, '\n') == STR_NOT_FOUND;
}

// Returns the comment that is left to go at the end of the line, if any.
static const Comment *print_comments_above(Layout *layout, const Node *node, int depth) {
    const Comment *trailing = NULL;
    for (const Comment *comment = node->comments; comment; comment = comment->next) {
        bool has_line = node->kind != NODE_FILE && node->kind != NODE_MENU;
        if (comment->kind == COMMENT_BLANK) {
            layout->wants_blank = true;
        } else if (comment->kind == COMMENT_TRAILING && has_line && !trailing &&
                   can_trail(node, comment)) {
            trailing = comment;
        } else if (comment->kind < COMMENT_BELOW) {
            print_comment(layout, comment, depth);
        }
    }
    return trailing;
}

static void print_comments_below(Layout *layout, const Node *node, int depth) {
    for (const Comment *comment = node->comments; comment; comment = comment->next) {
        if (comment->kind == COMMENT_BLANK_BELOW) {
            layout->wants_blank = true;
        } else if (comment->kind == COMMENT_BELOW) {
            print_comment(layout, comment, depth);
        }
    }
}

// A tree from another format has no blank lines of its own.
static bool starts_paragraph(const Node *node, const Node *before) {
    const Node *top = node_declaration(node);
    if (!before || !top || !(top->parent->flags & NODE_FOREIGN)) {
        return false;
    }
    return node == top ? node->body || before->body || node->kind != before->kind
                       : node->kind == NODE_NODE || node->kind == NODE_STORY;
}

// Writers line up their comments, so the spaces before one are kept.
static Str gap_before(const Comment *comment, const Node *node) {
    Span span = {node->span.source, node->span.end, comment->span.start};
    Str gap = span.source && span.source == comment->span.source && span.start < span.end
                  ? span_text(span)
                  : STR(" ");
    for (size_t i = 0; i < gap.length; i++) {
        if (gap.data[i] != ' ') {
            return STR(" ");
        }
    }
    return gap;
}

static void print_node(Layout *layout, const Node *node, int depth);

static void print_body(Layout *layout, const Node *node, int depth) {
    for (const Node *child = node->body; child; child = child->next) {
        const Node *before = node_before(child);
        layout->wants_blank |= starts_paragraph(child, before);
        // Two menus that touch would be read as one.
        bool touches = child->kind == NODE_MENU && before && before->kind == NODE_MENU &&
                       child->body && before->body;
        if (touches) {
            start_line(layout, depth);
            buffer_add_c(&layout->out, "if true // a menu of its own\n");
            layout->at_block_start = true;
        }
        print_node(layout, child, depth + touches);
    }
    print_comments_below(layout, node, depth);
}

static void print_node(Layout *layout, const Node *node, int depth) {
    const Comment *trailing = print_comments_above(layout, node, depth);
    if (node->kind == NODE_FILE || node->kind == NODE_MENU) {
        print_body(layout, node, depth);
        return;
    }
    start_line(layout, depth);
    script_print_into(&layout->out, node, &layout->style);
    if (trailing) {
        buffer_add(&layout->out, gap_before(trailing, node));
        buffer_add_c(&layout->out, "//");
        add_comment_text(&layout->out, trailing->text, false);
    }
    buffer_add_char(&layout->out, '\n');
    layout->at_block_start = true;
    print_body(layout, node, depth + 1);
    layout->at_block_start = false;
    for (const Node *branch = node->branches; branch; branch = branch->next) {
        print_node(layout, branch, depth);
    }
}

Str script_print(Arena *arena, const Node *node, int depth, unsigned flags) {
    Layout layout = {.out = {.arena = arena}, .style = {.flags = flags}, .at_block_start = true};
    print_node(&layout, node, depth);
    return buffer_str(&layout.out);
}
