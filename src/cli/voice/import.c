// wilco voice import and split: make takes of what actors recorded.
#include "cli/voice/commands.h"
#include "voice/split.h"

// clang-format off
#define TAKE_OPTIONS                                                                               \
    {"channel", 0, "NUMBER", "The one that has the voice; else all are mixed"},                    \
    {"scratch", 0, NULL, "These are stand-ins, which never displace a final take"},                \
    {"dry-run", 'n', NULL, "List the takes that would be made"}
// clang-format on

static void list_jobs(const TakeBatch *batch) {
    static const SheetColumn columns[] = {{"from"}, {"voice"}, {"id"}, {"use"}, {"text"}};
    Arena *arena = batch->arena;
    Sheet *sheet = sheet_new(arena, (Str){0}, columns, COUNT_OF(columns));
    for (size_t i = 0; i < batch->jobs.count; i++) {
        const TakeJob *job = &batch->jobs.items[i];
        Str *cell = sheet_add_row(sheet);
        *cell++ = job->source.range.end > 0
                      ? str_format(arena, "%s to %s", split_clock(arena, job->source.range.start),
                                   split_clock(arena, job->source.range.end))
                      : str_from(job->source.path);
        *cell++ = job->index->voice;
        *cell++ = job->take.id;
        *cell++ = job->insists ? STR("chosen") : job->take.chosen ? STR("") : STR("alternate");
        *cell = job->take.words;
    }
    Buffer out = {.arena = arena};
    line_table_print(sheet, &out);
    (void)fputs(out.data, stdout);
}

static bool read_channel(const Arguments *arguments, int *channel) {
    int64_t number = 0;
    bool fits = cli_integer(arguments, "channel", 1, AUDIO_MOST_CHANNELS, &number);
    *channel = (int)number;
    return fits;
}

static int finish(const Arguments *arguments, VoiceWork *work, int channel) {
    TakeBatch *batch = &work->batch;
    for (size_t i = 0; i < batch->jobs.count; i++) {
        batch->jobs.items[i].source.channel = channel;
        batch->jobs.items[i].take.scratch = cli_flag(arguments, "scratch");
    }
    if (cli_flag(arguments, "dry-run") && batch->diagnostics->error_count == 0) {
        list_jobs(batch);
        return cli_report(batch->diagnostics, false);
    }
    return voice_command_run_batch(work, true);
}

static int run_import(const Arguments *arguments) {
    VoiceWork work;
    int channel = 0;
    if (!read_channel(arguments, &channel)) {
        return CLI_WRONG_USAGE;
    }
    if (!voice_command_open(arguments, 1, &work)) {
        return CLI_FAILED;
    }
    voice_plan_import(&work.batch, arguments->operands[0], work.language, work.voice);
    if (work.batch.jobs.count == 0 && work.story.diagnostics.error_count == 0) {
        return cli_fail("there are no recordings in %s", arguments->operands[0]);
    }
    return finish(arguments, &work, channel);
}

static const CommandOption import_options[] = {VOICE_OPTIONS, TAKE_OPTIONS, {0}};

const Command voice_import_command = {
    .name = "import",
    .summary = "Make takes of a folder of recordings, named by line id",
    .operands = "FOLDER [STORY]",
    .description = "Files are named ID.wav, or ID.1.wav, ID.2.wav and so on, of which the last is "
                   "chosen. They may lie in a subfolder for each voice. They are only read. Lines "
                   "that have no id yet are stamped.",
    .example = "wilco voice import delivery\n"
               "wilco voice import sentry --voice Sentry --lang de",
    .options = import_options,
    .run = run_import,
};

static bool read_split_options(const Arguments *arguments, SplitOptions *options) {
    int64_t gap = 1000;
    int64_t threshold = 0;
    if (!cli_integer(arguments, "gap", 50, 60000, &gap) ||
        !cli_integer(arguments, "threshold", -90, -1, &threshold)) {
        return false;
    }
    const char *by = cli_value(arguments, "by", NULL);
    *options = (SplitOptions){.labels = cli_value(arguments, "labels", NULL),
                              .gap = (double)gap / 1000,
                              .threshold = (double)threshold};
    if (by) {
        options->method = strcmp(by, "silence") == 0 ? SPLIT_BY_SILENCE : SPLIT_BY_MARKERS;
    }
    if (options->labels && options->method == SPLIT_BY_SILENCE) {
        cli_wrong_usage(arguments, "give `--labels` or `--by silence`, not both");
        return false;
    }
    return true;
}

static int write_labels(const Arguments *arguments, const char *path, const AudioMarkers *reads) {
    if (files_exists(path)) {
        return cli_fail("%s exists already; remove it, or give another name", path);
    }
    int status = cli_write_output(arguments, path, split_write_labels(arguments->arena, reads));
    if (status == CLI_OK && strcmp(path, "-") != 0) {
        printf("Wrote %zu label%s to %s.\n", reads->count, cli_plural(reads->count), path);
    }
    return status;
}

static int run_split(const Arguments *arguments) {
    SplitOptions options;
    VoiceWork work;
    if (!read_split_options(arguments, &options) || !read_channel(arguments, &options.channel)) {
        return CLI_WRONG_USAGE;
    }
    if (!voice_command_open(arguments, 2, &work)) {
        return CLI_FAILED;
    }
    TakeBatch *batch = &work.batch;
    const char *recording = arguments->operands[0];
    const char *labels = cli_value(arguments, "write-labels", NULL);
    AudioMarkers reads = split_find_reads(batch->arena, recording, &options, batch->diagnostics);
    if (labels && batch->diagnostics->error_count == 0) {
        return write_labels(arguments, labels, &reads);
    }
    SplitRows rows = split_read_script(batch->arena, batch->table, arguments->operands[1],
                                       work.language, work.voice, batch->diagnostics);
    if (batch->diagnostics->error_count == 0) {
        split_plan(batch, recording, &reads, &rows);
    }
    return finish(arguments, &work, options.channel);
}

static const CommandOption split_options[] = {
    VOICE_OPTIONS,
    {"by", 0, "markers|silence", "How to cut; else by markers if there are any"},
    {"labels", 0, "FILE", "Markers that Audacity exported, in place of the recording's cue points"},
    {"gap", 0, "MS", "The silence that parts two reads, in milliseconds (default 1000)"},
    {"threshold", 0, "DB", "What counts as silence, such as -45; else judged from the recording"},
    {"write-labels", 0, "FILE", "Only write the reads that were found, as labels for Audacity"},
    TAKE_OPTIONS,
    {0},
};

const Command voice_split_command = {
    .name = "split",
    .summary = "Cut a session's recording into takes",
    .operands = "RECORDING SCRIPT [STORY]",
    .description =
        "SCRIPT is the recording script, in the order that it was read. Its `take` column says how "
        "many times each line was read (empty for once, 0 for skipped), and `chosen` which read to "
        "use (a number, or `last`). If the recording has more or fewer reads, nothing is cut. "
        "Lines that have no id yet are stamped.",
    .example = "wilco voice split monday.wav abel.xlsx --dry-run\n"
               "wilco voice split monday.flac abel.csv --labels monday.txt",
    .options = split_options,
    .run = run_split,
};
