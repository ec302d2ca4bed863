// Opens a text pack in place, and finds words and recordings in it.
#include "runtime/language.h"

#include "runtime/language_format.h"

// Read a byte at a time, so that neither byte order nor alignment matters.
typedef struct LanguageTable {
    const uint8_t *bytes;
    uint32_t rows;
    uint32_t width; // In words.
} LanguageTable;

struct wilco_language {
    wilco_allocator allocator;
    const char *bytes;
    uint32_t size;
    LanguageTable locales;
    LanguageTable wordings;
    LanguageTable recordings;
    LanguageTable slots;
};

static uint32_t language_word(const LanguageTable *table, uint32_t row, uint32_t column) {
    return bytes_load32(table->bytes + ((size_t)row * table->width + column) * 4);
}

static const char *language_string(const wilco_language *language, const LanguageTable *table,
                                   uint32_t row, uint32_t column) {
    return language->bytes + language_word(table, row, column);
}

// ---- Opening ----

static wilco_result language_section(const void *bytes, uint32_t tag, Reader *section) {
    uint32_t version = container_section(bytes, tag, section);
    if (version > LANGUAGE_SECTION_VERSION) {
        return WILCO_TOO_NEW;
    }
    return version == 0 ? WILCO_DAMAGED : WILCO_OK;
}

static wilco_result language_find_sections(wilco_language *language, const void *bytes) {
    const struct {
        LanguageTable *table;
        uint32_t tag, width;
    } tables[] = {{&language->locales, LANGUAGE_LOCALES, LOCALE_WORDS},
                  {&language->wordings, LANGUAGE_WORDINGS, WORDING_WORDS},
                  {&language->recordings, LANGUAGE_RECORDINGS, RECORDING_WORDS},
                  {&language->slots, LANGUAGE_SLOTS, 1}};
    Reader section;
    wilco_result result = language_section(bytes, LANGUAGE_BYTES, &section);
    language->bytes = (const char *)section.at;
    language->size = (uint32_t)(section.end - section.at);
    for (size_t i = 0; result == WILCO_OK && i < sizeof tables / sizeof *tables; i++) {
        result = language_section(bytes, tables[i].tag, &section);
        tables[i].table->bytes = section.at;
        tables[i].table->width = tables[i].width;
        tables[i].table->rows = (uint32_t)(section.end - section.at) / (tables[i].width * 4);
    }
    return result;
}

static bool language_column_below(const LanguageTable *table, uint32_t column, uint32_t limit) {
    for (uint32_t row = 0; row < table->rows; row++) {
        if (language_word(table, row, column) >= limit) {
            return false;
        }
    }
    return true;
}

// The column holds an offset and the next one a length, and a zero follows those bytes.
static bool language_spans_fit(const wilco_language *language, const LanguageTable *table,
                               uint32_t column) {
    for (uint32_t row = 0; row < table->rows; row++) {
        uint64_t end =
            (uint64_t)language_word(table, row, column) + language_word(table, row, column + 1);
        if (end >= language->size || language->bytes[end] != 0) {
            return false;
        }
    }
    return true;
}

// A search ends at an empty slot, so there must be one.
static bool language_slots_are_sound(const wilco_language *language) {
    const LanguageTable *slots = &language->slots;
    uint32_t full = 0;
    while (full < slots->rows && language_word(slots, full, 0) != 0) {
        full++;
    }
    return full < slots->rows && (slots->rows & (slots->rows - 1)) == 0 &&
           language_column_below(slots, 0, language->wordings.rows + 1);
}

// Templates and plural programs need no checking here: a Reader bounds them as they run.
static bool language_is_sound(const wilco_language *language) {
    const LanguageTable *locales = &language->locales;
    const LanguageTable *wordings = &language->wordings;
    const LanguageTable *recordings = &language->recordings;
    uint32_t size = language->size;
    return size > 0 && language->bytes[size - 1] == 0 && locales->rows > 0 &&
           language_column_below(locales, LOCALE_CODE, size) &&
           language_column_below(locales, LOCALE_DECIMAL_MARK, size) &&
           language_spans_fit(language, locales, LOCALE_CARDINAL) &&
           language_spans_fit(language, locales, LOCALE_ORDINAL) &&
           language_column_below(wordings, WORDING_ID, size) &&
           language_spans_fit(language, wordings, WORDING_TEXT) &&
           language_column_below(wordings, WORDING_LOCALE, locales->rows) &&
           language_column_below(wordings, WORDING_RECORDINGS_END, recordings->rows + 1) &&
           language_column_below(recordings, RECORDING_VOICE, size) &&
           language_column_below(recordings, RECORDING_ASSET, size) &&
           language_slots_are_sound(language);
}

wilco_result wilco_language_open(const void *bytes, size_t size, const wilco_allocator *allocator,
                                 wilco_language **language) {
    if (language) {
        *language = NULL;
    }
    if (!language || !bytes) {
        return WILCO_INVALID;
    }
    wilco_language opened;
    memset(&opened, 0, sizeof opened);
    wilco_result result = container_check(bytes, size, LANGUAGE_MAGIC, LANGUAGE_FORMAT);
    if (result == WILCO_OK) {
        result = language_find_sections(&opened, bytes);
    }
    if (result != WILCO_OK) {
        return result;
    }
    if (!language_is_sound(&opened)) {
        return WILCO_DAMAGED;
    }
    if (allocator) {
        opened.allocator = *allocator;
    }
    *language = (wilco_language *)memory_allocate(allocator, sizeof opened);
    if (!*language) {
        return WILCO_NO_MEMORY;
    }
    **language = opened;
    return WILCO_OK;
}

void wilco_language_close(wilco_language *language) {
    if (language) {
        wilco_allocator allocator = language->allocator;
        memory_release(&allocator, language, sizeof *language);
    }
}

// ---- Looking things up ----

const char *wilco_language_code(const wilco_language *language) {
    return language ? language_string(language, &language->locales, 0, LOCALE_CODE) : "";
}

const char *wilco_language_line(const wilco_language *language, uint32_t index) {
    if (!language || index >= language->wordings.rows) {
        return NULL;
    }
    return language_string(language, &language->wordings, index, WORDING_ID);
}

const char *wilco_language_asset(const wilco_language *language, uint32_t index) {
    if (!language || index >= language->recordings.rows) {
        return NULL;
    }
    return language_string(language, &language->recordings, index, RECORDING_ASSET);
}

static bool language_has_key(const wilco_language *language, uint32_t row, uint64_t key) {
    return row < language->wordings.rows &&
           bytes_load64(language->wordings.bytes + (size_t)row * WORDING_WORDS * 4) == key;
}

static bool language_seek(const wilco_language *language, uint64_t key, uint32_t *row) {
    uint32_t mask = language->slots.rows - 1;
    for (uint32_t slot = (uint32_t)key & mask;; slot = (slot + 1) & mask) {
        uint32_t entry = language_word(&language->slots, slot, 0);
        if (entry == 0) {
            return false;
        }
        *row = entry - 1;
        if (language_has_key(language, *row, key)) {
            return true;
        }
    }
}

bool language_find_at(const wilco_language *language, uint64_t key, uint32_t guess,
                      Wording *wording) {
    uint32_t row = guess;
    if (!language ||
        !(language_has_key(language, row, key) || language_seek(language, key, &row))) {
        return false;
    }
    const LanguageTable *wordings = &language->wordings;
    uint32_t characters = language_word(wordings, row, WORDING_CHARACTERS);
    wording->language = language;
    wording->row = row;
    wording->text = language_string(language, wordings, row, WORDING_TEXT);
    wording->length = language_word(wordings, row, WORDING_LENGTH);
    wording->locale = language_word(wordings, row, WORDING_LOCALE);
    wording->plain = characters != WORDING_IS_TEMPLATE;
    wording->characters = wording->plain ? characters : 0;
    return true;
}

WILCO_HOT const char *language_plain_at(const wilco_language *language, uint64_t key, uint32_t row,
                                        uint32_t *characters) {
    if (!language || !language_has_key(language, row, key)) {
        return NULL;
    }
    const uint8_t *words = language->wordings.bytes + (size_t)row * WORDING_WORDS * 4;
    *characters = bytes_load32(words + (size_t)WORDING_CHARACTERS * 4);
    const char *text = language->bytes + bytes_load32(words + (size_t)WORDING_TEXT * 4);
    // The words of the next few lines follow these.
    MEMORY_PREFETCH((uintptr_t)text + 192);
    return *characters == WORDING_IS_TEMPLATE ? NULL : text;
}

bool language_has_recordings(const wilco_language *language) {
    return language && language->recordings.rows > 0;
}

bool language_find(const wilco_language *language, uint64_t key, Wording *wording) {
    return language_find_at(language, key, UINT32_MAX, wording);
}

void language_recording(const wilco_language *language, uint64_t key, const char *voice,
                        const char **asset, wilco_time *duration) {
    uint32_t row = 0;
    if (!language_has_recordings(language) || !language_seek(language, key, &row)) {
        return;
    }
    const LanguageTable *recordings = &language->recordings;
    uint32_t first = row ? language_word(&language->wordings, row - 1, WORDING_RECORDINGS_END) : 0;
    uint32_t end = language_word(&language->wordings, row, WORDING_RECORDINGS_END);
    for (uint32_t at = first; at < end; at++) {
        if (strcmp(language_string(language, recordings, at, RECORDING_VOICE), voice) == 0) {
            *asset = language_string(language, recordings, at, RECORDING_ASSET);
            *duration = (wilco_time)language_word(recordings, at, RECORDING_MILLISECONDS) * 1000;
            return;
        }
    }
}

const char *language_decimal_mark(const Wording *wording) {
    const wilco_language *language = wording->language;
    return language_string(language, &language->locales, wording->locale, LOCALE_DECIMAL_MARK);
}

Reader language_program(const Wording *wording, uint32_t column) {
    const LanguageTable *locales = &wording->language->locales;
    const uint8_t *start =
        (const uint8_t *)language_string(wording->language, locales, wording->locale, column);
    Reader program = {start, start + language_word(locales, wording->locale, column + 1), false};
    return program;
}
