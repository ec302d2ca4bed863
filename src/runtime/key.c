// The frozen hash of names and ids.
#include "runtime/format.h"

uint64_t pack_key(uint32_t space, const char *name, size_t length) {
    bool ignores_case = (space == KEY_NODE || space == KEY_LINE) && length > 0 && name[0] != '@';
    uint64_t hash = hash_mix(space);
    for (size_t at = 0; at < length; at++) {
        uint8_t byte = (uint8_t)name[at];
        if (ignores_case && byte >= 'A' && byte <= 'Z') {
            byte = (uint8_t)(byte - 'A' + 'a');
        }
        hash = (hash ^ byte) * 0x100000001b3U;
    }
    hash = hash_mix(hash);
    return hash ? hash : 1;
}
