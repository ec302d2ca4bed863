// Plays the folders that tests/support/cases.sh lays out, on any platform with a C library.
//
//     runner LIST TRANSCRIPTS OUTPUTS SAVES
//
// LIST names a folder on each line. OUTPUTS gets every field of every output, and SAVES the save
// file after every command.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "player/player.h"

enum { LONGEST_LINE = 4096 };

// Nothing that it loads is freed: a case's files are small, and the process is short.
typedef struct Run {
    char folder[LONGEST_LINE];
    char story[LONGEST_LINE]; // The name of the newest pack, without `.pack`.
    const wilco_pack *first_pack;
    FILE *transcripts;
    FILE *outputs;
    FILE *saves;
} Run;

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "runner: cannot use %s\n", what);
        exit(1);
    }
}

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = fopen(path, mode);
    require(file != NULL, path);
    return file;
}

static FILE *open_in_case(const Run *run, const char *name, const char *ending) {
    char path[3 * LONGEST_LINE];
    snprintf(path, sizeof path, "%s/%s%s", run->folder, name, ending);
    return open_file(path, "rb");
}

static void *read_all(FILE *file, size_t *size) {
    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    rewind(file);
    void *bytes = malloc(*size);
    require(bytes && fread(bytes, 1, *size, file) == *size, "a pack");
    fclose(file);
    return bytes;
}

static bool read_line(FILE *file, char *line) {
    if (!fgets(line, LONGEST_LINE, file)) {
        return false;
    }
    line[strcspn(line, "\n")] = '\0';
    return true;
}

static const char *open_pack(void *context, const char *name, const wilco_pack **pack) {
    Run *run = context;
    if (name) {
        snprintf(run->story, sizeof run->story, "%s", name);
    }
    size_t size = 0;
    void *bytes = read_all(open_in_case(run, run->story, ".pack"), &size);
    wilco_pack *opened = NULL;
    require(wilco_pack_open(bytes, size, NULL, &opened) == WILCO_OK, run->story);
    *pack = opened;
    return NULL;
}

static const char *open_languages(void *context, const wilco_pack *pack, const char *code,
                                  wilco_languages *languages) {
    const Run *run = context;
    char ending[64];
    snprintf(ending, sizeof ending, "%s%s.text", code ? "." : "", code ? code : "");
    size_t size = 0;
    const char *story = pack == run->first_pack ? "story" : run->story;
    void *bytes = read_all(open_in_case(run, story, ending), &size);
    wilco_language *text = NULL;
    require(wilco_language_open(bytes, size, NULL, &text) == WILCO_OK, ending);
    *languages = (wilco_languages){.text = text};
    return NULL;
}

static void write_output(void *context, const PlayerEntry *entry) {
    FILE *file = ((const Run *)context)->outputs;
    const wilco_output *out = entry->output;
    fprintf(file, "%s\n", entry->text);
    if (!out) {
        return;
    }
    const uint64_t numbers[] = {(uint64_t)out->kind,
                                (uint64_t)out->reason,
                                out->name,
                                out->count,
                                out->talk,
                                out->line,
                                out->menu,
                                out->action,
                                out->entity,
                                out->target,
                                (uint64_t)out->duration,
                                out->file_line};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        fprintf(file, "%" PRIu64 " ", numbers[i]);
    }
    for (uint32_t i = 0; out->values && i < out->count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, &out->values[i].number, sizeof bits);
        fprintf(file, "%" PRIx64 " ", bits);
    }
    fprintf(file, "%s|%s|%s|%s|%s|%s|%s\n", out->id, out->label, out->text, out->tags,
            out->direction, out->asset, out->file);
}

static void write_save(const Run *run, const wilco_world *world) {
    size_t size = 0;
    (void)wilco_save(world, NULL, 0, &size);
    void *save = malloc(size);
    require(save && wilco_save(world, save, size, &size) == WILCO_OK, "a save");
    fwrite(save, 1, size, run->saves);
    free(save);
}

static void play(Run *run) {
    PlayerOptions options = {
        .host = {.context = run, .languages = open_languages, .reload = open_pack},
        .listener = write_output,
        .listener_context = run,
    };
    open_pack(run, "story", &options.pack);
    run->first_pack = options.pack;
    const char *error = NULL;
    Player *player = player_create(&options, &error);
    require(player != NULL, run->folder);
    fputs(player_start(player), run->transcripts);
    FILE *commands = open_in_case(run, "commands", "");
    for (char command[LONGEST_LINE]; read_line(commands, command);) {
        fprintf(run->transcripts, "> %s\n%s", command, player_run(player, command));
        write_save(run, player_world(player));
    }
    fclose(commands);
    player_destroy(player);
}

int main(int argc, char **argv) {
    require(argc == 5, "these arguments: give LIST TRANSCRIPTS OUTPUTS SAVES");
    static Run run;
    FILE *list = open_file(argv[1], "rb");
    run.transcripts = open_file(argv[2], "wb");
    run.outputs = open_file(argv[3], "wb");
    run.saves = open_file(argv[4], "wb");
    while (read_line(list, run.folder)) {
        play(&run);
    }
    return fclose(run.transcripts) != 0 || fclose(run.outputs) != 0 || fclose(run.saves) != 0;
}
