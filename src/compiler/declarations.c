// Fills in the tables of what a story declares: kinds, entities, facts, phrases and the rest.
#include "compiler/builder.h"

#include "script/print.h"

typedef void (*SymbolVisit)(Builder *builder, const Symbol *symbol);

static void each_symbol(Builder *builder, SymbolSort sort, SymbolVisit visit) {
    const SymbolList *symbols = &builder->story->symbols[sort];
    for (size_t i = 0; i < symbols->count; i++) {
        visit(builder, symbols->items[i]);
    }
}

static void set_row(Builder *builder, const Symbol *symbol, size_t row) {
    builder->symbol_rows[symbol->sort][symbol->index] = (uint32_t)row;
}

static void number_in_order(Builder *builder, const Symbol *symbol) {
    set_row(builder, symbol, symbol->index + 1);
}

static void enter_names(Builder *builder, uint32_t space, const Symbol *symbol, uint32_t row) {
    builder_key(builder, space, symbol->full_name, row);
    builder_former_keys(builder, space, &symbol->former, row);
}

static void add_kind(Builder *builder, const Symbol *kind) {
    if (!kind || builder_row(builder, kind)) {
        return;
    }
    add_kind(builder, kind->owner);
    set_row(builder, kind, builder->kinds.count);
    LIST_PUSH(builder->arena, &builder->kinds,
              (PackKind){.parent = builder_row(builder, kind->owner),
                         .voice = builder_string(builder, kind->voice)});
}

static uint32_t public_flags(const Symbol *symbol) {
    bool declared_event = symbol->sort == SYMBOL_EVENT && !(symbol->flags & SYMBOL_UNDECLARED);
    return (declared_event || (symbol->flags & SYMBOL_GAME) ? WILCO_IS_GAME : 0U) |
           (symbol->flags & SYMBOL_PLAYER ? WILCO_IS_PLAYER : 0U) |
           (symbol->flags & SYMBOL_SPEAKS ? WILCO_IS_SPEAKER : 0U) |
           (symbol->flags & SYMBOL_ABSENT ? ENTITY_ABSENT : 0U);
}

// The symbols that a game can name.
static const uint8_t public_sorts[SYMBOL_SORT_COUNT] = {
    [SYMBOL_KIND] = WILCO_KIND,
    [SYMBOL_FACT] = WILCO_FACT,
    [SYMBOL_ENTITY_FACT] = WILCO_ENTITY_FACT,
    [SYMBOL_EVENT] = WILCO_EVENT,
    [SYMBOL_COMMAND] = WILCO_COMMAND,
    [SYMBOL_QUERY] = WILCO_QUERY,
    [SYMBOL_ACTION] = WILCO_ACTION,
};

static void add_name(Builder *builder, const Symbol *symbol) {
    uint32_t row = (uint32_t)builder->names.count;
    PackName name = {.name = builder_string(builder, symbol->full_name),
                     .sort = public_sorts[symbol->sort],
                     .flags = public_flags(symbol),
                     .row = builder_row(builder, symbol)};
    bool is_fact = symbol->sort == SYMBOL_FACT || symbol->sort == SYMBOL_ENTITY_FACT;
    if (is_fact || symbol->sort == SYMBOL_QUERY) {
        name.type = builder_type(builder, symbol->type, symbol->enumeration);
    }
    if (symbol->sort == SYMBOL_KIND) {
        builder->kinds.items[name.row].name = row;
    } else if (!is_fact) {
        name.parameters = builder_parameters(builder, symbol);
    }
    LIST_PUSH(builder->arena, &builder->names, name);
    builder->name_rows[symbol->sort][symbol->index] = row;
    enter_names(builder, name.sort, symbol, row);
}

static void add_board(Builder *builder, const Symbol *board) {
    LIST_PUSH(builder->arena, &builder->boards,
              (PackBoard){builder_string(builder, board->name), (board->flags & SYMBOL_KEEP) != 0});
}

static void add_entity(Builder *builder, const Symbol *symbol) {
    PackEntity entity = {.kind = builder_row(builder, symbol->owner),
                         .flags = public_flags(symbol)};
    entity.voice = builder_string(builder, symbol->voice);
    LIST_PUSH(builder->arena, &builder->entities, entity);
    enter_names(builder, KEY_ENTITY, symbol, builder_row(builder, symbol));
}

// Adds the translatable text for a phrase or a display name.
static void add_phrase(Builder *builder, const Piece *piece) {
    PackText text = {0};
    text.plain = builder_plain_text(builder, script_plain_text(builder->arena, piece->text));
    text.words = builder->texts.items[text.plain].words;
    text.phrase = builder_string(builder, piece->id);
    uint32_t row = (uint32_t)builder->texts.count;
    LIST_PUSH(builder->arena, &builder->texts, text);
    builder_key(builder, KEY_PHRASE, piece->id, row);

    const Symbol *symbol =
        piece->node ? piece->node->symbol : builder->story->symbols[SYMBOL_ENTITY].items[0];
    if (piece->kind == PIECE_PHRASE) {
        set_row(builder, symbol, row);
        builder_former_keys(builder, KEY_PHRASE, &symbol->former, row);
        return;
    }
    builder->entities.items[builder_row(builder, symbol)].display = row;
    for (size_t i = 0; i < symbol->former.count; i++) {
        Str former_id = str_concat(builder->arena, symbol->former.items[i], STR(".name"));
        builder_former_key(builder, KEY_PHRASE, former_id, row);
    }
}

// After the phrases, each of which the rule index wants to find next to its plain text.
static void name_entity(Builder *builder, const Symbol *symbol) {
    PackEntity *entity = &builder->entities.items[builder_row(builder, symbol)];
    entity->name = builder_plain_text(builder, symbol->name);
    if (!entity->display) {
        entity->display = builder_plain_text(builder, symbol->display_name);
    }
}

static void add_fact(Builder *builder, const Symbol *symbol) {
    PackFact fact = {.name = builder_name_row(builder, symbol),
                     .start = expressions_constant(builder, symbol, symbol->start)};
    if (symbol->sort == SYMBOL_FACT) {
        fact.board = builder_row(builder, symbol->owner);
        LIST_PUSH(builder->arena, &builder->facts, fact);
    } else {
        LIST_PUSH(builder->arena, &builder->fields, fact);
    }
}

// The story lists starting values by fact; a pack lists them by entity.
static void add_entity_starts(Builder *builder) {
    const SymbolList *fields = &builder->story->symbols[SYMBOL_ENTITY_FACT];
    Words *starts = ARENA_ARRAY(builder->arena, Words, builder->entities.count);
    for (size_t i = 0; i < fields->count; i++) {
        const Symbol *field = fields->items[i];
        for (size_t j = 0; j < field->starts.count; j++) {
            const EntityStart *start = &field->starts.items[j];
            Words *words = &starts[builder_row(builder, start->entity)];
            LIST_PUSH(builder->arena, words, builder_row(builder, field));
            LIST_PUSH(builder->arena, words, expressions_constant(builder, field, start->value));
        }
    }
    for (size_t entity = 1; entity < builder->entities.count; entity++) {
        for (size_t i = 0; i < starts[entity].count; i++) {
            builder_push(builder, starts[entity].items[i]);
        }
        builder->entities.items[entity].starts = builder_end_list(builder, 0);
    }
}

static void add_define(Builder *builder, const Symbol *symbol) {
    const Node *value = node_part(symbol->declaration, PART_VALUE);
    builder->rolls = 0;
    PackDefine define = {.expression = expressions_compile(builder, value)};
    define.type = builder_type(builder, symbol->type, symbol->enumeration);
    enter_names(builder, KEY_DEFINE, symbol, (uint32_t)builder->defines.count);
    LIST_PUSH(builder->arena, &builder->defines, define);
}

void declarations_compile(Builder *builder) {
    static const SymbolSort in_order[] = {SYMBOL_ENTITY, SYMBOL_BOARD, SYMBOL_FACT,
                                          SYMBOL_ENTITY_FACT, SYMBOL_EVENT};
    for (size_t i = 0; i < COUNT_OF(in_order); i++) {
        each_symbol(builder, in_order[i], number_in_order);
    }
    each_symbol(builder, SYMBOL_KIND, add_kind);
    for (SymbolSort sort = 0; sort < SYMBOL_SORT_COUNT; sort++) {
        if (public_sorts[sort]) {
            each_symbol(builder, sort, add_name);
        }
    }
    each_symbol(builder, SYMBOL_BOARD, add_board);
    each_symbol(builder, SYMBOL_ENTITY, add_entity);
    for (size_t i = 0; i < builder->story->pieces.count; i++) {
        const Piece *piece = &builder->story->pieces.items[i];
        if (piece->kind == PIECE_PHRASE || piece->kind == PIECE_NAME) {
            add_phrase(builder, piece);
        }
    }
    each_symbol(builder, SYMBOL_ENTITY, name_entity);
    each_symbol(builder, SYMBOL_FACT, add_fact);
    each_symbol(builder, SYMBOL_ENTITY_FACT, add_fact);
    add_entity_starts(builder);
    each_symbol(builder, SYMBOL_DEFINE, add_define);
}
