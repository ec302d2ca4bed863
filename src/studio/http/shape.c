// Checks JSON against a shape, and writes a shape as JSON Schema.
#include "studio/http/shape.h"

#include "studio/http/request.h"

#include <assert.h>

bool shape_next_field(Str *rest, ShapeField *field) {
    Str word;
    if (!str_next_field(rest, ' ', &word)) {
        return false;
    }
    str_cut(word, ':', &field->name, &field->type);
    field->optional = str_ends_with(field->name, STR("?"));
    field->name.length -= field->optional;
    return true;
}

static bool is_field_list(Str shape) {
    return str_contains(shape, STR(":"));
}

static bool take_suffix(Str *type, Str suffix) {
    bool there = str_ends_with(*type, suffix);
    type->length -= there ? suffix.length : 0;
    return there;
}

static const NamedShape *find_named(Str name) {
    for (size_t i = 0; i < shape_count; i++) {
        if (str_is(name, shapes[i].name)) {
            return &shapes[i];
        }
    }
    return NULL;
}

static bool fits_plain_type(Str type, const json_t *value) {
    if (str_contains(type, STR("|"))) {
        for (Str choice; str_next_field(&type, '|', &choice);) {
            if (str_equal(choice, json_to_str(value))) {
                return true;
            }
        }
        return false;
    }
    return (str_is(type, "string") && json_is_string(value)) ||
           (str_is(type, "integer") && json_is_integer(value)) ||
           (str_is(type, "number") && json_is_number(value)) ||
           (str_is(type, "boolean") && json_is_boolean(value)) ||
           (str_is(type, "object") && json_is_object(value));
}

static Str check(Arena *arena, Str name, Str shape, const json_t *value);

static bool has_field(Str fields, const char *name) {
    for (ShapeField field; shape_next_field(&fields, &field);) {
        if (str_is(field.name, name)) {
            return true;
        }
    }
    return false;
}

static Str check_fields(Arena *arena, Str fields, const json_t *object) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach((json_t *)object, key, value) {
        if (!has_field(fields, key)) {
            return str_format(arena, "`%.64s` is not known here; the fields are " STR_FMT, key,
                              STR_ARG(fields));
        }
    }
    Str problem = {0};
    for (ShapeField field; problem.length == 0 && shape_next_field(&fields, &field);) {
        value = json_object_getn(object, field.name.data, field.name.length);
        if (value != NULL) {
            problem = check(arena, field.name, field.type, value);
        } else if (!field.optional) {
            problem = str_format(arena, "`" STR_FMT "` is missing", STR_ARG(field.name));
        }
    }
    return problem;
}

static Str check_members(Arena *arena, Str name, Str type, const json_t *value) {
    Str problem = {0};
    for (size_t i = 0; problem.length == 0 && i < json_array_size(value); i++) {
        problem = check(arena, name, type, json_array_get(value, i));
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach((json_t *)value, key, member) {
        problem = problem.length == 0 ? check(arena, name, type, member) : problem;
    }
    return problem;
}

static Str check(Arena *arena, Str name, Str shape, const json_t *value) {
    const NamedShape *named = find_named(shape);
    Str type = named != NULL ? str_from(named->fields) : shape;
    if (is_field_list(type) || type.length == 0) {
        if (json_is_object(value)) {
            return check_fields(arena, type, value);
        }
        shape = STR("object");
    } else if ((json_is_array(value) && take_suffix(&type, STR("[]"))) ||
               (json_is_object(value) && take_suffix(&type, STR("{}")))) {
        return check_members(arena, name, type, value);
    } else if (!str_ends_with(type, STR("[]")) && fits_plain_type(type, value)) {
        return STR("");
    }
    return str_format(arena, "`" STR_FMT "` must be of type " STR_FMT, STR_ARG(name),
                      STR_ARG(shape));
}

Str shape_check(Arena *arena, Str shape, const json_t *value) {
    return check(arena, STR("the body"), shape, value);
}

json_t *shape_parse_parameter(Str type, Str text) {
    int64_t integer = 0;
    double number = 0;
    if (str_is(type, "integer") && str_to_int(text, &integer)) {
        return json_integer(integer);
    }
    if (str_is(type, "number") && str_to_double(text, &number)) {
        return json_real(number);
    }
    if (str_is(type, "boolean") && (str_is(text, "true") || str_is(text, "false"))) {
        return json_boolean(str_is(text, "true"));
    }
    return json_from_str(text);
}

static json_t *fields_to_schema(Arena *arena, Str fields) {
    json_t *properties = json_object();
    json_t *required = json_array();
    for (ShapeField field; shape_next_field(&fields, &field);) {
        json_object_setn_new(properties, field.name.data, field.name.length,
                             shape_to_schema(arena, field.type));
        if (!field.optional) {
            json_array_append_new(required, json_from_str(field.name));
        }
    }
    return json_pack("{s:s,s:o,s:o}", "type", "object", "properties", properties, "required",
                     required);
}

json_t *shape_to_schema(Arena *arena, Str shape) {
    if (is_field_list(shape)) {
        return fields_to_schema(arena, shape);
    }
    if (take_suffix(&shape, STR("[]"))) {
        return json_pack("{s:s,s:o}", "type", "array", "items", shape_to_schema(arena, shape));
    }
    if (take_suffix(&shape, STR("{}"))) {
        return json_pack("{s:s,s:o}", "type", "object", "additionalProperties",
                         shape_to_schema(arena, shape));
    }
    if (str_contains(shape, STR("|"))) {
        return json_pack("{s:s,s:o}", "type", "string", "enum",
                         value_from_words(str_replace(arena, shape, STR("|"), STR(" "))));
    }
    if (find_named(shape) != NULL) {
        return json_pack("{s:s+%}", "$ref", "#/components/schemas/", shape.data, shape.length);
    }
    assert(shape.data[0] >= 'a' && "a route names a shape that api/shapes.c lacks");
    return json_pack("{s:o}", "type", json_from_str(shape));
}
