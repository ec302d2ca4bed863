// Checks the shape of a tree before any name is bound: what stands where, in which order, how
// often.
#include "story/binder.h"

static const DiagnosticKind not_instant = {
    "not-instant", SEVERITY_ERROR, "A block that must finish at once speaks, waits or jumps."};

#define KIND(name) ((uint64_t)1 << NODE_##name)
#define KINDS(first, last) ((KIND(last) << 1) - KIND(first))
#define STATEMENTS KINDS(LINE, ACT)

// What may be indented under each kind of line.
static const uint64_t contents[NODE_ELSE + 1] = {
    [NODE_FILE] = KINDS(CAST, GOAL),
    [NODE_ERROR] = UINT64_MAX,
    [NODE_RULE] = STATEMENTS | KIND(ROLE) | KIND(CAPTION),
    [NODE_WHEN] = STATEMENTS | KIND(ROLE) | KIND(CAPTION),
    [NODE_CONVERSATION] = STATEMENTS | KINDS(HOLD, NODE),
    [NODE_ACTION] = KINDS(UNTIL, THEN),
    [NODE_TASK] = STATEMENTS | KINDS(HOLD, EXIT) | KIND(REACTION),
    [NODE_GOAL] = KIND(STORY) | KIND(REACTION),
    [NODE_ENTER] = STATEMENTS,
    [NODE_EXIT] = STATEMENTS,
    [NODE_INTERRUPTED] = STATEMENTS,
    [NODE_RESUMED] = STATEMENTS,
    [NODE_NODE] = STATEMENTS,
    [NODE_THEN] = STATEMENTS,
    [NODE_STORY] = STATEMENTS | KIND(REACTION),
    [NODE_REACTION] = STATEMENTS | KIND(REACTION),
    [NODE_LINE] = KIND(CUE),
    [NODE_REUSE] = KIND(CUE),
    [NODE_MENU] = KIND(CHOICE) | KIND(OFFER),
    [NODE_IF] = STATEMENTS,
    [NODE_WHILE] = STATEMENTS,
    [NODE_ONCE] = STATEMENTS,
    [NODE_PICK] = STATEMENTS | KIND(GROUP),
    [NODE_CHOICE] = STATEMENTS,
    [NODE_CUE] = STATEMENTS,
    [NODE_GROUP] = STATEMENTS,
    [NODE_ELIF] = STATEMENTS,
    [NODE_ELSE] = STATEMENTS,
};

static bool is_among(NodeKind kind, uint64_t kinds) {
    return kind <= NODE_ELSE && ((kinds >> kind) & 1U);
}

bool structure_never_blocks(NodeKind kind) {
    return is_among(kind,
                    KINDS(SET, IF) | KIND(ONCE) | KIND(PICK) | KIND(START_AT) | KINDS(GROUP, ELSE));
}

static const char *where_it_belongs(const Node *node) {
    static const struct {
        uint64_t kinds;
        const char *fix;
    } homes[] = {
        {KINDS(CAST, GOAL), "start it at the left margin"},
        {KIND(ROLE) | KIND(CAPTION), "put it at the top of an `on` or `when` rule"},
        {KINDS(HOLD, EXIT), "put it at the top of a conversation or a task"},
        {KINDS(INTERRUPTED, NODE), "indent it one level under its conversation"},
        {KINDS(UNTIL, THEN), "indent it one level under an action"},
        {KIND(STORY), "indent it one level under a goal"},
        {KIND(REACTION), "indent it one level under a goal, story, task or reaction"},
        {KIND(CUE), "indent it under a spoken line"},
        {KIND(GROUP), "indent it one level under a `pick`"},
    };
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        if (is_among(node->kind, homes[i].kinds)) {
            return homes[i].fix;
        }
    }
    switch (node->parent->kind) {
    case NODE_FILE:
        return "indent it under a rule (`on Event`) or a `conversation`";
    case NODE_GOAL:
        return "indent it under a `story`";
    case NODE_ACTION:
        return "indent it under `then`";
    default:
        return "line it up with the line above";
    }
}

static void report_misplaced(Binder *binder, const Node *node) {
    const char *noun = node_keyword(node->kind == NODE_MENU ? NODE_CHOICE : node->kind);
    if (node->parent->kind == NODE_FILE) {
        binder_report(binder, &binder_misplaced, node, where_it_belongs(node),
                      "this `%s` is not inside anything", noun);
    } else {
        binder_report(binder, &binder_misplaced, node, where_it_belongs(node),
                      "this `%s` cannot be indented under that `%s`", noun,
                      node_keyword(node->parent->kind));
    }
}

// Checks what may come only once, first or last in a body. `seen` holds the kinds above `node`.
static void check_order(Binder *binder, const Node *node, uint64_t seen) {
    uint64_t single = KIND(CAPTION) | KINDS(ENTER, RESUMED) | KIND(UNTIL) | KIND(THEN);
    const char *noun = node_keyword(node->kind);
    if (is_among(node->kind, single & seen)) {
        binder_report(binder, &binder_misplaced, node, "join the two",
                      "there is already a `%s` here", noun);
    } else if (is_among(node->kind, KINDS(ROLE, RESUMED)) && (seen & (STATEMENTS | KIND(NODE)))) {
        binder_report(binder, &binder_misplaced, node, "move it above the first statement",
                      "`%s` must come before the statements", noun);
    } else if (node_is_statement(node) && (seen & KIND(NODE))) {
        binder_report(binder, &binder_misplaced, node,
                      "indent it under the node, or move it above the first node",
                      "nothing but nodes may follow a node");
    }
}

static void check_count(Binder *binder, const Node *node, size_t count, int most,
                        const char *what) {
    if (count == (size_t)most + 1) {
        binder_report(binder, &binder_past_limit, node, "split them up, or leave some out",
                      "there may be at most %d %s", most, what);
    }
}

static void check_menu(Binder *binder, const Node *menu) {
    size_t count = 0;
    size_t timers = 0;
    for (const Node *choice = menu->body; choice; choice = choice->next) {
        check_count(binder, choice, ++count, SCRIPT_MAX_CHOICES, "choices in a menu");
        bool is_always_there = !node_part(choice, PART_TEST) && !node_option(choice, OPTION_ONCE);
        if (node_option(choice, OPTION_AFTER) && is_always_there && ++timers == 2) {
            binder_report(binder, &binder_misplaced, choice, "remove one, or give each an `if`",
                          "this menu already has an `after` choice");
        }
    }
}

static void check_body(Binder *binder, const Node *parent) {
    uint64_t seen = 0;
    size_t roles = 0;
    size_t cues = 0;
    bool was_misplaced = false;
    for (const Node *node = parent->body; node; node = node->next) {
        if (node->kind == NODE_ERROR) {
            continue;
        }
        // A whole block that slipped is one mistake.
        bool is_misplaced = !is_among(node->kind, contents[parent->kind]);
        if (is_misplaced && !was_misplaced && !binder_is_broken(node)) {
            report_misplaced(binder, node);
        }
        was_misplaced = is_misplaced;
        if (is_misplaced) {
            continue;
        }
        check_order(binder, node, seen);
        seen |= (uint64_t)1 << node->kind;
        if (node->kind == NODE_ROLE) {
            check_count(binder, node, ++roles, SCRIPT_MAX_ROLES, "roles in a rule");
        } else if (node->kind == NODE_CUE) {
            check_count(binder, node, ++cues, SCRIPT_MAX_CUES, "cues under a line");
        }
    }
}

static void check_row(Binder *binder, const Node *node) {
    if (node->kind == NODE_MENU) {
        check_menu(binder, node);
    } else if (node->kind == NODE_PICK && !node->body) {
        binder_report(binder, &binder_misplaced, node, "indent the alternatives under it",
                      "this `pick` has nothing to pick from");
    }
    size_t count = 0;
    for (Node *each = node_part(node, PART_PARAMETER); each; each = node_next_part(each)) {
        check_count(binder, each, ++count, SCRIPT_MAX_PARAMETERS, "parameters");
    }
    structure_check_options(binder, node);
}

static bool must_be_instant(const Node *node) {
    return is_among(node->kind, KINDS(ENTER, INTERRUPTED) | KIND(THEN) | KIND(CUE)) ||
           node_option(node, OPTION_ALSO);
}

static void report_not_instant(Binder *binder, const Node *node, const Node *block) {
    binder_report(binder, &not_instant, node,
                  "only `set`, `reset`, `do`, `raise`, `start at`, `if`, `once` and `pick` may "
                  "stand here; to have something said, `raise` an event",
                  "this `%s` takes time or jumps, but the `%s` around it must finish at once",
                  node_keyword(node->kind),
                  node_option(block, OPTION_ALSO) ? "also" : node_keyword(block->kind));
}

// `instant` is the block around `node` that must finish at once, if any.
static bool check_tree(Binder *binder, const Node *node, const Node *instant, int depth) {
    if (depth > SCRIPT_MAX_BLOCK_DEPTH) {
        binder_report(binder, &binder_past_limit, node, "jump to the inner part instead",
                      "blocks may be at most %d deep", SCRIPT_MAX_BLOCK_DEPTH);
        return false;
    }
    if (instant && node_is_statement(node) && !structure_never_blocks(node->kind)) {
        report_not_instant(binder, node, instant);
        instant = NULL;
    }
    if (!binder_is_broken(node)) {
        check_row(binder, node);
    }
    bool fits = true;
    if (node->body) {
        check_body(binder, node);
        const Node *inner = must_be_instant(node) ? node : instant;
        int inner_depth = depth + (node->kind != NODE_MENU && node->kind != NODE_FILE);
        for (const Node *child = node->body; child && fits; child = child->next) {
            fits = check_tree(binder, child, inner, inner_depth);
        }
    }
    for (const Node *branch = node->branches; branch && fits; branch = branch->next) {
        fits = check_tree(binder, branch, instant, depth);
    }
    return fits;
}

bool structure_check(Binder *binder, Node *file) {
    return check_tree(binder, file, NULL, 0);
}

void story_check_placement(const Node *file, Diagnostics *diagnostics) {
    Binder binder = {.diagnostics = diagnostics};
    for (const Node *row = file; row; row = node_walk_rows(row, file)) {
        check_body(&binder, row);
    }
}
