// Makes patches, and finds where they belong.
#include "studio/graph/patch.h"

static bool starts_line(Str text, size_t at) {
    if (at == 0 || text.data[at - 1] == '\n') {
        return true;
    }
    return text.data[at - 1] == '\r' && (at == text.length || text.data[at] != '\n');
}

static size_t line_start_before(Str text, size_t at) {
    do {
        at -= at > 0;
    } while (!starts_line(text, at));
    return at;
}

static Str first_line(Str text) {
    Str rest = text;
    Str line;
    str_next_line(&rest, &line);
    return str_slice(text, 0, text.length - rest.length);
}

Patch patch_between(Str from, Str to) {
    size_t shorter = from.length < to.length ? from.length : to.length;
    size_t head = 0;
    while (head < shorter && from.data[head] == to.data[head]) {
        head++;
    }
    while (!starts_line(from, head) || !starts_line(to, head)) {
        head--;
    }
    size_t tail = 0;
    while (tail < shorter - head &&
           from.data[from.length - tail - 1] == to.data[to.length - tail - 1]) {
        tail++;
    }
    while (tail > 0 &&
           (!starts_line(from, from.length - tail) || !starts_line(to, to.length - tail))) {
        tail--;
    }
    size_t start = line_start_before(from, head);
    Patch patch = {.line = 1,
                   .before = str_slice(from, start, head),
                   .removed = str_slice(from, head, from.length - tail),
                   .added = str_slice(to, head, to.length - tail),
                   .after = first_line(str_skip(from, from.length - tail))};
    for (Str line, above = str_slice(from, 0, start); str_next_line(&above, &line);) {
        patch.line++;
    }
    return patch;
}

// Moves `rest` past these lines, if it starts with them.
static bool take_lines(Str *rest, Str lines) {
    for (Str wanted, found; str_next_line(&lines, &wanted);) {
        if (!str_next_line(rest, &found) || !str_equal(found, wanted)) {
            return false;
        }
    }
    return true;
}

static bool fits_at(const Patch *patch, const Source *source, uint32_t line, Span *span) {
    Str rest = str_skip(source->text, source->line_starts[line - 1]);
    bool fits = take_lines(&rest, patch->before);
    uint32_t start = (uint32_t)(source->text.length - rest.length);
    fits = fits && take_lines(&rest, patch->removed);
    uint32_t end = (uint32_t)(source->text.length - rest.length);
    // What lacks a line end can only be put at the very end.
    bool is_open = !starts_line(patch->added, patch->added.length);
    fits = fits && !(is_open && rest.length > 0) && take_lines(&rest, patch->after);
    *span = fits ? (Span){source, start, end} : *span;
    return fits;
}

bool patch_locate(const Patch *patch, const Source *source, Edit *edit) {
    *edit = (Edit){.text = patch->added};
    if (patch->line >= 1 && patch->line <= source->line_count &&
        fits_at(patch, source, patch->line, &edit->span)) {
        return true;
    }
    size_t places = 0;
    for (uint32_t line = 1; line <= source->line_count && places < 2; line++) {
        places += fits_at(patch, source, line, &edit->span);
    }
    return places == 1;
}
