// Prints a language's PO file, sorted by id.
#include "catalog/catalog.h"
#include "catalog/po.h"

#include <limits.h>

// The start of the id is kept beside each entry, so that sorting seldom has to look at the entry.
typedef struct SortKey {
    uint64_t start;
    Translation *translation;
} SortKey;

// Obsolete entries go last, where gettext's tools would move them.
static SortKey sort_key(Translation *translation) {
    uint64_t start = translation->obsolete;
    for (size_t i = 0; i < sizeof start - 1; i++) {
        start = start << CHAR_BIT |
                (i < translation->id.length ? (unsigned char)translation->id.data[i] : 0U);
    }
    return (SortKey){start, translation};
}

static int compare_keys(const void *a, const void *b) {
    const SortKey *first = a;
    const SortKey *second = b;
    if (first->start != second->start) {
        return first->start < second->start ? -1 : 1;
    }
    return str_compare(first->translation->id, second->translation->id);
}

// An entry whose line is gone is worth keeping for what a person wrote in it.
static Translation **sort_entries(Arena *scratch, const Locale *locale, size_t *count) {
    SortKey *keys = ARENA_ARRAY(scratch, SortKey, locale->count);
    for (size_t i = 0; i < locale->count; i++) {
        Translation *translation = locale->translations[i];
        if (!translation->obsolete || translation->text.length > 0 ||
            po_comments(scratch, translation->comments, ' ').length > 0) {
            keys[(*count)++] = sort_key(translation);
        }
    }
    arena_sort(keys, *count, sizeof *keys, compare_keys);
    Translation **sorted = ARENA_ARRAY(scratch, Translation *, *count);
    for (size_t i = 0; i < *count; i++) {
        sorted[i] = keys[i].translation;
    }
    return sorted;
}

static void print_translation(const Translation *translation, Buffer *out) {
    bool has_more = false;
    for (Str rest = translation->comments, line; str_next_line(&rest, &line);) {
        line = str_trim(line);
        char mark = po_comment_mark(line);
        if (mark == ',' || mark == '|') {
            has_more = true;
        } else if (line.length > 0 && mark != '~') {
            buffer_add(out, line);
            buffer_add_char(out, '\n');
        }
    }
    po_write_entry(out, &(PoEntry){.context = translation->id,
                                   .source = translation->source,
                                   .text = translation->text,
                                   .comments = has_more ? translation->comments : (Str){0},
                                   .has_context = true,
                                   .fuzzy = translation->draft && translation->text.length > 0,
                                   .obsolete = translation->obsolete});
}

// Moves a block of lines to the file, with the file's own line ends.
static void move_block(const Locale *locale, Buffer *block, Buffer *out) {
    Str rest = buffer_str(block);
    for (Str line; locale->crlf && str_next_line(&rest, &line);) {
        buffer_add(out, line);
        buffer_add_c(out, "\r\n");
    }
    buffer_add(out, rest);
    buffer_truncate(block, 0);
    buffer_drain(out);
}

void catalog_print_locale(const Locale *locale, Buffer *out) {
    Buffer block = {.arena = arena_create()};
    size_t count = 0;
    Translation **sorted = sort_entries(block.arena, locale, &count);
    po_write_comment(&block, ' ', locale->preamble);
    po_write_header(&block, locale->language, locale->header);
    for (size_t i = 0; i < count; i++) {
        move_block(locale, &block, out);
        catalog_prefetch(sorted, count, i);
        print_translation(sorted[i], &block);
    }
    if (locale->postscript.length > 0) {
        po_write_comment(&block, ' ', locale->postscript);
    } else {
        buffer_truncate(&block, block.length - 1); // the last blank line
    }
    move_block(locale, &block, out);
    arena_destroy(block.arena);
}
