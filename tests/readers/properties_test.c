// What holds for any file: how it was saved does not matter, no text makes a reader fail, and the
// converted script has the same lines under the same ids.
#include "support/support.h"

#include "project/project.h"
#include "script/print.h"

static const char *const examples[] = {"examples/bridge/days.md", "examples/robots/barks.twee",
                                       "examples/lighthouse/lighthouse.twee",
                                       "examples/bakery/bakery.graphml"};

static Project *load_sound(const char *path, Str text) {
    Project *project = project_load(path, &(ProjectOptions){.skip_catalog = true});
    if (project->diagnostics.error_count > 0) {
        diagnostics_print(&project->diagnostics, stderr);
        fail_msg("errors in:\n" STR_FMT, STR_ARG(text));
    }
    return project;
}

static Str list_lines(const Project *project) {
    Buffer out = {.arena = support_arena()};
    for (size_t i = 0; i < project->story->pieces.count; i++) {
        const Piece *piece = &project->story->pieces.items[i];
        buffer_printf(&out, STR_FMT " " STR_FMT "\n", STR_ARG(piece->id),
                      STR_ARG(script_plain_text(out.arena, piece->text)));
    }
    return buffer_str(&out);
}

static Str convert(const char *folder, const char *name, Str bytes) {
    Project *project = load_sound(support_write_bytes(folder, name, bytes), bytes);
    Str script = script_print(support_arena(), project->files.items[0].tree, 0, PRINT_IDS);
    Project *converted = load_sound(support_write_bytes(folder, "converted.wilco", script), bytes);
    assert_str(list_lines(converted), list_lines(project).data);
    project_destroy(converted);
    project_destroy(project);
    return script;
}

static void examples_read_the_same_however_they_are_saved(void **state) {
    (void)state;
    static const Encoding encodings[] = {{ENCODING_UTF8, true},
                                         {ENCODING_UTF16_LE, true},
                                         {ENCODING_UTF16_BE, true},
                                         {ENCODING_UTF16_LE, false},
                                         {ENCODING_WINDOWS_1252, false}};
    static const Str line_ends[] = {STR_INIT("\r\n"), STR_INIT("\r"), STR_INIT("  \n")};
    Arena *arena = support_arena();
    const char *folder = support_folder();
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        const char *name = path_name(examples[i]);
        Str text = str_replace(arena, support_read(support_source_path("."), examples[i]), STR("'"),
                               STR("’"));
        Str clean = convert(folder, name, text);
        assert_str_contains(clean, "’");
        for (size_t j = 0; j < COUNT_OF(encodings) * COUNT_OF(line_ends); j++) {
            Str changed = str_concat(arena, STR("\n\n"), text);
            changed = str_replace(arena, changed, STR("\n"), line_ends[j % COUNT_OF(line_ends)]);
            Source saved = {.encoding = encodings[j / COUNT_OF(line_ends)]};
            assert_str(convert(folder, name, source_encode(arena, &saved, changed)), clean.data);
        }
    }
}

static void jumble(const char *name, const char *opening, const char *fragments, int rounds) {
    Arena *arena = support_arena();
    const char *folder = support_folder();
    StrList pieces = {0};
    Str rest = str_from(fragments);
    for (Str piece; str_next_field(&rest, '~', &piece);) {
        LIST_PUSH(arena, &pieces, piece);
    }
    uint64_t seed = 1;
    for (int round = 0; round < rounds; round++) {
        Buffer text = {.arena = arena};
        buffer_add_c(&text, opening);
        for (uint32_t count = support_random(&seed, 60); count > 0; count--) {
            buffer_add(&text, pieces.items[support_random(&seed, (uint32_t)pieces.count)]);
        }
        convert(folder, name, buffer_str(&text));
    }
}

enum { ROUNDS = 300 };

static void any_screenplay_converts(void **state) {
    (void)state;
    jumble(
        "a.fountain", "ANA\nHello.\n",
        "\n~\n~\n\n~\n\nBO\n~\n\nif\n~\n\n@end\n~\n# One\n~\n# 2\n~\n\nNARRATOR\n~\n\nPLAYER\n~ "
        "(V.O.)~(~)~): ~: ~"
        "<<1. a>>~<<2.>>~<<1. [once] #x>>~<<~>>~«~»~{x}~ #tag~\\~//~words~ ~\xC2\xA0~**~---~é~\t",
        ROUNDS);
}

static void any_twee_converts(void **state) {
    (void)state;
    jumble("a.twee", ":: Start\n",
           "\n~\n~\n:: B\n~\n:: if [t 1]\n~\n:: C {\"type\": \"t\", \"id\": [1, \"a b\"]}\n~\n2: "
           "~[[B]]~[[x->if]]~"
           "[[[once] |B][$a to 1]]~[~]~]~{~}~(set: $a to 1)~(set: $b to \"x\")~(set: $a to "
           "$b)~(set: $c to not $a)~"
           "(set: $Start to it + 1)~(if: $a)[~(if: $b is $c)[~(else:)[~(else-if: $a < 2 < "
           "3)[~(link: \"l\")[~"
           "(go-to: \"B\")~(display: \"B\")~(print: $a * 2)~(link-goto: \"\")~(x:~)~<<if "
           "$c>>~<<else>>~<</if>>~"
           "<<link \"q\">>~<</link>>~<<set $min = random(1, $a)>>~<<switch $a>>~<<case "
           "1>>~<<~>>~$a~$b~_t~"
           "Narrator: ~Player (x): ~word~ ~ #tag~\\~`~\"~<br>~<!--~-->~&nbsp;~|n>[",
           ROUNDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(examples_read_the_same_however_they_are_saved),
                                       TEST(any_screenplay_converts), TEST(any_twee_converts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
