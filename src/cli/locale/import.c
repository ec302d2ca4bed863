// wilco locale import: brings in a translator's file, all of it or none.
#include "base/json.h"
#include "cli/locale/commands.h"

static void print_json(const Import *import, bool applied, const Diagnostics *diagnostics) {
    json_t *changes = json_array();
    for (size_t i = 0; i < import->changes.count; i++) {
        const Change *change = &import->changes.items[i];
        json_array_append_new(
            changes,
            json_pack("{sssosososososb}", "change", locale_change_name(change->kind), "language",
                      json_from_str(change->language), "id", json_from_str(change->id), "old_text",
                      json_from_str(change->old_text), "text", json_from_str(change->text),
                      "comment", json_from_str(change->comment), "draft", change->draft));
    }
    cli_print_json(json_pack("{sbsIsIsoso}", "applied", applied, "unchanged",
                             (json_int_t)import->unchanged, "untranslated",
                             (json_int_t)import->untranslated, "changes", changes, "diagnostics",
                             diagnostics_to_json(diagnostics)));
}

static void add_change(Sheet *sheet, const Change *change) {
    enum { TEXT = 3 };
    bool stays = change->kind == CHANGE_KEPT;
    Str *cells = sheet_add_row(sheet);
    cells[0] = str_format(sheet->arena, "%s%s", locale_change_name(change->kind),
                          change->kind == CHANGE_STATE && !change->draft ? " (approved)"
                          : change->draft && !stays                      ? " (draft)"
                                                                         : "");
    cells[1] = change->language;
    cells[2] = change->id;
    cells[TEXT] = change->kind == CHANGE_COMMENT ? change->comment
                  : stays                        ? change->old_text
                                                 : change->text;
    if (stays && change->old_text.length == 0) {
        cells[TEXT] = STR("(emptied)");
    }
    if (change->kind != CHANGE_COMMENT && (stays || change->old_text.length > 0) &&
        !str_equal(change->old_text, change->text)) {
        sheet_add_row(sheet)[TEXT] = stays
                                         ? str_concat(sheet->arena, STR("not: "), change->text)
                                         : str_concat(sheet->arena, STR("was: "), change->old_text);
    }
}

// A real import lists only what somebody may want to undo or answer.
static void print_changes(Arena *arena, const Import *import, bool all, Buffer *out) {
    static const SheetColumn columns[] = {{"change"}, {"language"}, {"id"}, {"text"}};
    Sheet *sheet = sheet_new(arena, (Str){0}, columns, COUNT_OF(columns));
    for (size_t i = 0; i < import->changes.count; i++) {
        const Change *change = &import->changes.items[i];
        if (all || (change->kind >= CHANGE_COMMENT && !import->refused)) {
            add_change(sheet, change);
        }
    }
    if (sheet->count > 1) {
        line_table_print(sheet, out);
    }
}

static void print_summary(const Import *import, bool dry, bool applied, Buffer *out) {
    static const char *const words[CHANGE_KIND_COUNT] = {
        "added",       "reworded",      "changed state", "commented",
        "overwritten", "kept as newer", "in conflict",   "retired"};
    if (!applied && (!dry || import->refused)) {
        buffer_add_c(out, dry ? "The import would be refused.\n" : "Nothing was imported.\n");
        return;
    }
    buffer_add_c(out, dry ? "Dry run, nothing written: " : "Imported: ");
    for (ChangeKind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        if (import->counts[kind] > 0) {
            buffer_printf(out, "%zu %s, ", import->counts[kind], words[kind]);
        }
    }
    buffer_printf(out, "%zu unchanged, %zu without a translation.\n", import->unchanged,
                  import->untranslated);
}

static int run(const Arguments *arguments) {
    bool keep = cli_flag(arguments, "keep");
    bool overwrite = cli_flag(arguments, "overwrite");
    if (keep && overwrite) {
        return cli_wrong_usage(arguments, "choose one of `--keep` and `--overwrite`");
    }
    const ImportOptions options = {
        .language = str_from(cli_value(arguments, "lang", "")),
        .encoding = str_from(cli_value(arguments, "encoding", "")),
        .on_conflict = keep        ? CONFLICT_KEEP
                       : overwrite ? CONFLICT_OVERWRITE
                                   : CONFLICT_REFUSE,
        .as_draft = cli_flag(arguments, "draft"),
        .ignore_unknown = cli_flag(arguments, "ignore-unknown"),
    };
    const char *path = arguments->operands[0];
    Str bytes;
    Str error;
    FileInfo before = files_info(path);
    if (!files_read(arguments->arena, path, SOURCE_SIZE_LIMIT, &bytes, &error)) {
        return cli_fail(STR_FMT, STR_ARG(error));
    }
    OpenStory story;
    if (!line_table_open(arguments, cli_operand(arguments, 1, "."), &story)) {
        return CLI_FAILED;
    }
    bool dry = cli_flag(arguments, "dry-run");
    Import import = locale_plan_import(arguments->arena, story.table, path, bytes, &options,
                                       &story.diagnostics);
    // A file that a sync folder is still delivering may end at a row's end, and so look whole.
    if (before.kind == FILE_REGULAR && files_info(path).stamp != before.stamp) {
        return cli_fail("%s changed while it was read, so nothing was imported; run this again "
                        "once it has been saved",
                        path);
    }
    bool applied = !dry && locale_command_may_write(&story) &&
                   locale_apply_import(story.table, &import, &story.diagnostics);
    if (applied && !import.is_partial) {
        locale_command_leave_receipt(&story, path, RECEIPT_IMPORTED, &bytes);
    }
    if (applied && !line_table_stamp(&story)) {
        locale_warn_unstamped(story.table, &story.diagnostics);
    }
    int status = cli_report(&story.diagnostics, false);
    if (cli_flag(arguments, "json")) {
        print_json(&import, applied, &story.diagnostics);
    } else {
        Buffer out = {.arena = arguments->arena};
        print_changes(arguments->arena, &import, dry, &out);
        print_summary(&import, dry, applied, &out);
        fputs(out.data, stdout);
    }
    return status;
}

static const CommandOption options[] = {
    {"dry-run", 'n', NULL, "Show what would change, and write nothing"},
    {"lang", 'l', "LANGUAGE", "The file's language, if it does not say; or the one column to read"},
    {"encoding", 0, "NAME", "The code page of a file that is not Unicode, such as KOI8-R"},
    {"draft", 0, NULL, "Bring changes in as drafts, which do not ship until they are approved"},
    {"keep", 0, NULL, "Where both have changed, keep the story's translation"},
    {"overwrite", 0, NULL, "Where both have changed, take the file's"},
    {"ignore-unknown", 0, NULL, "Skip rows whose id the story does not have"},
    {"json", 0, NULL, "Print the changes as JSON"},
    {0},
};

const Command locale_import_command = {
    .name = "import",
    .summary = "Bring in a translator's file",
    .operands = "FILE [STORY]",
    .description = "Reads PO, XLIFF, CSV or XLSX, in any layout that `export` writes. If a row "
                   "cannot be read, or "
                   "would overwrite work done since the export, it says which and changes nothing. "
                   "Lines that have no id yet are stamped.",
    .example = "wilco locale import de.xlsx --dry-run",
    .options = options,
    .run = run,
};
