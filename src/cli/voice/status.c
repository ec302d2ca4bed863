// wilco voice status: what is recorded, and what is wrong with it.
#include "base/json.h"
#include "cli/voice/commands.h"

// A voice's counts: its lines, those with a take of each quality, then each fault.
enum { LINES, FINAL, SCRATCH, FAULTS, COUNTS = FAULTS + VOICE_FAULT_COUNT };

static const char *count_name(int which) {
    static const char *const names[] = {"lines", "final", "scratch"};
    return which < FAULTS ? names[which] : voice_fault_name((VoiceFault)(which - FAULTS));
}

static size_t *counts_of(Map *voices, Str voice) {
    MapEntry *entry = map_insert(voices, voice, NULL);
    entry->value = entry->value ? entry->value : ARENA_ARRAY(voices->arena, size_t, COUNTS);
    return entry->value;
}

static Map count(const VoiceWork *work, const UtteranceList *utterances,
                 const VoiceFindings *findings) {
    Map voices = {.arena = work->batch.arena};
    for (size_t i = 0; i < utterances->count; i++) {
        const Utterance *utterance = &utterances->items[i];
        RecordingState state = catalog_recording_state(
            voice_chosen_take(work->story.table, utterance), utterance->words);
        size_t *counts = counts_of(&voices, utterance->voice);
        counts[LINES]++;
        counts[FINAL] += state == RECORDING_FINAL;
        counts[SCRATCH] += state == RECORDING_SCRATCH;
    }
    for (size_t i = 0; i < findings->count; i++) {
        counts_of(&voices, findings->items[i].voice)[FAULTS + findings->items[i].fault]++;
    }
    return voices;
}

static void print_json(Str language, const Map *voices, const VoiceFindings *findings) {
    json_t *rows = json_array();
    for (size_t i = 0; i < voices->count; i++) {
        const size_t *counts = voices->entries[i].value;
        json_t *row = json_pack("{s:o}", "voice", json_from_str(voices->entries[i].key));
        for (int j = 0; j < COUNTS; j++) {
            json_object_set_new(row, count_name(j), json_integer((json_int_t)counts[j]));
        }
        json_array_append_new(rows, row);
    }
    json_t *found = json_array();
    for (size_t i = 0; i < findings->count; i++) {
        const VoiceFinding *finding = &findings->items[i];
        json_array_append_new(
            found,
            json_pack("{s:s,s:o,s:o,s:o,s:o}", "fault", voice_fault_name(finding->fault), "voice",
                      json_from_str(finding->voice), "id", json_from_str(finding->id), "detail",
                      json_from_str(finding->detail), "fix", json_from_str(finding->fix)));
    }
    cli_print_json(json_pack("{s:o,s:o,s:o}", "language", json_from_str(language), "voices", rows,
                             "findings", found));
}

static void print_counts(const Map *voices, Buffer *out) {
    SheetColumn columns[1 + COUNTS] = {{"voice"}};
    for (int i = 0; i < COUNTS; i++) {
        columns[1 + i] = (SheetColumn){count_name(i), .numbers = true};
    }
    Sheet *sheet = sheet_new(out->arena, (Str){0}, columns, COUNT_OF(columns));
    for (size_t i = 0; i < voices->count; i++) {
        const size_t *counts = voices->entries[i].value;
        Str *cells = sheet_add_row(sheet);
        cells[0] = voices->entries[i].key;
        for (int j = 0; j < COUNTS; j++) {
            cells[1 + j] = str_format(out->arena, "%zu", counts[j]);
        }
    }
    line_table_print(sheet, out);
}

static void print_findings(const VoiceFindings *findings, bool with_missing, Buffer *out) {
    static const SheetColumn columns[] = {{"fault"}, {"voice"}, {"id"}, {"words or file"}};
    Sheet *sheet = sheet_new(out->arena, (Str){0}, columns, COUNT_OF(columns));
    for (size_t i = 0; i < findings->count; i++) {
        const VoiceFinding *finding = &findings->items[i];
        if (with_missing || finding->fault != VOICE_MISSING) {
            Str *cell = sheet_add_row(sheet);
            *cell++ = str_from(voice_fault_name(finding->fault));
            *cell++ = finding->voice;
            *cell++ = finding->id;
            *cell = finding->detail;
        }
    }
    if (sheet->count > 1) {
        line_table_print(sheet, out);
        buffer_add_char(out, '\n');
    }
}

static void print_fixes(const VoiceFindings *findings, Buffer *out) {
    Map printed = {.arena = out->arena};
    for (size_t i = 0; i < findings->count; i++) {
        Str fix = findings->items[i].fix;
        if (fix.length > 0 && !map_find(&printed, fix)) {
            buffer_printf(out, "%shelp: " STR_FMT "\n", printed.count == 0 ? "\n" : "",
                          STR_ARG(fix));
            map_insert(&printed, fix, NULL);
        }
    }
}

static int run(const Arguments *arguments) {
    VoiceWork work;
    UtteranceList utterances;
    if (!voice_command_open(arguments, 0, &work) ||
        !voice_command_select(arguments, &work, &utterances)) {
        return CLI_FAILED;
    }
    VoiceFindings findings = {0};
    voice_check_takes(arguments->arena, work.story.table, &utterances, &findings);
    if (!work.story.project->is_single_file) { // the rest of its story is not known
        voice_find_orphans(arguments->arena, work.story.table, work.language, work.voice,
                           &findings);
    }
    Map voices = count(&work, &utterances, &findings);
    if (cli_flag(arguments, "json")) {
        print_json(work.language, &voices, &findings);
    } else {
        Buffer out = {.arena = arguments->arena};
        print_findings(&findings, cli_flag(arguments, "missing"), &out);
        print_counts(&voices, &out);
        print_fixes(&findings, &out);
        (void)fputs(out.data, stdout);
    }
    bool strict = cli_flag(arguments, "strict");
    int status = cli_report(&work.story.diagnostics, strict);
    return strict && findings.count > 0 ? CLI_FAILED : status;
}

static const CommandOption options[] = {
    VOICE_OPTIONS,
    {"missing", 0, NULL, "List the missing lines too, rather than only count them"},
    {"json", 0, NULL, "Print JSON"},
    {"strict", 0, NULL, "Fail if there is any fault"},
    LINE_FILTER_OPTIONS,
    {0},
};

const Command voice_status_command = {
    .name = "status",
    .summary = "Find recordings that are missing, stale, orphaned, clipped or silent",
    .operands = "[STORY]",
    .example = "wilco voice status\n"
               "wilco voice status --lang de --strict",
    .options = options,
    .run = run,
};
