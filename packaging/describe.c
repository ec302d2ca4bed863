// Run by the build: writes the manual page and the completions into the current folder.
#include "describe.h"

#include "base/files.h"

static const struct {
    const char *path;
    void (*write)(Buffer *out, Entries entries);
} pages[] = {
    {"wilco.1", manual_write},
    {"wilco.bash", completion_write_bash},
    {"wilco.fish", completion_write_fish},
    {"_wilco", completion_write_zsh},
};

static void gather(Arena *arena, Entries *entries, const Command *command, const char *title) {
    LIST_PUSH(arena, entries, (Entry){title, command});
    for (const Command *const *part = command->subcommands; part && *part; part++) {
        gather(arena, entries, *part, str_format(arena, "%s %s", title, (*part)->name).data);
    }
}

int main(void) {
    Arena *arena = arena_create();
    Entries entries = {0};
    gather(arena, &entries, &cli_program, cli_program.name);
    int status = CLI_OK;
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        Buffer out = {.arena = arena};
        Str error = {0};
        pages[i].write(&out, entries);
        // Removed first, because the build expects a new time even on the same bytes.
        if (!files_remove(arena, pages[i].path, &error) ||
            !files_replace(arena, pages[i].path, buffer_str(&out), &error)) {
            status = cli_fail("%s", error.data);
        }
    }
    arena_destroy(arena);
    return status;
}
