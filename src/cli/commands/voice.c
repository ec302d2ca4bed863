// wilco voice: the recording pipeline. Its subcommands are in cli/voice.
#include "base/json.h"
#include "base/os.h"
#include "cli/voice/commands.h"

static const DiagnosticKind unknown_voice = {"unknown-voice", SEVERITY_ERROR,
                                             "No line of the story is spoken in that voice."};
static const DiagnosticKind unused_voice = {
    "unused-voice", SEVERITY_WARNING, "wilco.json has settings for a voice that speaks no line."};
static const DiagnosticKind unstamped = {
    "unstamped-takes", SEVERITY_WARNING,
    "Lines without a stamped id lose their recordings when they are reworded."};

static void report_voice(VoiceWork *work, const DiagnosticKind *kind, Span span, const Map *voices,
                         Str name) {
    Suggestion suggestion = {.wanted = name};
    for (size_t i = 0; i < voices->count; i++) {
        suggestion_consider(&suggestion, voices->entries[i].key);
    }
    Diagnostics *list = &work->story.diagnostics;
    diagnostics_suggest(
        list,
        diagnostics_add(list, kind, span, "no line has the voice `" STR_FMT "`", STR_ARG(name)),
        &suggestion);
}

static void check_voices(VoiceWork *work) {
    const Project *project = work->story.project;
    Map voices = voice_all_voices(project->arena, work->story.table);
    bool found = work->voice.length == 0;
    for (size_t i = 0; i < voices.count; i++) {
        found |= str_equal_ignoring_case(voices.entries[i].key, work->voice);
    }
    if (!found) {
        report_voice(work, &unknown_voice, (Span){0}, &voices, work->voice);
    }
    json_t *entries = json_object_get(project->config.json, "voices");
    for (void *entry = project->is_single_file ? NULL : json_object_iter(entries); entry;
         entry = json_object_iter_next(entries, entry)) {
        Str name = str_from(json_object_iter_key(entry));
        if (!map_find(&voices, voice_after_renames(project->story, name))) {
            report_voice(work, &unused_voice, project_config_span(project, name), &voices, name);
        }
    }
}

bool voice_command_open(const Arguments *arguments, size_t story_operand, VoiceWork *work) {
    *work = (VoiceWork){.voice = str_from(cli_value(arguments, "voice", ""))};
    OpenStory *story = &work->story;
    if (!line_table_open(arguments, cli_operand(arguments, story_operand, "."), story)) {
        return false;
    }
    Str source = story->table->source_language;
    const char *asked = cli_value(arguments, "lang", source.data);
    work->language = catalog_language_tag(arguments->arena, str_from(asked));
    if (!str_equal(work->language, source) &&
        !catalog_locale(story->table->catalog, work->language)) {
        cli_fail("the story has no language `%s`; `wilco locale status` lists them", asked);
        return false;
    }
    work->voice = voice_after_renames(story->project->story, work->voice);
    check_voices(work);
    work->batch = (TakeBatch){.arena = story->project->arena,
                              .project = story->project,
                              .table = story->table,
                              .diagnostics = &story->diagnostics};
    return story->diagnostics.error_count == 0 || cli_report(&story->diagnostics, false) == CLI_OK;
}

bool voice_command_select(const Arguments *arguments, VoiceWork *work, UtteranceList *utterances) {
    const LineTable *table = work->story.table;
    LineList lines = {0};
    bool is_source = str_equal(work->language, table->source_language);
    if (!line_table_select(arguments, &work->story, is_source ? STR("") : work->language, &lines)) {
        cli_report(&work->story.diagnostics, false);
        return false;
    }
    *utterances = voice_utterances(arguments->arena, table, &lines, work->language, work->voice);
    return true;
}

void voice_command_warn_unstamped(VoiceWork *work, size_t count) {
    Diagnostics *list = &work->story.diagnostics;
    if (count > 0) {
        Diagnostic *added = diagnostics_add_for_file(list, &unstamped, NULL,
                                                     "%zu line%s will lose any takes if reworded",
                                                     count, cli_plural(count));
        diagnostics_set_fix(list, added, "run `wilco stamp` before the text is next edited");
    }
}

static void show_progress(size_t done, size_t total) {
    static const char full[] = "##############################";
    int width = (int)sizeof full - 1;
    (void)fprintf(stderr, "\r[%-*.*s] %zu of %zu", width, (int)(done * (size_t)width / total), full,
                  done, total);
}

static void stamp_recorded_lines(VoiceWork *work) {
    const TakeBatch *batch = &work->batch;
    IntMap lines = {.arena = batch->arena};
    for (size_t i = 0; i < batch->jobs.count; i++) {
        const Line *line = lines_find(batch->table, batch->jobs.items[i].take.id);
        if (!line->stamped) {
            int_map_put(&lines, (uintptr_t)line, line);
        }
    }
    if (lines.count > 0 && !line_table_stamp(&work->story)) {
        voice_command_warn_unstamped(work, lines.count);
    }
}

int voice_command_run_batch(VoiceWork *work, bool recorded) {
    TakeBatch *batch = &work->batch;
    if (batch->diagnostics->error_count > 0) {
        cli_report(batch->diagnostics, false);
        return cli_fail("nothing was added");
    }
    batch->progress = os_is_terminal(stderr) ? show_progress : NULL;
    bool added = voice_run_batch(batch);
    if (batch->progress && batch->jobs.count > 0) {
        (void)fputc('\n', stderr);
    }
    if (added && recorded) {
        stamp_recorded_lines(work);
    }
    size_t counts[JOB_UNWRITABLE + 1] = {0};
    for (size_t i = 0; i < batch->jobs.count; i++) {
        counts[batch->jobs.items[i].outcome]++;
    }
    int status = cli_report(batch->diagnostics, false);
    if (!added) {
        return cli_fail("nothing was added");
    }
    printf("Made %zu take%s", counts[JOB_MADE], cli_plural(counts[JOB_MADE]));
    static const char *const rest[COUNT_OF(counts)] = {[JOB_ALREADY_THERE] = "already there",
                                                       [JOB_BAD_AUDIO] = "failed",
                                                       [JOB_NOT_RUN] = "not tried"};
    for (size_t i = 0; i < COUNT_OF(rest); i++) {
        if (rest[i] && counts[i] > 0) {
            printf("; %zu %s", counts[i], rest[i]);
        }
    }
    printf(".\n");
    return counts[JOB_NOT_RUN] > 0 ? CLI_FAILED : status;
}

static const Command *const subcommands[] = {
    &voice_synth_command,  &voice_script_command, &voice_split_command,  &voice_import_command,
    &voice_choose_command, &voice_status_command, &voice_export_command, NULL,
};

const Command voice_command = {
    .name = "voice",
    .summary = "Record a story",
    .description = "Recordings live in voice/LANGUAGE/VOICE, keyed by line id. Start with scratch "
                   "speech, and replace it as actors record.",
    .example = "wilco voice synth\n"
               "wilco voice script --voice Abel -o abel.xlsx\n"
               "wilco voice split monday.wav abel.xlsx",
    .subcommands = subcommands,
};
