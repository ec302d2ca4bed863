// Opens the files that a foreign file refers to, without ever leaving the story's folder.
#include "readers/reader.h"

#include "base/unicode.h"
#include "readers/story_names.h"

static const Map *listing_of(Reader *reader, const char *folder) {
    Map *listing = map_get(&reader->story->listings, str_from(folder));
    if (!listing) {
        listing = ARENA_NEW(reader->arena, Map);
        listing->arena = reader->arena;
        PathList names = {0};
        files_list(reader->arena, folder, &names, NULL);
        for (size_t i = 0; i < names.count; i++) {
            Str folded = unicode_fold_case(reader->arena, str_from(names.items[i]));
            map_put(listing, folded, names.items[i]);
        }
        map_put(&reader->story->listings, str_from(folder), listing);
    }
    return listing;
}

// These files were written where the case of a name does not matter.
static const char *spelled_as_on_disk(Reader *reader, Str relative) {
    const char *path = reader->root;
    for (Str part; str_next_field(&relative, '/', &part);) {
        const char *name = str_to_c(reader->arena, part);
        if (!files_exists(path_join(reader->arena, path, name))) {
            const char *found =
                map_get(listing_of(reader, path), unicode_fold_case(reader->arena, part));
            name = found ? found : name;
        }
        path = path_join(reader->arena, path, name);
    }
    return path;
}

static bool is_inside(Arena *arena, const char *folder, const char *path) {
    return path_inside(arena, folder, str_from(path_relative(arena, folder, path))) != NULL;
}

// NULL if it lies outside the root.
static const char *locate(Reader *reader, const char *folder, Str relative) {
    Arena *arena = reader->arena;
    const char *name = str_replace(arena, relative, STR("\\"), STR("/")).data;
    const char *path = path_normalize(arena, path_join(arena, folder, name));
    if (relative.length == 0 || path_is_absolute(name) || !is_inside(arena, reader->root, path)) {
        return NULL;
    }
    if (!files_exists(path)) {
        path = spelled_as_on_disk(reader, str_from(path_relative(arena, reader->root, path)));
        if (!is_inside(arena, reader->root, path)) {
            return NULL;
        }
    }
    LIST_PUSH(arena, &reader->reading->side_files, path);
    return path;
}

const Source *reader_side_file(Reader *reader, const char *folder, Str relative) {
    const char *path = locate(reader, folder, relative);
    if (!path || files_info(path).kind != FILE_REGULAR) {
        return NULL;
    }
    Source *source = map_get(&reader->story->side_files, str_from(path));
    if (!source) {
        source = source_read(reader->arena, path, NULL);
        map_put(&reader->story->side_files, str_from(path), source);
    }
    return source;
}

static bool is_first_visit(Reader *reader, const char *path) {
    bool added;
    map_insert(&reader->opened, str_from(path_resolve(reader->arena, path)), &added);
    return added;
}

const Source *reader_include(Reader *reader, const char *folder, Str relative, Span place) {
    if (reader->opened.count == 0) {
        is_first_visit(reader, reader->source->path);
    }
    const char *path = locate(reader, folder, relative);
    const char *problem = NULL;
    if (!path || !is_inside(reader->arena, reader->include_root, path)) {
        problem = "lies outside the story's folder";
    } else if (files_info(path).kind != FILE_REGULAR) {
        problem = "is missing";
    } else if (!is_first_visit(reader, path)) {
        problem = "has been read already";
    }
    if (problem) {
        reader_report(reader, &reader_broken_link, place, "`" STR_FMT "` %s, so it is not included",
                      STR_ARG(relative), problem);
        return NULL;
    }
    return diagnostics_read_source(reader->diagnostics, reader->arena, path);
}
