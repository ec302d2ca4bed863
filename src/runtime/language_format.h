// The layout of a text pack: one language's words, recordings and plural rules.
//
// It is a container whose sections, apart from the first, are arrays of rows of 32-bit words. A
// string is an offset into the first section. Every number in this file is stored, so none may
// ever change. docs/formats/pack.md describes it at more length.
#ifndef WILCO_RUNTIME_LANGUAGE_FORMAT_H
#define WILCO_RUNTIME_LANGUAGE_FORMAT_H

#include "runtime/container.h"

#define LANGUAGE_MAGIC "WILCOTXT"

enum {
    LANGUAGE_FORMAT = 1,
    LANGUAGE_SECTION_VERSION = 1,
    TEMPLATE_MAX_DEPTH = 32 // Of selections within selections.
};

#define LANGUAGE_BYTES SECTION_TAG('B', 'Y', 'T', 'E') // Strings and programs. It ends in a zero.
#define LANGUAGE_LOCALES SECTION_TAG('L', 'O', 'C', 'A')
#define LANGUAGE_WORDINGS SECTION_TAG('W', 'O', 'R', 'D')
#define LANGUAGE_RECORDINGS SECTION_TAG('R', 'E', 'C', 'S')

// An open hash table of one word a slot: a wording's row plus 1, or 0 where it is empty. Its size
// is a power of two, and a key is sought from slot (key & (size - 1)) onwards.
#define LANGUAGE_SLOTS SECTION_TAG('S', 'L', 'O', 'T')

// The words of a row of LANGUAGE_LOCALES, which is the fallback chain: the pack's language first.
enum {
    LOCALE_CODE,
    LOCALE_DECIMAL_MARK,
    LOCALE_CARDINAL, // A plural program.
    LOCALE_CARDINAL_LENGTH,
    LOCALE_ORDINAL,
    LOCALE_ORDINAL_LENGTH,
    LOCALE_WORDS
};

// The words of a row of LANGUAGE_WORDINGS, which are in source order.
enum {
    WORDING_KEY_LOW, // pack_key(KEY_LINE, id).
    WORDING_KEY_HIGH,
    WORDING_ID,
    WORDING_TEXT, // Final text or a template, followed by a zero.
    WORDING_LENGTH,
    WORDING_CHARACTERS, // The code points in final text, or WORDING_IS_TEMPLATE.
    WORDING_LOCALE,
    WORDING_RECORDINGS_END, // Its recordings start where those of the row before it end.
    WORDING_WORDS
};

#define WORDING_IS_TEMPLATE 0xffffffffU

enum { RECORDING_VOICE, RECORDING_ASSET, RECORDING_MILLISECONDS, RECORDING_WORDS };

// A template is a block of placeholder names, followed by parts. A block is a varint length and
// that many bytes; a string is as writer_string writes it. Each part starts with one of these:
enum {
    TEMPLATE_TEXT = 1,     // A string.
    TEMPLATE_VALUE = 2,    // A placeholder's name.
    TEMPLATE_COUNT = 3,    // `#`: the number of the nearest plural or ordinal around it.
    TEMPLATE_CARDINAL = 4, // A placeholder's name, then a block of cases.
    TEMPLATE_ORDINAL = 5,
    TEMPLATE_SELECT = 6
};

// Each case starts with one of these, and ends with a block of parts. The first that fits is taken.
enum {
    TEMPLATE_IF_EQUAL = 1, // The 64 bits of a double.
    TEMPLATE_IF_FORM = 2,  // A varint: zero, one, two, few, many, other count from 0.
    TEMPLATE_IF_NAMED = 3, // A string.
    TEMPLATE_OTHERWISE = 4
};

// A plural program is a run of relations, all in varints: flags, a modulus or 0, a count of
// ranges, and the first and last of each range. Relations are joined by `and` up to one marked
// RELATION_ENDS; if they all hold, the number takes that one's form. If none do, it is `other`.
enum {
    RELATION_NUMBER = 0,   // CLDR's n.
    RELATION_WHOLE = 1,    // i.
    RELATION_PLACES = 2,   // v and w, which are equal because trailing zeros are never printed.
    RELATION_FRACTION = 3, // f and t, likewise.
    RELATION_EXPONENT = 4, // c and e, which are always 0.
    RELATION_OPERAND = 7,  // The mask for those.
    RELATION_NOT = 8,
    RELATION_ENDS = 16,
    RELATION_FORM_SHIFT = 5,
    RELATION_FORM_OTHER = 5
};

// Runs a plural program on a number as text_number prints it.
uint32_t language_plural_form(Reader program, double number);

#endif
