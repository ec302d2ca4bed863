// Tells a screenplay's headings, names, speeches and markers apart.
#include "readers/screenplay/rows.h"

#include "base/unicode.h"
#include "readers/prose.h"

#include <ctype.h>
#include <string.h>

typedef enum Place { BETWEEN_SPEECHES, AFTER_NAME, IN_SPEECH } Place;

typedef struct Scan {
    Arena *arena;
    const Source *source;
    Reader *reader;
    StrList lines; // Trimmed.
    size_t at;
    Span span; // Of the line in hand.
    Place place;
    bool has_markdown_headings;
    bool is_unclosed[3]; // For each kind of comment: one was opened that nothing closes.
    Map names;           // Those that have spoken so far.
    RowList rows;
} Scan;

static Str line_ahead(const Scan *scan, size_t distance) {
    size_t index = scan->at + distance;
    return index < scan->lines.count ? scan->lines.items[index] : (Str){0};
}

static void add_row(Scan *scan, RowKind kind, Str text) {
    LIST_PUSH(scan->arena, &scan->rows, (Row){kind, prose_trim(text), scan->span, 0});
}

static bool is_made_of(Str text, const char *characters) {
    for (size_t i = 0; i < text.length; i++) {
        if (!strchr(characters, text.data[i])) {
            return false;
        }
    }
    return text.length > 0;
}

// Drops Markdown's emphasis from around a name, a marker or a heading.
static Str without_emphasis(Str text) {
    while (text.length > 2 && (text.data[0] == '*' || text.data[0] == '_') &&
           text.data[text.length - 1] == text.data[0]) {
        text = str_slice(text, 1, text.length - 1);
    }
    return text;
}

static bool is_in_capitals(Str name) {
    if (!str_take_prefix(&name, STR("Mc"))) {
        str_take_prefix(&name, STR("Mac"));
    }
    bool any = false;
    for (size_t offset = 0; offset < name.length;) {
        uint32_t character = unicode_next(name, &offset);
        if (unicode_is_lower(character) && character != 0xDF) { // ß has no usual capital.
            return false;
        }
        any = any || unicode_is_upper(character);
    }
    return any;
}

static bool is_slug_line(Str line) {
    Str word = prose_first_word(line);
    return prose_is_one_of(word, "INT EXT") && is_in_capitals(word) && line.length > word.length;
}

// With words under it, "END USER" is somebody's name.
static bool is_transition(Str line, Str below) {
    return is_in_capitals(line) && (below.length == 0 || !prose_is_name(line)) &&
           (str_ends_with(line, STR(" TO:")) || str_starts_with(line, STR("THE END")) ||
            prose_is_one_of(prose_first_word(line), "FADE CUT DISSOLVE END CONTINUED BLACKOUT"));
}

// "Day 3 - The Bridge" or "ACT ONE", where there is no `#` to say so.
static bool is_plain_heading(Str line) {
    Str word = prose_first_word(line);
    Str number = prose_first_word(prose_trim(str_skip(line, word.length)));
    Str rest = prose_trim(str_skip(prose_trim(str_skip(line, word.length)), number.length));
    bool is_sentence =
        rest.length > 0 && islower((unsigned char)rest.data[0]) && str_ends_with(rest, STR("."));
    return !is_sentence && prose_is_one_of(word, "act scene chapter day part episode") &&
           (is_made_of(number, "0123456789") || is_made_of(number, "IVX") ||
            prose_is_one_of(number, "one two three four five six seven eight nine ten"));
}

static bool is_markdown_heading(Str line, Str *title) {
    size_t marks = 0;
    while (marks < line.length && line.data[marks] == '#') {
        marks++;
    }
    *title = prose_trim(str_skip(line, marks));
    Str bare = *title;
    while (str_ends_with(bare, STR("#"))) {
        bare.length--;
    }
    *title = without_emphasis(str_ends_with(bare, STR(" ")) ? prose_trim(bare) : *title);
    return marks > 0 && title->length > 0;
}

static bool is_speaker(const Scan *scan, Str name) {
    return prose_is_name(name) && (is_in_capitals(name) ||
                                   (scan->reader && reader_find(scan->reader, NODE_CAST, name) &&
                                    reader_find(scan->reader, NODE_CAST, name)->kind == NODE_CAST));
}

// Reads "NORA", "**NORA** (V.O.)", "@Nora" or "NORA: words". `rest` is what follows the name.
static bool split_name(const Scan *scan, Str line, Str *name, Str *rest) {
    bool forced = str_take_prefix(&line, STR("@"));
    line = without_emphasis(line);
    if (str_starts_with(line, STR("**"))) {
        line = str_replace(scan->arena, line, STR("**"), STR(""));
    }
    size_t end = 0;
    while (end < line.length && !strchr("(:^", line.data[end])) {
        end++;
    }
    *name = prose_trim(str_slice(line, 0, end));
    *rest = str_skip(line, end);
    Str after = *rest;
    for (Str direction; prose_take_direction(&after, &direction);) {
    }
    bool ends_well = after.length == 0 || str_is(after, "^") || str_is(after, ":") ||
                     str_starts_with(after, STR(": "));
    bool sentence = str_ends_with(*name, STR(".")) && !str_ends_with(*name, STR("JR.")) &&
                    str_find_char(*name, '.') == name->length - 1;
    return ends_well && !sentence && (forced ? prose_is_name(*name) : is_speaker(scan, *name));
}

// The inside of the <<…>> or «…» that `line` starts with.
static bool split_marker(const Scan *scan, Str line, Str *inside, Str *rest) {
    line = without_emphasis(line);
    if (str_starts_with(line, STR("\\<"))) { // As exporters to Markdown write it.
        line = str_replace(scan->arena, line, STR("\\"), STR(""));
    }
    bool angled = str_take_prefix(&line, STR("<<"));
    if (!angled && !str_take_prefix(&line, STR("«"))) {
        return false;
    }
    // A word processor may have changed only one end.
    size_t end = str_find(line, STR(">>"));
    if (end == STR_NOT_FOUND) {
        end = str_ends_with(line, STR("»")) ? line.length - 2 : str_find(line, STR("»"));
    }
    while (end != STR_NOT_FOUND && end + 2 < line.length && line.data[end + 2] == '>') {
        end++;
    }
    *inside = prose_trim(str_slice(line, 0, end));
    *rest = end == STR_NOT_FOUND ? (Str){0} : prose_trim(str_skip(line, end + 2));
    return end != STR_NOT_FOUND;
}

static bool take_branch_number(Str *inside, int64_t *number) {
    Str digits = prose_first_word(*inside);
    Str rest = str_skip(*inside, digits.length);
    if (!str_to_int(digits, number) ||
        !(str_take_prefix(&rest, STR(".")) || str_take_prefix(&rest, STR(")"))) ||
        (rest.length > 0 && isdigit((unsigned char)rest.data[0]))) {
        return false;
    }
    *inside = rest;
    return true;
}

// A note or a direction may be wrapped: joins the lines of its paragraph up to the one that closes.
static Str join_wrapped(Scan *scan, Str line, Str opener, Str closer) {
    enum { MOST_LINES = 12 };
    if (!str_starts_with(line, opener) || str_contains(line, closer)) {
        return line;
    }
    for (size_t ahead = 1; ahead < MOST_LINES && line_ahead(scan, ahead).length > 0; ahead++) {
        if (str_starts_with(line_ahead(scan, ahead), opener)) {
            break;
        }
        if (str_contains(line_ahead(scan, ahead), closer)) {
            line = str_join(scan->arena, &scan->lines.items[scan->at], ahead + 1, STR(" "));
            scan->at += ahead;
            break;
        }
    }
    return line;
}

// Takes the markers that a line starts with, and returns what is left.
static Str scan_markers(Scan *scan, Str line) {
    Str inside;
    Str rest;
    Str name;
    Str after_name;
    while (split_marker(scan, line, &inside, &rest)) {
        int64_t number;
        if (take_branch_number(&inside, &number)) {
            add_row(scan, ROW_BRANCH, inside);
            LIST_LAST(&scan->rows).number = number;
            scan->place = BETWEEN_SPEECHES;
        } else if (!str_starts_with(line, STR("«")) || scan->place == BETWEEN_SPEECHES) {
            add_row(scan, ROW_NOTE, inside);
        } else if (scan->place == IN_SPEECH && rest.length == 0 &&
                   split_name(scan, line_ahead(scan, 1), &name, &after_name)) {
            add_row(scan, ROW_NOTE, inside);
            scan->place = BETWEEN_SPEECHES;
        } else {
            break; // In a speech, «» are quotation marks.
        }
        line = rest;
    }
    return line;
}

static void scan_speech(Scan *scan, Str line) {
    for (Str direction; prose_take_direction(&line, &direction);) {
        add_row(scan, ROW_DIRECTION, direction);
    }
    Buffer words = {.arena = scan->arena};
    Str note;
    Str rest;
    for (size_t start; (start = str_find(line, STR("<<"))) != STR_NOT_FOUND &&
                       split_marker(scan, str_skip(line, start), &note, &rest);
         line = rest) {
        buffer_add(&words, str_slice(line, 0, start));
        add_row(scan, ROW_NOTE, note);
    }
    buffer_add(&words, line);
    if (words.length > 0) {
        add_row(scan, ROW_WORDS, buffer_str(&words));
        scan->place = IN_SPEECH;
    }
}

static void scan_name(Scan *scan, Str name, Str rest) {
    add_row(scan, ROW_NAME, name);
    map_put(&scan->names, name, scan);
    scan->place = AFTER_NAME;
    for (Str direction; prose_take_direction(&rest, &direction);) {
        add_row(scan, ROW_DIRECTION, direction);
    }
    scan_speech(scan, prose_trim(str_skip(rest, 1)));
}

static bool scan_heading(Scan *scan, Str line) {
    Str title = without_emphasis(line);
    Str below = line_ahead(scan, 1);
    bool apart = scan->place == BETWEEN_SPEECHES;
    bool underlined =
        apart && below.length >= 3 && (is_made_of(below, "=") || is_made_of(below, "-"));
    bool scene = apart && (is_slug_line(title) || is_plain_heading(title));
    Str marked;
    // In a speech, "#1 fan" is something that people say.
    if (is_markdown_heading(line, &marked) &&
        (apart || (scan->place == IN_SPEECH && str_contains(str_slice(line, 0, 7), STR("# "))))) {
        add_row(scan, ROW_HEADING, marked);
    } else if (underlined || (scene && !scan->has_markdown_headings)) {
        add_row(scan, ROW_HEADING, title);
    } else if (scene || (apart && is_transition(title, below))) {
        add_row(scan, ROW_NOTE, title);
    } else {
        return false;
    }
    scan->place = BETWEEN_SPEECHES;
    return true;
}

// Whether a name that stands inside a speech starts the next one, its blank line forgotten.
static bool interrupts(const Scan *scan, Str name, Str rest) {
    bool has_words = str_contains(rest, STR(": "));
    if (scan->place != IN_SPEECH || !(has_words || line_ahead(scan, 1).length > 0)) {
        return false;
    }
    const Row *last = &LIST_LAST(&scan->rows);
    bool after_one_line_speech = last[0].span.start == last[-1].span.start;
    return map_find(&scan->names, name) || last->kind == ROW_NOTE ||
           (has_words && after_one_line_speech);
}

static void scan_line(Scan *scan, Str line) {
    line = join_wrapped(scan, line, STR("<<"), STR(">>"));
    if (scan->place != BETWEEN_SPEECHES) {
        line = join_wrapped(scan, line, STR("("), STR(")"));
    }
    line = scan_markers(scan, line);
    bool rule_or_page_number = scan->place == BETWEEN_SPEECHES &&
                               (is_made_of(line, "-=*_ ") || is_made_of(line, "0123456789."));
    if (line.length == 0 || rule_or_page_number || scan_heading(scan, line)) {
        return;
    }
    Str name;
    Str rest;
    if (split_name(scan, line, &name, &rest) &&
        (scan->place == BETWEEN_SPEECHES || interrupts(scan, name, rest))) {
        scan_name(scan, name, rest);
    } else if (scan->place == BETWEEN_SPEECHES) {
        add_row(scan, ROW_PROSE, line);
    } else {
        Str bare = without_emphasis(line);
        scan_speech(scan, str_starts_with(bare, STR("(")) ? bare : line);
    }
}

// A blank line ends a speech, but one that only parts a name from its words is a stray.
static void scan_blank(Scan *scan) {
    Str next = line_ahead(scan, 1);
    Str first;
    Str rest;
    if (scan->place == AFTER_NAME && !is_markdown_heading(next, &first) &&
        !split_name(scan, next, &first, &rest)) {
        return;
    }
    scan->place = BETWEEN_SPEECHES;
    add_row(scan, ROW_BLANK, (Str){0});
}

// Some exports put a blank line after every line, blank ones included.
static void undo_double_spacing(StrList *lines) {
    size_t filled[2] = {0, 0};
    size_t gaps = 0;
    for (size_t i = 0; i < lines->count; i++) {
        filled[i % 2] += lines->items[i].length > 0;
        gaps += i >= 4 && lines->items[i].length > 0 && lines->items[i - 2].length == 0 &&
                lines->items[i - 4].length > 0;
    }
    if (gaps > 0 && (filled[0] == 0 || filled[1] == 0)) {
        size_t kept = 0;
        for (size_t i = filled[0] == 0; i < lines->count; i += 2) {
            lines->items[kept++] = lines->items[i];
        }
        lines->count = kept;
    }
}

// Comments are often speeches that were cut, so they must not play. Each becomes a note.
static const struct {
    Str opener, closer;
    bool is_fountain; // It may start anywhere in Fountain, and is text elsewhere.
} comments[] = {{STR_INIT("<!--"), STR_INIT("-->"), false},
                {STR_INIT("/*"), STR_INIT("*/"), true},
                {STR_INIT("[["), STR_INIT("]]"), true}};

// Takes the comments out of a line, and with one that runs on, the lines that it covers.
static Str scan_comments(Scan *scan, Str line, size_t kind) {
    Str closer = comments[kind].closer;
    Buffer kept = {.arena = scan->arena};
    for (size_t start; (start = str_find(line, comments[kind].opener)) != STR_NOT_FOUND;) {
        Str rest = str_skip(line, start + comments[kind].opener.length);
        size_t ahead = 0;
        Str last = rest;
        while (!scan->is_unclosed[kind] && !str_contains(last, closer)) {
            last = line_ahead(scan, ++ahead);
            scan->is_unclosed[kind] = scan->at + ahead >= scan->lines.count;
        }
        if (scan->is_unclosed[kind]) {
            break;
        }
        buffer_add(&kept, str_slice(line, 0, start));
        for (; ahead > 0; ahead--, rest = scan->lines.items[++scan->at]) {
            add_row(scan, ROW_NOTE, rest);
        }
        size_t end = str_find(rest, closer);
        add_row(scan, ROW_NOTE, str_slice(rest, 0, end));
        line = str_skip(rest, end + closer.length);
        line = str_ends_with(buffer_str(&kept), STR(" ")) ? str_trim_start(line) : line;
    }
    buffer_add(&kept, line);
    return prose_trim(buffer_str(&kept));
}

static Str without_comments(Scan *scan, Str line) {
    bool is_fountain = path_has_extension(scan->source->path, ".fountain");
    for (size_t i = 0; i < COUNT_OF(comments); i++) {
        if (comments[i].is_fountain ? is_fountain && str_contains(line, comments[i].opener)
                                    : str_starts_with(line, comments[i].opener)) {
            line = scan_comments(scan, line, i);
        }
    }
    return line;
}

// Markdown's front matter, or Fountain's "Title: …" block.
static void scan_title_block(Scan *scan) {
    while (scan->at < scan->lines.count && line_ahead(scan, 0).length == 0) {
        scan->at++;
    }
    Str first = line_ahead(scan, 0);
    bool fenced = str_is(first, "---") && str_contains(line_ahead(scan, 1), STR(":"));
    bool keyed = prose_is_one_of(prose_first_word(first), "title author authors credit draft") &&
                 str_contains(first, STR(":"));
    if (!fenced && !keyed) {
        return;
    }
    for (scan->at += fenced; line_ahead(scan, 0).length > 0; scan->at++) {
        Str line = line_ahead(scan, 0);
        if (str_is(line, "---") || line.data[0] == '#') {
            break;
        }
        scan->span = span_of(scan->source, line);
        add_row(scan, ROW_TITLE, line);
    }
}

RowList screenplay_rows(Arena *arena, const Source *source, Reader *reader) {
    Scan scan = {.arena = arena, .source = source, .reader = reader, .names = {.arena = arena}};
    Str text = source->text;
    for (Str line; str_next_line(&text, &line);) {
        line = prose_trim(line);
        LIST_PUSH(arena, &scan.lines, line);
        Str title;
        if (is_markdown_heading(line, &title) && str_contains(str_slice(line, 0, 7), STR("# "))) {
            scan.has_markdown_headings = true;
        }
    }
    undo_double_spacing(&scan.lines);
    for (scan_title_block(&scan); scan.at < scan.lines.count; scan.at++) {
        Str line = line_ahead(&scan, 0);
        if (line.length == 0) {
            scan_blank(&scan);
        } else {
            scan.span = span_of(source, line);
            scan_line(&scan, without_comments(&scan, line));
        }
    }
    return scan.rows;
}
