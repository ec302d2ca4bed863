// A co-op client for the terminal. It has no story and no world, only the words of its language.
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../shared/loading.h"
#include "wire.h"

static void print_message(const wilco_language *language, Words words) {
    char text[1024];
    size_t length;
    const char *kind = wire_next(&words);
    const char *who = wire_next(&words);
    if (strcmp(kind, "line") == 0) {
        bool translated =
            !wilco_render(language, wire_next(&words), NULL, 0, text, sizeof text, &length);
        printf("%s: ", translated ? text : who);
        wire_render(&words, language, text, sizeof text);
        puts(text);
    } else if (strcmp(kind, "menu") == 0) {
        for (int number = 1; words.at < words.end; number++) {
            bool enabled = wire_next_number(&words) != 0;
            wire_render(&words, language, text, sizeof text);
            printf("  %s? %d. %s%s\n", who, number, text, enabled ? "" : " (disabled)");
        }
    } else {
        printf("(%s)\n", who);
    }
}

// Sends a typed line as its words. False at the end of the input.
static bool send_typed(ENetPeer *server) {
    char line[256];
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, 0) <= 0) {
        return true;
    }
    if (!fgets(line, sizeof line, stdin)) {
        return false;
    }
    Message message = {0};
    for (const char *word = strtok(line, " \r\n"); word; word = strtok(NULL, " \r\n")) {
        wire_word(&message, word);
    }
    if (message.length) {
        wire_send(server, &message);
    }
    return true;
}

static bool play(ENetHost *host, ENetPeer *server, const wilco_language *language,
                 const Message *hello) {
    bool joined = false;
    bool typing = true;
    for (ENetEvent event; enet_host_service(host, &event, 15) >= 0;) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            joined = true;
            wire_send(server, hello);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            print_message(language, wire_words(event.packet));
            enet_packet_destroy(event.packet);
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            break;
        }
        if (joined && typing && !(typing = send_typed(server))) {
            enet_peer_disconnect_later(server, 0);
        }
    }
    if (!joined) {
        fputs("the server did not answer, or is full\n", stderr);
    }
    return !typing;
}

int main(int argc, char **argv) {
    if (argc < 5) {
        fputs("usage: coop_client STORY ADDRESS PORT NAME [LANGUAGE]\n"
              "  Then type: use Keeper, use Baker, choose N, skip, move.\n",
              stderr);
        return 2;
    }
    const char *code = argc > 5 ? argv[5] : "";
    Loaded words;
    ENetAddress address = {.port = (enet_uint16)strtoul(argv[3], NULL, 10)};
    if (!load_language(argv[1], code, &words) || enet_initialize() != 0) {
        return 1;
    }
    ENetHost *host = enet_host_create(NULL, 1, 1, 0, 0);
    ENetPeer *server = host && enet_address_set_host(&address, argv[2]) == 0
                           ? enet_host_connect(host, &address, 1, 0)
                           : NULL;
    if (!server) {
        fprintf(stderr, "cannot reach %s\n", argv[2]);
        return 1;
    }
    enet_peer_timeout(server, 0, 5000, 5000);
    setvbuf(stdin, NULL, _IONBF, 0);
    setvbuf(stdout, NULL, _IOLBF, 0);
    Message hello = {0};
    wire_word(&hello, "hello");
    wire_word(&hello, argv[4]);
    wire_word(&hello, code);
    bool left_by_choice = play(host, server, words.language, &hello);
    enet_host_destroy(host);
    load_free(&words);
    return !left_by_choice;
}
