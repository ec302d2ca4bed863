// Plans a stamp: which ids to write where, and what the ledger says afterwards.
#include "story/stamp.h"

#include "base/map.h"
#include "story/rematch.h"

typedef struct Stamper {
    Arena *arena;
    Stamp stamp;
    Str *matched_ids;  // by place
    Map foreign_ids;   // those that are in use
    Map foreign_count; // of the stamped nodes so far, by container
} Stamper;

static void stamp_foreign(Stamper *stamper, Node *node) {
    Arena *arena = stamper->arena;
    LedgerEntry entry = ledger_describe(arena, node);
    Str matched = stamper->matched_ids[node->identity->index];
    if (matched.length > 0) {
        entry.id = matched;
    } else if (node->flags & NODE_DERIVED_ID) {
        LIST_PUSH(arena, &stamper->stamp.added, node);
    }
    entry.foreign = true;
    entry.order = (uint32_t)map_insert(&stamper->foreign_count, entry.container, NULL)->number++;
    map_put(&stamper->foreign_ids, entry.id, node);
    ledger_put(arena, stamper->stamp.ledger, entry);
}

static Edit replace_id(Arena *arena, const Node *option, Str id) {
    bool is_tag = str_starts_with(span_text(option->span), STR("#"));
    return (Edit){option->span, str_concat(arena, is_tag ? STR("#id:") : STR("id "), id)};
}

static void stamp_script(Stamper *stamper, Node *node) {
    Arena *arena = stamper->arena;
    Stamp *stamp = &stamper->stamp;
    const Node *written = node_option(node, OPTION_ID);
    Str id = node->identity->id;
    if (!written) {
        LIST_PUSH(arena, &stamp->added, node);
        LIST_PUSH(arena, &stamp->edits, edit_add_id(arena, node, id));
    } else if (node->flags & NODE_DERIVED_ID) {
        LIST_PUSH(arena, &stamp->mended, node);
        LIST_PUSH(arena, &stamp->edits, replace_id(arena, written, id));
    } else if (!ledger_find(stamp->ledger, id)) {
        LIST_PUSH(arena, &stamp->unrecorded, node);
    }
    LedgerEntry entry = ledger_describe(arena, node);
    entry.origin = node->flags & NODE_DERIVED_ID ? ledger_origin(arena, node) : 0;
    ledger_put(arena, stamp->ledger, entry);
}

// A foreign line that is gone must not lend its id to a later twin. Entries of other containers
// stay as they are: those may belong to another file that is stamped by itself.
static void retire_lost_lines(Stamper *stamper) {
    Ledger *ledger = stamper->stamp.ledger;
    for (size_t i = 0; i < ledger->count; i++) {
        LedgerEntry *entry = &ledger->items[i];
        if (entry->foreign && !map_find(&stamper->foreign_ids, entry->id) &&
            map_find(&stamper->foreign_count, entry->container)) {
            entry->foreign = false;
            entry->order = 0;
        }
    }
}

Stamp stamp_plan(Arena *arena, const Story *story) {
    Stamper stamper = {.arena = arena,
                       .stamp = {.ledger = ledger_copy(arena, story->ledger)},
                       .matched_ids = ARENA_ARRAY(arena, Str, story->places.count),
                       .foreign_ids = {.arena = arena},
                       .foreign_count = {.arena = arena}};
    StampMatches matches = rematch_find(arena, story);
    for (size_t i = 0; i < matches.count; i++) {
        StampMatch match = matches.items[i];
        stamper.matched_ids[match.node->identity->index] = match.id;
        if (match.is_new) {
            LIST_PUSH(arena, &stamper.stamp.added, match.node);
        } else {
            LIST_PUSH(arena, &stamper.stamp.matched, match);
        }
    }
    for (size_t i = 0; i < story->places.count; i++) {
        Node *node = story->places.items[i];
        bool is_written = node_option(node, OPTION_ID) != NULL;
        if (!(node_enclosing(node, NODE_FILE)->flags & NODE_FOREIGN)) {
            if (is_written || node->identity->stamped) {
                stamp_script(&stamper, node);
            }
        } else if (!is_written && node->identity->stamped) {
            stamp_foreign(&stamper, node);
        }
    }
    retire_lost_lines(&stamper);
    return stamper.stamp;
}
