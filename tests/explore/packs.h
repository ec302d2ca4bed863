// Stories as open packs, for tests that see the runtime's own names and so cannot see the parser's.
#ifndef WILCO_TESTS_EXPLORE_PACKS_H
#define WILCO_TESTS_EXPLORE_PACKS_H

#include "support/support.h"
#include "wilco.h"

// These last until the test ends.
wilco_pack *packs_of_script(const char *script);

// A random story that uses the whole language.
const char *packs_write_tale(uint64_t seed);

#endif
