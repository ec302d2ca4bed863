// Decodes a file that names its own character set, with iconv for the ones that base does not know.
#include "catalog/charset.h"

#include "base/buffer.h"
#include "base/unicode.h"

#include <ctype.h>
#include <errno.h>
#include <iconv.h>

enum { SEARCHED_BYTES = 8192, PIECE_SIZE = 4096 };

static Str declared_name(Str bytes, const char *marker) {
    Str start = str_slice(bytes, 0, SEARCHED_BYTES);
    size_t at = str_find(start, str_from(marker));
    if (at == STR_NOT_FOUND) {
        return (Str){0};
    }
    Str rest = str_skip(start, at + str_from(marker).length);
    if (!str_take_prefix(&rest, STR("\""))) {
        str_take_prefix(&rest, STR("'"));
    }
    size_t length = 0;
    while (length < rest.length && (isalnum((unsigned char)rest.data[length]) ||
                                    rest.data[length] == '-' || rest.data[length] == '_')) {
        length++;
    }
    return str_slice(rest, 0, length);
}

static bool says_nothing_new(Str name) {
    return name.length == 0 || str_is(name, "CHARSET") ||
           str_equal_ignoring_case(str_slice(name, 0, 3), STR("utf")) ||
           str_equal_ignoring_case(name, STR("ascii"));
}

bool charset_convert(Arena *arena, Str bytes, Str name, Str *text, Str *error) {
    iconv_t converter = iconv_open("UTF-8", str_to_c(arena, name));
    if ((intptr_t)converter == -1) {
        *error = str_format(arena, "the character set `" STR_FMT "` is unknown", STR_ARG(name));
        return false;
    }
    Buffer out = {.arena = arena};
    char *in = (char *)bytes.data; // iconv only reads it
    size_t left = bytes.length;
    // A last call with no input gives up a letter that was held back for an accent to join.
    bool fits = true;
    for (bool last = false; fits && !last && out.length <= SOURCE_SIZE_LIMIT;) {
        char piece[PIECE_SIZE];
        char *end = piece;
        size_t room = sizeof piece;
        last = left == 0;
        fits =
            iconv(converter, last ? NULL : &in, &left, &end, &room) != (size_t)-1 || errno == E2BIG;
        buffer_add_bytes(&out, piece, (size_t)(end - piece));
    }
    iconv_close(converter);
    *text = buffer_str(&out);
    if (!fits) {
        *error = str_format(arena, "byte %zu of the file is not " STR_FMT, bytes.length - left + 1,
                            STR_ARG(name));
    } else if (out.length > SOURCE_SIZE_LIMIT) {
        *error = str_format(arena, "the text is over %zu MiB", SOURCE_SIZE_LIMIT >> 20);
    }
    return fits && out.length <= SOURCE_SIZE_LIMIT;
}

Source *charset_decode(Arena *arena, const char *path, Str bytes, const char *marker, Str *error) {
    if (bytes.length > SOURCE_SIZE_LIMIT) {
        *error = str_format(arena, "the file is over %zu MiB", SOURCE_SIZE_LIMIT >> 20);
        return NULL;
    }
    Source *source = source_around(arena, path, bytes);
    if (source) {
        return source;
    }
    Str name = declared_name(bytes, marker);
    if (says_nothing_new(name) || unicode_is_valid(bytes)) {
        return source_from_bytes(arena, path, bytes);
    }
    Str text = {0};
    return charset_convert(arena, bytes, name, &text, error) ? source_from_text(arena, path, text)
                                                             : NULL;
}
