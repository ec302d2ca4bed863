// A story made from text, for tests.
#include "locale/story.h"

#include "script/parse.h"

LineTable *table_of(const char *script, Catalog *catalog) {
    Arena *arena = support_arena();
    Diagnostics diagnostics = {.arena = arena};
    Node *file =
        script_parse(arena, source_from_text(arena, "story.wilco", str_from(script)), &diagnostics);
    const Story *story = story_bind(arena, &file, 1, NULL, &diagnostics);
    if (diagnostics.error_count > 0) {
        diagnostics_print(&diagnostics, stderr);
        fail();
    }
    return lines_table(arena, story, catalog ? catalog : catalog_new(arena, support_folder()),
                       STR("en"));
}

const Line *line_of(const LineTable *table, const char *id) {
    const Line *line = lines_find(table, str_from(id));
    assert_non_null(line);
    return line;
}

Str codes_of(const Diagnostics *diagnostics) {
    Buffer codes = {.arena = support_arena()};
    for (size_t i = 0; i < diagnostics->count; i++) {
        buffer_printf(&codes, "%s%s", i > 0 ? " " : "", diagnostics->items[i]->code);
    }
    return buffer_str(&codes);
}
