// The syntax tree of a script: one kind of node, which the parser and the readers of other formats
// build, and which story/story.h then annotates in place.
//
// A node has three lists of children. Its `parts` are what stands on its own line, each marked with
// what it is for; its `body` is the block indented under it; its `branches` are the `elif` and
// `else` that follow it. Below, each kind lists its parts: `?` may be missing, `*` may repeat.
// Any named thing and any statement may also have OPTION parts.
//
// After a syntax error the node is marked NODE_BROKEN and any of its parts may be missing.
#ifndef WILCO_SCRIPT_SYNTAX_H
#define WILCO_SCRIPT_SYNTAX_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "base/source.h"
#include "base/str.h"

typedef enum NodeKind {
    NODE_FILE,  // body: declarations
    NODE_ERROR, // a line or an expression that could not be read; may have a body

    // Declarations.
    NODE_CAST,         // NAME, VALUE? (display name, a NODE_STRING)
    NODE_THING,        // NAME, VALUE?
    NODE_KIND,         // NAME
    NODE_BOARD,        // NAME
    NODE_FACT,         // OWNER? (`any`, an entity or a board), NAME, then VALUE or ITEM* (an enum)
    NODE_DEFINE,       // NAME, VALUE
    NODE_PHRASE,       // NAME, TEXT (without placeholders)
    NODE_EVENT,        // NAME, PARAMETER*
    NODE_COMMAND,      // NAME, PARAMETER*
    NODE_QUERY,        // NAME, PARAMETER*, TYPE
    NODE_PROMISE,      // TEST; `form` is a PromiseForm
    NODE_RULE,         // EVENT, FROM?, TO?, TEST?; body: roles and a caption, then statements
    NODE_WHEN,         // TEST; body as for a rule
    NODE_CONVERSATION, // NAME; body: holds and hooks, then statements, then nodes
    NODE_ACTION,       // NAME, PARAMETER*; body: an until, needs, a then
    NODE_TASK,         // NAME, PARAMETER*; body: holds, enter, exit, statements, reactions
    NODE_GOAL,         // NAME, OWNER (an entity or a kind), TEST?; body: stories, reactions

    // What stands in the body of a declaration, beside statements.
    NODE_ROLE,        // NAME, TYPE (a kind), TEST?
    NODE_CAPTION,     // TEXT, TAG*
    NODE_HOLD,        // TARGET (a fact), VALUE
    NODE_ENTER,       // body
    NODE_EXIT,        // body
    NODE_INTERRUPTED, // body
    NODE_RESUMED,     // body
    NODE_NODE,        // NAME; body
    NODE_UNTIL,       // TEST
    NODE_NEEDS,       // TEST, TARGET (an action or a task), ARGUMENT*
    NODE_THEN,        // body
    NODE_STORY,       // NAME, EVENT?, FROM?, TO?, TEST?; body: statements, reactions
    NODE_REACTION,    // NAME, EVENT? (without one it is `when`), FROM?, TO?, TEST?; body: the same

    // Statements. On a line, a reuse, a choice and a group, TEST is the option `[if EXPR]`.
    NODE_LINE,       // SPEAKER, TEST?, DIRECTION? (a NODE_STRING), TEXT, TAG*; body: cues
    NODE_REUSE,      // TARGET (a NODE_NAME that holds an id), TEST?; body: cues
    NODE_MENU,       // has no line of its own; body: choices and offers
    NODE_SET,        // TARGET (a fact), VALUE, TIME?; `form` is OPERATOR_ASSIGN, _ADD or _SUBTRACT
    NODE_RESET,      // TARGET? (a board or an entity; without one it is `reset world`)
    NODE_DO,         // TARGET, ARGUMENT*
    NODE_RAISE,      // EVENT, ARGUMENT* (each a NODE_ARGUMENT), FROM?, TO?, TIME?; a RaiseForm
    NODE_IF,         // TEST; body; branches: elifs, then an else
    NODE_WHILE,      // TEST; body
    NODE_ONCE,       // body; branches: an else
    NODE_PICK,       // body: statements and groups
    NODE_WAIT,       // TIME
    NODE_WAIT_UNTIL, // TEST; branches: an else
    NODE_WAIT_FOR,   // EVENT, FROM?, TO?; branches: an else
    NODE_GOTO,       // TARGET (a NODE_NAME, or a NODE_MEMBER for `Conversation.node`)
    NODE_CALL,       // TARGET, ARGUMENT*; branches: an else
    NODE_RETURN,
    NODE_END,
    NODE_START_AT, // TARGET
    NODE_ACT,      // TARGET, ARGUMENT*; branches: an else

    // What stands only under or after a certain statement.
    NODE_CHOICE, // TEST?, TEXT? (none with `after`), TAG*; body
    NODE_OFFER,  // EVENT
    NODE_CUE,    // `form` is a CueForm, with `number` or `text`; body
    NODE_GROUP,  // TEST?; body
    NODE_ELIF,   // TEST; body
    NODE_ELSE,   // body

    // Pieces of a line.
    NODE_OPTION,    // `form` is an Option, which says what else it has
    NODE_PARAMETER, // NAME, TYPE (a NODE_NAME: bool, number, text or entity)
    NODE_ARGUMENT,  // NAME, VALUE
    NODE_TAG,       // `text`, without the #: "tired" or "mood:low". `#id:X` is an OPTION_ID

    // Text.
    NODE_TEXT,        // ITEM*: literals, placeholders and counts, in order
    NODE_LITERAL,     // `text`, with no escapes left in it
    NODE_PLACEHOLDER, // VALUE, ITEM* (cases); `form` is a PlaceholderForm
    NODE_CASE,  // TEXT; `text` is "one", "other", "calm"...; or "=2", with NODE_EXACT, `number`
    NODE_COUNT, // the # inside a plural

    // Expressions.
    NODE_NUMBER, // `number`; `text` is its spelling, such as "500ms", or empty
    NODE_STRING, // `text`, with no escapes left in it
    NODE_BOOL,   // `number` is 0 or 1
    NODE_NONE,
    NODE_NAME,   // `text`. Every name, where declared and where used, is one of these
    NODE_MEMBER, // OWNER, NAME: `Abel.health`, `day.greeted`, `Ferry.paid`
    NODE_APPLY,  // NAME, ARGUMENT*. The argument of `heard` is a NODE_NAME that holds an id
    NODE_UNARY,  // VALUE; `form` is OPERATOR_NOT or OPERATOR_NEGATE
    NODE_BINARY, // LEFT, RIGHT; `form` is an Operator
    NODE_AND,    // ITEM*, two or more
    NODE_OR,     // ITEM*, two or more
    NODE_IN,     // LEFT, ITEM*
    NODE_IS,     // LEFT, TYPE (a kind)

    NODE_KIND_COUNT
} NodeKind;

// What a child is to its parent.
typedef enum Part {
    PART_BODY,
    PART_BRANCH,
    PART_NAME,
    PART_OWNER,
    PART_TYPE,
    PART_PARAMETER,
    PART_EVENT,
    PART_FROM,
    PART_TO,
    PART_TEST,
    PART_TARGET,
    PART_ARGUMENT,
    PART_VALUE,
    PART_TIME, // an expression, in seconds
    PART_SPEAKER,
    PART_DIRECTION,
    PART_TEXT,
    PART_TAG,
    PART_OPTION,
    PART_LEFT,
    PART_RIGHT,
    PART_ITEM,
} Part;

_Static_assert(PART_ITEM < 24, "a node has a bit for each Part");

typedef enum Option {
    OPTION_ID,  // `text`
    OPTION_WAS, // `text`; may repeat
    OPTION_PLAYER,
    OPTION_ABSENT,
    OPTION_KIND,  // VALUE (a NODE_NAME)
    OPTION_VOICE, // `text`
    OPTION_KEEP,
    OPTION_GAME,
    OPTION_TIES_FIRST,
    OPTION_TIES_RANDOM,
    OPTION_ONCE,
    OPTION_COOLDOWN, // `number`, in seconds like every duration
    OPTION_PER_SENDER,
    OPTION_PER_TARGET,
    OPTION_PAD,      // `number`
    OPTION_PRIORITY, // `number`, whole
    OPTION_INTERRUPT,
    OPTION_QUEUE, // `number`; 0 for no limit
    OPTION_ALSO,
    OPTION_OPTIONAL,
    OPTION_DELAY,  // `number`
    OPTION_WEIGHT, // `number`, above 0
    OPTION_OVERLAP,
    OPTION_ENABLED_IF, // VALUE
    OPTION_SAY,
    OPTION_AFTER, // `number`
    OPTION_CYCLE,
    OPTION_LAST,
    OPTION_RANDOM,
    OPTION_TIMEOUT, // `number`
    OPTION_CRITICAL,
    OPTION_RESUME, // `number`, 0 for no limit; VALUE? for `resume if`
    OPTION_REPEAT,
    OPTION_ASIDE,
    OPTION_THEN_SKIP,
    OPTION_COUNT
} Option;

typedef enum Operator {
    OPERATOR_ASSIGN,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_NOT,
    OPERATOR_NEGATE,
} Operator;

typedef enum PromiseForm { PROMISE_ALWAYS, PROMISE_POSSIBLE } PromiseForm;

// `from anyone` and `from everyone` have no FROM part.
typedef enum RaiseForm { RAISE_PLAIN, RAISE_FROM_ANYONE, RAISE_FROM_EVERYONE } RaiseForm;

// `at 1.2s` has number 1.2; `at 50%` has number 50; `at "press"` has text.
typedef enum CueForm { CUE_SECONDS, CUE_PERCENT, CUE_NAMED } CueForm;

typedef enum PlaceholderForm {
    PLACEHOLDER_PLAIN,
    PLACEHOLDER_PLURAL,
    PLACEHOLDER_ORDINAL,
    PLACEHOLDER_SELECT,
} PlaceholderForm;

typedef enum NodeFlag {
    NODE_BROKEN = 1 << 0,        // a syntax error was reported here
    NODE_PARENTHESISED = 1 << 1, // the writer put this expression in parentheses
    NODE_EXACT = 1 << 2,         // a plural case such as =0
    NODE_FOREIGN = 1 << 3,       // on a file: a reader built it, so its source is not a script
    NODE_IMPLIED = 1 << 4,       // on a declaration: it yields to any other of the same name
    NODE_SPARE_PLAYER = 1 << 5,  // on an implied cast: it is a player only if nobody else is
    NODE_DERIVED_ID = 1 << 6,    // set by the binder: the id is neither written nor in the ledger
} NodeFlag;

typedef enum CommentKind {
    COMMENT_BLANK,    // an empty line above the node
    COMMENT_ABOVE,    // `// text` above it
    COMMENT_NOTE,     // `/// text` above it, for actors and translators
    COMMENT_TRAILING, // at the end of its line
    COMMENT_BELOW,    // the last thing in its block, or in the file
    COMMENT_BLANK_BELOW,
} CommentKind;

typedef struct Comment {
    struct Comment *next;
    CommentKind kind;
    Str text; // what follows the slashes, leading space included
    Span span;
} Comment;

typedef enum Type {
    TYPE_UNKNOWN, // not an expression, or one with an error
    TYPE_BOOL,
    TYPE_NUMBER,
    TYPE_TEXT,
    TYPE_ENTITY,
    TYPE_ENUM,
} Type;

typedef struct Symbol Symbol;

// The id of a rule, `when`, role, caption, hold, until, need, story, reaction, promise, phrase,
// statement, choice, offer, cue, group or elif. A menu has none: it is known by its choices.
typedef struct Identity {
    Str id;
    Str container;  // what the id was derived from: "Ferry.paid", or for a rule its event
    StrList former; // what a derived id would have been under the `[was OLD]` names
    uint32_t index; // in story->places
    bool stamped;   // `wilco stamp` writes it
} Identity;

typedef struct Node {
    uint8_t kind;      // NodeKind
    uint8_t part;      // Part
    uint8_t form;      // see the kind
    uint8_t flags;     // NodeFlag
    uint8_t type;      // Type; set by the binder
    unsigned had : 24; // a bit for each sort of Part that has ever been added to it
    // An expression's own bytes; for anything with a line, that line without its indentation and
    // its trailing comment. A menu has the span of its first choice.
    Span span;
    Str text;
    double number;
    struct Node *parent;
    struct Node *next;     // NULL at the end of its list
    struct Node *previous; // the first of a list points to the last; see node_before
    struct Node *parts;
    struct Node *body;
    struct Node *branches;
    Comment *comments;
    Symbol *symbol;     // set by the binder
    Identity *identity; // set by the binder
} Node;

// Building. A node keeps the strings that it is given, so they must live as long as the arena.
// Each function that adds a child returns that child.

Node *node_new(Arena *arena, NodeKind kind, Span span);

// Appends `child` to the list that `part` belongs in. A NULL child is ignored.
Node *node_add(Node *parent, Part part, Node *child);

// Appends a new node to the body of `parent`. A choice or an offer joins the menu that ends the
// body, or opens one; to part two menus that touch, append a NODE_MENU first.
Node *node_append(Arena *arena, Node *parent, NodeKind kind, Span span);
// The same for a node that is made already.
Node *node_append_row(Arena *arena, Node *parent, Node *row);

// Takes a node out of its parent's list.
void node_remove(Node *node);

// A deep copy, with no parent and nothing bound.
Node *node_copy(Arena *arena, const Node *node);

Node *node_new_name(Arena *arena, Str name, Span span);
Node *node_new_string(Arena *arena, Str text, Span span);
Node *node_new_number(Arena *arena, double number, Span span);
Node *node_new_bool(Arena *arena, bool value, Span span);
Node *node_new_member(Arena *arena, Node *owner, Str name, Span span);
Node *node_new_unary(Arena *arena, Operator form, Node *value);
Node *node_new_binary(Arena *arena, Operator form, Node *left, Node *right);

// `left and right` (NODE_AND) or `left or right` (NODE_OR), extending `left` if it is such a chain
// already. If either is NULL, the other.
Node *node_join(Arena *arena, NodeKind kind, Node *left, Node *right);

// Text in which every character stands for itself.
Node *node_new_text(Arena *arena, Str text, Span span);

// These add a part that has the span of `parent`. Set an option's `number` or `text` afterwards.
Node *node_add_name(Arena *arena, Node *parent, Part part, Str name);
Node *node_add_option(Arena *arena, Node *parent, Option option);
Node *node_add_tag(Arena *arena, Node *parent, Str tag);

// Appends `speaker: text` to the body of `parent`, taking the text literally.
Node *node_append_line(Arena *arena, Node *parent, Str speaker, Str text, Span span);

Comment *node_add_comment(Arena *arena, Node *node, CommentKind kind, Str text);

// A legal name made from any text: other characters become `_`, and a name that would be empty,
// begin with a digit or be a reserved word gains one. Likewise a legal id.
Str syntax_legal_name(Arena *arena, Str text);
Str syntax_legal_id(Arena *arena, Str text);
bool syntax_is_name(Str text);
bool syntax_is_id(Str text);

// Reading. These accept NULL for `node`, and answer NULL, empty or false.

// The first part of that sort, and the next of the same sort:
//     for (Node *a = node_part(call, PART_ARGUMENT); a; a = node_next_part(a))
static inline Node *node_part(const Node *node, Part part) {
    Node *each = node && (node->had >> part & 1) ? node->parts : NULL;
    while (each && each->part != part) {
        each = each->next;
    }
    return each;
}

Node *node_next_part(const Node *part);
size_t node_count_parts(const Node *node, Part part);

Node *node_option(const Node *node, Option option);
double node_option_number(const Node *node, Option option, double otherwise);

// The text of the NAME part.
Str node_name(const Node *node);

// The first child of that kind in the body: a rule's caption, a conversation's exit.
Node *node_child(const Node *node, NodeKind kind);
Node *node_else(const Node *node);

// The sibling before, or NULL; the last of a list, given its first.
Node *node_before(const Node *node);
Node *node_last(const Node *first);

// The nearest node of that kind among `node` and those around it.
Node *node_enclosing(const Node *node, NodeKind kind);

// The node on whose line `node` stands, and the declaration at the top of the file that holds it.
Node *node_row(const Node *node);
Node *node_declaration(const Node *node);

// Visits every node under `root` in source order (parts, body, branches), without recursion:
//     for (Node *node = root; node; node = node_walk(node, root))
// node_walk_past skips what is inside `node`; node_walk_rows skips all parts.
Node *node_walk(const Node *node, const Node *root);
Node *node_walk_past(const Node *node, const Node *root);
Node *node_walk_rows(const Node *node, const Node *root);

// The innermost node of a script whose span holds that byte offset, or ends at it.
Node *node_at(const Node *file, size_t offset);

// Whether a comment such as `// allow: unused-fact, unreachable`, on this node's line or above it,
// or likewise on a node around it, names `code`.
bool node_allows(const Node *node, Str code);

// The `///` notes above a node, joined by line breaks.
Str node_notes(Arena *arena, const Node *node);

// The word that opens a node of this kind, such as "on" or "start at"; else what to call it.
const char *node_keyword(NodeKind kind);
const char *syntax_option_word(Option option);
const char *syntax_operator_word(Operator form);
const char *syntax_type_word(Type type);

// Whether the option may stand on a node of that kind.
bool syntax_option_fits(Option option, NodeKind kind);

static inline bool node_is_statement(const Node *node) {
    return node->kind >= NODE_LINE && node->kind <= NODE_ACT;
}

static inline bool node_is_expression(const Node *node) {
    return node->kind >= NODE_NUMBER;
}

#endif
