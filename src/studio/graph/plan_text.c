// The actions that work on a file's lines, and merge with what others have done: typing and
// undoing.
#include "studio/graph/plan.h"

#include "studio/graph/merge.h"

#include <inttypes.h>

static void replace_text(Plan *plan, const ProjectFile *file, Str text) {
    plan_add(plan, (Edit){{file->source, 0, (uint32_t)file->source->text.length}, text});
}

// ---- Typing

static StrList typed_lines(const Plan *plan, const char *name) {
    return merge_lines_of(plan->arena, source_from_text(plan->arena, "", plan_field(plan, name)));
}

static Str joined(Arena *arena, StrList lines, Stretch stretch) {
    Buffer text = {.arena = arena};
    for (size_t i = stretch.start; i < stretch.end; i++) {
        buffer_printf(&text, STR_FMT "\n", STR_ARG(lines.items[i]));
    }
    return buffer_str(&text);
}

// A choice holds only for as long as both sides say what they did when it was made.
static Conflict describe(Arena *arena, Difference difference, StrList mine, StrList theirs) {
    Conflict conflict = {.line = difference.mine.start + 1,
                         .mine = joined(arena, mine, difference.mine),
                         .theirs = joined(arena, theirs, difference.theirs)};
    conflict.id = str_format(arena, "%zu-%" PRIx64, difference.base.start,
                             str_hash(conflict.mine) * 31 + str_hash(conflict.theirs));
    return conflict;
}

// For keeping both sides: an id that each has stays with theirs.
static StrList without_shared_ids(Arena *arena, StrList mine, Str theirs) {
    StrList lines = {0};
    for (size_t i = 0; i < mine.count; i++) {
        Str line = mine.items[i];
        size_t start = str_find(line, STR(" #id:"));
        Str id = str_concat(arena, str_skip(line, start), STR("\n"));
        LIST_PUSH(arena, &lines, str_contains(theirs, id) ? str_slice(line, 0, start) : line);
    }
    return lines;
}

bool plan_type(Plan *plan, const Node *row) {
    (void)row;
    Arena *arena = plan->arena;
    const Source *source = plan->file->source;
    StrList mine = typed_lines(plan, "script");
    StrList theirs = merge_lines_of(arena, source);
    DifferenceList differences = merge_compare(arena, typed_lines(plan, "was"), mine, theirs);
    SpliceList splices = {0};
    for (size_t i = 0; i < differences.count; i++) {
        Difference difference = differences.items[i];
        Splice splice = {difference.theirs, merge_slice(mine, difference.mine)};
        Str keep = STR("mine");
        if (difference.is_conflict) {
            Conflict conflict = describe(arena, difference, mine, theirs);
            keep =
                json_to_str(json_object_get(json_object_get(plan->wish, "keep"), conflict.id.data));
            if (keep.length == 0) {
                LIST_PUSH(arena, &plan->conflicts, conflict);
            }
        }
        if (str_is(keep, "both")) {
            splice.at.start = splice.at.end;
            splice.lines =
                without_shared_ids(arena, splice.lines, joined(arena, theirs, difference.theirs));
        }
        if (!str_is(keep, "theirs")) {
            LIST_PUSH(arena, &splices, splice);
        }
    }
    if (plan->conflicts.count > 0) {
        return plan_refuse_as_conflict(plan, plan->file->name);
    }
    merge_apply(arena, source, splices, &plan->merged);
    replace_text(plan, plan->file, plan->merged);
    return true;
}

// ---- Undoing

bool plan_patch(Plan *plan, const Node *row) {
    (void)row;
    const json_t *patches = json_object_get(plan->wish, "patches");
    for (size_t i = 0; i < json_array_size(patches); i++) {
        const json_t *patch = json_array_get(patches, i);
        Str name = json_to_str(json_object_get(patch, "file"));
        const ProjectFile *file = plan_find_script(plan, name);
        Str text = {0};
        if (file == NULL || !patch_apply(plan->arena, patch, file->source, &text)) {
            return plan_refuse_as_conflict(plan, name.data);
        }
        replace_text(plan, file, text);
        plan->removes_file |= file == plan->file && text.length == 0 &&
                              json_is_true(json_object_get(patch, "removes_file"));
    }
    return true;
}
