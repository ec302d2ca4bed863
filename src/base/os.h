// What Wilco needs from the operating system. A port replaces os_posix.c and os_files_posix.c.
#ifndef WILCO_BASE_OS_H
#define WILCO_BASE_OS_H

#include "base/arena.h"
#include "base/str.h"

#include <stdio.h>

// Call first in main. Makes a write past a file size limit fail, where it would kill the program.
void os_start(void);

// Seconds from an arbitrary start; never goes back.
double os_clock(void);
// Milliseconds since 1970.
int64_t os_time_ms(void);
// May return early once a stop is requested.
void os_sleep_ms(uint32_t milliseconds);
// Bytes from the system's secure generator.
void os_random(void *bytes, size_t size);
// The most memory that the process has held, in bytes.
size_t os_peak_memory(void);

// Zeroed memory in pages of this size, if the system has them: they take 512 times fewer faults to
// fill. `size` must be a multiple of it. NULL if there is no more.
enum { OS_LARGE_PAGE = 2 << 20 };
void *os_map_large_pages(size_t size);
void os_unmap_large_pages(void *memory, size_t size);

bool os_is_terminal(FILE *stream);
// A terminal that is not "dumb", and NO_COLOR is not set.
bool os_wants_colour(FILE *stream);
// In cells; 80 if it is not a terminal.
int os_terminal_width(FILE *stream);

// From now on Ctrl-C and a request to terminate only make os_stop_requested true, and writing to
// a closed pipe or socket fails instead of ending the program.
void os_catch_stop(void);
bool os_stop_requested(void);

typedef struct ProcessResult {
    int status; // The exit status, or 128 plus the signal that ended it.
    Str output;
    Str errors;
} ProcessResult;

// Runs a program, found on the PATH, with a NULL-terminated argument vector and no shell. Feeds it
// `input` and waits for it to end. False, with `error` set, only if it could not be started.
bool os_run(Arena *arena, const char *const *arguments, Str input, ProcessResult *result,
            Str *error);

typedef int64_t Process; // Never zero.

// The same, but it neither waits nor listens. Every process that starts must be stopped.
bool os_process_start(Arena *arena, const char *const *arguments, Process *process, Str *error);
// Returns the exit status if it had ended by itself. Otherwise ends it, and returns -1.
int os_process_stop(Process process);

// The cores that this process may use; at least 1.
int os_core_count(void);

typedef struct Thread Thread;
typedef struct Mutex Mutex;
typedef struct Condition Condition;

// These abort with a message if the system has no room for another.
Thread *os_thread_start(void (*run)(void *context), void *context);
// Waits for the thread to end, and frees it.
void os_thread_join(Thread *thread);

Mutex *os_mutex_create(void);
void os_mutex_destroy(Mutex *mutex);
void os_mutex_lock(Mutex *mutex);
void os_mutex_unlock(Mutex *mutex);

Condition *os_condition_create(void);
void os_condition_destroy(Condition *condition);
// Waits, with the mutex held, for a wake or the timeout. May also return for no reason.
void os_condition_wait(Condition *condition, Mutex *mutex, uint32_t timeout_ms);
void os_condition_wake_all(Condition *condition);

// Calls `run` for each index below `count`, on all cores, and waits. `worker` is below
// os_core_count(), and no two calls with the same worker overlap: use it to pick an arena.
void os_parallel_for(size_t count, void (*run)(void *context, size_t index, int worker),
                     void *context);

#endif
