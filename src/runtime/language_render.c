// Turns a template and the values of its placeholders into text.
#include "runtime/format.h"
#include "runtime/language.h"
#include "runtime/language_format.h"

typedef struct Rendering {
    const Wording *wording;
    PlaceholderLookup lookup;
    void *context;
    TextBuffer *out;
    bool complete;
} Rendering;

// What a selection is made on.
typedef struct Selector {
    const char *name;
    wilco_value value; // WILCO_NOTHING if the placeholder has none.
    uint32_t form;
} Selector;

static Reader template_block(Reader *reader) {
    uint32_t length = reader_count(reader);
    Reader block = {reader->at, reader->at + length, false};
    reader->at += length;
    return block;
}

static Reader template_of(const Wording *wording) {
    const uint8_t *start = (const uint8_t *)wording->text;
    Reader reader = {start, start + wording->length, false};
    return reader;
}

static bool template_has(const char *string) {
    return string && string[0];
}

static Selector template_look_up(Rendering *rendering, const char *name) {
    Selector found;
    memset(&found, 0, sizeof found);
    found.name = name;
    if (!rendering->lookup(rendering->context, name, &found.value) ||
        found.value.type < WILCO_BOOL || found.value.type > WILCO_ENUM) {
        found.value.type = WILCO_NOTHING;
        rendering->complete = false;
    }
    return found;
}

// How a value is printed, or NULL if it is printed as its number.
static const char *template_words(const wilco_value *value) {
    switch (value->type) {
    case WILCO_BOOL:
        return value->number != 0 ? "true" : "false";
    case WILCO_TEXT:
    case WILCO_ENTITY:
        if (value->text) {
            return value->text;
        }
        return value->name ? value->name : "";
    case WILCO_ENUM:
        return template_has(value->name) ? value->name : NULL;
    default:
        return NULL;
    }
}

static void template_print(Rendering *rendering, const Selector *found) {
    const char *words = template_words(&found->value);
    if (found->value.type == WILCO_NOTHING) {
        text_format(rendering->out, "{%s}", found->name);
    } else if (words) {
        text_add(rendering->out, words);
    } else {
        text_number(rendering->out, found->value.number, language_decimal_mark(rendering->wording));
    }
}

// `select` goes by the names in the script, which are the same in every language.
static bool template_is_named(const wilco_value *value, const char *name) {
    char digits[32];
    const char *own = template_words(value);
    if (value->type == WILCO_ENTITY) {
        own = template_has(value->name) ? value->name : "none";
    } else if (value->type == WILCO_TEXT && template_has(value->phrase)) {
        own = value->phrase;
    } else if (!own) {
        TextBuffer printed = text_buffer(digits, sizeof digits);
        text_number(&printed, value->number, ".");
        own = digits;
    }
    return strcmp(own, name) == 0;
}

static bool template_case_fits(Reader *cases, const Selector *selector) {
    bool known = selector->value.type != WILCO_NOTHING;
    switch (reader_varint(cases)) {
    case TEMPLATE_IF_EQUAL:
        return number_from_bits(reader_u64(cases)) == selector->value.number && known;
    case TEMPLATE_IF_FORM:
        return reader_varint(cases) == selector->form && known;
    case TEMPLATE_IF_NAMED:
        return template_is_named(&selector->value, reader_string(cases)) && known;
    default:
        return true;
    }
}

// The parts of the first case that fits; none if no case does.
static Reader template_choose(Reader cases, const Selector *selector) {
    while (reader_more(&cases)) {
        bool fits = template_case_fits(&cases, selector);
        Reader parts = template_block(&cases);
        if (fits) {
            return parts;
        }
    }
    return cases;
}

// `count` is what `#` stands for, or NULL.
static void template_run(Rendering *rendering, Reader parts, const Selector *count, int depth) {
    while (reader_more(&parts)) {
        uint64_t part = reader_varint(&parts);
        if (part == TEMPLATE_COUNT) {
            if (count) {
                template_print(rendering, count);
            }
            continue;
        }
        const char *string = reader_string(&parts);
        if (part == TEMPLATE_TEXT) {
            text_append(rendering->out, string,
                        parts.failed ? 0 : (size_t)((const char *)parts.at - 1 - string));
            continue;
        }
        Selector found = template_look_up(rendering, string);
        if (part == TEMPLATE_VALUE) {
            template_print(rendering, &found);
            continue;
        }
        if (part != TEMPLATE_SELECT) {
            uint32_t column = part == TEMPLATE_ORDINAL ? LOCALE_ORDINAL : LOCALE_CARDINAL;
            found.form = language_plural_form(language_program(rendering->wording, column),
                                              found.value.number);
        }
        Reader chosen = template_choose(template_block(&parts), &found);
        if (depth < TEMPLATE_MAX_DEPTH) {
            template_run(rendering, chosen, part == TEMPLATE_SELECT ? count : &found, depth + 1);
        }
    }
}

bool language_render(const Wording *wording, PlaceholderLookup lookup, void *context,
                     TextBuffer *out) {
    if (wording->plain) {
        text_append(out, wording->text, wording->length);
        return true;
    }
    Rendering rendering = {wording, lookup, context, out, true};
    Reader parts = template_of(wording);
    template_block(&parts);
    template_run(&rendering, parts, NULL, 0);
    return rendering.complete;
}

const char *language_placeholder(const Wording *wording, uint32_t index) {
    if (wording->plain) {
        return NULL;
    }
    Reader whole = template_of(wording);
    Reader names = template_block(&whole);
    for (uint32_t at = 0; reader_more(&names); at++) {
        const char *name = reader_string(&names);
        if (at == index) {
            return name;
        }
    }
    return NULL;
}

// ---- Text without a world ----

typedef struct GivenPlaceholders {
    const wilco_language *language;
    const wilco_placeholder *items;
    uint32_t count;
} GivenPlaceholders;

static bool language_find_id(const wilco_language *language, const char *id, Wording *wording) {
    return language_find(language, pack_key(KEY_LINE, id, strlen(id)), wording);
}

static bool template_find_given(void *context, const char *name, wilco_value *value) {
    const GivenPlaceholders *given = (const GivenPlaceholders *)context;
    for (uint32_t i = 0; i < given->count; i++) {
        if (given->items[i].name && strcmp(given->items[i].name, name) == 0) {
            Wording phrase;
            *value = given->items[i].value;
            if (template_has(value->phrase) &&
                language_find_id(given->language, value->phrase, &phrase) && phrase.plain) {
                value->text = phrase.text;
            }
            return true;
        }
    }
    return false;
}

wilco_result wilco_render(const wilco_language *language, const char *id,
                          const wilco_placeholder *placeholders, uint32_t count, char *buffer,
                          size_t capacity, size_t *length) {
    if (length) {
        *length = 0;
    }
    if (!language || !id || (count > 0 && !placeholders) || (capacity > 0 && !buffer)) {
        return WILCO_INVALID;
    }
    TextBuffer out = text_buffer(buffer, capacity);
    Wording wording;
    if (!language_find_id(language, id, &wording)) {
        return WILCO_UNKNOWN;
    }
    GivenPlaceholders given = {language, placeholders, count};
    bool complete = language_render(&wording, template_find_given, &given, &out);
    if (length) {
        *length = out.wanted;
    }
    if (out.wanted >= capacity) {
        return WILCO_FULL;
    }
    return complete ? WILCO_OK : WILCO_UNKNOWN;
}
