// Draws the map, the subtitles and the menu.
#include <math.h>
#include <stdio.h>

#include "demo.h"

static const SDL_Color GRASS = {62, 88, 70, 255}, FLOOR = {122, 96, 70, 255},
                       WALL = {66, 50, 38, 255}, STONE = {112, 118, 120, 255},
                       PANEL = {14, 18, 24, 225}, PAPER = {238, 234, 222, 255},
                       FAINT = {186, 196, 190, 255}, SIGNAL = {255, 126, 104, 255};

static const SDL_Color colours[PLACE_COUNT] = {
    {250, 204, 92, 255},  {138, 200, 255, 255}, {206, 98, 62, 255},  {170, 200, 210, 255},
    {226, 214, 180, 255}, {214, 170, 70, 255},  {112, 118, 120, 255}};

bool draw_open(Demo *demo) {
    const char *const fonts[] = {
        SDL_getenv("WILCO_DEMO_FONT"), "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
        "/System/Library/Fonts/Supplemental/Arial.ttf", "C:/Windows/Fonts/arial.ttf"};
    SDL_Window *window;
    if (TTF_Init() != 0 ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &demo->renderer)) {
        return false;
    }
    SDL_SetWindowTitle(window, "Wilco: the station on the pass");
    SDL_SetRenderDrawBlendMode(demo->renderer, SDL_BLENDMODE_BLEND);
    for (size_t at = 0; at < SDL_arraysize(fonts) && !demo->font; at++) {
        demo->font = fonts[at] ? TTF_OpenFont(fonts[at], 20) : NULL;
        demo->small_font = demo->font ? TTF_OpenFont(fonts[at], 14) : NULL;
    }
    SDL_SetError("no font was found; set WILCO_DEMO_FONT to a .ttf file");
    return demo->small_font != NULL;
}

void draw_close(Demo *demo) {
    TTF_CloseFont(demo->font);
    TTF_CloseFont(demo->small_font);
    TTF_Quit();
    SDL_DestroyRenderer(demo->renderer);
}

static void box(const Demo *demo, SDL_Color colour, int x, int y, int width, int height) {
    SDL_SetRenderDrawColor(demo->renderer, colour.r, colour.g, colour.b, colour.a);
    SDL_RenderFillRect(demo->renderer, &(SDL_Rect){x, y, width, height});
}

static void disc(const Demo *demo, SDL_Color colour, int x, int y, int radius) {
    for (int row = -radius; row <= radius; row++) {
        int half = (int)sqrt(radius * radius - row * row);
        box(demo, colour, x - half, y + row, half * 2, 1);
    }
}

// Centred on x. Returns its height.
static int words(const Demo *demo, TTF_Font *font, SDL_Color colour, const char *text, int x,
                 int y) {
    int width = 0;
    TTF_SizeUTF8(font, text, &width, NULL);
    SDL_Surface *surface = width > WIDTH - 60
                               ? TTF_RenderUTF8_Blended_Wrapped(font, text, colour, WIDTH - 60)
                               : TTF_RenderUTF8_Blended(font, text, colour);
    if (!surface) {
        return 0;
    }
    SDL_Texture *texture = SDL_CreateTextureFromSurface(demo->renderer, surface);
    SDL_Rect place = {x - surface->w / 2, y, surface->w, surface->h};
    SDL_RenderCopy(demo->renderer, texture, NULL, &place);
    SDL_DestroyTexture(texture);
    SDL_FreeSurface(surface);
    return place.h;
}

static void draw_map(const Demo *demo) {
    const Point *at = demo->map.at;
    box(demo, GRASS, 0, 0, WIDTH, HEIGHT);
    box(demo, WALL, 72, 82, 296, 156);
    box(demo, FLOOR, 80, 90, 280, 148);
    for (int stone = 0; stone < 60; stone++) {
        double out = 8.5 * sqrt(stone);
        disc(demo, STONE, (int)(at[SCREE].x + out * cos(stone * 2.4)),
             (int)(at[SCREE].y + out * sin(stone * 2.4)), 3 + stone % 4);
    }
    for (int place = SCREE; place >= INES; place--) {
        int x = (int)at[place].x;
        int y = (int)at[place].y;
        if (place <= ODA) {
            disc(demo, PANEL, x, y, 16);
            disc(demo, colours[place], x, y, 13);
        } else if (place != SCREE) {
            box(demo, WALL, x - 16, y - 16, 32, 32);
            box(demo, colours[place], x - 13, y - 13, 26, 26);
        }
        words(demo, demo->small_font, PAPER, place_names[place], x, y - (place == SCREE ? 92 : 36));
    }
    if (demo->errand.action) {
        words(demo, demo->small_font, colours[ODA], demo->errand.words, (int)at[ODA].x,
              (int)at[ODA].y + 20);
    }
}

static void draw_prompt(const Demo *demo, const char *key, const char *caption, int *y) {
    char text[MAX_TEXT];
    if (caption && *caption) {
        snprintf(text, sizeof text, "[%s] %s", key, caption);
        *y += words(demo, demo->small_font, colours[INES], text, (int)demo->map.at[INES].x, *y);
    }
}

static void draw_talk(const Demo *demo) {
    int y = HEIGHT - 118;
    box(demo, PANEL, 0, y - 12, WIDTH, 130);
    for (int channel = 0; channel < MAX_LINES; channel++) {
        const Subtitle *subtitle = &demo->subtitles[channel];
        if (subtitle->line) {
            SDL_Color colour = subtitle->place < 0 ? SIGNAL : colours[subtitle->place];
            y += words(demo, demo->font, colour, subtitle->text, WIDTH / 2, y) + 4;
        }
    }
    for (uint32_t at = 0; demo->menu && at < demo->choice_count; at++) {
        y += words(demo, demo->font, PAPER, demo->choices[at], WIDTH / 2, y) + 4;
    }
}

void draw_frame(const Demo *demo) {
    draw_map(demo);
    int y = (int)demo->map.at[INES].y + 20;
    int near = map_within_reach(demo);
    draw_prompt(demo, "E", near < 0 ? NULL : story_prompt(demo, "Use", near), &y);
    draw_prompt(demo, "R", demo->on_air ? NULL : story_prompt(demo, "Radio", -1), &y);
    draw_talk(demo);
    box(demo, PANEL, 0, 0, WIDTH, 34);
    words(demo, demo->small_font, FAINT,
          "Arrows walk  ·  E use  ·  R radio  ·  1–9 choose  ·  Space skip  ·  X break off  ·  "
          "L language  ·  F5 save  ·  F9 load",
          WIDTH / 2, 8);
    if (demo->on_air) {
        words(demo, demo->font, SIGNAL, "● ON AIR", WIDTH - 70, 46);
    }
    if (demo->notice_frames > 0) {
        words(demo, demo->font, PAPER, demo->notice, WIDTH / 2, 46);
    }
}

bool draw_screenshot(const Demo *demo, const char *path) {
    SDL_Surface *picture =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 24, SDL_PIXELFORMAT_BGR24);
    draw_frame(demo);
    bool saved = picture &&
                 !SDL_RenderReadPixels(demo->renderer, NULL, SDL_PIXELFORMAT_BGR24, picture->pixels,
                                       picture->pitch) &&
                 !SDL_SaveBMP(picture, path);
    SDL_FreeSurface(picture);
    return saved;
}
