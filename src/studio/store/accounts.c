// Accounts and credentials in the database. libsodium does the hashing.
#include "studio/store/accounts.h"

#include "base/os.h"
#include "base/unicode.h"
#include "catalog/catalog.h"

#include <sodium.h>

enum { SECRET_BYTES = 32, BASE64 = sodium_base64_VARIANT_URLSAFE_NO_PADDING };

static const struct {
    Role role;
    const char *name;
} roles[] = {{ROLE_ADMIN, "admin"},
             {ROLE_WRITER, "writer"},
             {ROLE_TRANSLATOR, "translator"},
             {ROLE_VOICE, "voice"},
             {ROLE_VIEWER, "viewer"}};

const char *accounts_role_name(Role role) {
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        if (roles[i].role == role) {
            return roles[i].name;
        }
    }
    return "stranger";
}

Role accounts_role_named(Str name) {
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        if (str_is(name, roles[i].name)) {
            return roles[i].role;
        }
    }
    return ROLE_STRANGER;
}

bool accounts_may_translate(const Account *account, Str language) {
    Str named;
    for (Str rest = account->languages; str_next_field(&rest, ' ', &named);) {
        if (account->role == ROLE_TRANSLATOR && str_equal_ignoring_case(named, language)) {
            return true;
        }
    }
    return account->role == ROLE_ADMIN;
}

json_t *accounts_to_json(const Account *account) {
    json_t *languages = json_array();
    Str language;
    for (Str rest = account->languages; str_next_field(&rest, ' ', &language);) {
        json_array_append_new(languages, json_stringn(language.data, language.length));
    }
    return json_pack("{s:s%,s:s,s:o}", "name", account->name.data, account->name.length, "role",
                     accounts_role_name(account->role), "languages", languages);
}

static bool is_name(Str name) {
    for (size_t offset = 0; offset < name.length;) {
        bool first = offset == 0;
        uint32_t next = unicode_next(name, &offset);
        bool inner = unicode_is_mark(next) || next == '.' || next == '_' || next == '-' ||
                     next == '@' || (next == ' ' && offset < name.length);
        if (!unicode_is_letter(next) && !unicode_is_digit(next) && (first || !inner)) {
            return false;
        }
    }
    return name.length > 0 && name.length <= ACCOUNT_MAX_NAME_BYTES;
}

const char *accounts_set_languages(Arena *arena, Account *account, const StrList *typed) {
    Str *tags = ARENA_ARRAY(arena, Str, typed->count);
    for (size_t i = 0; i < typed->count; i++) {
        tags[i] = catalog_language_tag(arena, typed->items[i]);
        if (tags[i].length == 0) {
            return str_format(arena, "`" STR_FMT "` is not a language tag such as de or pt-BR",
                              STR_ARG(typed->items[i]))
                .data;
        }
    }
    account->languages = str_join(arena, tags, typed->count, STR(" "));
    return NULL;
}

const char *accounts_check(const Account *account) {
    if (!is_name(account->name)) {
        return "a name starts with a letter or a digit, may also hold spaces and . _ - @, and has "
               "at most 64 bytes";
    }
    if (account->role == ROLE_STRANGER) {
        return "the role must be admin, writer, translator, voice or viewer";
    }
    if (account->role == ROLE_TRANSLATOR && account->languages.length == 0) {
        return "a translator needs at least one language, such as de or pt-BR";
    }
    return NULL;
}

const char *accounts_check_password(Str password) {
    if (unicode_count(password) < ACCOUNT_MIN_PASSWORD_CHARACTERS) {
        return "a password needs at least 10 characters";
    }
    return password.length > ACCOUNT_MAX_PASSWORD_BYTES ? "a password has at most 1,024 bytes"
                                                        : NULL;
}

static bool read_account(Database *database, Arena *arena, const Sql *sql, Account *account) {
    bool found = false;
    for (Cursor *row = database_query(database, sql); database_next(database, row);) {
        *account = (Account){.name = str_copy(arena, database_text(row, 0)),
                             .role = accounts_role_named(database_text(row, 1)),
                             .languages = str_copy(arena, database_text(row, 2))};
        found = true;
    }
    return found;
}

bool accounts_find(Database *database, Arena *arena, Str name, Account *account) {
    return read_account(
        database, arena,
        SQL("SELECT name, role, languages FROM accounts WHERE name = ?", {sql_text(name)}),
        account);
}

void accounts_save(Database *database, const Account *account) {
    database_run(database, SQL("INSERT INTO accounts VALUES (?1, ?2, ?3, '', ?4) "
                               "ON CONFLICT (name) DO UPDATE SET role = ?2, languages = ?3",
                               {sql_text(account->name),
                                sql_text(str_from(accounts_role_name(account->role))),
                                sql_text(account->languages), sql_number(os_time_ms())}));
}

int64_t accounts_count_admins(Database *database) {
    return database_number(database, SQL("SELECT count(*) FROM accounts WHERE role = 'admin'"));
}

Str accounts_hash_password(Arena *arena, Str password) {
    // One password may be typed on keyboards that compose accents differently.
    Str normal = unicode_normalize(arena, password);
    char *hash = arena_allocate(arena, crypto_pwhash_STRBYTES, 1);
    if (crypto_pwhash_str_alg(hash, normal.data, normal.length, crypto_pwhash_OPSLIMIT_INTERACTIVE,
                              crypto_pwhash_MEMLIMIT_INTERACTIVE,
                              crypto_pwhash_ALG_ARGON2ID13) != 0) {
        arena_out_of_memory();
    }
    return str_from(hash);
}

void accounts_set_password(Database *database, Str name, Str hash) {
    database_run(database, SQL("UPDATE accounts SET password = ? WHERE name = ?",
                               {sql_text(hash), sql_text(name)}));
    database_run(database, SQL("DELETE FROM credentials WHERE account = ? AND kind = 'session'",
                               {sql_text(name)}));
}

bool accounts_verify_password(Database *database, Arena *arena, Str name, Str password) {
    Str hash = {0};
    Cursor *row = database_query(
        database, SQL("SELECT password FROM accounts WHERE name = ?", {sql_text(name)}));
    while (database_next(database, row)) {
        hash = str_copy(arena, database_text(row, 0));
    }
    if (hash.length == 0) {
        accounts_hash_password(arena, password);
        return false;
    }
    Str normal = unicode_normalize(arena, password);
    return crypto_pwhash_str_verify(hash.data, normal.data, normal.length) == 0;
}

static Str encode(Arena *arena, const unsigned char *bytes, size_t count) {
    size_t size = sodium_base64_encoded_len(count, BASE64);
    return str_from(sodium_bin2base64(arena_allocate(arena, size, 1), size, bytes, count, BASE64));
}

Str accounts_random_secret(Arena *arena, size_t byte_count) {
    unsigned char *bytes = arena_allocate(arena, byte_count, 1);
    os_random(bytes, byte_count);
    return encode(arena, bytes, byte_count);
}

static SqlValue hash_of_secret(Arena *arena, Str secret) {
    unsigned char hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)secret.data, secret.length, NULL,
                       0);
    return sql_text(encode(arena, hash, sizeof hash));
}

Str accounts_start_session(Database *database, Arena *arena, Str name) {
    Str secret = accounts_random_secret(arena, SECRET_BYTES);
    int64_t now = os_time_ms();
    database_run(database, SQL("DELETE FROM credentials WHERE expires < ?", {sql_number(now)}));
    database_run(database, SQL("INSERT INTO credentials VALUES (NULL, ?, ?, 'session', '', ?, ?)",
                               {hash_of_secret(arena, secret), sql_text(name), sql_number(now),
                                sql_number(now + (int64_t)ACCOUNT_SESSION_SECONDS * 1000)}));
    return secret;
}

Str accounts_add_token(Database *database, Arena *arena, Str name, Str label, int64_t *id) {
    Str secret = str_concat(arena, STR("wilco_"), accounts_random_secret(arena, SECRET_BYTES));
    database_run(database, SQL("INSERT INTO credentials VALUES (NULL, ?, ?, 'token', ?, ?, NULL)",
                               {hash_of_secret(arena, secret), sql_text(name), sql_text(label),
                                sql_number(os_time_ms())}));
    *id = database_number(database, SQL("SELECT last_insert_rowid()"));
    return secret;
}

bool accounts_find_by_secret(Database *database, Arena *arena, Str secret, Account *account) {
    return secret.length > 0 &&
           read_account(database, arena,
                        SQL("SELECT accounts.name, role, languages FROM credentials "
                            "JOIN accounts ON accounts.name = account "
                            "WHERE hash = ? AND (expires IS NULL OR expires > ?)",
                            {hash_of_secret(arena, secret), sql_number(os_time_ms())}),
                        account);
}

void accounts_end_session(Database *database, Arena *arena, Str secret) {
    database_run(database, SQL("DELETE FROM credentials WHERE hash = ? AND kind = 'session'",
                               {hash_of_secret(arena, secret)}));
}
