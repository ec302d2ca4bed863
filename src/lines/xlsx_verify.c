// Looks over a workbook that has just been written. libxlsxwriter makes each part in a temporary
// file and does not check those writes, so a full disk gives a sound zip of parts that stop short.
#include "lines/sheet_formats.h"

#include <zip.h>

enum { PIECE_SIZE = 16 << 10 };

// The library escapes `<` and `>` in text, so no parser is needed to follow its tags.
typedef struct Tags {
    ptrdiff_t depth;
    size_t rows;
    bool has_ended; // the last byte closed the root element
    char last[2];
} Tags;

static void follow_tags(Tags *tags, Str piece) {
    for (size_t i = 0; i < piece.length; i++) {
        char byte = piece.data[i];
        char before = tags->last[1];
        if (before == '<' && byte != '?') {
            tags->depth += byte == '/' ? -1 : 1;
        } else if (before == '/') {
            tags->depth -= byte == '>';
            tags->rows += tags->last[0] == '<' && byte == 'r';
        }
        tags->has_ended =
            byte == '\n' ? tags->has_ended : byte == '>' && before != '?' && tags->depth == 0;
        tags->last[0] = before;
        tags->last[1] = byte;
    }
}

static bool is_whole_part(zip_t *zip, zip_uint64_t index, size_t rows) {
    zip_file_t *file = zip_fopen_index(zip, index, 0);
    if (!file) {
        return false;
    }
    Tags tags = {0};
    char piece[PIECE_SIZE];
    zip_int64_t size = 0;
    while ((size = zip_fread(file, piece, sizeof piece)) > 0) {
        follow_tags(&tags, (Str){piece, (size_t)size});
    }
    zip_fclose(file);
    bool is_tab = str_is(str_from(zip_get_name(zip, index, 0)), "xl/worksheets/sheet1.xml");
    return size == 0 && tags.has_ended && (!is_tab || tags.rows == rows);
}

bool xlsx_is_whole(const char *path, size_t rows) {
    zip_t *zip = zip_open(path, ZIP_RDONLY, NULL);
    if (!zip) {
        return false;
    }
    zip_int64_t count = zip_get_num_entries(zip, 0);
    bool is_whole = count > 0;
    for (zip_int64_t i = 0; is_whole && i < count; i++) {
        is_whole = is_whole_part(zip, (zip_uint64_t)i, rows);
    }
    zip_discard(zip);
    return is_whole;
}
