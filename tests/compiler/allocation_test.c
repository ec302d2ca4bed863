// Counts a world's allocations while it plays every acceptance story at random: there must be none.
#include "stories.h"

#include <stdlib.h>

enum { TURNS = 400 };

typedef struct Tally {
    size_t calls;
    size_t held;
    size_t refuse_at; // The call that fails, from 1; or 0.
} Tally;

static void *allocate(void *context, size_t size) {
    Tally *tally = context;
    if (++tally->calls == tally->refuse_at) {
        return NULL;
    }
    tally->held += size;
    return malloc(size);
}

static void release(void *context, void *memory, size_t size) {
    ((Tally *)context)->held -= size;
    free(memory);
}

static wilco_entity random_entity(const wilco_world *world, uint64_t *seed) {
    wilco_entity entity = 0;
    for (uint32_t steps = support_random(seed, 6); steps > 0; steps--) {
        entity = wilco_next_entity(world, entity);
    }
    return entity;
}

// Answers most of what the story asks for. Returns how many lines it spoke.
static size_t answer(wilco_world *world, uint64_t *seed) {
    size_t lines = 0;
    for (const wilco_output *output; (output = wilco_poll(world)) != NULL;) {
        lines += output->kind == WILCO_LINE_STARTED;
        if (support_random(seed, 4) == 0) {
            continue;
        }
        if (output->kind == WILCO_LINE_STARTED) {
            wilco_finish(world, output->line);
        } else if (output->kind == WILCO_MENU_OPENED) {
            wilco_choose(world, output->menu, support_random(seed, output->count), 0);
        } else if (output->kind == WILCO_ACTION_STARTED) {
            wilco_action_done(world, output->action);
        } else if (output->kind == WILCO_TALK_STARTED && support_random(seed, 4) == 0) {
            wilco_interrupt(world, output->talk);
        }
    }
    return lines;
}

// Tries a random name as every sort of thing; the world refuses those that it is not.
static void meddle(wilco_world *world, uint64_t *seed) {
    static char save[1 << 16];
    wilco_name name = 1 + support_random(seed, wilco_name_count(world));
    wilco_event event = {.name = name, .sender = random_entity(world, seed)};
    event.target = random_entity(world, seed);
    const char *caption = NULL;
    wilco_note notes[4];
    uint32_t count = 0;
    size_t size = 0;
    wilco_watch(world, name, 1);
    wilco_peek(world, &event, &caption);
    wilco_why(world, &event, notes, COUNT_OF(notes), &count);
    wilco_raise(world, &event);
    wilco_explain(world, event.sender, notes, COUNT_OF(notes), &count);
    wilco_set(world, name, 0,
              &(wilco_value){.type = WILCO_BOOL, .number = support_random(seed, 2)});
    wilco_set(world, name, event.sender, &(wilco_value){.type = WILCO_TEXT, .text = "given"});
    wilco_arrive(world, support_random(seed, 2) ? "Ann" : "Bob", name, NULL);
    wilco_save(world, save, sizeof save, &size);
    wilco_update(world, WILCO_SECOND);
}

static Story *acceptance_story(const char *name) {
    return stories_bind(support_read(support_source_path("tests/cases/acceptance"),
                                     str_format(support_arena(), "%s.wilco", name).data)
                            .data);
}

static void playing_never_allocates(void **state) {
    (void)state;
    static const char *const names[] = {"bystander", "casting",   "co-op",     "critical",
                                        "evening",   "interrupt", "offer",     "overlap",
                                        "prose",     "sub-kinds", "time-loop", "nested-reactions"};
    size_t lines = 0;
    for (uint64_t i = 0; i < COUNT_OF(names); i++) {
        Story *story = acceptance_story(names[i]);
        Diagnostics diagnostics = {.arena = support_arena()};
        Str words =
            compiler_text_pack(support_arena(), story, NULL, STR("en"), STR("en"), &diagnostics);
        Tally *tally = ARENA_NEW(support_arena(), Tally);
        wilco_world *world =
            stories_create_world(stories_open_pack(stories_compile(story)),
                                 (wilco_options){.languages = {stories_open_language(words)},
                                                 .allocator = {allocate, release, tally}});
        assert_true(tally->calls > 0);
        tally->calls = 0;
        uint64_t seed = i;
        for (int turn = 0; turn < TURNS; turn++) {
            meddle(world, &seed);
            lines += answer(world, &seed);
        }
        assert_int_equal(tally->calls, 0);
    }
    assert_true(lines > 300);
}

static void opening_a_pack_survives_each_allocation_failing(void **state) {
    (void)state;
    Str bytes = stories_compile(acceptance_story("specificity"));
    wilco_result result = WILCO_NO_MEMORY;
    for (size_t call = 1; result == WILCO_NO_MEMORY; call++) {
        Tally tally = {.refuse_at = call};
        wilco_pack *pack = NULL;
        result = wilco_pack_open(bytes.data, bytes.length,
                                 &(wilco_allocator){allocate, release, &tally}, &pack);
        assert_int_equal(result, tally.calls < call ? WILCO_OK : WILCO_NO_MEMORY);
        wilco_pack_close(pack);
        assert_int_equal(tally.held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(playing_never_allocates),
        TEST(opening_a_pack_survives_each_allocation_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
