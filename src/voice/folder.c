// Names the files in a voice's folder, and keeps them in step with its index.
#include "voice/jobs.h"

static const DiagnosticKind unwritable_take = {"unwritable-take", SEVERITY_ERROR,
                                               "A take's file cannot be moved into its place."};

const char *voice_take_path(Arena *arena, const VoiceIndex *index, const Take *take) {
    return path_inside(arena, index->folder, take->file);
}

static Str numbered_file(Arena *arena, const char *folder, const Take *take,
                         const char *extension) {
    return str_format(arena, "%s/" STR_FMT ".%u.%s", folder, STR_ARG(take->id), take->number,
                      extension);
}

bool voice_has_file(Arena *arena, const VoiceIndex *index, Str file) {
    return files_exists(path_join(arena, index->folder, str_to_c(arena, file)));
}

// A file that no take names may be left from a merge or a kill, and is never written over.
void voice_name_take(Arena *arena, TakeJob *job, uint32_t after) {
    Take *take = &job->take;
    take->number = after;
    for (const Take *other = catalog_takes(job->index, take->id); other; other = other->next) {
        take->number = other->number > after ? other->number : after;
    }
    const char *extension = audio_format_name(job->settings->target.format);
    do {
        take->number++;
        take->file = numbered_file(arena, "takes", take, extension);
    } while (voice_has_file(arena, job->index, take->file));
}

bool voice_write_file(Arena *arena, const VoiceIndex *index, Str file, Str bytes, Str *error) {
    const char *path = path_inside(arena, index->folder, file);
    if (!path) {
        *error = str_format(arena, STR_FMT " leads out of %s", STR_ARG(file), index->folder);
    }
    return path && files_replace(arena, path, bytes, error);
}

// ---- Putting chosen takes in their place

// Where a take belongs, if it is now where the other sort belongs. Empty otherwise: a file that
// someone named by hand stays as it is.
static Str new_place(Arena *arena, const Take *take, bool chosen) {
    const char *extension = path_extension(str_to_c(arena, take->file));
    if (!extension[0]) {
        return STR("");
    }
    Str in_front = str_concat(arena, take->id, str_from(extension));
    Str behind = numbered_file(arena, "takes", take, extension + 1);
    if (!str_equal(take->file, chosen ? behind : in_front)) {
        return STR("");
    }
    return chosen ? in_front : behind;
}

// Copies, saves the index, and only then removes the originals.
static bool move_takes(Arena *arena, VoiceIndex *index, bool chosen, Diagnostics *diagnostics) {
    Arena *scratch = arena_create_child(arena);
    PathList left = {0};
    Str error = {0};
    for (size_t i = 0; i < index->count && error.length == 0; i++) {
        for (Take *take = index->lines[i]; take && error.length == 0; take = take->next) {
            arena_reset(scratch);
            bool is_turn = (take == catalog_chosen_take(index, take->id)) == chosen;
            Str place = is_turn ? new_place(scratch, take, chosen) : STR("");
            const char *path = place.length > 0 ? voice_take_path(arena, index, take) : NULL;
            Str bytes;
            if (path && files_exists(path) && !voice_has_file(scratch, index, place) &&
                files_read(scratch, path, LARGEST_FILE, &bytes, &error) &&
                voice_write_file(scratch, index, place, bytes, &error)) {
                LIST_PUSH(arena, &left, path);
                take->file = str_copy(index->arena, place);
            }
        }
    }
    if (error.length > 0) {
        diagnostics_add_for_file(diagnostics, &unwritable_take, index->path, "%s", error.data);
    }
    if (!catalog_save_voice(index, diagnostics)) {
        return false;
    }
    for (size_t i = 0; i < left.count; i++) {
        files_remove(arena, left.items[i], NULL);
    }
    return error.length == 0;
}

bool voice_save_index(VoiceIndex *index, Diagnostics *diagnostics) {
    Arena *arena = arena_create();
    bool saved = catalog_save_voice(index, diagnostics) &&
                 move_takes(arena, index, false, diagnostics) &&
                 move_takes(arena, index, true, diagnostics);
    arena_destroy(arena);
    return saved;
}
