// Gives each row of a file its key.
#include "studio/graph/keys.h"

#include "script/edit.h"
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

const Node *keys_parent(const Node *row) {
    const Node *parent = row->parent;
    return row->part == PART_BRANCH    ? keys_parent(parent)
           : parent->kind == NODE_MENU ? parent->parent
                                       : parent;
}

bool keys_is_named(const Node *row) {
    return holds_rows_by_name(row) && node_name(row).length > 0;
}

static Str first_choice_of_key(Arena *arena, const Node *row, Str above) {
    const Node *id = node_option(row, OPTION_ID);
    if (keys_is_named(row)) {
        return str_format(arena, STR_FMT "%s" STR_FMT, STR_ARG(above), above.length > 0 ? "." : "",
                          STR_ARG(node_name(row)));
    }
    if (id != NULL) {
        return str_concat(arena, STR("#"), id->text);
    }
    return str_format(arena, "~%" PRIx64, str_hash(above) * 31 + str_hash(keys_script(arena, row)));
}

static Str marked(Arena *arena, Str key, uint64_t mark) {
    return str_format(arena, STR_FMT "~%" PRIx64, STR_ARG(key), mark);
}

static uint64_t hash_with(Arena *arena, uint64_t hash, const Node *row) {
    return hash * 31 + (row != NULL ? str_hash(keys_script(arena, row)) : 0);
}

typedef struct Keyer {
    Arena *arena;
    Map claims;  // How many rows want each key.
    IntMap keys; // As in Keys.
} Keyer;

typedef struct Claim {
    const Node *row;
    Str key;
} Claim;

typedef LIST(Claim) ClaimList;

static void claim(Keyer *keyer, Claim *claim, Str key) {
    claim->key = key;
    map_insert(&keyer->claims, key, NULL)->number++;
}

static bool is_contested(const Keyer *keyer, const Claim *claim) {
    return !keys_is_named(claim->row) && map_find(&keyer->claims, claim->key)->number > 1;
}

static void add_claims(Keyer *keyer, const Node *first, Str above, ClaimList *claims) {
    for (const Node *row = first; row; row = row->next) {
        if (row->kind == NODE_MENU) {
            add_claims(keyer, row->body, above, claims);
        } else {
            LIST_PUSH(keyer->arena, claims, (Claim){row});
            claim(keyer, &LIST_LAST(claims), first_choice_of_key(keyer->arena, row, above));
        }
    }
}

// Twins are told apart by the first row inside them; failing that, by all that is inside them and
// all that is beside them, and by their order.
static void key_children(Keyer *keyer, const Node *parent, Str above) {
    Arena *arena = keyer->arena;
    ClaimList claims = {0};
    add_claims(keyer, parent->body, above, &claims);
    add_claims(keyer, parent->branches, above, &claims);
    uint64_t beside = str_hash(above);
    for (size_t i = 0; i < claims.count; i++) {
        Claim *own = &claims.items[i];
        beside = beside * 31 + str_hash(own->key);
        if (is_contested(keyer, own)) {
            claim(keyer, own, marked(arena, own->key, hash_with(arena, 0, own->row->body)));
        }
    }
    for (size_t i = 0; i < claims.count; i++) {
        Claim *own = &claims.items[i];
        if (is_contested(keyer, own)) {
            uint64_t mark = beside + i;
            for (const Node *inner = own->row; inner; inner = node_walk_rows(inner, own->row)) {
                mark = hash_with(arena, mark, inner);
            }
            own->key = marked(arena, own->key, mark);
        }
        int_map_put(&keyer->keys, (uintptr_t)own->row, &own->key);
    }
}

// An id that is written twice, as in a line that was copied in an editor, has twins anywhere.
static void claim_repeated_ids(Keyer *keyer, const Node *file) {
    Map ids = {.arena = keyer->arena};
    for (const Node *row = file; row; row = node_walk_rows(row, file)) {
        const Node *id = node_option(row, OPTION_ID);
        if (id != NULL && map_insert(&ids, id->text, NULL)->number++ > 0) {
            Str key = str_concat(keyer->arena, STR("#"), id->text);
            claim(keyer, &(Claim){0}, key);
            claim(keyer, &(Claim){0},
                  marked(keyer->arena, key, hash_with(keyer->arena, 0, row->body)));
        }
    }
}

Keys keys_make(Arena *arena, const Node *file) {
    Keyer keyer = {arena, {.arena = arena}, {.arena = arena}};
    Map rows = {.arena = arena};
    claim_repeated_ids(&keyer, file);
    map_put(&rows, STR(""), file);
    key_children(&keyer, file, STR(""));
    for (const Node *row = node_walk_rows(file, file); row; row = node_walk_rows(row, file)) {
        Str *key = int_map_get(&keyer.keys, (uintptr_t)row);
        if (key != NULL) {
            // A name that is declared twice means the first.
            *key = map_find(&rows, *key) == NULL ? *key : marked(arena, *key, rows.count);
            map_put(&rows, *key, row);
            key_children(&keyer, row, *key);
        }
    }
    return (Keys){rows, keyer.keys};
}

Str keys_of(const Keys *keys, const Node *row) {
    const Str *key = int_map_get(&keys->keys, (uintptr_t)row);
    return key != NULL ? *key : STR("");
}

Str keys_version(Arena *arena, const Node *row) {
    return str_format(arena, "%" PRIx64, str_hash(str_trim(span_text(edit_extent(row)))));
}
