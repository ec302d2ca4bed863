// What the files of the printer share.
#ifndef WILCO_SCRIPT_PRINTER_H
#define WILCO_SCRIPT_PRINTER_H

#include "script/print.h"
#include "script/words.h"

typedef struct Printer {
    Buffer *out;
    const PrintStyle *style;
} Printer;

static inline bool printer_is_canonical(const Printer *printer) {
    return (printer->style->flags & PRINT_CANONICAL) != 0;
}

void printer_expression(const Printer *printer, const Node *node);
// An expression in parentheses, unless it is a name or the like.
void printer_operand(const Printer *printer, const Node *node);
void printer_string(const Printer *printer, Str text);

// The `number` of a node as it was spelled, or else in the fewest digits, followed by `unit`.
void printer_number(const Printer *printer, const Node *node, const char *unit);

// A NODE_TEXT by itself; as it ends a line of a script; and with no escapes.
void printer_text(const Printer *printer, const Node *text);
void printer_row_text(const Printer *printer, const Node *text, bool may_open_options);
void printer_plain_text(const Printer *printer, const Node *text);

#endif
