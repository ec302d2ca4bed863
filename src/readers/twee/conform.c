// Fits Twine's loosely typed expressions to the script's types.
#include "readers/twee/expression.h"

static Type type_or_bool(const Inference *inference, const Reader *reader, const Node *expression) {
    Type type = inference_type(inference, reader, expression);
    return type == TYPE_UNKNOWN ? TYPE_BOOL : type;
}

static Type operand_type(const Inference *inference, const Reader *reader, const Node *expression) {
    if (expression->kind == NODE_BINARY &&
        (expression->form == OPERATOR_EQUAL || expression->form == OPERATOR_NOT_EQUAL)) {
        // A bool yields, because anything can be tested for truth: `$lit is 0` is asked of new
        // ones.
        Type left = type_or_bool(inference, reader, node_part(expression, PART_LEFT));
        return left == TYPE_BOOL
                   ? left
                   : type_or_bool(inference, reader, node_part(expression, PART_RIGHT));
    }
    bool logical = expression->kind == NODE_AND || expression->kind == NODE_OR ||
                   (expression->kind == NODE_UNARY && expression->form == OPERATOR_NOT);
    return logical ? TYPE_BOOL : TYPE_NUMBER;
}

static Node *conform_parts(const Inference *inference, Reader *reader, const Node *expression) {
    Node *copy = node_new(reader->arena, expression->kind, expression->span);
    copy->form = expression->form;
    copy->text = expression->text;
    copy->number = expression->number;
    Type wanted = operand_type(inference, reader, expression);
    for (const Node *part = expression->parts; part; part = part->next) {
        Node *fitted = part->part == PART_NAME
                           ? node_copy(reader->arena, part)
                           : expression_conform(inference, reader, part, wanted);
        if (!fitted) {
            return NULL;
        }
        node_add(copy, part->part, fitted);
    }
    if (copy->kind == NODE_UNARY && copy->form == OPERATOR_NOT) {
        Node *value = copy->parts;
        node_remove(value);
        return reader_negate(reader, value);
    }
    Node *left = node_part(copy, PART_LEFT);
    const Node *right = node_part(copy, PART_RIGHT);
    if (right && right->kind == NODE_BOOL) { // `$lit is true` is just `lit`.
        node_remove(left);
        return (right->number != 0) == (copy->form == OPERATOR_EQUAL) ? left
                                                                      : reader_negate(reader, left);
    }
    return copy;
}

Node *expression_conform(const Inference *inference, Reader *reader, const Node *expression,
                         Type wanted) {
    Arena *arena = reader->arena;
    Type type = type_or_bool(inference, reader, expression);
    Node *copy = conform_parts(inference, reader, expression);
    if (!copy || type == wanted || wanted == TYPE_UNKNOWN) {
        return copy;
    }
    Span span = copy->span;
    if (copy->kind == NODE_NUMBER && wanted == TYPE_BOOL) {
        return node_new_bool(arena, copy->number != 0, span);
    }
    if (copy->kind == NODE_BOOL && wanted == TYPE_NUMBER) {
        return node_new_number(arena, copy->number, span);
    }
    if (wanted != TYPE_BOOL || copy->kind == NODE_STRING ||
        (type != TYPE_NUMBER && type != TYPE_TEXT)) {
        return NULL;
    }
    Node *zero = type == TYPE_NUMBER ? node_new_number(arena, 0, span)
                                     : node_new_string(arena, STR(""), span);
    return node_new_binary(arena, OPERATOR_NOT_EQUAL, copy, zero);
}
