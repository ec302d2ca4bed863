// Translations as sheets: one for a translator to work in, and the tables of Godot and Unity.
#include "locale/exchange.h"

#include <string.h>

// What a translator needs at a glance comes first.
static const SheetColumn columns[] = {
    {.name = "id"},
    {.name = "speaker", .width = 12},
    {.name = "source", .width = 50},
    {.name = "translation", .width = 50, .editable = true},
    {.name = "state", .width = 10, .editable = true},
    {.name = "direction", .width = 16},
    {.name = "notes", .width = 30},
    {.name = "tags"},
    {.name = "before", .width = 36},
    {.name = "after", .width = 36},
    {.name = "old source", .width = 30},
    {.name = "section", .width = 18},
    {.name = "kind", .width = 9},
    {.name = "comment", .width = 30, .editable = true},
    {.name = "language", .width = 11},
    {.name = "revision", .width = 30},
};

static bool write_for_translator(const Export *export, SheetFormat format) {
    const Locale *locale = export->locales[0];
    Sheet *sheet = sheet_new(export->arena, locale->language, columns, COUNT_OF(columns));
    for (size_t i = 0; i < export->lines->count; i++) {
        Outgoing unit = exchange_outgoing(export->arena, export->lines->items[i], locale);
        const Str *context = unit.context;
        const Str cells[COUNT_OF(columns)] = {
            unit.line->id,
            context[CONTEXT_SPEAKER],
            unit.line->text,
            unit.text,
            str_from(catalog_translation_state_name(unit.state)),
            context[CONTEXT_DIRECTION],
            context[CONTEXT_NOTES],
            context[CONTEXT_TAGS],
            context[CONTEXT_BEFORE],
            context[CONTEXT_AFTER],
            context[CONTEXT_OLD_SOURCE],
            context[CONTEXT_SECTION],
            str_from(story_piece_word(unit.line->piece->kind)),
            unit.comment,
            locale->language,
            context[CONTEXT_REVISION],
        };
        memcpy(sheet_add_row(sheet), cells, sizeof cells);
    }
    return sheet_write(sheet, format, export->out, export->diagnostics);
}

bool exchange_write_csv(const Export *export) {
    return write_for_translator(export, SHEET_CSV);
}

bool exchange_write_xlsx(const Export *export) {
    return write_for_translator(export, SHEET_XLSX);
}

// ---- Engines

static const char english_names[] =
    "af=Afrikaans,ar=Arabic,be=Belarusian,bg=Bulgarian,ca=Catalan,cs=Czech,da=Danish,de=German,"
    "el=Greek,en=English,es=Spanish,et=Estonian,eu=Basque,fa=Persian,fi=Finnish,fr=French,"
    "he=Hebrew,hi=Hindi,hr=Croatian,hu=Hungarian,id=Indonesian,is=Icelandic,it=Italian,"
    "ja=Japanese,ko=Korean,lt=Lithuanian,lv=Latvian,ms=Malay,nl=Dutch,no=Norwegian,pl=Polish,"
    "pt=Portuguese,ro=Romanian,ru=Russian,sk=Slovak,sl=Slovenian,sr=Serbian,sv=Swedish,th=Thai,"
    "tr=Turkish,uk=Ukrainian,vi=Vietnamese,zh=Chinese,"
    "AU=Australia,BR=Brazil,CA=Canada,DE=Germany,ES=Spain,FR=France,GB=United Kingdom,MX=Mexico,"
    "PT=Portugal,US=United States,Hans=Simplified,Hant=Traditional";

static Str english_name(Str code) {
    Str rest = str_from(english_names);
    for (Str pair, key, name; str_next_field(&rest, ',', &pair);) {
        if (str_cut(pair, '=', &key, &name) && str_equal(key, code)) {
            return name;
        }
    }
    return code;
}

// "Portuguese (Brazil)(pt-BR)"
static Str unity_heading(Arena *arena, Str tag) {
    Str language;
    Str region;
    if (!str_cut(tag, '-', &language, &region)) {
        return str_format(arena, STR_FMT "(" STR_FMT ")", STR_ARG(english_name(tag)), STR_ARG(tag));
    }
    return str_format(arena, STR_FMT " (" STR_FMT ")(" STR_FMT ")", STR_ARG(english_name(language)),
                      STR_ARG(english_name(region)), STR_ARG(tag));
}

static Str godot_heading(Arena *arena, Str tag) {
    return str_replace(arena, tag, STR("-"), STR("_"));
}

// The `leading` columns, the first of them the id, then one for each language.
static Sheet *engine_sheet(const Export *export, const char *const *leading, size_t leading_count,
                           Str (*heading)(Arena *, Str)) {
    size_t count = leading_count + 1 + export->locale_count;
    SheetColumn *headings = ARENA_ARRAY(export->arena, SheetColumn, count);
    for (size_t i = 0; i < leading_count; i++) {
        headings[i].name = leading[i];
    }
    for (size_t i = 0; i <= export->locale_count; i++) {
        Str tag = i == 0 ? export->table->source_language : export->locales[i - 1]->language;
        headings[leading_count + i].name = heading(export->arena, tag).data;
    }
    Sheet *sheet = sheet_new(export->arena, (Str){0}, headings, count);
    for (size_t i = 0; i < export->lines->count; i++) {
        const Line *line = export->lines->items[i];
        Str *cells = sheet_add_row(sheet);
        cells[0] = line->id;
        cells[leading_count] = line->text;
        for (size_t j = 0; j < export->locale_count; j++) {
            const Translation *translation = catalog_translation(export->locales[j], line->id);
            if (translation && !translation->draft) {
                cells[leading_count + 1 + j] = translation->text;
            }
        }
    }
    return sheet;
}

bool exchange_write_godot(const Export *export) {
    Sheet *sheet = engine_sheet(export, (const char *[]){"keys"}, 1, godot_heading);
    return sheet_write(sheet, SHEET_CSV_ENGINE, export->out, export->diagnostics);
}

// An empty Id lets Unity number the entries itself.
bool exchange_write_unity(const Export *export) {
    const char *const leading[] = {"Key", "Id", "Shared Comments"};
    Sheet *sheet = engine_sheet(export, leading, COUNT_OF(leading), unity_heading);
    for (size_t i = 0; i < export->lines->count; i++) {
        Outgoing unit = exchange_outgoing(export->arena, export->lines->items[i], NULL);
        Buffer context = {.arena = export->arena};
        exchange_print_context(&context, "", unit.context, CONTEXT_OLD_SOURCE);
        sheet->rows[i + 1].cells[COUNT_OF(leading) - 1] = str_trim(buffer_str(&context));
    }
    return sheet_write(sheet, SHEET_CSV_ENGINE, export->out, export->diagnostics);
}
