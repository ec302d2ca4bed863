// Says what is under the pointer.
#include "lsp/session.h"

#include "script/print.h"

enum { SHOWN_PLACES = 6 };

static const char *const builtin_notes[BUILTIN_COUNT] = {
    [BUILTIN_SENDER] = "Whom the event came from.",
    [BUILTIN_TARGET] = "Whom the event was sent to.",
    [BUILTIN_SELF] = "The actor whose goal this is.",
    [BUILTIN_SPEAKER] = "Who says the line.",
    [BUILTIN_TIME] = "Seconds since the story began.",
    [BUILTIN_SILENCE] = "Seconds since anyone spoke; after a dot, since that one did.",
    [BUILTIN_PRESENT] = "Whether the entity is in the world.",
    [BUILTIN_BUSY] = "Whether the entity is in any talk.",
    [BUILTIN_HERE] = "Whether the entity is in this talk.",
    [BUILTIN_HEARD] = "Whether the line with that id has been heard to its end.",
    [BUILTIN_VISITS] = "How often a conversation or a node has started, this time included.",
    [BUILTIN_CHANCE] = "True with that probability, from 0 to 1.",
    [BUILTIN_RANDOM] = "A whole number from the first to the second.",
    [BUILTIN_MIN] = "The smaller of two numbers.",
    [BUILTIN_MAX] = "The larger of two numbers.",
    [BUILTIN_ABS] = "A number without its sign.",
    [BUILTIN_FLOOR] = "A number, rounded down.",
    [BUILTIN_ROUND] = "A number, rounded to the nearest whole one.",
};

// A writer's words must not be read as Markdown.
static void add_plain(Buffer *out, Str text) {
    for (size_t i = 0; i < text.length; i++) {
        if (strchr("\\`*_[]<>#&!|~", text.data[i])) {
            buffer_add_char(out, '\\');
        }
        buffer_add_char(out, text.data[i]);
    }
}

static void add_declaration(Buffer *out, const Node *declaration) {
    const Node *row = node_row(declaration);
    Str text =
        row->flags & NODE_BROKEN ? span_text(row->span) : script_print_inline(out->arena, row, 0);
    buffer_printf(out, "```wilco\n" STR_FMT "\n```\n", STR_ARG(text));
    for (const Comment *comment = row->comments; comment; comment = comment->next) {
        if (comment->kind != COMMENT_BLANK && comment->kind <= COMMENT_TRAILING) {
            add_plain(out, str_trim(comment->text));
            buffer_add_char(out, '\n');
        }
    }
}

static bool is_given(const Node *use) {
    return story_is_written(use) || (use->part == PART_EVENT && (use->parent->kind == NODE_RAISE ||
                                                                 use->parent->kind == NODE_OFFER));
}

// Lists the places that set a fact or raise an event; or else those that read or answer it.
static void add_places(Buffer *out, const char *verb, NodeList uses, bool given) {
    size_t count = 0;
    buffer_printf(out, "\n%s ", verb);
    for (size_t i = 0; i < uses.count; i++) {
        const Node *use = uses.items[i];
        bool declares = use->parent->kind == NODE_FACT || use->parent->kind == NODE_EVENT;
        if (!declares && is_given(use) == given && count++ < SHOWN_PLACES) {
            buffer_add_c(out, count > 1 ? ", " : "at ");
            add_plain(out, str_from(path_name(use->span.source->path)));
            buffer_printf(out, ":%u",
                          (unsigned)source_line_number(use->span.source, use->span.start));
        }
    }
    if (count > SHOWN_PLACES) {
        buffer_printf(out, " and %zu more", count - SHOWN_PLACES);
    }
    buffer_add_c(out, count > 0 ? ".\n" : "by no script.\n");
}

static void add_symbol(Buffer *out, const Request *request, const Symbol *symbol) {
    bool is_event = symbol->sort == SYMBOL_EVENT;
    if (symbol->sort == SYMBOL_BUILTIN) {
        buffer_add_c(out, builtin_notes[symbol->index]);
    } else if (symbol->declaration && !(symbol->flags & SYMBOL_UNDECLARED)) {
        add_declaration(out, symbol->declaration);
    } else {
        buffer_add_c(out, is_event ? "An event that only scripts raise.\n" : "Built in.\n");
    }
    if (is_event || symbol->sort == SYMBOL_FACT || symbol->sort == SYMBOL_ENTITY_FACT) {
        NodeList uses = navigate_uses(request, symbol);
        add_places(out, is_event ? "Raised" : "Set", uses, true);
        add_places(out, is_event ? "Answered" : "Read", uses, false);
    }
}

json_t *hover_describe(Request *request) {
    const Node *name = navigate_name(request);
    const Node *node = node_at(request->file->tree, request->offset);
    Buffer out = {.arena = request->arena};
    if (name) {
        add_symbol(&out, request, name->symbol);
    } else if (node && node->identity && (node->kind == NODE_RULE || node->kind == NODE_REACTION)) {
        buffer_printf(&out, "This scores %g. Its id is `" STR_FMT "`.", story_score(node),
                      STR_ARG(node->identity->id));
    } else {
        return NULL;
    }
    return json_pack("{s{ssso}so}", "contents", "kind", "markdown", "value",
                     json_from_str(buffer_str(&out)), "range", places_range(node->span));
}
