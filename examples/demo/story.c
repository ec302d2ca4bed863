// All of the game's dealings with Wilco: inputs, outputs, languages, saves and hot reload.
#include <stdio.h>
#include <sys/stat.h>

#include "demo.h"

enum { TENDING_FRAMES = 3 * FRAMES_A_SECOND };

static const char *const language_codes[] = {"", "de"};

static void notify(Demo *demo, const char *words) {
    snprintf(demo->notice, sizeof demo->notice, "%s", words);
    demo->notice_frames = 3 * FRAMES_A_SECOND;
    printf("[%s]\n", words);
}

static int place_of(const Demo *demo, wilco_entity entity) {
    int place = PLACE_COUNT - 1;
    while (place >= 0 && demo->entities[place] != entity) {
        place--;
    }
    return place;
}

// ---- Packs ----

// A build writes its files together, and each takes its new place whole.
static uint64_t time_of_build(const Demo *demo) {
    static const char *const endings[] = {".pack", ".text", ".de.text"};
    uint64_t stamp = 0;
    for (size_t at = 0; at < SDL_arraysize(endings); at++) {
        char path[1024];
        struct stat file;
        snprintf(path, sizeof path, "%s%s", demo->base, endings[at]);
        if (stat(path, &file) == 0) {
            stamp = stamp * 31 + (uint64_t)file.st_mtime + (uint64_t)file.st_ino;
        }
    }
    return stamp;
}

static bool load_packs(Demo *demo) {
    demo->built_at = time_of_build(demo);
    demo->languages[0] = demo->languages[1] = (Loaded){0};
    return load_pack(demo->base, &demo->pack) &&
           load_language(demo->base, language_codes[0], &demo->languages[0]) &&
           load_language(demo->base, language_codes[1], &demo->languages[1]);
}

static void free_packs(Demo *demo) {
    load_free(&demo->pack);
    load_free(&demo->languages[0]);
    load_free(&demo->languages[1]);
}

static wilco_languages languages_of(const Demo *demo) {
    return (wilco_languages){.text = demo->languages[demo->language].language};
}

bool story_open(Demo *demo) {
    if (!load_packs(demo)) {
        return false;
    }
    wilco_options options = {.size = sizeof options, .languages = languages_of(demo)};
    if (wilco_create(demo->pack.pack, &options, &demo->world) != WILCO_OK) {
        return false;
    }
    for (int place = 0; place < PLACE_COUNT; place++) {
        demo->entities[place] = wilco_find_entity(demo->world, place_names[place]);
    }
    wilco_watch(demo->world, wilco_find(demo->world, WILCO_FACT, "on_air"), 1);
    return true;
}

void story_close(Demo *demo) {
    wilco_destroy(demo->world);
    free_packs(demo);
}

void story_reload_if_built(Demo *demo) {
    if (time_of_build(demo) == demo->built_at) {
        return;
    }
    Demo next = *demo;
    bool loaded = load_packs(&next);
    wilco_languages languages = languages_of(&next);
    if (loaded && wilco_reload(demo->world, next.pack.pack, &languages) == WILCO_OK) {
        free_packs(demo);
        *demo = next;
        notify(demo, "The story was reloaded");
    } else {
        demo->built_at = next.built_at;
        free_packs(&next);
    }
}

void story_next_language(Demo *demo) {
    demo->language = !demo->language;
    wilco_languages languages = languages_of(demo);
    wilco_set_languages(demo->world, &languages);
    notify(demo, demo->language ? "Deutsch" : "English");
}

// ---- Outputs ----

static void show_line(Demo *demo, const wilco_output *output) {
    int channel = 0;
    while (channel < MAX_LINES - 1 && demo->subtitles[channel].line) {
        channel++;
    }
    Subtitle *subtitle = &demo->subtitles[channel];
    subtitle->line = output->line;
    subtitle->place = place_of(demo, output->entity);
    snprintf(subtitle->text, sizeof subtitle->text, "%s: %s", output->label, output->text);
    puts(subtitle->text);
    sound_play(demo, channel, output->asset);
}

static void hide_line(Demo *demo, const wilco_output *output) {
    for (int channel = 0; channel < MAX_LINES; channel++) {
        if (demo->subtitles[channel].line == output->line) {
            demo->subtitles[channel].line = 0;
            sound_stop(demo, channel);
        }
    }
    if (output->reason == WILCO_CUT) {
        printf("- %s is cut off\n", output->label);
    }
}

static void show_menu(Demo *demo, const wilco_output *output) {
    demo->menu = output->menu;
    demo->choice_count = SDL_min(output->count, (uint32_t)MAX_CHOICES);
    for (uint32_t at = 0; at < demo->choice_count; at++) {
        snprintf(demo->choices[at], MAX_TEXT, "%u. %s", at + 1, output->choices[at].text);
        puts(demo->choices[at]);
    }
}

static void start_errand(Demo *demo, const wilco_output *output) {
    int place = output->count == 1 ? place_of(demo, output->values[0].entity) : -1;
    if (place < 0) {
        wilco_action_failed(demo->world, output->action);
        return;
    }
    bool walks = output->name == wilco_find(demo->world, WILCO_ACTION, "Walk");
    demo->errand = (Errand){output->action, place, walks ? 0 : TENDING_FRAMES, ""};
    snprintf(demo->errand.words, MAX_TEXT, "%s(%s)", output->label, output->values[0].name);
    printf("@ %s\n", demo->errand.words);
}

void story_frame(Demo *demo) {
    wilco_update(demo->world, WILCO_SECOND / FRAMES_A_SECOND);
    for (const wilco_output *output; (output = wilco_poll(demo->world)) != NULL;) {
        switch (output->kind) {
        case WILCO_LINE_STARTED:
            show_line(demo, output);
            break;
        case WILCO_LINE_ENDED:
            hide_line(demo, output);
            break;
        case WILCO_MENU_OPENED:
            show_menu(demo, output);
            break;
        case WILCO_MENU_CLOSED:
            demo->menu = 0;
            break;
        case WILCO_ACTION_STARTED:
            start_errand(demo, output);
            break;
        case WILCO_ACTION_DROPPED:
            demo->errand.action = 0;
            break;
        case WILCO_FACT_CHANGED:
            demo->on_air = output->values[0].number != 0;
            break;
        case WILCO_PROBLEM:
            notify(demo, output->text);
            break;
        default:
            break;
        }
    }
}

// ---- Inputs ----

static wilco_event event_at(const Demo *demo, const char *name, int place) {
    return (wilco_event){.name = wilco_find(demo->world, WILCO_EVENT, name),
                         .sender = demo->entities[INES],
                         .target = place < 0 ? 0 : demo->entities[place]};
}

void story_raise(Demo *demo, const char *event, int place) {
    wilco_event raised = event_at(demo, event, place);
    wilco_raise(demo->world, &raised);
}

const char *story_prompt(const Demo *demo, const char *event, int place) {
    wilco_event peeked = event_at(demo, event, place);
    const char *caption = NULL;
    wilco_peek(demo->world, &peeked, &caption);
    return caption;
}

void story_choose(Demo *demo, uint32_t index) {
    wilco_choose(demo->world, demo->menu, index, 0);
}

void story_skip(Demo *demo) {
    for (int channel = 0; channel < MAX_LINES; channel++) {
        wilco_finish(demo->world, demo->subtitles[channel].line);
    }
}

void story_hang_up(Demo *demo) {
    const wilco_info *ines = wilco_describe_entity(demo->world, demo->entities[INES]);
    wilco_interrupt(demo->world, ines ? ines->talk : 0);
}

// ---- Saves: the map, and then the story ----

void story_save(Demo *demo) {
    char path[1024];
    size_t size = 0;
    snprintf(path, sizeof path, "%s.save", demo->base);
    wilco_save(demo->world, NULL, 0, &size);
    void *bytes = malloc(size);
    FILE *file = bytes && !wilco_save(demo->world, bytes, size, &size) ? fopen(path, "wb") : NULL;
    bool written =
        file && fwrite(&demo->map, sizeof demo->map, 1, file) && fwrite(bytes, size, 1, file);
    notify(demo, file && fclose(file) == 0 && written ? "Saved" : "The game could not be saved");
    free(bytes);
}

void story_load(Demo *demo) {
    char path[1024];
    size_t size = 0;
    snprintf(path, sizeof path, "%s.save", demo->base);
    char *bytes = load_file(path, &size);
    if (size < sizeof demo->map) {
        notify(demo, "There is no save yet");
    } else if (wilco_load(demo->world, bytes + sizeof demo->map, size - sizeof demo->map)) {
        notify(demo, wilco_error(demo->world));
    } else {
        memcpy(&demo->map, bytes, sizeof demo->map);
        notify(demo, "Loaded");
    }
    free(bytes);
}
