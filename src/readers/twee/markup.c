// Reads the markup that Twine's story formats share: links, variables, comments and HTML.
#include "readers/twee/scanner.h"

#include "readers/html.h"
#include "readers/prose.h"
#include "readers/twee/expression.h"

#include <ctype.h>

enum { LONGEST_QUOTED_SOURCE = 40 };

Str scanner_take(Scanner *scanner, size_t length) {
    Str taken = str_slice(scanner->rest, 0, length);
    scanner->rest = str_skip(scanner->rest, taken.length);
    return taken;
}

Item *scanner_add(Scanner *scanner, ItemKind kind, Str source) {
    Item *last = scanner->last;
    Span span = passage_span(scanner->passage, source);
    if (kind == ITEM_TEXT && last && last->kind == ITEM_TEXT &&
        last->text.data + last->text.length == source.data) {
        last->text.length += source.length;
        last->span.end = span.end;
        return last;
    }
    Item *item = ARENA_NEW(scanner->reader->arena, Item);
    *item = (Item){.kind = kind, .span = span, .text = source};
    *scanner->tail = item;
    scanner->tail = &item->next;
    scanner->last = item;
    return item;
}

// Adds text that is spelled otherwise in the passage.
static void add_text_as(Scanner *scanner, Str source, Str text) {
    scanner->last = NULL;
    scanner_add(scanner, ITEM_TEXT, source)->text = text;
}

void scanner_drop(Scanner *scanner, Str source, const char *outcome) {
    Str shown = str_slice(source, 0, LONGEST_QUOTED_SOURCE);
    while (shown.length < source.length &&
           ((unsigned char)source.data[shown.length] & 0xC0U) == 0x80) {
        shown.length--;
    }
    reader_report(scanner->reader, &reader_not_carried, passage_span(scanner->passage, source),
                  "`" STR_FMT "%s` is not carried over%s%s",
                  STR_ARG(prose_unwrap(scanner->reader->arena, shown)),
                  shown.length < source.length ? "…" : "", outcome ? ": " : "",
                  outcome ? outcome : "");
}

void scanner_give_up(Scanner *scanner, Str opening) {
    reader_report(scanner->reader, &reader_malformed, passage_span(scanner->passage, opening),
                  "this is never closed, or nested too deeply: the rest of the passage is text");
    scanner->gave_up = true;
}

Item *scanner_run_apart(Scanner *scanner) {
    Item *items = NULL;
    Item **tail = scanner->tail;
    Item *last = scanner->last;
    scanner->tail = &items;
    scanner->last = NULL;
    scanner_run(scanner);
    scanner->tail = tail;
    scanner->last = last;
    return items;
}

static bool scan_variable(Scanner *scanner) {
    Str rest = scanner->rest;
    Str name = prose_first_word(str_skip(rest, 1));
    bool after_word =
        rest.data > scanner->passage->text.data && isalnum((unsigned char)rest.data[-1]);
    if ((rest.data[0] != '$' && (rest.data[0] != '_' || after_word)) || name.length == 0 ||
        !isalpha((unsigned char)name.data[0])) {
        return false;
    }
    Item *item = scanner_add(scanner, ITEM_VARIABLE, scanner_take(scanner, name.length + 1));
    item->value = expression_variable(scanner->reader, item->text, item->span);
    return true;
}

Item *scanner_caption(Scanner *scanner, Str text) {
    Item *items = NULL;
    Scanner inner = {
        .reader = scanner->reader, .passage = scanner->passage, .rest = text, .tail = &items};
    while (inner.rest.length > 0) {
        if (!scan_variable(&inner)) {
            scanner_add(&inner, ITEM_TEXT, scanner_take(&inner, 1));
        }
    }
    return items;
}

static size_t find_last(Str text, Str part) {
    for (size_t end = text.length; end >= part.length; end--) {
        if (str_ends_with(str_slice(text, 0, end), part)) {
            return end - part.length;
        }
    }
    return STR_NOT_FOUND;
}

static void split_link(Str inside, Str *caption, Str *target) {
    size_t at;
    *caption = *target = inside;
    if ((at = find_last(inside, STR("->"))) != STR_NOT_FOUND) {
        *caption = str_slice(inside, 0, at);
        *target = str_skip(inside, at + 2);
    } else if ((at = str_find(inside, STR("<-"))) != STR_NOT_FOUND) {
        *target = str_slice(inside, 0, at);
        *caption = str_skip(inside, at + 2);
    } else if ((at = str_find_last_char(inside, '|')) != STR_NOT_FOUND) {
        *caption = str_slice(inside, 0, at);
        *target = str_skip(inside, at + 1);
    }
}

// The length of the link that `text` starts with, or 0. In `[[[a]]` the first bracket is not its
// own.
static size_t link_length(Str text) {
    if (!str_starts_with(text, STR("[["))) {
        return 0;
    }
    for (size_t i = 1; i + 1 < text.length && text.data[i] != '\n'; i++) {
        if (text.data[i] == '[' && text.data[i + 1] == '[') {
            break;
        }
        if (text.data[i] == ']' && text.data[i + 1] == ']') {
            return i > 2 ? i + 2 : 0;
        }
    }
    return 0;
}

Item *scanner_link(Scanner *scanner) {
    size_t length = link_length(scanner->rest);
    if (length == 0) {
        return NULL;
    }
    Item *link = scanner_add(scanner, ITEM_LINK, scanner_take(scanner, length));
    Str inside = str_slice(link->text, 2, length - 2);
    size_t setter = str_find(inside, STR("]["));
    Str caption;
    Str target;
    split_link(str_slice(inside, 0, setter), &caption, &target);
    link->caption = scanner_caption(scanner, prose_trim(caption).length > 0 ? caption : target);
    Scanner body = *scanner;
    body.tail = &link->body;
    if (setter != STR_NOT_FOUND) {
        scanner_add_sets(&body, link->text, str_skip(inside, setter + 2));
    }
    scanner_add(&body, ITEM_GOTO, link->text)->text = prose_trim(target);
    reader_tally(scanner->reader, "links", 1);
    return link;
}

void scanner_add_jump(Scanner *scanner, ItemKind kind, Str source, Str argument) {
    Str name = str_trim(argument);
    Str caption;
    if (link_length(name) > 0) {
        split_link(str_slice(name, 2, link_length(name) - 2), &caption, &name);
    } else if (!expression_string(scanner->reader->arena, name, &name)) {
        scanner_drop(scanner, source, "only a passage named in quotes can be reached");
        return;
    }
    scanner_add(scanner, kind, source)->text = prose_trim(name);
}

Item *scanner_macro_link(Scanner *scanner, Str source, Str caption, const Str *target) {
    Item *link = scanner_add(scanner, ITEM_LINK, source);
    Scanner inner = *scanner;
    inner.tail = &link->caption;
    Str text;
    caption = str_trim(caption);
    if (!expression_string(scanner->reader->arena, caption, &text)) {
        link->caption =
            scanner_caption(scanner, str_skip(caption, str_starts_with(caption, STR("?"))));
    } else if (text.length + 2 == caption.length) {
        link->caption = scanner_caption(scanner, str_slice(caption, 1, caption.length - 1));
    } else {
        add_text_as(&inner, caption, text);
    }
    if (target) {
        inner.tail = &link->body;
        scanner_add_jump(&inner, ITEM_GOTO, source, *target);
    }
    return link;
}

void scanner_add_sets(Scanner *scanner, Str source, Str arguments) {
    Span span = passage_span(scanner->passage, source);
    for (Str part; expression_next_argument(&arguments, ",;", &part);) {
        Node *target;
        Node *value = expression_assignment(scanner->reader, part, span, &target);
        if (value) {
            Item *set = scanner_add(scanner, ITEM_SET, source);
            set->target = target;
            set->value = value;
        } else {
            scanner_drop(scanner, part,
                         "only plain variables can be set, to numbers, text, true or false");
        }
    }
}

static bool joins_texts(const Node *value) {
    return value->kind == NODE_STRING ||
           (value->kind == NODE_BINARY && value->form == OPERATOR_ADD &&
            (joins_texts(node_part(value, PART_LEFT)) ||
             joins_texts(node_part(value, PART_RIGHT))));
}

static void add_printed(Scanner *scanner, Str source, const Node *value) {
    if (value->kind == NODE_STRING) {
        add_text_as(scanner, source, value->text);
    } else if (joins_texts(value)) {
        add_printed(scanner, source, node_part(value, PART_LEFT));
        add_printed(scanner, source, node_part(value, PART_RIGHT));
    } else {
        scanner_add(scanner, ITEM_PRINT, source)->value = node_copy(scanner->reader->arena, value);
    }
}

void scanner_add_print(Scanner *scanner, Str source, Str argument) {
    Node *value =
        expression_parse(scanner->reader, argument, passage_span(scanner->passage, source));
    if (value) {
        add_printed(scanner, source, value);
    } else {
        scanner_drop(scanner, source, NULL);
    }
}

void scanner_add_reveal(Scanner *scanner, Str source, Str caption, Item *items, bool is_used_up) {
    Item *link = scanner_macro_link(scanner, source, caption, NULL);
    link->body = items;
    link->is_used_up = is_used_up;
    if (!markup_leaves(items)) {
        scanner_drop(scanner, source, "it is a choice in the menu, which speaks what it reveals");
    }
}

void scanner_add_timed(Scanner *scanner, Str source, Str time, Item *items) {
    double seconds = 0;
    time = str_trim(time);
    size_t unit = str_span_until(time, "ms");
    str_to_double(str_slice(time, 0, unit), &seconds);
    seconds = str_is(str_skip(time, unit), "s") ? seconds : seconds / 1000;
    if (seconds > 0 && markup_leaves(items) && !scanner->passage->has_timer) {
        scanner->passage->has_timer = true; // A menu has room for one.
        scanner_add(scanner, ITEM_LINK, source)->body = items;
        scanner->last->seconds = seconds;
        scanner_drop(scanner, source, "its time counts only while the menu is open");
    } else {
        scanner_drop(scanner, source, items ? "its text plays as it stands" : NULL);
        scanner_add_all(scanner, items);
    }
}

Node *scanner_test(Scanner *scanner, Str source, Str text) {
    Node *test = expression_parse(scanner->reader, text, passage_span(scanner->passage, source));
    if (!test) {
        scanner_drop(scanner, source, "the test counts as true");
    }
    return test;
}

Item *scanner_add_if(Scanner *scanner, Item *previous, Str source, Node *test) {
    Scanner place = *scanner;
    place.tail = previous ? &previous->otherwise : NULL;
    Item *item = scanner_add(previous ? &place : scanner, ITEM_IF, source);
    item->value = test;
    return item;
}

bool markup_leaves(const Item *items) {
    for (const Item *item = items; item; item = item->next) {
        if (item->kind == ITEM_GOTO) {
            return true;
        }
    }
    return false;
}

void scanner_add_all(Scanner *scanner, Item *items) {
    for (*scanner->tail = items; *scanner->tail; scanner->tail = &(*scanner->tail)->next) {
        scanner->last = *scanner->tail;
    }
}

// Reads a comment or a verbatim stretch.
static bool scan_enclosed(Scanner *scanner, const char *opening, const char *closing,
                          ItemKind kind) {
    Str inside = scanner->rest;
    if (scanner->gave_up || !str_take_prefix(&inside, str_from(opening))) {
        return false;
    }
    size_t end = str_find(inside, str_from(closing));
    if (end == STR_NOT_FOUND) {
        // A lone mark is plain text, and there can be only one. Those with two ends can repeat.
        if (!str_is(str_from(opening), closing)) {
            scanner_give_up(scanner, str_slice(scanner->rest, 0, 1));
        }
        return false;
    }
    scanner_add(scanner, kind, str_slice(inside, 0, end));
    scanner->rest = str_skip(inside, end + str_from(closing).length);
    return true;
}

static bool scan_comment_or_verbatim(Scanner *scanner) {
    return scan_enclosed(scanner, "<!--", "-->", ITEM_COMMENT) ||
           (scanner->dialect.harlowe && scan_enclosed(scanner, "`", "`", ITEM_TEXT)) ||
           (scanner->dialect.sugarcube &&
            (scan_enclosed(scanner, "/*", "*/", ITEM_COMMENT) ||
             scan_enclosed(scanner, "/%", "%/", ITEM_COMMENT) ||
             scan_enclosed(scanner, "\"\"\"", "\"\"\"", ITEM_TEXT) ||
             scan_enclosed(scanner, "<nowiki>", "</nowiki>", ITEM_TEXT)));
}

// Tags of layout go, and tags such as <i> stay in the text for the game.
static bool scan_html(Scanner *scanner) {
    HtmlTag tag;
    Buffer character = {.arena = scanner->reader->arena};
    size_t length = html_entity(scanner->rest, &character);
    if (length > 0) {
        add_text_as(scanner, scanner_take(scanner, length), buffer_str(&character));
        return true;
    }
    if (!html_tag(scanner->rest, &tag)) {
        return false;
    }
    bool code = prose_is_one_of(tag.name, "script style svg");
    bool media = prose_is_one_of(tag.name, "img audio video source iframe canvas input link");
    bool layout =
        prose_is_one_of(tag.name, "span font ul ol table tbody thead td th section html body");
    if (!code && !media && !layout && !html_tag_breaks_line(&tag)) {
        return false;
    }
    scanner_take(scanner, tag.whole.length);
    if (!tag.closing && (code || media || str_contains(tag.attributes, STR("data-passage")))) {
        scanner_drop(scanner, tag.whole, NULL);
        scanner_take(scanner, code ? html_find_closing(scanner->rest, tag.name) : 0);
    } else if (html_tag_breaks_line(&tag)) {
        scanner_add(scanner, ITEM_BREAK, tag.whole);
    }
    return true;
}

// A backslash on either side of a line end joins the lines.
static bool scan_line_end(Scanner *scanner) {
    if (str_take_prefix(&scanner->rest, STR("\\\n")) ||
        str_take_prefix(&scanner->rest, STR("\n\\")) ||
        (str_is(scanner->rest, "\\") && str_take_prefix(&scanner->rest, STR("\\")))) {
        return true;
    }
    if (scanner->rest.data[0] != '\n') {
        return false;
    }
    if (scanner->collapsing > 0) {
        add_text_as(scanner, scanner_take(scanner, 1), STR(" "));
    } else {
        scanner_add(scanner, ITEM_BREAK, scanner_take(scanner, 1));
    }
    return true;
}

static bool scan_macro(Scanner *scanner) {
    return !scanner->gave_up && ((scanner->dialect.harlowe && harlowe_scan(scanner)) ||
                                 (scanner->dialect.sugarcube && sugarcube_scan(scanner)));
}

void scanner_run(Scanner *scanner) {
    size_t brackets = 0; // Those that are only text.
    if (++scanner->depth > READER_DEPTH_LIMIT && !scanner->gave_up) {
        scanner_give_up(scanner, str_slice(scanner->rest, 0, 1));
    }
    while (scanner->rest.length > 0 && !sugarcube_at_divider(scanner)) {
        char next = scanner->rest.data[0];
        if (next == ']' && brackets == 0 && scanner->hooks > 0) {
            break;
        }
        if (isalnum((unsigned char)next) || next == ' ' ||
            !(scan_line_end(scanner) || scanner_link(scanner) ||
              scan_comment_or_verbatim(scanner) || scan_macro(scanner) || scan_html(scanner) ||
              scan_variable(scanner))) {
            brackets += next == '[';
            brackets -= next == ']' && brackets > 0;
            scanner_add(scanner, ITEM_TEXT, scanner_take(scanner, 1));
        }
    }
    scanner->depth--;
}

static bool uses_any(const Tale *tale, const char *signs) {
    Str rest = str_from(signs);
    for (Str sign; str_next_field(&rest, ',', &sign);) {
        for (size_t i = 0; i < tale->passages.count; i++) {
            if (str_contains(tale->passages.items[i]->text, sign)) {
                return true;
            }
        }
    }
    return false;
}

Dialect markup_dialect(const Tale *tale) {
    bool harlowe = prose_is_one_of(prose_first_word(tale->format), "Harlowe");
    bool sugarcube = prose_is_one_of(prose_first_word(tale->format), "SugarCube Sugarcane");
    bool unknown = !harlowe && !sugarcube;
    return (Dialect){harlowe || uses_any(tale, "(set:,(if:,(link-goto:,(go-to:,(goto:") ||
                         (unknown && uses_any(tale, ": \",:\",: $,:$,)[")),
                     sugarcube || uses_any(tale, "<<set ,<<if ,<<goto ") ||
                         (unknown && uses_any(tale, "<<"))};
}

Item *markup_parse(Passage *passage, Dialect dialect) {
    Item *items = NULL;
    Scanner scanner = {.reader = passage->tale->reader,
                       .passage = passage,
                       .dialect = dialect,
                       .rest = passage->text,
                       .tail = &items,
                       .collapsing = passage_has_tag(passage, "nobr")};
    scanner_run(&scanner);
    return items;
}
