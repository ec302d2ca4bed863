// Timing, checking and reporting for the workloads.
#include "bench.h"

#include "base/buffer.h"
#include "runtime/container.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double bench_clock(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

void bench_race(Contender *contenders, size_t count, int rounds) {
    for (int round = 0; round < rounds; round++) {
        for (Contender *contender = contenders; contender < contenders + count; contender++) {
            double start = bench_clock();
            contender->run(contender->context);
            double seconds = bench_clock() - start;
            if (round == 0 || seconds < contender->seconds) {
                contender->seconds = seconds;
            }
        }
    }
}

void bench_check(bool is_right, const char *format, ...) {
    if (is_right) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    fputs("wrong answer: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

uint32_t bench_random(uint64_t *seed, uint32_t bound) {
    return (uint32_t)(hash_mix(++*seed) % bound);
}

static void add_text(Buffer *out, const char *key, const char *text) {
    if (text) {
        buffer_printf(out, ",\"%s\":", key);
        buffer_add_json_string(out, str_from(text));
    }
}

static void add_number(Buffer *out, const char *key, double number) {
    if (number > 0) {
        buffer_printf(out, ",\"%s\":%.6g", key, number);
    }
}

void bench_report(Row row) {
    Buffer out = {.arena = arena_create()};
    buffer_printf(&out, "{\"value\":%.6g", row.value);
    add_text(&out, "what", row.what);
    add_text(&out, "unit", row.unit);
    add_text(&out, "beside", row.beside);
    add_number(&out, "other", row.other);
    add_number(&out, "times_as_fast", row.times_as_fast);
    add_number(&out, "times_the_cost", row.times_the_cost);
    add_number(&out, "limit", row.limit);
    printf("%s}\n", out.data);
    fflush(stdout);
    arena_destroy(out.arena);
}
