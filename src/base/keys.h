// Waiting for the keyboard without stopping the clock. A port replaces keys_posix.c.
#ifndef WILCO_BASE_KEYS_H
#define WILCO_BASE_KEYS_H

#include <stdbool.h>

enum { KEYS_NONE = -1, KEYS_ENDED = -2 };

// Whether standard input has something to read, or comes to within that time.
bool keys_waiting(int timeout_ms);

// The next byte of standard input, unbuffered. KEYS_NONE if none came in time, or a signal did.
int keys_read(int timeout_ms);

#endif
