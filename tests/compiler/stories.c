// Builds the small stories that the compiler's tests are made of.
#include "stories.h"

#include "script/parse.h"

static void expect_no_errors(const Diagnostics *diagnostics) {
    if (diagnostics->error_count > 0) {
        diagnostics_print(diagnostics, stderr);
        fail();
    }
}

Story *stories_bind(const char *script) {
    Arena *arena = support_arena();
    Diagnostics diagnostics = {.arena = arena};
    Source *source = source_from_text(arena, "tale/story.wilco", str_from(script));
    Node *file = script_parse(arena, source, &diagnostics);
    Story *story = story_bind(arena, &file, 1, NULL, &diagnostics);
    expect_no_errors(&diagnostics);
    return story;
}

Str stories_compile(const Story *story) {
    Diagnostics diagnostics = {.arena = support_arena()};
    Str pack = compiler_pack(support_arena(), story, "tale", &diagnostics);
    expect_no_errors(&diagnostics);
    return pack;
}

static void close_pack(void *pack) {
    wilco_pack_close(pack);
}

wilco_pack *stories_open_pack(Str bytes) {
    wilco_pack *pack = NULL;
    assert_int_equal(wilco_pack_open(bytes.data, bytes.length, NULL, &pack), WILCO_OK);
    arena_defer(support_arena(), close_pack, pack);
    return pack;
}

static void close_language(void *language) {
    wilco_language_close(language);
}

wilco_language *stories_open_language(Str bytes) {
    wilco_language *language = NULL;
    assert_int_equal(wilco_language_open(bytes.data, bytes.length, NULL, &language), WILCO_OK);
    arena_defer(support_arena(), close_language, language);
    return language;
}

static void destroy_world(void *world) {
    wilco_destroy(world);
}

wilco_world *stories_create_world(const wilco_pack *pack, wilco_options options) {
    wilco_world *world = NULL;
    options.size = sizeof options;
    assert_int_equal(wilco_create(pack, &options, &world), WILCO_OK);
    arena_defer(support_arena(), destroy_world, world);
    return world;
}
