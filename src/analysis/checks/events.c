// Finds what waits for an event that never comes, and events that nothing answers.
#include "analysis/checks/checker.h"

typedef struct EventUse {
    bool has_listener;
    bool has_caption; // One of its rules has.
} EventUse;

typedef struct Events {
    Checker *checker;
    EventUse *uses;
    IntMap ends; // Whom each event is raised from and to; see end_key.
} Events;

// `who` is an entity or a kind; or NULL, for one that is not known until the story runs.
static uint64_t end_key(const Symbol *event, Part part, const Symbol *who) {
    uint64_t number = who ? (uint64_t)who->index * 2 + (who->sort == SYMBOL_KIND) + 1 : 0;
    return (uint64_t)event->index << 34 | number << 1 | (part == PART_TO);
}

static void note_end(Events *events, const Node *raise, const Symbol *event, Part part) {
    const Node *end = node_part(raise, part);
    const Symbol *who =
        end && end->symbol && end->symbol->sort == SYMBOL_ENTITY ? end->symbol : NULL;
    do {
        int_map_insert(&events->ends, end_key(event, part, who), NULL);
        who = who ? who->owner : NULL;
    } while (who);
}

static bool is_sending(const Node *row) {
    return row->kind == NODE_RAISE || row->kind == NODE_OFFER;
}

static void note_use(Events *events, const Node *row, const Symbol *event) {
    if (is_sending(row)) {
        note_end(events, row, event, PART_FROM);
        note_end(events, row, event, PART_TO);
        return;
    }
    events->uses[event->index].has_listener = true;
    events->uses[event->index].has_caption |= node_child(row, NODE_CAPTION) != NULL;
}

// Only scripts raise an undeclared event, so all its senders and targets are in sight.
static void check_end(Events *events, const Node *listener, const Symbol *event, Part part) {
    const Node *end = node_part(listener, part);
    const Symbol *who = end ? end->symbol : NULL;
    if (!who || (who->sort != SYMBOL_ENTITY && who->sort != SYMBOL_KIND) ||
        int_map_find(&events->ends, end_key(event, part, NULL)) ||
        int_map_find(&events->ends, end_key(event, part, who))) {
        return;
    }
    Diagnostic *finding = checker_report(
        events->checker, FINDING_NEVER_RAISED, end, "make this and the `raise` name the same one",
        "`" STR_FMT "` is never raised %s `" STR_FMT "`", STR_ARG(event->name),
        part == PART_FROM ? "from" : "to", STR_ARG(who->name));
    checker_relate(events->checker, finding, event->declaration, "it is raised here");
}

static void check_listener(Events *events, const Node *listener, const Symbol *event) {
    Checker *checker = events->checker;
    if (!(event->flags & SYMBOL_UNDECLARED)) {
        return;
    }
    if (reach_includes_event(checker->reach, event)) {
        check_end(events, listener, event, PART_FROM);
        check_end(events, listener, event, PART_TO);
        return;
    }
    Str fix = str_format(checker->arena, "if the game raises it, declare it: `event " STR_FMT "`",
                         STR_ARG(event->name));
    Diagnostic *finding =
        checker_report(checker, FINDING_NEVER_RAISED, listener, fix.data,
                       "nothing that can happen raises `" STR_FMT "`", STR_ARG(event->name));
    checker_relate(checker, finding, event->declaration, "this would, but nothing leads here");
}

static void check_answer(Events *events, const Node *row, const Symbol *event) {
    const EventUse *use = &events->uses[event->index];
    if (row->kind == NODE_OFFER && !use->has_caption) {
        checker_report(events->checker, FINDING_UNANSWERED, row,
                       "begin a rule for it with `caption`, which gives the choice its words",
                       "no rule for `" STR_FMT "` has a caption, so this offers nothing",
                       STR_ARG(event->name));
    } else if (!use->has_listener && row->kind != NODE_OFFER) {
        checker_report(events->checker, FINDING_UNANSWERED, row,
                       "write a rule for it; if only the game listens, add `// allow: unanswered`",
                       "no rule answers `" STR_FMT "`", STR_ARG(event->name));
    }
}

static const Symbol *event_named(const Node *row) {
    const Node *name = node_part(row, PART_EVENT);
    return name ? name->symbol : NULL;
}

void events_check(Checker *checker) {
    size_t count = checker->story->symbols[SYMBOL_EVENT].count;
    Events events = {checker, ARENA_ARRAY(checker->arena, EventUse, count), {checker->arena}};
    NodeList uses = {0};
    for (size_t i = 0; i < checker->rows.count; i++) {
        Node *row = checker->rows.items[i];
        if (event_named(row)) {
            note_use(&events, row, event_named(row));
            LIST_PUSH(checker->arena, &uses, row);
        } else if (row->kind == NODE_EVENT && !(row->flags & NODE_IMPLIED)) {
            LIST_PUSH(checker->arena, &uses, row);
        }
    }
    for (size_t i = 0; i < uses.count; i++) {
        const Node *row = uses.items[i];
        const Symbol *event = row->kind == NODE_EVENT ? row->symbol : event_named(row);
        // A declared event is reported once, where it is declared.
        bool is_declared = !(event->flags & SYMBOL_UNDECLARED);
        if (row->kind != NODE_EVENT && !is_sending(row)) {
            check_listener(&events, row, event);
        } else if (row->kind != NODE_RAISE || !is_declared) {
            check_answer(&events, row, event);
        }
    }
}
