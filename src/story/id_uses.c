// Binds `reuse ID` and `heard(ID)`, which must wait until every line has its id.
#include "story/binder.h"

static void report_unknown_id(Binder *binder, const Node *use) {
    const Story *story = binder->story;
    Diagnostic *error = binder_report(binder, &binder_unknown_name, use, NULL,
                                      "no line has the id `" STR_FMT "`", STR_ARG(use->text));
    Suggestion suggestion = {.wanted = use->text};
    for (size_t i = 0; i < story->pieces.count; i++) {
        const Piece *piece = &story->pieces.items[i];
        if (piece->kind == PIECE_LINE && !suggest_consider(binder, &suggestion, piece->id)) {
            break;
        }
    }
    if (!diagnostics_suggest(binder->diagnostics, error, &suggestion)) {
        diagnostics_set_fix(binder->diagnostics, error, "end the line with `#id:" STR_FMT "`",
                            STR_ARG(use->text));
    }
}

static bool is_in_sight(const Story *story, const Scope *scope, const Symbol *symbol) {
    if (symbol->sort == SYMBOL_PARAMETER || symbol->sort == SYMBOL_ROLE) {
        const Symbol *local = scope_find_local(story, scope, symbol->name);
        return local && local->type == symbol->type;
    }
    return symbol->sort != SYMBOL_BUILTIN || symbol->index != BUILTIN_SELF || scope_has_self(scope);
}

// A line is reused with its speaker and its placeholders, which must mean something here too.
static void check_reused_part(Binder *binder, const Node *use, const Node *part) {
    Scope scope = scope_of(use);
    for (const Node *node = part; node; node = node_walk(node, part)) {
        if (node->kind == NODE_NAME && node->symbol &&
            !is_in_sight(binder->story, &scope, node->symbol)) {
            Diagnostic *error = binder_report(
                binder, &binder_unknown_name, use, "write a new line instead",
                "that line uses `" STR_FMT "`, which means nothing here", STR_ARG(node->text));
            diagnostics_set_related(binder->diagnostics, error, node->span, "it is used here");
            return;
        }
    }
}

static Symbol *symbol_of_line(Binder *binder, IntMap *symbols, Node *line) {
    IntMapEntry *entry = int_map_insert(symbols, line->identity->index, NULL);
    Str id = line->identity->id;
    if (!entry->value && binder->is_building) {
        entry->value = names_add(binder, SYMBOL_LINE, id, NULL, line);
    } else if (!entry->value) {
        Symbol symbol = {.sort = SYMBOL_LINE, .name = id, .full_name = id, .declaration = line};
        entry->value = arena_copy(binder->arena, &symbol, sizeof symbol);
    }
    return entry->value;
}

void ids_bind_uses(Binder *binder) {
    IntMap symbols = {.arena = binder->arena};
    for (size_t i = 0; i < binder->id_uses.count; i++) {
        Node *use = binder->id_uses.items[i];
        Node *line = story_find_id(binder->story, use->text);
        bool is_reuse = use->parent->kind == NODE_REUSE;
        if (!line) {
            report_unknown_id(binder, use);
        } else if (line->kind != NODE_LINE && (is_reuse || !node_option(line, OPTION_SAY))) {
            binder_report(binder, &binder_wrong_type, use, "give the id of a spoken line",
                          "`" STR_FMT "` is the id of %s `%s`, not of a line", STR_ARG(use->text),
                          suggest_article(node_keyword(line->kind)), node_keyword(line->kind));
        } else {
            use->symbol = symbol_of_line(binder, &symbols, line);
        }
        if (use->symbol && is_reuse) {
            use->parent->symbol = use->symbol;
            check_reused_part(binder, use, node_part(line, PART_SPEAKER));
            check_reused_part(binder, use, node_part(line, PART_TEXT));
        }
    }
}
