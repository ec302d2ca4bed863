// Builds the small stories that the compiler's tests are made of. All lasts until the test ends.
#ifndef WILCO_TESTS_COMPILER_STORIES_H
#define WILCO_TESTS_COMPILER_STORIES_H

#include "compiler/compiler.h"
#include "story/story.h"
#include "support/support.h"
#include "wilco.h"

// These fail the test on any error. The script's path is "tale/story.wilco".
Story *stories_bind(const char *script);
Str stories_compile(const Story *story);
wilco_pack *stories_open_pack(Str bytes);
wilco_language *stories_open_language(Str bytes);
wilco_world *stories_create_world(const wilco_pack *pack, wilco_options options);

#endif
