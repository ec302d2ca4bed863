// What the checks of one text share.
#ifndef WILCO_LOCALE_CHECK_H
#define WILCO_LOCALE_CHECK_H

#include "locale/exchange.h"

typedef struct Check {
    Arena *arena; // scratch
    const LineTable *table;
    const Line *line;
    Str language;
    const Node *text;
    Span where;
    Str allowed; // the translator's comments, where `allow: CODE` silences a warning
    unsigned reading_speed;
    Diagnostics *diagnostics;
} Check;

// Adds a diagnostic whose message starts with the language and the line's id.
void locale_report(const Check *check, const DiagnosticKind *kind, const char *fix,
                   const char *format, ...) PRINTF_LIKE(4, 5);

// These two compare the text with the source's.
void locale_check_placeholders(const Check *check);
void locale_check_markup(const Check *check);

void locale_check_plurals(const Check *check);

#endif
