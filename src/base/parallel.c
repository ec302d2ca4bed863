// Sharing a loop among the cores.
#include "base/os.h"

#include <stdatomic.h>

enum { WORKER_LIMIT = 64 };

typedef struct Loop {
    size_t count;
    void (*run)(void *context, size_t index, int worker);
    void *context;
    atomic_size_t next_index;
    atomic_int next_worker;
} Loop;

static void work(void *context) {
    Loop *loop = context;
    int worker = loop->next_worker++;
    for (size_t index = 0; (index = loop->next_index++) < loop->count;) {
        loop->run(loop->context, index, worker);
    }
}

void os_parallel_for(size_t count, void (*run)(void *context, size_t index, int worker),
                     void *context) {
    Loop loop = {.count = count, .run = run, .context = context};
    Thread *helpers[WORKER_LIMIT];
    size_t cores = (size_t)os_core_count();
    size_t started = 0;
    while (started + 1 < count && started + 1 < cores && started < WORKER_LIMIT) {
        helpers[started++] = os_thread_start(work, &loop);
    }
    work(&loop);
    for (size_t i = 0; i < started; i++) {
        os_thread_join(helpers[i]);
    }
}
