// Splits a script into lines, and nests them into blocks by their indentation.
#include "script/parse.h"

#include "script/parser.h"

static const DiagnosticKind bad_indentation = {"indentation", SEVERITY_ERROR,
                                               "A line does not line up with any block above it."};
static const DiagnosticKind empty_block = {"empty-block", SEVERITY_WARNING,
                                           "Nothing is indented under a statement that needs it."};

enum { TAB_WIDTH = 4 };

// A line under which more may yet be indented.
typedef struct Level {
    Node *node;
    size_t indent;
    Comment **comment_tail;
} Level;

typedef struct LooseComment {
    Comment comment;
    size_t indent;
} LooseComment;

typedef struct Blocks {
    Parser parser;
    Level levels[SCRIPT_MAX_BLOCK_DEPTH + 2]; // the first is what is being parsed into
    size_t depth;
    bool too_deep;
    LIST(LooseComment) loose; // since the last line of code
    Node *spare_rows;
    size_t spare_count;
} Blocks;

static void attach(Blocks *blocks, Level *level, Comment comment) {
    while (*level->comment_tail) {
        level->comment_tail = &(*level->comment_tail)->next;
    }
    *level->comment_tail = arena_copy(blocks->parser.arena, &comment, sizeof comment);
}

// The rest of the line, which is a comment or nothing.
static Comment read_comment(const Parser *parser, CommentKind kind) {
    Str rest = parser_rest(parser);
    Comment comment = {.kind = rest.length > 0 ? kind : COMMENT_BLANK,
                       .text = str_skip(rest, 2),
                       .span = parser_span(parser, parser->at, parser->end)};
    if (kind == COMMENT_ABOVE && !str_starts_with(comment.text, STR("//")) &&
        str_take_prefix(&comment.text, STR("/"))) {
        comment.kind = COMMENT_NOTE;
    }
    return comment;
}

// Comments that are indented further than the next line, and all at the end of the text, close the
// block that they line up with. Returns how many of the loose ones those are.
static size_t attach_closing_comments(Blocks *blocks, size_t next_indent, bool is_end) {
    size_t depth = blocks->depth;
    size_t taken = 0;
    for (size_t i = 0; i < blocks->loose.count; i++) {
        LooseComment loose = blocks->loose.items[i];
        if (loose.comment.kind == COMMENT_BLANK) {
            continue;
        }
        if (!is_end && (loose.indent <= next_indent || loose.comment.kind == COMMENT_NOTE)) {
            break;
        }
        while (depth > 0 && blocks->levels[depth].indent >= loose.indent) {
            depth--;
        }
        if (!is_end && (depth == 0 || blocks->levels[depth].indent < next_indent)) {
            break;
        }
        if (taken < i) {
            attach(blocks, &blocks->levels[depth], (Comment){.kind = COMMENT_BLANK_BELOW});
        }
        if (loose.comment.kind == COMMENT_NOTE) {
            loose.comment.text = str_concat(blocks->parser.arena, STR("/"), loose.comment.text);
        }
        loose.comment.kind = COMMENT_BELOW;
        attach(blocks, &blocks->levels[depth], loose.comment);
        taken = i + 1;
    }
    return taken;
}

static void warn_if_empty(Parser *parser, const Node *node) {
    bool needs_block = node->kind == NODE_IF || node->kind == NODE_WHILE ||
                       node->kind == NODE_ONCE || node->kind == NODE_CUE;
    if (needs_block && !node->body && !node->branches && !(node->flags & NODE_BROKEN)) {
        Diagnostic *warning = diagnostics_add(parser->diagnostics, &empty_block, node->span,
                                              "this `%s` has no block", node_keyword(node->kind));
        diagnostics_set_fix(parser->diagnostics, warning, "indent the lines that belong to it");
    }
}

// Closes the blocks that a line with this indentation ends. Returns the line that it follows in
// its own block, if any.
static Node *close_blocks(Blocks *blocks, size_t indent, bool *lines_up) {
    Node *closed = NULL;
    *lines_up = true;
    while (blocks->depth > 0 && blocks->levels[blocks->depth].indent >= indent) {
        if (closed) {
            warn_if_empty(&blocks->parser, closed);
        }
        const Level *level = &blocks->levels[blocks->depth--];
        closed = level->node;
        *lines_up = level->indent == indent || blocks->depth == 0;
    }
    return closed;
}

// The statement that an `elif` or an `else` continues, or NULL.
static Node *branch_owner(Node *before, NodeKind kind) {
    if (!before || before->kind == NODE_ELSE) {
        return NULL;
    }
    Node *owner = before->kind == NODE_ELIF ? before->parent : before;
    switch (owner->kind) {
    case NODE_IF:
    case NODE_ERROR:
        return owner;
    case NODE_ONCE:
    case NODE_WAIT_UNTIL:
    case NODE_WAIT_FOR:
    case NODE_CALL:
    case NODE_ACT:
        return kind == NODE_ELSE ? owner : NULL;
    default:
        return NULL;
    }
}

// Rows are made in runs, apart from their parts, because most passes walk only the rows.
static Node *new_row(Blocks *blocks, NodeKind kind, Span span) {
    enum { LONGEST_RUN = 256, LONG_ROW_BYTES = 128 };
    const Parser *parser = &blocks->parser;
    if (blocks->spare_count == 0) {
        size_t expected = (parser->text.length - parser->at) / LONG_ROW_BYTES + 1;
        blocks->spare_count = expected < LONGEST_RUN ? expected : LONGEST_RUN;
        blocks->spare_rows = ARENA_ARRAY(parser->arena, Node, blocks->spare_count);
    }
    blocks->spare_count--;
    *blocks->spare_rows = (Node){.kind = (uint8_t)kind, .span = span};
    return blocks->spare_rows++;
}

static Node *open_row(Blocks *blocks, Node *parent, Node *before) {
    Parser *parser = &blocks->parser;
    Parser start = *parser;
    Span span = parser_span(parser, parser->at, parser->end);
    NodeKind kind = parser_row_kind(parser, parent);
    if (kind == NODE_ELIF || kind == NODE_ELSE) {
        Node *owner = branch_owner(before, kind);
        if (owner) {
            return node_add(owner, PART_BRANCH, new_row(blocks, kind, span));
        }
        *parser = start;
        parser_fail(parser, &parser_syntax_error,
                    kind == NODE_ELIF ? "line it up under an `if`"
                                      : "line it up under an `if`, `once`, `wait until`, "
                                        "`wait for`, `act` or `call`",
                    "this `%s` follows nothing that can have one", node_keyword(kind));
        kind = NODE_ERROR;
    }
    if (before) {
        warn_if_empty(parser, before);
    }
    return node_append_row(parser->arena, parent, new_row(blocks, kind, span));
}

static void report_indentation(Parser *parser) {
    Diagnostic *error = diagnostics_add(parser->diagnostics, &bad_indentation,
                                        parser_span(parser, parser->at, parser->end),
                                        "this line does not line up with any above it");
    diagnostics_set_fix(parser->diagnostics, error,
                        "indent it as far as the lines it belongs with; a tab counts as %d spaces",
                        TAB_WIDTH);
}

static void parse_row(Blocks *blocks, size_t indent) {
    Parser *parser = &blocks->parser;
    size_t closing = attach_closing_comments(blocks, indent, false);
    bool lines_up;
    Node *before = close_blocks(blocks, indent, &lines_up);
    if (blocks->depth > SCRIPT_MAX_BLOCK_DEPTH) {
        if (!blocks->too_deep) {
            parser_fail(parser, &parser_past_limit, "move the inner part to a node, and `goto` it",
                        "blocks may be at most %d deep", SCRIPT_MAX_BLOCK_DEPTH);
        }
        blocks->too_deep = true;
        blocks->loose.count = 0;
        return;
    }
    if (!lines_up) {
        report_indentation(parser);
    }
    Node *node = open_row(blocks, blocks->levels[blocks->depth].node, before);
    Level *level = &blocks->levels[++blocks->depth];
    *level = (Level){node, indent, &node->comments};
    for (size_t i = closing; i < blocks->loose.count; i++) {
        attach(blocks, level, blocks->loose.items[i].comment);
    }
    blocks->loose.count = 0;

    parser_row(parser, node);
    if (parser->failed) {
        node->flags |= NODE_BROKEN;
        return;
    }
    parser_close(parser, node);
    if (parser->at < parser->end) {
        attach(blocks, level, read_comment(parser, COMMENT_TRAILING));
    }
}

static size_t take_indentation(Parser *parser) {
    size_t indent = 0;
    for (size_t space; (space = words_space_length(parser_rest(parser))) > 0; parser->at += space) {
        if (parser->text.data[parser->at] == '\t') {
            indent += TAB_WIDTH - indent % TAB_WIDTH;
        } else if (space == 1 || !str_starts_with(parser_rest(parser), STR("\xEF\xBB\xBF"))) {
            indent++;
        }
    }
    return indent;
}

static void parse_line(Blocks *blocks, Str line) {
    Parser *parser = &blocks->parser;
    parser->at = (size_t)(line.data - parser->text.data);
    parser->end = parser->at + line.length;
    parser->failed = false;
    size_t indent = take_indentation(parser);
    parser->end = parser->at + words_trim(parser_rest(parser)).length;
    if (parser_peek(parser)) {
        parse_row(blocks, indent);
        return;
    }
    LooseComment loose = {read_comment(parser, COMMENT_ABOVE), indent};
    if (loose.comment.kind != COMMENT_BLANK || blocks->loose.count == 0 ||
        LIST_LAST(&blocks->loose).comment.kind != COMMENT_BLANK) {
        LIST_PUSH(parser->arena, &blocks->loose, loose);
    }
}

void script_parse_block(Arena *arena, Node *parent, Str text, Span where,
                        Diagnostics *diagnostics) {
    Blocks blocks = {.parser = parser_start(arena, text, where, diagnostics)};
    blocks.levels[0] = (Level){parent, 0, &parent->comments};
    Str rest = blocks.parser.text;
    for (Str line; str_next_line(&rest, &line);) {
        parse_line(&blocks, line);
    }
    attach_closing_comments(&blocks, 0, true);
    for (; blocks.depth > 0; blocks.depth--) {
        warn_if_empty(&blocks.parser, blocks.levels[blocks.depth].node);
    }
}

Node *script_parse(Arena *arena, const Source *source, Diagnostics *diagnostics) {
    Span all = {source, 0, (uint32_t)source->text.length};
    Node *file = node_new(arena, NODE_FILE, all);
    script_parse_block(arena, file, source->text, all, diagnostics);
    return file;
}

Node *script_parse_expression(Arena *arena, Str text, Span where, Diagnostics *diagnostics) {
    Parser parser = parser_start(arena, text, where, diagnostics);
    parser_advance(&parser, 0);
    Node *node = parser_expression(&parser);
    parser_expect_end(&parser);
    node->flags |= parser.failed ? NODE_BROKEN : 0;
    return node;
}

Node *script_parse_text(Arena *arena, Str text, Span where, Diagnostics *diagnostics) {
    Parser parser = parser_start(arena, text, where, diagnostics);
    Node *node = parser_text(&parser, text.length);
    node->flags |= parser.failed ? NODE_BROKEN : 0;
    return node;
}
