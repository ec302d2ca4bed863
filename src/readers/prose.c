// Trims, unwraps and classifies the text that writers type.
#include "readers/prose.h"

#include "base/buffer.h"
#include "base/unicode.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 48, MOST_WORDS_IN_A_NAME = 5 };

static bool is_blank(uint32_t character) {
    return character <= ' ' || unicode_is_space(character) || character == 0x200B ||
           character == 0xFEFF;
}

Str prose_trim(Str text) {
    for (size_t next = 0; text.length > 0 && is_blank(unicode_next(text, &next)); next = 0) {
        text = str_skip(text, next);
    }
    while (text.length > 0) {
        size_t last = text.length - 1;
        while (last > 0 && ((unsigned char)text.data[last] & 0xC0U) == 0x80) {
            last--;
        }
        size_t offset = last;
        if (!is_blank(unicode_next(text, &offset))) {
            break;
        }
        text.length = last;
    }
    return text;
}

Str prose_unwrap(Arena *arena, Str text) {
    Buffer out = {.arena = arena};
    for (Str line; str_next_line(&text, &line);) {
        line = prose_trim(line);
        if (out.length > 0 && line.length > 0) {
            buffer_add_char(&out, ' ');
        }
        buffer_add(&out, line);
    }
    return buffer_str(&out);
}

Str prose_as_code(Arena *arena, Str text) {
    if (str_contains(text, STR("\xC2\xA0"))) {
        text = str_replace(arena, text, STR("\xC2\xA0"), STR(" "));
    }
    // Where there are straight quotes, the curly ones are text inside them.
    if (str_contains(text, STR("”")) && !str_contains(text, STR("\""))) {
        text =
            str_replace(arena, str_replace(arena, text, STR("“"), STR("\"")), STR("”"), STR("\""));
    }
    return text;
}

bool prose_has_words(Str text) {
    for (size_t offset = 0; offset < text.length;) {
        uint32_t character = unicode_next(text, &offset);
        if (unicode_is_letter(character) || unicode_is_digit(character)) {
            return true;
        }
    }
    return false;
}

bool prose_is_one_of(Str word, const char *words) {
    Str rest = str_from(words);
    for (Str known; str_next_field(&rest, ' ', &known);) {
        if (str_equal_ignoring_case(word, known)) {
            return true;
        }
    }
    return false;
}

Str prose_first_word(Str text) {
    size_t length = 0;
    while (length < text.length &&
           (isalnum((unsigned char)text.data[length]) || text.data[length] == '_')) {
        length++;
    }
    return str_slice(text, 0, length);
}

bool prose_is_name(Str text) {
    size_t words = 1;
    size_t count = 0;
    for (size_t offset = 0; offset < text.length; count++) {
        uint32_t character = unicode_next(text, &offset);
        bool inside = unicode_is_digit(character) || unicode_is_mark(character) ||
                      unicode_is_space(character) || character == 0x2019 ||
                      (character < 0x80 && strchr(" .'-_#&/", (int)character));
        words += character == ' ';
        if (count == LONGEST_NAME || !(unicode_is_letter(character) || (inside && count > 0))) {
            return false;
        }
    }
    return count > 0 && words <= MOST_WORDS_IN_A_NAME;
}

bool prose_take_direction(Str *text, Str *direction) {
    size_t depth = 0;
    for (size_t i = 0; i < text->length && text->data[0] == '('; i++) {
        depth += text->data[i] == '(';
        depth -= text->data[i] == ')';
        if (depth == 0) {
            *direction = prose_trim(str_slice(*text, 1, i));
            *text = prose_trim(str_skip(*text, i + 1));
            return true;
        }
    }
    return false;
}

bool prose_split_speech(Str text, Str *name, Str *direction, Str *words) {
    size_t end = 0;
    while (end < text.length && text.data[end] != ':' && text.data[end] != '(') {
        end++;
    }
    Str rest = str_skip(text, end);
    *name = prose_trim(str_slice(text, 0, end));
    *direction = (Str){0};
    prose_take_direction(&rest, direction);
    if (!prose_is_name(*name) || !str_take_prefix(&rest, STR(":"))) {
        return false;
    }
    *words = prose_trim(rest);
    return rest.length == 0 || words->data != rest.data;
}
