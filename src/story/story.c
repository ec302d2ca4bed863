// Runs the binder's passes, and answers questions about a bound story.
#include "story/binder.h"

const DiagnosticKind binder_unknown_name = {"unknown-name", SEVERITY_ERROR,
                                            "A name is not declared, or cannot be used there."};
const DiagnosticKind binder_duplicate_name = {"duplicate-name", SEVERITY_ERROR,
                                              "A name is declared twice, or is built in."};
const DiagnosticKind binder_wrong_type = {"wrong-type", SEVERITY_ERROR,
                                          "A value or a name is not of the sort that is needed."};
const DiagnosticKind binder_misplaced = {"misplaced", SEVERITY_ERROR,
                                         "A line stands where its kind cannot."};
const DiagnosticKind binder_past_limit = {"past-limit", SEVERITY_ERROR,
                                          "A script is past one of the language's limits."};

Diagnostic *binder_report(Binder *binder, const DiagnosticKind *kind, const Node *node,
                          const char *fix, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *added =
        diagnostics_add_list(binder->diagnostics, kind, node->span, format, arguments);
    va_end(arguments);
    if (fix) {
        diagnostics_set_fix(binder->diagnostics, added, "%s", fix);
    }
    return added;
}

static Story *new_story(Arena *arena, const Ledger *ledger) {
    StoryIndex *index = ARENA_NEW(arena, StoryIndex);
    for (int space = 0; space < SPACE_COUNT; space++) {
        index->spaces[space].arena = arena;
    }
    index->entities.arena = index->members.arena = index->ids.arena = arena;
    Story *story = ARENA_NEW(arena, Story);
    *story = (Story){.arena = arena, .ledger = ledger, .index = index};
    return story;
}

Story *story_bind(Arena *arena, Node *const *files, size_t count, const Ledger *ledger,
                  Diagnostics *diagnostics) {
    Story *story = new_story(arena, ledger);
    Binder binder = {
        .arena = arena, .story = story, .diagnostics = diagnostics, .is_building = true};
    for (size_t i = 0; i < count; i++) {
        if (structure_check(&binder, files[i])) {
            LIST_PUSH(arena, &story->files, files[i]);
        }
    }
    declare_all(&binder);
    const SymbolList *defines = &story->symbols[SYMBOL_DEFINE];
    story->index->defines = ARENA_ARRAY(arena, DefineState, defines->count);
    facts_bind(&binder);
    for (size_t i = 0; i < defines->count; i++) {
        expression_bind_define(&binder, defines->items[i], NULL);
    }
    for (size_t i = 0; i < story->files.count; i++) {
        Node *file = story->files.items[i];
        for (Node *row = file->body; row; row = node_walk_rows(row, file)) {
            statement_bind(&binder, row);
        }
    }
    ids_give(&binder);
    ids_bind_uses(&binder);
    return story;
}

bool story_bind_expression(Arena *arena, const Story *story, Node *expression,
                           Diagnostics *diagnostics) {
    size_t errors = diagnostics->error_count;
    Binder binder = {.arena = arena, .story = (Story *)story, .diagnostics = diagnostics};
    if (binder_is_broken(expression)) {
        return false;
    }
    Type type = expression_bind(&binder, expression, (Typed){0});
    ids_bind_uses(&binder);
    return type != TYPE_UNKNOWN && diagnostics->error_count == errors;
}

bool story_bind_text(Arena *arena, const Story *story, const Piece *piece, Node *text,
                     Diagnostics *diagnostics) {
    size_t errors = diagnostics->error_count;
    Binder binder = {.arena = arena, .story = (Story *)story, .diagnostics = diagnostics};
    if (binder_is_broken(text)) {
        return false;
    }
    binder.scope = scope_of(piece->node);
    binder.scope.is_translation = true;
    text_bind(&binder, text);
    ids_bind_uses(&binder);
    return diagnostics->error_count == errors;
}

Str story_id(const Node *node) {
    while (node && !node->identity) {
        node = node->parent;
    }
    return node ? node->identity->id : (Str){0};
}

Symbol *story_enumeration(const Node *expression) {
    return expression->type == TYPE_ENUM && expression->symbol ? expression->symbol->enumeration
                                                               : NULL;
}

// Counts the terms, and appends them too if there is a list. A define with a mistake has no type,
// so this never follows one that is circular or too large.
static size_t visit_terms(Arena *arena, Node *test, NodeList *terms) {
    if (!test) {
        return 0;
    }
    const Symbol *symbol = test->symbol;
    if (symbol && symbol->sort == SYMBOL_DEFINE && symbol->type == TYPE_BOOL) {
        return visit_terms(arena, node_part(symbol->declaration, PART_VALUE), terms);
    }
    if (test->kind == NODE_AND && test->type == TYPE_BOOL) {
        size_t count = 0;
        for (Node *item = test->parts; item; item = item->next) {
            count += visit_terms(arena, item, terms);
        }
        return count;
    }
    if (terms) {
        LIST_PUSH(arena, terms, test);
    }
    return 1;
}

void story_terms(Arena *arena, Node *test, NodeList *terms) {
    visit_terms(arena, test, terms);
}

double story_score(const Node *rule) {
    size_t count = visit_terms(NULL, node_part(rule, PART_TEST), NULL);
    count += node_part(rule, PART_FROM) != NULL;
    count += node_part(rule, PART_TO) != NULL;
    count += node_option(rule, OPTION_ONCE) != NULL;
    return (double)count + node_option_number(rule, OPTION_PAD, 0);
}

bool story_is_instant(const Node *statement) {
    for (const Node *row = statement; row; row = node_walk_rows(row, statement)) {
        if (!structure_never_blocks(row->kind)) {
            return false;
        }
    }
    return true;
}

bool story_is_within(const Symbol *symbol, const Symbol *kind) {
    while (symbol && symbol != kind) {
        symbol = symbol->owner;
    }
    return symbol != NULL;
}

bool story_is_written(const Node *use) {
    if (use->part == PART_NAME && use->parent->kind == NODE_MEMBER) {
        use = use->parent;
    }
    return use->part == PART_TARGET &&
           (use->parent->kind == NODE_SET || use->parent->kind == NODE_HOLD);
}

bool story_is_stamped(const Node *node) {
    switch (node->kind) {
    case NODE_LINE:
    case NODE_CHOICE:
    case NODE_CAPTION:
    case NODE_ONCE:
    case NODE_PICK:
        return true;
    default:
        return node_option(node, OPTION_ONCE) || node_option(node, OPTION_COOLDOWN);
    }
}

const char *story_sort_word(SymbolSort sort) {
    static const char *const words[SYMBOL_SORT_COUNT] = {
        "entity",    "kind",   "board", "fact",         "entity fact", "value",
        "define",    "phrase", "event", "command",      "query",       "conversation",
        "node",      "action", "task",  "goal",         "story",       "reaction",
        "parameter", "role",   "line",  "built-in name"};
    return words[sort];
}

const char *story_piece_word(PieceKind kind) {
    static const char *const words[] = {"line", "choice", "caption", "phrase", "name"};
    return words[kind];
}
