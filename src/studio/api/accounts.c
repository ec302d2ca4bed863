// What admins do to everyone's accounts.
#include "studio/http/routes.h"

// Commits, unless that would leave a studio that had an admin without one.
static bool commit_keeping_an_admin(Request *request, int64_t admins_before) {
    Database *database = request_database(request);
    if (admins_before > 0 && accounts_count_admins(database) == 0) {
        return reply_error(request, 409, "last-admin", "make someone else an admin first");
    }
    database_commit(database);
    return true;
}

// Lays the body's fields over `account`, and stores it.
static void save(Request *request, Account account, bool is_new) {
    bool has_password = request_has(request, "password");
    Str password = request_field(request, "password");
    if (request_has(request, "role")) {
        account.role = accounts_role_named(request_field(request, "role"));
    }
    StrList languages = request_list(request, "languages");
    const char *problem = request_has(request, "languages")
                              ? accounts_set_languages(request->arena, &account, &languages)
                              : NULL;
    problem = problem == NULL ? accounts_check(&account) : problem;
    problem = problem == NULL && has_password ? accounts_check_password(password) : problem;
    if (problem != NULL) {
        reply_error(request, 422, "bad-account", "%s", problem);
        return;
    }
    Str hash = has_password ? accounts_hash_password(request->arena, password) : STR("");
    Database *database = request_database(request);
    database_begin(database);
    Account other;
    if (is_new && accounts_find(database, request->arena, account.name, &other)) {
        reply_error(request, 409, "name-taken", "%s already has an account", other.name.data);
        return;
    }
    int64_t admins = accounts_count_admins(database);
    accounts_save(database, &account);
    if (has_password) {
        accounts_set_password(database, account.name, hash);
    }
    if (commit_keeping_an_admin(request, admins)) {
        reply_json(request, is_new ? 201 : 200, accounts_to_json(&account));
    }
}

static bool find_account(Request *request, Account *account) {
    return accounts_find(request_database(request), request->arena, request_text(request, "name"),
                         account) ||
           reply_error(request, 404, "not-found", "there is no such account");
}

void api_list_accounts(Request *request) {
    json_t *accounts = json_array();
    Database *database = request_database(request);
    Cursor *row =
        database_query(database, SQL("SELECT name, role, languages FROM accounts ORDER BY name"));
    while (database_next(database, row)) {
        Account account = {database_text(row, 0), accounts_role_named(database_text(row, 1)),
                           database_text(row, 2)};
        json_array_append_new(accounts, accounts_to_json(&account));
    }
    reply_json(request, 200, json_pack("{s:o}", "accounts", accounts));
}

void api_create_account(Request *request) {
    save(request, (Account){.name = request_field(request, "name")}, true);
}

void api_change_account(Request *request) {
    Account account;
    if (find_account(request, &account)) {
        save(request, account, false);
    }
}

void api_delete_account(Request *request) {
    Account account;
    if (!find_account(request, &account)) {
        return;
    }
    Database *database = request_database(request);
    database_begin(database);
    int64_t admins = accounts_count_admins(database);
    database_run(database, SQL("DELETE FROM accounts WHERE name = ?", {sql_text(account.name)}));
    if (commit_keeping_an_admin(request, admins)) {
        reply_nothing(request);
    }
}
