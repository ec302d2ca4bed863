// Gives each row of a file its key.
#include "studio/graph/keys.h"

#include "script/print.h"

#include <inttypes.h>

Str keys_script(Arena *arena, const Node *row) {
    bool is_foreign = (node_enclosing(row, NODE_FILE)->flags & NODE_FOREIGN) != 0;
    return is_foreign ? script_print_inline(arena, row, 0) : span_text(row->span);
}

static bool holds_rows_by_name(const Node *row) {
    return row->kind == NODE_CONVERSATION || row->kind == NODE_NODE || row->kind == NODE_GOAL ||
           row->kind == NODE_STORY || row->kind == NODE_TASK;
}

static Str first_choice_of_key(Arena *arena, const Node *row, Str above) {
    const Node *id = node_option(row, OPTION_ID);
    if (holds_rows_by_name(row) && node_name(row).length > 0) {
        return str_format(arena, STR_FMT "%s" STR_FMT, STR_ARG(above), above.length > 0 ? "." : "",
                          STR_ARG(node_name(row)));
    }
    if (id != NULL) {
        return str_concat(arena, STR("#"), id->text);
    }
    return str_format(arena, "~%" PRIx64, str_hash(above) * 31 + str_hash(keys_script(arena, row)));
}

Keys keys_make(Arena *arena, const Node *file) {
    Keys keys = {.rows.arena = arena, .keys.arena = arena};
    Map twins = {.arena = arena};
    map_put(&keys.rows, STR(""), file);
    for (const Node *row = node_walk_rows(file, file); row; row = node_walk_rows(row, file)) {
        if (row->kind == NODE_MENU) {
            continue;
        }
        const Node *above = row->parent->kind == NODE_MENU ? row->parent->parent : row->parent;
        Str key = first_choice_of_key(arena, row, keys_of(&keys, above));
        uint64_t earlier = map_insert(&twins, key, NULL)->number++;
        if (earlier > 0) {
            key = str_format(arena, STR_FMT "~%" PRIu64, STR_ARG(key), earlier);
        }
        map_put(&keys.rows, key, row);
        int_map_put(&keys.keys, (uintptr_t)row, arena_copy(arena, &key, sizeof key));
    }
    return keys;
}

Str keys_of(const Keys *keys, const Node *row) {
    const Str *key = int_map_get(&keys->keys, (uintptr_t)row);
    return key != NULL ? *key : STR("");
}
