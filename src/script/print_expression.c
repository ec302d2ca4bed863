// Prints expressions and text, with just the parentheses and escapes that they need.
#include "script/printer.h"

#include <stdio.h>
#include <string.h>

typedef enum Tightness {
    TIGHT_OR,
    TIGHT_AND,
    TIGHT_NOT,
    TIGHT_COMPARISON,
    TIGHT_SUM,
    TIGHT_PRODUCT,
    TIGHT_NEGATION,
    TIGHT_OPERAND,
} Tightness;

static void print_at(const Printer *printer, const Node *node, Tightness needed);

static void print_whole(Buffer *out, uint32_t number) {
    if (number >= 10) {
        print_whole(out, number / 10);
    }
    buffer_add_char(out, (char)('0' + number % 10));
}

static void print_digits(Buffer *out, double number) {
    if (number >= 0 && number <= UINT32_MAX && number == (uint32_t)number) {
        print_whole(out, (uint32_t)number);
        return;
    }
    enum { MOST_DECIMALS = 340 }; // the smallest double, to 17 digits
    char digits[2 * MOST_DECIMALS];
    double read = 0;
    number += 0.0; // no negative zero
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        (void)snprintf(digits, sizeof digits, "%.*f", decimals, number);
        char *mark = strchr(digits, ',');
        if (mark) {
            *mark = '.';
        }
        if (!str_to_double(str_from(digits), &read) || read == number) {
            break;
        }
    }
    buffer_add_c(out, digits);
}

void printer_number(const Printer *printer, const Node *node, const char *unit) {
    if (node->text.length > 0 && !printer_is_canonical(printer)) {
        buffer_add(printer->out, node->text);
    } else {
        print_digits(printer->out, node->number);
        buffer_add_c(printer->out, unit);
    }
}

// Prints a line end of any sort as \n, and returns how many bytes it had.
static size_t print_line_break(Buffer *out, Str rest) {
    buffer_add_c(out, "\\n");
    return str_starts_with(rest, STR("\r\n")) ? 2 : 1;
}

void printer_string(const Printer *printer, Str text) {
    Buffer *out = printer->out;
    buffer_add_char(out, '"');
    for (size_t at = 0; at < text.length; at++) {
        char c = text.data[at];
        if (c == '\n' || c == '\r') {
            at += print_line_break(out, str_skip(text, at)) - 1;
            continue;
        }
        if (c == '"' ||
            (c == '\\' && (at + 1 == text.length || strchr("\"\\n\n\r", text.data[at + 1])))) {
            buffer_add_char(out, '\\');
        }
        buffer_add_char(out, c);
    }
    buffer_add_char(out, '"');
}

static Tightness tightness(const Node *node) {
    switch (node->kind) {
    case NODE_OR:
        return TIGHT_OR;
    case NODE_AND:
        return TIGHT_AND;
    case NODE_UNARY:
        return node->form == OPERATOR_NOT ? TIGHT_NOT : TIGHT_NEGATION;
    case NODE_IN:
    case NODE_IS:
        return TIGHT_COMPARISON;
    case NODE_BINARY:
        if (node->form >= OPERATOR_EQUAL) {
            return TIGHT_COMPARISON;
        }
        return node->form >= OPERATOR_MULTIPLY ? TIGHT_PRODUCT : TIGHT_SUM;
    default:
        return TIGHT_OPERAND;
    }
}

static void print_list(const Printer *printer, const Node *first, const char *between,
                       Tightness needed) {
    for (const Node *item = first; item; item = node_next_part(item)) {
        buffer_add_c(printer->out, item == first ? "" : between);
        print_at(printer, item, needed);
    }
}

static void print_in_parentheses(const Printer *printer, const Node *first) {
    buffer_add_char(printer->out, '(');
    print_list(printer, first, ", ", TIGHT_OR);
    buffer_add_char(printer->out, ')');
}

static void print_operation(const Printer *printer, const Node *node) {
    Buffer *out = printer->out;
    Tightness own = tightness(node);
    print_at(printer, node_part(node, PART_LEFT), own == TIGHT_COMPARISON ? TIGHT_SUM : own);
    buffer_add_char(out, ' ');
    buffer_add_c(out, node->kind == NODE_BINARY ? syntax_operator_word(node->form)
                                                : node_keyword(node->kind));
    buffer_add_char(out, ' ');
    if (node->kind == NODE_IN) {
        print_in_parentheses(printer, node_part(node, PART_ITEM));
    } else {
        print_at(printer, node_part(node, node->kind == NODE_IS ? PART_TYPE : PART_RIGHT), own + 1);
    }
}

static void print_bare(const Printer *printer, const Node *node) {
    Buffer *out = printer->out;
    const PrintStyle *style = printer->style;
    switch (node->kind) {
    case NODE_NUMBER:
        printer_number(printer, node, node->part == PART_TIME ? "s" : "");
        break;
    case NODE_STRING:
        printer_string(printer, node->text);
        break;
    case NODE_BOOL:
        buffer_add_c(out, node->number != 0 ? "true" : "false");
        break;
    case NODE_NONE:
        buffer_add_c(out, "none");
        break;
    case NODE_NAME:
        buffer_add(out, style->spell ? style->spell(node, style->context) : node->text);
        break;
    case NODE_MEMBER:
        print_at(printer, node_part(node, PART_OWNER), TIGHT_OPERAND);
        buffer_add_char(out, '.');
        print_at(printer, node_part(node, PART_NAME), TIGHT_OPERAND);
        break;
    case NODE_APPLY:
        print_at(printer, node_part(node, PART_NAME), TIGHT_OPERAND);
        print_in_parentheses(printer, node_part(node, PART_ARGUMENT));
        break;
    case NODE_UNARY:
        buffer_add_c(out, node->form == OPERATOR_NOT ? "not " : "-");
        print_at(printer, node_part(node, PART_VALUE), tightness(node));
        break;
    case NODE_AND:
    case NODE_OR:
        print_list(printer, node->parts, node->kind == NODE_AND ? " and " : " or ",
                   tightness(node));
        break;
    case NODE_BINARY:
    case NODE_IN:
    case NODE_IS:
        print_operation(printer, node);
        break;
    default:
        break;
    }
}

static void print_at(const Printer *printer, const Node *node, Tightness needed) {
    if (!node) {
        return;
    }
    if (tightness(node) < needed ||
        ((node->flags & NODE_PARENTHESISED) && !printer_is_canonical(printer))) {
        buffer_add_char(printer->out, '(');
        print_bare(printer, node);
        buffer_add_char(printer->out, ')');
    } else {
        print_bare(printer, node);
    }
}

void printer_expression(const Printer *printer, const Node *node) {
    print_at(printer, node, TIGHT_OR);
}

void printer_operand(const Printer *printer, const Node *node) {
    print_at(printer, node, TIGHT_OPERAND);
}

static void print_pieces(const Printer *printer, const Node *text, bool in_plural);

static void print_literal(Buffer *out, Str text, bool in_plural, bool is_last) {
    size_t run = 0;
    for (size_t at = words_plain_length(text); at < text.length; at++) {
        char c = text.data[at];
        bool escape = c == '{' || c == '}' || (c == '#' && in_plural);
        if (c == '\\') {
            escape = at + 1 < text.length ? !!strchr("{}#[\\n\n\r", text.data[at + 1]) : !is_last;
        } else if (c == '\n' || c == '\r') {
            buffer_add(out, str_slice(text, run, at));
            run = at + print_line_break(out, str_skip(text, at));
            at = run - 1;
        }
        if (escape) {
            buffer_add(out, str_slice(text, run, at));
            buffer_add_char(out, '\\');
            run = at;
        }
    }
    buffer_add(out, str_skip(text, run));
}

static void print_placeholder(const Printer *printer, const Node *node, bool in_plural) {
    static const char *const forms[] = {"", ", plural,", ", selectordinal,", ", select,"};
    Buffer *out = printer->out;
    buffer_add_char(out, '{');
    printer_expression(printer, node_part(node, PART_VALUE));
    buffer_add_c(out, forms[node->form]);
    for (const Node *each = node_part(node, PART_ITEM); each; each = node_next_part(each)) {
        buffer_add_char(out, ' ');
        buffer_add(out, each->text);
        buffer_add_c(out, " {");
        print_pieces(printer, node_part(each, PART_TEXT),
                     in_plural || node->form != PLACEHOLDER_SELECT);
        buffer_add_char(out, '}');
    }
    buffer_add_char(out, '}');
}

static void print_pieces(const Printer *printer, const Node *text, bool in_plural) {
    for (const Node *piece = text ? text->parts : NULL; piece; piece = piece->next) {
        if (piece->kind == NODE_LITERAL) {
            print_literal(printer->out, piece->text, in_plural,
                          !piece->next && !(text->parent && text->parent->kind == NODE_CASE));
        } else if (piece->kind == NODE_COUNT) {
            buffer_add_char(printer->out, '#');
        } else {
            print_placeholder(printer, piece, in_plural);
        }
    }
}

void printer_text(const Printer *printer, const Node *text) {
    print_pieces(printer, text, false);
}

// Whatever ends up at an end of the printed text is judged there, not piece by piece: an escape
// can join two words, and a reader may leave literals side by side.
static void protect_row_text(Buffer *out, size_t start, bool may_open_options) {
    Str text = str_skip(buffer_str(out), start);
    Str inner = words_trim(text);
    size_t tags_start = words_tags_start(inner);
    bool opens_options = may_open_options && words_opens_choice_options(text);
    if (inner.length > 0 && inner.length == text.length && tags_start == inner.length &&
        !opens_options) {
        return;
    }
    size_t before = inner.length > 0 ? (size_t)(inner.data - text.data) : text.length;
    text = str_copy(out->arena, text);
    inner = str_slice(text, before, before + inner.length);
    buffer_truncate(out, start);
    // A line's own spaces are trimmed and have no escape, so they are written as values.
    if (before > 0 || text.length == 0) {
        buffer_printf(out, "{\"" STR_FMT "\"}", STR_ARG(str_slice(text, 0, before)));
    }
    for (size_t at = 0; at < inner.length; at++) {
        bool starts_tag = at == tags_start || (at > tags_start && inner.data[at] == '#' &&
                                               words_last_space_length(str_slice(inner, 0, at)));
        buffer_add_c(out, starts_tag || (at == 0 && opens_options) ? "\\" : "");
        buffer_add_char(out, inner.data[at]);
    }
    Str after = str_skip(text, before + inner.length);
    if (after.length > 0) {
        size_t slashes = 0;
        while (slashes < inner.length && inner.data[inner.length - 1 - slashes] == '\\') {
            slashes++;
        }
        buffer_printf(out, "%s{\"" STR_FMT "\"}", slashes % 2 ? "\\" : "", STR_ARG(after));
    }
}

void printer_row_text(const Printer *printer, const Node *text, bool may_open_options) {
    size_t start = printer->out->length;
    printer_text(printer, text);
    protect_row_text(printer->out, start, may_open_options);
}

void printer_plain_text(const Printer *printer, const Node *text) {
    for (const Node *piece = text ? text->parts : NULL; piece; piece = piece->next) {
        if (piece->kind == NODE_PLACEHOLDER) {
            print_placeholder(printer, piece, false);
        } else {
            buffer_add(printer->out, piece->kind == NODE_COUNT ? STR("#") : piece->text);
        }
    }
}
