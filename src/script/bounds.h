// The limits of the language. A script past one is refused, so nothing downstream has to check.
#ifndef WILCO_SCRIPT_BOUNDS_H
#define WILCO_SCRIPT_BOUNDS_H

enum {
    SCRIPT_MAX_PARAMETERS = 16,          // of an event, command, query, action or task
    SCRIPT_MAX_ROLES = 16,               // of one rule
    SCRIPT_MAX_CUES = 64,                // under one line
    SCRIPT_MAX_CHOICES = 256,            // in one menu, offers included
    SCRIPT_MAX_BLOCK_DEPTH = 100,        // levels of indentation
    SCRIPT_MAX_EXPRESSION_DEPTH = 64,    // defines expanded; a chain of `and` or `or` is one level
    SCRIPT_MAX_EXPRESSION_SIZE = 100000, // values and operators, defines expanded
    SCRIPT_MAX_TEXT_DEPTH = 8,           // plural and select forms inside one another
    SCRIPT_MAX_KIND_DEPTH = 64,          // kinds within kinds
    SCRIPT_MAX_NAME_BYTES = 255,         // of a name or an id
    SCRIPT_MAX_SECONDS = 1000000000,     // of a duration in an option or a cue
    SCRIPT_MAX_PRIORITY = 1000000,       // either side of zero
};

#endif
