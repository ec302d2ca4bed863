// Makes nodes and links them into a tree.
#include "script/syntax.h"

#include "base/buffer.h"
#include "base/unicode.h"

Node *node_new(Arena *arena, NodeKind kind, Span span) {
    Node *node = ARENA_NEW(arena, Node);
    node->kind = (uint8_t)kind;
    node->span = span;
    return node;
}

static Node **list_of(Node *parent, Part part) {
    if (part == PART_BODY) {
        return &parent->body;
    }
    return part == PART_BRANCH ? &parent->branches : &parent->parts;
}

Node *node_add(Node *parent, Part part, Node *child) {
    if (!child) {
        return NULL;
    }
    Node **first = list_of(parent, part);
    parent->had |= (1U << part) & 0xFFFFFFU;
    child->parent = parent;
    child->part = (uint8_t)part;
    child->next = NULL;
    if (*first) {
        child->previous = (*first)->previous;
        child->previous->next = child;
    } else {
        *first = child;
    }
    (*first)->previous = child;
    return child;
}

Node *node_append_row(Arena *arena, Node *parent, Node *row) {
    if ((row->kind == NODE_CHOICE || row->kind == NODE_OFFER) && parent->kind != NODE_MENU) {
        Node *last = node_last(parent->body);
        if (!last || last->kind != NODE_MENU) {
            last = node_add(parent, PART_BODY, node_new(arena, NODE_MENU, row->span));
        }
        parent = last;
    }
    return node_add(parent, PART_BODY, row);
}

Node *node_append(Arena *arena, Node *parent, NodeKind kind, Span span) {
    return node_append_row(arena, parent, node_new(arena, kind, span));
}

void node_remove(Node *node) {
    if (!node->parent) {
        return;
    }
    Node **first = list_of(node->parent, node->part);
    (node->next ? node->next : *first)->previous = node->previous;
    if (*first == node) {
        *first = node->next;
    } else {
        node->previous->next = node->next;
    }
    node->parent = node->next = node->previous = NULL;
}

static Node *copy_alone(Arena *arena, const Node *node) {
    Node *copy = node_new(arena, node->kind, node->span);
    copy->form = node->form;
    copy->flags = (uint8_t)(node->flags & ~NODE_DERIVED_ID);
    copy->text = node->text;
    copy->number = node->number;
    Comment **tail = &copy->comments;
    for (const Comment *comment = node->comments; comment; comment = comment->next) {
        *tail = arena_copy(arena, comment, sizeof *comment);
        tail = &(*tail)->next;
    }
    return copy;
}

Node *node_copy(Arena *arena, const Node *node) {
    if (!node) {
        return NULL;
    }
    Node *root = copy_alone(arena, node);
    const Node *original = node;
    Node *copy = root;
    for (const Node *next = node_walk(node, node); next; next = node_walk(next, node)) {
        for (; original != next->parent; original = original->parent) {
            copy = copy->parent;
        }
        copy = node_add(copy, next->part, copy_alone(arena, next));
        original = next;
    }
    return root;
}

Node *node_new_name(Arena *arena, Str name, Span span) {
    Node *node = node_new(arena, NODE_NAME, span);
    node->text = name;
    return node;
}

Node *node_new_string(Arena *arena, Str text, Span span) {
    Node *node = node_new(arena, NODE_STRING, span);
    node->text = text;
    return node;
}

Node *node_new_number(Arena *arena, double number, Span span) {
    Node *node = node_new(arena, NODE_NUMBER, span);
    node->number = number;
    return node;
}

Node *node_new_bool(Arena *arena, bool value, Span span) {
    Node *node = node_new(arena, NODE_BOOL, span);
    node->number = value;
    return node;
}

// A reader may join pieces from different files, or in any order.
static Span span_across(Span first, Span last) {
    if (first.source == last.source && last.end > first.end) {
        first.end = last.end;
    }
    return first;
}

Node *node_new_member(Arena *arena, Node *owner, Str name, Span span) {
    Node *node = node_new(arena, NODE_MEMBER, span);
    node_add(node, PART_OWNER, owner);
    node_add_name(arena, node, PART_NAME, name);
    return node;
}

Node *node_new_unary(Arena *arena, Operator form, Node *value) {
    Node *node = node_new(arena, NODE_UNARY, value->span);
    node->form = (uint8_t)form;
    node_add(node, PART_VALUE, value);
    return node;
}

Node *node_new_binary(Arena *arena, Operator form, Node *left, Node *right) {
    Node *node = node_new(arena, NODE_BINARY, span_across(left->span, right->span));
    node->form = (uint8_t)form;
    node_add(node, PART_LEFT, left);
    node_add(node, PART_RIGHT, right);
    return node;
}

Node *node_join(Arena *arena, NodeKind kind, Node *left, Node *right) {
    if (!left || !right) {
        return left ? left : right;
    }
    Node *chain = left;
    if (left->kind != kind || (left->flags & NODE_PARENTHESISED)) {
        chain = node_new(arena, kind, left->span);
        node_add(chain, PART_ITEM, left);
    }
    node_add(chain, PART_ITEM, right);
    chain->span = span_across(chain->span, right->span);
    return chain;
}

Node *node_new_text(Arena *arena, Str text, Span span) {
    Node *node = node_new(arena, NODE_TEXT, span);
    if (text.length > 0) {
        node_add(node, PART_ITEM, node_new(arena, NODE_LITERAL, span))->text = text;
    }
    return node;
}

Node *node_add_name(Arena *arena, Node *parent, Part part, Str name) {
    return node_add(parent, part, node_new_name(arena, name, parent->span));
}

Node *node_add_option(Arena *arena, Node *parent, Option option) {
    Node *node = node_add(parent, PART_OPTION, node_new(arena, NODE_OPTION, parent->span));
    node->form = (uint8_t)option;
    return node;
}

// A tag is one word that starts with a letter; anything else would print as text.
static Str legal_tag(Arena *arena, Str tag) {
    Buffer out = {.arena = arena};
    for (size_t at = 0; at < tag.length;) {
        uint32_t c = unicode_next(tag, &at);
        if (out.length == 0 && !unicode_is_letter(c)) {
            buffer_add_c(&out, "tag_");
        }
        buffer_add_code_point(&out, unicode_is_space(c) || c == '{' || c == '}' ? '_' : c);
    }
    return out.length > 0 ? buffer_str(&out) : STR("tag_");
}

Node *node_add_tag(Arena *arena, Node *parent, Str tag) {
    Node *node = node_add(parent, PART_TAG, node_new(arena, NODE_TAG, parent->span));
    node->text = legal_tag(arena, tag);
    return node;
}

Node *node_append_line(Arena *arena, Node *parent, Str speaker, Str text, Span span) {
    Node *line = node_append(arena, parent, NODE_LINE, span);
    node_add_name(arena, line, PART_SPEAKER, speaker);
    node_add(line, PART_TEXT, node_new_text(arena, text, span));
    return line;
}

Comment *node_add_comment(Arena *arena, Node *node, CommentKind kind, Str text) {
    Comment **tail = &node->comments;
    while (*tail) {
        tail = &(*tail)->next;
    }
    *tail = ARENA_NEW(arena, Comment);
    **tail = (Comment){.kind = kind, .text = text, .span = node->span};
    return *tail;
}
