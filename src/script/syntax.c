// Finds things in a syntax tree, and walks it.
#include "script/syntax.h"

#include "base/buffer.h"

Node *node_next_part(const Node *part) {
    Node *each = part ? part->next : NULL;
    while (each && each->part != part->part) {
        each = each->next;
    }
    return each;
}

size_t node_count_parts(const Node *node, Part part) {
    size_t count = 0;
    for (const Node *each = node_part(node, part); each; each = node_next_part(each)) {
        count++;
    }
    return count;
}

Node *node_option(const Node *node, Option option) {
    Node *each = node_part(node, PART_OPTION);
    while (each && each->form != option) {
        each = node_next_part(each);
    }
    return each;
}

double node_option_number(const Node *node, Option option, double otherwise) {
    const Node *found = node_option(node, option);
    return found ? found->number : otherwise;
}

Str node_name(const Node *node) {
    const Node *name = node_part(node, PART_NAME);
    return name ? name->text : (Str){0};
}

Node *node_child(const Node *node, NodeKind kind) {
    Node *child = node ? node->body : NULL;
    while (child && child->kind != kind) {
        child = child->next;
    }
    return child;
}

Node *node_else(const Node *node) {
    Node *last = node ? node_last(node->branches) : NULL;
    return last && last->kind == NODE_ELSE ? last : NULL;
}

Node *node_before(const Node *node) {
    return node && node->previous && node->previous->next == node ? node->previous : NULL;
}

Node *node_last(const Node *first) {
    return first ? first->previous : NULL;
}

Node *node_enclosing(const Node *node, NodeKind kind) {
    while (node && node->kind != kind) {
        node = node->parent;
    }
    return (Node *)node;
}

Node *node_row(const Node *node) {
    while (node && node->part > PART_BRANCH) {
        node = node->parent;
    }
    return (Node *)node;
}

Node *node_declaration(const Node *node) {
    while (node && node->parent && node->parent->kind != NODE_FILE) {
        node = node->parent;
    }
    return node && node->parent ? (Node *)node : NULL;
}

Node *node_walk_past(const Node *node, const Node *root) {
    for (; node && node != root; node = node->parent) {
        if (node->next) {
            return node->next;
        }
        const Node *parent = node->parent;
        if (parent && node->part > PART_BRANCH && parent->body) {
            return parent->body;
        }
        if (parent && node->part != PART_BRANCH && parent->branches) {
            return parent->branches;
        }
    }
    return NULL;
}

Node *node_walk_rows(const Node *node, const Node *root) {
    if (node && (node->body || node->branches)) {
        return node->body ? node->body : node->branches;
    }
    return node_walk_past(node, root);
}

Node *node_walk(const Node *node, const Node *root) {
    return node && node->parts ? node->parts : node_walk_rows(node, root);
}

static bool holds_offset(const Node *node, size_t offset) {
    return node->span.start <= offset && offset <= node->span.end;
}

Node *node_at(const Node *file, size_t offset) {
    Node *found = node_walk_rows(file, file);
    while (found && (found->kind == NODE_MENU || !holds_offset(found, offset))) {
        found = node_walk_rows(found, file);
    }
    for (Node *outer = NULL; found != outer;) {
        outer = found;
        for (Node *part = outer->parts; part; part = part->next) {
            if (holds_offset(part, offset)) {
                found = part;
            }
        }
    }
    return found;
}

static bool comment_allows(const Comment *comment, Str code) {
    Str rest = str_trim(comment->text);
    if ((comment->kind != COMMENT_ABOVE && comment->kind != COMMENT_TRAILING) ||
        !str_take_prefix(&rest, STR("allow:"))) {
        return false;
    }
    for (Str field; str_next_field(&rest, ',', &field);) {
        // A reason may follow the code.
        Str word;
        Str reason;
        str_cut(str_trim(field), ' ', &word, &reason);
        if (str_equal(word, code)) {
            return true;
        }
    }
    return false;
}

bool node_allows(const Node *node, Str code) {
    for (; node; node = node->parent) {
        for (const Comment *comment = node->comments; comment; comment = comment->next) {
            if (comment_allows(comment, code)) {
                return true;
            }
        }
    }
    return false;
}

Str node_notes(Arena *arena, const Node *node) {
    Buffer out = {.arena = arena};
    for (const Comment *each = node ? node->comments : NULL; each; each = each->next) {
        if (each->kind == COMMENT_NOTE) {
            buffer_add_c(&out, out.length > 0 ? "\n" : "");
            buffer_add(&out, str_trim(each->text));
        }
    }
    return buffer_str(&out);
}
