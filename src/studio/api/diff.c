// The difference between two texts, by words: a longest common subsequence.
#include "studio/api/view.h"

#include "base/unicode.h"

// Past this many pairs of words, what lies between the shared ends is shown as replaced whole.
enum { MOST_PAIRS = 1 << 20, FIRST_UNSPACED_SCRIPT = 0x2E80, FIRST_HANGUL = 0xAC00 };

typedef struct Differ {
    Arena *arena;
    json_t *edits;
    Buffer removed;
    Buffer added;
    Buffer same;
} Differ;

// Chinese and Japanese have no spaces, so each of their characters is a word.
static bool joins_word(uint32_t code_point) {
    return (unicode_is_letter(code_point) || unicode_is_digit(code_point) ||
            unicode_is_mark(code_point) || code_point == '\'') &&
           (code_point < FIRST_UNSPACED_SCRIPT || code_point >= FIRST_HANGUL);
}

static StrList split_words(Arena *arena, Str text) {
    StrList words = {0};
    bool in_word = false;
    for (size_t offset = 0; offset < text.length;) {
        size_t start = offset;
        bool joins = joins_word(unicode_next(text, &offset));
        if (joins && in_word) {
            LIST_LAST(&words).length += offset - start;
        } else {
            LIST_PUSH(arena, &words, str_slice(text, start, offset));
        }
        in_word = joins;
    }
    return words;
}

static void flush(Differ *differ, Buffer *buffer, const char *kind) {
    if (buffer->length > 0) {
        json_array_append_new(differ->edits, json_pack("{s:s,s:o}", "kind", kind, "text",
                                                       json_from_str(buffer_str(buffer))));
        buffer_truncate(buffer, 0);
    }
}

static void flush_all(Differ *differ) {
    flush(differ, &differ->removed, "removed");
    flush(differ, &differ->added, "added");
    flush(differ, &differ->same, "same");
}

// A lone space between two changes joins them, so that a rewritten phrase reads as one.
static void change(Differ *differ, Buffer *side, Str word) {
    if (str_is(buffer_str(&differ->same), " ") &&
        differ->removed.length + differ->added.length > 0) {
        buffer_add_char(&differ->removed, ' ');
        buffer_add_char(&differ->added, ' ');
        buffer_truncate(&differ->same, 0);
    } else if (differ->same.length > 0) {
        flush_all(differ);
    }
    buffer_add(side, word);
}

static void align(Differ *differ, const Str *old, size_t old_count, const Str *new,
                  size_t new_count) {
    size_t width = new_count + 1;
    bool small = (old_count + 1) * width <= MOST_PAIRS;
    // shared[i * width + j] is the length of the longest subsequence of old[i..] and new[j..].
    uint16_t *shared = ARENA_ARRAY(differ->arena, uint16_t, small ? (old_count + 1) * width : 0);
    for (size_t i = old_count; small && i-- > 0;) {
        for (size_t j = new_count; j-- > 0;) {
            uint16_t *cell = &shared[i * width + j];
            uint16_t skipping = cell[width] > cell[1] ? cell[width] : cell[1];
            *cell = str_equal(old[i], new[j]) ? (uint16_t)(cell[width + 1] + 1) : skipping;
        }
    }
    for (size_t i = 0, j = 0; i < old_count || j < new_count;) {
        bool both = small && i < old_count && j < new_count;
        if (both && str_equal(old[i], new[j])) {
            buffer_add(&differ->same, old[i++]);
            j++;
        } else if (both ? shared[(i + 1) * width + j] >= shared[i * width + j + 1]
                        : i < old_count) {
            change(differ, &differ->removed, old[i++]);
        } else {
            change(differ, &differ->added, new[j++]);
        }
    }
}

json_t *diff_words(Str before, Str after) {
    Arena *arena = arena_create();
    Differ differ = {arena, json_array(), {.arena = arena}, {.arena = arena}, {.arena = arena}};
    StrList old = split_words(arena, before);
    StrList new = split_words(arena, after);
    size_t head = 0;
    for (; head < old.count && head < new.count &&str_equal(old.items[head], new.items[head]);
         head++) {
        buffer_add(&differ.same, old.items[head]);
    }
    size_t tail = 0;
    while (head + tail < old.count &&
           head + tail < new.count &&str_equal(old.items[old.count - 1 - tail],
                                               new.items[new.count - 1 - tail])) {
        tail++;
    }
    align(&differ, head > 0 ? old.items + head : old.items, old.count - head - tail,
          head > 0 ? new.items + head : new.items, new.count - head - tail);
    for (size_t i = old.count - tail; i < old.count; i++) {
        buffer_add(&differ.same, old.items[i]);
    }
    flush_all(&differ);
    arena_destroy(arena);
    return differ.edits;
}
