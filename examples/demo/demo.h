// A small game that shows how Wilco sits in one. story.c is the part to read: the rest is a game.
#ifndef WILCO_EXAMPLES_DEMO_H
#define WILCO_EXAMPLES_DEMO_H

#include <SDL.h>
#include <SDL_ttf.h>

#include "../shared/loading.h"

enum {
    WIDTH = 960,
    HEIGHT = 600,
    FRAMES_A_SECOND = 60,
    MAX_LINES = 3,
    MAX_CHOICES = 9,
    MAX_TEXT = 400
};

typedef struct Point {
    float x, y;
} Point;

// Everything on the map has the name that the story knows it by.
enum { INES, ODA, STOVE, GAUGE, LOGBOOK, BELL, SCREE, PLACE_COUNT };
extern const char *const place_names[PLACE_COUNT];

// The game's own part of a save.
typedef struct Map {
    Point at[PLACE_COUNT];
    bool on_scree;
} Map;

typedef struct Subtitle {
    wilco_line line;
    int place; // Who speaks, or -1 for a voice on the radio.
    char text[MAX_TEXT];
} Subtitle;

// What Oda has been asked to do.
typedef struct Errand {
    wilco_action action;
    int place;
    int frames_left; // Of tending; a walk has none.
    char words[MAX_TEXT];
} Errand;

typedef struct Demo {
    const char *base;   // The built story, without ".pack".
    const char *voices; // The folder of recordings.
    Loaded pack;
    Loaded languages[2];
    int language;
    uint64_t built_at;
    wilco_world *world;
    wilco_entity entities[PLACE_COUNT];

    Map map;
    Errand errand;
    Subtitle subtitles[MAX_LINES];
    wilco_menu menu;
    uint32_t choice_count;
    char choices[MAX_CHOICES][MAX_TEXT];
    bool on_air;
    char notice[MAX_TEXT];
    int notice_frames;

    bool held[SDL_NUM_SCANCODES];
    SDL_Renderer *renderer;
    TTF_Font *font;
    TTF_Font *small_font;
    SDL_AudioDeviceID speakers[MAX_LINES];
} Demo;

// story.c
bool story_open(Demo *demo);
void story_close(Demo *demo);
void story_frame(Demo *demo);
void story_raise(Demo *demo, const char *event, int place);
const char *story_prompt(const Demo *demo, const char *event, int place); // NULL if none.
void story_choose(Demo *demo, uint32_t index);
void story_skip(Demo *demo);
void story_hang_up(Demo *demo);
void story_next_language(Demo *demo);
void story_save(Demo *demo);
void story_load(Demo *demo);
void story_reload_if_built(Demo *demo);

// map.c
Map map_start(void);
void map_frame(Demo *demo);
int map_within_reach(const Demo *demo); // A place, or -1.

// draw.c
bool draw_open(Demo *demo);
void draw_close(Demo *demo);
void draw_frame(const Demo *demo);
bool draw_screenshot(const Demo *demo, const char *path);

// sound.c: each subtitle has a channel of its own.
void sound_play(Demo *demo, int channel, const char *asset);
void sound_stop(Demo *demo, int channel);

// pilot.c: plays by commands on standard input, for tests. False when they run out.
bool pilot_frame(Demo *demo);

#endif
