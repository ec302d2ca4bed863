// Finds what is heard just before and just after each line, for actors and translators.
//
// Neighbours follow the flow of the script, not the file: the variants of a pick and the branches
// of a menu do not answer each other.
#include "lines/context.h"

enum { MOST_STEPS = 64 }; // statements looked through before a line counts as having no neighbour

typedef struct Search {
    const Line *const *by_place; // parallel to the story's places
    bool forwards;
    int steps;
    bool ended;
} Search;

static const Node *step(const Search *search, const Node *node) {
    return search->forwards ? node->next : node_before(node);
}

static const Line *line_of(const Search *search, const Node *node) {
    if (node->kind == NODE_REUSE) {
        node = node->symbol ? node->symbol->declaration : NULL;
    }
    return node && node->identity ? search->by_place[node->identity->index] : NULL;
}

static const Line *nearest_in(Search *search, const Node *node);

// Looks through a node and its siblings.
static const Line *nearest_from(Search *search, const Node *node) {
    for (; node && !search->ended; node = step(search, node)) {
        const Line *line = nearest_in(search, node);
        if (line) {
            return line;
        }
    }
    return NULL;
}

static const Line *nearest_in_body(Search *search, const Node *node) {
    if (!node || !node->body) {
        return NULL;
    }
    return nearest_from(search, search->forwards ? node->body : node_last(node->body));
}

static const Line *nearest_in(Search *search, const Node *node) {
    search->ended = ++search->steps > MOST_STEPS;
    bool in_flow = node_is_statement(node) || node->kind == NODE_CHOICE || node->kind == NODE_GROUP;
    if (search->ended || !in_flow) {
        return NULL;
    }
    const Line *own = line_of(search, node);
    if (search->forwards && node->kind >= NODE_GOTO && node->kind <= NODE_END) {
        const Line *line = nearest_in_body(search, node->symbol ? node->symbol->declaration : NULL);
        search->ended |= node->kind != NODE_CALL;
        return line;
    }
    const Line *inner = own && search->forwards ? NULL : nearest_in_body(search, node);
    return inner ? inner : own;
}

static const Line *find_neighbour(const Line *const *by_place, const Node *node, bool forwards) {
    Search search = {.by_place = by_place, .forwards = forwards};
    const Line *line = forwards ? nearest_in_body(&search, node) : NULL;
    for (; !line && !search.ended && node->parent; node = node->parent) {
        const Node *parent = node->parent;
        if (node->part == PART_BODY && parent->kind != NODE_PICK && parent->kind != NODE_MENU) {
            line = nearest_from(&search, step(&search, node));
        }
        if (!line && !forwards && parent->kind == NODE_CHOICE) {
            line = line_of(&search, parent);
        }
        search.ended |= parent->kind < NODE_LINE;
    }
    return line;
}

void lines_link_neighbours(LineTable *table) {
    Arena *scratch = arena_create();
    const Line **by_place = ARENA_ARRAY(scratch, const Line *, table->story->places.count);
    for (size_t i = 0; i < table->count; i++) {
        const Node *node = table->lines[i].piece->node;
        if (node && node->identity) {
            by_place[node->identity->index] = &table->lines[i];
        }
    }
    for (size_t i = 0; i < table->count; i++) {
        Line *line = &table->lines[i];
        if (line->piece->kind == PIECE_LINE || line->piece->kind == PIECE_CHOICE) {
            line->before = find_neighbour(by_place, line->piece->node, false);
            line->after = find_neighbour(by_place, line->piece->node, true);
        }
    }
    arena_destroy(scratch);
}
