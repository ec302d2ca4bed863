// An open pack: its tables, what is worked out from them once, and ways to walk its tree.
#ifndef WILCO_RUNTIME_PACK_H
#define WILCO_RUNTIME_PACK_H

#include "runtime/format.h"
#include "runtime/index.h"

// The most parameters and roles that one frame can see.
enum { PACK_MAX_LOCALS = 64 };

// The low bytes of a line's key by which a save names it. After an edit to a story of 250,000
// lines, a line has one chance in a thousand million of being taken for another.
enum { PACK_SHORT_KEY = 6 };

// What a rule or statement remembers. Each is one integer that starts as 0. Stored in saves.
typedef enum MarkKind {
    MARK_FIRED,    // When a rule last started, as an order stamp.
    MARK_SPENT,    // `once`.
    MARK_COOLING,  // The time at which a cooldown ends.
    MARK_ROLLS,    // How often the dice here have been thrown.
    MARK_TURN,     // When a pick last chose this child.
    MARK_ROUND,    // When a pick began its round.
    MARK_VISITS,   // Of a conversation or node.
    MARK_START,    // The node that `start at` named.
    MARK_FINISHED, // A story.
    MARK_TRUE,     // A `when` whose test has held ever since it was last dealt with.
    MARK_KINDS
} MarkKind;

// A mark is kept once for the world, or once for each entity.
enum { MARKS_WORLD, MARKS_ENTITY };

typedef struct NodeInfo {
    uint32_t routine;       // The rule, conversation, task, action, story or reaction around it.
    uint32_t after;         // What tree_after gives.
    uint32_t speaker;       // Of a plain line (see survey_plain_speaker), or 0.
    uint32_t first_mark[2]; // Its marks are neighbours, in the order of their kinds.
    uint16_t marks[2];      // A bit for each kind.
} NodeInfo;

typedef struct MarkInfo {
    uint64_t key; // Its node's.
    uint32_t node;
    uint32_t kind;
} MarkInfo;

typedef struct RowList {
    const uint32_t *items;
    uint32_t count;
} RowList;

// The extremes of a story, from which a world sizes its pools.
typedef struct PackNeeds {
    uint32_t locals;          // In one frame.
    uint32_t holds;           // In one frame.
    uint32_t choices;         // In one menu.
    uint32_t cast;            // In one rule or conversation.
    uint32_t rules;           // For one event.
    uint32_t hook_commands;   // In the hooks of one conversation or task.
    uint32_t burst_commands;  // In one line's cues, one `then`, or one event's `also` rules.
    uint32_t command_values;  // Parameters of one command.
    uint32_t delayed_raises;  // In all.
    uint32_t timed_facts;     // In all.
    uint32_t timed_fields;    // In all.
    uint32_t listeners;       // In all.
    uint32_t when_operations; // In all `when` tests.
    bool waits_for_events;
} PackNeeds;

struct wilco_pack {
#define X(name, member, type, tag) const type *member;
    PACK_TABLES(X)
#undef X
    uint32_t counts[TABLE_COUNT];
    const uint8_t *bytes;
    uint64_t checksum;

    uint64_t *phrase_keys; // For each text: its key in a text pack, or 0 if it is plain.
    NodeInfo *info;
    MarkInfo *marks[2];
    uint32_t mark_counts[2];
    RowList whens, goals; // Their nodes, in source order.
    uint8_t *short_keys;  // Of each line, end to end.
    uint8_t *rolls;       // For each expression: whether it throws dice.
    PackNeeds needs;
    RuleIndex index;

    wilco_allocator allocator;
    void *copy; // The bytes again, where they could not be used in place.
    size_t size;
    void *survey;
    size_t survey_size;
    void *mark_memory;
    size_t mark_memory_size;
};

// After this holds, every reference in the pack leads to a row of the right sort.
bool pack_validate(const wilco_pack *pack);

// Fills in all that is worked out from a valid pack. WILCO_DAMAGED if it is past a limit.
wilco_result pack_survey(wilco_pack *pack);

// The operands of an expression or node, in the letters of format.h. NULL for an unknown op.
const char *pack_expression_operands(uint32_t op);
const char *pack_node_operands(uint32_t op);

// The row that the directory gives for a key, or 0.
uint32_t pack_find_key(const wilco_pack *pack, uint64_t key, PackTable table);

// Likewise for the first key that has the same bits under `mask`, which must cover the low word.
uint32_t pack_find_bits(const wilco_pack *pack, uint64_t key, uint64_t mask, PackTable table);
uint32_t pack_find(const wilco_pack *pack, uint32_t space, const char *name, size_t length);

static inline const char *pack_string(const wilco_pack *pack, uint32_t offset) {
    return pack->strings + offset;
}

static inline const char *pack_name(const wilco_pack *pack, uint32_t name) {
    return pack->strings + pack->names[name].name;
}

static inline RowList pack_list(const wilco_pack *pack, uint32_t list) {
    RowList rows = {pack->lists + list + 1, pack->lists[list]};
    return rows;
}

// How many values a world keeps for each entity: its presence, its fields and its silence.
static inline uint32_t pack_entity_values(const wilco_pack *pack) {
    return pack->counts[TABLE_FIELDS] + 1;
}

static inline uint32_t rows_at(RowList rows, uint32_t index) {
    return index < rows.count ? rows.items[index] : 0;
}

// The expressions that one operand refers to.
static inline RowList pack_operand_expressions(const wilco_pack *pack, char letter,
                                               const uint32_t *word) {
    RowList one = {word, letter == 'e' || letter == 'p'};
    return letter == 'E' ? pack_list(pack, *word) : one;
}

static inline uint64_t pack_join(uint32_t low, uint32_t high) {
    return low | (uint64_t)high << 32;
}

static inline double pack_score(const PackRule *rule) {
    return number_from_bits(pack_join(rule->score_low, rule->score_high));
}

static inline double pack_constant(const wilco_pack *pack, uint32_t expression) {
    const PackExpression *row = &pack->expressions[expression];
    return row->op == OP_CONSTANT ? number_tidy(number_from_bits(pack_join(row->a, row->b))) : 0;
}

// The WILCO_ type that a row of the types stands for.
static inline int32_t pack_public_type(uint32_t type) {
    return type < WILCO_ENUM ? (int32_t)type : (int32_t)WILCO_ENUM;
}

bool pack_kind_within(const wilco_pack *pack, uint32_t kind, uint32_t wider);

// ---- The tree ----

static inline uint64_t tree_key(const wilco_pack *pack, uint32_t node) {
    return pack_join(pack->nodes[node].key_low, pack->nodes[node].key_high);
}

static inline bool tree_is_statement(const wilco_pack *pack, uint32_t node) {
    return pack->nodes[node].op > PACK_BEFORE_STATEMENTS;
}

static inline bool tree_is_part(const wilco_pack *pack, uint32_t node) {
    return !tree_is_statement(pack, node) && pack->nodes[node].op != PACK_NODE;
}

#define EACH_CHILD(pack, owner, child)                                                             \
    for (uint32_t child = (owner) + 1; (child) < (pack)->nodes[owner].end;                         \
         (child) = (pack)->nodes[child].end)

#define EACH_PART(pack, owner, part)                                                               \
    for (uint32_t part = (owner) + 1;                                                              \
         (part) < (pack)->nodes[owner].end && tree_is_part(pack, part);                            \
         (part) = (pack)->nodes[part].end)

// The first part with that op, or 0.
uint32_t tree_part(const wilco_pack *pack, uint32_t node, uint32_t op);

static inline bool tree_has_marks(const wilco_pack *pack, uint32_t node) {
    return pack->info[node].marks[MARKS_WORLD] | pack->info[node].marks[MARKS_ENTITY];
}

// The statement that runs once `node` is done, out through the blocks around it; 0 at the end of a
// routine, node, hook or cue.
static inline uint32_t tree_after(const wilco_pack *pack, uint32_t node) {
    return pack->info[node].after;
}

// Works that out, once it is known for every earlier node.
uint32_t tree_find_after(const wilco_pack *pack, uint32_t node);

// The statement that runs once the block of `owner` has reached its end.
uint32_t tree_after_block(const wilco_pack *pack, uint32_t owner);

// The first statement in the block of `owner`, or what follows if that is empty.
uint32_t tree_enter(const wilco_pack *pack, uint32_t owner);

// Into its `else` block, or past the statement if it has none.
uint32_t tree_else(const wilco_pack *pack, uint32_t node);

// A declaration's name as a writer knows it; a rule's id.
const char *tree_name(const wilco_pack *pack, uint32_t node);

// The cast of a rule or conversation; the empty one for anything else.
uint32_t tree_cast(const wilco_pack *pack, uint32_t routine);

// The parameters of a task or action.
RowList tree_parameters(const wilco_pack *pack, uint32_t routine);
RowList pack_event_parameters(const wilco_pack *pack, uint32_t event);

#endif
