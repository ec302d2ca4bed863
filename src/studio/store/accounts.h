// Accounts, their roles, and the credentials (sessions and API tokens) that stand for them.
#ifndef WILCO_STUDIO_STORE_ACCOUNTS_H
#define WILCO_STUDIO_STORE_ACCOUNTS_H

#include "studio/store/database.h"

enum {
    ACCOUNT_MAX_NAME_BYTES = 64,
    ACCOUNT_MIN_PASSWORD_CHARACTERS = 10,
    ACCOUNT_MAX_PASSWORD_BYTES = 1024,
    ACCOUNT_SESSION_SECONDS = 30 * 24 * 60 * 60,
};

// Bits, so that a route can name all who may use it.
typedef enum Role {
    ROLE_STRANGER = 1 << 0, // not signed in
    ROLE_VIEWER = 1 << 1,
    ROLE_VOICE = 1 << 2,
    ROLE_TRANSLATOR = 1 << 3,
    ROLE_WRITER = 1 << 4,
    ROLE_ADMIN = 1 << 5,
} Role;

typedef struct Account {
    Str name;
    Role role;
    Str languages; // That a translator may change, separated by spaces.
} Account;

const char *accounts_role_name(Role role);
// ROLE_STRANGER if no role has that name.
Role accounts_role_named(Str name);
bool accounts_may_translate(const Account *account, Str language);
json_t *accounts_to_json(const Account *account);

// Each returns NULL, or what is wrong, in words for the user.
const char *accounts_set_languages(Arena *arena, Account *account, const StrList *typed);
const char *accounts_check(const Account *account);
const char *accounts_check_password(Str password);

bool accounts_find(Database *database, Arena *arena, Str name, Account *account);
// Adds the account or changes it. A new one cannot sign in until it has a password.
void accounts_save(Database *database, const Account *account);
int64_t accounts_count_admins(Database *database);

// Argon2id: slow on purpose, so call it outside a transaction.
Str accounts_hash_password(Arena *arena, Str password);
// Also ends the account's sessions.
void accounts_set_password(Database *database, Str name, Str hash);
// Takes as long for a name that has no account as for a wrong password.
bool accounts_verify_password(Database *database, Arena *arena, Str name, Str password);

// Random text that is safe in a URL, a cookie or a header.
Str accounts_random_secret(Arena *arena, size_t byte_count);
// These return the secret, of which only a hash is kept.
Str accounts_start_session(Database *database, Arena *arena, Str name);
Str accounts_add_token(Database *database, Arena *arena, Str name, Str label, int64_t *id);
bool accounts_find_by_secret(Database *database, Arena *arena, Str secret, Account *account);
void accounts_end_session(Database *database, Arena *arena, Str secret);

#endif
