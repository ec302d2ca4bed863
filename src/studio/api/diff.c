// The difference between two texts, by words.
#include "studio/api/view.h"

#include "base/unicode.h"
#include "studio/graph/align.h"

enum { FIRST_UNSPACED_SCRIPT = 0x2E80, FIRST_HANGUL = 0xAC00 };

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

json_t *diff_words(Str before, Str after) {
    Arena *arena = arena_create();
    Differ differ = {arena, json_array(), {.arena = arena}, {.arena = arena}, {.arena = arena}};
    StrList old = split_words(arena, before);
    StrList now = split_words(arena, after);
    HunkList hunks = align_words(arena, old, now);
    LIST_PUSH(arena, &hunks, (Hunk){{old.count, old.count}, {0, 0}});
    for (size_t i = 0, at = 0; i < hunks.count; i++) {
        Hunk hunk = hunks.items[i];
        for (; at < hunk.old.start; at++) {
            buffer_add(&differ.same, old.items[at]);
        }
        for (; at < hunk.old.end; at++) {
            change(&differ, &differ.removed, old.items[at]);
        }
        for (size_t j = hunk.now.start; j < hunk.now.end; j++) {
            change(&differ, &differ.added, now.items[j]);
        }
    }
    flush_all(&differ);
    arena_destroy(arena);
    return differ.edits;
}
