// Moves Ines by the keys and Oda by her errands, and tells the story what comes of it.
#include <math.h>

#include "demo.h"

const char *const place_names[PLACE_COUNT] = {"Ines",    "Oda",  "Stove", "Gauge",
                                              "Logbook", "Bell", "Scree"};

enum { INES_PACE = 3, ODA_PACE = 2, REACH = 70, EARSHOT = 220, SCREE_RADIUS = 70, MARGIN = 24 };

Map map_start(void) {
    return (Map){
        .at = {{480, 300}, {300, 250}, {130, 140}, {560, 130}, {270, 140}, {400, 380}, {800, 300}}};
}

static float distance(Point a, Point b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

int map_within_reach(const Demo *demo) {
    const Point *at = demo->map.at;
    int nearest = distance(at[INES], at[ODA]) < distance(at[INES], at[BELL]) ? ODA : BELL;
    return distance(at[INES], at[nearest]) < REACH ? nearest : -1;
}

static float axis(const Demo *demo, SDL_Scancode less, SDL_Scancode other_less, SDL_Scancode more,
                  SDL_Scancode other_more) {
    const bool *held = demo->held;
    return (float)((held[more] || held[other_more]) - (held[less] || held[other_less])) * INES_PACE;
}

static void move_ines(Demo *demo) {
    Point *ines = &demo->map.at[INES];
    ines->x += axis(demo, SDL_SCANCODE_A, SDL_SCANCODE_LEFT, SDL_SCANCODE_D, SDL_SCANCODE_RIGHT);
    ines->y += axis(demo, SDL_SCANCODE_W, SDL_SCANCODE_UP, SDL_SCANCODE_S, SDL_SCANCODE_DOWN);
    ines->x = SDL_clamp(ines->x, MARGIN, WIDTH - MARGIN);
    ines->y = SDL_clamp(ines->y, MARGIN * 3, HEIGHT - MARGIN * 6);

    bool on_scree = distance(*ines, demo->map.at[SCREE]) < SCREE_RADIUS;
    if (on_scree && !demo->map.on_scree) {
        story_raise(demo, "Entered", SCREE);
    }
    demo->map.on_scree = on_scree;

    const wilco_info *oda = wilco_describe_entity(demo->world, demo->entities[ODA]);
    wilco_talk hers = oda ? oda->talk : 0;
    const wilco_info *player = wilco_describe_entity(demo->world, demo->entities[INES]);
    if (hers && player && player->talk == hers && distance(*ines, demo->map.at[ODA]) > EARSHOT) {
        story_hang_up(demo);
    }
}

static void move_oda(Demo *demo) {
    Errand *errand = &demo->errand;
    Point *oda = &demo->map.at[ODA];
    Point goal = {demo->map.at[errand->place].x + 40, demo->map.at[errand->place].y + 20};
    float left = distance(*oda, goal);
    if (left > ODA_PACE) {
        oda->x += (goal.x - oda->x) / left * ODA_PACE;
        oda->y += (goal.y - oda->y) / left * ODA_PACE;
    } else if (errand->frames_left-- <= 0) {
        wilco_action_done(demo->world, errand->action);
        errand->action = 0;
    }
}

void map_frame(Demo *demo) {
    move_ines(demo);
    if (demo->errand.action) {
        move_oda(demo);
    }
}
