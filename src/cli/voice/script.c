// wilco voice script: writes what actors read from.
#include "cli/locale/commands.h"
#include "cli/voice/commands.h"

static bool is_format(Str name) {
    return str_equal_ignoring_case(name, STR("csv")) ||
           str_equal_ignoring_case(name, STR("xlsx")) || str_equal_ignoring_case(name, STR("html"));
}

static Str render(VoiceWork *work, const UtteranceList *utterances, Str voice, Str format) {
    Arena *arena = work->batch.arena;
    const Sheet *sheet = voice_script(arena, work->story.table, utterances);
    if (str_equal_ignoring_case(format, STR("html"))) {
        Str parts[] = {work->story.project->config.name, voice};
        return voice_script_page(arena, sheet,
                                 str_join(arena, parts, voice.length > 0 ? 2 : 1, STR(": ")));
    }
    Buffer out = {.arena = arena};
    sheet_write(sheet, str_equal_ignoring_case(format, STR("csv")) ? SHEET_CSV : SHEET_XLSX, &out,
                &work->story.diagnostics);
    return buffer_str(&out);
}

bool voice_command_is_filled_in(Arena *arena, const char *path) {
    Diagnostics unheeded = {.arena = arena};
    Str bytes;
    Str error;
    if (files_info(path).kind != FILE_REGULAR ||
        !files_read(arena, path, SOURCE_SIZE_LIMIT, &bytes, &error)) {
        return false;
    }
    const Sheet *sheet = sheet_read(arena, path, bytes, &unheeded);
    SheetTable table;
    if (!sheet ||
        !sheet_find_table(sheet, voice_script_columns, RECORDING_COLUMN_COUNT, &table, &unheeded)) {
        return false;
    }
    for (size_t i = 0; i < table.count; i++) {
        if (str_trim(sheet_cell(&table.rows[i], table.positions[RECORDING_COLUMN_TAKE])).length >
                0 ||
            str_trim(sheet_cell(&table.rows[i], table.positions[RECORDING_COLUMN_CHOSEN])).length >
                0) {
            return true;
        }
    }
    return false;
}

// False, after saying why, if the file holds a director's or a translator's work.
static bool spares_work(const VoiceWork *work, const char *path) {
    const char *objection = voice_command_is_filled_in(work->batch.arena, path)
                                ? "has been filled in; move it"
                                : locale_command_objection(&work->story, path, false);
    if (objection) {
        cli_fail("%s %s, or write to another file", path, objection);
    }
    return !objection;
}

static int write_each(const Arguments *arguments, VoiceWork *work, const UtteranceList *utterances,
                      const char *folder, Str format) {
    Arena *arena = arguments->arena;
    Map voices = {.arena = arena};
    for (size_t i = 0; i < utterances->count; i++) {
        MapEntry *entry = map_insert(&voices, utterances->items[i].voice, NULL);
        UtteranceList *own = entry->value ? entry->value : ARENA_NEW(arena, UtteranceList);
        entry->value = own;
        LIST_PUSH(arena, own, utterances->items[i]);
    }
    FileWrite *writes = ARENA_ARRAY(arena, FileWrite, voices.count);
    for (size_t i = 0; i < voices.count; i++) {
        Str voice = voices.entries[i].key;
        if (!catalog_is_file_name(voice)) {
            return cli_fail("the voice `" STR_FMT "` cannot name a file", STR_ARG(voice));
        }
        Str name = str_format(arena, STR_FMT "." STR_FMT, STR_ARG(voice), STR_ARG(format));
        writes[i] = (FileWrite){path_join(arena, folder, name.data),
                                render(work, voices.entries[i].value, voice, format)};
        if (!spares_work(work, writes[i].path)) {
            return CLI_FAILED;
        }
    }
    Str error = {0};
    if (cli_report(&work->story.diagnostics, false) != CLI_OK) {
        return CLI_FAILED;
    }
    return files_replace_all(arena, writes, voices.count, &error) ? CLI_OK
                                                                  : cli_fail("%s", error.data);
}

// Keeps those that have words and, for a pick-up, no final take of them.
static void keep_wanted(VoiceWork *work, UtteranceList *utterances, bool pickup) {
    size_t kept = 0;
    size_t unstamped = 0;
    for (size_t i = 0; i < utterances->count; i++) {
        Utterance utterance = utterances->items[i];
        const Take *take = voice_chosen_take(work->story.table, &utterance);
        if (utterance.words.length > 0 &&
            !(pickup && catalog_recording_state(take, utterance.words) == RECORDING_FINAL)) {
            utterances->items[kept++] = utterance;
            unstamped += !utterance.line->stamped;
        }
    }
    utterances->count = kept;
    voice_command_warn_unstamped(work, unstamped);
}

static int run(const Arguments *arguments) {
    Str output = str_from(cli_value(arguments, "output", "-"));
    bool is_folder = str_ends_with(output, STR("/")) || files_is_folder(output.data);
    const char *extension = is_folder ? ".xlsx" : path_extension(output.data);
    Str format = str_from(cli_value(arguments, "format", extension[0] ? extension + 1 : "csv"));
    if (!is_format(format)) {
        return cli_wrong_usage(arguments, "the name `%s` does not say which format; add `--format`",
                               output.data);
    }
    VoiceWork work;
    UtteranceList utterances;
    if (!voice_command_open(arguments, 0, &work) ||
        !voice_command_select(arguments, &work, &utterances) || !spares_work(&work, output.data)) {
        return CLI_FAILED;
    }
    keep_wanted(&work, &utterances, cli_flag(arguments, "pickup"));
    int status = is_folder ? write_each(arguments, &work, &utterances, output.data, format)
                           : line_table_finish(arguments, &work.story,
                                               render(&work, &utterances, work.voice, format));
    if (status == CLI_OK && !str_is(output, "-")) {
        printf("Wrote %zu line%s to %s.\n", utterances.count, cli_plural(utterances.count),
               output.data);
    }
    return status;
}

static const CommandOption options[] = {
    VOICE_OPTIONS,
    {"pickup", 0, NULL, "Only lines that are new, or rewritten since they were recorded"},
    {"format", 'f', "csv|xlsx|html", "What to write; else as the output's name says"},
    {"output", 'o', "PATH", "A file, or a folder/ for a script per voice; else standard output"},
    LINE_FILTER_OPTIONS,
    {0},
};

const Command voice_script_command = {
    .name = "script",
    .summary = "Write a recording script",
    .operands = "[STORY]",
    .description = "Each line comes with its cue, direction and notes. During the session, fill in "
                   "`take` and `chosen` for `wilco voice split`.",
    .example = "wilco voice script -o scripts/\n"
               "wilco voice script --voice Abel --pickup -o abel.html",
    .options = options,
    .run = run,
};
