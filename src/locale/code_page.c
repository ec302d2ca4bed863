// Tells a file's code page by reading it in each likely one, and counting what no writer would
// type.
#include "locale/code_page.h"

#include "base/unicode.h"
#include "catalog/charset.h"
#include "locale/exchange.h"

#include <ctype.h>

enum {
    ODD_SHARE = 20,   // text has at most one oddity in this many characters beyond ASCII
    SHORTEST_WORD = 3 // that in Latin letters would hardly be without a plain one
};

typedef struct CodePage {
    const char *name;
    const char *languages;  // between spaces
    uint32_t letters[2][2]; // the ranges of its script
    bool is_spaced;         // its words never run into Latin ones
} CodePage;

#define LATIN_LETTERS                                                                              \
    {                                                                                              \
        {0xAA, 0x24F}, {                                                                           \
            0x1E00, 0x1EFF                                                                         \
        }                                                                                          \
    }
#define WESTERN " af ca da de en es eu fi fo fr ga gl id is it ms nb nl nn no pt sv sw fil "

// Of two that read equally well, the earlier is taken if the later is Western.
static const CodePage code_pages[] = {
    {"Windows-1250", " bs cs hr hu pl ro sk sl sq sr ", LATIN_LETTERS},
    {"Windows-1251", " bg ru ", {{0x401, 0x401}, {0x410, 0x451}}, true},
    {"Windows-1251", " be kk ky mk mn sr tt uk ", {{0x400, 0x4FF}}, true},
    {"Windows-1253", " el ", {{0x370, 0x3FF}}, true},
    {"Windows-1254", " az tr ", LATIN_LETTERS},
    {"Windows-1255", " he yi ", {{0x590, 0x5FF}, {0xFB1D, 0xFB4F}}, true},
    {"Windows-1256", " ar fa ur ", {{0x600, 0x6FF}}, true},
    {"Windows-1257", " et lt lv ", LATIN_LETTERS},
    {"Windows-1258", " vi ", LATIN_LETTERS},
    {"Windows-874", " th ", {{0xE00, 0xE7F}}},
    {"CP932", " ja ", {{0x3000, 0x30FF}, {0x4E00, 0x9FFF}}},
    {"GBK", " zh ", {{0x3000, 0x303F}, {0x4E00, 0x9FFF}}},
    {"CP949", " ko ", {{0x3130, 0x318F}, {0xAC00, 0xD7A3}}},
    {"CP950", " zh-Hant zh-TW zh-HK zh-MO yue ", {{0x3000, 0x303F}, {0x4E00, 0x9FFF}}},
    {CODE_PAGE_WESTERN, WESTERN, LATIN_LETTERS},
    {"Macintosh", WESTERN, LATIN_LETTERS},
};

static bool is_western(const CodePage *page) {
    return str_is(str_from(page->languages), WESTERN);
}

static bool lists(Arena *arena, const CodePage *page, Str tag) {
    return str_contains(str_from(page->languages),
                        str_format(arena, " " STR_FMT " ", STR_ARG(tag)));
}

// Marks the pages of the longest start of the tag that has any: "zh-Hant-TW", "zh-Hant", "zh".
// False if none has.
static bool mark_usual(Arena *arena, Str tag, bool *usual) {
    bool found = false;
    while (!found && tag.length > 0) {
        for (size_t i = 0; i < COUNT_OF(code_pages); i++) {
            if (lists(arena, &code_pages[i], tag)) {
                found = usual[i] = true;
            }
        }
        size_t dash = str_find_last_char(tag, '-');
        tag.length = dash == STR_NOT_FOUND ? 0 : dash;
    }
    return found;
}

static void mark_likely(Arena *scratch, const StrList *languages, Str source_language,
                        bool *usual) {
    mark_usual(scratch, source_language, usual);
    // Any bytes are text in a Western code page, so the source's language alone is no reason.
    for (size_t i = 0; i < COUNT_OF(code_pages); i++) {
        usual[i] &= !is_western(&code_pages[i]);
    }
    bool any_known = false;
    for (size_t i = 0; i < languages->count; i++) {
        any_known |= mark_usual(scratch, catalog_language_tag(scratch, languages->items[i]), usual);
    }
    if (!any_known) {
        mark_usual(scratch, source_language, usual);
    }
}

static bool is_native(const CodePage *page, uint32_t letter) {
    enum { FULL_WIDTH_A = 0xFF21, FULL_WIDTH_Z = 0xFF5A };
    return (letter >= page->letters[0][0] && letter <= page->letters[0][1]) ||
           (letter >= page->letters[1][0] && letter <= page->letters[1][1]) ||
           (letter >= FULL_WIDTH_A && letter <= FULL_WIDTH_Z);
}

// Control codes, ¤, ¦, ¬, box drawing and private use.
static bool is_never_typed(uint32_t code_point) {
    return code_point < 0xA0 || code_point == 0xA4 || code_point == 0xA6 || code_point == 0xAC ||
           (code_point >= 0x2500 && code_point < 0x25A0) ||
           (code_point >= 0xE000 && code_point < 0xF900);
}

static bool is_ascii_letter(uint32_t code_point) {
    return code_point < 0x80 && unicode_is_letter(code_point);
}

// Whether the middle of three characters looks misread.
static bool is_odd(const CodePage *page, const uint32_t near[3]) {
    static const uint32_t joiners[] = {0xAD, 0xB4, 0xB7, 0x2013, 0x2014, 0x2019, 0x2026};
    uint32_t here = near[1];
    if (unicode_is_letter(here)) {
        return !is_native(page, here) || (unicode_is_upper(here) && unicode_is_lower(near[0])) ||
               (page->is_spaced && (is_ascii_letter(near[0]) || is_ascii_letter(near[2])));
    }
    bool joins = unicode_is_space(here) || unicode_is_mark(here);
    for (size_t i = 0; i < COUNT_OF(joiners); i++) {
        joins |= here == joiners[i];
    }
    return is_never_typed(here) ||
           (!joins && unicode_is_lower(near[0]) && unicode_is_lower(near[2]));
}

// The characters of words that have nothing from ASCII.
static size_t count_foreign_words(Str text) {
    size_t count = 0;
    size_t run = 0;
    uint32_t before = 0;
    for (size_t at = 0; at < text.length || run > 0;) {
        uint32_t code_point = at < text.length ? unicode_next(text, &at) : 0;
        if (code_point >= 0x80 && !unicode_is_space(code_point)) {
            run++;
            continue;
        }
        bool stands_alone = !is_ascii_letter(before) && !is_ascii_letter(code_point);
        count += run >= SHORTEST_WORD && stands_alone ? run : 0;
        before = code_point;
        run = 0;
    }
    return count;
}

// How many characters look misread, or SIZE_MAX if too many do.
static size_t count_oddities(const CodePage *page, Str text) {
    bool is_latin = page->letters[0][0] < 0x100;
    size_t oddities = is_latin ? count_foreign_words(text) : 0;
    size_t beyond_ascii = 0;
    size_t capitals = 0;
    uint32_t near[3] = {0};
    for (size_t at = 0; at < text.length || near[2] != 0;) {
        near[0] = near[0] == '\\' ? ' ' : near[1]; // the `n` of a line break is no letter
        near[1] = near[2];
        near[2] = at < text.length ? unicode_next(text, &at) : 0;
        if (near[1] >= 0x80) {
            beyond_ascii++;
            capitals += unicode_is_upper(near[1]);
            oddities += is_odd(page, near);
        }
    }
    // KOI8 has the Cyrillic letters where Windows does, but with their cases swapped.
    bool is_swapped = page->is_spaced && oddities > 0 && capitals * 2 > beyond_ascii;
    return is_swapped || oddities * ODD_SHARE > beyond_ascii ? SIZE_MAX : oddities;
}

const char *code_page_guess(Str bytes, const StrList *languages, Str source_language) {
    Arena *scratch = arena_create();
    bool usual[COUNT_OF(code_pages)] = {0};
    mark_likely(scratch, languages, source_language, usual);
    const char *best = NULL;
    size_t fewest = SIZE_MAX;
    uint64_t best_hash = 0;
    for (size_t i = 0; i < COUNT_OF(code_pages); i++) {
        const CodePage *page = &code_pages[i];
        Str text;
        Str error;
        arena_reset(scratch);
        if (!usual[i] || !charset_convert(scratch, bytes, str_from(page->name), &text, &error)) {
            continue;
        }
        size_t oddities = count_oddities(page, text);
        if (oddities < fewest) {
            best = page->name;
            fewest = oddities;
            best_hash = str_hash(text);
        } else if (oddities == fewest && !is_western(page) && str_hash(text) != best_hash) {
            best = NULL;
        }
    }
    arena_destroy(scratch);
    return best;
}

static bool has_mark_in_word(Str text) {
    for (size_t i = 1; i + 1 < text.length; i++) {
        if (text.data[i] == '?' && islower((unsigned char)text.data[i - 1]) &&
            islower((unsigned char)text.data[i + 1])) {
            return true;
        }
    }
    return false;
}

bool code_page_lost_letters(Str text, Str source, bool is_narrow) {
    if (is_narrow && has_mark_in_word(text) && !has_mark_in_word(source)) {
        return true;
    }
    if (!str_contains(text, STR("??")) || str_contains(source, STR("??"))) {
        return false;
    }
    size_t marks = 0;
    size_t others = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (byte >= 0x80) {
            return false;
        }
        marks += byte == '?';
        others += isalnum(byte) != 0;
    }
    return marks > others;
}
