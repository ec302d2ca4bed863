// Walks a pack's tree. Where a script goes next depends on the statement alone, never on a stack of
// blocks, which is why a save can name a statement and go on from it wherever it has moved.
#include "runtime/pack.h"

uint32_t tree_part(const wilco_pack *pack, uint32_t node, uint32_t op) {
    EACH_PART(pack, node, part) {
        if (pack->nodes[part].op == op) {
            return part;
        }
    }
    return 0;
}

// Whether a script carries on below this node when its block ends.
static bool tree_falls_through(const wilco_pack *pack, uint32_t node) {
    uint32_t op = pack->nodes[node].op;
    return op > PACK_BEFORE_STATEMENTS || op == PACK_ELSE || op == PACK_CHOICE;
}

uint32_t tree_find_after(const wilco_pack *pack, uint32_t node) {
    const PackNode *row = &pack->nodes[node];
    const PackNode *parent = &pack->nodes[row->parent];
    if (row->op > PACK_BEFORE_STATEMENTS && parent->op != PACK_PICK && row->end < parent->end &&
        tree_is_statement(pack, row->end)) {
        return row->end;
    }
    return tree_after_block(pack, row->parent);
}

uint32_t tree_after_block(const wilco_pack *pack, uint32_t owner) {
    if (pack->nodes[owner].op == PACK_WHILE) {
        return owner;
    }
    return tree_falls_through(pack, owner) ? tree_after(pack, owner) : 0;
}

uint32_t tree_enter(const wilco_pack *pack, uint32_t owner) {
    EACH_CHILD(pack, owner, child) {
        if (tree_is_statement(pack, child)) {
            return child;
        }
    }
    return tree_after_block(pack, owner);
}

uint32_t tree_else(const wilco_pack *pack, uint32_t node) {
    uint32_t otherwise = tree_part(pack, node, PACK_ELSE);
    return otherwise ? tree_enter(pack, otherwise) : tree_after(pack, node);
}

const char *tree_name(const wilco_pack *pack, uint32_t node) {
    const PackNode *row = &pack->nodes[node];
    bool named = pack_node_operands(row->op)[2] == 's';
    return pack_string(pack, named ? row->c : row->id);
}

uint32_t tree_cast(const wilco_pack *pack, uint32_t routine) {
    const PackNode *row = &pack->nodes[routine];
    return pack_node_operands(row->op)[1] == 'c' ? row->b : 0;
}

RowList tree_parameters(const wilco_pack *pack, uint32_t routine) {
    const PackNode *row = &pack->nodes[routine];
    if (row->op == PACK_ACTION) {
        return pack_list(pack, pack->names[row->a].parameters);
    }
    return pack_list(pack, row->op == PACK_TASK ? row->a : 0);
}
