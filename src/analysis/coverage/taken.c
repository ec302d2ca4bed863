// The one part of coverage that looks inside the runtime.
#include "analysis/coverage/taken.h"

#include "runtime/world.h"

static void pass_on(void *context, ProbeNote note, uint32_t node, uint32_t other) {
    const TakenWatch *watch = context;
    (void)other;
    if (note == PROBE_TAKEN) {
        watch->hear(watch->context,
                    pack_string(watch->world->pack, world_node(watch->world, node)->id));
    }
}

void taken_watch(TakenWatch *watch) {
    watch->world->probe = (Probe){.context = watch, .note = pass_on};
}
