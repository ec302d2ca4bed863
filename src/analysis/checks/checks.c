// The table of findings, how they are allowed, and the order of the checks.
#include "analysis/checks.h"

#include "analysis/checks/checker.h"
#include "base/json.h"

static const DiagnosticKind kinds[FINDING_COUNT] = {
    [FINDING_NEVER_RAISED] = {"never-raised", SEVERITY_WARNING,
                              "Nothing can set off a rule, a reaction or a wait."},
    [FINDING_UNANSWERED] = {"unanswered", SEVERITY_WARNING, "Nothing answers an event."},
    [FINDING_UNREACHABLE] = {"unreachable", SEVERITY_WARNING,
                             "Nothing leads to a conversation, node, story or statement."},
    [FINDING_DEAD_END] = {"dead-end", SEVERITY_WARNING,
                          "A choice has no block, and nothing follows its menu."},
    [FINDING_SHADOWED] = {"shadowed", SEVERITY_WARNING, "A rule always loses to another."},
    [FINDING_IMPOSSIBLE] = {"impossible", SEVERITY_WARNING, "A test contradicts itself."},
    [FINDING_NEVER_SET] = {"never-set", SEVERITY_WARNING,
                           "A fact is read, but nothing changes it."},
    [FINDING_NEVER_READ] = {"never-read", SEVERITY_WARNING, "Nothing reads a fact."},
    [FINDING_ENDLESS_LOOP] = {"endless-loop", SEVERITY_WARNING, "A loop has no way out."},
    [FINDING_MAY_BE_MISSED] = {"may-be-missed", SEVERITY_WARNING,
                               "A `once` rule that matters is skipped if its speaker is busy."},
    [FINDING_UNKNOWN_ENTITY] = {"unknown-entity", SEVERITY_WARNING,
                                "A name is not in the level's list of entities."},
    [FINDING_COMMENT_IN_TEXT] = {"comment-in-text", SEVERITY_WARNING,
                                 "What looks like a comment is part of the text."},
};

static const DiagnosticKind bad_setting = {"bad-setting", SEVERITY_ERROR,
                                           "A setting in wilco.json has the wrong kind of value."};

Diagnostic *checker_report(Checker *checker, Finding finding, const Node *node, const char *fix,
                           const char *format, ...) {
    if (checker->allowed[finding] || node_allows(node, str_from(kinds[finding].code))) {
        return NULL;
    }
    va_list arguments;
    va_start(arguments, format);
    Diagnostic *added =
        diagnostics_add_list(checker->findings, &kinds[finding], node->span, format, arguments);
    va_end(arguments);
    diagnostics_set_fix(checker->findings, added, "%s", fix);
    return added;
}

void checker_relate(Checker *checker, Diagnostic *finding, const Node *node, const char *message) {
    if (finding && node) {
        diagnostics_set_related(checker->findings, finding, node->span, "%s", message);
    }
}

void checker_refuse_setting(Checker *checker, const char *key, const char *wanted,
                            const char *example) {
    Span span = project_config_span(checker->project, str_from(key));
    Diagnostic *added =
        diagnostics_add(checker->findings, &bad_setting, span, "`%s` must be %s", key, wanted);
    diagnostics_set_fix(checker->findings, added, "write it like \"%s\": %s", key, example);
}

bool checker_is_foreign(const Node *node) {
    const Node *file = node_enclosing(node, NODE_FILE);
    return !file || (file->flags & NODE_FOREIGN);
}

// FINDING_COUNT if there is none.
static size_t find_code(Str code) {
    size_t finding = 0;
    while (finding < FINDING_COUNT && !str_is(code, kinds[finding].code)) {
        finding++;
    }
    return finding;
}

bool checks_can_allow(const char *code) {
    return find_code(str_from(code)) < FINDING_COUNT;
}

static void read_allowed(Checker *checker) {
    const json_t *list = json_object_get(checker->project->config.json, "allow");
    bool sound = !list || json_is_array(list);
    for (size_t i = 0; i < json_array_size(list); i++) {
        size_t finding = find_code(json_to_str(json_array_get(list, i)));
        if (finding < FINDING_COUNT) {
            checker->allowed[finding] = true;
        } else {
            sound = false;
        }
    }
    if (!sound) {
        checker_refuse_setting(checker, "allow", "a list of the codes of findings",
                               "[\"never-read\", \"dead-end\"]");
    }
}

static void comments_check(Checker *checker) {
    const Story *story = checker->story;
    for (size_t i = 0; i < story->pieces.count; i++) {
        const Piece *piece = &story->pieces.items[i];
        if (piece->kind > PIECE_CAPTION ||
            !str_contains(span_text(piece->text->span), STR(" // ")) ||
            checker_is_foreign(piece->node)) {
            continue;
        }
        checker_report(checker, FINDING_COMMENT_IN_TEXT, piece->text,
                       "move the comment to a line of its own, above",
                       "the player will see this `//` and what follows it");
    }
}

void checks_run(const Project *project, Diagnostics *findings) {
    static void (*const checks[])(Checker *) = {
        events_check, flow_check,  loops_check, impossible_check, shadows_check,
        needs_check,  usage_check, level_check, comments_check,
    };
    if (project->diagnostics.error_count > 0 || !project->story) {
        return;
    }
    Arena *arena = arena_create();
    const Story *story = project->story;
    Checker checker = {.arena = arena,
                       .project = project,
                       .story = story,
                       .reach = reach_find_hopefully(arena, story),
                       .needs = {.arena = arena},
                       .findings = findings};
    read_allowed(&checker);
    for (size_t i = 0; i < story->files.count; i++) {
        Node *file = story->files.items[i];
        for (Node *row = file->body; row; row = node_walk_rows(row, file)) {
            LIST_PUSH(arena, &checker.rows, row);
        }
    }
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        checks[i](&checker);
    }
    arena_destroy(arena);
}
