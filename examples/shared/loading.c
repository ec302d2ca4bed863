// Reads packs from files.
#include "loading.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *load_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return NULL;
    }
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    void *bytes = length > 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length) : NULL;
    *size = bytes ? fread(bytes, 1, (size_t)length, file) : 0;
    fclose(file);
    return bytes;
}

static bool load_opened(const char *path, wilco_result result, Loaded *loaded) {
    if (result != WILCO_OK) {
        fprintf(stderr, "%s: %s\n", path,
                loaded->bytes ? wilco_result_text(result) : "cannot be read");
        load_free(loaded);
    }
    return result == WILCO_OK;
}

bool load_pack(const char *base, Loaded *loaded) {
    char path[1024];
    size_t size = 0;
    snprintf(path, sizeof path, "%s.pack", base);
    *loaded = (Loaded){.bytes = load_file(path, &size)};
    return load_opened(path, wilco_pack_open(loaded->bytes, size, NULL, &loaded->pack), loaded);
}

bool load_language(const char *base, const char *code, Loaded *loaded) {
    char path[1024];
    size_t size = 0;
    *loaded = (Loaded){0};
    // A code may come from another player, and must not name a path.
    if (code[strspn(code, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-")]) {
        return false;
    }
    snprintf(path, sizeof path, "%s%s%s.text", base, *code ? "." : "", code);
    loaded->bytes = load_file(path, &size);
    return load_opened(path, wilco_language_open(loaded->bytes, size, NULL, &loaded->language),
                       loaded);
}

void load_free(Loaded *loaded) {
    wilco_language_close(loaded->language);
    wilco_pack_close(loaded->pack);
    free(loaded->bytes);
    *loaded = (Loaded){0};
}
