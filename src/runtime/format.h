// The layout of a pack: what the compiler writes and the runtime reads in place.
//
// A pack is a container with one section for each table. Apart from the strings, a table is an
// array of rows of 32-bit words. A word that refers to another table is a row number there. Row 0
// of every table is all zeros and means "none"; a test of 0 holds. Every number in this file is
// stored in packs or saves, so none may ever change.
//
// At run time every value is a double: a bool is 0 or 1, an enum its position, and an entity or a
// text its row. Types are settled by the compiler, and the zero of every type is 0.
#ifndef WILCO_RUNTIME_FORMAT_H
#define WILCO_RUNTIME_FORMAT_H

#include "runtime/container.h"

#define PACK_MAGIC "WILCOPAK"

enum {
    PACK_FORMAT = 1,
    PACK_SECTION_VERSION = 1,
    PACK_MAX_PARAMETERS = 16,
    PACK_MAX_ROLES = 16,
    PACK_MAX_CUES = 64,
    PACK_MAX_CHOICES = 256,
    PACK_MAX_EXPRESSION_DEPTH = 160,
    PACK_MAX_EXPRESSION_SIZE = 1 << 20, // Operations in one expression, counting shared ones anew.
    PACK_NARRATOR = 1,                  // The built-in entity's row.
    PACK_NAME_FIELD = 1                 // The row of `any.name` in the fields.
};

// X(name, member, row type, tag). STRINGS holds zero-terminated UTF-8, referred to by offset; it
// starts with "". LISTS holds a count followed by that many words, referred to by the count's row.
#define PACK_TABLES(X)                                                                             \
    X(STRINGS, strings, char, SECTION_TAG('S', 'T', 'R', 'S'))                                     \
    X(LISTS, lists, uint32_t, SECTION_TAG('L', 'I', 'S', 'T'))                                     \
    X(DIRECTORY, directory, PackEntry, SECTION_TAG('D', 'I', 'R', 'Y'))                            \
    X(TYPES, types, PackType, SECTION_TAG('T', 'Y', 'P', 'E'))                                     \
    X(NAMES, names, PackName, SECTION_TAG('N', 'A', 'M', 'E'))                                     \
    X(LOCALS, locals, PackLocal, SECTION_TAG('L', 'O', 'C', 'L'))                                  \
    X(TEXTS, texts, PackText, SECTION_TAG('T', 'E', 'X', 'T'))                                     \
    X(KINDS, kinds, PackKind, SECTION_TAG('K', 'I', 'N', 'D'))                                     \
    X(ENTITIES, entities, PackEntity, SECTION_TAG('E', 'N', 'T', 'Y'))                             \
    X(BOARDS, boards, PackBoard, SECTION_TAG('B', 'O', 'R', 'D'))                                  \
    X(FACTS, facts, PackFact, SECTION_TAG('F', 'A', 'C', 'T'))                                     \
    X(FIELDS, fields, PackFact, SECTION_TAG('F', 'I', 'L', 'D'))                                   \
    X(DEFINES, defines, PackDefine, SECTION_TAG('D', 'E', 'F', 'N'))                               \
    X(EXPRESSIONS, expressions, PackExpression, SECTION_TAG('E', 'X', 'P', 'R'))                   \
    X(TERMS, terms, PackTerm, SECTION_TAG('T', 'E', 'R', 'M'))                                     \
    X(LINES, lines, PackLine, SECTION_TAG('L', 'I', 'N', 'E'))                                     \
    X(CASTS, casts, PackCast, SECTION_TAG('C', 'A', 'S', 'T'))                                     \
    X(EVENTS, events, PackEvent, SECTION_TAG('E', 'V', 'N', 'T'))                                  \
    X(RULES, rules, PackRule, SECTION_TAG('R', 'U', 'L', 'E'))                                     \
    X(NODES, nodes, PackNode, SECTION_TAG('N', 'O', 'D', 'E'))

typedef enum PackTable {
#define X(name, member, type, tag) TABLE_##name,
    PACK_TABLES(X)
#undef X
        TABLE_COUNT
} PackTable;

// ---- Finding things by name ----

// The name spaces of the directory. 1 to 7 are the public sorts, and lead to NAMES.
typedef enum KeySpace {
    KEY_NODE = 8,    // A rule's or statement's id, or a declaration's (see PackNode), to NODES.
    KEY_LINE = 9,    // The id of a line, choice, caption or phrase, to LINES (but not phrases).
    KEY_ENTITY = 10, // To ENTITIES.
    KEY_TEXT = 11,   // A plain text's own bytes, to TEXTS.
    KEY_PHRASE = 12, // A phrase's or display name's id, to TEXTS.
    KEY_DEFINE = 13  // To DEFINES.
} KeySpace;

// The frozen hash by which packs, text packs and saves refer to names and ids. Never 0. Ids ignore
// ASCII case, except those of declarations, which start with '@'.
uint64_t pack_key(uint32_t space, const char *name, size_t length);

// The directory is an open hash table: its size is a power of two with at least one row empty, and
// a key is sought from row (key_low & (size - 1)) onwards. Former names (`[was OLD]`) and former
// ids are further entries that lead to the same row; a current name wins over a former one.
typedef struct PackEntry {
    uint32_t key_low, key_high;
    uint32_t row;
} PackEntry;

// ---- Declarations ----

// Rows 0 to 4 stand for WILCO_NOTHING to WILCO_ENTITY; each later row is an enum.
typedef struct PackType {
    uint32_t values; // A list of strings.
} PackType;

// What a wilco_name is a handle for.
typedef struct PackName {
    uint32_t name;       // A fact on a board is "day.greeted"; an entity fact is "health".
    uint32_t sort;       // WILCO_EVENT and so on.
    uint32_t flags;      // WILCO_IS_GAME, WILCO_IS_PLAYER.
    uint32_t type;       // Of a fact or a query's answer.
    uint32_t parameters; // A list of locals.
    uint32_t row;        // In EVENTS, FACTS, FIELDS or KINDS; an action's node; else 0.
} PackName;

// A parameter or role. Those with the same name and type share a row, which is how a conversation
// finds the roles of its talk.
typedef struct PackLocal {
    uint32_t name;
    uint32_t type;
} PackLocal;

// Row 0 is the empty text.
typedef struct PackText {
    uint32_t words;  // A string. For a phrase, its words in the source language.
    uint32_t phrase; // A string: the id that it is translated under, or 0 for plain text.
    uint32_t plain;  // The plain text with the same words; for plain text, its own row.
} PackText;

typedef struct PackKind {
    uint32_t name;   // In NAMES, whose flags say whether it, or a wider kind, is a player.
    uint32_t parent; // An earlier row.
    uint32_t voice;  // A string: the voice of members that the game adds.
} PackKind;

enum { ENTITY_ABSENT = 256 };

typedef struct PackEntity {
    uint32_t name;    // A plain text.
    uint32_t display; // A text: where `name` starts.
    uint32_t kind;
    uint32_t flags;  // WILCO_IS_SPEAKER, WILCO_IS_PLAYER (its kind's too), ENTITY_ABSENT.
    uint32_t voice;  // A string.
    uint32_t starts; // A list of FIELDS rows, each followed by a constant expression.
} PackEntity;

typedef struct PackBoard {
    uint32_t name;
    uint32_t keep;
} PackBoard;

typedef struct PackFact {
    uint32_t name;  // In NAMES.
    uint32_t start; // A constant expression.
    uint32_t board;
} PackFact;

// Expressions have their defines expanded; this table serves wilco_evaluate.
typedef struct PackDefine {
    uint32_t expression;
    uint32_t type;
} PackDefine;

// ---- Expressions ----

// X(name, what a, b and c are). `x in (p, q)` is written as an `or` of comparisons.
//   e an earlier expression   E a list of them   # a number   - unused
//   f FACTS   i FIELDS   l LOCALS   k KINDS   n NODES   w LINES   m NAMES   y TYPES
#define EXPRESSION_OPS(X)                                                                          \
    X(NONE, "---")                                                                                 \
    X(CONSTANT, "##y") /* The low and high words of a double. */                                   \
    X(FACT, "f--")                                                                                 \
    X(FIELD, "ie-")                                                                                \
    X(LOCAL, "l--")                                                                                \
    X(SENDER, "---")                                                                               \
    X(TARGET, "---")                                                                               \
    X(SELF, "---")                                                                                 \
    X(SPEAKER, "---")                                                                              \
    X(NOT, "e--")                                                                                  \
    X(AND, "E--")                                                                                  \
    X(OR, "E--")                                                                                   \
    X(EQUAL, "ee-")                                                                                \
    X(UNEQUAL, "ee-")                                                                              \
    X(LESS, "ee-")                                                                                 \
    X(AT_MOST, "ee-")                                                                              \
    X(MORE, "ee-")                                                                                 \
    X(AT_LEAST, "ee-")                                                                             \
    X(SAME_TEXT, "ee-") /* `==` on text, by which a phrase also equals its source words. */        \
    X(ADD, "ee-")                                                                                  \
    X(SUBTRACT, "ee-")                                                                             \
    X(MULTIPLY, "ee-")                                                                             \
    X(DIVIDE, "ee-")                                                                               \
    X(REMAINDER, "ee-")                                                                            \
    X(MIN, "ee-")                                                                                  \
    X(MAX, "ee-")                                                                                  \
    X(NEGATE, "e--")                                                                               \
    X(ABS, "e--")                                                                                  \
    X(FLOOR, "e--")                                                                                \
    X(ROUND, "e--")                                                                                \
    X(IS, "ek-")                                                                                   \
    X(TIME, "---")                                                                                 \
    X(SILENCE, "---")                                                                              \
    X(SILENCE_OF, "e--")                                                                           \
    X(PRESENT, "e--")                                                                              \
    X(BUSY, "e--")                                                                                 \
    X(HERE, "e--")                                                                                 \
    X(HEARD, "w--")                                                                                \
    X(VISITS, "n--")                                                                               \
    X(CHANCE, "e-#") /* c tells apart the rolls of one rule or statement: 0, 1, 2... */            \
    X(RANDOM, "ee#")                                                                               \
    X(QUERY, "mE-")

typedef enum PackExpressionOp {
#define X(name, operands) OP_##name,
    EXPRESSION_OPS(X)
#undef X
        OP_COUNT
} PackExpressionOp;

// Equal expressions may share a row.
typedef struct PackExpression {
    uint32_t op, a, b, c;
} PackExpression;

// An expression with its printed form: a top-level `and` term of a rule, or a placeholder.
typedef struct PackTerm {
    uint32_t text;
    uint32_t expression;
    uint32_t type;
} PackTerm;

// ---- Rules and statements ----

// A line, choice or caption, whose words are in the text packs. `reuse` shares its row.
typedef struct PackLine {
    uint32_t id;
    uint32_t key_low, key_high; // pack_key(KEY_LINE, id).
    uint32_t speaker;           // An expression. 0 for a choice or caption.
    uint32_t direction;
    uint32_t tags;         // A string: "tired mood:low".
    uint32_t placeholders; // A list of terms.
} PackLine;

enum {
    CAST_MENU = 1, // It needs a chooser.
    CAST_TALKS = 2 // It has a line, a menu or a jump, so the game is told of its talk.
};

// Who a rule needs (with the conversations that it names directly), or a conversation alone.
typedef struct PackCast {
    uint32_t needed;     // A list of distinct speaker expressions, in written order.
    uint32_t bystanders; // Likewise.
    uint32_t flags;
} PackCast;

enum { TIES_OLDEST = 0, TIES_FIRST = 1, TIES_RANDOM = 2 };

typedef struct PackEvent {
    uint32_t name; // In NAMES.
    uint32_t node; // Its EVENT node.
    uint32_t ties;
    uint32_t rules;     // A list of RULES that compete: highest score first, then source order.
    uint32_t also;      // A list of RULES, in source order.
    uint32_t listeners; // A list of the RULES of reactions and stories on it, in source order.
} PackEvent;

// The heading of an `on`, `when`, reaction, story or `wait for`. Rules of one event are neighbours.
typedef struct PackRule {
    uint32_t node;
    uint32_t event;
    uint32_t from, from_kind; // An entity expression, or a kind, or neither.
    uint32_t to, to_kind;
    uint32_t terms;                 // A list of terms, which must all hold.
    uint32_t score_low, score_high; // A double.
    uint32_t priority;              // Signed.
    uint32_t cooldown;              // An expression, in seconds.
    uint32_t patience;              // An expression: how long it stays in the queue.
    uint32_t caption;               // In LINES.
} PackRule;

// X(name, what a, b and c are), with these as well as the letters above:
//   r RULES   v EVENTS   c CASTS   b BOARDS   t ENTITIES   s a string   L a list of locals
//   p a FACT or FIELD expression
// Durations are expressions, in seconds. Arguments are in declared order, 0 if left out.
//
// Parts. Declarations have no parent; each of the others is a child of what it belongs to.
#define NODE_PARTS(X)                                                                              \
    X(NONE, "---")                                                                                 \
    X(EVENT, "v--")                                                                                \
    X(RULE, "rc-")                                                                                 \
    X(WHEN, "rc-")                                                                                 \
    X(CONVERSATION, "ecs") /* test: `resume if`; a: `resume 30s`; c: its name */                   \
    X(TASK, "L-s")                                                                                 \
    X(ACTION, "m-s") /* test: `until` */                                                           \
    X(GOAL, "tks")   /* test */                                                                    \
    X(STORY, "r-s")                                                                                \
    X(REACTION, "r-s") /* With no event, it is a `when`. */                                        \
    X(PROMISE, "---")  /* test */                                                                  \
    X(NODE, "--s")                                                                                 \
    X(ROLE, "lk-") /* test */                                                                      \
    X(HOLD, "pe-")                                                                                 \
    X(ENTER, "---")                                                                                \
    X(EXIT, "---")                                                                                 \
    X(INTERRUPTED, "---")                                                                          \
    X(RESUMED, "---")                                                                              \
    X(NEEDS, "nEs") /* test; met by the action or task a; c: the test as written */                \
    X(THEN, "---")                                                                                 \
    X(CUE, "es-") /* a: seconds, or with FLAG_SHARE a fraction of 1; else b: its name */           \
    X(ELSE, "---")                                                                                 \
    X(CHOICE, "wee") /* test: `if`; b: `enabled if`; c: `after`, and then no line */               \
    X(OFFER, "v--")

// Statements. `elif` is an ELSE that holds an IF.
#define NODE_STATEMENTS(X)                                                                         \
    X(LINE, "wee")  /* test; b: delay; c: weight */                                                \
    X(MENU, "---")  /* Holds CHOICE and OFFER parts. It has no id. */                              \
    X(GROUP, "--e") /* test; c: weight */                                                          \
    X(SET, "pee")   /* c: `for` */                                                                 \
    X(RESET_BOARD, "b--")                                                                          \
    X(RESET_ENTITY, "e--")                                                                         \
    X(RESET_WORLD, "---")                                                                          \
    X(DO, "mE-")                                                                                   \
    X(RAISE, "vEE") /* c: always three, `from`, `to` and `after`, each 0 if not written */         \
    X(START_AT, "n--")                                                                             \
    X(IF, "---")    /* test */                                                                     \
    X(WHILE, "---") /* test */                                                                     \
    X(ONCE, "---")                                                                                 \
    X(PICK, "---")                                                                                 \
    X(WAIT, "--e")                                                                                 \
    X(WAIT_UNTIL, "--e") /* test; c: timeout */                                                    \
    X(WAIT_FOR, "r-e")                                                                             \
    X(GOTO, "n--") /* To a CONVERSATION, NODE or STORY. */                                         \
    X(CALL, "nE-") /* A CONVERSATION, NODE or TASK. */                                             \
    X(ACT, "nE-")                                                                                  \
    X(RETURN, "---")                                                                               \
    X(END, "---")

// Statements start at 64, so that both sets can grow.
typedef enum PackNodeOp {
#define X(name, operands) PACK_##name,
    NODE_PARTS(X) PACK_PARTS_END,
    PACK_BEFORE_STATEMENTS = 63,
    NODE_STATEMENTS(X) PACK_STATEMENTS_END
#undef X
} PackNodeOp;

enum {
    FLAG_ONCE = 1 << 0,       // RULE, WHEN, REACTION, LINE, CHOICE, GROUP
    FLAG_PER_SENDER = 1 << 1, // RULE, WHEN, REACTION, PICK
    FLAG_PER_TARGET = 1 << 2,
    FLAG_ALSO = 1 << 3, // RULE
    FLAG_INTERRUPT = 1 << 4,
    FLAG_QUEUE = 1 << 5,
    FLAG_CRITICAL = 1 << 6, // CONVERSATION
    FLAG_RESUME = 1 << 7,
    FLAG_OPTIONAL = 1 << 8,  // ROLE
    FLAG_OVERLAP = 1 << 9,   // LINE
    FLAG_SAY = 1 << 10,      // CHOICE
    FLAG_SHARE = 1 << 11,    // CUE
    FLAG_ADD = 1 << 12,      // SET
    FLAG_SUBTRACT = 1 << 13, // SET
    FLAG_ANYONE = 1 << 14,   // RAISE
    FLAG_EVERYONE = 1 << 15,
    FLAG_CYCLE = 1 << 16, // PICK; with none of these three it shuffles
    FLAG_LAST = 1 << 17,
    FLAG_RANDOM = 1 << 18,
    FLAG_REPEAT = 1 << 19, // STORY
    FLAG_ASIDE = 1 << 20,
    FLAG_THEN_SKIP = 1 << 21, // REACTION
    FLAG_POSSIBLE = 1 << 22   // PROMISE
};

// The story as a tree, each node followed by its descendants, declarations in source order. Among
// a node's children the parts come first (an ELSE or a REACTION too), then the statements, then a
// conversation's NODEs.
//
// The id of a named declaration is '@', a letter for its sort and its path: "@eRadio" (event),
// "@cSmoke" and "@cSmoke.topics", "@tLetIn" (task), "@aWalk" (action), "@gEvening" and
// "@gEvening.Dinner". A reaction's is its host's id, '.' and its name, unless one is written.
// Hooks, ELSE, THEN, ROLE and MENU need no id, and then their key is 0.
typedef struct PackNode {
    uint32_t op;
    uint32_t flags;
    uint32_t parent;
    uint32_t end; // The row after its last descendant.
    uint32_t id;
    uint32_t key_low, key_high; // pack_key(KEY_NODE, id).
    uint32_t file;              // A string: the path within the story's folder.
    uint32_t line;
    uint32_t test; // An expression. Where there is a PackRule, its terms serve instead.
    uint32_t a, b, c;
} PackNode;

#endif
