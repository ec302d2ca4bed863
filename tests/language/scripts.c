// Parses and binds scripts that tests hold as strings.
#include "scripts.h"

Script scripts_parse(Str bytes) {
    Arena *arena = support_arena();
    Script script = {.source = source_from_bytes(arena, "story.wilco", bytes),
                     .diagnostics = {.arena = arena}};
    script.file = script_parse(arena, script.source, &script.diagnostics);
    return script;
}

void scripts_bind(Script *script, const Ledger *ledger) {
    script->story = story_bind(support_arena(), &script->file, 1, ledger, &script->diagnostics);
}

void scripts_assert_clean(const Script *script) {
    if (script->diagnostics.error_count > 0) {
        diagnostics_print(&script->diagnostics, stderr);
        fail_msg("the script has errors");
    }
}

Script scripts_load_with(Str text, const Ledger *ledger) {
    Script script = scripts_parse(text);
    scripts_bind(&script, ledger);
    scripts_assert_clean(&script);
    return script;
}

Script scripts_load(const char *text) {
    return scripts_load_with(str_from(text), NULL);
}

Node *scripts_row(const Script *script, uint32_t line) {
    Node *row = script->file->body;
    while (row && (row->kind == NODE_MENU ||
                   source_line_number(script->source, row->span.start) != line)) {
        row = node_walk_rows(row, script->file);
    }
    assert_non_null(row);
    return row;
}

Str scripts_ids(const Script *script) {
    Buffer out = {.arena = support_arena()};
    for (size_t i = 0; i < script->story->places.count; i++) {
        buffer_add_c(&out, i > 0 ? " " : "");
        buffer_add(&out, script->story->places.items[i]->identity->id);
    }
    return buffer_str(&out);
}

Str scripts_everything(void) {
    return support_read(support_source_path("tests/language"), "everything.wilco");
}
