// Writes a file of another format as a script.
#include "project/project.h"

#include "script/print.h"

Str project_convert(Arena *arena, const ProjectFile *file) {
    // A script cannot say "only if nobody else is", so the spare player is left out if anybody is.
    for (Node *node = file->tree->body; node; node = node->next) {
        const Symbol *symbol = node->symbol;
        if ((node->flags & NODE_SPARE_PLAYER) && !(symbol && (symbol->flags & SYMBOL_PLAYER)) &&
            node_option(node, OPTION_PLAYER)) {
            node_remove(node_option(node, OPTION_PLAYER));
        }
    }
    return script_print(arena, file->tree, 0, PRINT_IDS);
}
