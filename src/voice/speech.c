// Scratch speech, from espeak-ng or the story's own program. A line's text goes to the program on
// its standard input or in a file, never among its arguments.
#include "voice/jobs.h"

#include "base/os.h"
#include "script/parse.h"

#include <inttypes.h>

#define VARIANT_FOLDER "!v/" // among espeak-ng's voices

static const DiagnosticKind not_allowed = {
    "command-not-allowed", SEVERITY_ERROR,
    "wilco.json names a program for scratch speech, which runs only with --allow-command."};

static const DiagnosticKind unknown_variant = {
    "unknown-variant", SEVERITY_ERROR, "wilco.json names a variant that espeak-ng does not have."};

static StrList espeak_command(Arena *arena, const VoiceSettings *settings, Str language) {
    Str base;
    Str region;
    str_cut(language, '-', &base, &region);
    Str accent_base;
    str_cut(settings->accent, '-', &accent_base, &region);
    Str tongue = str_equal_ignoring_case(base, accent_base) ? settings->accent : language;
    const Str words[] = {
        STR("espeak-ng"),
        STR("--stdin"),
        STR("-b1"),
        str_format(arena, "-v" STR_FMT "+" STR_FMT, STR_ARG(tongue), STR_ARG(settings->variant)),
        str_format(arena, "-p%.0f", settings->pitch),
        str_format(arena, "-s%.0f", settings->speed),
        str_format(arena, "-g%.0f", settings->gap / 10),
        STR("-a60"), // at its usual 100 some variants clip
        STR("-w{output}"),
    };
    return (StrList){arena_copy(arena, words, sizeof words), COUNT_OF(words), COUNT_OF(words)};
}

static StrList command_for(Arena *arena, const VoiceSettings *settings, Str language) {
    return settings->command.count > 0 ? settings->command
                                       : espeak_command(arena, settings, language);
}

static bool run_in(Arena *arena, const TakeJob *job, const char *folder, Audio *audio, Str *error) {
    const char *input = path_join(arena, folder, "line.txt");
    const char *output = path_join(arena, folder, "line.wav");
    const Str fills[][2] = {{STR("{input}"), str_from(input)},
                            {STR("{output}"), str_from(output)},
                            {STR("{language}"), job->index->language},
                            {STR("{voice}"), job->index->voice}};
    StrList command = command_for(arena, job->settings, job->index->language);
    const char **arguments = ARENA_ARRAY(arena, const char *, command.count + 1);
    Str text = str_concat(arena, job->speech, STR("\n"));
    for (size_t i = 0; i < command.count; i++) {
        Str word = command.items[i];
        if (str_contains(word, fills[0][0]) && !files_replace(arena, input, text, error)) {
            return false;
        }
        for (size_t j = 0; j < COUNT_OF(fills); j++) {
            word = str_replace(arena, word, fills[j][0], fills[j][1]);
        }
        arguments[i] = str_to_c(arena, word);
    }
    ProcessResult result;
    if (!os_run(arena, arguments, text, &result, error)) {
        return false;
    }
    if (result.status != 0) {
        Str said = str_trim(result.errors);
        *error = str_format(arena, "%s ended with status %d: " STR_FMT, arguments[0], result.status,
                            STR_ARG(str_slice(said, 0, str_span_until(said, "\r\n"))));
        return false;
    }
    if (!files_exists(output) && !files_replace(arena, output, result.output, error)) {
        return false;
    }
    if (!audio_read(arena, (AudioSource){output}, audio, error)) {
        *error = str_format(arena, "%s gave no speech: %s", arguments[0], error->data);
        return false;
    }
    return true;
}

bool voice_speak(Arena *arena, const TakeJob *job, Audio *audio, Str *error) {
    const char *folder = files_make_temporary_folder(arena, error);
    if (!folder) {
        return false;
    }
    bool spoken = run_in(arena, job, folder, audio, error);
    files_remove(arena, folder, NULL);
    return spoken;
}

// ---- Planning

// Without markup. What the game fills in is not known yet, so a word stands in for it.
static Str speech_of(Arena *arena, Str words) {
    Diagnostics ignored = {.arena = arena};
    const Node *text = script_parse_text(arena, words, (Span){0}, &ignored);
    Str visible = ignored.error_count == 0 ? lines_visible_text(arena, text) : words;
    return str_contains(words, STR("{")) ? str_replace(arena, visible, STR("#"), STR("X"))
                                         : visible;
}

static Str recipe_for(Arena *arena, const VoiceSettings *settings, const Utterance *utterance) {
    StrList command = command_for(arena, settings, utterance->language);
    Str parts[] = {str_join(arena, command.items, command.count, STR("\n")),
                   voice_describe_target(arena, &settings->target), utterance->words};
    return str_format(arena, RECIPE_SPEECH "%016" PRIx64,
                      str_hash(str_join(arena, parts, COUNT_OF(parts), STR("\n"))));
}

// Any take that a person recorded stays chosen, even a stale one.
static bool is_needed(Arena *arena, const LineTable *table, const Utterance *utterance,
                      Str recipe) {
    const Take *chosen = voice_chosen_take(table, utterance);
    if (!chosen || !voice_is_speech(chosen)) {
        return !chosen;
    }
    const VoiceIndex *index = catalog_voice(table->catalog, utterance->language, utterance->voice);
    const char *path = voice_take_path(arena, index, chosen);
    return !str_equal(chosen->recipe, recipe) || !path || !files_exists(path);
}

static void refuse_command(const TakeBatch *batch, const StrList *command) {
    Str shown = str_join(batch->arena, command->items, command->count, STR(" "));
    Diagnostic *added = diagnostics_add(batch->diagnostics, &not_allowed,
                                        project_config_span(batch->project, STR("command")),
                                        "this story wants to run `%s`", shown.data);
    diagnostics_set_fix(batch->diagnostics, added, "if you trust it, add `--allow-command`");
}

// espeak-ng speaks an unknown variant in its plain voice, without a word. If it cannot be run at
// all, each job will say so.
static void check_variants(const TakeBatch *batch) {
    static const char *const arguments[] = {"espeak-ng", "--voices=variant", NULL};
    Map wanted = {.arena = batch->arena};
    for (size_t i = 0; i < batch->jobs.count; i++) {
        if (batch->jobs.items[i].settings->command.count == 0) {
            map_insert(&wanted, batch->jobs.items[i].settings->variant, NULL);
        }
    }
    ProcessResult listed;
    Str error;
    if (wanted.count == 0 || !os_run(batch->arena, arguments, STR(""), &listed, &error) ||
        !str_contains(listed.output, STR(VARIANT_FOLDER))) {
        return;
    }
    for (size_t i = 0; i < wanted.count; i++) {
        Str variant = wanted.entries[i].key;
        Str entry = str_format(batch->arena, VARIANT_FOLDER STR_FMT " ", STR_ARG(variant));
        if (!str_contains(listed.output, entry)) {
            Diagnostic *added = diagnostics_add(
                batch->diagnostics, &unknown_variant, project_config_span(batch->project, variant),
                "espeak-ng has no variant `" STR_FMT "`", STR_ARG(variant));
            diagnostics_set_fix(batch->diagnostics, added,
                                "use a name that follows `" VARIANT_FOLDER
                                "` in `espeak-ng --voices=variant`");
        }
    }
}

void voice_plan_speech(TakeBatch *batch, const UtteranceList *utterances, bool allow_command) {
    Arena *scratch = arena_create();
    for (size_t i = 0; i < utterances->count; i++, arena_reset(scratch)) {
        const Utterance *utterance = &utterances->items[i];
        const VoiceSettings *settings = voice_batch_settings(batch, utterance->voice);
        Str recipe = settings ? recipe_for(scratch, settings, utterance) : STR("");
        if (!settings || !is_needed(scratch, batch->table, utterance, recipe)) {
            continue;
        }
        Str speech = speech_of(scratch, utterance->words);
        if (lines_count_words(speech) == 0) {
            continue; // untranslated, or only "..."
        }
        if (settings->command.count > 0 && !allow_command) {
            refuse_command(batch, &settings->command);
            continue;
        }
        TakeJob *job = voice_plan_take(batch, utterance);
        if (job) {
            job->speech = str_copy(batch->arena, speech);
            job->take.scratch = true;
            job->take.recipe = str_copy(batch->arena, recipe);
        }
    }
    arena_destroy(scratch);
    check_variants(batch);
}
