// The findings of `wilco check`: what is legal in a story, but is probably not what was meant.
// docs/checks.md describes each.
#ifndef WILCO_ANALYSIS_CHECKS_H
#define WILCO_ANALYSIS_CHECKS_H

#include "project/project.h"

// Adds a warning for each finding that no `// allow:` comment covers. A project with errors gets
// none, since what an error hides would look unused. The project is only read; the time taken is
// nearly linear in its size.
void checks_run(const Project *project, Diagnostics *findings);

// Whether a code is that of a finding, which a comment can allow.
bool checks_can_allow(const char *code);

#endif
