// A game that makes a recording for the pages' tests. It raises Knock, runs at 60 frames a second,
// and always takes the first choice.
//     studio_tester PACK_WITHOUT_ENDING > RECORDING
#include <stdio.h>

#include "loading.h"

enum { RECORDING_BYTES = 1 << 16, FRAMES_A_SECOND = 60, SECONDS = 20 };

static bool play(wilco_world *world) {
    static char recording[RECORDING_BYTES];
    wilco_event knock = {.name = wilco_find(world, WILCO_EVENT, "Knock")};
    bool is_sound = wilco_record(world, recording, sizeof recording) == WILCO_OK &&
                    wilco_raise(world, &knock) == WILCO_OK;
    for (int frame = 0; is_sound && frame < SECONDS * FRAMES_A_SECOND; frame++) {
        is_sound = wilco_update(world, WILCO_SECOND / FRAMES_A_SECOND) == WILCO_OK;
        for (const wilco_output *out; (out = wilco_poll(world)) != NULL;) {
            if (out->kind == WILCO_MENU_OPENED) {
                is_sound &= wilco_choose(world, out->menu, 0, out->entity) == WILCO_OK;
            }
        }
    }
    return is_sound && fwrite(recording, wilco_recorded(world), 1, stdout) == 1;
}

int main(int argc, char **argv) {
    Loaded story = {0};
    Loaded words = {0};
    wilco_world *world = NULL;
    bool is_sound = argc == 2 && load_pack(argv[1], &story) && load_language(argv[1], "", &words);
    wilco_options options = {.size = sizeof options, .languages.text = words.language};
    is_sound = is_sound && wilco_create(story.pack, &options, &world) == WILCO_OK && play(world);
    wilco_destroy(world);
    load_free(&words);
    load_free(&story);
    return is_sound ? 0 : 1;
}
