// Checks every reference in a pack once, so that the machine can follow them without looking.
// Types are not checked: the machine tests a value's range wherever it becomes an index.
#include <math.h>

#include "runtime/pack.h"
#include "runtime/text.h"

const char *pack_expression_operands(uint32_t op) {
    static const char operands[][4] = {
#define X(name, letters) letters,
        EXPRESSION_OPS(X)
#undef X
    };
    return op < OP_COUNT ? operands[op] : NULL;
}

const char *pack_node_operands(uint32_t op) {
#define X(name, letters) letters,
    static const char parts[][4] = {NODE_PARTS(X)};
    static const char statements[][4] = {NODE_STATEMENTS(X)};
#undef X
    if (op < PACK_PARTS_END) {
        return parts[op];
    }
    bool known = op > PACK_BEFORE_STATEMENTS && op < PACK_STATEMENTS_END;
    return known ? statements[op - PACK_BEFORE_STATEMENTS - 1] : NULL;
}

// The table that a lower-case letter refers to; a capital is a list of the same. Beyond the letters
// of format.h: x TEXTS, q TERMS.
static PackTable letter_table(char letter) {
    static const char letters[] = "s??ymlxktbfi?eqwcvrn";
    return (PackTable)(strchr(letters, letter) - letters);
}

static bool list_fits(const wilco_pack *pack, uint32_t list) {
    uint32_t words = pack->counts[TABLE_LISTS];
    return list < words && pack->lists[list] < words - list;
}

// `expressions` is how many of them may be referred to from here.
static bool valid_word(const wilco_pack *pack, char letter, uint32_t word, uint32_t expressions) {
    if (letter == '#' || letter == '-') {
        return true;
    }
    if (letter == 'e') {
        return word < expressions;
    }
    if (letter == 'p') {
        return word < expressions &&
               (pack->expressions[word].op == OP_FACT || pack->expressions[word].op == OP_FIELD);
    }
    if (letter >= 'a') {
        return word < pack->counts[letter_table(letter)];
    }
    if (!list_fits(pack, word)) {
        return false;
    }
    RowList list = pack_list(pack, word);
    for (uint32_t at = 0; at < list.count; at++) {
        if (!valid_word(pack, (char)(letter - 'A' + 'a'), list.items[at], expressions)) {
            return false;
        }
    }
    return letter != 'L' || list.count <= PACK_MAX_PARAMETERS;
}

static bool valid_words(const wilco_pack *pack, const char *letters, const uint32_t *words,
                        uint32_t expressions) {
    for (size_t at = 0; letters[at]; at++) {
        if (!valid_word(pack, letters[at], words[at], expressions)) {
            return false;
        }
    }
    return true;
}

static bool valid_table(const wilco_pack *pack, PackTable table, const void *rows,
                        const char *columns) {
    const uint32_t *words = (const uint32_t *)rows;
    size_t width = strlen(columns);
    for (size_t at = 0; at < width; at++) {
        if (words[at] != 0) {
            return false;
        }
    }
    for (size_t row = 1; row < pack->counts[table]; row++) {
        if (!valid_words(pack, columns, words + row * width, pack->counts[TABLE_EXPRESSIONS])) {
            return false;
        }
    }
    return true;
}

static bool valid_tables(const wilco_pack *pack) {
    return valid_table(pack, TABLE_TYPES, pack->types, "S") &&
           valid_table(pack, TABLE_NAMES, pack->names, "s##yL#") &&
           valid_table(pack, TABLE_LOCALS, pack->locals, "sy") &&
           valid_table(pack, TABLE_TEXTS, pack->texts, "ssx") &&
           valid_table(pack, TABLE_KINDS, pack->kinds, "mks") &&
           valid_table(pack, TABLE_ENTITIES, pack->entities, "xxk#s#") &&
           valid_table(pack, TABLE_BOARDS, pack->boards, "s#") &&
           valid_table(pack, TABLE_FACTS, pack->facts, "meb") &&
           valid_table(pack, TABLE_FIELDS, pack->fields, "meb") &&
           valid_table(pack, TABLE_DEFINES, pack->defines, "ey") &&
           valid_table(pack, TABLE_EXPRESSIONS, pack->expressions, "####") &&
           valid_table(pack, TABLE_TERMS, pack->terms, "sey") &&
           valid_table(pack, TABLE_LINES, pack->lines, "s##essQ") &&
           valid_table(pack, TABLE_CASTS, pack->casts, "EE#") &&
           valid_table(pack, TABLE_EVENTS, pack->events, "mn#RRR") &&
           valid_table(pack, TABLE_RULES, pack->rules, "nvekekQ###eew") &&
           valid_table(pack, TABLE_NODES, pack->nodes, "##n#s##s#e###");
}

static bool valid_basics(const wilco_pack *pack) {
    const uint32_t *counts = pack->counts;
    uint32_t last = counts[TABLE_STRINGS] - 1;
    bool has_gap = false;
    for (uint32_t at = 0; at < counts[TABLE_DIRECTORY] && !has_gap; at++) {
        has_gap = pack->directory[at].key_low == 0 && pack->directory[at].key_high == 0;
    }
    return has_gap && (counts[TABLE_DIRECTORY] & (counts[TABLE_DIRECTORY] - 1)) == 0 &&
           pack->strings[0] == 0 && pack->strings[last] == 0 && text_is_utf8(pack->strings, last) &&
           pack->lists[0] == 0 && counts[TABLE_TYPES] >= WILCO_ENUM &&
           counts[TABLE_ENTITIES] > PACK_NARRATOR && counts[TABLE_FIELDS] > PACK_NAME_FIELD;
}

static bool valid_expression(const wilco_pack *pack, uint32_t row) {
    const PackExpression *expression = &pack->expressions[row];
    const char *operands = pack_expression_operands(expression->op);
    uint32_t words[] = {expression->a, expression->b, expression->c};
    return operands && valid_words(pack, operands, words, row) &&
           isfinite(pack_constant(pack, row));
}

static bool valid_name(const wilco_pack *pack, uint32_t row) {
    const PackName *name = &pack->names[row];
    const uint32_t *counts = pack->counts;
    switch (name->sort) {
    case WILCO_EVENT:
        return name->row < counts[TABLE_EVENTS] && pack->events[name->row].name == row;
    case WILCO_FACT:
        return name->row < counts[TABLE_FACTS] && pack->facts[name->row].name == row;
    case WILCO_ENTITY_FACT:
        return name->row < counts[TABLE_FIELDS] && pack->fields[name->row].name == row;
    case WILCO_KIND:
        return name->row < counts[TABLE_KINDS] && pack->kinds[name->row].name == row;
    default:
        return name->sort != 0 && name->sort <= WILCO_KIND;
    }
}

static bool valid_kind(const wilco_pack *pack, uint32_t row) {
    return pack->kinds[row].parent < row;
}

static bool valid_entity(const wilco_pack *pack, uint32_t row) {
    if (!list_fits(pack, pack->entities[row].starts)) {
        return false;
    }
    RowList starts = pack_list(pack, pack->entities[row].starts);
    for (uint32_t at = 0; at + 1 < starts.count; at += 2) {
        if (!valid_words(pack, "ie", starts.items + at, pack->counts[TABLE_EXPRESSIONS])) {
            return false;
        }
    }
    return starts.count % 2 == 0;
}

#define OP_BIT(name) (1U << PACK_##name)

// Whether a node is a part whose op is among `ops`.
static bool node_among(const wilco_pack *pack, uint32_t node, uint32_t ops) {
    return pack->nodes[node].op < PACK_PARTS_END && (ops >> pack->nodes[node].op & 1);
}

static bool rules_among(const wilco_pack *pack, uint32_t list, uint32_t event, uint32_t ops) {
    RowList rules = pack_list(pack, list);
    for (uint32_t at = 0; at < rules.count; at++) {
        const PackRule *rule = &pack->rules[rules.items[at]];
        if (rule->event != event || !node_among(pack, rule->node, ops)) {
            return false;
        }
    }
    return true;
}

static bool valid_event(const wilco_pack *pack, uint32_t row) {
    const PackEvent *event = &pack->events[row];
    return pack->nodes[event->node].op == PACK_EVENT &&
           rules_among(pack, event->rules, row, OP_BIT(RULE)) &&
           rules_among(pack, event->also, row, OP_BIT(RULE)) &&
           rules_among(pack, event->listeners, row, OP_BIT(REACTION) | OP_BIT(STORY));
}

static bool valid_rule(const wilco_pack *pack, uint32_t row) {
    const PackNode *node = &pack->nodes[pack->rules[row].node];
    return pack_node_operands(node->op)[0] == 'r' && node->a == row &&
           isfinite(pack_score(&pack->rules[row]));
}

static bool valid_parent(const wilco_pack *pack, const PackNode *node) {
    uint32_t parent = pack->nodes[node->parent].op;
    switch (node->op) {
    case PACK_NONE:
        return false;
    case PACK_EVENT:
    case PACK_RULE:
    case PACK_WHEN:
    case PACK_CONVERSATION:
    case PACK_TASK:
    case PACK_ACTION:
    case PACK_GOAL:
    case PACK_PROMISE:
        return node->parent == 0;
    case PACK_STORY:
        return parent == PACK_GOAL;
    case PACK_NODE:
        return parent == PACK_CONVERSATION;
    case PACK_NEEDS:
        return parent == PACK_ACTION;
    case PACK_CHOICE:
    case PACK_OFFER:
        return parent == PACK_MENU;
    case PACK_ELSE:
        return parent > PACK_BEFORE_STATEMENTS && parent != PACK_MENU && parent != PACK_WHILE;
    default:
        return node->parent != 0 && parent != PACK_MENU;
    }
}

static bool valid_target(const wilco_pack *pack, const PackNode *node) {
    const uint32_t places = OP_BIT(CONVERSATION) | OP_BIT(NODE);
    switch (node->op) {
    case PACK_GOTO:
        return node_among(pack, node->a, places | OP_BIT(STORY));
    case PACK_CALL:
        return node_among(pack, node->a, places | OP_BIT(TASK));
    case PACK_START_AT:
        return node_among(pack, node->a, places);
    case PACK_ACT:
    case PACK_NEEDS:
        return node_among(pack, node->a, OP_BIT(ACTION) | OP_BIT(TASK));
    default:
        return true;
    }
}

static bool valid_node(const wilco_pack *pack, uint32_t row) {
    const PackNode *node = &pack->nodes[row];
    uint32_t around = row - 1;
    while (around != 0 && pack->nodes[around].end <= row) {
        around = pack->nodes[around].parent;
    }
    uint32_t limit = around ? pack->nodes[around].end : pack->counts[TABLE_NODES];
    const char *operands = pack_node_operands(node->op);
    uint32_t words[] = {node->a, node->b, node->c};
    return node->parent == around && node->end > row && node->end <= limit && operands &&
           valid_words(pack, operands, words, pack->counts[TABLE_EXPRESSIONS]) &&
           (operands[0] != 'r' || pack->rules[node->a].node == row) && valid_parent(pack, node) &&
           valid_target(pack, node);
}

static bool valid_rows(const wilco_pack *pack, PackTable table,
                       bool (*valid)(const wilco_pack *, uint32_t)) {
    for (uint32_t row = 1; row < pack->counts[table]; row++) {
        if (!valid(pack, row)) {
            return false;
        }
    }
    return true;
}

bool pack_validate(const wilco_pack *pack) {
    return valid_basics(pack) && valid_tables(pack) &&
           valid_rows(pack, TABLE_EXPRESSIONS, valid_expression) &&
           valid_rows(pack, TABLE_NAMES, valid_name) && valid_rows(pack, TABLE_KINDS, valid_kind) &&
           valid_rows(pack, TABLE_ENTITIES, valid_entity) &&
           valid_rows(pack, TABLE_NODES, valid_node) && valid_rows(pack, TABLE_RULES, valid_rule) &&
           valid_rows(pack, TABLE_EVENTS, valid_event);
}
