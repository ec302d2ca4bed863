// What the commands that work on a story's lines share.
#include "cli/line_table.h"

#include "base/os.h"
#include "base/unicode.h"
#include "story/stamp.h"

enum { COLUMN_GAP = 2 };

static void destroy_project(void *project) {
    project_destroy(project);
}

// The story's own warnings are for `wilco check` to show.
static bool is_about_catalog(const Diagnostic *diagnostic) {
    Str code = str_from(diagnostic->code);
    return str_is(code, "broken-po") || str_is(code, "broken-voice-index") ||
           str_is(code, "unread-catalog-file");
}

bool line_table_open(const Arguments *arguments, const char *path, OpenStory *story) {
    Project *project = project_load(path, NULL);
    arena_defer(arguments->arena, destroy_project, project);
    *story = (OpenStory){.project = project, .diagnostics.arena = project->arena};
    if (project->diagnostics.error_count > 0) {
        cli_report(&project->diagnostics, false);
        return false;
    }
    for (size_t i = 0; i < project->diagnostics.count; i++) {
        if (is_about_catalog(project->diagnostics.items[i])) {
            LIST_PUSH(project->arena, &story->diagnostics, project->diagnostics.items[i]);
            story->diagnostics.warning_count++;
        }
    }
    // A language that wilco.json lists counts before it has a file.
    for (size_t i = 0; i < project->config.languages.count; i++) {
        if (!str_equal_ignoring_case(project->config.languages.items[i],
                                     project->config.language)) {
            catalog_add_locale(project->catalog, project->config.languages.items[i]);
        }
    }
    story->table =
        lines_table(project->arena, project->story, project->catalog, project->config.language);
    return true;
}

bool line_table_select(const Arguments *arguments, OpenStory *story, Str language,
                       LineList *lines) {
    StrList states = cli_values(arguments, "state");
    LineFilter filter = {
        .text = str_from(cli_value(arguments, "search", "")),
        .speaker = str_from(cli_value(arguments, "speaker", "")),
        .section = str_from(cli_value(arguments, "section", "")),
        .tag = str_from(cli_value(arguments, "tag", "")),
        .kind = str_from(cli_value(arguments, "kind", "")),
        .states = str_join(arguments->arena, states.items, states.count, STR(",")),
        .language = language,
    };
    return lines_select(arguments->arena, story->table, &filter, lines, &story->diagnostics);
}

bool line_table_stamp(OpenStory *story) {
    bool is_stamped = true;
    for (size_t i = 0; i < story->table->count; i++) {
        is_stamped &= story->table->lines[i].stamped;
    }
    if (is_stamped) {
        return true;
    }
    const Project *project = story->project;
    Stamp stamp = stamp_plan(project->arena, project->story);
    Diagnostics unsaved = {.arena = project->arena};
    if (stamp.matched.count > 0 || stamp.mended.count > 0 ||
        !project_apply_edits(project, stamp.edits.items, stamp.edits.count, stamp.ledger,
                             &unsaved)) {
        return false;
    }
    // Standard output may be JSON.
    (void)fprintf(stderr, "Stamped %zu id%s into the story, so that its lines can be reworded.\n",
                  stamp.added.count, cli_plural(stamp.added.count));
    return true;
}

// Text from a file must not be able to steer the terminal.
static void add_printable(Buffer *out, Str text) {
    for (size_t i = 0; i < text.length; i++) {
        buffer_add_char(out, (char)((unsigned char)text.data[i] < ' ' ? ' ' : text.data[i]));
    }
}

void line_table_print(const Sheet *sheet, Buffer *out) {
    size_t *widths = ARENA_ARRAY(sheet->arena, size_t, sheet->column_count);
    for (size_t i = 0; i < sheet->count; i++) {
        for (size_t j = 0; j < sheet->column_count; j++) {
            size_t width = unicode_width(sheet->rows[i].cells[j]);
            widths[j] = width > widths[j] ? width : widths[j];
        }
    }
    for (size_t i = 0; i < sheet->count; i++) {
        size_t owed = 0; // spaces, written only if text follows
        for (size_t j = 0; j < sheet->column_count; j++) {
            Str cell = sheet->rows[i].cells[j];
            size_t slack = widths[j] - unicode_width(cell);
            bool right = sheet->columns[j].numbers;
            if (cell.length > 0) {
                buffer_add_repeated(out, ' ', owed + (right ? slack : 0));
                add_printable(out, cell);
                owed = COLUMN_GAP + (right ? 0 : slack);
            } else {
                owed += COLUMN_GAP + slack;
            }
        }
        buffer_add_char(out, '\n');
    }
}

Str line_table_percent(Arena *arena, size_t part, size_t whole) {
    if (whole == 0) {
        return STR("-");
    }
    size_t percent = part * 100 / whole;
    return str_format(arena, "%zu%%", percent == 0 && part > 0 ? 1 : percent);
}

void line_table_print_languages(const Catalog *catalog, const ProgressRow *row, Buffer *out) {
    static const SheetColumn columns[] = {{"language"},
                                          {"approved", .numbers = true},
                                          {"stale", .numbers = true},
                                          {"draft", .numbers = true},
                                          {"missing", .numbers = true},
                                          {"done", .numbers = true},
                                          {"words to do", .numbers = true}};
    Arena *arena = out->arena;
    Sheet *sheet = sheet_new(arena, (Str){0}, columns, COUNT_OF(columns));
    for (size_t i = 0; i < catalog->locale_count; i++) {
        const Tally *states = row->translated[i].states;
        Str *cell = sheet_add_row(sheet);
        *cell++ = catalog->locales[i]->language;
        for (int state = TRANSLATION_APPROVED; state >= TRANSLATION_MISSING; state--) {
            *cell++ = str_format(arena, "%zu", states[state].lines);
        }
        *cell++ = line_table_percent(arena, states[TRANSLATION_APPROVED].lines, row->written.lines);
        *cell = str_format(arena, "%zu", row->written.words - states[TRANSLATION_APPROVED].words);
    }
    line_table_print(sheet, out);
}

static bool is_part_of_story(const Project *project, const char *path) {
    FileInfo file = files_info(path);
    const Catalog *catalog = project->catalog;
    // Any PO file that is put among the story's becomes one of its languages.
    Arena *arena = project->arena;
    if (path_has_extension(path, ".po") &&
        str_is(str_from(path_resolve(arena, path_folder(arena, path))),
               path_resolve(arena, path_join(arena, project->root, "locale")))) {
        return true;
    }
    for (size_t i = 0; file.kind == FILE_REGULAR && i < catalog->locale_count; i++) {
        if (files_info(catalog->locales[i]->path).identity == file.identity) {
            return true;
        }
    }
    return project_find_file(project, path) != NULL;
}

bool line_table_may_replace(const OpenStory *story, const char *path) {
    if (cli_holds_a_story(path) || is_part_of_story(story->project, path)) {
        cli_fail("%s is part of the story; write to another file", path);
        return false;
    }
    return true;
}

int line_table_finish(const Arguments *arguments, OpenStory *story, Str bytes) {
    const char *path = cli_value(arguments, "output", NULL);
    if (cli_report(&story->diagnostics, false) != CLI_OK) {
        return CLI_FAILED;
    }
    if (path && !line_table_may_replace(story, path)) {
        return CLI_FAILED;
    }
    if (!path && str_starts_with(bytes, STR("PK\3\4")) && os_is_terminal(stdout)) {
        return cli_wrong_usage(arguments, "a workbook needs a file: add `-o NAME.xlsx`");
    }
    return cli_write_output(arguments, path, bytes);
}
