// Lays two people's hunks side by side, and finds those that cannot both stand.
#include "studio/graph/merge.h"

#include "base/buffer.h"

enum { MINE, THEIRS, TAB_WIDTH = 4 };

typedef struct Side {
    StrList lines;
    HunkList hunks;
    size_t taken; // How many of the hunks have been dealt with.
} Side;

typedef struct Merger {
    StrList base;
    Side sides[2];
} Merger;

StrList merge_lines_of(Arena *arena, const Source *source) {
    StrList lines = {0};
    for (uint32_t line = 1; line <= source->line_count; line++) {
        LIST_PUSH(arena, &lines, source_line(source, line));
    }
    return lines;
}

StrList merge_slice(StrList lines, Stretch stretch) {
    size_t count = stretch_length(stretch);
    return (StrList){count > 0 ? lines.items + stretch.start : NULL, count, count};
}

static bool are_same(StrList a, StrList b) {
    bool same = a.count == b.count;
    for (size_t i = 0; same && i < a.count; i++) {
        same = str_equal(a.items[i], b.items[i]);
    }
    return same;
}

// ---- Which hunks clash

// That of the outermost of these lines; SIZE_MAX if all are blank.
static size_t indentation(StrList lines, Stretch stretch) {
    size_t least = SIZE_MAX;
    for (size_t i = stretch.start; i < stretch.end; i++) {
        Str line = lines.items[i];
        size_t margin = line.length - str_trim_start(line).length;
        size_t width = 0;
        for (size_t at = 0; at < margin; at++) {
            width += line.data[at] == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
        }
        least = margin < line.length && width < least ? width : least;
    }
    return least;
}

static bool is_rewording(const Merger *merger, const Side *side, Hunk hunk) {
    return stretch_length(hunk.old) == 1 && stretch_length(hunk.now) == 1 &&
           indentation(merger->base, hunk.old) == indentation(side->lines, hunk.now);
}

// Whether the lines that `second` adds would be indented under something that `first`, which is
// the other side's and just above, takes away or brings.
static bool would_adopt(const Merger *merger, int side, Hunk first, Hunk second) {
    const Side *upper = &merger->sides[side];
    const Side *lower = &merger->sides[!side];
    if (is_rewording(merger, upper, first) || is_rewording(merger, lower, second)) {
        return false;
    }
    for (size_t i = first.old.end; i < second.old.start; i++) {
        if (str_trim(merger->base.items[i]).length > 0) {
            return false;
        }
    }
    size_t added = SIZE_MAX;
    for (size_t i = second.now.start; i < second.now.end && added == SIZE_MAX; i++) {
        added = indentation(lower->lines, (Stretch){i, i + 1});
    }
    return added != SIZE_MAX && (added > indentation(merger->base, first.old) ||
                                 added > indentation(upper->lines, first.now));
}

// `first` is that side's, and does not start after `second`, which is the other's.
static bool clash(const Merger *merger, int side, Hunk first, Hunk second) {
    bool insert_together = second.old.end == first.old.start;
    return second.old.start < first.old.end || insert_together ||
           would_adopt(merger, side, first, second);
}

// ---- Comparing

static const Hunk *next_hunk(const Side *side) {
    return side->taken < side->hunks.count ? &side->hunks.items[side->taken] : NULL;
}

// Whose hunk comes next. An insertion comes before a change to the line below it.
static int next_side(const Merger *merger) {
    const Hunk *mine = next_hunk(&merger->sides[MINE]);
    const Hunk *theirs = next_hunk(&merger->sides[THEIRS]);
    if (mine == NULL || theirs == NULL) {
        return mine != NULL ? MINE : THEIRS;
    }
    if (mine->old.start != theirs->old.start) {
        return mine->old.start < theirs->old.start ? MINE : THEIRS;
    }
    return mine->old.end <= theirs->old.end ? MINE : THEIRS;
}

// Where a place of the base, which is past all the hunks taken, lies on that side.
static size_t follow(const Side *side, size_t place) {
    const Hunk *last = side->taken > 0 ? &side->hunks.items[side->taken - 1] : NULL;
    return last != NULL ? last->now.end + (place - last->old.end) : place;
}

// Takes the next hunk, and all that clash with it or with each other.
static Difference take_group(Merger *merger, bool has_changed[2]) {
    int side = next_side(merger);
    const Hunk *hunk = next_hunk(&merger->sides[side]);
    Difference group = {.base = hunk->old};
    group.mine.start = follow(&merger->sides[MINE], group.base.start);
    group.theirs.start = follow(&merger->sides[THEIRS], group.base.start);
    const Hunk *latest[2] = {0};
    do {
        latest[side] = hunk;
        has_changed[side] = true;
        merger->sides[side].taken++;
        group.base.end = hunk->old.end > group.base.end ? hunk->old.end : group.base.end;
        side = next_side(merger);
        hunk = next_hunk(&merger->sides[side]);
    } while (hunk != NULL && latest[!side] != NULL && clash(merger, !side, *latest[!side], *hunk));
    group.mine.end = follow(&merger->sides[MINE], group.base.end);
    group.theirs.end = follow(&merger->sides[THEIRS], group.base.end);
    return group;
}

DifferenceList merge_compare(Arena *arena, StrList base, StrList mine, StrList theirs) {
    Merger merger = {
        base, {{mine, align_lines(arena, base, mine)}, {theirs, align_lines(arena, base, theirs)}}};
    DifferenceList differences = {0};
    while (next_hunk(&merger.sides[MINE]) != NULL) {
        bool has_changed[2] = {0};
        Difference group = take_group(&merger, has_changed);
        group.is_conflict = has_changed[THEIRS];
        if (has_changed[MINE] &&
            !are_same(merge_slice(mine, group.mine), merge_slice(theirs, group.theirs))) {
            LIST_PUSH(arena, &differences, group);
        }
    }
    return differences;
}

// ---- Writing

static int compare_splices(const void *left, const void *right) {
    Stretch a = ((const Splice *)left)->at;
    Stretch b = ((const Splice *)right)->at;
    return a.start != b.start ? (a.start > b.start) - (a.start < b.start)
                              : (a.end > b.end) - (a.end < b.end);
}

// A line's end is written only once another line follows it.
typedef struct LineWriter {
    Buffer out;
    Str owed;
} LineWriter;

static void write_line(LineWriter *writer, Str line, Str end) {
    buffer_add(&writer->out, writer->owed);
    buffer_add(&writer->out, line);
    writer->owed = end;
}

static void copy_lines(LineWriter *writer, const Source *source, Stretch lines) {
    for (size_t i = lines.start; i < lines.end; i++) {
        Str line = source_line(source, (uint32_t)i + 1);
        write_line(writer, line,
                   i + 1 < source->line_count
                       ? str_slice(source->text, source->line_starts[i] + line.length,
                                   source->line_starts[i + 1])
                       : source->newline);
    }
}

bool merge_apply(Arena *arena, const Source *source, SpliceList splices, Str *text) {
    LIST_SORT(&splices, compare_splices);
    LineWriter writer = {.out.arena = arena};
    size_t copied = 0;
    for (size_t i = 0; i < splices.count; i++) {
        const Splice *splice = &splices.items[i];
        if (splice->at.start < copied) {
            return false;
        }
        copy_lines(&writer, source, (Stretch){copied, splice->at.start});
        for (size_t j = 0; j < splice->lines.count; j++) {
            write_line(&writer, splice->lines.items[j], source->newline);
        }
        copied = splice->at.end;
    }
    copy_lines(&writer, source, (Stretch){copied, source->line_count});
    *text = buffer_str(&writer.out);
    return true;
}
