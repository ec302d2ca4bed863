// Lists what a story holds, and ticks off what its tests reach.
#include "analysis/coverage.h"

#include "analysis/coverage/taken.h"
#include "script/print.h"

typedef enum ItemKind { ITEM_LINE, ITEM_CHOICE, ITEM_RULE, ITEM_KIND_COUNT } ItemKind;

typedef struct Item {
    ItemKind kind;
    bool is_reached;
    Str description; // Its place and its text.
} Item;

struct Coverage {
    Arena *arena;
    Map stories;  // By path: a Map of Items, by id and in source order.
    Map *playing; // NULL for a built pack, which has no sources to point at.
};

Coverage *coverage_create(Arena *arena) {
    Coverage *coverage = ARENA_NEW(arena, Coverage);
    *coverage = (Coverage){arena, {arena}};
    return coverage;
}

static ItemKind kind_of(const Node *place) {
    switch (place->kind) {
    case NODE_LINE:
        return ITEM_LINE;
    case NODE_CHOICE:
        return ITEM_CHOICE;
    case NODE_RULE:
    case NODE_WHEN:
    case NODE_STORY:
    case NODE_REACTION:
        return place->flags & NODE_IMPLIED ? ITEM_KIND_COUNT : ITEM_RULE;
    default:
        return ITEM_KIND_COUNT;
    }
}

// A pack knows a story by its name, and a reaction too unless it has a written id.
static Str id_in_pack(Arena *arena, const Node *place) {
    if (place->kind == NODE_STORY ||
        (place->kind == NODE_REACTION && !node_option(place, OPTION_ID))) {
        return str_concat(arena, STR("@g"), place->symbol->full_name);
    }
    return str_copy(arena, place->identity->id);
}

static Map *list_items(Arena *arena, const Story *story) {
    static const char *const verdicts[] = {"never said", "never chosen", "never fired"};
    Map *items = ARENA_NEW(arena, Map);
    items->arena = arena;
    for (size_t i = 0; i < story->places.count; i++) {
        const Node *place = story->places.items[i];
        if (kind_of(place) == ITEM_KIND_COUNT) {
            continue;
        }
        const Source *source = place->span.source;
        Item *item = ARENA_NEW(arena, Item);
        item->kind = kind_of(place);
        item->description =
            str_format(arena, "%s:%u: %s: %s", source ? source->path : "",
                       source ? (unsigned)source_line_number(source, place->span.start) : 0,
                       verdicts[item->kind], script_print_inline(arena, place, 0).data);
        map_put(items, id_in_pack(arena, place), item);
    }
    return items;
}

static void tick(void *context, const char *id) {
    const Coverage *coverage = context;
    Item *item = coverage->playing ? map_get(coverage->playing, str_from(id)) : NULL;
    if (item) {
        item->is_reached = true;
    }
}

static void hear(void *context, const PlayerEntry *entry) {
    if (entry->output && entry->output->kind == WILCO_LINE_STARTED) {
        tick(context, entry->output->id);
    }
}

static void watch(void *context, wilco_world *world) {
    const Coverage *coverage = context;
    taken_watch(
        arena_copy(coverage->arena, &(TakenWatch){tick, context, world}, sizeof(TakenWatch)));
}

void coverage_attach(Coverage *coverage, const Stage *stage, PlayerOptions *options) {
    const Project *project = stage_project(stage);
    coverage->playing = project ? map_get(&coverage->stories, str_from(project->path)) : NULL;
    if (project && !coverage->playing) {
        coverage->playing = list_items(coverage->arena, project->story);
        map_put(&coverage->stories, str_copy(coverage->arena, str_from(project->path)),
                coverage->playing);
    }
    options->listener = hear;
    options->world_made = watch;
    options->listener_context = coverage;
}

static void report_story(Buffer *out, Str path, const Map *items) {
    static const char *const nouns[] = {"lines", "choices", "rules"};
    size_t reached[ITEM_KIND_COUNT] = {0};
    size_t totals[ITEM_KIND_COUNT] = {0};
    buffer_add_char(out, '\n');
    for (size_t i = 0; i < items->count; i++) {
        const Item *item = items->entries[i].value;
        totals[item->kind]++;
        reached[item->kind] += item->is_reached;
        if (!item->is_reached) {
            buffer_printf(out, "%s\n", item->description.data);
        }
    }
    buffer_printf(out, "The tests of %s reach", str_is(path, ".") ? "this story" : path.data);
    for (size_t kind = 0; kind < ITEM_KIND_COUNT; kind++) {
        static const char *const joints[] = {"", ",", " and"};
        buffer_printf(out, "%s %zu of %zu %s", joints[kind], reached[kind], totals[kind],
                      nouns[kind]);
    }
    buffer_add_c(out, ".\n");
}

Str coverage_report(const Coverage *coverage) {
    Buffer out = {.arena = coverage->arena};
    for (size_t i = 0; i < coverage->stories.count; i++) {
        report_story(&out, coverage->stories.entries[i].key, coverage->stories.entries[i].value);
    }
    return buffer_str(&out);
}
