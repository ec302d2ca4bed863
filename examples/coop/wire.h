// What the server and its clients say to each other. A message is a run of zero-terminated words.
//
//   to the server   hello NAME LANGUAGE | use WHOM | choose N | skip | move
//   to a client     line SPEAKER SPEAKER_PHRASE TEXT | menu CHOOSER, then ENABLED TEXT for each
//                   choice | note WORDS
//
// A TEXT is an id and a count of placeholders, then each one's name and value. No sentence of the
// story is ever sent: every client renders it from its own text pack.
#ifndef WILCO_EXAMPLES_COOP_WIRE_H
#define WILCO_EXAMPLES_COOP_WIRE_H

#include <enet/enet.h>
#include <stdbool.h>

#include "wilco.h"

enum { WIRE_MAX_PLACEHOLDERS = 16, WIRE_MAX_MESSAGE = 16384 };

typedef struct Message {
    char bytes[WIRE_MAX_MESSAGE];
    size_t length;
} Message;

void wire_word(Message *message, const char *word);
void wire_number(Message *message, double number);
void wire_text(Message *message, const char *id, const wilco_placeholder *values, uint32_t count);
void wire_send(ENetPeer *peer, const Message *message);

// What is left of a packet.
typedef struct Words {
    const char *at;
    const char *end;
} Words;

Words wire_words(const ENetPacket *packet);

// "" past the end.
const char *wire_next(Words *words);
double wire_next_number(Words *words);
void wire_render(Words *words, const wilco_language *language, char *text, size_t capacity);

#endif
