// A whole game: it knocks, picks the first choice, and runs for a minute of frames.
#include <stdio.h>
#include <stdlib.h>

#include "wilco.h"

enum { MAX_FILE = 1 << 16, FRAMES_A_SECOND = 60 };

static size_t read_file(const char *path, void *bytes) {
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, MAX_FILE, file) : 0;
    return file && fclose(file) == 0 ? size : 0;
}

static void check(wilco_result result) {
    if (result != WILCO_OK) {
        (void)fprintf(stderr, "%s\nusage: hello PACK TEXT_PACK\n", wilco_result_text(result));
        exit(1);
    }
}

int main(int argc, char **argv) {
    static char story[MAX_FILE]; // Packs are used in place, so their bytes must stay.
    static char words[MAX_FILE];
    wilco_pack *pack = NULL;
    wilco_language *english = NULL;
    wilco_world *world = NULL;
    check(argc == 3 ? WILCO_OK : WILCO_INVALID);
    check(wilco_pack_open(story, read_file(argv[1], story), NULL, &pack));
    check(wilco_language_open(words, read_file(argv[2], words), NULL, &english));
    wilco_options options = {.size = sizeof options, .languages.text = english};
    check(wilco_create(pack, &options, &world));

    wilco_event knock = {.name = wilco_find(world, WILCO_EVENT, "Knock"),
                         .sender = wilco_find_entity(world, "Traveller")};
    check(wilco_raise(world, &knock));

    for (int frame = 0; frame < 60 * FRAMES_A_SECOND; frame++) {
        check(wilco_update(world, WILCO_SECOND / FRAMES_A_SECOND));
        for (const wilco_output *out; (out = wilco_poll(world)) != NULL;) {
            if (out->kind == WILCO_LINE_STARTED) {
                printf("%s: %s\n", out->label, out->text);
            } else if (out->kind == WILCO_MENU_OPENED) {
                check(wilco_choose(world, out->menu, 0, out->entity));
            } else if (out->kind == WILCO_DO_COMMAND) {
                printf("(the game does %s)\n", out->label);
            }
        }
    }
    wilco_destroy(world);
    wilco_language_close(english);
    wilco_pack_close(pack);
    return 0;
}
