// The code that an exported unit carries: "r", three hashes in hexadecimal, and a state's letter.
//
// Files with these codes are out with translators for months, so the spelling is fixed. It starts
// and ends with a letter, so that no spreadsheet takes it for a number.
#include "locale/exchange.h"

enum { HASH_DIGITS = 8, CODE_LENGTH = 1 + 3 * HASH_DIGITS + 1 };

static const char digits[] = "0123456789abcdef";
static const char state_letters[] = "mwsk"; // by TranslationState; none is a hexadecimal digit

uint32_t revision_hash(Str text) {
    uint64_t hash = str_hash(str_trim(text));
    return (uint32_t)(hash ^ hash >> 32);
}

Str revision_print(Arena *arena, const Line *line, Str text, TranslationState state) {
    const uint32_t hashes[] = {revision_hash(line->id), revision_hash(line->text),
                               revision_hash(locale_on_one_line(arena, text))};
    char *code = ARENA_ARRAY(arena, char, CODE_LENGTH + 1);
    code[0] = 'r';
    for (size_t i = 0; i < CODE_LENGTH - 2; i++) {
        code[i + 1] = digits[hashes[i / HASH_DIGITS] << (i % HASH_DIGITS * 4) >> 28];
    }
    code[CODE_LENGTH - 1] = state_letters[state];
    return (Str){code, CODE_LENGTH};
}

Revision revision_read(Str code) {
    code = str_trim(code);
    if (code.length != CODE_LENGTH || code.data[0] != 'r') {
        return (Revision){0};
    }
    uint32_t hashes[3] = {0};
    for (size_t i = 0; i < CODE_LENGTH - 2; i++) {
        size_t digit = str_find_char(str_from(digits), code.data[i + 1]);
        if (digit == STR_NOT_FOUND) {
            return (Revision){0};
        }
        hashes[i / HASH_DIGITS] = hashes[i / HASH_DIGITS] << 4 | (uint32_t)digit;
    }
    size_t state = str_find_char(str_from(state_letters), code.data[CODE_LENGTH - 1]);
    if (state == STR_NOT_FOUND) {
        return (Revision){0};
    }
    return (Revision){true, hashes[0], hashes[1], hashes[2], (TranslationState)state};
}
