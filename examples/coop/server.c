// The co-op server. It alone has a world: clients ask, and it tells everyone what is playing.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../shared/loading.h"
#include "wire.h"

enum { MAX_PLAYERS = 4, MAX_SHOWN = 16, MAX_CHOICES = 9, MAX_ID = 64, TIMEOUT_MS = 3000 };

typedef struct Player {
    ENetPeer *peer;
    wilco_entity entity; // 0 until it has said hello.
    Loaded language;     // A translation may need values that the source does not.
    int steps;
} Player;

// A line or menu that is playing, kept for those who join late.
typedef struct Shown {
    uint64_t handle;
    wilco_talk talk;
    wilco_entity entity;
    bool is_menu;
    uint32_t count;
    char ids[MAX_CHOICES][MAX_ID];
    bool enabled[MAX_CHOICES];
} Shown;

typedef struct Server {
    const char *base;
    wilco_world *world;
    Player players[MAX_PLAYERS];
    Shown shown[MAX_SHOWN];
    size_t shown_count;
} Server;

static const char *name_of(const Server *server, wilco_entity entity) {
    const wilco_info *info = wilco_describe_entity(server->world, entity);
    return info ? info->name : "";
}

static void tell(const Player *player, const char *words) {
    Message message = {0};
    wire_word(&message, "note");
    wire_word(&message, words);
    wire_send(player->peer, &message);
}

static void tell_all(const Server *server, const char *who, const char *what) {
    char words[256];
    snprintf(words, sizeof words, "%s %s", who, what);
    puts(words);
    for (int at = 0; at < MAX_PLAYERS; at++) {
        if (server->players[at].entity) {
            tell(&server->players[at], words);
        }
    }
}

static void show(const Server *server, const Shown *shown, const Player *player) {
    Message message = {0};
    wilco_value name;
    wilco_get(server->world, wilco_find(server->world, WILCO_ENTITY_FACT, "name"), shown->entity,
              &name);
    wire_word(&message, shown->is_menu ? "menu" : "line");
    wire_word(&message, name.text);
    if (!shown->is_menu) {
        wire_word(&message, name.phrase);
    }
    for (uint32_t at = 0; at < shown->count; at++) {
        wilco_placeholder values[WIRE_MAX_PLACEHOLDERS];
        uint32_t count = 0;
        wilco_placeholders(server->world, shown->talk, player->language.language, shown->ids[at],
                           values, WIRE_MAX_PLACEHOLDERS, &count);
        if (shown->is_menu) {
            wire_number(&message, shown->enabled[at]);
        }
        wire_text(&message, shown->ids[at], values,
                  count < WIRE_MAX_PLACEHOLDERS ? count : WIRE_MAX_PLACEHOLDERS);
    }
    wire_send(player->peer, &message);
}

// ---- From the world ----

static void begin_showing(Server *server, const wilco_output *output) {
    Shown shown = {.handle = output->line | output->menu,
                   .talk = output->talk,
                   .entity = output->entity,
                   .is_menu = output->menu != 0,
                   .count = output->menu ? output->count : 1};
    shown.count = shown.count < MAX_CHOICES ? shown.count : MAX_CHOICES;
    for (uint32_t at = 0; at < shown.count; at++) {
        snprintf(shown.ids[at], MAX_ID, "%s", shown.is_menu ? output->choices[at].id : output->id);
        shown.enabled[at] = shown.is_menu && output->choices[at].enabled;
    }
    if (server->shown_count < MAX_SHOWN) {
        server->shown[server->shown_count++] = shown;
    }
    for (int at = 0; at < MAX_PLAYERS; at++) {
        if (server->players[at].entity) {
            show(server, &shown, &server->players[at]);
        }
    }
}

static void stop_showing(Server *server, uint64_t handle) {
    size_t kept = 0;
    for (size_t at = 0; at < server->shown_count; at++) {
        if (server->shown[at].handle != handle) {
            server->shown[kept++] = server->shown[at];
        }
    }
    server->shown_count = kept;
}

static void poll_world(Server *server) {
    for (const wilco_output *output; (output = wilco_poll(server->world)) != NULL;) {
        if (output->kind == WILCO_LINE_STARTED || output->kind == WILCO_MENU_OPENED) {
            begin_showing(server, output);
        } else if (output->kind == WILCO_LINE_ENDED || output->kind == WILCO_MENU_CLOSED) {
            stop_showing(server, output->line | output->menu);
        } else if (output->kind == WILCO_DO_COMMAND && output->count == 1) {
            tell_all(server, output->values[0].name, "opens");
        } else if (output->kind == WILCO_PROBLEM) {
            fprintf(stderr, "%s:%u: %s\n", output->file, output->file_line, output->text);
        }
    }
}

// ---- From the players ----

// A name that has been here before gets its facts back, and its talk if that can resume.
static void join(Server *server, Player *player, const char *name, const char *code) {
    wilco_world *world = server->world;
    const wilco_info *known = wilco_describe_entity(world, wilco_find_entity(world, name));
    if ((known && (known->flags & WILCO_IS_PRESENT)) ||
        !load_language(server->base, code, &player->language) ||
        wilco_arrive(world, name, wilco_find(world, WILCO_KIND, "Boater"), &player->entity)) {
        tell(player, "that name is taken, or that language is unknown");
        enet_peer_disconnect_later(player->peer, 0);
        load_free(&player->language);
        return;
    }
    tell_all(server, name, "has joined");
    for (size_t at = 0; at < server->shown_count; at++) {
        show(server, &server->shown[at], player);
    }
}

// The line or menu of this talk; failing that, any menu, so that the runtime says whose it is.
static uint64_t find_shown(const Server *server, wilco_talk talk, bool is_menu) {
    uint64_t found = 0;
    for (size_t at = 0; at < server->shown_count; at++) {
        const Shown *shown = &server->shown[at];
        if (shown->is_menu == is_menu && (shown->talk == talk || (is_menu && !found))) {
            found = shown->handle;
        }
    }
    return found;
}

static void obey(Server *server, Player *player, const char *verb, const char *word) {
    wilco_world *world = server->world;
    wilco_talk talk = wilco_describe_entity(world, player->entity)->talk;
    wilco_result result = WILCO_OK;
    if (strcmp(verb, "choose") == 0) {
        uint32_t index = (uint32_t)strtoul(word, NULL, 10) - 1;
        result = wilco_choose(world, find_shown(server, talk, true), index, player->entity);
    } else if (strcmp(verb, "skip") == 0) {
        result = wilco_finish(world, find_shown(server, talk, false));
    } else if (talk) {
        tell(player, "you are held still while you talk");
    } else if (strcmp(verb, "move") == 0) {
        char steps[32];
        snprintf(steps, sizeof steps, "takes step %d", ++player->steps);
        tell_all(server, name_of(server, player->entity), steps);
    } else {
        wilco_event use = {.name = wilco_find(world, WILCO_EVENT, "Use"),
                           .sender = player->entity,
                           .target = wilco_find_entity(world, word)};
        const char *caption = NULL;
        wilco_peek(world, &use, &caption);
        result = wilco_raise(world, &use);
        if (!caption) {
            tell(player, "nobody is free to answer");
        }
    }
    if (result != WILCO_OK) {
        tell(player, wilco_error(world));
    }
}

static void handle(Server *server, const ENetEvent *event) {
    Player *player = &server->players[event->peer->incomingPeerID];
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        player->peer = event->peer;
        enet_peer_timeout(event->peer, 0, TIMEOUT_MS, TIMEOUT_MS);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        Words words = wire_words(event->packet);
        const char *verb = wire_next(&words);
        const char *word = wire_next(&words);
        if (player->entity) {
            obey(server, player, verb, word);
        } else {
            join(server, player, word, wire_next(&words));
        }
        enet_packet_destroy(event->packet);
    } else {
        // Leaving interrupts the player's talk, which frees whoever was in it.
        wilco_entity gone = player->entity;
        load_free(&player->language);
        *player = (Player){0};
        if (gone) {
            wilco_leave(server->world, gone);
            tell_all(server, name_of(server, gone), "has left");
        }
    }
}

static volatile sig_atomic_t stopping;

static void stop(int signal_number) {
    stopping = signal_number;
}

static void serve(Server *server, ENetHost *host) {
    for (enet_uint32 last = enet_time_get(); !stopping;) {
        ENetEvent event;
        if (enet_host_service(host, &event, 15) > 0) {
            handle(server, &event);
            poll_world(server);
        }
        enet_uint32 now = enet_time_get();
        wilco_update(server->world, (wilco_time)(now - last) * 1000);
        last = now;
        poll_world(server);
    }
    for (int at = 0; at < MAX_PLAYERS; at++) {
        load_free(&server->players[at].language);
    }
}

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("usage: coop_server STORY ADDRESS PORT [CHARACTERS_A_SECOND]\n"
              "  STORY is a built pack without its `.pack`. Port 0 takes any that is free.\n",
              stderr);
        return 2;
    }
    Server server = {.base = argv[1]};
    Loaded story;
    Loaded source;
    ENetAddress address = {.port = (enet_uint16)strtoul(argv[3], NULL, 10)};
    if (!load_pack(server.base, &story) || !load_language(server.base, "", &source)) {
        return 1;
    }
    wilco_options options = {.size = sizeof options,
                             .reading_speed = argc > 4 ? (uint32_t)strtoul(argv[4], NULL, 10) : 0,
                             .languages.text = source.language};
    ENetHost *host = enet_initialize() == 0 && enet_address_set_host_ip(&address, argv[2]) == 0
                         ? enet_host_create(&address, MAX_PLAYERS, 1, 0, 0)
                         : NULL;
    if (!host || wilco_create(story.pack, &options, &server.world) != WILCO_OK) {
        fprintf(stderr, "cannot listen on %s, port %s\n", argv[2], argv[3]);
        return 1;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    printf("listening on port %u\n", host->address.port);
    serve(&server, host);
    enet_host_destroy(host);
    wilco_destroy(server.world);
    load_free(&source);
    load_free(&story);
    return 0;
}
