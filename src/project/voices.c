// The indexes are read here rather than taken from the project's catalog, which may be skipped.
#include "project/voices.h"

#include "base/files.h"

// What is filed under one name, in every language.
typedef struct Holding {
    size_t final, all;
} Holding;

static Holding holding_of(Arena *arena, const char *root, Str voice) {
    PathList languages = {0};
    files_list(arena, path_join(arena, root, "voice"), &languages, NULL);
    Catalog *catalog = catalog_new(arena, root);
    Holding holding = {0};
    for (size_t i = 0; i < languages.count; i++) {
        VoiceIndex *index = catalog_add_voice(catalog, str_from(languages.items[i]), voice);
        Str bytes;
        if (!index || !files_read(arena, index->path, SOURCE_SIZE_LIMIT, &bytes, NULL)) {
            continue;
        }
        catalog_read_voice(index, bytes, &(Diagnostics){.arena = arena});
        for (size_t j = 0; j < index->count; j++) {
            for (const Take *take = index->lines[j]; take; take = take->next) {
                holding.final += !take->scratch;
                holding.all++;
            }
        }
    }
    return holding;
}

static bool has_voice_option(const Symbol *speaker) {
    while (speaker && !node_option(speaker->declaration, OPTION_VOICE)) {
        speaker = speaker->owner;
    }
    return speaker != NULL;
}

// Scratch speech may have been made under the new name before `was` was written, so the name with
// the most final takes wins.
static void follow(Arena *arena, const char *root, Symbol *speaker) {
    Holding most = holding_of(arena, root, speaker->name);
    for (size_t i = 0; i < speaker->former.count; i++) {
        Holding old = holding_of(arena, root, speaker->former.items[i]);
        if (old.final > most.final || (most.all == 0 && old.all > 0)) {
            most = old;
            speaker->voice = speaker->former.items[i];
        }
    }
}

void voices_follow_renames(Project *project) {
    const SymbolSort sorts[] = {SYMBOL_ENTITY, SYMBOL_KIND};
    for (size_t i = 0; i < COUNT_OF(sorts); i++) {
        const SymbolList *speakers = &project->story->symbols[sorts[i]];
        for (size_t j = 0; j < speakers->count; j++) {
            if (speakers->items[j]->former.count > 0 && !has_voice_option(speakers->items[j])) {
                Arena *scratch = arena_create();
                follow(scratch, project->root, speakers->items[j]);
                arena_destroy(scratch);
            }
        }
    }
}
