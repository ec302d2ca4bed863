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

// Of its file, its Wwise sound and its event.
static Str name_of(Arena *arena, const Utterance *utterance) {
    const Str parts[] = {utterance->voice, utterance->line->id};
    return plain_name(arena, str_join(arena, parts, COUNT_OF(parts), STR("_")));
}

static const char *file_of(Arena *arena, const Utterance *utterance) {
    return str_concat(arena, name_of(arena, utterance), STR(".wav")).data;
}

// The file is found beside the list, and the sound goes under the importer's destination, so the
// list suits any machine, and Wwise before and after 2025.1 renamed its hierarchy. Notes start with
// the voice, so that a spreadsheet takes no line for a formula.
static Str wwise_list(Arena *arena, const UtteranceList *exported) {
    Buffer list = {.arena = arena};
    buffer_add_c(&list, "Audio File\tObject Path\tEvent\tNotes\r\n");
    for (size_t i = 0; i < exported->count; i++) {
        const Utterance *utterance = &exported->items[i];
        const char *name = name_of(arena, utterance).data;
        buffer_printf(&list,
                      "%s\t<Virtual Folder>%s\\<Sound Voice>%s"
                      "\t\\Events\\Default Work Unit\\Play_%s\t" STR_FMT ": %s\r\n",
                      file_of(arena, utterance), plain_name(arena, utterance->voice).data, name,
                      name, STR_ARG(utterance->voice), plain_field(arena, utterance->words).data);
    }
    return buffer_str(&list);
}

// FMOD leaves out of a bank whatever is not listed, so this has what earlier exports wrote too.
static Str fmod_list(Arena *arena, const Map *owners, const char *folder) {
    Buffer list = {.arena = arena};
    for (size_t i = 0; i < owners->count; i++) {
        const Utterance *utterance = owners->entries[i].value;
        const char *file = file_of(arena, utterance);
        if (files_exists(path_join(arena, folder, file))) {
            buffer_printf(&list, STR_FMT "/" STR_FMT ",%s\n", STR_ARG(utterance->voice),
                          STR_ARG(utterance->line->id), file);
        }
    }
    return buffer_str(&list);
}

// From each name, without case, to the story's first recorded utterance that has it.
static Map find_owners(Arena *arena, const LineTable *table, Str language) {
    LineList lines = {0};
    for (size_t i = 0; i < table->count; i++) {
        LIST_PUSH(arena, &lines, &table->lines[i]);
    }
    UtteranceList all = voice_utterances(arena, table, &lines, language, STR(""));
    Map owners = {.arena = arena};
    for (size_t i = 0; i < all.count; i++) {
        if (voice_chosen_take(table, &all.items[i])) {
            Str name = unicode_fold_case(arena, name_of(arena, &all.items[i]));
            MapEntry *owner = map_insert(&owners, name, NULL);
            owner->value = owner->value ? owner->value : &all.items[i];
        }
    }
    return owners;
}

static bool convert(const LineTable *table, const Utterance *utterance, const char *folder,
                    Diagnostics *diagnostics) {
    Arena *arena = arena_create();
    const VoiceIndex *index = catalog_voice(table->catalog, utterance->language, utterance->voice);
    const char *from = voice_take_path(arena, index, voice_chosen_take(table, utterance));
    const char *to = path_join(arena, folder, file_of(arena, utterance));
    Str error = STR("a take's file leads out of the voice's folder");
    Audio audio;
    bool written = from && audio_read(arena, (AudioSource){from}, &audio, &error) &&
                   files_replace(arena, to, audio_encode(arena, &audio, AUDIO_WAV), &error);
    if (!written) {
        diagnostics_add_for_file(diagnostics, &not_exported,
                                 from ? str_to_c(diagnostics->arena, str_from(from)) : index->path,
                                 "%s", error.data);
    }
    arena_destroy(arena);
    return written;
}

UtteranceList voice_export(Arena *arena, const LineTable *table, const UtteranceList *utterances,
                           Middleware middleware, const char *folder, Diagnostics *diagnostics) {
    UtteranceList exported = {0};
    if (utterances->count == 0) {
        return exported;
    }
    Map owners = find_owners(arena, table, utterances->items[0].language);
    for (size_t i = 0; i < utterances->count; i++) {
        const Utterance *utterance = &utterances->items[i];
        if (!voice_chosen_take(table, utterance)) {
            continue;
        }
        Str name = name_of(arena, utterance);
        const Utterance *owner = map_get(&owners, unicode_fold_case(arena, name));
        if (owner->line != utterance->line || !str_equal(owner->voice, utterance->voice)) {
            diagnostics_add(diagnostics, &not_exported, utterance->line->span,
                            "another line is exported as `%s` too; change this id", name.data);
        } else if (convert(table, utterance, folder, diagnostics)) {
            LIST_PUSH(arena, &exported, *utterance);
        }
    }
    bool is_fmod = middleware == MIDDLEWARE_FMOD;
    Str error = {0};
    if (exported.count > 0 &&
        !files_replace(arena, path_join(arena, folder, is_fmod ? "keys.txt" : "wwise.txt"),
                       is_fmod ? fmod_list(arena, &owners, folder) : wwise_list(arena, &exported),
                       &error)) {
        diagnostics_add_for_file(diagnostics, &not_exported, NULL, "%s", error.data);
    }
    return exported;
}
