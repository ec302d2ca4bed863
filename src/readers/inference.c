// Gives each undeclared fact the type of what it is set to or compared with.
#include "readers/inference.h"

#include "readers/prose.h"

static Str fact_key(const Reader *reader, const Node *fact) {
    if (fact->kind == NODE_NAME) {
        return fact->text;
    }
    const Node *owner = node_part(fact, PART_OWNER);
    const Node *board = reader_find(reader, NODE_BOARD, owner->text);
    Str prefix = board && board->kind == NODE_BOARD ? owner->text : STR("any");
    return str_format(reader->arena, STR_FMT "." STR_FMT, STR_ARG(prefix),
                      STR_ARG(node_name(fact)));
}

static Type builtin_type(Str key) {
    if (str_is(key, "time") || str_is(key, "silence") || str_is(key, "any.silence")) {
        return TYPE_NUMBER;
    }
    if (str_is(key, "sender") || str_is(key, "target") || str_is(key, "self") ||
        str_is(key, "Narrator")) {
        return TYPE_ENTITY;
    }
    return str_is(key, "any.name") ? TYPE_TEXT : TYPE_UNKNOWN;
}

static Type type_named(Str word) {
    for (Type type = TYPE_BOOL; type <= TYPE_ENTITY; type++) {
        if (str_is(word, syntax_type_word(type))) {
            return type;
        }
    }
    return TYPE_UNKNOWN;
}

// What an expression's outermost operator or literal says of its type.
static Type evident_type(const Node *expression) {
    switch (expression ? expression->kind : NODE_ERROR) {
    case NODE_NUMBER:
        return TYPE_NUMBER;
    case NODE_STRING:
        return TYPE_TEXT;
    case NODE_NONE:
        return TYPE_ENTITY;
    case NODE_UNARY:
        return expression->form == OPERATOR_NOT ? TYPE_BOOL : TYPE_NUMBER;
    case NODE_BINARY:
        return expression->form >= OPERATOR_EQUAL ? TYPE_BOOL : TYPE_NUMBER;
    case NODE_BOOL:
    case NODE_AND:
    case NODE_OR:
    case NODE_IN:
    case NODE_IS:
        return TYPE_BOOL;
    default:
        return TYPE_UNKNOWN;
    }
}

static Type declared_type(const Node *declaration) {
    switch (declaration->kind) {
    case NODE_CAST:
    case NODE_THING:
        return TYPE_ENTITY;
    case NODE_PHRASE:
        return TYPE_TEXT;
    case NODE_NAME:
        return TYPE_ENUM;
    default:
        return node_part(declaration, PART_ITEM) ? TYPE_ENUM
                                                 : evident_type(node_part(declaration, PART_VALUE));
    }
}

static Type result_type(const Reader *reader, Str function) {
    const Node *query = reader_find(reader, NODE_QUERY, function);
    if (query) {
        const Node *type = node_part(query, PART_TYPE);
        return type ? type_named(type->text) : TYPE_UNKNOWN;
    }
    if (prose_is_one_of(function, "visits random min max abs floor round")) {
        return TYPE_NUMBER;
    }
    return prose_is_one_of(function, "present busy here heard chance") ? TYPE_BOOL : TYPE_UNKNOWN;
}

Type inference_type(const Inference *inference, const Reader *reader, const Node *expression) {
    if (expression && expression->kind == NODE_APPLY) {
        return result_type(reader, node_name(expression));
    }
    if (!expression || (expression->kind != NODE_NAME && expression->kind != NODE_MEMBER)) {
        return evident_type(expression);
    }
    Str key = fact_key(reader, expression);
    const Node *declaration = reader_find(reader, NODE_FACT, key);
    Type type = declaration ? declared_type(declaration) : builtin_type(key);
    const MapEntry *learned = map_find(&inference->types, key);
    return type == TYPE_UNKNOWN && learned ? (Type)learned->number : type;
}

void inference_pair(Inference *inference, Reader *reader, const Node *left, const Node *right) {
    inference_expect(inference, reader, left, inference_type(inference, reader, right));
    inference_expect(inference, reader, right, inference_type(inference, reader, left));
}

static void expect_of_parts(Inference *inference, Reader *reader, const Node *node, Type wanted) {
    for (const Node *part = node->parts; part; part = part->next) {
        if (part->part != PART_NAME && part->part != PART_TYPE) {
            inference_expect(inference, reader, part, wanted);
        }
    }
}

void inference_expect(Inference *inference, Reader *reader, const Node *expression, Type wanted) {
    const Node *left = node_part(expression, PART_LEFT);
    switch (expression ? expression->kind : NODE_ERROR) {
    case NODE_NAME:
    case NODE_MEMBER:
        if (wanted != TYPE_UNKNOWN &&
            inference_type(inference, reader, expression) == TYPE_UNKNOWN) {
            map_insert(&inference->types, fact_key(reader, expression), NULL)->number = wanted;
        }
        break;
    case NODE_BINARY:
        if (expression->form == OPERATOR_EQUAL || expression->form == OPERATOR_NOT_EQUAL) {
            const Node *right = node_part(expression, PART_RIGHT);
            Type known = inference_type(inference, reader, left);
            known = known != TYPE_UNKNOWN ? known : inference_type(inference, reader, right);
            expect_of_parts(inference, reader, expression, known);
        } else {
            expect_of_parts(inference, reader, expression, TYPE_NUMBER);
        }
        break;
    case NODE_IN:
        expect_of_parts(inference, reader, expression,
                        evident_type(node_part(expression, PART_ITEM)));
        break;
    case NODE_IS:
        expect_of_parts(inference, reader, expression, TYPE_ENTITY);
        break;
    case NODE_UNARY:
    case NODE_AND:
    case NODE_OR:
        // Other languages test numbers and text for truth, so this says nothing certain.
        expect_of_parts(inference, reader, expression,
                        evident_type(expression) == TYPE_NUMBER ? TYPE_NUMBER : TYPE_UNKNOWN);
        break;
    default:
        break;
    }
}

static Node *zero_of(Arena *arena, Type type, Span span) {
    switch (type) {
    case TYPE_NUMBER:
        return node_new_number(arena, 0, span);
    case TYPE_TEXT:
        return node_new_string(arena, STR(""), span);
    case TYPE_ENTITY:
        return node_new(arena, NODE_NONE, span);
    default:
        return node_new_bool(arena, false, span);
    }
}

void inference_declare(const Inference *inference, Reader *reader, const Node *fact) {
    Str key = fact_key(reader, fact);
    const Node *earlier = reader_find(reader, NODE_FACT, key);
    if (builtin_type(key) != TYPE_UNKNOWN || (earlier && earlier->kind != NODE_FACT)) {
        return;
    }
    Type type = inference_type(inference, reader, fact);
    Node *declaration = reader_declare(reader, NODE_FACT, key, fact->span);
    if (declaration) {
        node_add(declaration, PART_VALUE, zero_of(reader->arena, type, fact->span));
    }
}
