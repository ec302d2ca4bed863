// wilco voice export: hands the chosen takes to Wwise or FMOD.
#include "cli/voice/commands.h"

// Ends the sentence, with how many are not fit to ship.
static void print_unfinished(const LineTable *table, const UtteranceList *exported) {
    size_t counts[RECORDING_STATE_COUNT] = {0};
    for (size_t i = 0; i < exported->count; i++) {
        const Utterance *utterance = &exported->items[i];
        counts[catalog_recording_state(voice_chosen_take(table, utterance), utterance->words)]++;
    }
    for (RecordingState state = 0; state < RECORDING_FINAL; state++) {
        if (counts[state] > 0) {
            printf("; %zu %s", counts[state], catalog_recording_state_name(state));
        }
    }
    printf(".\n");
}

static int run(const Arguments *arguments) {
    const char *format = cli_value(arguments, "format", NULL);
    const char *output = cli_value(arguments, "output", NULL);
    if (!format || !output) {
        return cli_wrong_usage(arguments, "say what and where, as in `--format fmod -o dialogue`");
    }
    VoiceWork work;
    UtteranceList utterances;
    if (!voice_command_open(arguments, 0, &work) ||
        !voice_command_select(arguments, &work, &utterances)) {
        return CLI_FAILED;
    }
    const char *folder = path_join(arguments->arena, output, work.language.data);
    UtteranceList exported =
        voice_export(arguments->arena, work.story.table, &utterances,
                     strcmp(format, "fmod") == 0 ? MIDDLEWARE_FMOD : MIDDLEWARE_WWISE, folder,
                     &work.story.diagnostics);
    size_t unstamped = 0;
    for (size_t i = 0; i < exported.count; i++) {
        unstamped += !exported.items[i].line->stamped;
    }
    voice_command_warn_unstamped(&work, unstamped);
    int status = cli_report(&work.story.diagnostics, false);
    if (exported.count == 0) {
        return cli_fail("there are no takes to export");
    }
    printf("Wrote %zu of %zu line%s to %s", exported.count, utterances.count,
           cli_plural(utterances.count), folder);
    print_unfinished(work.story.table, &exported);
    return status;
}

static const CommandOption options[] = {
    VOICE_OPTIONS,
    {"format", 'f', "wwise|fmod", "A tab-delimited import for Wwise, or an audio table for FMOD"},
    {"output", 'o', "FOLDER", "Where to write; it gets a subfolder for the language"},
    LINE_FILTER_OPTIONS,
    {0},
};

const Command voice_export_command = {
    .name = "export",
    .summary = "Write the chosen takes for Wwise or FMOD",
    .operands = "[STORY]",
    .example = "wilco voice export --format wwise -o to-wwise\n"
               "wilco voice export --format fmod --lang de -o dialogue",
    .options = options,
    .run = run,
};
