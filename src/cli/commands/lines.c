// wilco lines: lists, searches and sums a story's lines.
#include "cli/locale/commands.h"
#include "cli/voice/commands.h"

typedef struct Listing {
    Arena *arena;
    const LineTable *table;
    LineList lines;
    const Locale *locale; // the one asked for, or NULL
    Str voice_language;
} Listing;

// Of its languages, only those that need work are named, unless one was asked for.
static Str describe_state(const Listing *listing, const Line *line) {
    const Catalog *catalog = listing->table->catalog;
    Buffer words = {.arena = listing->arena};
    RecordingState recorded = lines_recording_state(listing->table, line, listing->voice_language);
    buffer_add_c(&words, line->wired ? "wired" : "unwired");
    if (recorded != RECORDING_MISSING) {
        buffer_printf(&words, " voice:%s", catalog_recording_state_name(recorded));
    }
    for (size_t i = 0; i < catalog->locale_count; i++) {
        const Locale *locale = catalog->locales[i];
        TranslationState state = lines_translation_state(line, locale);
        if (listing->locale ? locale == listing->locale : state != TRANSLATION_APPROVED) {
            buffer_printf(&words, " " STR_FMT ":%s", STR_ARG(locale->language),
                          catalog_translation_state_name(state));
        }
    }
    return buffer_str(&words);
}

static void print_lines(const Listing *listing, Buffer *out) {
    static const SheetColumn columns[] = {{"id"}, {"section"}, {"state"}, {"speaker"}, {"text"}};
    Sheet *sheet = sheet_new(listing->arena, (Str){0}, columns, COUNT_OF(columns));
    size_t words = 0;
    for (size_t i = 0; i < listing->lines.count; i++) {
        const Line *line = listing->lines.items[i];
        Str *cell = sheet_add_row(sheet);
        *cell++ = line->id;
        *cell++ = line->piece->section;
        *cell++ = describe_state(listing, line);
        *cell++ = line->speaker.length > 0
                      ? line->speaker
                      : str_format(listing->arena, "(%s)", story_piece_word(line->piece->kind));
        *cell = line->text;
        words += line->words;
        Str translated = listing->locale
                             ? lines_words(listing->table, line, listing->locale->language)
                             : (Str){0};
        if (translated.length > 0) {
            sheet_add_row(sheet)[COUNT_OF(columns) - 1] = translated;
        }
    }
    if (listing->lines.count > 0) {
        line_table_print(sheet, out);
    }
    buffer_printf(out, "%zu line%s, %zu word%s.\n", listing->lines.count,
                  cli_plural(listing->lines.count), words, cli_plural(words));
}

static void add_progress_row(Sheet *sheet, const Catalog *catalog, const ProgressRow *row) {
    Arena *arena = sheet->arena;
    size_t spoken = 0;
    for (RecordingState state = 0; state < RECORDING_STATE_COUNT; state++) {
        spoken += row->recorded[state].lines;
    }
    Str *cell = sheet_add_row(sheet);
    *cell++ = row->name;
    *cell++ = str_format(arena, "%zu", row->written.lines);
    *cell++ = str_format(arena, "%zu", row->written.words);
    *cell++ = line_table_percent(arena, row->wired.lines, row->written.lines);
    for (RecordingState state = RECORDING_STALE; state < RECORDING_STATE_COUNT; state++) {
        *cell++ = line_table_percent(arena, row->recorded[state].lines, spoken);
    }
    for (size_t i = 0; i < catalog->locale_count; i++) {
        *cell++ = line_table_percent(arena, row->translated[i].states[TRANSLATION_APPROVED].lines,
                                     row->written.lines);
    }
}

static void print_progress_table(const Catalog *catalog, const char *title,
                                 const ProgressRows *rows, const ProgressRow *total, Buffer *out) {
    const char *const names[] = {title, "lines", "words", "wired", "stale", "scratch", "final"};
    size_t count = COUNT_OF(names) + catalog->locale_count;
    SheetColumn *columns = ARENA_ARRAY(out->arena, SheetColumn, count);
    for (size_t i = 0; i < count; i++) {
        columns[i].name =
            i < COUNT_OF(names)
                ? names[i]
                : str_to_c(out->arena, catalog->locales[i - COUNT_OF(names)]->language);
        columns[i].numbers = i > 0;
    }
    Sheet *sheet = sheet_new(out->arena, (Str){0}, columns, count);
    for (size_t i = 0; i < rows->count; i++) {
        add_progress_row(sheet, catalog, &rows->items[i]);
    }
    if (total) {
        add_progress_row(sheet, catalog, total);
    }
    buffer_add_repeated(out, '\n', out->length > 0);
    line_table_print(sheet, out);
}

static void print_progress(const Catalog *catalog, const Progress *progress, Buffer *out) {
    print_progress_table(catalog, "section", &progress->sections, &progress->total, out);
    if (progress->speakers.count > 0) {
        print_progress_table(catalog, "speaker", &progress->speakers, NULL, out);
    }
    if (catalog->locale_count > 0) {
        buffer_add_char(out, '\n');
        line_table_print_languages(catalog, &progress->total, out);
    }
}

static Str chosen_format(const Arguments *arguments) {
    static const char *const extensions[] = {".json", ".csv", ".xlsx"};
    const char *format = cli_flag(arguments, "json") ? "json" : "text";
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (path_has_extension(cli_value(arguments, "output", ""), extensions[i])) {
            format = extensions[i] + 1;
        }
    }
    return str_from(cli_value(arguments, "format", format));
}

static void write_listing(const Arguments *arguments, const Listing *listing, Buffer *out,
                          Diagnostics *diagnostics) {
    const LineTable *table = listing->table;
    Str format = chosen_format(arguments);
    bool sums = cli_flag(arguments, "progress");
    Progress progress =
        sums ? lines_progress(listing->arena, table, &listing->lines, listing->voice_language)
             : (Progress){0};
    if (str_is(format, "csv") || str_is(format, "xlsx")) {
        const Sheet *sheet =
            sums ? lines_progress_sheet(listing->arena, table, &progress)
                 : lines_sheet(listing->arena, table, &listing->lines, listing->voice_language);
        sheet_write(sheet, str_is(format, "csv") ? SHEET_CSV : SHEET_XLSX, out, diagnostics);
    } else if (str_is(format, "json") && sums) {
        lines_write_progress_json(table, &progress, out);
    } else if (str_is(format, "json")) {
        lines_write_json(table, &listing->lines, listing->voice_language, out);
    } else if (sums) {
        print_progress(table->catalog, &progress, out);
    } else {
        print_lines(listing, out);
    }
}

static int run(const Arguments *arguments) {
    OpenStory story;
    if (!line_table_open(arguments, cli_operand(arguments, 0, "."), &story)) {
        return CLI_FAILED;
    }
    Str language = str_from(cli_value(arguments, "lang", ""));
    Listing listing = {.arena = arguments->arena,
                       .table = story.table,
                       .locale = catalog_locale(story.table->catalog, language)};
    listing.voice_language =
        listing.locale ? listing.locale->language : story.table->source_language;
    Buffer out = {.arena = arguments->arena};
    if (line_table_select(arguments, &story, language, &listing.lines)) {
        write_listing(arguments, &listing, &out, &story.diagnostics);
    }
    const char *path = cli_value(arguments, "output", "");
    if (!cli_flag(arguments, "force") && voice_command_is_filled_in(arguments->arena, path)) {
        return cli_fail("%s is a recording script that has been filled in; write to another "
                        "file, or replace it with `--force`",
                        path);
    }
    if (!cli_flag(arguments, "force") && !locale_command_spares_work(&story, path, false)) {
        return CLI_FAILED;
    }
    int status = line_table_finish(arguments, &story, buffer_str(&out));
    if (status == CLI_OK && listing.locale && files_info(path).kind == FILE_REGULAR) {
        locale_command_leave_receipt(&story, path, RECEIPT_EXPORTED, NULL);
    }
    return status;
}

static const CommandOption options[] = {
    LINE_FILTER_OPTIONS,
    {"lang", 'l', "LANGUAGE", "Show and filter by this language's translations and recordings"},
    {"progress", 0, NULL, "Sum the lines and words, by section, speaker and language"},
    {"format", 'f', "text|json|csv|xlsx", "What to write; else as the output's name says, or text"},
    {"json", 0, NULL, "The same as --format json"},
    {"output", 'o', "FILE", "Where to write; else to standard output"},
    {"force", 0, NULL, "Replace the file even if it holds translations that were never imported"},
    {0},
};

const Command lines_command = {
    .name = "lines",
    .summary = "List, search and count the lines of a story",
    .operands = "[STORY]",
    .description =
        "Lists every line, choice, caption, phrase and name, with how far it has come.\n\n"
        "States: written; wired or unwired; spoken; recorded (scratch, final or stale) or "
        "unrecorded; and in each language missing, draft, stale or approved. `de:stale` and "
        "`voice:stale` say which "
        "is meant. `todo` is any translation that is not approved, and `pickup` any recording that "
        "is not final.",
    .example = "wilco lines --speaker Abel --search smoke\n"
               "wilco lines --state unwired\n"
               "wilco lines --progress -o progress.xlsx",
    .options = options,
    .run = run,
};
