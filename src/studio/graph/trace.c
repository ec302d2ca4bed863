// Lines up a box as it was seen with the box as it is.
#include "studio/graph/trace.h"

#include "base/buffer.h"
#include "studio/graph/align.h"

static const size_t gone = SIZE_MAX;

typedef struct Listing {
    NodeList rows;
    StrList lines; // As in a Sighting.
} Listing;

static Listing list_box(Arena *arena, const Node *box) {
    Listing listing = {0};
    for (const Node *row = box; row != NULL;) {
        bool is_other_box = row != box && row->kind == NODE_NODE;
        if (!is_other_box && row->kind != NODE_MENU) {
            Buffer line = {.arena = arena};
            for (const Node *above = row; above != box; above = keys_parent(above)) {
                buffer_add_char(&line, '\t');
            }
            buffer_add(&line, keys_script(arena, row));
            LIST_PUSH(arena, &listing.rows, (Node *)row);
            LIST_PUSH(arena, &listing.lines, buffer_str(&line));
        }
        row = is_other_box ? node_walk_past(row, box) : node_walk_rows(row, box);
    }
    return listing;
}

static Map set_of(Arena *arena, StrList lines) {
    Map set = {.arena = arena};
    for (size_t i = 0; i < lines.count; i++) {
        map_insert(&set, lines.items[i], NULL)->number++;
    }
    return set;
}

// The one box that has most of the lines that were seen, if that is at least half of them.
static const Node *likest_box(Arena *arena, const Keys *keys, StrList seen) {
    const Node *likest = NULL;
    size_t most = 0;
    for (size_t i = 1; i < keys->rows.count; i++) {
        const Node *box = keys->rows.entries[i].value;
        if (box->kind != NODE_NODE && box->parent->kind != NODE_FILE) {
            continue;
        }
        Map lines = set_of(arena, list_box(arena, box).lines);
        size_t shared = 0;
        for (size_t j = 0; j < seen.count; j++) {
            shared += map_find(&lines, seen.items[j]) != NULL;
        }
        likest = shared > most ? box : shared == most ? NULL : likest;
        most = shared > most ? shared : most;
    }
    return 2 * most >= seen.count ? likest : NULL;
}

// For each old line, the index of the line that stands for it now, or `gone`.
static size_t *follow_lines(Arena *arena, StrList old, StrList now) {
    size_t *places = ARENA_ARRAY(arena, size_t, old.count);
    HunkList hunks = align_lines(arena, old, now);
    LIST_PUSH(arena, &hunks, (Hunk){{old.count, old.count}, {now.count, now.count}});
    for (size_t i = 0, at = 0; i < hunks.count; i++) {
        Hunk hunk = hunks.items[i];
        for (; at < hunk.old.start; at++) {
            places[at] = hunk.now.start - (hunk.old.start - at);
        }
        for (; at < hunk.old.end; at++) {
            bool is_reworded = stretch_length(hunk.old) == stretch_length(hunk.now);
            places[at] = is_reworded ? hunk.now.start : gone;
        }
    }
    return places;
}

static StrList reversed(Arena *arena, StrList lines) {
    StrList result = {0};
    for (size_t i = lines.count; i-- > 0;) {
        LIST_PUSH(arena, &result, lines.items[i]);
    }
    return result;
}

// Among twins, which one is left depends on the end that one counts from.
static bool is_same_from_below(Arena *arena, const Sighting *seen, StrList now, size_t place) {
    const size_t *places = follow_lines(arena, reversed(arena, seen->lines), reversed(arena, now));
    return places[seen->lines.count - 1 - seen->index] == now.count - 1 - place;
}

static size_t depth_of(Str line) {
    return line.length - str_trim_start(line).length;
}

// After the nearest row above it that is left, and is not inside another; or first in its block.
static void place_by_neighbour(Trace *trace, const Sighting *seen, const size_t *places,
                               NodeList rows) {
    size_t depth = depth_of(seen->lines.items[seen->index]);
    trace->row = trace->box;
    for (size_t i = seen->index; i-- > 1;) {
        size_t other = depth_of(seen->lines.items[i]);
        if (other <= depth && places[i] != gone && places[i] > 0) {
            trace->row = rows.items[places[i]];
            if (other == depth) {
                trace->place = "after";
                return;
            }
            break;
        }
        depth = other < depth ? other : depth;
    }
    const Node *first = trace->row->body;
    first = first != NULL && first->kind == NODE_MENU ? first->body : first;
    bool is_empty = first == NULL || first->kind == NODE_NODE;
    trace->place = is_empty ? "inside" : "before";
    trace->row = is_empty ? trace->row : first;
}

Trace trace_row(Arena *arena, const Keys *keys, const Sighting *seen) {
    const Node *keyed = seen->box.length > 0 ? map_get(&keys->rows, seen->box) : NULL;
    Trace trace = {keyed != NULL ? keyed : likest_box(arena, keys, seen->lines)};
    if (trace.box == NULL) {
        return trace;
    }
    Listing now = list_box(arena, trace.box);
    const size_t *places = follow_lines(arena, seen->lines, now.lines);
    size_t place = seen->index > 0 ? places[seen->index] : 0;
    if (place == gone || (place == 0 && seen->index > 0)) {
        place_by_neighbour(&trace, seen, places, now.rows);
    } else {
        trace.row = now.rows.items[place];
        trace.is_certain = keyed != NULL && is_same_from_below(arena, seen, now.lines, place);
    }
    Map before = set_of(arena, seen->lines);
    for (size_t i = 0; i < now.lines.count; i++) {
        MapEntry *left = map_insert(&before, now.lines.items[i], NULL);
        if (left->number == 0) {
            LIST_PUSH(arena, &trace.newcomers, now.rows.items[i]);
        }
        left->number -= left->number > 0;
    }
    return trace;
}
