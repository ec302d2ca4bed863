// The checks that keep other sites out: Host against DNS rebinding, Origin against forged requests.
#include "studio/http/guard.h"

#include "studio/state.h"

#include <arpa/inet.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <string.h>

bool guard_is_loopback(Str host) {
    char text[INET_ADDRSTRLEN] = {0};
    unsigned char bytes[4];
    if (str_equal_ignoring_case(host, STR("localhost")) || str_is(host, "::1")) {
        return true;
    }
    if (host.length == 0 || host.length >= sizeof text) {
        return false;
    }
    memcpy(text, host.data, host.length);
    return inet_pton(AF_INET, text, bytes) == 1 && bytes[0] == 127;
}

static Str host_without_port(Str host) {
    Str name;
    Str port;
    bool bracketed = str_take_prefix(&host, STR("["));
    str_cut(host, bracketed ? ']' : ':', &name, &port);
    return name;
}

static bool check_host(Request *request, Str host) {
    const Studio *studio = request->studio;
    if (studio->needs_accounts) {
        return true; // A page served under another name has no cookie for this one.
    }
    // A proxy would open a studio without accounts to everyone who can reach the proxy.
    bool proxied = request_header(request, "X-Forwarded-For").length > 0 ||
                   request_header(request, "Forwarded").length > 0;
    if (proxied || !guard_is_loopback(host_without_port(host))) {
        return reply_error(request, 403, "wrong-host",
                           "this studio has no accounts, so it answers only at localhost; to serve "
                           "it under another name, start it with --url");
    }
    return true;
}

static bool is_own_origin(const Request *request, Str origin, Str host) {
    if (request->studio->public_origin.length > 0 &&
        str_equal_ignoring_case(origin, request->studio->public_origin)) {
        return true;
    }
    return (str_take_prefix(&origin, STR("http://")) ||
            str_take_prefix(&origin, STR("https://"))) &&
           str_equal_ignoring_case(origin, host);
}

static bool check_origin(Request *request, Str host) {
    Str origin = request_header(request, "Origin");
    Str site = request_header(request, "Sec-Fetch-Site");
    // Another site may link to a page, but may not load the API's replies as images or scripts.
    bool foreign = origin.length > 0 ? !is_own_origin(request, origin, host)
                                     : str_starts_with(request->path, STR("/api/")) &&
                                           str_ends_with(site, STR("-site"));
    return !foreign ||
           reply_error(request, 403, "wrong-origin", "the studio does not answer other sites");
}

static void identify(Request *request) {
    if (!request->studio->needs_accounts) {
        request->account = (Account){.name = request->studio->local_name, .role = ROLE_ADMIN};
        return;
    }
    Str secret = request_header(request, "Authorization");
    if (str_equal_ignoring_case(str_slice(secret, 0, strlen("Bearer ")), STR("Bearer "))) {
        secret = str_trim(str_skip(secret, strlen("Bearer ")));
    } else {
        secret = str_from(
            MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, GUARD_COOKIE));
    }
    if (accounts_find_by_secret(request_database(request), request->arena, secret,
                                &request->account)) {
        request->secret = secret;
    }
}

bool guard_admit(Request *request) {
    Str host = request_header(request, "Host");
    request->account = (Account){.role = ROLE_STRANGER};
    if (!check_host(request, host) || !check_origin(request, host)) {
        return false;
    }
    identify(request);
    return true;
}

Str guard_client_address(Request *request) {
    const struct sockaddr *peer =
        MHD_get_connection_info(request->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
            ->client_addr;
    char *text = arena_allocate(request->arena, INET6_ADDRSTRLEN, 1);
    if (peer->sa_family == AF_INET6) {
        inet_ntop(AF_INET6, &((const struct sockaddr_in6 *)(const void *)peer)->sin6_addr, text,
                  INET6_ADDRSTRLEN);
    } else {
        inet_ntop(AF_INET, &((const struct sockaddr_in *)(const void *)peer)->sin_addr, text,
                  INET6_ADDRSTRLEN);
    }
    Str forwarded = request_header(request, "X-Forwarded-For");
    if (request->studio->public_origin.length == 0 || forwarded.length == 0 ||
        !guard_is_loopback(str_from(text))) {
        return str_from(text);
    }
    // Only the last entry is the proxy's own word; the client may have sent the others.
    size_t comma = str_find_last_char(forwarded, ',');
    return str_trim(comma == STR_NOT_FOUND ? forwarded : str_skip(forwarded, comma + 1));
}
