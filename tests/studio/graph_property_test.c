// Random graph edits: the script always parses, other lines keep their bytes, and undo is exact.
#include "support/support.h"

#include "script/parse.h"
#include "script/print.h"
#include "studio/graph/fields.h"
#include "studio/graph/plan.h"

enum { SEEDS = 24, EDITS = 40, MOST_LINES = 4000 };

// Untidy on purpose: whatever an edit tidies, the test sees.
static const char story[] = "// The cast.\ncast  Nora [player]\ncast Abel   // on the radio\n"
                            "fact cans=0\nevent Radio\n\n\n"
                            "on Radio   from Nora\n\tgoto Smoke\n\n"
                            "conversation Smoke [resume]\n"
                            "\t/// Out of breath.\n"
                            "\tNora:   There's smoke.   #urgent #id:smoke\n"
                            "\tAbel  (sitting up): Où ça? 山\n"
                            "\t*   [say]  White.\n\t\tset cans+=1 // counted\n\t\tgoto white\n"
                            "\t* [if cans>0] Black.\n\t\tgoto Smoke.black\n"
                            "\t* [after 6s]\n\n"
                            "\t// Two ways on.\n\tnode white\n"
                            "\t\tif cans>1\n\t\t\tAbel: Again?\n\t\telse\n\t\t\tAbel: Campers.\n"
                            "\t\t// nothing follows\n\n"
                            "\tnode black\n\t\tAbel: Again?\n\t\tAbel: Again?\n\t\tend\n\n"
                            "conversation Other\n\tcall Smoke.white\n\tAbel: Over.";

static const char *const scripts[] = {
    "set cans = 2",
    "if cans > 3\n    Abel: Many.",
    "* Go on.",
    "else",
    "Abel: Ünï {cans}",
    "goto white",
    "node white\n    Nora: Copy. #id:smoke\n    goto white",
    "not a line",
    "set = ",
    "cast Ivy",
};
static const char *const texts[] = {"Plain.", "a: b // c", "{broken", "two\nlines", "[if", ""};
static const char *const names[] = {"white", "grey smoke", "Smoke", "9", "Other"};
static const char *const places[] = {"before", "after", "inside"};

#define ANY(seed, list) ((list)[support_random((seed), COUNT_OF(list))])

static json_t *random_wish(uint64_t *seed, const Keys *keys) {
    Str key = keys->rows.entries[support_random(seed, (uint32_t)keys->rows.count)].key;
    Str other = keys->rows.entries[support_random(seed, (uint32_t)keys->rows.count)].key;
    const char *const actions[] = {"insert", "insert", "insert",   "change", "change", "remove",
                                   "move",   "link",   "add_node", "rename", "paste"};
    const char *action = ANY(seed, actions);
    json_t *wish =
        json_pack("{s:s,s:s,s:[s]}", "action", action, "key", key.data, "keys", key.data);
    json_object_set_new(wish, "place", json_string(ANY(seed, places)));
    json_object_set_new(wish, "name", json_string(ANY(seed, names)));
    json_object_set_new(wish, "linked", json_boolean(support_random(seed, 2)));
    json_object_set_new(wish, "to", json_string(*action == 'm' ? other.data : "Smoke.black"));
    json_object_set_new(wish, "script", json_string(ANY(seed, scripts)));
    if ((*action == 'i' || *action == 'c') && support_random(seed, 2)) {
        json_object_set_new(wish, "fields", json_pack("{s:s}", "text", ANY(seed, texts)));
    }
    return json_keep(support_arena(), wish);
}

// ---- Which lines an action has any business with, worked out from the old tree alone

static void allow_span(bool *allowed, Span span) {
    uint32_t last = source_line_number(span.source, span.end - (span.end > span.start));
    for (uint32_t line = source_line_number(span.source, span.start); line <= last; line++) {
        allowed[line] = true;
    }
}

static bool leads_into(const Node *jump, const Node *row) {
    const Node *target = jump->kind == NODE_GOTO && jump->symbol ? jump->symbol->declaration : NULL;
    return target != NULL && (target == row || node_declaration(target) == row);
}

static void allow(bool *allowed, char action, const Node *tree, const Node *row) {
    if (action == 'c' || action == 'n') {
        allow_span(allowed, row->span);
    }
    if (action == 'd' || action == 'm') {
        Span extent = edit_extent(row);
        allow_span(allowed, extent);
        uint32_t above = source_line_number(extent.source, extent.start) - 1;
        allowed[above] |= above > 0 && str_trim(source_line(extent.source, above)).length == 0;
    }
    for (const Node *node = tree; node; node = node_walk(node, tree)) {
        bool is_jump = node->kind >= NODE_GOTO && node->kind <= NODE_START_AT;
        bool is_own = node == row || (node->parent == row && node->part == PART_BODY);
        if ((action == 'n' && node->kind == NODE_NAME && node->symbol == row->symbol) ||
            (action == 'd' && leads_into(node, row)) || (action == 'l' && is_jump && is_own)) {
            allow_span(allowed, action == 'd' ? edit_extent(node) : node->span);
        }
    }
}

// Every other line must still be there, in order, with its line end.
static void assert_others_untouched(const Plan *plan, Str after) {
    const Source *source = plan->file->source;
    Keys keys = keys_make(support_arena(), plan->file->tree);
    Str action = plan_field(plan, "action");
    bool allowed[MOST_LINES] = {0};
    allow(allowed,
          str_is(action, "remove")     ? 'd'
          : str_is(action, "rename")   ? 'n'
          : str_is(action, "add_node") ? 'l'
                                       : action.data[0],
          plan->file->tree, map_get(&keys.rows, plan_field(plan, "key")));
    for (uint32_t line = 1; line <= source->line_count; line++) {
        Str bytes = str_slice(source->text, source->line_starts[line - 1],
                              line < source->line_count ? source->line_starts[line] : SIZE_MAX);
        size_t at = allowed[line] || bytes.length == 0 ? 0 : str_find(after, bytes);
        if (at == STR_NOT_FOUND) {
            fail_msg("%s lost line %u of\n%s", json_to_text(support_arena(), plan->wish, 0).data,
                     line, source->text.data);
        }
        after = str_skip(after, allowed[line] ? 0 : at + bytes.length);
    }
}

static const Source *source_of(Str text) {
    return source_from_text(support_arena(), "", text);
}

// Returns the text afterwards, which is the same if the edit was refused.
static Str edit_at_random(uint64_t *seed, const char *folder, Str text) {
    Arena *arena = support_arena();
    ProjectOverlay overlay = {path_join(arena, folder, "story.wilco"), text};
    Project *project = project_load(folder, &(ProjectOptions){&overlay, 1});
    Keys keys = keys_make(arena, project->files.items->tree);
    Plan plan = {arena, project, project->catalog, project->files.items, random_wish(seed, &keys)};
    if (plan_make(&plan) && plan.drafts.count > 0) {
        text = plan.drafts.items[0].text;
        Diagnostics found = {.arena = arena};
        const Node *tree = script_parse(arena, source_of(text), &found);
        story_check_placement(tree, &found);
        assert_int_equal(found.error_count, 0);
        if (str_is(plan_field(&plan, "action"), "move")) {
            assert_int_equal(keys_make(arena, tree).rows.count, keys.rows.count);
        }
        assert_others_untouched(&plan, text);
    }
    project_destroy(project);
    return text;
}

static void random_edits_parse_touch_nothing_else_and_undo_exactly(void **state) {
    (void)state;
    const char *const steps[] = {"    ", "\t", "  "};
    const char *const line_ends[] = {"\n", "\r\n"};
    const char *folder = support_folder();
    size_t made = 0;
    for (uint64_t run = 0; run < SEEDS; run++) {
        uint64_t seed = run + 1;
        Str text =
            str_replace(support_arena(), str_from(story), STR("\t"), str_from(steps[run % 3]));
        Str versions[EDITS + 1] = {
            str_replace(support_arena(), text, STR("\n"), str_from(line_ends[run % 2]))};
        for (size_t i = 0; i < EDITS; i++) {
            versions[i + 1] = edit_at_random(&seed, folder, versions[i]);
            made += !str_equal(versions[i], versions[i + 1]);
        }
        text = versions[EDITS];
        for (size_t i = EDITS; i > 0; i--) {
            json_t *undo =
                patch_between(support_arena(), source_of(versions[i]), source_of(versions[i - 1]));
            assert_true(patch_apply(support_arena(), json_keep(support_arena(), undo),
                                    source_of(text), &text));
            assert_str(text, versions[i - 1].data);
        }
    }
    assert_in_range(made, SEEDS * EDITS / 3, SEEDS * EDITS - 1);
}

static bool occurs_once(Str text, Str part) {
    size_t at = str_find(text, part);
    return at != STR_NOT_FOUND && !str_contains(str_skip(text, at + 1), part);
}

// An undo may be refused, as when the edit moved the line; it may never give anything else.
static void undo_keeps_a_line_that_a_teammate_has_reworded(void **state) {
    (void)state;
    Arena *arena = support_arena();
    const char *folder = support_folder();
    size_t tried = 0;
    size_t undone = 0;
    uint64_t seed = 7;
    for (Str before = str_from(story), after; tried < 1500; before = after) {
        before = before.length < 3 * sizeof story ? before : str_from(story);
        after = edit_at_random(&seed, folder, before);
        json_t *undo = json_keep(arena, patch_between(arena, source_of(after), source_of(before)));
        for (Str line, rest = after; !str_equal(before, after) && str_next_line(&rest, &line);) {
            Str old = str_format(arena, "\n" STR_FMT "\n", STR_ARG(line));
            Str now = str_format(arena, "\n" STR_FMT " // theirs\n", STR_ARG(line));
            if (line.length == 0 || !occurs_once(before, old) || !occurs_once(after, old)) {
                continue;
            }
            Str text = {0};
            tried++;
            if (patch_apply(arena, undo, source_of(str_replace(arena, after, old, now)), &text)) {
                assert_str(text, str_replace(arena, before, old, now).data);
                undone++;
            }
        }
    }
    assert_in_range(undone, tried * 95 / 100, tried);
}

// ---- Typing

static Str random_typing(uint64_t *seed) {
    static const char *const pieces[] = {"#",   "tag", " ", "id:", "[",  "]", "once",
                                         "if ", "\\",  "n", "//",  ": ", "(", ")",
                                         "*",   "\"",  "é", "\\{", "{1}"};
    Buffer typed = {.arena = support_arena()};
    for (uint32_t count = 1 + support_random(seed, 6); count > 0; count--) {
        buffer_add_c(&typed, ANY(seed, pieces));
    }
    return str_trim(buffer_str(&typed));
}

// Words without a brace are always taken, and the game is given just them.
static void random_words_are_read_back_as_they_were_typed(void **state) {
    (void)state;
    Arena *arena = support_arena();
    uint64_t seed = 1;
    for (size_t i = 0; i < 5000; i++) {
        Str typed = random_typing(&seed);
        json_t *given =
            json_keep(arena, json_pack("{s:s,s:s,s:o}", "speaker", "Abel", "tags",
                                       i % 3 ? "" : "own", "text", json_from_str(typed)));
        Fields fields = fields_overlay(arena, (Fields){0}, given);
        Str line = fields_print(arena, i % 2 ? NODE_LINE : NODE_CHOICE, &fields);
        Diagnostics found = {.arena = arena};
        const Node *tree =
            script_parse(arena, source_of(str_concat(arena, STR("on E\n "), line)), &found);
        bool is_plain = typed.length > 0 && !str_contains(typed, STR("{"));
        if (!is_plain && found.error_count > 0) {
            continue;
        }
        const Node *row = i % 2 ? tree->body->body : tree->body->body->body;
        assert_int_equal(found.error_count, 0);
        assert_int_equal(node_count_parts(row, PART_TAG), i % 3 == 0);
        assert_int_equal(node_count_parts(row, PART_OPTION) + node_count_parts(row, PART_TEST), 0);
        if (is_plain) {
            json_t *shown = json_keep(arena, json_object());
            fields = fields_read(arena, row);
            fields_to_json(arena, &fields, shown);
            assert_str(typed, json_to_str(json_object_get(shown, "text")).data);
            assert_str(typed, script_plain_text(arena, node_part(row, PART_TEXT)).data);
        }
    }
}

// ---- Twins

// Each row says in a comment, which keys ignore, which one it is.
static Keys keys_of_twins(const uint32_t *order, size_t count) {
    Buffer text = {.arena = support_arena()};
    buffer_add_c(&text, "conversation C\n");
    for (size_t i = 0; i < count; i++) {
        buffer_printf(&text, "    wait %us // %u\n", order[i] % 3, order[i]);
    }
    return keys_make(text.arena, script_parse(text.arena, source_of(buffer_str(&text)),
                                              &(Diagnostics){.arena = text.arena}));
}

static void a_key_never_passes_to_a_twin(void **state) {
    (void)state;
    enum { ROWS = 6 };
    size_t kept = 0;
    for (uint64_t seed = 1, run = 0; run < 300; run++) {
        uint32_t order[ROWS];
        for (uint32_t i = 0; i < ROWS; i++) {
            order[i] = 3 * i + support_random(&seed, 3);
        }
        Keys all = keys_of_twins(order, ROWS);
        size_t gone = support_random(&seed, ROWS);
        memmove(order + gone, order + gone + 1, (ROWS - 1 - gone) * sizeof *order);
        Keys fewer = keys_of_twins(order, ROWS - 1);
        for (size_t i = 2; i < all.rows.count; i++) {
            const Node *was = all.rows.entries[i].value;
            const Node *now = map_get(&fewer.rows, all.rows.entries[i].key);
            assert_true(now == NULL || str_equal(was->comments->text, now->comments->text));
            kept += now != NULL;
        }
    }
    assert_true(kept > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(random_edits_parse_touch_nothing_else_and_undo_exactly),
        TEST(undo_keeps_a_line_that_a_teammate_has_reworded),
        TEST(random_words_are_read_back_as_they_were_typed),
        TEST(a_key_never_passes_to_a_twin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
