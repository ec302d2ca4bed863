// Reads the markers that recorders and editors put in WAV, RF64 and AIFF files. libsndfile leaves
// out regions' lengths and all of RF64's markers, so the chunks are walked here.
#include "voice/audio.h"

#include "base/map.h"
#include "base/unicode.h"

#include <limits.h>
#include <stdio.h>

enum {
    LARGEST_CHUNK = 16 << 20, // of markers
    MOST_CHUNKS = 1000,       // past these is a tail of zeros or rubbish
};

typedef struct MarkerReader {
    Arena *arena;
    int rate;
    bool is_aiff;       // and so its numbers start with their highest byte
    uint64_t data_size; // as RF64 gives it, apart from its chunk
    Str points;         // the `cue ` or `MARK` chunk
    IntMap labels;      // from a cue point's id to the rest of its `labl` chunk
    IntMap lengths;     // and to its region's length in samples
    bool damaged;
} MarkerReader;

static Str take_bytes(Str *rest, uint64_t count) {
    Str taken = str_slice(*rest, 0, count < rest->length ? (size_t)count : rest->length);
    *rest = str_skip(*rest, taken.length);
    return taken;
}

static uint64_t take_number(MarkerReader *reader, Str *rest, size_t size) {
    Str bytes = take_bytes(rest, size);
    reader->damaged |= bytes.length < size;
    uint64_t number = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        number = number << 8 | (uint8_t)bytes.data[reader->is_aiff ? i : bytes.length - 1 - i];
    }
    return number;
}

// A label matters only where it is a line's id, so one in an old code page is left out.
static Str label_of(Arena *arena, Str bytes) {
    Str label = str_trim(str_slice(bytes, 0, str_span_until(bytes, "\r\n")));
    size_t end = str_find_char(label, '\0');
    label = end == STR_NOT_FOUND ? label : str_trim(str_slice(label, 0, end));
    return unicode_is_valid(label) ? str_copy(arena, label) : STR("");
}

static void read_notes(MarkerReader *reader, Str list) {
    while (list.length >= 8) {
        Str name = take_bytes(&list, 4);
        uint64_t size = take_number(reader, &list, 4);
        reader->damaged |= size > list.length;
        Str body = take_bytes(&list, size);
        take_bytes(&list, size % 2 == 1 && list.length > 0 && list.data[0] == '\0');
        if (str_is(name, "labl")) {
            uint64_t id = take_number(reader, &body, 4);
            int_map_put(&reader->labels, id, arena_copy(reader->arena, &body, sizeof body));
        } else if (str_is(name, "ltxt")) {
            IntMapEntry *length =
                int_map_insert(&reader->lengths, take_number(reader, &body, 4), NULL);
            length->number = take_number(reader, &body, 4);
        }
    }
}

static Str read_bytes(Arena *arena, FILE *file, size_t size) {
    char *bytes = ARENA_ARRAY(arena, char, size + 1);
    return (Str){bytes, fread(bytes, 1, size, file)};
}

static void read_chunk(MarkerReader *reader, FILE *file, Str name, uint64_t size) {
    bool is_points = str_is(name, reader->is_aiff ? "MARK" : "cue ");
    bool is_notes = str_is(name, "LIST") && str_is(read_bytes(reader->arena, file, 4), "adtl");
    if (str_is(name, "ds64")) {
        Str sizes = read_bytes(reader->arena, file, 16);
        take_bytes(&sizes, 8);
        reader->data_size = take_number(reader, &sizes, 8);
    } else if ((is_points || is_notes) && size > LARGEST_CHUNK) {
        reader->damaged = true;
    } else if (is_points) {
        reader->points = read_bytes(reader->arena, file, (size_t)size);
    } else if (is_notes && size >= 4) {
        Str list = read_bytes(reader->arena, file, (size_t)size - 4);
        reader->damaged |= list.length < size - 4;
        read_notes(reader, list);
    }
}

static void read_chunks(MarkerReader *reader, FILE *file) {
    Str header = read_bytes(reader->arena, file, 12);
    Str form = take_bytes(&header, 4);
    reader->is_aiff = str_is(form, "FORM");
    if (!reader->is_aiff && !str_is(form, "RIFF") && !str_is(form, "RF64")) {
        return;
    }
    for (int i = 0; i < MOST_CHUNKS && (header = read_bytes(reader->arena, file, 8)).length == 8;
         i++) {
        Str name = take_bytes(&header, 4);
        uint64_t size = take_number(reader, &header, 4);
        size = str_is(name, "data") && size == UINT32_MAX ? reader->data_size : size;
        long start = ftell(file);
        read_chunk(reader, file, name, size);
        if (size > (uint64_t)(LONG_MAX - start) || fseek(file, start + (long)size, SEEK_SET) != 0) {
            return;
        }
        // A chunk of odd size is padded with a zero, but not by every recorder.
        if (size % 2 == 1 && fgetc(file) >= 'A' && fseek(file, -1, SEEK_CUR) != 0) {
            return;
        }
    }
}

static AudioMarker take_cue_point(MarkerReader *reader) {
    uint64_t id = take_number(reader, &reader->points, 4);
    uint64_t position = take_number(reader, &reader->points, 4);
    take_bytes(&reader->points, 12); // which chunk and block it is in
    uint64_t offset = take_number(reader, &reader->points, 4);
    // Both should give the sample, but some programs fill in only one.
    double start = (double)(offset > 0 ? offset : position) / reader->rate;
    const IntMapEntry *length = int_map_find(&reader->lengths, id);
    const Str *label = int_map_get(&reader->labels, id);
    double end = length && length->number > 0 ? start + (double)length->number / reader->rate : 0;
    return (AudioMarker){{start, end}, label ? label_of(reader->arena, *label) : STR("")};
}

static AudioMarker take_aiff_marker(MarkerReader *reader) {
    take_bytes(&reader->points, 2); // its id
    double start = (double)take_number(reader, &reader->points, 4) / reader->rate;
    uint64_t length = take_number(reader, &reader->points, 1);
    Str label = take_bytes(&reader->points, length);
    take_bytes(&reader->points, length % 2 == 0);
    return (AudioMarker){{start, 0}, label_of(reader->arena, label)};
}

bool audio_read_markers(Arena *arena, const char *path, int rate, AudioMarkers *markers) {
    MarkerReader reader = {arena, rate, .labels.arena = arena, .lengths.arena = arena};
    FILE *file = fopen(path, "rb");
    if (!file) {
        return false;
    }
    read_chunks(&reader, file);
    (void)fclose(file);
    uint64_t count =
        reader.points.data ? take_number(&reader, &reader.points, reader.is_aiff ? 2 : 4) : 0;
    for (uint64_t i = 0; i < count && !reader.damaged; i++) {
        LIST_PUSH(arena, markers,
                  reader.is_aiff ? take_aiff_marker(&reader) : take_cue_point(&reader));
    }
    return !reader.damaged;
}
