// The demo's window, keys and loop. scripts/demo builds and starts it.
#include <stdio.h>

#include "demo.h"

static void press(Demo *demo, SDL_Scancode key) {
    if (key >= SDL_SCANCODE_1 && key <= SDL_SCANCODE_9) {
        story_choose(demo, key - SDL_SCANCODE_1);
    } else if (key == SDL_SCANCODE_E && map_within_reach(demo) >= 0) {
        story_raise(demo, "Use", map_within_reach(demo));
    } else if (key == SDL_SCANCODE_R && !demo->on_air) {
        story_raise(demo, "Radio", -1);
    } else if (key == SDL_SCANCODE_SPACE) {
        story_skip(demo);
    } else if (key == SDL_SCANCODE_X) {
        story_hang_up(demo);
    } else if (key == SDL_SCANCODE_L) {
        story_next_language(demo);
    } else if (key == SDL_SCANCODE_F5) {
        story_save(demo);
    } else if (key == SDL_SCANCODE_F9) {
        story_load(demo);
    }
}

// False when the player has had enough.
static bool take_input(Demo *demo) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
        SDL_Scancode key = is_key ? event.key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDL_SCANCODE_ESCAPE) {
            return false;
        }
        demo->held[key] = event.type == SDL_KEYDOWN;
        if (event.type == SDL_KEYDOWN && !event.key.repeat) {
            press(demo, key);
        }
    }
    return true;
}

static void play(Demo *demo, bool piloted) {
    Uint64 start = SDL_GetTicks64();
    for (Uint64 frame = 1; (!piloted || pilot_frame(demo)) && take_input(demo); frame++) {
        if (frame % 15 == 0) {
            story_reload_if_built(demo);
        }
        map_frame(demo);
        story_frame(demo);
        demo->notice_frames -= demo->notice_frames > 0;
        // A frame that is already late is not drawn, so the story keeps time with its voices.
        Uint64 due = start + frame * 1000 / FRAMES_A_SECOND;
        if (!piloted && (SDL_GetTicks64() < due || frame % 10 == 0)) {
            draw_frame(demo);
            SDL_RenderPresent(demo->renderer);
            Uint64 now = SDL_GetTicks64();
            SDL_Delay(now < due ? (Uint32)(due - now) : 0);
        }
    }
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: demo STORY VOICE_FOLDER [--pilot]\n"
              "  STORY is a built pack without its `.pack`.\n",
              stderr);
        return 2;
    }
    static Demo demo;
    demo.base = argv[1];
    demo.voices = argv[2];
    demo.map = map_start();
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !draw_open(&demo)) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        fprintf(stderr, "there will be no sound: %s\n", SDL_GetError());
    }
    bool opened = story_open(&demo);
    if (opened) {
        play(&demo, argc > 3 && strcmp(argv[3], "--pilot") == 0);
    }
    story_close(&demo);
    draw_close(&demo);
    SDL_Quit();
    return !opened;
}
