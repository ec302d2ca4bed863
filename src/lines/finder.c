// Finds the line that a cell means, after a spreadsheet has taken its id for a number.
#include "base/unicode.h"
#include "lines/lines.h"

#include <ctype.h>

static void index_numbers(LineFinder *finder) {
    finder->numbers.arena = finder->arena;
    for (size_t i = 0; i < finder->table->count; i++) {
        const Line *line = &finder->table->lines[i];
        Str key = sheet_number_key(finder->arena, line->id);
        if (key.length > 0) {
            MapEntry *entry = map_insert(&finder->numbers, key, NULL);
            if (!entry->value) {
                entry->value = ARENA_NEW(finder->arena, LineList);
            }
            LIST_PUSH(finder->arena, (LineList *)entry->value, line);
        }
    }
}

// "1,234,567", "1.234" or "1 234" without its marks; empty unless it is grouped in threes.
static Str ungroup(Arena *arena, Str cell) {
    enum { GROUP = 3, RIGHT_QUOTE = 0x2019 };
    Buffer digits = {.arena = arena};
    size_t run = 0;
    for (size_t at = 0; at < cell.length;) {
        uint32_t code_point = unicode_next(cell, &at);
        bool mark = code_point == ',' || code_point == '.' || code_point == '\'' ||
                    code_point == RIGHT_QUOTE || unicode_is_space(code_point);
        if (code_point >= '0' && code_point <= '9') {
            buffer_add_char(&digits, (char)code_point);
            run++;
        } else if (mark && (run == GROUP || (run > 0 && run < GROUP && run == digits.length))) {
            run = 0;
        } else {
            return (Str){0};
        }
    }
    return run == GROUP && digits.length > GROUP ? buffer_str(&digits) : (Str){0};
}

static LineList same_number(LineFinder *finder, Str cell) {
    Str key = sheet_number_key(finder->arena, cell);
    Str keys[] = {key, sheet_number_key(finder->arena, ungroup(finder->arena, cell))};
    LineList found = {0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (keys[i].length == 0 || (i > 0 && str_equal(keys[i], key))) {
            continue;
        }
        if (!finder->numbers.arena) {
            index_numbers(finder);
        }
        const LineList *lines = map_get(&finder->numbers, keys[i]);
        for (size_t j = 0; lines && j < lines->count; j++) {
            LIST_PUSH(finder->arena, &found, lines->items[j]);
        }
    }
    return found;
}

static Str explain_unknown(Arena *arena, Str cell) {
    bool number = sheet_number_key(arena, cell).length > 0;
    const char *guess = "";
    if (number && (str_contains(cell, STR("E")) || str_ends_with(cell, STR("0000")))) {
        guess = "; a spreadsheet may have rounded it, so format the column as text";
    } else if (!number && (str_contains(cell, STR("/")) || str_contains(cell, STR("-")) ||
                           str_contains(cell, STR(":")))) {
        guess = "; a spreadsheet may have turned it into a date, so format the column as text";
    }
    return str_format(arena, "no line has the id `" STR_FMT "`%s", STR_ARG(cell), guess);
}

// Rows mostly come back in the order they left in, which saves a search.
static const Line *find_exact(LineFinder *finder, Str id) {
    const LineTable *table = finder->table;
    bool is_next = finder->next < table->count && str_equal(table->lines[finder->next].id, id);
    const Line *line = is_next ? &table->lines[finder->next] : lines_find(table, id);
    finder->next = line ? (size_t)(line - table->lines) + 1 : finder->next;
    return line;
}

const Line *lines_find_mangled(LineFinder *finder, Str cell, Str text, Str *cause) {
    cell = str_trim(cell);
    str_take_prefix(&cell, STR("'"));
    if (str_starts_with(cell, STR("=\"")) && str_ends_with(cell, STR("\""))) {
        cell = str_slice(cell, 2, cell.length - 1);
    }
    const Line *exact = find_exact(finder, cell);
    if (cell.length == 0) {
        *cause = STR("it has no id");
        return NULL;
    }
    if (!isdigit((unsigned char)cell.data[0]) || (exact && str_equal(exact->text, text))) {
        *cause = exact
                     ? (Str){0}
                     : str_format(finder->arena, "no line has the id `" STR_FMT "`", STR_ARG(cell));
        return exact;
    }
    LineList candidates = same_number(finder, cell);
    const Line *fitting = NULL;
    size_t fits = 0;
    for (size_t i = 0; i < candidates.count; i++) {
        if (candidates.count == 1 || str_equal(candidates.items[i]->text, text)) {
            fitting = candidates.items[i];
            fits++;
        }
    }
    if (fits == 1 || exact) {
        return fits == 1 ? fitting : exact;
    }
    *cause = candidates.count == 0 ? explain_unknown(finder->arena, cell)
                                   : str_format(finder->arena,
                                                "the id `" STR_FMT
                                                "` was turned into a number, and could be `" STR_FMT
                                                "` or `" STR_FMT "`",
                                                STR_ARG(cell), STR_ARG(candidates.items[0]->id),
                                                STR_ARG(candidates.items[1]->id));
    return NULL;
}
