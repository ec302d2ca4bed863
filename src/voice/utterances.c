// Who says what: the story's lines, each in the voices that may speak it.
#include "voice/voice.h"

// Whether the speaker was renamed, and has or had this name.
static bool has_gone_by(const Symbol *speaker, Str name) {
    for (size_t i = 0; i < speaker->former.count; i++) {
        if (str_equal_ignoring_case(speaker->former.items[i], name)) {
            return true;
        }
    }
    return speaker->former.count > 0 && str_equal_ignoring_case(speaker->name, name);
}

Str voice_after_renames(const Story *story, Str name) {
    const SymbolSort sorts[] = {SYMBOL_ENTITY, SYMBOL_KIND};
    Str voice = name;
    for (size_t i = 0; i < COUNT_OF(sorts); i++) {
        const SymbolList *speakers = &story->symbols[sorts[i]];
        for (size_t j = 0; j < speakers->count; j++) {
            const Symbol *speaker = speakers->items[j];
            if (str_equal_ignoring_case(speaker->voice, name)) {
                return name; // an old name may have passed to someone new
            }
            if (has_gone_by(speaker, name) && has_gone_by(speaker, speaker->voice)) {
                voice = speaker->voice;
            }
        }
    }
    return voice;
}

Map voice_all_voices(Arena *arena, const LineTable *table) {
    Map voices = {.arena = arena};
    for (size_t i = 0; i < table->count; i++) {
        for (size_t j = 0; j < table->lines[i].voices->count; j++) {
            map_insert(&voices, table->lines[i].voices->items[j], NULL);
        }
    }
    return voices;
}

UtteranceList voice_utterances(Arena *arena, const LineTable *table, const LineList *lines,
                               Str language, Str voice) {
    UtteranceList found = {0};
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = lines->items[i];
        for (size_t j = 0; j < line->voices->count; j++) {
            Str own = line->voices->items[j];
            if (voice.length == 0 || str_equal_ignoring_case(voice, own)) {
                LIST_PUSH(arena, &found,
                          (Utterance){line, language, own, lines_words(table, line, language)});
            }
        }
    }
    return found;
}

bool voice_cast(Arena *arena, const LineTable *table, const Line *line, Str language, Str voice,
                Utterance *utterance, Str *error) {
    LineList alone = {&line, 1, 1};
    UtteranceList found = voice_utterances(arena, table, &alone, language, voice);
    if (found.count == 1) {
        *utterance = found.items[0];
        return true;
    }
    Str voices = str_join(arena, line->voices->items, line->voices->count, STR(", "));
    if (line->voices->count == 0) {
        *error = str_format(arena, "nobody speaks `" STR_FMT "`", STR_ARG(line->id));
    } else if (found.count == 0) {
        *error = str_format(arena, "`" STR_FMT "` is spoken by %s, not by " STR_FMT,
                            STR_ARG(line->id), voices.data, STR_ARG(voice));
    } else {
        *error = str_format(arena, "`" STR_FMT "` is spoken by %s; say which with `--voice`",
                            STR_ARG(line->id), voices.data);
    }
    return false;
}

const Take *voice_chosen_take(const LineTable *table, const Utterance *utterance) {
    return catalog_chosen_take(catalog_voice(table->catalog, utterance->language, utterance->voice),
                               utterance->line->id);
}
