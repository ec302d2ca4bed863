// What CLDR says about each language's numbers: its plural rules and its decimal mark.
//
// A tag such as "pt-BR" is shortened until CLDR knows it. A language that it does not know has the
// form `other` alone, and a full stop.
#ifndef WILCO_COMPILER_PLURAL_H
#define WILCO_COMPILER_PLURAL_H

#include "base/buffer.h"
#include "base/str.h"

// CLDR's forms, in its order. The numbers are stored in text packs.
typedef enum PluralForm {
    PLURAL_ZERO,
    PLURAL_ONE,
    PLURAL_TWO,
    PLURAL_FEW,
    PLURAL_MANY,
    PLURAL_OTHER,
    PLURAL_FORM_COUNT
} PluralForm;

// `plural` counts things; `selectordinal` ranks them.
typedef enum PluralKind { PLURAL_CARDINAL, PLURAL_ORDINAL } PluralKind;

// "zero", "one", "two", "few", "many" or "other".
const char *plural_form_name(PluralForm form);

// The form with that name, or PLURAL_FORM_COUNT.
PluralForm plural_form_named(Str name);

bool plural_knows_language(Str language);

// The forms that a language has, as a set with bit `1 << form` for each.
unsigned plural_forms(Str language, PluralKind kind);

// Those of them that a translation must give: `other`, and each form that some whole number up to
// 1,000 takes. So French need not have the `many` that it keeps for millions.
unsigned plural_forms_needed(Str language, PluralKind kind);

// The same beside cases such as `=1`, given as a set with bit `1 << number` for each.
enum { PLURAL_EXACT_LIMIT = 64 };
unsigned plural_forms_needed_besides(Str language, PluralKind kind, uint64_t exact);

// The language's rules as a program for the runtime (see runtime/language_format.h).
void plural_compile(Str language, PluralKind kind, Buffer *program);

const char *plural_decimal_mark(Str language);

#endif
