// Finds the route that a request names, and checks the caller and the query against its row.
#include "studio/http/routes.h"

#include "base/unicode.h"
#include "studio/http/shape.h"

#include <microhttpd.h>
#include <string.h>

#define ROUTE(handler, ...) {.handle = handler, .name = #handler, __VA_ARGS__},
const Route routes[] = {
#include "studio/api/routes.def"
};
#undef ROUTE

const size_t route_count = COUNT_OF(routes);

bool routes_match(const Route *route, Str path, json_t *parameters) {
    Str pattern = str_from(route->path);
    json_object_clear(parameters);
    for (Str wanted, given; str_next_field(&pattern, '/', &wanted);) {
        if (!str_next_field(&path, '/', &given)) {
            return false;
        }
        if (str_starts_with(wanted, STR("{")) && given.length > 0) {
            json_object_setn_new(parameters, wanted.data + 1, wanted.length - 2,
                                 json_from_str(given));
        } else if (!str_equal(wanted, given)) {
            return false;
        }
    }
    return path.length == 0;
}

static bool find_route(Request *request) {
    Str path = str_skip(request->path, strlen(ROUTES_PREFIX));
    Str method = str_is(request->method, "HEAD") ? STR("GET") : request->method;
    StrList allowed = {0};
    for (size_t i = 0; i < route_count && str_starts_with(request->path, STR(ROUTES_PREFIX)); i++) {
        if (!routes_match(&routes[i], path, request->parameters)) {
            continue;
        }
        if (str_is(method, routes[i].method)) {
            request->route = &routes[i];
            return true;
        }
        LIST_PUSH(request->arena, &allowed, str_from(routes[i].method));
    }
    if (allowed.count == 0) {
        return reply_error(request, 404, "no-such-route",
                           "there is no such route; " ROUTES_PREFIX "/openapi.json lists them");
    }
    Str methods = str_join(request->arena, allowed.items, allowed.count, STR(", "));
    reply_header(request, "Allow", methods);
    return reply_error(request, 405, "wrong-method", "this route takes %s", methods.data);
}

static bool check_role(Request *request) {
    if ((request->route->roles & request->account.role) != 0) {
        return true;
    }
    if (request->account.role == ROLE_STRANGER) {
        reply_header(request, "WWW-Authenticate", STR("Bearer"));
        return reply_error(request, 401, "not-signed-in", "sign in, or send an API token");
    }
    return reply_error(request, 403, "not-allowed", "the %s role may not do this",
                       accounts_role_name(request->account.role));
}

typedef struct Query {
    Str shape;
    json_t *values;
} Query;

static enum MHD_Result add_parameter(void *context, enum MHD_ValueKind kind, const char *key,
                                     size_t key_size, const char *value, size_t value_size) {
    (void)kind;
    Query *query = context;
    Str name = {key, unicode_valid_length((Str){key, key_size})};
    Str text = {value, value_size};
    Str type = STR("string");
    ShapeField field;
    for (Str rest = query->shape; shape_next_field(&rest, &field);) {
        type = str_equal(field.name, name) ? field.type : type;
    }
    if (text.length == 0) {
        return MHD_YES; // Forms send their empty fields too.
    }
    json_t *list = json_object_getn(query->values, name.data, name.length);
    if (!str_ends_with(type, STR("[]"))) {
        json_object_setn_new(query->values, name.data, name.length,
                             shape_parse_parameter(type, text));
    } else if (list != NULL) {
        json_array_append_new(list, json_from_str(text));
    } else {
        json_object_setn_new(query->values, name.data, name.length,
                             json_pack("[o]", json_from_str(text)));
    }
    return MHD_YES;
}

static bool read_query(Request *request) {
    Query query = {str_from(request->route->query), json_keep(request->arena, json_object())};
    MHD_get_connection_values_n(request->connection, MHD_GET_ARGUMENT_KIND, add_parameter, &query);
    Str problem = shape_check(request->arena, query.shape, query.values);
    if (problem.length > 0) {
        return reply_error(request, 400, "bad-query", "in the query, %s", problem.data);
    }
    json_object_update_missing(request->parameters, query.values);
    return true;
}

bool routes_resolve(Request *request) {
    request->parameters = json_keep(request->arena, json_object());
    return find_route(request) && check_role(request) && read_query(request);
}

size_t routes_limit(const Route *route) {
    size_t own = route->upload_limit > 0 ? route->upload_limit : route->body_limit;
    size_t usual = route->roles == ANYONE ? ROUTES_STRANGER_LIMIT : ROUTES_JSON_LIMIT;
    return own > 0 ? own : usual;
}
