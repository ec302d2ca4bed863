// Signing in and out, and what people do to their own account: its password and its API tokens.
#include "base/unicode.h"
#include "studio/http/guard.h"
#include "studio/http/routes.h"
#include "studio/state.h"

enum { MAX_TOKEN_NAME_BYTES = 200 };

static void reply_with_session(Request *request) {
    bool known = request->account.role != ROLE_STRANGER;
    reply_json(request, 200,
               json_pack("{s:b,s:o*}", "accounts", request->studio->needs_accounts, "account",
                         known ? accounts_to_json(&request->account) : NULL));
}

static void set_cookie(Request *request, Str secret, int seconds) {
    bool secure = str_starts_with(request->studio->public_origin, STR("https:"));
    reply_header(request, "Set-Cookie",
                 str_format(request->arena,
                            GUARD_COOKIE "=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Strict%s",
                            secret.data, seconds, secure ? "; Secure" : ""));
}

static void start_session(Request *request) {
    set_cookie(
        request,
        accounts_start_session(request_database(request), request->arena, request->account.name),
        ACCOUNT_SESSION_SECONDS);
}

static bool require_accounts(Request *request) {
    return request->studio->needs_accounts ||
           reply_error(request, 409, "no-accounts",
                       "this studio runs without accounts; start it with --accounts to use them");
}

// One check at a time: that bounds Argon2's memory, and parallel guesses cannot outrun the count.
static bool verify(Request *request, Str name, Str password, unsigned refusal) {
    Studio *studio = request->studio;
    Str name_key =
        str_concat(request->arena, STR("name "), unicode_fold_case(request->arena, name));
    Str address = guard_client_address(request);
    // A name has more tries than one address can use, so nobody can lock a colleague out.
    const struct {
        Str key;
        int tries;
    } limits[] = {
        {str_format(request->arena, STR_FMT " " STR_FMT, STR_ARG(address), STR_ARG(name_key)),
         THROTTLE_TRIES_PER_NAME},
        {name_key, THROTTLE_TRIES_PER_NAME_IN_ALL},
        {address, THROTTLE_TRIES_PER_ADDRESS}};
    os_mutex_lock(studio->signing_in);
    double now = os_clock();
    int wait = 0;
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        int seconds = throttle_wait(&studio->throttle, limits[i].key, limits[i].tries, now);
        wait = seconds > wait ? seconds : wait;
    }
    bool right = wait == 0 && accounts_verify_password(request_database(request), request->arena,
                                                       name, password);
    for (size_t i = 0; wait == 0 && !right && i < COUNT_OF(limits); i++) {
        throttle_count_failure(&studio->throttle, limits[i].key, now);
    }
    os_mutex_unlock(studio->signing_in);
    if (wait > 0) {
        reply_header(request, "Retry-After", str_format(request->arena, "%d", wait));
        return reply_error(request, 429, "too-many-tries",
                           "too many wrong passwords; try again in %d seconds", wait);
    }
    return right ||
           reply_error(request, refusal, "wrong-password", "the name or the password is wrong");
}

void api_get_session(Request *request) {
    reply_with_session(request);
}

void api_sign_in(Request *request) {
    Str name = str_trim(request_field(request, "name"));
    if (require_accounts(request) &&
        verify(request, name, request_field(request, "password"), 401)) {
        accounts_find(request_database(request), request->arena, name, &request->account);
        start_session(request);
        reply_with_session(request);
    }
}

void api_sign_out(Request *request) {
    accounts_end_session(request_database(request), request->arena, request->secret);
    set_cookie(request, STR(""), 0);
    reply_nothing(request);
}

void api_change_password(Request *request) {
    Str password = request_field(request, "password");
    const char *problem = accounts_check_password(password);
    if (problem != NULL) {
        reply_error(request, 422, "bad-password", "%s", problem);
    } else if (require_accounts(request) &&
               verify(request, request->account.name, request_field(request, "current"), 422)) {
        Database *database = request_database(request);
        Str hash = accounts_hash_password(request->arena, password);
        database_begin(database);
        accounts_set_password(database, request->account.name, hash);
        start_session(request);
        database_commit(database);
        reply_nothing(request);
    }
}

static SqlValue is_admin(const Request *request) {
    return sql_number(request->account.role == ROLE_ADMIN);
}

void api_list_tokens(Request *request) {
    json_t *tokens = database_rows(request_database(request),
                                   SQL("SELECT id, name, account, created FROM credentials "
                                       "WHERE kind = 'token' AND (account = ? OR ?) ORDER BY id",
                                       {sql_text(request->account.name), is_admin(request)}));
    reply_json(request, 200, json_pack("{s:o}", "tokens", tokens));
}

void api_create_token(Request *request) {
    Str name = str_trim(request_field(request, "name"));
    if (name.length == 0 || name.length > MAX_TOKEN_NAME_BYTES) {
        reply_error(request, 422, "bad-name", "say what the token is for, in at most %d bytes",
                    MAX_TOKEN_NAME_BYTES);
    } else if (require_accounts(request)) {
        int64_t id = 0;
        Str secret = accounts_add_token(request_database(request), request->arena,
                                        request->account.name, name, &id);
        reply_json(request, 201,
                   json_pack("{s:I,s:s}", "id", (json_int_t)id, "secret", secret.data));
    }
}

void api_delete_token(Request *request) {
    if (database_run(request_database(request),
                     SQL("DELETE FROM credentials "
                         "WHERE id = ? AND kind = 'token' AND (account = ? OR ?)",
                         {sql_number(request_number(request, "token", 0)),
                          sql_text(request->account.name), is_admin(request)})) == 0) {
        reply_error(request, 404, "not-found", "you have no such token");
        return;
    }
    reply_nothing(request);
}
