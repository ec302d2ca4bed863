// Each mistake gets one diagnostic, with its place, its cause and a fix.
#include "scripts.h"

#include "script/bounds.h"

#define PRELUDE                                                                                    \
    "cast Abel\nthing Can\nkind Dog\nboard day\nfact day.fed = false\nfact cans = 0\n"             \
    "fact hour = 1 [game]\nfact mood: calm | tense\nfact any.health = 9\nevent Use\n"              \
    "event Hurt(amount: number, by: entity)\ncommand show(label: text)\naction Sit\ntask Rest\n"
#define RULE "on Use\n  "
#define TALK "conversation Talk\n  "
#define STORY "goal Day for Abel\n  story Work\n    "

// `@` marks the place. The words are sought in the message and the fix.
static const struct {
    const char *script, *code, *words;
} mistakes[] = {
    {RULE "@The door creaks.", "not-a-line", "Narrator: text"},
    {RULE "@Abel Finch: Hello.", "not-a-line", "one-word speaker"},
    {RULE "Abel:@Hello.", "not-a-line", "a space must follow"},
    {RULE "@*sigh*", "not-a-line", "a space after the `*`"},
    {RULE "@-> Talk", "not-a-line", "`goto`"},
    {RULE "@<<set $cans to 1>>", "not-a-line", "`set cans = 1`"},
    {RULE "@~ cans = 1", "not-a-line", "`set cans = 1`"},
    {"@=== harbour ===", "not-a-line", "`conversation NAME`"},
    {"@# Act one", "not-a-line", "a comment starts"},
    {"@<<<<<<< HEAD", "not-a-line", "a merge"},
    {RULE "set cans @== 1", "syntax", "found `==`"},
    {RULE "Abel: {cans, plural, offset@:1 other {#}}", "syntax", "braces hold a value"},
    {RULE "@cans = 1", "not-a-line", "`set`"},
    {RULE "@Abel (low: Hi.", "not-a-line", "close the bracket"},
    {"@On Use", "not-a-line", "`on`"},
    {RULE "@Abel：你好", "not-a-line", "narrow colon"},
    {RULE "@gotto Talk", "not-a-line", "`goto`"},
    {RULE "Abel:@", "syntax", "no text"},
    {RULE "Abel: @#blessed", "syntax", "\\#"},
    {RULE "Abel: Hi :-{@", "syntax", "\\{"},
    {RULE "Abel: Hi #id:a @#id:b", "syntax", "second id"},
    {RULE "Abel: Hi @#id:a/b", "syntax", "not an id"},
    {RULE "* [say @hello] Hi", "syntax", "\\["},
    {RULE "* [after @all] Hi", "syntax", "\\["},
    {RULE "if cans @= 1\n    end", "syntax", "`==`"},
    {RULE "if cans > 1@:\n    end", "syntax", "leave out the colon"},
    {RULE "if cans > 1 @&& cans < 3\n    end", "syntax", "`and`"},
    {RULE "if 1 < cans @< 3\n    end", "syntax", "chained"},
    {RULE "if true\n    end\n  else @if false\n    end", "syntax", "`elif`"},
    {RULE "end\n  @else\n    end", "syntax", "follows nothing"},
    {RULE "set cans @== 1", "syntax", "a single `=`"},
    {RULE "wait @2h", "syntax", "`3m`"},
    {RULE "do show(@“hi”)", "syntax", "straight double quotes"},
    {RULE "do show(@\"hi)", "syntax", "never closed"},
    {RULE "end @now", "syntax", "alone on its line"},
    {"fact lamp@", "syntax", "`fact cans = 0`"},
    {"on Use [once, @once]", "syntax", "twice"},
    {"on Use [@onse]", "unknown-option", "`once`"},
    {"on Use [@if cans > 1]", "unknown-option", "before the brackets"},
    {RULE "pick [@once]\n    end", "unknown-option", "cycle"},
    {"on Use\n    if true\n        end\n      @end", "indentation", "line up"},
    {RULE "@if true\n  end", "empty-block", "indent"},

    {"@Abel: One.\nAbel: Two.", "misplaced", "under a rule"},
    {RULE "@fact late = 1", "misplaced", "left margin"},
    {RULE "Abel: One.\n    @Abel: Two.", "misplaced", "line it up"},
    {RULE "@at 1s\n    set cans = 1", "misplaced", "under a spoken line"},
    {RULE "@group\n    end", "misplaced", "`pick`"},
    {RULE "@pick", "misplaced", "nothing to pick"},
    {RULE "end\n  @caption Late", "misplaced", "before the statements"},
    {RULE "* [after 1s]\n  @* [after 2s]", "misplaced", "already has"},
    {RULE "wait for Use\n  @else\n    end", "misplaced", "timeout"},
    {RULE "@act Sit", "misplaced", "only a story"},
    {TALK "@call Rest", "misplaced", "call a task"},
    {TALK "exit\n  @exit", "misplaced", "already"},
    {TALK "node a\n  @end", "misplaced", "follow a node"},
    {"task Idle\n  @goto Work", "misplaced", "only a conversation"},
    {TALK "enter\n    @Abel: Hi.", "not-instant", "`enter`"},
    {"on Use [also]\n  if true\n    @wait 1s", "not-instant", "`also`"},
    {RULE "Abel: Hi.\n    at 1s\n      @end", "not-instant", "`at`"},

    {"on Use [once, per sender, @per target]", "bad-option", "together"},
    {"on Use [@priority 1.5]", "bad-option", "whole number"},
    {"on Use [@cooldown -1s]", "bad-option", "from 0"},
    {"on Use [@queue 0s]", "bad-option", "no limit"},
    {RULE "Abel [@overlap]: Hi.", "bad-option", "menu"},
    {RULE "* [after 1s] @Silence", "bad-option", "no caption"},
    {RULE "Abel: Hi.\n    @at 101%\n      set cans = 1", "bad-option", "100%"},
    {RULE "pick\n    Abel [@weight 0]: Hi.", "bad-option", "above zero"},
    {RULE "Abel [@weight 2]: Hi.", "idle-option", "outside a `pick`"},
    {"on Use [@per sender]", "idle-option", "`once` or `cooldown`"},

    {RULE "@Able: Hi.", "unknown-name", "`Abel`"},
    {RULE "set @cnas = 1", "unknown-name", "`cans`"},
    {RULE "set @fed = true", "unknown-name", "`day.fed`"},
    {RULE "set day.@fde = true", "unknown-name", "`fed`"},
    {RULE "set Abel.@helth = 1", "unknown-name", "`health`"},
    {RULE "set mood = @furious", "unknown-name", "`calm`, `tense`"},
    {RULE "set cans = @amount", "unknown-name", "no fact"},
    {RULE "@self: Hi.", "unknown-name", "actor of a goal"},
    {RULE "Abel: {@speaker}", "unknown-name", "speaker"},
    {RULE "raise Hurt(@amont = 1)", "unknown-name", "`amount`"},
    {RULE "raise @Shout(loud = 1)", "unknown-name", "`event Shout`"},
    {RULE "Abel: Hi. #id:hello\n  reuse @helo", "unknown-name", "`hello`"},
    {"on Hurt\n  Abel: {amount} #id:ow\n" RULE "reuse @ow", "unknown-name", "nothing here"},
    {TALK "goto @latr\n  node later", "unknown-name", "`later`"},
    {STORY "goto @Wrok", "unknown-name", "`Work`"},
    {"on @Usr", "unknown-name", "`Use`"},
    {"event Shout(loud: @int)", "unknown-name", "bool, number"},

    {"fact @cans = 1", "duplicate-name", "already a fact"},
    {"cast @ABEL", "duplicate-name", "already an entity"},
    {"fact @time = 0", "duplicate-name", "word of the language"},
    {"fact any.@name = \"\"", "duplicate-name", "built in"},
    {"query @min(): bool", "duplicate-name", "built in"},
    {"fact Abel.health = 1\n@fact Abel.health = 2", "duplicate-name", "start already"},
    {RULE "role pal: Dog\n  role @pal: Dog", "duplicate-name", "already a role"},
    {RULE "Abel: A. #id:x\n  Abel: B. @#id:X", "duplicate-id", "wilco stamp"},
    {RULE "Abel: A. @#id:abel.name", "duplicate-id", "twice"},

    {RULE "if @cans\n    end", "wrong-type", "`cans > 0`"},
    {RULE "set cans = @\"3\"", "wrong-type", "without the quotes"},
    {RULE "do show(@\"a\" + \"b\")", "wrong-type", "to join texts"},
    {RULE "set @day.fed += 1", "wrong-type", "only a number"},
    {RULE "@do show()", "wrong-type", "takes 1 value"},
    {RULE "@Can: Hi.", "wrong-type", "do not speak"},
    {RULE "goto @Use", "wrong-type", "`raise`"},
    {RULE "set @health = 1", "wrong-type", "whose"},
    {RULE "reset @cans", "wrong-type", "a board"},
    {RULE "Abel: {@mood, plural, other {x}}", "wrong-type", "a number is needed"},
    {"on Hurt\n  @by: Sorry.", "wrong-type", "task's entities"},
    {"on Use if @Abel < Can", "wrong-type", "order"},
    {"on Use if sender == @Dog", "wrong-type", "`is`"},
    {"on Use from @sender", "wrong-type", "entity or a kind"},
    {"on Use if @pal == Abel\n  role pal: Dog", "wrong-type", "below its own line"},
    {"fact owner: @entity", "wrong-type", "`= none`"},
    {"fact size: big | small\non Use if mood == @size", "wrong-type", "a value of `mood`"},
    {"fact Abel.health = @true", "wrong-type", "a number is needed"},
    {"kind Loop [@kind Loop]", "wrong-type", "itself"},
    {STORY "goto @Rest", "wrong-type", "`call`"},
    {RULE "set @hour = 2", "read-only", "only the game"},
    {RULE "set @Abel.silence = 2", "read-only", "only a fact"},
    {"fact more = @cans + 1", "not-constant", "`define`"},
    {"define a = b\ndefine b = not @a\non Use if a", "circular-define", "itself"},
    {"define lucky = chance(0.5)\nwhen @lucky", "random-watch", "dice"},
    {RULE "Abel: @{cans, plural, one {x}}", "bad-case", "other"},
    {RULE "Abel: {cans, plural, @single {x} other {y}}", "bad-case", "plural form"},
};

static bool is_reported(size_t row) {
    Arena *arena = support_arena();
    Str marked = str_concat(arena, STR(PRELUDE), str_from(mistakes[row].script));
    Script script = scripts_parse(str_replace(arena, marked, STR("@"), STR("")));
    scripts_bind(&script, NULL);
    const Diagnostic *found = support_find_diagnostic(&script.diagnostics, mistakes[row].code);
    if (!found || script.diagnostics.count != 1 || found->fix.length == 0 ||
        found->span.start != str_find_char(marked, '@') ||
        !str_contains(str_concat(arena, found->message, found->fix),
                      str_from(mistakes[row].words))) {
        diagnostics_print(&script.diagnostics, stderr);
        print_error("wanted one %s in: %s\n", mistakes[row].code, mistakes[row].script);
        return false;
    }
    return true;
}

static void each_mistake_is_reported_once(void **state) {
    (void)state;
    size_t reported = 0;
    for (size_t row = 0; row < COUNT_OF(mistakes); row++) {
        reported += is_reported(row);
    }
    assert_int_equal(reported, COUNT_OF(mistakes));
}

static void one_run_shows_them_all(void **state) {
    (void)state;
    Script script = scripts_parse(STR(PRELUDE "fact broken =\non Use if (\n  Able: Hi.\n  prose\n"
                                              "  set broken = 1\n  set cans = true\n"));
    scripts_bind(&script, NULL);
    diagnostics_sort(&script.diagnostics);
    const char *codes[] = {"syntax", "syntax", "unknown-name", "not-a-line", "wrong-type"};
    assert_int_equal(script.diagnostics.count, COUNT_OF(codes));
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        assert_string_equal(script.diagnostics.items[i]->code, codes[i]);
    }
}

// A script is `start`, then `open` and `close` so many times each around `middle`, then `end`.
// In `open`, `~` is the count so far and `^` one more; `>` indents by the count.
typedef struct Limit {
    int most;
    const char *start, *open, *middle, *close, *end;
} Limit;

static const Limit limits[] = {
    {SCRIPT_MAX_PARAMETERS - 1, "event Big(", "p~: bool, ", "last: bool", "", ")"},
    {SCRIPT_MAX_ROLES, "on Use\n", " role r~: Dog\n", "", "", ""},
    {SCRIPT_MAX_CUES, RULE "Abel: Hi.\n", "   at 1s\n    reset day\n", "", "", ""},
    {SCRIPT_MAX_CHOICES, "on Use\n", " * Yes\n", "", "", ""},
    {SCRIPT_MAX_BLOCK_DEPTH, "on Use\n", "> * Yes\n", "", "", ""},
    {SCRIPT_MAX_EXPRESSION_DEPTH - 1, "on Use if ", "(", "true", ")", ""},
    {SCRIPT_MAX_EXPRESSION_DEPTH - 1, "on Use if ", "not ", "true", "", ""},
    {SCRIPT_MAX_EXPRESSION_DEPTH - 1, "define sum = 1", " + 1", "", "", ""},
    {SCRIPT_MAX_EXPRESSION_DEPTH - 1, "define d0 = true\n", "define d^ = not d~\n", "", "", ""},
    {SCRIPT_MAX_EXPRESSION_SIZE - 2, "on Use if true", " and true", "", "", ""},
    {14, "define d0 = true\n", "define d^ = d~ or d~\n", "", "", ""},
    {SCRIPT_MAX_TEXT_DEPTH, RULE "Abel: ", "{cans, plural, other {", "#", "}}", ""},
    {SCRIPT_MAX_KIND_DEPTH - 1, "kind k0\n", "kind k^ [kind k~]\n", "", "", ""},
    {SCRIPT_MAX_NAME_BYTES, "thing ", "x", "", "", ""},
};

static Script bind_repeated(const Limit *limit, int count) {
    Buffer out = {.arena = support_arena()};
    buffer_printf(&out, PRELUDE "%s", limit->start);
    for (int i = 0; i < count; i++) {
        for (const char *c = limit->open; *c; c++) {
            if (*c == '~' || *c == '^') {
                buffer_printf(&out, "%d", i + (*c == '^'));
            } else {
                buffer_add_repeated(&out, *c == '>' ? ' ' : *c, *c == '>' ? (size_t)i : 1);
            }
        }
    }
    buffer_add_c(&out, limit->middle);
    for (int i = 0; i < count; i++) {
        buffer_add_c(&out, limit->close);
    }
    buffer_add_c(&out, limit->end);
    Script script = scripts_parse(buffer_str(&out));
    scripts_bind(&script, NULL);
    return script;
}

static void limits_are_exact(void **state) {
    (void)state;
    for (const Limit *limit = limits; limit < limits + COUNT_OF(limits); limit++) {
        Script within = bind_repeated(limit, limit->most);
        scripts_assert_clean(&within);
        Script past = bind_repeated(limit, limit->most + 1);
        assert_int_equal(past.diagnostics.error_count, 1);
        assert_non_null(support_find_diagnostic(&past.diagnostics, "past-limit"));
    }
}

static void far_past_a_limit_is_refused_too(void **state) {
    (void)state;
    for (const Limit *limit = limits; limit < limits + COUNT_OF(limits); limit++) {
        Script script = bind_repeated(limit, limit->most + 3000);
        assert_non_null(support_find_diagnostic(&script.diagnostics, "past-limit"));
    }
    Script backwards = bind_repeated(&(Limit){0, "", "define d~ = d^\n", "", "", ""}, 20000);
    assert_non_null(support_find_diagnostic(&backwards.diagnostics, "past-limit"));
}

// Cuts, repeats and mixes pieces of a good script, as an editor sees it while someone types.
static Str mangle(Str text, uint64_t *seed) {
    Arena *arena = support_arena();
    for (uint32_t edits = 1 + support_random(seed, 4); edits > 0; edits--) {
        size_t at = support_random(seed, (uint32_t)text.length);
        size_t from = support_random(seed, (uint32_t)text.length);
        Str parts[] = {
            str_slice(text, 0, at),
            str_slice(text, from, from + support_random(seed, 2) * support_random(seed, 40)),
            str_skip(text, at + support_random(seed, 12))};
        text = str_join(arena, parts, COUNT_OF(parts), STR(""));
    }
    return text;
}

static void half_typed_scripts_get_places_and_fixes(void **state) {
    for (uint64_t round = 0; round < 800; round++) {
        uint64_t seed = round;
        Script script = scripts_parse(mangle(scripts_everything(), &seed));
        if (script.diagnostics.error_count == 0) {
            Str once = script_print(support_arena(), script.file, 0, 0);
            Script again = scripts_parse(once);
            scripts_assert_clean(&again);
            assert_str(script_print(support_arena(), again.file, 0, 0), once.data);
        }
        scripts_bind(&script, NULL);
        for (size_t i = 0; i < script.diagnostics.count; i++) {
            const Diagnostic *each = script.diagnostics.items[i];
            assert_true(each->span.source && each->span.start <= each->span.end);
            assert_true(each->span.end <= script.source->text.length);
            if (each->fix.length == 0) {
                fail_msg("no fix for: %s", each->message.data);
            }
        }
        support_clean_up(state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_mistake_is_reported_once),
        TEST(one_run_shows_them_all),
        TEST(limits_are_exact),
        TEST(far_past_a_limit_is_refused_too),
        TEST(half_typed_scripts_get_places_and_fixes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
