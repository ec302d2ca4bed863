// Builds text packs and reads them back through the runtime.
#include "stories.h"

#include "base/unicode.h"
#include "catalog/catalog.h"
#include "runtime/format.h"
#include "runtime/language.h"
#include "runtime/language_format.h"

#include <stdlib.h>

static const char script[] =
    "cast Abel \"Abel Finch\"\n"
    "fact n = 0\n"
    "fact mood: calm | angry\n"
    "fact quest = \"\"\n"
    "phrase bonfire = \"Put it out\"\n"
    "event Radio\n"
    "on Radio\n"
    "    Abel: Go ahead, café. #id:hello\n"
    "    Abel: {n, plural, other {# cans} one {# can} =0 {No cans}} left. #id:cans\n"
    "    Abel: {n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}} #id:rank\n"
    "    Abel: {n, plural, other {{mood, select, other {#.} angry {#!}}}} #id:nested\n"
    "    Abel: Next: {quest} \\{soon\\} #id:next\n"
    "    Abel: <color={n}>Stop</color> [b]it[/b] [Lie] 1 < 2 #id:marked\n";

static Diagnostics warnings;

static Catalog *new_catalog(void) {
    return catalog_new(support_arena(), "tale");
}

static Translation *translate(Catalog *catalog, const char *language, const char *id,
                              const char *source, const char *text) {
    Translation *translation =
        catalog_add_translation(catalog_add_locale(catalog, str_from(language)), str_from(id));
    translation->source = str_from(source);
    translation->text = str_from(text);
    return translation;
}

static void record(Catalog *catalog, const char *language, const char *voice, uint32_t length) {
    Take take = {
        .id = STR("hello"), .milliseconds = length, .chosen = true, .file = STR("hello.flac")};
    catalog_put_take(catalog_add_voice(catalog, str_from(language), str_from(voice)), take);
}

static Str build(const Catalog *catalog, const char *language) {
    warnings = (Diagnostics){.arena = support_arena()};
    return compiler_text_pack(support_arena(), stories_bind(script), catalog, STR("en"),
                              str_from(language), &warnings);
}

static wilco_language *language_of(const Catalog *catalog, const char *language) {
    return stories_open_language(build(catalog, language));
}

static wilco_result render_into(const wilco_language *language, const char *id, double n,
                                char *text, size_t capacity, size_t *length) {
    const wilco_placeholder values[] = {
        {"n", {.type = WILCO_NUMBER, .number = n}},
        {"mood", {.type = WILCO_ENUM, .name = "angry"}},
        {"speaker", {.type = WILCO_ENTITY, .name = "Abel", .text = "Abel Finch"}},
        {"quest", {.type = WILCO_TEXT, .phrase = "bonfire"}},
    };
    return wilco_render(language, id, values, COUNT_OF(values), text, capacity, length);
}

static const char *render(const wilco_language *language, const char *id, double n) {
    char *text = ARENA_ARRAY(support_arena(), char, 200);
    size_t length = 0;
    assert_int_equal(render_into(language, id, n, text, 200, &length), WILCO_OK);
    assert_int_equal(length, strlen(text));
    return text;
}

static void the_source_language_renders(void **state) {
    (void)state;
    wilco_language *en = language_of(NULL, "en");
    assert_string_equal(wilco_language_code(en), "en");
    assert_string_equal(render(en, "HELLO", 0), "Go ahead, café.");
    assert_string_equal(render(en, "Abel.name", 0), "Abel Finch");
    assert_string_equal(render(en, "cans", 0), "No cans left.");
    assert_string_equal(render(en, "cans", 1), "1 can left.");
    assert_string_equal(render(en, "cans", 1.5), "1.5 cans left.");
    assert_string_equal(render(en, "rank", 22), "22nd");
    assert_string_equal(render(en, "rank", 113), "113th");
    assert_string_equal(render(en, "nested", 7), "7!");
    assert_string_equal(render(en, "next", 0), "Next: Put it out {soon}");
}

static void wordings_tell_their_length_and_placeholders(void **state) {
    (void)state;
    wilco_language *en = language_of(NULL, "en");
    Wording wording;
    assert_true(language_find(en, pack_key(KEY_LINE, "hello", 5), &wording));
    assert_int_equal(wording.characters, 15);
    assert_null(language_placeholder(&wording, 0));
    assert_true(language_find(en, pack_key(KEY_LINE, "nested", 6), &wording));
    assert_string_equal(language_placeholder(&wording, 0), "n");
    assert_string_equal(language_placeholder(&wording, 1), "mood");
    assert_null(language_placeholder(&wording, 2));
}

static void rendering_says_what_went_wrong(void **state) {
    (void)state;
    wilco_language *en = language_of(NULL, "en");
    char text[40];
    size_t length = 0;
    assert_int_equal(render_into(en, "hello", 0, text, 15, &length), WILCO_FULL);
    assert_string_equal(text, "Go ahead, caf");
    assert_int_equal(length, 16);
    assert_int_equal(render_into(en, "hello", 0, text, 16, NULL), WILCO_FULL);
    assert_int_equal(render_into(en, "hello", 0, text, 17, NULL), WILCO_OK);
    assert_int_equal(render_into(en, "hello", 0, NULL, 0, &length), WILCO_FULL);
    assert_int_equal(render_into(en, "absent", 0, text, sizeof text, NULL), WILCO_UNKNOWN);
    assert_int_equal(render_into(NULL, "hello", 0, text, sizeof text, NULL), WILCO_INVALID);
    assert_int_equal(wilco_render(en, "cans", NULL, 0, text, sizeof text, NULL), WILCO_UNKNOWN);
    assert_string_equal(text, "{n} cans left.");
}

static void each_line_falls_back_along_the_chain(void **state) {
    (void)state;
    Catalog *catalog = new_catalog();
    translate(catalog, "pt-BR", "bonfire", "Put it out", "Apague");
    translate(catalog, "pt", "bonfire", "Put it out", "Apaga");
    translate(catalog, "pt-BR", "hello", "Go ahead, café.", "Rascunho")->draft = true;
    translate(catalog, "pt", "hello", "Go ahead, café.", "Diga.");
    translate(catalog, "pt", "next", "Next: {quest} \\{soon\\}", "{quest} {n}");
    wilco_language *brazil = language_of(catalog, "pt-BR");
    assert_string_equal(render(brazil, "hello", 0), "Diga.");
    assert_string_equal(render(brazil, "next", 2.5), "Apague 2,5");
    assert_string_equal(render(brazil, "cans", 0.5), "0.5 cans left.");
    assert_int_equal(warnings.count, 0);
}

static void a_translation_has_its_own_forms_and_placeholders(void **state) {
    (void)state;
    Catalog *catalog = new_catalog();
    translate(catalog, "ru", "hello", "Go ahead, café.",
              "{speaker, select, Abel {он} other {она}}: "
              "{n, plural, one {# банка} few {# банки} many {# банок} other {# банки?}}");
    wilco_language *russian = language_of(catalog, "ru");
    assert_string_equal(render(russian, "hello", 21), "он: 21 банка");
    assert_string_equal(render(russian, "hello", 12), "он: 12 банок");
    assert_string_equal(render(russian, "hello", 1.5), "он: 1,5 банки?");
    assert_string_equal(render(russian, "cans", 21), "21 cans left.");
}

static void broken_translations_fall_back_with_a_warning(void **state) {
    (void)state;
    static const char *const broken[] = {"{n", "{nobody}", "{n, plural, one {x}",
                                         "{quest, plural, other {x}}"};
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        Catalog *catalog = new_catalog();
        translate(catalog, "de", "hello", "Go ahead, café.", broken[i]);
        translate(catalog, "de", "bonfire", "Put it out", "{n}");
        wilco_language *german = language_of(catalog, "de");
        assert_string_equal(render(german, "hello", 0), "Go ahead, café.");
        assert_string_equal(render(german, "bonfire", 0), "Put it out");
        assert_int_equal(warnings.warning_count, 2);
        assert_int_equal(warnings.error_count, 0);
        assert_non_null(support_find_diagnostic(&warnings, "broken-translation"));
    }
}

static void stale_translations_ship_with_a_warning(void **state) {
    (void)state;
    Catalog *catalog = new_catalog();
    translate(catalog, "de", "hello", "Go on.", "Weiter.");
    assert_string_equal(render(language_of(catalog, "de"), "hello", 0), "Weiter.");
    assert_non_null(support_find_diagnostic(&warnings, "stale-translation"));
}

static void pseudo_languages_leave_placeholders_and_markup_whole(void **state) {
    (void)state;
    wilco_language *accent = language_of(NULL, COMPILER_PSEUDO_ACCENT);
    assert_string_equal(wilco_language_code(accent), "pseudo-accent");
    assert_string_equal(render(accent, "cans", 1), "«1 çåñ łéfţ.»");
    assert_string_equal(render(accent, "marked", 3),
                        "«<color=3>Šţöp</color> [b]îţ[/b] [Łîé] 1 < 2»");
    wilco_language *wide = language_of(NULL, COMPILER_PSEUDO_WIDE);
    assert_str_contains(str_from(render(wide, "marked", 3)), "<color=3>Stoop</color> [b]");
    assert_int_equal(unicode_count(str_from(render(wide, "hello", 0))), 15 + 6 + 2);
}

static const char *recording_of(const wilco_language *language, const char *voice) {
    const char *asset = "";
    wilco_time duration = 0;
    language_recording(language, pack_key(KEY_LINE, "hello", 5), voice, &asset, &duration);
    return str_format(support_arena(), "%s %d", asset, (int)duration).data;
}

static Catalog *recorded_catalog(void) {
    Catalog *catalog = new_catalog();
    record(catalog, "en", "Ghost", 1);
    record(catalog, "pt", "Robot", 2);
    record(catalog, "pt", "Abel", 3);
    record(catalog, "pt-BR", "Abel", 4);
    return catalog;
}

static void recordings_fall_back_within_their_language(void **state) {
    (void)state;
    wilco_language *brazil = language_of(recorded_catalog(), "pt-BR");
    assert_string_equal(recording_of(brazil, "Abel"), "pt-BR/Abel/hello.flac 4000");
    assert_string_equal(recording_of(brazil, "Robot"), "pt/Robot/hello.flac 2000");
    assert_string_equal(recording_of(brazil, "Ghost"), " 0");
    assert_string_equal(wilco_language_asset(brazil, 1), "pt/Robot/hello.flac");
    assert_null(wilco_language_asset(brazil, 2));
    assert_string_equal(recording_of(language_of(recorded_catalog(), "en-GB"), "Ghost"),
                        "en/Ghost/hello.flac 1000");
}

static wilco_result read_everything(const uint8_t *bytes, size_t size) {
    wilco_language *language = NULL;
    wilco_result result = wilco_language_open(bytes, size, NULL, &language);
    char text[64];
    for (uint32_t i = 0; wilco_language_line(language, i); i++) {
        render_into(language, wilco_language_line(language, i), i, text, sizeof text, NULL);
        assert_true(strlen(text) < sizeof text);
    }
    recording_of(language, "Robot");
    wilco_language_close(language);
    return result;
}

// The checksum is mended each time, so that the damage reaches the checks behind it.
static void no_damage_can_crash_the_runtime(void **state) {
    (void)state;
    Str pack = build(recorded_catalog(), "pt-BR");
    uint8_t *memory = malloc(pack.length + 1);
    uint8_t *unaligned = memory + 1;
    memcpy(unaligned, pack.data, pack.length);
    assert_int_equal(read_everything(unaligned, pack.length), WILCO_OK);
    for (size_t length = 0; length < pack.length; length++) {
        assert_int_equal(read_everything(unaligned, length), WILCO_DAMAGED);
    }
    bytes_store32(unaligned + 8, LANGUAGE_FORMAT + 1);
    assert_int_equal(read_everything(unaligned, pack.length), WILCO_TOO_NEW);
    uint64_t seed = 1;
    size_t opened = 0;
    for (int round = 0; round < 20000; round++) {
        memcpy(unaligned, pack.data, pack.length);
        for (int change = 0; change <= round % 4; change++) {
            unaligned[support_random(&seed, (uint32_t)pack.length)] =
                (uint8_t)support_random(&seed, round % 2 ? 256 : 8);
        }
        container_end(&(Writer){unaligned, pack.length, pack.length, 0});
        opened += read_everything(unaligned, pack.length) == WILCO_OK;
    }
    assert_in_range(opened, 2000, 18000);
    free(memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(the_source_language_renders),
        TEST(wordings_tell_their_length_and_placeholders),
        TEST(rendering_says_what_went_wrong),
        TEST(each_line_falls_back_along_the_chain),
        TEST(a_translation_has_its_own_forms_and_placeholders),
        TEST(broken_translations_fall_back_with_a_warning),
        TEST(stale_translations_ship_with_a_warning),
        TEST(pseudo_languages_leave_placeholders_and_markup_whole),
        TEST(recordings_fall_back_within_their_language),
        TEST(no_damage_can_crash_the_runtime),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
