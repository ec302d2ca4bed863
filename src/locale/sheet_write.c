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

static void fill_for_translator(const void *data, Arena *scratch, size_t index, Str *row) {
    const Export *export = data;
    Outgoing unit = exchange_outgoing(scratch, export, index);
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
        export->locales[0]->language,
        context[CONTEXT_REVISION],
    };
    memcpy(row, cells, sizeof cells);
}

static bool write_rows(const Export *export, Sheet *sheet, SheetFiller *fill, SheetFormat format) {
    sheet->promised = export->lines->count;
    sheet->fill = fill;
    sheet->context = export;
    return sheet_write(sheet, format, export->out, export->diagnostics);
}

static bool write_for_translator(const Export *export, SheetFormat format) {
    Sheet *sheet =
        sheet_new(export->arena, export->locales[0]->language, columns, COUNT_OF(columns));
    return write_rows(export, sheet, fill_for_translator, format);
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
    return sheet_new(export->arena, (Str){0}, headings, count);
}

// The source text, then the translations that ship.
static void fill_languages(const Export *export, size_t index, Str *cells) {
    *cells++ = export->lines->items[index]->text;
    for (size_t i = 0; i < export->locale_count; i++) {
        catalog_prefetch(export->translations[i], export->lines->count, index);
        const Translation *translation = export->translations[i][index];
        if (translation && !translation->draft) {
            cells[i] = translation->text;
        }
    }
}

static void fill_for_godot(const void *data, Arena *scratch, size_t index, Str *cells) {
    (void)scratch;
    const Export *export = data;
    cells[0] = export->lines->items[index]->id;
    fill_languages(export, index, cells + 1);
}

bool exchange_write_godot(const Export *export) {
    Sheet *sheet = engine_sheet(export, (const char *[]){"keys"}, 1, godot_heading);
    return write_rows(export, sheet, fill_for_godot, SHEET_CSV_ENGINE);
}

// An empty Id lets Unity number the entries itself.
static void fill_for_unity(const void *data, Arena *scratch, size_t index, Str *cells) {
    Outgoing unit = exchange_outgoing(scratch, data, index);
    Buffer context = {.arena = scratch};
    exchange_print_context(&context, "", unit.context, CONTEXT_OLD_SOURCE);
    cells[0] = unit.line->id;
    cells[2] = str_trim(buffer_str(&context));
    fill_languages(data, index, cells + 3);
}

bool exchange_write_unity(const Export *export) {
    const char *const leading[] = {"Key", "Id", "Shared Comments"};
    Sheet *sheet = engine_sheet(export, leading, COUNT_OF(leading), unity_heading);
    return write_rows(export, sheet, fill_for_unity, SHEET_CSV_ENGINE);
}
