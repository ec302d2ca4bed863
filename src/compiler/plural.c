// Looks a language up in CLDR's tables, and compiles its plural rules for the runtime.
#include "compiler/plural.h"

#include "compiler/encode.h"
#include "runtime/language_format.h"

#include <assert.h>

enum { LARGEST_NEEDED_COUNT = 1000 };

typedef struct CldrRow {
    const char *languages; // Separated by spaces.
    const char *value;     // For rules: "one: i = 1 and v = 0; few: n % 10 = 2..4,9".
} CldrRow;

#include "compiler/cldr.inc"

static const char *const form_names[] = {"zero", "one", "two", "few", "many", "other"};

const char *plural_form_name(PluralForm form) {
    return form_names[form];
}

PluralForm plural_form_named(Str name) {
    PluralForm form = PLURAL_ZERO;
    while (form < PLURAL_FORM_COUNT && !str_is(name, form_names[form])) {
        form++;
    }
    return form;
}

static bool row_lists(const CldrRow *row, Str language) {
    Str listed;
    for (Str rest = str_from(row->languages); str_next_field(&rest, ' ', &listed);) {
        if (str_equal_ignoring_case(listed, language)) {
            return true;
        }
    }
    return false;
}

static const char *look_up(const CldrRow *rows, size_t count, Str language) {
    while (language.length > 0) {
        for (size_t i = 0; i < count; i++) {
            if (row_lists(&rows[i], language)) {
                return rows[i].value;
            }
        }
        size_t hyphen = str_find_last_char(language, '-');
        language.length = hyphen == STR_NOT_FOUND ? 0 : hyphen;
    }
    return NULL;
}

static Str rules_of(Str language, PluralKind kind) {
    return str_from(kind == PLURAL_ORDINAL
                        ? look_up(cldr_ordinals, COUNT_OF(cldr_ordinals), language)
                        : look_up(cldr_cardinals, COUNT_OF(cldr_cardinals), language));
}

bool plural_knows_language(Str language) {
    return look_up(cldr_cardinals, COUNT_OF(cldr_cardinals), language) != NULL;
}

const char *plural_decimal_mark(Str language) {
    const char *mark = look_up(cldr_decimal_marks, COUNT_OF(cldr_decimal_marks), language);
    return mark ? mark : ".";
}

static bool next_rule(Str *rules, PluralForm *form, Str *condition) {
    Str rule;
    Str name;
    if (!str_next_field(rules, ';', &rule)) {
        return false;
    }
    str_cut(rule, ':', &name, condition);
    *form = plural_form_named(str_trim(name));
    *condition = str_trim(*condition);
    return true;
}

static Str next_word(Str *condition) {
    Str word = {0};
    str_next_field(condition, ' ', &word);
    return word;
}

static uint64_t whole_number(Str digits) {
    int64_t value = 0;
    bool is_number = str_to_int(digits, &value);
    assert(is_number);
    return is_number ? (uint64_t)value : 0;
}

static unsigned operand_named(Str letter) {
    static const char *const letters[] = {[RELATION_NUMBER] = "n",
                                          [RELATION_WHOLE] = "i",
                                          [RELATION_PLACES] = "vw",
                                          [RELATION_FRACTION] = "ft"};
    unsigned operand = 0;
    while (operand < RELATION_EXPONENT && !str_contains(str_from(letters[operand]), letter)) {
        operand++;
    }
    return operand;
}

// "2..4,9"
static void compile_ranges(Str ranges, Buffer *program) {
    Str range;
    size_t count = 0;
    for (Str rest = ranges; str_next_field(&rest, ',', &range);) {
        count++;
    }
    encode_varint(program, count);
    while (str_next_field(&ranges, ',', &range)) {
        Str first;
        Str last;
        bool is_range = str_cut(range, '.', &first, &last);
        encode_varint(program, whole_number(first));
        encode_varint(program, whole_number(is_range ? str_skip(last, 1) : first));
    }
}

// Takes "n % 10 != 2..4" and the `and` or `or` after it.
static void compile_relation(Str *condition, PluralForm form, Buffer *program) {
    unsigned flags = operand_named(next_word(condition));
    uint64_t modulus = 0;
    Str sign = next_word(condition);
    if (str_is(sign, "%")) {
        modulus = whole_number(next_word(condition));
        sign = next_word(condition);
    }
    Str ranges = next_word(condition);
    if (str_is(sign, "!=")) {
        flags |= RELATION_NOT;
    }
    if (!str_is(next_word(condition), "and")) {
        flags |= RELATION_ENDS | (unsigned)form << RELATION_FORM_SHIFT;
    }
    encode_varint(program, flags);
    encode_varint(program, modulus);
    compile_ranges(ranges, program);
}

void plural_compile(Str language, PluralKind kind, Buffer *program) {
    PluralForm form;
    Str condition;
    for (Str rules = rules_of(language, kind); next_rule(&rules, &form, &condition);) {
        while (condition.length > 0) {
            compile_relation(&condition, form, program);
        }
    }
}

unsigned plural_forms(Str language, PluralKind kind) {
    unsigned forms = 1U << PLURAL_OTHER;
    PluralForm form;
    Str condition;
    for (Str rules = rules_of(language, kind); next_rule(&rules, &form, &condition);) {
        forms |= 1U << form;
    }
    return forms;
}

unsigned plural_forms_needed(Str language, PluralKind kind) {
    return plural_forms_needed_besides(language, kind, 0);
}

unsigned plural_forms_needed_besides(Str language, PluralKind kind, uint64_t exact) {
    Buffer program = {.arena = arena_create()};
    plural_compile(language, kind, &program);
    Str bytes = buffer_str(&program);
    Reader reader = {(const uint8_t *)bytes.data, (const uint8_t *)bytes.data + bytes.length,
                     false};
    unsigned forms = 1U << PLURAL_OTHER;
    for (int count = 0; count <= LARGEST_NEEDED_COUNT; count++) {
        if (count >= PLURAL_EXACT_LIMIT || !(exact >> count & 1)) {
            forms |= 1U << language_plural_form(reader, count);
        }
    }
    arena_destroy(program.arena);
    return forms;
}
