// Adds rows to a pack's tables, sharing those that are equal, and writes the tables out.
#include "compiler/builder.h"

#include "compiler/encode.h"

static const DiagnosticKind too_large = {"too-large", SEVERITY_ERROR,
                                         "The story is too large for a pack."};

void builder_start(Builder *builder) {
    Arena *arena = builder->arena;
#define X(name, member, type, tag) LIST_PUSH(arena, &builder->member, (type){0});
    PACK_TABLES(X)
#undef X
    LIST_PUSH(arena, &builder->origins, (Origin){0});
    for (int type = WILCO_BOOL; type <= WILCO_ENTITY; type++) {
        LIST_PUSH(arena, &builder->types, (PackType){0});
    }
    for (int sort = 0; sort < SYMBOL_SORT_COUNT; sort++) {
        size_t count = builder->story->symbols[sort].count;
        builder->name_rows[sort] = ARENA_ARRAY(arena, uint32_t, count);
        builder->symbol_rows[sort] = ARENA_ARRAY(arena, uint32_t, count);
    }
    builder->entity_constants =
        ARENA_ARRAY(arena, uint32_t, builder->story->symbols[SYMBOL_ENTITY].count + 1);
    builder->line_rows = ARENA_ARRAY(arena, uint32_t, builder->story->places.count);
    builder->known_strings = (Map){.arena = arena};
    builder->known_texts = builder->known_lists = builder->known_locals =
        builder->known_expressions = builder->known_terms = builder->known_casts =
            builder->enum_types = builder->terms_by_node = builder->conversations =
                (IntMap){.arena = arena};
}

// ---- Shared rows ----

// The row of `table` that equals `words`, whose rows are `stride` words apart. If there is none,
// it is `next`, and the caller must add it.
static uint32_t share(IntMap *known, const void *table, size_t stride, const uint32_t *words,
                      size_t count, size_t next) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = hash_mix(hash + words[i] + 1);
    }
    for (;; hash++) {
        bool added = false;
        IntMapEntry *entry = int_map_insert(known, hash, &added);
        if (added) {
            entry->number = next;
            return (uint32_t)next;
        }
        const uint32_t *row = (const uint32_t *)table + entry->number * stride;
        // A list's first word is its length, so comparing that first keeps within the table.
        if (row[0] == words[0] && memcmp(row, words, count * sizeof *words) == 0) {
            return (uint32_t)entry->number;
        }
    }
}

// Sets `row` to that of `value` in the table, adding it if it is new.
#define SHARE_ROW(builder, table, value, row)                                                      \
    do {                                                                                           \
        uint32_t words[sizeof(value) / 4];                                                         \
        memcpy(words, &(value), sizeof words);                                                     \
        (row) = share(&(builder)->known_##table, (builder)->table.items, COUNT_OF(words), words,   \
                      COUNT_OF(words), (builder)->table.count);                                    \
        if ((row) == (builder)->table.count) {                                                     \
            LIST_PUSH((builder)->arena, &(builder)->table, value);                                 \
        }                                                                                          \
    } while (0)

uint32_t builder_unique_string(Builder *builder, Str text) {
    if (text.length == 0) {
        return 0;
    }
    size_t offset = builder->strings.count;
    LIST_RESERVE(builder->arena, &builder->strings, offset + text.length + 1);
    memcpy(builder->strings.items + offset, text.data, text.length);
    builder->strings.items[offset + text.length] = 0;
    builder->strings.count += text.length + 1;
    return (uint32_t)offset;
}

uint32_t builder_string(Builder *builder, Str text) {
    if (text.length == 0) {
        return 0;
    }
    MapEntry *entry = map_insert(&builder->known_strings, text, NULL);
    if (entry->number == 0) {
        entry->number = builder_unique_string(builder, text);
    }
    return (uint32_t)entry->number;
}

uint32_t builder_plain_text(Builder *builder, Str text) {
    if (text.length == 0) {
        return 0;
    }
    uint32_t words = builder_string(builder, text);
    IntMapEntry *entry = int_map_insert(&builder->known_texts, words, NULL);
    if (entry->number == 0) {
        uint32_t row = (uint32_t)builder->texts.count;
        LIST_PUSH(builder->arena, &builder->texts, (PackText){.words = words, .plain = row});
        builder_key(builder, KEY_TEXT, text, row);
        entry->number = row;
    }
    return (uint32_t)entry->number;
}

void builder_push(Builder *builder, uint32_t word) {
    LIST_PUSH(builder->arena, &builder->stack, word);
}

uint32_t builder_end_list(Builder *builder, size_t start) {
    size_t count = builder->stack.count - start;
    if (count == 0) {
        return 0;
    }
    // It is written at the end of the table, and kept only if it is new.
    size_t next = builder->lists.count;
    LIST_RESERVE(builder->arena, &builder->lists, next + count + 1);
    uint32_t *list = builder->lists.items + next;
    list[0] = (uint32_t)count;
    memcpy(list + 1, builder->stack.items + start, count * sizeof *list);
    builder->stack.count = start;
    uint32_t row = share(&builder->known_lists, builder->lists.items, 1, list, count + 1, next);
    if (row == next) {
        builder->lists.count += count + 1;
    }
    return row;
}

uint32_t builder_type(Builder *builder, Type type, const Symbol *enumeration) {
    _Static_assert((int)TYPE_BOOL == WILCO_BOOL && (int)TYPE_NUMBER == WILCO_NUMBER &&
                       (int)TYPE_TEXT == WILCO_TEXT && (int)TYPE_ENTITY == WILCO_ENTITY,
                   "a plain type is its own row");
    if (type != TYPE_ENUM) {
        return type;
    }
    IntMapEntry *entry = int_map_insert(&builder->enum_types, (uintptr_t)enumeration, NULL);
    if (entry->number == 0) {
        size_t start = builder->stack.count;
        for (size_t i = 0; i < enumeration->members.count; i++) {
            builder_push(builder, builder_string(builder, enumeration->members.items[i]->name));
        }
        entry->number = builder->types.count;
        LIST_PUSH(builder->arena, &builder->types, (PackType){builder_end_list(builder, start)});
    }
    return (uint32_t)entry->number;
}

uint32_t builder_local(Builder *builder, const Symbol *symbol) {
    PackLocal local = {.name = builder_string(builder, symbol->name)};
    local.type = builder_type(builder, symbol->type, symbol->enumeration);
    uint32_t row = 0;
    SHARE_ROW(builder, locals, local, row);
    return row;
}

uint32_t builder_parameters(Builder *builder, const Symbol *owner) {
    size_t start = builder->stack.count;
    for (size_t i = 0; i < owner->members.count; i++) {
        builder_push(builder, builder_local(builder, owner->members.items[i]));
    }
    return builder_end_list(builder, start);
}

uint32_t builder_expression(Builder *builder, uint32_t op, uint32_t a, uint32_t b, uint32_t c) {
    PackExpression expression = {op, a, b, c};
    uint32_t row = 0;
    SHARE_ROW(builder, expressions, expression, row);
    return row;
}

uint32_t builder_term(Builder *builder, PackTerm term) {
    uint32_t row = 0;
    SHARE_ROW(builder, terms, term, row);
    return row;
}

uint32_t builder_cast(Builder *builder, PackCast cast) {
    uint32_t row = 0;
    SHARE_ROW(builder, casts, cast, row);
    return row;
}

// ---- The directory ----

static PackEntry entry_for(uint64_t key, uint32_t row) {
    return (PackEntry){(uint32_t)key, (uint32_t)(key >> 32), row};
}

uint64_t builder_key(Builder *builder, uint32_t space, Str name, uint32_t row) {
    uint64_t key = pack_key(space, name.data, name.length);
    LIST_PUSH(builder->arena, &builder->keys, entry_for(key, row));
    return key;
}

void builder_former_key(Builder *builder, uint32_t space, Str name, uint32_t row) {
    LIST_PUSH(builder->arena, &builder->former_keys,
              entry_for(pack_key(space, name.data, name.length), row));
}

void builder_former_keys(Builder *builder, uint32_t space, const StrList *names, uint32_t row) {
    for (size_t i = 0; i < names->count; i++) {
        builder_former_key(builder, space, names->items[i], row);
    }
}

// The first entry with a key keeps it.
static void enter_keys(Builder *builder, const PackEntry *keys, size_t count) {
    PackEntry *directory = builder->directory.items;
    size_t mask = builder->directory.count - 1;
    for (const PackEntry *key = keys; count > 0; key++, count--) {
        size_t slot = key->key_low & mask;
        while (directory[slot].row && (directory[slot].key_low != key->key_low ||
                                       directory[slot].key_high != key->key_high)) {
            slot = (slot + 1) & mask;
        }
        if (!directory[slot].row) {
            directory[slot] = *key;
        }
    }
}

Str builder_finish(Builder *builder, Arena *arena) {
    builder->directory.count = encode_table_size(builder->keys.count + builder->former_keys.count);
    builder->directory.items = ARENA_ARRAY(builder->arena, PackEntry, builder->directory.count);
    enter_keys(builder, builder->keys.items, builder->keys.count);
    enter_keys(builder, builder->former_keys.items, builder->former_keys.count);
    const Section sections[] = {
#define X(name, member, type, tag)                                                                 \
    {tag, PACK_SECTION_VERSION, builder->member.items, builder->member.count * sizeof(type),       \
     TABLE_##name != TABLE_STRINGS},
        PACK_TABLES(X)
#undef X
    };
    Str pack = encode_container(arena, PACK_MAGIC, PACK_FORMAT, sections, COUNT_OF(sections));
    if (pack.length == 0) {
        diagnostics_add(builder->diagnostics, &too_large, (Span){0},
                        "this story's pack would be larger than 4 GB");
    }
    return pack;
}
