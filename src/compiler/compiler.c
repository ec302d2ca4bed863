// Runs the passes that make a pack.
#include "compiler/compiler.h"

#include "compiler/builder.h"

Str compiler_pack(Arena *arena, const Story *story, const char *root, Diagnostics *diagnostics) {
    Builder builder = {.arena = arena_create(),
                       .story = story,
                       .diagnostics = diagnostics,
                       .root = str_from(root)};
    builder_start(&builder);
    layout_story(&builder);
    declarations_compile(&builder);
    nodes_compile(&builder);
    events_compile(&builder);
    Str pack = builder_finish(&builder, arena);
    arena_destroy(builder.arena);
    return pack;
}
