// The keyboard, on POSIX systems.
#include "base/keys.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

bool keys_waiting(int timeout_ms) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    return poll(&input, 1, timeout_ms) > 0;
}

int keys_read(int timeout_ms) {
    if (!keys_waiting(timeout_ms)) {
        return KEYS_NONE;
    }
    unsigned char byte = 0;
    ssize_t count = read(STDIN_FILENO, &byte, 1);
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) {
        return KEYS_NONE;
    }
    return count == 1 ? byte : KEYS_ENDED;
}
