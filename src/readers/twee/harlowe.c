// Reads Harlowe's macros, such as (if: $lit)[…], and its hooks.
#include "readers/twee/scanner.h"

#include "readers/prose.h"
#include "readers/twee/expression.h"

#include <ctype.h>
#include <string.h>

typedef struct Macro {
    Str source;
    Str name; // In lower case, without the hyphens and underscores that Harlowe ignores.
    Str arguments;
} Macro;

// The length of the name and colon of the macro that `text` starts with, or 0.
static size_t opening_length(Str text) {
    if (text.length < 3 || text.data[0] != '(' || !isalpha((unsigned char)text.data[1])) {
        return 0;
    }
    size_t i = 1;
    while (i < text.length &&
           (isalnum((unsigned char)text.data[i]) || text.data[i] == '-' || text.data[i] == '_')) {
        i++;
    }
    bool is_address = str_starts_with(str_skip(text, i), STR("://"));
    return i < text.length && text.data[i] == ':' && !is_address ? i + 1 : 0;
}

static Str plain_name(Arena *arena, Str opening) {
    Buffer name = {.arena = arena};
    for (size_t i = 0; i < opening.length; i++) {
        if (isalnum((unsigned char)opening.data[i])) {
            buffer_add_char(&name, (char)tolower((unsigned char)opening.data[i]));
        }
    }
    return buffer_str(&name);
}

static bool take_macro(Scanner *scanner, Macro *macro) {
    size_t opening = opening_length(scanner->rest);
    if (opening == 0 || scanner->gave_up) {
        return false;
    }
    size_t end = opening + expression_extent(str_skip(scanner->rest, opening), ")");
    if (end == scanner->rest.length) {
        scanner_give_up(scanner, str_slice(scanner->rest, 0, opening));
        return false;
    }
    macro->source = scanner_take(scanner, end + 1);
    macro->name = plain_name(scanner->reader->arena, str_slice(macro->source, 0, opening));
    macro->arguments = str_slice(macro->source, opening, end);
    return true;
}

// The length of the `|name>`, `|name)` or `<name|` that `text` starts with, or 0.
static size_t nametag_length(Str text, char first, char last) {
    size_t end = 1 + prose_first_word(str_skip(text, 1)).length;
    return end > 1 && end < text.length && text.data[0] == first && text.data[end] == last ? end + 1
                                                                                           : 0;
}

static size_t front_nametag_length(Str text) {
    size_t length = nametag_length(text, '|', '>') + nametag_length(text, '|', ')');
    return length > 0 && str_starts_with(str_skip(text, length), STR("[")) ? length : 0;
}

// Reads what a macro is attached to: a hook, a link, or another macro joined on by `+`.
static Item *take_attachment(Scanner *scanner) {
    Str before = scanner->rest;
    Item *items = NULL;
    Scanner inner = *scanner;
    inner.tail = &items;
    inner.last = NULL;
    inner.open_if = NULL;
    inner.rest = str_trim_start(before);
    Macro joined;
    while (str_starts_with(inner.rest, STR("+")) &&
           opening_length(str_trim_start(str_skip(inner.rest, 1))) > 0) {
        inner.rest = str_trim_start(str_skip(inner.rest, 1));
        if (take_macro(&inner, &joined)) {
            scanner_drop(&inner, joined.source, NULL);
            before = inner.rest;
        }
        inner.rest = str_trim_start(inner.rest);
    }
    scanner_take(&inner, front_nametag_length(inner.rest));
    if (scanner_link(&inner)) {
        before = inner.rest;
    } else if (str_take_prefix(&inner.rest, STR("["))) {
        // `[==` opens a hook that runs to the end of what holds it.
        bool open_ended = str_starts_with(inner.rest, STR("="));
        while (str_take_prefix(&inner.rest, STR("="))) {
        }
        inner.hooks += !open_ended;
        scanner_run(&inner);
        if (!open_ended && str_take_prefix(&inner.rest, STR("]"))) {
            scanner_take(&inner, nametag_length(inner.rest, '<', '|'));
        }
        before = inner.rest;
    }
    scanner->rest = before;
    scanner->gave_up = inner.gave_up;
    return items;
}

static Node *test_of(Scanner *scanner, const Macro *macro) {
    Node *test = scanner_test(scanner, macro->source, macro->arguments);
    bool negated = test && str_is(macro->name, "unless");
    return negated ? node_new_unary(scanner->reader->arena, OPERATOR_NOT, test) : test;
}

// Takes an (else:) or (else-if:) if that is what comes next.
static bool take_alternative(Scanner *scanner, Macro *macro) {
    Str before = scanner->rest;
    do {
        scanner->rest = str_trim_start(scanner->rest);
    } while (str_take_prefix(&scanner->rest, STR("\\")));
    Str name = str_slice(scanner->rest, 0, opening_length(scanner->rest));
    if (prose_is_one_of(plain_name(scanner->reader->arena, name), "else elseif") &&
        take_macro(scanner, macro)) {
        return true;
    }
    scanner->rest = before;
    return false;
}

static void read_if(Scanner *scanner, Macro macro) {
    Item *item = scanner_add_if(scanner, NULL, macro.source, test_of(scanner, &macro));
    int depth = scanner->depth;
    scanner->open_if = item;
    item->body = take_attachment(scanner);
    while (take_alternative(scanner, &macro)) {
        if (str_is(macro.name, "else")) {
            item->otherwise = take_attachment(scanner);
            scanner->open_if = NULL;
            break;
        }
        scanner->depth++; // Each alternative lies inside the one before.
        item = scanner_add_if(scanner, item, macro.source, test_of(scanner, &macro));
        item->body = take_attachment(scanner);
    }
    scanner->depth = depth;
}

// An (else:) with text between it and its (if:) makes the same tests again, for their opposite.
static void read_late_alternative(Scanner *scanner, Macro macro) {
    Arena *arena = scanner->reader->arena;
    Node *none_held = NULL;
    bool known = true;
    for (const Item *arm = scanner->open_if; arm && known; arm = arm->otherwise) {
        known = arm->value != NULL;
        if (known) {
            Node *failed = node_new_unary(arena, OPERATOR_NOT, node_copy(arena, arm->value));
            none_held = node_join(arena, NODE_AND, none_held, failed);
        }
    }
    Item *item = scanner_add_if(scanner, NULL, macro.source, known ? none_held : NULL);
    Scanner inner = *scanner;
    inner.tail = &item->body;
    if (str_is(macro.name, "else")) {
        item->body = take_attachment(&inner);
    } else {
        read_if(&inner, macro);
    }
    scanner->rest = inner.rest;
    scanner->gave_up = inner.gave_up;
    scanner->open_if = NULL;
}

// "(note: an aside)" has the shape of a macro, but only words in it and no hook.
static bool is_aside(const Scanner *scanner, const Macro *macro) {
    Str words = str_trim(macro->arguments);
    for (size_t i = 0; i < words.length; i++) {
        if (strchr("\"$_?(", words.data[i])) {
            return false;
        }
    }
    return words.length > 0 && isalpha((unsigned char)words.data[0]) &&
           !str_starts_with(scanner->rest, STR("["));
}

static void read_link(Scanner *scanner, Macro macro) {
    Str caption = str_slice(macro.arguments, 0, 0);
    Str target;
    expression_next_argument(&macro.arguments, ",", &caption);
    if (!expression_next_argument(&macro.arguments, ",", &target)) {
        target = caption;
    }
    if (prose_is_one_of(macro.name, "linkgoto clickgoto")) {
        scanner_macro_link(scanner, macro.source, caption, &target);
        return;
    }
    Item *hook = take_attachment(scanner);
    if (str_is(macro.name, "linkrevealgoto")) {
        Item *link = scanner_macro_link(scanner, macro.source, caption, &target);
        Item **end = &hook;
        while (*end) {
            end = &(*end)->next;
        }
        *end = link->body;
        link->body = hook;
    } else {
        scanner_add_reveal(scanner, macro.source, caption, hook,
                           !prose_is_one_of(macro.name, "linkrepeat linkrerun"));
    }
}

static void read_macro(Scanner *scanner, Macro macro) {
    if (prose_is_one_of(macro.name, "set put")) {
        scanner_add_sets(scanner, macro.source, macro.arguments);
    } else if (prose_is_one_of(macro.name, "if unless")) {
        read_if(scanner, macro);
    } else if (scanner->open_if && prose_is_one_of(macro.name, "else elseif")) {
        read_late_alternative(scanner, macro);
    } else if (prose_is_one_of(macro.name, "goto redirect")) {
        scanner_add_jump(scanner, ITEM_GOTO, macro.source, macro.arguments);
    } else if (str_is(macro.name, "display")) {
        scanner_add_jump(scanner, ITEM_INCLUDE, macro.source, macro.arguments);
    } else if (str_is(macro.name, "print")) {
        scanner_add_print(scanner, macro.source, macro.arguments);
    } else if (prose_is_one_of(macro.name, "linkgoto clickgoto linkrevealgoto link linkreplace "
                                           "linkreveal linkappend linkrepeat linkrerun click "
                                           "clickreplace clickappend")) {
        read_link(scanner, macro);
    } else if (prose_is_one_of(macro.name, "live after")) {
        scanner_add_timed(scanner, macro.source, macro.arguments, take_attachment(scanner));
    } else if (is_aside(scanner, &macro)) {
        scanner_add(scanner, ITEM_TEXT, macro.source);
    } else {
        Item *hook = take_attachment(scanner);
        scanner_drop(scanner, macro.source, hook ? "its text plays as it stands" : NULL);
        scanner_add_all(scanner, hook);
    }
}

// Braces around macros only tidy their white space. Other braces are text.
static bool scan_brace(Scanner *scanner) {
    Str after = str_skip(scanner->rest, 1);
    int change = 0;
    if (scanner->rest.data[0] == '{') {
        change = str_starts_with(after, STR("\n")) || opening_length(str_trim_start(after)) > 0;
    } else if (scanner->rest.data[0] == '}' && scanner->braces > 0) {
        change = -1;
    }
    scanner->braces += change;
    scanner->collapsing += change;
    scanner_take(scanner, change != 0);
    return change != 0;
}

// Whether the rest starts with `[text]<name|`.
static bool at_back_named_hook(const Scanner *scanner) {
    enum { FARTHEST = 400 };
    Str near = str_slice(scanner->rest, 0, scanner->rest.data[0] == '[' ? FARTHEST : 0);
    size_t depth = 0;
    for (size_t i = 0; i < near.length; i++) {
        depth += near.data[i] == '[';
        depth -= near.data[i] == ']';
        if (depth == 0) {
            return nametag_length(str_skip(scanner->rest, i + 1), '<', '|') > 0;
        }
    }
    return false;
}

bool harlowe_scan(Scanner *scanner) {
    Macro macro;
    size_t nametag = front_nametag_length(scanner->rest);
    if (take_macro(scanner, &macro)) {
        read_macro(scanner, macro);
    } else if (nametag > 0 || at_back_named_hook(scanner)) {
        if (nametag > 0 && scanner->rest.data[nametag - 1] == ')') {
            scanner_drop(scanner, str_slice(scanner->rest, 0, nametag), "the hook is not hidden");
        }
        scanner_add_all(scanner, take_attachment(scanner));
    } else {
        return scan_brace(scanner);
    }
    return true;
}
