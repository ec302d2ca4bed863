// Slows the guessing of passwords: each key has a few tries, and gets them back with time.
#ifndef WILCO_STUDIO_HTTP_THROTTLE_H
#define WILCO_STUDIO_HTTP_THROTTLE_H

#include "base/str.h"

enum {
    THROTTLE_KEYS = 4096,
    THROTTLE_TRIES_PER_NAME = 5, // From one address.
    THROTTLE_TRIES_PER_NAME_IN_ALL = 30,
    THROTTLE_TRIES_PER_ADDRESS = 30,
    THROTTLE_SECONDS_PER_TRY = 60,
};

// Zeroed, nobody has tried. It belongs to one thread at a time.
typedef struct Throttle {
    struct ThrottleEntry {
        uint64_t key;
        double clear_at; // When all its tries will be back.
    } entries[THROTTLE_KEYS];
} Throttle;

// The seconds until `key` may try again; 0 if it may now.
int throttle_wait(const Throttle *throttle, Str key, int tries, double now);
void throttle_count_failure(Throttle *throttle, Str key, double now);

#endif
