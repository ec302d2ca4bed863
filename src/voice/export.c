// Hands the chosen takes to audio middleware: Wwise's tab-delimited import, or an FMOD audio table.
#include "voice/voice.h"

#include "base/unicode.h"

static const DiagnosticKind not_exported = {"take-not-exported", SEVERITY_ERROR,
                                            "A take cannot be read or written, and was left out."};

// Wwise allows little else in an event's name.
static Str plain_name(Arena *arena, Str name) {
    Buffer out = {.arena = arena};
    for (size_t at = 0; at < name.length;) {
        uint32_t next = unicode_next(name, &at);
        buffer_add_code_point(&out, unicode_is_letter(next) || unicode_is_digit(next) ? next : '_');
    }
    return buffer_str(&out);
}

// The format has no way to quote a field.
static Str plain_field(Arena *arena, Str text) {
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < text.length; i++) {
        char byte = text.data[i];
        buffer_add_char(&out, (char)((unsigned char)byte < ' ' ? ' ' : byte == '"' ? '\'' : byte));
    }
    return buffer_str(&out);
}

static void add_row(Buffer *list, Middleware middleware, const Utterance *utterance, Str name,
                    const char *path) {
    Arena *arena = list->arena;
    if (middleware == MIDDLEWARE_FMOD) {
        buffer_printf(list, STR_FMT "/" STR_FMT ",%s.wav\n", STR_ARG(utterance->voice),
                      STR_ARG(utterance->line->id), name.data);
        return;
    }
    // Notes start with the voice, so that a spreadsheet takes no line for a formula.
    buffer_printf(list,
                  "%s\t\\Actor-Mixer Hierarchy\\Default Work Unit\\<Actor-Mixer>%s\\<Sound Voice>%s"
                  "\t\\Events\\Default Work Unit\\Play_%s\t" STR_FMT ": %s\r\n",
                  path_resolve(arena, path), plain_name(arena, utterance->voice).data, name.data,
                  name.data, STR_ARG(utterance->voice), plain_field(arena, utterance->words).data);
}

static void convert(const VoiceIndex *index, const Take *take, const char *to,
                    Diagnostics *diagnostics) {
    Arena *arena = arena_create();
    const char *from = voice_take_path(arena, index, take);
    Str error = STR("a take's file leads out of the voice's folder");
    Audio audio;
    if (!from || !audio_read(arena, from, (AudioRange){0}, &audio, &error) ||
        !files_replace(arena, to, audio_encode(arena, &audio, AUDIO_WAV), &error)) {
        diagnostics_add_for_file(diagnostics, &not_exported,
                                 from ? str_to_c(diagnostics->arena, str_from(from)) : index->path,
                                 "%s", error.data);
    }
    arena_destroy(arena);
}

size_t voice_export(Arena *arena, const LineTable *table, const UtteranceList *utterances,
                    Middleware middleware, const char *folder, Diagnostics *diagnostics) {
    Buffer list = {.arena = arena};
    if (middleware == MIDDLEWARE_WWISE) {
        buffer_add_c(&list, "Audio File\tObject Path\tEvent\tNotes\r\n");
    }
    Map names = {.arena = arena};
    size_t count = 0;
    for (size_t i = 0; i < utterances->count; i++) {
        const Utterance *utterance = &utterances->items[i];
        const Take *take = voice_chosen_take(table, utterance);
        if (!take) {
            continue;
        }
        const Str parts[] = {utterance->voice, take->id};
        Str name = plain_name(arena, str_join(arena, parts, COUNT_OF(parts), STR("_")));
        const char *path = path_join(arena, folder, str_concat(arena, name, STR(".wav")).data);
        size_t errors = diagnostics->error_count;
        bool is_new = false;
        map_insert(&names, unicode_fold_case(arena, name), &is_new);
        if (is_new) {
            convert(catalog_voice(table->catalog, utterance->language, utterance->voice), take,
                    path, diagnostics);
        } else {
            diagnostics_add(diagnostics, &not_exported, utterance->line->span,
                            "another line is exported as `%s` too; change this id", name.data);
        }
        if (diagnostics->error_count == errors) {
            add_row(&list, middleware, utterance, name, path);
            count++;
        }
    }
    const char *name = middleware == MIDDLEWARE_FMOD ? "keys.txt" : "wwise.txt";
    Str error = {0};
    if (count > 0 &&
        !files_replace(arena, path_join(arena, folder, name), buffer_str(&list), &error)) {
        diagnostics_add_for_file(diagnostics, &not_exported, NULL, "%s", error.data);
    }
    return count;
}
