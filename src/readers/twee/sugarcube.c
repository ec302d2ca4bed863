// Reads SugarCube's macros, such as <<if $lit>>…<</if>>.
#include "readers/twee/scanner.h"

#include "readers/prose.h"
#include "readers/twee/expression.h"

#include <ctype.h>

typedef struct Macro {
    Str source;
    Str name; // With its slash, if it is a closing one.
    Str arguments;
} Macro;

// The name of the macro that `text` starts with, or empty.
static Str macro_name(Str text) {
    if (!str_take_prefix(&text, STR("<<")) || text.length == 0) {
        return (Str){0};
    }
    if (text.data[0] == '=' || text.data[0] == '-') {
        return str_slice(text, 0, 1);
    }
    size_t slash = text.data[0] == '/';
    Str word = prose_first_word(str_skip(text, slash));
    bool named = word.length > 0 && isalpha((unsigned char)word.data[0]);
    return str_slice(text, 0, named ? slash + word.length : 0);
}

static bool take_macro(Scanner *scanner, Macro *macro) {
    macro->name = macro_name(scanner->rest);
    if (macro->name.length == 0 || scanner->gave_up) {
        return false;
    }
    size_t opening = 2 + macro->name.length;
    size_t end = opening;
    do {
        end += expression_extent(str_skip(scanner->rest, end), ">") + 1;
    } while (end < scanner->rest.length && scanner->rest.data[end] != '>');
    if (end >= scanner->rest.length) {
        scanner_give_up(scanner, str_slice(scanner->rest, 0, opening));
        return false;
    }
    macro->source = scanner_take(scanner, end + 1);
    macro->arguments = str_trim(str_slice(macro->source, opening, end - 1));
    return true;
}

bool sugarcube_at_divider(const Scanner *scanner) {
    Str name = scanner->containers > 0 && !scanner->gave_up ? macro_name(scanner->rest) : (Str){0};
    return name.length > 0 &&
           prose_is_one_of(name, "else elseif /if endif case default /switch "
                                 "/link /button /click endclick /timed /linkreplace /linkappend "
                                 "/linkprepend /silently /silent");
}

// Reads up to the next divider, and takes that too. Its name is empty at the end of the passage.
static Item *take_part(Scanner *scanner, Macro *divider) {
    scanner->containers++;
    Item *items = scanner_run_apart(scanner);
    if (!sugarcube_at_divider(scanner) || !take_macro(scanner, divider)) {
        *divider = (Macro){0};
    }
    scanner->containers--;
    return items;
}

static void check_closed(Scanner *scanner, const Macro *opening, const Macro *divider) {
    if (!str_ends_with(divider->name, opening->name) && !scanner->gave_up) {
        reader_report(scanner->reader, &reader_malformed,
                      passage_span(scanner->passage, opening->source),
                      "this has no <</" STR_FMT ">> to close it", STR_ARG(opening->name));
    }
}

static void read_if(Scanner *scanner, const Macro *opening) {
    Macro macro = *opening;
    Item *item = NULL;
    int depth = scanner->depth;
    do {
        str_take_prefix(&macro.arguments, STR("if "));
        item = scanner_add_if(scanner, item, macro.source,
                              scanner_test(scanner, macro.source, macro.arguments));
        item->body = take_part(scanner, &macro);
        scanner->depth++; // Each alternative lies inside the one before.
    } while (str_is(macro.name, "elseif") ||
             (str_is(macro.name, "else") && macro.arguments.length > 0));
    if (str_is(macro.name, "else")) {
        item->otherwise = take_part(scanner, &macro);
    }
    scanner->depth = depth;
    check_closed(scanner, opening, &macro);
}

static Node *case_test(Scanner *scanner, const Node *subject, Macro *macro) {
    Arena *arena = scanner->reader->arena;
    Node *test = NULL;
    for (Str text; subject && expression_next_argument(&macro->arguments, " ", &text);) {
        Node *value = scanner_test(scanner, macro->source, text);
        if (!value) {
            return NULL;
        }
        test = node_join(arena, NODE_OR, test,
                         node_new_binary(arena, OPERATOR_EQUAL, node_copy(arena, subject), value));
    }
    return test;
}

static void read_switch(Scanner *scanner, const Macro *opening) {
    Node *subject = scanner_test(scanner, opening->source, opening->arguments);
    Macro macro;
    Item *item = NULL;
    int depth = scanner->depth;
    take_part(scanner, &macro); // SugarCube shows nothing that comes before the first case.
    while (str_is(macro.name, "case")) {
        item = scanner_add_if(scanner, item, macro.source, case_test(scanner, subject, &macro));
        item->body = take_part(scanner, &macro);
        scanner->depth++;
    }
    if (item && str_is(macro.name, "default")) {
        item->otherwise = take_part(scanner, &macro);
    }
    scanner->depth = depth;
    check_closed(scanner, opening, &macro);
}

static Item *add_link(Scanner *scanner, Macro *macro) {
    Str rest = scanner->rest;
    scanner->rest = macro->arguments;
    Item *link = scanner_link(scanner);
    scanner->rest = rest;
    if (link) {
        return link;
    }
    Str caption = macro->arguments;
    Str target;
    expression_next_argument(&macro->arguments, " ", &caption);
    bool has_target = expression_next_argument(&macro->arguments, " ", &target);
    return scanner_macro_link(scanner, macro->source, caption, has_target ? &target : NULL);
}

// What stands inside the link runs before its own jump.
static void read_link(Scanner *scanner, Macro *macro) {
    Item *link = add_link(scanner, macro);
    Macro divider;
    Item *inside = take_part(scanner, &divider);
    Item **end = &inside;
    while (*end) {
        end = &(*end)->next;
    }
    *end = link->body;
    link->body = inside;
    check_closed(scanner, macro, &divider);
}

// Leaves only what the items do.
static Item *without_text(Item *items) {
    for (Item **item = &items; *item;) {
        ItemKind kind = (*item)->kind;
        if (kind == ITEM_IF) {
            (*item)->body = without_text((*item)->body);
            (*item)->otherwise = without_text((*item)->otherwise);
        }
        if (kind == ITEM_TEXT || kind == ITEM_VARIABLE || kind == ITEM_PRINT || kind == ITEM_LINK) {
            *item = (*item)->next;
        } else {
            item = &(*item)->next;
        }
    }
    return items;
}

// A macro that changes when its contents show, or whether they do.
static void read_container(Scanner *scanner, const Macro *macro) {
    Macro divider;
    Item *inside = take_part(scanner, &divider);
    Str arguments = macro->arguments;
    Str first = arguments;
    expression_next_argument(&arguments, " ", &first);
    if (str_is(macro->name, "timed")) {
        scanner_add_timed(scanner, macro->source, first, inside);
    } else if (str_starts_with(macro->name, STR("link"))) {
        scanner_add_reveal(scanner, macro->source, first, inside, true);
    } else {
        scanner_add_all(scanner, without_text(inside));
    }
    check_closed(scanner, macro, &divider);
}

// A macro that holds code or data, not prose, is passed over whole.
static void read_unknown(Scanner *scanner, const Macro *macro) {
    Str closing = str_format(scanner->reader->arena, "<</" STR_FMT ">>", STR_ARG(macro->name));
    scanner_drop(scanner, macro->source, NULL);
    if (prose_is_one_of(macro->name, "script widget") || str_starts_with(scanner->rest, STR("{"))) {
        size_t end = str_find(scanner->rest, closing);
        if (end == STR_NOT_FOUND) {
            scanner_give_up(scanner, macro->source);
        } else {
            scanner_take(scanner, end + closing.length);
        }
    }
}

static void read_macro(Scanner *scanner, Macro *macro) {
    Str name = macro->name;
    if (prose_is_one_of(name, "set run")) {
        scanner_add_sets(scanner, macro->source, macro->arguments);
    } else if (str_is(name, "if")) {
        read_if(scanner, macro);
    } else if (str_is(name, "switch")) {
        read_switch(scanner, macro);
    } else if (prose_is_one_of(name, "goto include display")) {
        scanner_add_jump(scanner, str_is(name, "goto") ? ITEM_GOTO : ITEM_INCLUDE, macro->source,
                         macro->arguments);
    } else if (prose_is_one_of(name, "print = -")) {
        scanner_add_print(scanner, macro->source, macro->arguments);
    } else if (prose_is_one_of(name, "link button click")) {
        read_link(scanner, macro);
    } else if (prose_is_one_of(name, "timed linkreplace linkappend linkprepend silently silent")) {
        read_container(scanner, macro);
    } else if (str_is(name, "nobr")) {
        scanner->collapsing++;
    } else if (prose_is_one_of(name, "/nobr endnobr")) {
        scanner->collapsing -= scanner->collapsing > 0;
    } else if (str_is(name, "choice") && str_starts_with(macro->arguments, STR("[["))) {
        add_link(scanner, macro);
    } else if (name.data[0] != '/') {
        read_unknown(scanner, macro);
    }
}

bool sugarcube_scan(Scanner *scanner) {
    Macro macro;
    if (str_starts_with(scanner->rest, STR("[img["))) {
        size_t end = str_find(scanner->rest, STR("]]"));
        scanner_drop(scanner, scanner_take(scanner, end == STR_NOT_FOUND ? end : end + 2), NULL);
    } else if (take_macro(scanner, &macro)) {
        read_macro(scanner, &macro);
    } else {
        return false;
    }
    return true;
}
