// The vocabulary that the parser and the printer share: characters, reserved words and options.
#ifndef WILCO_SCRIPT_WORDS_H
#define WILCO_SCRIPT_WORDS_H

#include "script/syntax.h"

// What follows an option's word.
typedef enum OptionValue {
    VALUE_NOTHING,
    VALUE_ID,
    VALUE_OLD_NAME,
    VALUE_KIND,
    VALUE_NUMBER,
    VALUE_SECONDS,
    VALUE_MAYBE_SECONDS,
    VALUE_TEST,
} OptionValue;

OptionValue words_option_value(Option option);

// Whether a node of this kind writes its test as `[if EXPR]`.
static inline bool words_test_is_option(NodeKind kind) {
    return kind == NODE_LINE || kind == NODE_REUSE || kind == NODE_CHOICE || kind == NODE_GROUP;
}

// Whether its line ends in text and tags, where `//` starts no comment.
static inline bool words_has_text(NodeKind kind) {
    return kind == NODE_LINE || kind == NODE_CHOICE || kind == NODE_CAPTION;
}

size_t words_wide_space_length(Str text);

// The bytes of the space that starts or ends `text`, or 0. Non-breaking spaces count.
static inline size_t words_space_length(Str text) {
    unsigned char first = text.length > 0 ? (unsigned char)text.data[0] : 0;
    if (first >= 0x80) {
        return words_wide_space_length(text);
    }
    return first == ' ' || (first >= '\t' && first <= '\r');
}

size_t words_last_space_length(Str text);
Str words_trim(Str text);

// The bytes of the name, or the id, that starts `text`.
size_t words_name_length(Str text);
size_t words_id_length(Str text);

// The bytes that start `text` and can never be an escape or need one. Most text is all such.
size_t words_plain_length(Str text);

// Where the run of #tags that ends `text` starts; its length if there is none.
size_t words_tags_start(Str text);

// Whether a choice whose caption starts with `text` would be read as having options.
bool words_opens_choice_options(Str text);

// `and`, `or` and `not`.
bool words_is_operator(Str word);

// Whether an expression could not use this as the name of a fact or an entity.
bool words_is_reserved(Str name);

#endif
