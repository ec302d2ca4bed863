// The script that actors read from, as a sheet and as a page.
#include "voice/voice.h"

const SheetColumn voice_script_columns[RECORDING_COLUMN_COUNT] = {
    {.name = "id", .aliases = "line id|key", .width = 16, .required = true},
    {.name = "voice", .width = 12},
    {.name = "cue", .width = 40},
    {.name = "text", .width = 60},
    {.name = "direction", .width = 20},
    {.name = "notes", .width = 30},
    {.name = "section", .width = 18},
    {.name = "take", .aliases = "takes|reads", .width = 8, .required = true, .editable = true},
    {.name = "chosen", .aliases = "chosen read", .width = 8, .required = true, .editable = true},
};

static Str cue_of(Arena *arena, const LineTable *table, const Utterance *utterance) {
    const Line *before = utterance->line->before;
    // By id, because the line may be a copy that was made for an earlier table.
    const Line *cue = before ? lines_find(table, before->id) : NULL;
    if (!cue) {
        return STR("");
    }
    Str words = lines_words(table, cue, utterance->language);
    Str parts[] = {cue->speaker.length > 0 ? cue->speaker : STR("(choice)"),
                   words.length > 0 ? words : cue->text};
    return str_join(arena, parts, COUNT_OF(parts), STR(": "));
}

Sheet *voice_script(Arena *arena, const LineTable *table, const UtteranceList *utterances) {
    Sheet *sheet = sheet_new(arena, STR("Script"), voice_script_columns, RECORDING_COLUMN_COUNT);
    for (size_t i = 0; i < utterances->count; i++) {
        const Utterance *utterance = &utterances->items[i];
        if (utterance->words.length > 0) {
            Str *cells = sheet_add_row(sheet);
            cells[RECORDING_COLUMN_ID] = utterance->line->id;
            cells[RECORDING_COLUMN_VOICE] = utterance->voice;
            cells[RECORDING_COLUMN_CUE] = cue_of(arena, table, utterance);
            cells[RECORDING_COLUMN_TEXT] = utterance->words;
            cells[RECORDING_COLUMN_DIRECTION] = utterance->line->direction;
            cells[RECORDING_COLUMN_NOTES] = utterance->line->notes;
            cells[RECORDING_COLUMN_SECTION] = utterance->line->piece->section;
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

Str voice_script_page(Arena *arena, const Sheet *sheet, Str title) {
    Buffer out = {.arena = arena};
    buffer_add_c(&out, "<!doctype html>\n<meta charset=utf-8>\n<style>\n"
                       "@page { size: landscape }\n"
                       "body { font: 10pt/1.4 system-ui, sans-serif }\n"
                       "table { border-collapse: collapse; width: 100% }\n"
                       "tr { break-inside: avoid; border-bottom: 1px solid #bbb }\n"
                       "th, td { padding: 6pt; text-align: start; vertical-align: top;\n"
                       "  white-space: pre-line; unicode-bidi: plaintext }\n"
                       "td:nth-child(4) { font-size: 14pt; width: 40% }\n"
                       "td:nth-last-child(-n + 2) { border-left: 1px solid #bbb }\n</style>\n");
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
