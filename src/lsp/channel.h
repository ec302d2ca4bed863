// JSON-RPC messages on two streams, each framed by a Content-Length header.
#ifndef WILCO_LSP_CHANNEL_H
#define WILCO_LSP_CHANNEL_H

#include "base/json.h"

typedef struct Channel Channel;

// A thread reads ahead, so that the server can tell when the editor has no more to say.
Channel *channel_open(FILE *input, FILE *output);
// Only once channel_receive has found the end.
void channel_close(Channel *channel);

// Waits that long for a message, which the caller then owns. It is NULL if none came, and JSON null
// if it could not be parsed. False once the input has ended, or `exit` has come.
bool channel_receive(Channel *channel, uint32_t timeout_ms, json_t **message);

// These take the references that they are given.
void channel_send(Channel *channel, json_t *message);
void channel_notify(Channel *channel, const char *method, json_t *parameters);

#endif
