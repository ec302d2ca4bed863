// Describes the API in OpenAPI 3.1, from the table of routes.
#include "studio/http/routes.h"
#include "studio/http/shape.h"

#include <ctype.h>
#include <string.h>

static json_t *content(Arena *arena, const char *shape) {
    if (strchr(shape, '/') != NULL) {
        return json_pack("{s:{}}", shape);
    }
    return json_pack("{s:{s:o}}", "application/json", "schema",
                     shape_to_schema(arena, str_from(shape)));
}

static json_t *parameter(Arena *arena, ShapeField field, const char *place) {
    return json_pack("{s:o,s:s,s:b,s:o}", "name", json_from_str(field.name), "in", place,
                     "required", !field.optional, "schema", shape_to_schema(arena, field.type));
}

static json_t *parameters(Arena *arena, const Route *route) {
    json_t *list = json_array();
    for (Str rest = str_from(route->path), part; str_next_field(&rest, '/', &part);) {
        if (str_starts_with(part, STR("{"))) {
            ShapeField field = {.name = str_slice(part, 1, part.length - 1), .type = STR("string")};
            json_array_append_new(list, parameter(arena, field, "path"));
        }
    }
    ShapeField field;
    for (Str rest = str_from(route->query); shape_next_field(&rest, &field);) {
        json_array_append_new(list, parameter(arena, field, "query"));
    }
    return list;
}

static json_t *responses(Arena *arena, const Route *route) {
    const char *status = route->creates ? "201" : "200";
    return json_pack("{s:{s:s,s:o*},s:{s:s,s:o}}", route->reply != NULL ? status : "204",
                     "description", "Done", "content",
                     route->reply != NULL ? content(arena, route->reply) : NULL, "default",
                     "description", "Refused", "content", content(arena, "error:Error"));
}

static json_t *operation(Arena *arena, const Route *route) {
    json_t *roles = json_array();
    for (unsigned role = ROLE_ADMIN; role != 0; role >>= 1) {
        if ((route->roles & role) != 0) {
            json_array_append_new(roles, json_string(accounts_role_name((Role)role)));
        }
    }
    json_t *result = json_pack("{s:s,s:s,s:o,s:o,s:o}", "operationId", route->name + strlen("api_"),
                               "summary", route->summary, "x-roles", roles, "parameters",
                               parameters(arena, route), "responses", responses(arena, route));
    if (route->body != NULL || route->upload_limit > 0) {
        const char *body = route->body != NULL ? route->body : "application/octet-stream";
        json_object_set_new(result, "requestBody",
                            json_pack("{s:b,s:I,s:o}", "required", true, "x-max-bytes",
                                      (json_int_t)routes_limit(route), "content",
                                      content(arena, body)));
    }
    if ((route->roles & ROLE_STRANGER) != 0) {
        json_object_set_new(result, "security", json_array());
    }
    return result;
}

json_t *routes_describe(Arena *arena) {
    json_t *paths = json_object();
    for (const Route *route = routes; route < routes + route_count; route++) {
        if (json_object_get(paths, route->path) == NULL) {
            json_object_set_new(paths, route->path, json_object());
        }
        char *method = arena_copy(arena, route->method, strlen(route->method) + 1);
        for (char *letter = method; *letter != '\0'; letter++) {
            *letter = (char)tolower((unsigned char)*letter);
        }
        json_object_set_new(json_object_get(paths, route->path), method, operation(arena, route));
    }
    json_t *schemas = json_object();
    for (size_t i = 0; i < shape_count; i++) {
        json_object_set_new(schemas, shapes[i].name,
                            shape_to_schema(arena, str_from(shapes[i].fields)));
    }
    json_t *schemes =
        json_pack("{s:{s:s,s:s},s:{s:s,s:s,s:s}}", "token", "type", "http", "scheme", "bearer",
                  "session", "type", "apiKey", "in", "cookie", "name", "wilco_session");
    return json_pack("{s:s,s:{s:s,s:s},s:[{s:s}],s:[{s:[]},{s:[]}],s:o,s:{s:o,s:o}}", "openapi",
                     "3.1.0", "info", "title", "Wilco studio", "version", "1", "servers", "url",
                     ROUTES_PREFIX, "security", "token", "session", "paths", paths, "components",
                     "schemas", schemas, "securitySchemes", schemes);
}

void api_describe(Request *request) {
    reply_json(request, 200, routes_describe(request->arena));
}
