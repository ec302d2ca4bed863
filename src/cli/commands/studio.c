// `wilco studio`: serves the story to the team, and looks after its accounts and backups.
#include "studio/studio.h"
#include "base/os.h"
#include "cli/cli.h"

#include <string.h>

enum { WAIT_MS = 100, PASSWORD_ROOM = 2048 };

static StudioOptions locate(const Arguments *arguments, size_t operand) {
    return (StudioOptions){.story = cli_operand(arguments, operand, "."),
                           .data = cli_value(arguments, "data", NULL)};
}

static int run_server(const Arguments *arguments) {
    int64_t port = STUDIO_DEFAULT_PORT;
    if (!cli_integer(arguments, "port", 0, UINT16_MAX, &port)) {
        return CLI_WRONG_USAGE;
    }
    StudioOptions options = locate(arguments, 0);
    options.port = (uint16_t)port;
    options.listen = cli_value(arguments, "listen", NULL);
    options.url = cli_value(arguments, "url", NULL);
    options.accounts = cli_flag(arguments, "accounts");
    Str error = {0};
    Studio *studio = studio_start(arguments->arena, &options, &error);
    if (studio == NULL) {
        return cli_fail("%s", error.data);
    }
    os_catch_stop();
    printf("The studio is at %s\nIts database is in %s\nPress Ctrl-C to stop.\n",
           studio_address(studio), studio_data_folder(arguments->arena, &options));
    (void)fflush(stdout);
    while (!os_stop_requested()) {
        os_sleep_ms(WAIT_MS);
    }
    studio_stop(studio);
    return CLI_OK;
}

static int run_backup(const Arguments *arguments) {
    StudioOptions options = locate(arguments, 1);
    const char *path = cli_operand(arguments, 0, NULL);
    Str error = {0};
    if (!studio_backup(arguments->arena, &options, path, &error)) {
        return cli_fail("%s", error.data);
    }
    printf("Copied the database to %s\n", path);
    return CLI_OK;
}

static int run_account(const Arguments *arguments) {
    StudioOptions options = locate(arguments, 1);
    StudioAccount account = {.name = str_from(cli_operand(arguments, 0, NULL)),
                             .role = str_from(cli_value(arguments, "role", NULL)),
                             .languages = cli_values(arguments, "lang")};
    char typed[PASSWORD_ROOM] = "";
    bool is_given = cli_flag(arguments, "password-stdin");
    if (is_given && fgets(typed, sizeof typed, stdin) != NULL) {
        account.password = (Str){typed, strcspn(typed, "\r\n")};
    }
    if (is_given && account.password.length == 0) {
        return cli_fail("there was no password on standard input");
    }
    Str error = {0};
    if (!studio_set_account(arguments->arena, &options, &account, &error)) {
        return cli_fail("%s", error.data);
    }
    printf("%s can sign in with %s%s\n", account.name.data,
           is_given ? "that password" : "the password ", is_given ? "" : account.password.data);
    return CLI_OK;
}

#define DATA_OPTION                                                                                \
    { "data", 0, "FOLDER", "Where the database is kept (default: under ~/.local/share/wilco)" }

static const CommandOption backup_options[] = {DATA_OPTION, {0}};

static const Command backup_command = {
    .name = "backup",
    .summary = "Copy the studio's database to a new file, even while it runs",
    .operands = "FILE [STORY]",
    .example = "wilco studio backup monday.db my-story",
    .options = backup_options,
    .run = run_backup,
};

static const CommandOption account_options[] = {
    {"role", 0, "admin|writer|translator|voice|viewer", "What it may do"},
    {"lang", 0, "LANG", "One that a translator may change; repeat it for more"},
    {"password-stdin", 0, NULL, "Read the password from standard input"},
    DATA_OPTION,
    {0},
};

static const Command account_command = {
    .name = "account",
    .summary = "Add an account, or reset its password",
    .operands = "NAME [STORY]",
    .description = "Prints a new password, unless one is given on standard input.",
    .example = "wilco studio account ada my-story --role admin\n"
               "wilco studio account jo my-story --role translator --lang de",
    .options = account_options,
    .run = run_account,
};

static const CommandOption server_options[] = {
    {"port", 'p', "PORT", "The port to listen on (default: 7350; 0 takes any free one)"},
    {"listen", 0, "ADDRESS", "The address to listen on (default: 127.0.0.1)"},
    DATA_OPTION,
    {"url", 0, "URL", "Where a reverse proxy serves it; this requires accounts"},
    {"accounts", 0, NULL, "Require accounts even on this machine"},
    {0},
};

static const Command *const subcommands[] = {&account_command, &backup_command, NULL};

const Command studio_command = {
    .name = "studio",
    .summary = "Serve the story to writers, actors and translators in a browser",
    .operands = "[STORY]",
    .description = "On this machine alone it needs no login. On any other address, or behind a "
                   "proxy, everyone must have an account.",
    .example = "wilco studio my-story\n"
               "wilco studio my-story --url https://studio.example.com",
    .options = server_options,
    .subcommands = subcommands,
    .run = run_server,
};
