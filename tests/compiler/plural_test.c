// Checks the plural rules, as the runtime runs them, against ICU's for every language it knows.
#include "compiler/plural.h"
#include "runtime/language_format.h"
#include "support/support.h"

#include <unicode/uloc.h>
#include <unicode/ulocdata.h>
#include <unicode/unumberformatter.h>
#include <unicode/upluralrules.h>
#include <unicode/ustring.h>

enum { TABLE_CLDR = 48, OLDEST_CLDR = 42 };

// Languages whose rules CLDR added or changed between those two versions.
static const char *const revised[] = {
    [PLURAL_CARDINAL] = " cv ie kok scn sgs ", [PLURAL_ORDINAL] = " kok scn "};

static Reader program_for(Str language, PluralKind kind) {
    Buffer program = {.arena = support_arena()};
    plural_compile(language, kind, &program);
    const uint8_t *bytes = (const uint8_t *)buffer_str(&program).data;
    return (Reader){bytes, bytes + program.length, false};
}

static const char *our_form(const char *language, PluralKind kind, double number) {
    return plural_form_name(language_plural_form(program_for(str_from(language), kind), number));
}

// ICU is given the number as it prints, since from a double it takes 0.14 for 0.14000000000000001.
typedef struct Icu {
    UPluralRules *rules;
    UNumberFormatter *formatter;
    UFormattedNumber *printed;
} Icu;

static bool agree_on(const Icu *icu, Reader program, double number) {
    UErrorCode status = U_ZERO_ERROR;
    UChar wide[16];
    char theirs[16];
    unumf_formatDouble(icu->formatter, number, icu->printed, &status);
    uplrules_selectFormatted(icu->rules, icu->printed, wide, COUNT_OF(wide), &status);
    assert_true(U_SUCCESS(status));
    return strcmp(u_austrcpy(theirs, wide),
                  plural_form_name(language_plural_form(program, number))) == 0;
}

static bool agrees_with_icu(const char *language, PluralKind kind) {
    static const double large[] = {1e3, 1001, 2e3,   1e4,     2e4,    21000,    4e4,   6e4,
                                   8e4, 1e5,  1e6,   1e6 + 1, 2e6,    1e7,      1.1e6, 1e12,
                                   -1,  -22,  0.001, 1.011,   100.25, 1000000.5};
    UErrorCode status = U_ZERO_ERROR;
    UPluralRules *rules = uplrules_openForType(
        language, kind == PLURAL_ORDINAL ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL, &status);
    Icu icu = {rules, unumf_openForSkeletonAndLocale(u".######", -1, "en", &status),
               unumf_openResult(&status)};
    assert_true(U_SUCCESS(status));
    Reader program = program_for(str_from(language), kind);
    bool agrees = true;
    for (int i = 0; i <= 1000; i++) {
        agrees =
            agrees && agree_on(&icu, program, i) &&
            (i > 230 || (agree_on(&icu, program, i / 10.0) && agree_on(&icu, program, i / 100.0)));
    }
    for (size_t i = 0; i < COUNT_OF(large); i++) {
        agrees = agrees && agree_on(&icu, program, large[i]);
    }
    unumf_closeResult(icu.printed);
    unumf_close(icu.formatter);
    uplrules_close(rules);
    return agrees;
}

static void every_language_agrees_with_icu(void **state) {
    (void)state;
    UErrorCode status = U_ZERO_ERROR;
    UVersionInfo version;
    ulocdata_getCLDRVersion(version, &status);
    if (version[0] < OLDEST_CLDR || version[0] > TABLE_CLDR) {
        skip();
    }
    Arena *arena = support_arena();
    StrList languages = {0};
    LIST_PUSH(arena, &languages, STR("pt-PT"));
    for (const char *const *code = uloc_getISOLanguages(); *code; code++) {
        if (plural_knows_language(str_from(*code))) {
            LIST_PUSH(arena, &languages, str_from(*code));
        }
    }
    assert_true(languages.count > 200);
    Buffer differing = {.arena = arena};
    for (PluralKind kind = PLURAL_CARDINAL; kind <= PLURAL_ORDINAL; kind++) {
        for (size_t i = 0; i < languages.count; i++) {
            const char *language = languages.items[i].data;
            bool is_excused = version[0] < TABLE_CLDR &&
                              strstr(revised[kind], str_format(arena, " %s ", language).data);
            if (!is_excused && !agrees_with_icu(language, kind)) {
                buffer_printf(&differing, "%s%s ", language, kind ? "(ordinal)" : "");
            }
        }
    }
    assert_str(buffer_str(&differing), "");
}

static void a_number_counts_as_it_is_printed(void **state) {
    (void)state;
    assert_string_equal(our_form("en", PLURAL_CARDINAL, 0.9999999), "one");
    assert_string_equal(our_form("en", PLURAL_CARDINAL, 1.000001), "other");
    assert_string_equal(our_form("ru", PLURAL_CARDINAL, 1e300), "many");
}

static void tags_are_shortened_until_they_are_known(void **state) {
    (void)state;
    assert_string_equal(our_form("pt-BR", PLURAL_CARDINAL, 0), "one");
    assert_string_equal(our_form("pt-PT", PLURAL_CARDINAL, 0), "other");
    assert_string_equal(our_form("tlh", PLURAL_CARDINAL, 1), "other");
    assert_string_equal(plural_decimal_mark(STR("es-AR")), ",");
    assert_string_equal(plural_decimal_mark(STR("es-MX")), ".");
    assert_string_equal(plural_decimal_mark(STR("tlh")), ".");
}

static void forms_kept_for_millions_are_not_needed(void **state) {
    (void)state;
    unsigned usual = 1U << PLURAL_ONE | 1U << PLURAL_OTHER;
    assert_int_equal(plural_forms(STR("fr"), PLURAL_CARDINAL), usual | 1U << PLURAL_MANY);
    assert_int_equal(plural_forms_needed(STR("fr"), PLURAL_CARDINAL), usual);
    assert_int_equal(plural_forms_needed(STR("ru"), PLURAL_CARDINAL),
                     usual | 1U << PLURAL_FEW | 1U << PLURAL_MANY);
    assert_int_equal(plural_forms_needed(STR("ja"), PLURAL_ORDINAL), 1U << PLURAL_OTHER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_language_agrees_with_icu),
        TEST(a_number_counts_as_it_is_printed),
        TEST(tags_are_shortened_until_they_are_known),
        TEST(forms_kept_for_millions_are_not_needed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
