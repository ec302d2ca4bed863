// The comments of a PO entry. Wilco owns those that give the line's context, and keeps the rest.
#include "catalog/po.h"
#include "locale/exchange.h"

#define NEW_SOURCE "the source now reads"
#define EMPTIED "emptied"

// `#. name: …`, with one of the names that Wilco writes.
static bool is_ours(Str line, const Translation *translation) {
    Str name;
    if (!str_take_prefix(&line, STR("#. ")) || !str_cut(line, ':', &name, &line)) {
        return false;
    }
    for (ContextField field = 0; field < CONTEXT_FIELD_COUNT; field++) {
        if (str_is(name, exchange_context_names[field])) {
            return true;
        }
    }
    return str_is(name, NEW_SOURCE) || (str_is(name, EMPTIED) && translation->text.length > 0);
}

static bool next_flag(Str *flags, Str *flag) {
    while (flags->length > 0) {
        size_t end = str_span_until(*flags, ",\n");
        *flag = str_trim(str_slice(*flags, 0, end));
        *flags = str_skip(*flags, end + 1);
        if (flag->length > 0 && !str_is(*flag, "fuzzy")) {
            return true;
        }
    }
    return false;
}

// Takes from `flags` up to the next that `known` does not have.
static bool next_new_flag(Str *flags, Str known, Str *flag) {
    while (next_flag(flags, flag)) {
        bool is_known = false;
        for (Str rest = known, each; !is_known && next_flag(&rest, &each);) {
            is_known = str_equal(each, *flag);
        }
        if (!is_known) {
            return true;
        }
    }
    return false;
}

static Str flags_of(Arena *arena, const Translation *translation) {
    return translation ? po_comments(arena, translation->comments, ',') : (Str){0};
}

bool locale_lacks_flags(Arena *arena, const Translation *translation, Str flags) {
    Str flag;
    return flags.length > 0 && next_new_flag(&flags, flags_of(arena, translation), &flag);
}

static void print_context(Buffer *out, const Translation *translation, const Line *line) {
    Str context[CONTEXT_FIELD_COUNT] = {0};
    exchange_own_context(line, context);
    exchange_print_context(out, "#. ", context, CONTEXT_BEFORE);
    if (!str_equal(translation->source, line->text)) {
        po_write_comment(out, '.', str_concat(out->arena, STR(NEW_SOURCE ": "), line->text));
    }
}

void locale_set_comments(Locale *locale, Translation *translation, const Line *line, Str comment,
                         Str flags, Buffer *scratch) {
    buffer_truncate(scratch, 0);
    po_write_comment(scratch, ' ', comment);
    if (line) {
        print_context(scratch, translation, line);
    }
    for (Str rest = translation->comments, each; str_next_line(&rest, &each);) {
        each = str_trim(each);
        if (po_comment_mark(each) != ' ' && !is_ours(each, translation)) {
            buffer_add(scratch, each);
            buffer_add_char(scratch, '\n');
        }
    }
    Str known = flags.length > 0 ? flags_of(scratch->arena, translation) : (Str){0};
    for (Str flag; next_new_flag(&flags, known, &flag);) {
        po_write_comment(scratch, ',', flag);
    }
    translation->comments =
        locale_keep(locale->arena, translation->comments, str_trim_end(buffer_str(scratch)));
}

enum { NOTE_SIZE = sizeof "#. " EMPTIED ": 01234567" };

static Str emptied_note(char note[NOTE_SIZE], Str text) {
    snprintf(note, NOTE_SIZE, "#. " EMPTIED ": %08x", revision_hash(text));
    return (Str){note, NOTE_SIZE - 1};
}

void locale_note_emptied(Locale *locale, Translation *translation) {
    char note[NOTE_SIZE];
    Str lines[] = {translation->comments, emptied_note(note, translation->text)};
    translation->comments = str_join(locale->arena, lines, COUNT_OF(lines), STR("\n"));
}

bool locale_was_emptied_of(const Translation *translation, Str text) {
    char note[NOTE_SIZE];
    return translation && str_contains(translation->comments, STR(EMPTIED)) &&
           str_contains(translation->comments, emptied_note(note, text));
}
