// Opens a pack, and finds things in it by name.
#include "runtime/pack.h"

static bool host_is_little_endian(void) {
    const uint32_t one = 1;
    return *(const uint8_t *)&one == 1;
}

static wilco_result pack_table(wilco_pack *pack, PackTable table, uint32_t tag, size_t row_size,
                               const void **rows) {
    Reader section;
    uint32_t version = container_section(pack->bytes, tag, &section);
    size_t length = (size_t)(section.end - section.at);
    if (version > PACK_SECTION_VERSION) {
        return WILCO_TOO_NEW;
    }
    if (version == 0 || length == 0 || length % row_size != 0) {
        return WILCO_DAMAGED;
    }
    if (table != TABLE_STRINGS && !host_is_little_endian()) {
        uint8_t *words = (uint8_t *)pack->copy + (section.at - pack->bytes);
        for (size_t at = 0; at < length; at += 4) {
            uint32_t word = bytes_load32(words + at);
            memcpy(words + at, &word, 4);
        }
    }
    pack->counts[table] = (uint32_t)(length / row_size);
    *rows = section.at;
    return WILCO_OK;
}

static wilco_result pack_read(wilco_pack *pack) {
    if (!host_is_little_endian() || (uintptr_t)pack->bytes % 4 != 0) {
        pack->copy = memory_allocate(&pack->allocator, pack->size);
        if (!pack->copy) {
            return WILCO_NO_MEMORY;
        }
        memcpy(pack->copy, pack->bytes, pack->size);
        pack->bytes = (const uint8_t *)pack->copy;
    }
    wilco_result result = WILCO_OK;
    const void *rows = NULL;
#define X(name, member, type, tag)                                                                 \
    result = result ? result : pack_table(pack, TABLE_##name, tag, sizeof(type), &rows);           \
    pack->member = (const type *)rows;
    PACK_TABLES(X)
#undef X
    if (result) {
        return result;
    }
    result = pack_validate(pack) ? pack_survey(pack) : WILCO_DAMAGED;
    return result || index_build(&pack->index, pack) ? result : WILCO_NO_MEMORY;
}

wilco_result wilco_pack_open(const void *bytes, size_t size, const wilco_allocator *allocator,
                             wilco_pack **pack) {
    if (!pack) {
        return WILCO_INVALID;
    }
    *pack = NULL;
    wilco_result result =
        bytes ? container_check(bytes, size, PACK_MAGIC, PACK_FORMAT) : WILCO_INVALID;
    if (result) {
        return result;
    }
    wilco_pack *opened = (wilco_pack *)memory_allocate(allocator, sizeof *opened);
    if (!opened) {
        return WILCO_NO_MEMORY;
    }
    memset(opened, 0, sizeof *opened);
    if (allocator) {
        opened->allocator = *allocator;
    }
    opened->bytes = (const uint8_t *)bytes;
    opened->size = size;
    opened->checksum = bytes_load64(opened->bytes + 16);
    result = pack_read(opened);
    if (result) {
        wilco_pack_close(opened);
        return result;
    }
    *pack = opened;
    return WILCO_OK;
}

void wilco_pack_close(wilco_pack *pack) {
    if (!pack) {
        return;
    }
    wilco_allocator allocator = pack->allocator;
    memory_release(&allocator, pack->index.memory, pack->index.size);
    memory_release(&allocator, pack->mark_memory, pack->mark_memory_size);
    memory_release(&allocator, pack->survey, pack->survey_size);
    memory_release(&allocator, pack->copy, pack->size);
    memory_release(&allocator, pack, sizeof *pack);
}

uint32_t pack_find_bits(const wilco_pack *pack, uint64_t key, uint64_t mask, PackTable table) {
    uint32_t last = pack->counts[TABLE_DIRECTORY] - 1;
    for (uint32_t at = (uint32_t)key & last;; at = (at + 1) & last) {
        const PackEntry *entry = &pack->directory[at];
        uint64_t found = pack_join(entry->key_low, entry->key_high);
        if (found == 0) {
            return 0;
        }
        if (((found ^ key) & mask) == 0) {
            return entry->row < pack->counts[table] ? entry->row : 0;
        }
    }
}

uint32_t pack_find_key(const wilco_pack *pack, uint64_t key, PackTable table) {
    return pack_find_bits(pack, key, UINT64_MAX, table);
}

uint32_t pack_find(const wilco_pack *pack, uint32_t space, const char *name, size_t length) {
    uint64_t key = pack_key(space, name, length);
    switch (space) {
    case KEY_NODE:
        return pack_find_key(pack, key, TABLE_NODES);
    case KEY_LINE:
        return pack_find_key(pack, key, TABLE_LINES);
    case KEY_ENTITY:
        return pack_find_key(pack, key, TABLE_ENTITIES);
    case KEY_TEXT:
    case KEY_PHRASE:
        return pack_find_key(pack, key, TABLE_TEXTS);
    case KEY_DEFINE:
        return pack_find_key(pack, key, TABLE_DEFINES);
    default: {
        uint32_t row = pack_find_key(pack, key, TABLE_NAMES);
        return pack->names[row].sort == space ? row : 0;
    }
    }
}

bool pack_kind_within(const wilco_pack *pack, uint32_t kind, uint32_t wider) {
    while (kind > wider) {
        kind = pack->kinds[kind].parent;
    }
    return kind == wider && kind != 0;
}

RowList pack_event_parameters(const wilco_pack *pack, uint32_t event) {
    return pack_list(pack, pack->names[pack->events[event].name].parameters);
}
