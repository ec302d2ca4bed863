// Reads and writes .layout files.
#include "project/layout.h"

#include <inttypes.h>

#define LAYOUT_HEADING "wilco layout "

// Other tools draw smaller boxes than these, so their positions are spread out.
enum { LAYOUT_VERSION = 1, FOREIGN_SPREAD = 3 };

static int64_t clamp(double value) {
    return value > LAYOUT_MAX_COORDINATE    ? LAYOUT_MAX_COORDINATE
           : value > -LAYOUT_MAX_COORDINATE ? (int64_t)value
                                            : -LAYOUT_MAX_COORDINATE;
}

void layout_put(BoxLayout *layout, Str id, Spot spot) {
    spot = (Spot){clamp((double)spot.x), clamp((double)spot.y), spot.collapsed};
    map_put(&layout->spots, id, arena_copy(layout->spots.arena, &spot, sizeof spot));
}

static Str next_word(Str *rest) {
    Str text = str_trim_start(*rest);
    size_t length = str_span_until(text, " \t");
    *rest = str_skip(text, length);
    return str_slice(text, 0, length);
}

static void read_line(BoxLayout *layout, Str line) {
    int64_t version = 0;
    if (str_take_prefix(&line, STR(LAYOUT_HEADING)) && str_to_int(str_trim(line), &version)) {
        layout->is_too_new |= version > LAYOUT_VERSION;
        return;
    }
    Str id = next_word(&line);
    Spot spot = {0};
    if (str_to_int(next_word(&line), &spot.x) && str_to_int(next_word(&line), &spot.y)) {
        spot.collapsed = str_is(next_word(&line), "collapsed");
        layout_put(layout, id, spot);
    }
}

BoxLayout layout_read(Arena *arena, const ProjectFile *file) {
    BoxLayout layout = {path_with_extension(arena, file->source->path, ".layout"),
                        {.arena = arena}};
    for (size_t i = 0; file->reading != NULL && i < file->reading->positions.count; i++) {
        ReaderPosition seed = file->reading->positions.items[i];
        if (map_find(&layout.spots, seed.container) == NULL) {
            layout_put(&layout, seed.container,
                       (Spot){clamp(seed.x * FOREIGN_SPREAD), clamp(seed.y * FOREIGN_SPREAD)});
        }
    }
    const Source *source = source_read(arena, layout.path, NULL);
    Str rest = source != NULL ? source->text : STR("");
    for (Str line; !layout.is_too_new && str_next_line(&rest, &line);) {
        read_line(&layout, str_trim(line));
    }
    return layout;
}

void layout_copy(BoxLayout *layout, Str old_name, Str new_name) {
    for (size_t i = 0, count = layout->spots.count; i < count; i++) {
        MapEntry entry = layout->spots.entries[i];
        if (str_take_prefix(&entry.key, old_name) && str_span_until(entry.key, ".>") == 0) {
            map_put(&layout->spots, str_concat(layout->spots.arena, new_name, entry.key),
                    entry.value);
        }
    }
}

void layout_prune(BoxLayout *layout, const Story *story) {
    for (size_t i = 0; i < layout->spots.count; i++) {
        MapEntry *entry = &layout->spots.entries[i];
        Str name = str_slice(entry->key, 0, str_span_until(entry->key, ">"));
        if (story_find(story, SYMBOL_CONVERSATION, name) == NULL &&
            story_find(story, SYMBOL_NODE, name) == NULL) {
            entry->value = NULL;
        }
    }
}

bool layout_write(const BoxLayout *layout, Str *error) {
    Arena *arena = layout->spots.arena;
    if (layout->is_too_new) {
        *error = str_format(arena, "%s was written by a later Wilco", path_name(layout->path));
        return false;
    }
    StrList lines = {0};
    for (size_t i = 0; i < layout->spots.count; i++) {
        const MapEntry *entry = &layout->spots.entries[i];
        const Spot *spot = entry->value;
        if (spot != NULL) {
            LIST_PUSH(arena, &lines,
                      str_format(arena, STR_FMT " %" PRId64 " %" PRId64 "%s\n", STR_ARG(entry->key),
                                 spot->x, spot->y, spot->collapsed ? " collapsed" : ""));
        }
    }
    LIST_SORT(&lines, str_compare_items);
    Str text = str_format(arena, LAYOUT_HEADING "%d\n%s", LAYOUT_VERSION,
                          str_join(arena, lines.items, lines.count, STR("")).data);
    return files_replace(arena, layout->path, text, error);
}
