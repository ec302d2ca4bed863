// Text as the player meets it, for counting words and characters.
#include "base/unicode.h"
#include "lines/lines.h"
#include "script/markup.h"

static void add_text(Buffer *out, const Node *text);

static void add_longest_case(Buffer *out, const Node *placeholder) {
    Str longest = {0};
    for (const Node *item = node_part(placeholder, PART_ITEM); item; item = node_next_part(item)) {
        Buffer one = {.arena = out->arena};
        add_text(&one, node_part(item, PART_TEXT));
        if (unicode_count(buffer_str(&one)) > unicode_count(longest)) {
            longest = buffer_str(&one);
        }
    }
    buffer_add(out, longest);
}

static void add_text(Buffer *out, const Node *text) {
    for (const Node *item = node_part(text, PART_ITEM); item; item = node_next_part(item)) {
        if (item->kind == NODE_LITERAL) {
            buffer_add(out, item->text);
        } else if (node_part(item, PART_ITEM)) {
            add_longest_case(out, item);
        } else {
            buffer_add_char(out, '#');
        }
    }
}

Str lines_visible_text(Arena *arena, const Node *text) {
    const Node *first = node_part(text, PART_ITEM);
    if (first && first->kind == NODE_LITERAL && !first->next &&
        markup_next(first->text).length == 0) {
        return first->text;
    }
    Buffer marked = {.arena = arena};
    Buffer visible = {.arena = arena};
    add_text(&marked, text);
    for (Str rest = buffer_str(&marked); rest.length > 0;) {
        Str tag = markup_next(rest);
        size_t start = (size_t)(tag.data - rest.data);
        buffer_add(&visible, str_slice(rest, 0, start));
        rest = str_skip(rest, start + tag.length);
    }
    return buffer_str(&visible);
}

// Kana and Han, which are written without spaces.
static bool is_word_alone(uint32_t code_point) {
    return (code_point >= 0x3040 && code_point <= 0x30FF) ||
           (code_point >= 0x3400 && code_point <= 0x9FFF) ||
           (code_point >= 0xF900 && code_point <= 0xFAFF) ||
           (code_point >= 0x20000 && code_point <= 0x3FFFF);
}

uint32_t lines_count_words(Str visible_text) {
    enum { EM_DASH = 0x2014, ELLIPSIS = 0x2026 };
    uint32_t words = 0;
    bool counted = false; // the run of characters since the last space
    for (size_t at = 0; at < visible_text.length;) {
        uint32_t code_point = unicode_next(visible_text, &at);
        if (is_word_alone(code_point)) {
            words++;
            counted = false;
        } else if (unicode_is_space(code_point) || code_point == EM_DASH ||
                   code_point == ELLIPSIS) {
            counted = false;
        } else if (!counted && (unicode_is_letter(code_point) || unicode_is_digit(code_point) ||
                                code_point == '#')) {
            words++;
            counted = true;
        }
    }
    return words;
}
