// What the checks share.
#ifndef WILCO_ANALYSIS_CHECKS_CHECKER_H
#define WILCO_ANALYSIS_CHECKS_CHECKER_H

#include "base/map.h"
#include "project/project.h"
#include "story/reach.h"

typedef enum Finding {
    FINDING_NEVER_RAISED,
    FINDING_UNANSWERED,
    FINDING_UNREACHABLE,
    FINDING_DEAD_END,
    FINDING_SHADOWED,
    FINDING_IMPOSSIBLE,
    FINDING_NEVER_SET,
    FINDING_NEVER_READ,
    FINDING_ENDLESS_LOOP,
    FINDING_MAY_BE_MISSED,
    FINDING_UNKNOWN_ENTITY,
    FINDING_COMMENT_IN_TEXT,
    FINDING_COUNT
} Finding;

typedef struct Checker {
    Arena *arena; // Lasts until the checks end.
    const Project *project;
    const Story *story;
    const Reach *reach;
    NodeList rows; // Every node that has a line of its own, and every menu, in source order.
    IntMap needs;  // See needs_of.
    bool allowed[FINDING_COUNT];
    Diagnostics *findings;
} Checker;

// Reports a finding at `node`, and returns it; or NULL if it is allowed there.
Diagnostic *checker_report(Checker *checker, Finding finding, const Node *node, const char *fix,
                           const char *format, ...) PRINTF_LIKE(5, 6);
// Points at a second place. `finding` may be NULL.
void checker_relate(Checker *checker, Diagnostic *finding, const Node *node, const char *message);
// Reports that a setting of wilco.json is not what it must be.
void checker_refuse_setting(Checker *checker, const char *key, const char *wanted,
                            const char *example);

// Whether a reader made it up, or it stands in a file of another format.
bool checker_is_foreign(const Node *node);

// What a rule asks of the world, counting the conversations that its body names.
typedef struct Needs {
    SymbolList speakers; // Each once, and never Narrator.
    bool has_menu;
    bool has_bystanders;
    const Node *change; // The first statement that changes anything, or NULL.
} Needs;

Needs needs_of(Checker *checker, const Node *rule);
bool needs_speaker(const Needs *needs, const Symbol *speaker);

void events_check(Checker *checker);     // never-raised, unanswered
void flow_check(Checker *checker);       // unreachable, dead-end
void loops_check(Checker *checker);      // endless-loop
void impossible_check(Checker *checker); // impossible
void shadows_check(Checker *checker);    // shadowed
void needs_check(Checker *checker);      // may-be-missed
void usage_check(Checker *checker);      // never-set, never-read
void level_check(Checker *checker);      // unknown-entity

#endif
