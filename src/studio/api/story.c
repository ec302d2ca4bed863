// The story as a whole: what it holds, what is wrong with it, and its packs.
#include "studio/api/view.h"

#include "compiler/compiler.h"

#include <inttypes.h>

enum { MOST_NAMES = 20000 };

static int compare_entries(const void *a, const void *b) {
    return str_compare(((const MapEntry *)a)->key, ((const MapEntry *)b)->key);
}

static void count_names(Arena *arena, Map *counts, const Row *row, Facet facet, int step) {
    StrList names = {0};
    if (row != NULL) {
        row_facet_names(arena, row, facet, &names);
    }
    for (size_t i = 0; i < names.count; i++) {
        map_insert(counts, names.items[i], NULL)->number += (uint64_t)(int64_t)step;
    }
}

// Sections keep the story's order; other names are sorted.
static json_t *facet_counts(Arena *arena, const Snapshot *snapshot, Facet facet) {
    const Build *build = snapshot->build;
    Map counts = {.arena = arena};
    for (size_t i = 0; i < build->facets[facet].count; i++) {
        const MapEntry *entry = &build->facets[facet].entries[i];
        map_insert(&counts, entry->key, NULL)->number = ((const IndexList *)entry->value)->count;
    }
    for (size_t i = 0; i < snapshot->revised.count; i++) {
        const IntMapEntry *entry = &snapshot->revised.entries[i];
        count_names(arena, &counts, &build->rows.items[entry->key], facet, -1);
        count_names(arena, &counts, entry->value, facet, 1);
    }
    if (facet != FACET_SECTION) {
        arena_sort(counts.entries, counts.count, sizeof(MapEntry), compare_entries);
    }
    json_t *list = json_array();
    for (size_t i = 0; i < counts.count && i < MOST_NAMES; i++) {
        const MapEntry *entry = &counts.entries[i];
        if ((int64_t)entry->number > 0) {
            json_array_append_new(list, json_pack("{s:o,s:I}", "name", json_from_str(entry->key),
                                                  "lines", (json_int_t)entry->number));
        }
    }
    return list;
}

static json_t *list_files(const Build *build) {
    json_t *files = json_array();
    for (size_t i = 0; i < build->files.count; i++) {
        const StoryFile *file = build->files.entries[i].value;
        if (file->name.length > 0) {
            json_array_append_new(files,
                                  json_pack("{s:o,s:I,s:b,s:b}", "name", json_from_str(file->name),
                                            "lines", (json_int_t)file->rows.count, "broken",
                                            file->broken, "foreign", file->foreign));
        }
    }
    return files;
}

void api_get_story(Request *request) {
    Arena *arena = request->arena;
    const Snapshot *snapshot = workspace_snapshot(request->studio->workspace, arena);
    const Build *build = snapshot->build;
    json_t *languages = json_array();
    for (size_t i = 0; i < snapshot->table.catalog->locale_count; i++) {
        json_array_append_new(languages,
                              json_from_str(snapshot->table.catalog->locales[i]->language));
    }
    json_t *story = json_object();
    value_set_text(story, "name", build->project->config.name);
    value_set_text(story, "source_language", snapshot->table.source_language);
    json_object_set_new(story, "languages", languages);
    value_set_number(story, "lines",
                     (int64_t)bits_count(search_rows(arena, snapshot, &(Search){0})));
    value_set_number(story, "errors", (int64_t)build->diagnostics.error_count);
    value_set_number(story, "warnings", (int64_t)build->diagnostics.warning_count);
    json_object_set_new(story, "speakers", facet_counts(arena, snapshot, FACET_SPEAKER));
    json_object_set_new(story, "voices", facet_counts(arena, snapshot, FACET_VOICE));
    json_object_set_new(story, "sections", facet_counts(arena, snapshot, FACET_SECTION));
    json_object_set_new(story, "tags", facet_counts(arena, snapshot, FACET_TAG));
    json_object_set_new(story, "files", list_files(build));
    reply_json(request, 200, story);
}

void api_list_problems(Request *request) {
    size_t offset = 0;
    size_t limit = 0;
    if (!view_page(request, &offset, &limit)) {
        return;
    }
    const Diagnostics *all =
        &workspace_snapshot(request->studio->workspace, request->arena)->build->diagnostics;
    size_t left = offset < all->count ? all->count - offset : 0;
    json_t *problems =
        view_problems(request, left > 0 ? all->items + offset : NULL, left < limit ? left : limit);
    reply_json(request, 200,
               json_pack("{s:I,s:o}", "total", (json_int_t)all->count, "problems", problems));
}

// ---- Packs

typedef struct Pack {
    Str bytes;
    Str tag;
} Pack;

static bool brings_translations(const Project *project) {
    for (size_t i = 0; i < project->files.count; i++) {
        const Reading *reading = project->files.items[i].reading;
        if (reading != NULL && reading->translations.count > 0) {
            return true;
        }
    }
    return false;
}

static Str compile(Arena *arena, const Project *project, Str language, Diagnostics *diagnostics) {
    if (language.length == 0) {
        return project_pack(arena, project, diagnostics);
    }
    // The library holds only PO files, so translations that come with foreign files need a full
    // load.
    Project *whole = brings_translations(project) ? project_load(project->root, NULL) : NULL;
    bool is_sound = whole != NULL && whole->diagnostics.error_count == 0;
    Str bytes = project_text_pack(arena, is_sound ? whole : project, language, diagnostics);
    project_destroy(whole);
    return bytes;
}

// `language` is empty for the story's own pack. NULL after an error.
static const Pack *pack_of(Build *build, Str language, Diagnostics *diagnostics) {
    Arena *arena = build->packs.arena;
    os_mutex_lock(build->packing);
    Pack *pack = map_get(&build->packs, language);
    Str bytes = pack == NULL ? compile(arena, build->project, language, diagnostics) : STR("");
    if (bytes.length > 0) {
        pack = ARENA_NEW(arena, Pack);
        *pack = (Pack){bytes, str_format(arena, "%016" PRIx64, str_hash(bytes))};
        map_put(&build->packs, str_copy(arena, language), pack);
    }
    os_mutex_unlock(build->packing);
    return pack;
}

// The story's own spelling of a language that it has a text pack in; else empty.
static Str find_language(Arena *arena, const Project *project, Str typed) {
    StrList languages = project_languages(arena, project);
    for (size_t i = 0; i < languages.count; i++) {
        if (str_equal(languages.items[i], catalog_language_tag(arena, typed))) {
            return languages.items[i];
        }
    }
    return compiler_is_pseudo_language(typed) ? typed : STR("");
}

static void send_pack(Request *request, Str typed) {
    Workspace *workspace = request->studio->workspace;
    const Snapshot *latest = workspace_settled(workspace, request->arena);
    const Snapshot *sound = workspace_last_sound(workspace, request->arena);
    if (sound == NULL) {
        view_reply_problems(request, 422, "invalid", &latest->build->diagnostics);
        return;
    }
    Str language = find_language(request->arena, sound->build->project, typed);
    if (typed.length > 0 && language.length == 0) {
        reply_error(request, 404, "not-found", "the story is not translated into `%.64s`",
                    typed.data);
        return;
    }
    Diagnostics diagnostics = {.arena = request->arena};
    const Pack *pack = pack_of(sound->build, language, &diagnostics);
    if (pack == NULL) {
        view_reply_problems(request, 422, "invalid", &diagnostics);
    } else if (!reply_if_unchanged(request, pack->tag)) {
        reply_bytes(request, "application/octet-stream", pack->bytes);
    }
}

void api_get_pack(Request *request) {
    send_pack(request, STR(""));
}

void api_get_text_pack(Request *request) {
    send_pack(request, request_text(request, "language"));
}
