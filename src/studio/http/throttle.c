// A leaky bucket for each key, in a table of fixed size.
#include "studio/http/throttle.h"

#include <math.h>

int throttle_wait(const Throttle *throttle, Str key, int tries, double now) {
    uint64_t hash = str_hash(key);
    for (size_t i = 0; i < THROTTLE_KEYS; i++) {
        if (throttle->entries[i].key == hash) {
            double owed = throttle->entries[i].clear_at - now;
            return (int)ceil(fmax(0, owed - (tries - 1) * THROTTLE_SECONDS_PER_TRY));
        }
    }
    return 0;
}

void throttle_count_failure(Throttle *throttle, Str key, double now) {
    // A full table forgets the key that owes least, so a flood of names cannot free a locked one.
    uint64_t hash = str_hash(key);
    struct ThrottleEntry *entry = &throttle->entries[0];
    for (size_t i = 0; i < THROTTLE_KEYS && entry->key != hash; i++) {
        struct ThrottleEntry *other = &throttle->entries[i];
        if (other->key == hash || other->clear_at < entry->clear_at) {
            entry = other;
        }
    }
    double from = entry->key == hash ? fmax(entry->clear_at, now) : now;
    *entry = (struct ThrottleEntry){hash, from + THROTTLE_SECONDS_PER_TRY};
}
