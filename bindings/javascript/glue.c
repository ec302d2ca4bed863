// What JavaScript cannot do through wilco.h alone: give the runtime a function to call. It also
// pins the sizes of the structs that src/memory.js and its callers read by offset.
#include "wilco.h"

#ifdef __wasm__
#define IMPORTED(name) __attribute__((import_module("game"), import_name(name)))
#define EXPORTED(name) __attribute__((export_name(name)))
_Static_assert(sizeof(wilco_value) == 40 && sizeof(wilco_event) == 32, "see src/memory.js");
_Static_assert(sizeof(wilco_choice) == 20 && sizeof(wilco_note) == 296, "see src/memory.js");
_Static_assert(offsetof(wilco_output, values) == 124, "see src/outputs.js");
_Static_assert(offsetof(wilco_info, text) == 44, "see src/names.js");
#else
#define IMPORTED(name)
#define EXPORTED(name)
#endif

IMPORTED("answer")
void glue_answer(void *context, const wilco_world *world, wilco_name query,
                 const wilco_value *arguments, uint32_t count, wilco_value *answer);

EXPORTED("glue_create")
wilco_result glue_create(const wilco_pack *pack, const wilco_languages *languages, int32_t pace,
                         uint64_t seed, uint32_t reading_speed, void *context, wilco_world **world);

wilco_result glue_create(const wilco_pack *pack, const wilco_languages *languages, int32_t pace,
                         uint64_t seed, uint32_t reading_speed, void *context,
                         wilco_world **world) {
    wilco_options options = {.size = sizeof options,
                             .pace = pace,
                             .seed = seed,
                             .reading_speed = reading_speed,
                             .languages = *languages,
                             .query = glue_answer,
                             .query_context = context};
    return wilco_create(pack, &options, world);
}
