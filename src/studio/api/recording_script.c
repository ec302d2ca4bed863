// Lays out a recording script.
#include "studio/api/recording_script.h"

static const SheetColumn columns[] = {
    {.name = "id"},
    {.name = "voice"},
    {.name = "cue", .width = 40},
    {.name = "text", .width = 60},
    {.name = "direction", .width = 20},
    {.name = "notes", .width = 30},
    {.name = "take", .width = 8, .editable = true},
    {.name = "chosen", .width = 8, .editable = true},
};

static Str cue_of(const View *view, const Line *line) {
    const Row *cue = line->before != NULL ? snapshot_find(view->snapshot, line->before->id) : NULL;
    if (cue == NULL) {
        return STR("");
    }
    Str words = lines_words(&view->snapshot->table, &cue->line, view->language);
    Str parts[] = {cue->line.speaker.length > 0 ? cue->line.speaker : STR("(choice)"),
                   words.length > 0 ? words : cue->line.text};
    return str_join(view->request->arena, parts, COUNT_OF(parts), STR(": "));
}

Sheet *recording_script_sheet(const View *view, const LineList *lines, Str voice) {
    Sheet *sheet = sheet_new(view->request->arena, STR("Script"), columns, COUNT_OF(columns));
    for (size_t i = 0; i < lines->count; i++) {
        const Line *line = lines->items[i];
        for (size_t j = 0; j < line->voices->count; j++) {
            if (voice.length == 0 || str_equal(voice, line->voices->items[j])) {
                Str *cell = sheet_add_row(sheet);
                *cell++ = line->id;
                *cell++ = line->voices->items[j];
                *cell++ = cue_of(view, line);
                *cell++ = lines_words(&view->snapshot->table, line, view->language);
                *cell++ = line->direction;
                *cell = line->notes;
            }
        }
    }
    return sheet;
}

static void add_element(Buffer *out, const char *tag, Str text) {
    buffer_printf(out, "<%s>", tag);
    for (size_t i = 0; i < text.length; i++) {
        char next = text.data[i];
        buffer_printf(out, next == '<' || next == '>' || next == '&' ? "&#%d;" : "%c", next);
    }
    buffer_printf(out, "</%s>", tag);
}

Str recording_script_page(Arena *arena, const Sheet *sheet, Str title) {
    Buffer out = {.arena = arena};
    buffer_add_c(&out, "<!doctype html>\n<meta charset=utf-8>\n<style>\n"
                       "@page { size: landscape }\n"
                       "body { font: 10pt/1.4 system-ui, sans-serif }\n"
                       "table { border-collapse: collapse; width: 100% }\n"
                       "tr { break-inside: avoid; border-bottom: 1px solid #bbb }\n"
                       "th, td { padding: 6pt; text-align: start; vertical-align: top;\n"
                       "  white-space: pre-line; unicode-bidi: plaintext }\n"
                       "td:nth-child(4) { font-size: 14pt; width: 40% }\n"
                       "td:nth-child(n + 7) { border-left: 1px solid #bbb }\n</style>\n");
    add_element(&out, "title", title);
    add_element(&out, "h1", title);
    buffer_add_c(&out, "\n<table>");
    for (size_t i = 0; i < sheet->count; i++) {
        buffer_add_c(&out, i == 0 ? "<thead><tr>" : "\n<tr>");
        for (size_t j = 0; j < sheet->rows[i].count; j++) {
            add_element(&out, i == 0 ? "th" : "td", sheet->rows[i].cells[j]);
        }
        buffer_add_c(&out, i == 0 ? "</tr></thead>" : "</tr>");
    }
    buffer_add_c(&out, "\n</table>\n");
    return buffer_str(&out);
}
