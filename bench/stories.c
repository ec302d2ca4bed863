// Builds and plays the workloads' stories.
#include "bench.h"

#include "compiler/compiler.h"
#include "readers/readers.h"
#include "script/parse.h"
#include "story/story.h"

#include <stdlib.h>

static Node *read_tree(Arena *arena, const Source *source, Diagnostics *diagnostics) {
    if (str_ends_with(str_from(source->path), STR(".wilco"))) {
        return script_parse(arena, source, diagnostics);
    }
    const ReaderFormat *format = readers_recognise(source, diagnostics);
    bench_check(format != NULL, "no reader knows %s", source->path);
    Readers *readers = readers_create(arena, diagnostics, &(ReadersOptions){0});
    Reading *reading = readers_read(readers, format, source);
    readers_finish(readers);
    return reading->tree;
}

static void check_diagnostics(const Diagnostics *diagnostics) {
    if (diagnostics->error_count > 0) {
        diagnostics_print(diagnostics, stderr);
    }
    bench_check(diagnostics->error_count == 0, "the story does not build");
}

Built bench_build(Arena *arena, const char *path, Str text) {
    Arena *scratch = arena_create();
    Diagnostics diagnostics = {.arena = scratch};
    Node *tree = read_tree(scratch, source_from_bytes(scratch, path, text), &diagnostics);
    Story *story = story_bind(scratch, &tree, 1, NULL, &diagnostics);
    check_diagnostics(&diagnostics);
    Built built = {.pack = compiler_pack(arena, story, NULL, &diagnostics)};
    built.text_pack = compiler_text_pack(arena, story, NULL, STR("en"), STR("en"), &diagnostics);
    check_diagnostics(&diagnostics);
    arena_destroy(scratch);
    return built;
}

static void close_pack(void *pack) {
    wilco_pack_close(pack);
}

static void close_language(void *language) {
    wilco_language_close(language);
}

static void destroy_world(void *world) {
    wilco_destroy(world);
}

static void check_result(wilco_result result) {
    bench_check(result == WILCO_OK, "%s", wilco_result_text(result));
}

wilco_world *bench_world(Arena *arena, Built built, const wilco_options *options) {
    wilco_pack *pack = NULL;
    check_result(wilco_pack_open(built.pack.data, built.pack.length, NULL, &pack));
    arena_defer(arena, close_pack, pack);
    wilco_language *language = NULL;
    check_result(
        wilco_language_open(built.text_pack.data, built.text_pack.length, NULL, &language));
    arena_defer(arena, close_language, language);

    wilco_options own = options ? *options : (wilco_options){0};
    own.size = sizeof own;
    own.languages.text = language;
    wilco_world *world = NULL;
    check_result(wilco_create(pack, &own, &world));
    arena_defer(arena, destroy_world, world);
    return world;
}

size_t bench_drain(wilco_world *world, int32_t kind) {
    size_t count = 0;
    for (const wilco_output *output; (output = wilco_poll(world)) != NULL;) {
        bench_check(output->kind != WILCO_PROBLEM, "%s", output->text);
        count += output->kind == kind;
    }
    return count;
}

wilco_name bench_find(const wilco_world *world, int32_t sort, const char *name) {
    wilco_name found = wilco_find(world, sort, name);
    bench_check(found != 0, "the story has no %s", name);
    return found;
}

void bench_set_number(wilco_world *world, wilco_name fact, wilco_entity entity, double number) {
    wilco_value value = {.type = WILCO_NUMBER, .number = number};
    if (wilco_set(world, fact, entity, &value) != WILCO_OK) {
        bench_check(false, "%s", wilco_error(world));
    }
}

double bench_evaluate(const wilco_world *world, const char *expression) {
    wilco_value value = {0};
    check_result(wilco_evaluate(world, expression, &value));
    return value.number;
}

static void open_packs(void *context) {
    const Built *built = context;
    wilco_pack *pack = NULL;
    wilco_language *language = NULL;
    wilco_pack_open(built->pack.data, built->pack.length, NULL, &pack);
    wilco_language_open(built->text_pack.data, built->text_pack.length, NULL, &language);
    bench_check(pack && language, "the packs do not open");
    wilco_language_close(language);
    wilco_pack_close(pack);
}

static void *allocate(void *held, size_t size) {
    *(size_t *)held += size;
    return malloc(size);
}

static void release(void *held, void *memory, size_t size) {
    *(size_t *)held -= size;
    free(memory);
}

void bench_report_packs(Arena *arena, Built built) {
    Contender opener = {open_packs, &built};
    bench_race(&opener, 1, 9);
    size_t *held = ARENA_NEW(arena, size_t);
    bench_world(arena, built, &(wilco_options){.allocator = {allocate, release, held}});
    double size = (double)(built.pack.length + built.text_pack.length);
    bench_report((Row){"Its pack and text pack", size / 1e6, "MB"});
    bench_report((Row){"Opening both", opener.seconds * 1e3, "ms"});
    bench_report((Row){"The memory of one world", (double)*held / 1e6, "MB"});
}
