// A set of `.play` tests: finding them, running each against its story, and reporting on them.
#ifndef WILCO_PLAYER_SUITE_H
#define WILCO_PLAYER_SUITE_H

#include "player/stage.h"

typedef enum TestVerdict {
    TEST_PASSED,
    TEST_FAILED,
    TEST_UPDATED,
    TEST_BROKEN, // It could not be run, or not be updated.
} TestVerdict;

typedef struct Test {
    const char *path;
    const char *story;
    TestVerdict verdict;
    uint32_t line; // Of the first difference.
    Str detail;    // The diff, or what is broken; whole lines.
    double seconds;
} Test;

typedef struct Suite {
    Arena *arena;
    bool update;
    bool round_trip;
    bool colour; // In `detail`.
    LIST(Test) tests;

    // Optional. `prepare` may set a listener, to measure coverage, say.
    void (*prepare)(void *context, const Stage *stage, const Test *test, PlayerOptions *options);
    void (*finished)(void *context, const Test *test);
    void *context;
} Suite;

// Adds a test, or all in a folder, or those beside a script that are written for it. False, with
// `error` set, if there are none.
bool suite_add(Suite *suite, const char *path, Str *error);

// Each story is built once for all of its tests.
void suite_run(Suite *suite);

size_t suite_count(const Suite *suite, TestVerdict verdict);

// The results as JUnit XML.
Str suite_junit(const Suite *suite);

#endif
