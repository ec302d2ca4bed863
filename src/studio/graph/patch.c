// Makes patches, and finds where they belong.
//
// Each hunk carries the lines around it, out to a few landmarks: lines that the file had just once.
// In a file that has changed, the nearest landmarks that are left mark off the part to merge with.
#include "studio/graph/patch.h"

#include "base/map.h"
#include "script/edit.h"
#include "studio/graph/merge.h"

#include <inttypes.h>

enum { LANDMARKS_A_SIDE = 4, MOST_CONTEXT = 40 };

static const size_t nowhere = SIZE_MAX;

static Str version_of(Arena *arena, const Source *source) {
    return str_format(arena, "%" PRIx64, str_hash(source->text));
}

static uint32_t start_of_line(const Source *source, size_t index) {
    return index < source->line_count ? source->line_starts[index] : (uint32_t)source->text.length;
}

static StrList lines_with_ends(Arena *arena, const Source *source) {
    StrList lines = {0};
    for (size_t i = 0; i < source->line_count; i++) {
        LIST_PUSH(arena, &lines,
                  str_slice(source->text, start_of_line(source, i), start_of_line(source, i + 1)));
    }
    return lines;
}

static Str without_end(Str line) {
    return str_slice(line, 0, str_span_until(line, "\r\n"));
}

// The index of each line by its text; `nowhere` for one that is blank or repeated.
static Map index_lines(Arena *arena, StrList lines) {
    Map index = {.arena = arena};
    for (size_t i = 0; i < lines.count; i++) {
        bool is_first = false;
        MapEntry *entry = map_insert(&index, without_end(lines.items[i]), &is_first);
        entry->number = is_first && str_trim(lines.items[i]).length > 0 ? i : nowhere;
    }
    return index;
}

static size_t find_line(const Map *index, Str line) {
    const MapEntry *entry = map_find(index, without_end(line));
    return entry != NULL ? (size_t)entry->number : nowhere;
}

// ---- Making

static json_t *list_lines(StrList lines, Stretch stretch) {
    json_t *list = json_array();
    for (size_t i = stretch.start; i < stretch.end; i++) {
        json_array_append_new(list, json_from_str(lines.items[i]));
    }
    return list;
}

// The lines from `first` on, going up or down, nearest first. Each starts with `!` if it is a
// landmark, and otherwise with a space. `$` is the edge of the file.
static json_t *list_context(StrList lines, const Map *index, size_t first, bool goes_up) {
    json_t *context = json_array();
    size_t landmarks = 0;
    size_t at = first;
    for (; at < lines.count && landmarks < LANDMARKS_A_SIDE; at = goes_up ? at - 1 : at + 1) {
        if (json_array_size(context) == MOST_CONTEXT) {
            break;
        }
        bool is_landmark = find_line(index, lines.items[at]) != nowhere;
        landmarks += is_landmark;
        json_array_append_new(
            context, json_from_str(str_concat(index->arena, is_landmark ? STR("!") : STR(" "),
                                              without_end(lines.items[at]))));
    }
    if (at >= lines.count) {
        json_array_append_new(context, json_string("$"));
    }
    return context;
}

json_t *patch_between(Arena *arena, const Source *from, const Source *to) {
    StrList old = lines_with_ends(arena, from);
    StrList now = lines_with_ends(arena, to);
    Map index = index_lines(arena, old);
    HunkList hunks = align_lines(arena, old, now);
    json_t *list = json_array();
    for (size_t i = 0; i < hunks.count; i++) {
        Hunk hunk = hunks.items[i];
        for (; i + 1 < hunks.count && hunks.items[i + 1].old.start == hunk.old.end; i++) {
            hunk.old.end = hunks.items[i + 1].old.end;
            hunk.now.end = hunks.items[i + 1].now.end;
        }
        json_array_append_new(
            list,
            json_pack("{s:I,s:o,s:o,s:o,s:o}", "line", (json_int_t)hunk.old.start + 1, "removed",
                      list_lines(old, hunk.old), "added", list_lines(now, hunk.now), "above",
                      list_context(old, &index, hunk.old.start - 1, true), "below",
                      list_context(old, &index, hunk.old.end, false)));
    }
    return json_pack("{s:o,s:o}", "version", json_from_str(version_of(arena, from)), "hunks", list);
}

// ---- Applying

static bool apply_exactly(Arena *arena, const json_t *hunks, const Source *source, Str *text) {
    LIST(Edit) edits = {0};
    for (size_t i = 0; i < json_array_size(hunks); i++) {
        const json_t *hunk = json_array_get(hunks, i);
        const json_t *added = json_object_get(hunk, "added");
        size_t first = (size_t)json_integer_value(json_object_get(hunk, "line")) - 1;
        size_t end = first + json_array_size(json_object_get(hunk, "removed"));
        Span span = {source, start_of_line(source, first), start_of_line(source, end)};
        LIST_PUSH(arena, &edits, (Edit){span, STR("")});
        for (size_t j = 0; j < json_array_size(added); j++) {
            span.start = span.end;
            LIST_PUSH(arena, &edits, (Edit){span, json_to_str(json_array_get(added, j))});
        }
    }
    return edit_apply(arena, source, edits.items, edits.count, text);
}

// One side of a hunk: how many lines of its context are used, and where in the file they stop.
typedef struct Bound {
    size_t lines;
    size_t place;
} Bound;

// `edge` is the file's start or end. Landmarks before `least` are passed over.
static Bound find_bound(const json_t *context, const Map *index, size_t edge, size_t least) {
    size_t count = json_array_size(context);
    for (size_t i = 0; i < count; i++) {
        Str line = json_to_str(json_array_get(context, i));
        if (str_is(line, "$")) {
            return (Bound){i, edge};
        }
        size_t place = str_take_prefix(&line, STR("!")) ? find_line(index, line) : nowhere;
        if (place != nowhere && place >= least) {
            return (Bound){i + 1, edge == 0 ? place : place + 1};
        }
    }
    return (Bound){count, nowhere};
}

// The hunk's `removed` or `added` lines, between those of the context that are used.
static StrList in_context(Arena *arena, const json_t *hunk, const char *name, Bound top,
                          Bound bottom) {
    StrList lines = {0};
    const json_t *own = json_object_get(hunk, name);
    for (size_t i = top.lines; i-- > 0;) {
        Str line = json_to_str(json_array_get(json_object_get(hunk, "above"), i));
        LIST_PUSH(arena, &lines, str_skip(line, 1));
    }
    for (size_t i = 0; i < json_array_size(own); i++) {
        LIST_PUSH(arena, &lines, without_end(json_to_str(json_array_get(own, i))));
    }
    for (size_t i = 0; i < bottom.lines; i++) {
        Str line = json_to_str(json_array_get(json_object_get(hunk, "below"), i));
        LIST_PUSH(arena, &lines, str_skip(line, 1));
    }
    return lines;
}

static bool merge_hunk(const json_t *hunk, StrList lines, const Map *index, SpliceList *splices) {
    Arena *arena = index->arena;
    Bound top = find_bound(json_object_get(hunk, "above"), index, 0, 0);
    Bound bottom = find_bound(json_object_get(hunk, "below"), index, lines.count, top.place);
    if (top.place == nowhere) {
        return false;
    }
    StrList base = in_context(arena, hunk, "removed", top, bottom);
    // What is above a line says which block it is in; what was below may be gone without harm.
    if (bottom.place == nowhere) {
        bottom.place = top.place + base.count < lines.count ? top.place + base.count : lines.count;
    }
    StrList mine = in_context(arena, hunk, "added", top, bottom);
    DifferenceList differences =
        merge_compare(arena, base, mine, merge_slice(lines, (Stretch){top.place, bottom.place}));
    for (size_t i = 0; i < differences.count; i++) {
        Difference difference = differences.items[i];
        if (difference.is_conflict) {
            return false;
        }
        Stretch at = {top.place + difference.theirs.start, top.place + difference.theirs.end};
        LIST_PUSH(arena, splices, (Splice){at, merge_slice(mine, difference.mine)});
    }
    return true;
}

bool patch_apply(Arena *arena, const json_t *patch, const Source *source, Str *text) {
    const json_t *hunks = json_object_get(patch, "hunks");
    if (str_equal(json_to_str(json_object_get(patch, "version")), version_of(arena, source))) {
        return apply_exactly(arena, hunks, source, text);
    }
    StrList lines = merge_lines_of(arena, source);
    Map index = index_lines(arena, lines);
    SpliceList splices = {0};
    for (size_t i = 0; i < json_array_size(hunks); i++) {
        if (!merge_hunk(json_array_get(hunks, i), lines, &index, &splices)) {
            return false;
        }
    }
    return merge_apply(arena, source, splices, text);
}
