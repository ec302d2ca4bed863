// Decodes a file that names its own character set, with iconv for the ones that base does not know.
#include "catalog/charset.h"

#include "base/unicode.h"

#include <ctype.h>
#include <iconv.h>

enum { SEARCHED_BYTES = 8192, MOST_GROWTH = 4 };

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

static Source *convert(Arena *arena, const char *path, Str bytes, Str name, Str *error) {
    iconv_t converter = iconv_open("UTF-8", str_to_c(arena, name));
    if ((intptr_t)converter == -1) {
        *error = str_format(arena, "the character set `" STR_FMT "` is unknown", STR_ARG(name));
        return NULL;
    }
    size_t room = bytes.length * MOST_GROWTH;
    char *text = ARENA_ARRAY(arena, char, room + 1);
    char *in = arena_copy(arena, bytes.data, bytes.length);
    char *out = text;
    size_t left = bytes.length;
    bool whole = iconv(converter, &in, &left, &out, &room) != (size_t)-1;
    iconv_close(converter);
    if (!whole) {
        *error = str_format(arena, "the file says that it is " STR_FMT ", but byte %zu is not",
                            STR_ARG(name), bytes.length - left + 1);
        return NULL;
    }
    return source_from_text(arena, path, (Str){text, (size_t)(out - text)});
}

Source *charset_decode(Arena *arena, const char *path, Str bytes, const char *marker, Str *error) {
    if (bytes.length > SOURCE_SIZE_LIMIT) {
        *error = str_format(arena, "the file is over %zu MiB", SOURCE_SIZE_LIMIT >> 20);
        return NULL;
    }
    Str name = declared_name(bytes, marker);
    if (says_nothing_new(name) || unicode_is_valid(bytes)) {
        return source_from_bytes(arena, path, bytes);
    }
    return convert(arena, path, bytes, name, error);
}
