// wilco voice synth: makes scratch speech.
#include "base/os.h"
#include "cli/voice/commands.h"

static int run(const Arguments *arguments) {
    VoiceWork work;
    UtteranceList utterances;
    if (!voice_command_open(arguments, 0, &work) ||
        !voice_command_select(arguments, &work, &utterances)) {
        return CLI_FAILED;
    }
    if (cli_flag(arguments, "prune")) {
        if (work.story.project->is_single_file) {
            return cli_fail("`--prune` must know every line; name the story's folder");
        }
        size_t count = voice_prune_speech(arguments->arena, work.story.table, work.language,
                                          work.voice, &work.story.diagnostics);
        printf("Removed %zu take%s.\n", count, cli_plural(count));
    }
    voice_plan_speech(&work.batch, &utterances, cli_flag(arguments, "allow-command"));
    if (work.batch.jobs.count == 0 && work.story.diagnostics.error_count == 0) {
        printf("Nothing to make.\n");
        return cli_report(&work.story.diagnostics, false);
    }
    os_catch_stop(); // so that Ctrl-C keeps what has been made
    return voice_command_run_batch(&work, false);
}

static const CommandOption options[] = {
    VOICE_OPTIONS,
    {"allow-command", 0, NULL, "Let the speech program that wilco.json names run"},
    {"prune", 0, NULL, "Also remove the scratch speech of lines that are gone or recast"},
    LINE_FILTER_OPTIONS,
    {0},
};

const Command voice_synth_command = {
    .name = "synth",
    .summary = "Make scratch speech for every line that has no recording",
    .operands = "[STORY]",
    .description = "Speaks each line in each voice that may say it, with espeak-ng. It makes only "
                   "what is missing or changed, and never replaces what a person recorded.",
    .example = "wilco voice synth examples/robots\n"
               "wilco voice synth --lang de --voice Abel",
    .options = options,
    .run = run,
};
