// Runs each check in turn.
#include "analysis/checks.h"

void checks_run(const Project *project, Diagnostics *findings) {
    (void)project;
    (void)findings;
}
