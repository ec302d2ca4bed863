// Fills in the rows of the nodes, rules and lines that layout.c laid out.
#include "compiler/builder.h"

#include "script/print.h"

static const uint32_t option_flags[OPTION_COUNT] = {
    [OPTION_ONCE] = FLAG_ONCE,
    [OPTION_PER_SENDER] = FLAG_PER_SENDER,
    [OPTION_PER_TARGET] = FLAG_PER_TARGET,
    [OPTION_INTERRUPT] = FLAG_INTERRUPT,
    [OPTION_QUEUE] = FLAG_QUEUE,
    [OPTION_ALSO] = FLAG_ALSO,
    [OPTION_OPTIONAL] = FLAG_OPTIONAL,
    [OPTION_OVERLAP] = FLAG_OVERLAP,
    [OPTION_SAY] = FLAG_SAY,
    [OPTION_CYCLE] = FLAG_CYCLE,
    [OPTION_LAST] = FLAG_LAST,
    [OPTION_RANDOM] = FLAG_RANDOM,
    [OPTION_CRITICAL] = FLAG_CRITICAL,
    [OPTION_RESUME] = FLAG_RESUME,
    [OPTION_REPEAT] = FLAG_REPEAT,
    [OPTION_ASIDE] = FLAG_ASIDE,
    [OPTION_THEN_SKIP] = FLAG_THEN_SKIP,
};

static uint32_t flags_of(const Node *node) {
    uint32_t flags = 0;
    for (const Node *part = node->parts; part; part = part->next) {
        flags |= part->kind == NODE_OPTION ? option_flags[part->form] : 0;
    }
    return flags;
}

static uint32_t compile_part(Builder *builder, const Node *node, Part part) {
    return expressions_compile(builder, node_part(node, part));
}

static uint32_t option_number(Builder *builder, const Node *node, Option option) {
    const Node *found = node_option(node, option);
    return found ? expressions_number(builder, found->number) : 0;
}

// For the options in which 0 seconds means no limit.
static uint32_t option_limit(Builder *builder, const Node *node, Option option) {
    return node_option_number(node, option, 0) > 0 ? option_number(builder, node, option) : 0;
}

// ---- Ids and places ----

static const char *id_prefix(const Symbol *symbol) {
    while (symbol->owner) {
        symbol = symbol->owner;
    }
    switch (symbol->sort) {
    case SYMBOL_EVENT:
        return "@e";
    case SYMBOL_CONVERSATION:
        return "@c";
    case SYMBOL_TASK:
        return "@t";
    case SYMBOL_ACTION:
        return "@a";
    default:
        return "@g";
    }
}

// Enters a declaration's names as former ones, whichever id it then goes by.
static Str enter_declaration(Builder *builder, const Symbol *symbol, uint32_t row) {
    Str prefix = str_from(id_prefix(symbol));
    Str id = str_concat(builder->arena, prefix, symbol->full_name);
    builder_former_key(builder, KEY_NODE, id, row);
    for (size_t i = 0; i < symbol->former.count; i++) {
        Str former = str_concat(builder->arena, prefix, symbol->former.items[i]);
        builder_former_key(builder, KEY_NODE, former, row);
    }
    return id;
}

static void fill_id(Builder *builder, const Origin *origin, uint32_t row) {
    PackNode *out = &builder->nodes.items[row];
    const Identity *identity = origin->node && out->op != PACK_ELSE ? origin->node->identity : NULL;
    Str id = identity ? identity->id : (Str){0};
    if (identity) {
        builder_former_keys(builder, KEY_NODE, &identity->former, row);
    }
    if (origin->symbol) {
        Str declared = enter_declaration(builder, origin->symbol, row);
        if (identity) {
            builder_former_key(builder, KEY_NODE, id, row);
        }
        if (out->op != PACK_REACTION || !node_option(origin->node, OPTION_ID)) {
            id = declared;
        }
    }
    if (id.length > 0) {
        uint64_t key = builder_key(builder, KEY_NODE, id, row);
        out->id = builder_unique_string(builder, id);
        out->key_low = (uint32_t)key;
        out->key_high = (uint32_t)(key >> 32);
    }
}

static Str path_within(Str path, Str root) {
    Str rest = path;
    if (root.length == 0 || !str_take_prefix(&rest, root)) {
        return path;
    }
    return str_take_prefix(&rest, STR("/")) || str_ends_with(root, STR("/")) ? rest : path;
}

// Nodes come mostly in order, so the line after the last one is worth a look before a search.
static uint32_t line_of(Span span, uint32_t last) {
    const Source *source = span.source;
    if (last + 1 < source->line_count && source->line_starts[last] <= span.start &&
        span.start < source->line_starts[last + 1]) {
        return last + 1;
    }
    return source_line_number(source, span.start);
}

static void fill_place(Builder *builder, const Node *node, PackNode *out) {
    if (!node || !node->span.source) {
        return;
    }
    if (node->span.source != builder->source) {
        builder->source = node->span.source;
        builder->source_string =
            builder_string(builder, path_within(str_from(builder->source->path), builder->root));
    }
    out->file = builder->source_string;
    out->line = builder->line = line_of(node->span, builder->line);
}

// ---- Lines and headings ----

static uint32_t compile_tags(Builder *builder, const Node *node) {
    Buffer tags = {.arena = builder->arena};
    for (const Node *tag = node_part(node, PART_TAG); tag; tag = node_next_part(tag)) {
        buffer_add_repeated(&tags, ' ', tags.length > 0);
        buffer_add(&tags, tag->text);
    }
    return builder_string(builder, buffer_str(&tags));
}

// Fills in a line, a choice or a caption, whose id is the string `id`. Returns its row, if any.
static uint32_t fill_line(Builder *builder, const Node *node, uint32_t id) {
    uint32_t row = builder_line_row(builder, node);
    if (row == 0) {
        return 0;
    }
    PackLine *line = &builder->lines.items[row];
    const Node *direction = node_part(node, PART_DIRECTION);
    uint64_t key = builder_key(builder, KEY_LINE, node->identity->id, row);
    builder_former_keys(builder, KEY_LINE, &node->identity->former, row);
    line->id = id;
    line->key_low = (uint32_t)key;
    line->key_high = (uint32_t)(key >> 32);
    line->speaker = compile_part(builder, node, PART_SPEAKER);
    line->direction = direction ? builder_string(builder, direction->text) : 0;
    line->tags = compile_tags(builder, node);
    line->placeholders = expressions_placeholders(builder, node_part(node, PART_TEXT));
    return row;
}

static void fill_party(Builder *builder, const Node *party, uint32_t *entity, uint32_t *kind) {
    if (party && party->kind == NODE_NAME && party->symbol->sort == SYMBOL_KIND) {
        *kind = builder_row(builder, party->symbol);
    } else {
        *entity = expressions_compile(builder, party);
    }
}

static void fill_rule(Builder *builder, const Node *node, PackRule *rule) {
    fill_party(builder, node_part(node, PART_FROM), &rule->from, &rule->from_kind);
    fill_party(builder, node_part(node, PART_TO), &rule->to, &rule->to_kind);
    rule->terms = expressions_terms(builder, node_part(node, PART_TEST));
    if (node->kind != NODE_STORY && node->kind != NODE_WAIT_FOR) {
        uint64_t score = number_to_bits(story_score(node));
        rule->score_low = (uint32_t)score;
        rule->score_high = (uint32_t)(score >> 32);
    }
    rule->priority = (uint32_t)(int32_t)node_option_number(node, OPTION_PRIORITY, 0);
    rule->cooldown = option_limit(builder, node, OPTION_COOLDOWN);
    rule->patience = option_limit(builder, node, OPTION_QUEUE);
    const Node *caption = node_child(node, NODE_CAPTION);
    if (caption) {
        uint32_t id = builder_unique_string(builder, caption->identity->id);
        rule->caption = fill_line(builder, caption, id);
    }
}

// ---- Operands ----

static void fill_goal(Builder *builder, const Node *node, PackNode *out) {
    const Symbol *owner = node_part(node, PART_OWNER)->symbol;
    *(owner->sort == SYMBOL_KIND ? &out->b : &out->a) = builder_row(builder, owner);
}

static void fill_cue(Builder *builder, const Node *node, PackNode *out) {
    if (node->form == CUE_NAMED) {
        out->b = builder_string(builder, node->text);
    } else if (node->form == CUE_PERCENT) {
        out->flags |= FLAG_SHARE;
        out->a = expressions_number(builder, node->number / 100);
    } else {
        out->a = expressions_number(builder, node->number);
    }
}

static void fill_set(Builder *builder, const Node *node, PackNode *out) {
    out->flags |= node->form == OPERATOR_ADD ? FLAG_ADD : 0;
    out->flags |= node->form == OPERATOR_SUBTRACT ? FLAG_SUBTRACT : 0;
    out->a = compile_part(builder, node, PART_TARGET);
    out->b = compile_part(builder, node, PART_VALUE);
    out->c = compile_part(builder, node, PART_TIME);
}

static void fill_reset(Builder *builder, const Node *node, PackNode *out) {
    const Node *target = node_part(node, PART_TARGET);
    if (target && target->symbol && target->symbol->sort == SYMBOL_BOARD) {
        out->op = PACK_RESET_BOARD;
        out->a = builder_row(builder, target->symbol);
    } else if (target) {
        out->op = PACK_RESET_ENTITY;
        out->a = expressions_compile(builder, target);
    }
}

static void fill_call(Builder *builder, const Node *node, PackNode *out) {
    const Symbol *callee = node->symbol;
    out->a =
        node->kind == NODE_DO ? builder_name_row(builder, callee) : builder_row(builder, callee);
    if (callee->sort != SYMBOL_CONVERSATION && callee->sort != SYMBOL_NODE) {
        out->b = expressions_arguments(builder, node, callee);
    }
}

static void fill_raise(Builder *builder, const Node *node, PackNode *out) {
    out->flags |= node->form == RAISE_FROM_ANYONE ? FLAG_ANYONE : 0;
    out->flags |= node->form == RAISE_FROM_EVERYONE ? FLAG_EVERYONE : 0;
    fill_call(builder, node, out);
    builder_push(builder, compile_part(builder, node, PART_FROM));
    builder_push(builder, compile_part(builder, node, PART_TO));
    builder_push(builder, compile_part(builder, node, PART_TIME));
    out->c = builder_end_list(builder, 0);
}

static void fill_part(Builder *builder, const Node *node, PackNode *out) {
    switch (out->op) {
    case PACK_RULE:
    case PACK_WHEN:
        out->b = casts_compile(builder, node);
        break;
    case PACK_CONVERSATION:
        out->test = compile_part(builder, node_option(node, OPTION_RESUME), PART_VALUE);
        out->a = option_limit(builder, node, OPTION_RESUME);
        out->b = casts_compile(builder, node);
        break;
    case PACK_TASK:
        out->a = builder_parameters(builder, node->symbol);
        break;
    case PACK_ACTION:
        out->test = compile_part(builder, node_child(node, NODE_UNTIL), PART_TEST);
        out->a = builder_name_row(builder, node->symbol);
        break;
    case PACK_GOAL:
        fill_goal(builder, node, out);
        break;
    case PACK_PROMISE:
        out->flags |= node->form == PROMISE_POSSIBLE ? FLAG_POSSIBLE : 0;
        break;
    case PACK_ROLE:
        out->a = builder_local(builder, node->symbol);
        out->b = builder_row(builder, node_part(node, PART_TYPE)->symbol);
        break;
    case PACK_HOLD:
        fill_set(builder, node, out);
        break;
    case PACK_NEEDS:
        fill_call(builder, node, out);
        out->c = builder_string(builder,
                                script_print_inline(builder->arena, node_part(node, PART_TEST), 0));
        break;
    case PACK_CUE:
        fill_cue(builder, node, out);
        break;
    case PACK_CHOICE:
        out->a = fill_line(builder, node, out->id);
        out->b = compile_part(builder, node_option(node, OPTION_ENABLED_IF), PART_VALUE);
        out->c = option_number(builder, node, OPTION_AFTER);
        break;
    case PACK_OFFER:
        out->a = builder_row(builder, node->symbol);
        break;
    default:
        break;
    }
}

static void fill_statement(Builder *builder, const Node *node, PackNode *out) {
    switch (out->op) {
    case PACK_LINE:
        out->a = node->kind == NODE_REUSE ? builder_line_row(builder, node->symbol->declaration)
                                          : fill_line(builder, node, out->id);
        out->b = option_number(builder, node, OPTION_DELAY);
        out->c = option_number(builder, node, OPTION_WEIGHT);
        break;
    case PACK_GROUP:
        out->c = option_number(builder, node, OPTION_WEIGHT);
        break;
    case PACK_SET:
        fill_set(builder, node, out);
        break;
    case PACK_RESET_WORLD:
        fill_reset(builder, node, out);
        break;
    case PACK_RAISE:
        fill_raise(builder, node, out);
        break;
    case PACK_WAIT:
        out->c = compile_part(builder, node, PART_TIME);
        break;
    case PACK_WAIT_UNTIL:
    case PACK_WAIT_FOR:
        out->c = option_number(builder, node, OPTION_TIMEOUT);
        break;
    case PACK_GOTO:
    case PACK_START_AT:
        out->a = builder_row(builder, node->symbol);
        break;
    case PACK_DO:
    case PACK_CALL:
    case PACK_ACT:
        fill_call(builder, node, out);
        break;
    default:
        break;
    }
}

static void fill_node(Builder *builder, uint32_t row) {
    const Origin *origin = &builder->origins.items[row];
    const Node *node = origin->node;
    PackNode *out = &builder->nodes.items[row];
    fill_id(builder, origin, row);
    fill_place(builder, node ? node : origin->symbol->declaration, out);
    if (!node) {
        out->a = builder_row(builder, origin->symbol);
    }
    if (!node || out->op == PACK_ELSE) {
        return;
    }
    if (out->op != PACK_ROLE) { // A role's rolls are its rule's.
        builder->rolls = 0;
    }
    out->flags = flags_of(node);
    out->c = origin->symbol ? builder_string(builder, origin->symbol->name) : 0;
    if (origin->rule) {
        out->a = origin->rule;
        fill_rule(builder, node, &builder->rules.items[origin->rule]);
    } else {
        out->test = compile_part(builder, node, PART_TEST);
    }
    if (out->op < PACK_PARTS_END) {
        fill_part(builder, node, out);
    } else {
        fill_statement(builder, node, out);
    }
}

void nodes_compile(Builder *builder) {
    for (uint32_t row = 1; row < builder->nodes.count; row++) {
        fill_node(builder, row);
    }
}
