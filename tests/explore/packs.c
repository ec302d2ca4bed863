// Builds stories for the explorer's tests.
#include "packs.h"

#include "../compiler/stories.h"
#include "../runtime/tales.h"

wilco_pack *packs_of_script(const char *script) {
    return stories_open_pack(stories_compile(stories_bind(script)));
}

const char *packs_write_tale(uint64_t seed) {
    return tale_write(seed, seed % 2);
}
