// What the rest of the runtime asks of a text pack.
#ifndef WILCO_RUNTIME_LANGUAGE_H
#define WILCO_RUNTIME_LANGUAGE_H

#include "runtime/container.h"
#include "runtime/text.h"

// The words of one line, choice, caption or phrase in one language.
typedef struct Wording {
    const wilco_language *language;
    const char *text;    // The final text if `plain`, else a template for language_render.
    uint32_t length;     // In bytes.
    uint32_t characters; // If `plain`, for the reading-speed estimate.
    uint32_t locale;     // Whose plural rules and decimal mark apply: a line may have fallen back.
    uint32_t row;        // In its text pack.
    bool plain;
} Wording;

// `key` is pack_key(KEY_LINE, id), for phrases and display names too, which are always plain.
bool language_find(const wilco_language *language, uint64_t key, Wording *wording);

// The same, but first tries the row `guess`, which saves a search if it is right.
bool language_find_at(const wilco_language *language, uint64_t key, uint32_t guess,
                      Wording *wording);

// The final text in that row. NULL if it is a template, or has another key.
const char *language_plain_at(const wilco_language *language, uint64_t key, uint32_t row,
                              uint32_t *characters);

bool language_has_recordings(const wilco_language *language);

// Leaves `asset` and `duration` alone if that voice has not recorded the line.
void language_recording(const wilco_language *language, uint64_t key, const char *voice,
                        const char **asset, wilco_time *duration);

// How the numbers in a wording are written and counted. `column` is LOCALE_CARDINAL or its like.
const char *language_decimal_mark(const Wording *wording);
Reader language_program(const Wording *wording, uint32_t column);

// Gives the value of a placeholder, by its printed form. False if it has none.
typedef bool (*PlaceholderLookup)(void *context, const char *name, wilco_value *value);

// False if a lookup failed; that placeholder then prints as "{name}", or takes its `other` form.
bool language_render(const Wording *wording, PlaceholderLookup lookup, void *context,
                     TextBuffer *out);

// The name of each distinct placeholder, in any branch, from 0; NULL past the last.
const char *language_placeholder(const Wording *wording, uint32_t index);

#endif
