// Finds tests that contradict themselves.
#include "analysis/checks/checker.h"
#include "analysis/checks/conditions.h"

static bool is_define(const Node *term) {
    return term->symbol && term->symbol->sort == SYMBOL_DEFINE;
}

// `rule` may be NULL; otherwise `test` is its test.
static void check_test(Checker *checker, Arena *scratch, const Node *rule, const Node *test) {
    Conditions conditions = {.arena = scratch};
    if (rule) {
        conditions_add_rule(&conditions, checker->story, rule);
    } else {
        conditions_add_test(&conditions, test);
    }
    const Node *clash = conditions.clash;
    // A define that is impossible by itself is reported where it is declared.
    if (!clash || (clash == conditions.clashes_with && is_define(clash))) {
        return;
    }
    bool alone = clash == conditions.clashes_with;
    Diagnostic *finding =
        checker_report(checker, FINDING_IMPOSSIBLE, test,
                       alone ? "compare it with a value that it can have"
                             : "remove or correct one of the two; perhaps `or` was meant",
                       "this can never be true: %s",
                       alone ? "it asks for a value that does not exist" : "it contradicts itself");
    checker_relate(checker, alone ? NULL : finding, clash, "this rules out what came before it");
}

static void check_expression(Checker *checker, Arena *scratch, const Node *test) {
    const Node *row = test->parent;
    bool has_ends = test->part == PART_TEST && node_part(row, PART_EVENT);
    check_test(checker, scratch, has_ends ? row : NULL, test);
    for (const Node *node = test; node; node = node_walk(node, test)) {
        if (node != test && node->parent->kind == NODE_OR && node->kind == NODE_AND) {
            check_test(checker, scratch, NULL, node);
        }
    }
    arena_reset(scratch);
}

// An `elif` is reached only when the tests above it are false. In a long chain, only the nearest
// few are compared.
static void check_branches(Checker *checker, Arena *scratch, const Node *row) {
    enum { NEAREST = 16 };
    const Node *tests[NEAREST] = {node_part(row, PART_TEST)};
    Conditions above[NEAREST] = {{.arena = scratch}};
    conditions_add_test(&above[0], tests[0]);
    size_t count = 1;
    for (const Node *branch = row->branches; branch; branch = branch->next) {
        const Node *test = node_part(branch, PART_TEST);
        if (!test) {
            break;
        }
        Conditions own = {.arena = scratch};
        conditions_add_test(&own, test);
        for (size_t i = 0; i < count && i < NEAREST && !own.clash; i++) {
            if (above[i].list.count > 0 && !above[i].clash && conditions_imply(&own, &above[i])) {
                Diagnostic *finding = checker_report(
                    checker, FINDING_IMPOSSIBLE, test, "put the narrower test first",
                    "this can never be true here: a test above it would have been true first");
                checker_relate(checker, finding, tests[i], "this takes every such case");
                break;
            }
        }
        tests[count % NEAREST] = test;
        above[count++ % NEAREST] = own;
    }
    arena_reset(scratch);
}

void impossible_check(Checker *checker) {
    Arena *scratch = arena_create();
    for (size_t i = 0; i < checker->rows.count; i++) {
        const Node *row = checker->rows.items[i];
        if (row->kind == NODE_IF && row->branches) {
            check_branches(checker, scratch, row);
        }
        for (const Node *part = row->parts; part; part = part->next) {
            const Node *value = part->kind == NODE_OPTION ? node_part(part, PART_VALUE) : part;
            bool is_test = part->part == PART_TEST || part->kind == NODE_OPTION ||
                           (part->part == PART_VALUE && row->kind == NODE_DEFINE);
            if (is_test && value && value->type == TYPE_BOOL) {
                check_expression(checker, scratch, value);
            }
        }
    }
    arena_destroy(scratch);
}
