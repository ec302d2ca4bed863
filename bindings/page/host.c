// The player inside the page that `wilco build --html` writes. page.js gives it transcript
// commands, and it answers through `show`.
#include "player/player.h"

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(name)))
__attribute__((import_module("page"), import_name("show")))
#else
#define EXPORTED(name)
#endif
void page_show(const char *what, const char *label, const char *text, double number);

// A page plays one story, in a module of its own.
static Player *player;
static wilco_language *language;
static wilco_pack *pack;

static const char *find_languages(void *context, const wilco_pack *story, const char *code,
                                  wilco_languages *languages) {
    (void)context, (void)story;
    *languages = (wilco_languages){.text = language};
    return code ? "choose a language at the top of the page" : NULL;
}

static void hear(void *context, const PlayerEntry *entry) {
    (void)context;
    if (entry->kind == PLAYER_LINE) {
        page_show("line", entry->output->label, entry->output->text, 0);
    } else if (entry->kind != PLAYER_SILENT && entry->kind != PLAYER_CHOICE) {
        page_show(entry->kind == PLAYER_PROBLEM ? "problem" : "aside", "", entry->text, 0);
    }
}

EXPORTED("open")
const char *page_open(const void *story, size_t story_size, const void *words, size_t words_size);
EXPORTED("run") const char *page_run(const char *command);
EXPORTED("offer") void page_offer(void);

// Starts the story, and returns the transcript of that; NULL if it cannot. The bytes must stay.
const char *page_open(const void *story, size_t story_size, const void *words, size_t words_size) {
    if (wilco_pack_open(story, story_size, NULL, &pack) != WILCO_OK ||
        wilco_language_open(words, words_size, NULL, &language) != WILCO_OK) {
        return NULL;
    }
    PlayerOptions options = {.pack = pack, .host.languages = find_languages, .listener = hear};
    const char *error = NULL;
    player = player_create(&options, &error);
    return player ? player_start(player) : NULL;
}

const char *page_run(const char *command) {
    return player_run(player, command);
}

// Shows all that a person could do now.
void page_offer(void) {
    size_t count = 0;
    const PlayerPending *menus = player_pendings(player, PLAYER_MENUS, &count);
    if (count > 0) {
        page_show("menu", "", menus[0].text, 0);
        for (uint32_t i = 0; i < menus[0].choice_count; i++) {
            page_show("choice", "", "", menus[0].enabled[i]);
        }
    }
    player_pendings(player, PLAYER_LINES, &count);
    if (count > 0) {
        page_show("move", "next", "Go on", 0);
    }
    const PlayerMove *moves = player_moves(player, &count);
    for (size_t i = 0; i < count; i++) {
        page_show("move", moves[i].command, moves[i].caption, 0);
    }
    page_show("timer", "", "", (double)player_next_timer(player) / WILCO_SECOND);
}
