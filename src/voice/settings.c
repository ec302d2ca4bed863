// Reads what wilco.json says of audio and of each voice.
#include "voice/voice.h"

#include "base/json.h"

static const DiagnosticKind bad_setting = {
    "bad-voice-setting", SEVERITY_ERROR,
    "A setting under `audio` or `voices` in wilco.json is unknown, or has a wrong value."};

static bool read_format(Arena *arena, const json_t *value, void *field) {
    (void)arena;
    for (AudioFormat format = 0; format < AUDIO_FORMAT_COUNT; format++) {
        if (str_equal_ignoring_case(json_to_str(value), str_from(audio_format_name(format)))) {
            *(AudioFormat *)field = format;
            return true;
        }
    }
    return false;
}

static bool read_flag(Arena *arena, const json_t *value, void *field) {
    (void)arena;
    *(bool *)field = json_is_true(value);
    return json_is_boolean(value);
}

// espeak-ng makes a path of it.
static bool read_name(Arena *arena, const json_t *value, void *field) {
    *(Str *)field = str_copy(arena, json_to_str(value));
    return catalog_is_file_name(json_to_str(value));
}

static bool read_command(Arena *arena, const json_t *value, void *field) {
    StrList *words = field;
    *words = (StrList){0};
    for (size_t i = 0; json_is_string(json_array_get(value, i)); i++) {
        LIST_PUSH(arena, words, str_copy(arena, json_to_str(json_array_get(value, i))));
    }
    return json_is_array(value) && words->count == json_array_size(value);
}

typedef struct Setting {
    const char *name;
    size_t offset;
    double least, most;                                           // for a number
    bool (*read)(Arena *arena, const json_t *value, void *field); // for anything else
    const char *wanted;
} Setting;

#define FIELD(name) offsetof(VoiceSettings, name)

static const Setting known[] = {
    {"format", FIELD(target.format), .read = read_format, "\"flac\", \"wav\" or \"ogg\""},
    {"rate", FIELD(target.rate), AUDIO_LOWEST_RATE, AUDIO_HIGHEST_RATE},
    {"loudness", FIELD(target.loudness), -50, -5},
    {"peak", FIELD(target.peak), -20, 0},
    {"trim", FIELD(target.trim), .read = read_flag, "true or false"},
    {"variant", FIELD(variant), .read = read_name, "a variant of espeak-ng, such as \"f3\""},
    {"accent", FIELD(accent), .read = read_name, "a language of espeak-ng, such as \"en-us\""},
    {"pitch", FIELD(pitch), 0, 99},
    {"speed", FIELD(speed), 80, 450},
    {"gap", FIELD(gap), 0, 1000},
    {"command", FIELD(command), .read = read_command,
     "a list of words, such as [\"speak\", \"--to\", \"{output}\"]"},
};

static void read_setting(Arena *arena, const Project *project, const char *key, const json_t *value,
                         VoiceSettings *settings, Diagnostics *diagnostics) {
    Suggestion suggestion = {.wanted = str_from(key)};
    const Setting *setting = known;
    for (; setting < known + COUNT_OF(known) && strcmp(key, setting->name) != 0; setting++) {
        suggestion_consider(&suggestion, str_from(setting->name));
    }
    Span span = project_config_span(project, suggestion.wanted);
    double number = json_number_value(value);
    if (setting == known + COUNT_OF(known)) {
        Diagnostic *added =
            diagnostics_add(diagnostics, &bad_setting, span, "a voice has no setting `%s`", key);
        diagnostics_suggest(diagnostics, added, &suggestion);
    } else if (setting->read) {
        if (!setting->read(arena, value, (char *)settings + setting->offset)) {
            diagnostics_add(diagnostics, &bad_setting, span, "`%s` must be %s", key,
                            setting->wanted);
        }
    } else if (json_is_number(value) && number >= setting->least && number <= setting->most) {
        memcpy((char *)settings + setting->offset, &number, sizeof number);
    } else {
        diagnostics_add(diagnostics, &bad_setting, span, "`%s` must be a number from %g to %g", key,
                        setting->least, setting->most);
    }
}

// NULL if it is absent, or after an error.
static json_t *object_at(const Project *project, const json_t *parent, const char *key,
                         Diagnostics *diagnostics) {
    json_t *value = json_object_get(parent, key);
    if (value && !json_is_object(value)) {
        diagnostics_add(diagnostics, &bad_setting, project_config_span(project, str_from(key)),
                        "the settings of `%s` go between braces", key);
        return NULL;
    }
    return value;
}

// The key of a voice's entry in "voices", which may be another name of a renamed speaker.
static const char *key_of(Arena *arena, const Project *project, json_t *voices, Str voice) {
    const char *own = str_to_c(arena, voice);
    for (void *entry = json_object_get(voices, own) ? NULL : json_object_iter(voices); entry;
         entry = json_object_iter_next(voices, entry)) {
        const char *key = json_object_iter_key(entry);
        if (str_equal(voice_after_renames(project->story, str_from(key)), voice)) {
            return key;
        }
    }
    return own;
}

const VoiceSettings *voice_settings(Arena *arena, const Project *project, Str voice,
                                    Diagnostics *diagnostics) {
    // Voices that nobody has set up should still be told apart.
    static const char *const variants[] = {"m1", "f1", "m2", "f2", "m3", "f3", "m4", "f4", "m7"};
    uint64_t hash = str_hash(voice);
    VoiceSettings settings = {
        .target = {.format = AUDIO_FLAC, .rate = 48000, .loudness = -23, .peak = -1, .trim = true},
        .variant = str_from(variants[hash % COUNT_OF(variants)]),
        .pitch = (double)(35 + hash / COUNT_OF(variants) % 31),
        .speed = 165,
    };
    size_t errors = diagnostics->error_count;
    json_t *voices = object_at(project, project->config.json, "voices", diagnostics);
    json_t *const layers[] = {
        object_at(project, project->config.json, "audio", diagnostics),
        object_at(project, voices, key_of(arena, project, voices, voice), diagnostics)};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        for (void *entry = json_object_iter(layers[i]); entry;
             entry = json_object_iter_next(layers[i], entry)) {
            read_setting(arena, project, json_object_iter_key(entry), json_object_iter_value(entry),
                         &settings, diagnostics);
        }
    }
    return diagnostics->error_count == errors ? arena_copy(arena, &settings, sizeof settings)
                                              : NULL;
}
