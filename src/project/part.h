// Helps someone who names one file or subfolder of a story, and is told of names that are missing.
#ifndef WILCO_PROJECT_PART_H
#define WILCO_PROJECT_PART_H

#include "project/project.h"

// If the story around this project declares the names that it lacks, makes that each error's fix.
void part_point_to_whole(Project *project);

#endif
