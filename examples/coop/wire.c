// Writes and reads messages.
#include "wire.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void wire_word(Message *message, const char *word) {
    size_t size = strlen(word) + 1;
    if (size <= sizeof message->bytes - message->length) {
        memcpy(message->bytes + message->length, word, size);
        message->length += size;
    }
}

void wire_number(Message *message, double number) {
    char word[32];
    snprintf(word, sizeof word, "%.17g", number);
    wire_word(message, word);
}

void wire_text(Message *message, const char *id, const wilco_placeholder *values, uint32_t count) {
    wire_word(message, id);
    wire_number(message, count);
    for (uint32_t at = 0; at < count; at++) {
        wire_word(message, values[at].name);
        wire_number(message, values[at].value.type);
        wire_number(message, values[at].value.number);
        wire_word(message, values[at].value.text);
        wire_word(message, values[at].value.name);
        wire_word(message, values[at].value.phrase);
    }
}

void wire_send(ENetPeer *peer, const Message *message) {
    ENetPacket *packet =
        enet_packet_create(message->bytes, message->length, ENET_PACKET_FLAG_RELIABLE);
    if (packet && enet_peer_send(peer, 0, packet) != 0) {
        enet_packet_destroy(packet);
    }
}

Words wire_words(const ENetPacket *packet) {
    const char *start = packet->dataLength ? (const char *)packet->data : "";
    return (Words){start, start + packet->dataLength};
}

const char *wire_next(Words *words) {
    const char *word = words->at;
    const char *zero = memchr(word, 0, (size_t)(words->end - word));
    words->at = zero ? zero + 1 : words->end;
    return zero ? word : "";
}

double wire_next_number(Words *words) {
    return strtod(wire_next(words), NULL);
}

void wire_render(Words *words, const wilco_language *language, char *text, size_t capacity) {
    wilco_placeholder values[WIRE_MAX_PLACEHOLDERS] = {0};
    const char *id = wire_next(words);
    uint32_t count = 0;
    for (double sent = wire_next_number(words); count < sent && count < WIRE_MAX_PLACEHOLDERS;
         count++) {
        values[count].name = wire_next(words);
        values[count].value.type = (int32_t)strtol(wire_next(words), NULL, 10);
        values[count].value.number = wire_next_number(words);
        values[count].value.text = wire_next(words);
        values[count].value.name = wire_next(words);
        values[count].value.phrase = wire_next(words);
    }
    size_t length;
    if (wilco_render(language, id, values, count, text, capacity, &length) == WILCO_UNKNOWN) {
        snprintf(text, capacity, "%s", id);
    }
}
