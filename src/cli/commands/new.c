// wilco new: starts a story folder with a small story that plays, and a test of it.
#include "base/files.h"
#include "cli/cli.h"

#include <string.h>

typedef struct Template {
    const char *name;
    const char *text;
    bool is_appended; // If the folder has the file already, the text is added to it.
} Template;

static const Template templates[] = {
    {"story.wilco", "// Play this with `wilco play`, and look for mistakes with `wilco check`.\n"
                    "\n"
                    "cast Traveller [player]\n"
                    "cast Keeper \"The Keeper\"\n"
                    "\n"
                    "// What the story remembers.\n"
                    "fact welcome = false\n"
                    "\n"
                    "// What the game tells the story, and what the story tells the game.\n"
                    "event Knock\n"
                    "command open_gate()\n"
                    "\n"
                    "on Knock from Traveller\n"
                    "    Keeper: Who's there?\n"
                    "    * [say] A friend.\n"
                    "        Keeper: Then come in out of the rain.\n"
                    "        set welcome = true\n"
                    "        do open_gate()\n"
                    "    * [say] Nobody.\n"
                    "        Keeper: Then nobody can stay outside.\n"
                    "\n"
                    "// Of the rules that fit, the most specific one answers.\n"
                    "on Knock from Traveller if welcome\n"
                    "    Keeper: It's open, friend. No need to knock.\n"},
    {"tests/welcome.play",
     "// `wilco test` types the lines that start with >, and expects the others.\n"
     "> raise Knock from Traveller\n"
     "The Keeper: Who's there?\n"
     "  1. A friend.\n"
     "  2. Nobody.\n"
     "> choose 1\n"
     "Traveller: A friend.\n"
     "The Keeper: Then come in out of the rain.\n"
     "! open_gate()\n"
     "> raise Knock from Traveller\n"
     "The Keeper: It's open, friend. No need to knock.\n"},
    {"wilco.json", "{\n"
                   "  \"version\": 1,\n"
                   "  \"language\": \"en\"\n"
                   "}\n"},
    {".gitignore",
     "# What Wilco can make again.\n"
     ".wilco/\n"
     ".wilco-*.tmp\n"
     "*.pack\n"
     "*.text\n",
     true},
    {".gitattributes",
     "# Two branches that each stamp new lines both keep their ids.\n"
     "wilco.ids merge=union\n"
     "*.flac binary\n",
     true},
};

static int plan_file(Arena *arena, const char *folder, const Template *entry, FileWrite *write) {
    *write = (FileWrite){path_join(arena, folder, entry->name), str_from(entry->text)};
    if (!files_exists(write->path)) {
        return CLI_OK;
    }
    if (!entry->is_appended) {
        return cli_fail("%s exists already, so nothing was written; name a new folder",
                        write->path);
    }
    Str error = {0};
    const Source *old = source_read(arena, write->path, &error);
    if (!old || old->damaged) {
        return cli_fail("%s",
                        old ? str_format(arena, "%s is not text", old->path).data : error.data);
    }
    Str added = str_replace(arena, write->bytes, STR("\n"), old->newline);
    Str text = str_join(arena, (Str[]){old->text, added}, 2, old->newline);
    write->bytes = source_encode(arena, old, str_contains(old->text, added) ? old->text : text);
    return CLI_OK;
}

// As it must be typed in a shell.
static const char *quoted(Arena *arena, const char *path) {
    if (!strpbrk(path, " \t'\"\\$`&;|<>()*?[]#!")) {
        return path;
    }
    return str_format(arena, "'%s'",
                      str_replace(arena, str_from(path), STR("'"), STR("'\\''")).data)
        .data;
}

static int run(const Arguments *arguments) {
    Arena *arena = arguments->arena;
    const char *folder = arguments->operands[0];
    FileWrite writes[COUNT_OF(templates)];
    for (size_t i = 0; i < COUNT_OF(templates); i++) {
        int status = plan_file(arena, folder, &templates[i], &writes[i]);
        if (status != CLI_OK) {
            return status;
        }
    }
    Str error = {0};
    if (!files_make_folder(arena, folder, &error) ||
        !files_replace_all(arena, writes, COUNT_OF(writes), &error)) {
        return cli_fail("%s", error.data);
    }
    printf("Started a story in %s. Open it in any text editor, and try:\n"
           "  wilco play %s\n"
           "  wilco test %s\n",
           writes[0].path, quoted(arena, folder), quoted(arena, folder));
    return CLI_OK;
}

const Command new_command = {
    .name = "new",
    .summary = "Start a story",
    .operands = "FOLDER",
    .description = "Makes a folder with a small story that plays, a test of it, and settings for "
                   "Wilco and for git. Nothing that is already there is lost.",
    .example = "wilco new my-story",
    .run = run,
};
