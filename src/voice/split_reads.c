// Finds the reads in a long recording: by Audacity's labels, by cue points, or by silence.
#include "voice/split.h"

#include <math.h>

enum {
    PEAKS_A_SECOND = 100,
    ABOVE_ROOM_DB = 10,     // speech is at least this far above the room's noise
    BELOW_LOUDEST_DB = -35, // and no further than this below the loudest word
    HIGHEST_THRESHOLD_DB = -12,
};

// In seconds.
static const double shortest_read = 0.05, margin = 0.4;

static const DiagnosticKind bad_marker = {"bad-marker", SEVERITY_ERROR,
                                          "A recording or its markers cannot be used to cut it."};

const char *split_clock(Arena *arena, double seconds) {
    long tenths = lround(seconds * 10);
    return str_format(arena, "%ld:%02ld.%ld", tenths / 600, tenths / 10 % 60, tenths % 10).data;
}

// Audacity has written a decimal comma in some languages.
static bool read_seconds(Arena *arena, Str *rest, double *seconds) {
    *rest = str_trim_start(*rest);
    Str field = str_slice(*rest, 0, str_span_until(*rest, "\t "));
    *rest = str_skip(*rest, field.length);
    return str_to_double(str_replace(arena, field, STR(","), STR(".")), seconds) && *seconds >= 0;
}

static AudioMarkers read_labels(Arena *arena, const char *path, Diagnostics *diagnostics) {
    AudioMarkers markers = {0};
    const Source *source = diagnostics_read_source(diagnostics, arena, path);
    Str rest = source ? source->text : STR("");
    for (Str row; str_next_line(&rest, &row);) {
        Str label = str_trim(row);
        AudioRange range;
        if (label.length == 0 || label.data[0] == '\\') {
            continue; // such a row gives the frequencies of the label above
        }
        if (read_seconds(arena, &label, &range.start) && read_seconds(arena, &label, &range.end) &&
            range.end >= range.start) {
            range.end = range.end > range.start ? range.end : 0;
            LIST_PUSH(arena, &markers, (AudioMarker){range, str_trim(label)});
        } else {
            diagnostics_add(diagnostics, &bad_marker, span_of(source, row),
                            "a label is its start and its end in seconds, then any name");
        }
    }
    return markers;
}

Str split_write_labels(Arena *arena, const AudioMarkers *reads) {
    Buffer out = {.arena = arena};
    for (const AudioMarker *read = reads->items; read < reads->items + reads->count; read++) {
        buffer_printf(&out, "%.6f\t%.6f\t" STR_FMT "\n", read->range.start, read->range.end,
                      STR_ARG(read->label));
    }
    return buffer_str(&out);
}

// Of two that start together, the longer is first.
static int compare_starts(const void *a, const void *b) {
    AudioRange first = ((const AudioMarker *)a)->range;
    AudioRange second = ((const AudioMarker *)b)->range;
    double order =
        first.start != second.start ? first.start - second.start : second.end - first.end;
    return (order > 0) - (order < 0);
}

// A point inside a region is a remark on that read, and one at the very end only closes the last.
static void drop_idle_points(AudioMarkers *markers, double length) {
    size_t kept = 0;
    double covered = 0;
    for (size_t i = 0; i < markers->count; i++) {
        AudioRange range = markers->items[i].range;
        bool is_idle = range.start < covered || fabs(length - range.start) < shortest_read;
        if (range.end > 0 || !is_idle) {
            markers->items[kept++] = markers->items[i];
        }
        covered = fmax(covered, range.end);
    }
    markers->count = kept;
}

// A point starts a read that lasts until the next marker.
static void close_markers(Arena *arena, AudioMarkers *markers, const char *recording, double length,
                          Diagnostics *diagnostics) {
    LIST_SORT(markers, compare_starts);
    drop_idle_points(markers, length);
    for (size_t i = 0; i < markers->count; i++) {
        AudioRange *range = &markers->items[i].range;
        if (range->end == 0) {
            range->end = i + 1 < markers->count ? markers->items[i + 1].range.start : length;
        }
        range->end = fmin(range->end, length);
        if (range->end - range->start < shortest_read) {
            diagnostics_add_for_file(
                diagnostics, &bad_marker, recording, "the marker at %s marks nothing: it is %s",
                split_clock(arena, fmin(range->start, INT32_MAX)),
                range->end < length ? "too short, or is there twice" : "at or past the end");
        }
    }
}

static int compare_levels(const void *a, const void *b) {
    float first = *(const float *)a;
    float second = *(const float *)b;
    return (first > second) - (first < second);
}

// The quietest tenth of a session is taken for the sound of the room.
static double judge_threshold(Arena *arena, const AudioPeaks *peaks) {
    float *sorted = arena_copy(arena, peaks->levels, peaks->count * sizeof *sorted);
    arena_sort(sorted, peaks->count, sizeof *sorted, compare_levels);
    double loudest = sorted[peaks->count - 1 - peaks->count / 200];
    double above_room = fmin(sorted[peaks->count / 10] * audio_level(ABOVE_ROOM_DB),
                             loudest * audio_level(HIGHEST_THRESHOLD_DB));
    return fmax(fmax(above_room, loudest * audio_level(BELOW_LOUDEST_DB)),
                audio_level(AUDIO_SILENCE_DB));
}

static AudioMarkers find_sounds(Arena *arena, const AudioPeaks *peaks,
                                const SplitOptions *options) {
    double threshold =
        options->threshold < 0 ? audio_level(options->threshold) : judge_threshold(arena, peaks);
    LIST(AudioRange) sounds = {0};
    for (size_t i = 0; i < peaks->count; i++) {
        double time = (double)i * peaks->seconds_each;
        if (peaks->levels[i] >= threshold) {
            if (sounds.count == 0 || time - LIST_LAST(&sounds).end >= options->gap) {
                LIST_PUSH(arena, &sounds, (AudioRange){time, time});
            }
            LIST_LAST(&sounds).end = time + peaks->seconds_each;
        }
    }
    AudioMarkers reads = {0};
    double room = fmin(margin, options->gap / 2);
    for (size_t i = 0; i < sounds.count; i++) {
        AudioRange sound = sounds.items[i];
        if (sound.end - sound.start >= shortest_read) {
            LIST_PUSH(arena, &reads,
                      (AudioMarker){{fmax(0, sound.start - room), sound.end + room}});
        }
    }
    return reads;
}

AudioMarkers split_find_reads(Arena *arena, const char *recording, const SplitOptions *options,
                              Diagnostics *diagnostics) {
    AudioPeaks peaks;
    AudioMarkers markers = {0};
    Str error = {0};
    if (!audio_read_peaks(arena, (AudioSource){recording, .channel = options->channel},
                          PEAKS_A_SECOND, &peaks, &error)) {
        diagnostics_add_for_file(diagnostics, &bad_marker, recording, "%s", error.data);
        return markers;
    }
    if (options->labels) {
        markers = read_labels(arena, options->labels, diagnostics);
    } else if (options->method != SPLIT_BY_SILENCE &&
               !audio_read_markers(arena, recording, peaks.rate, &markers)) {
        diagnostics_add_for_file(diagnostics, &bad_marker, recording,
                                 "its markers are damaged; export it again, or use `--by silence`");
        return (AudioMarkers){0};
    }
    if (markers.count > 0) {
        close_markers(arena, &markers, recording, (double)peaks.count * peaks.seconds_each,
                      diagnostics);
    } else if (options->labels || options->method == SPLIT_BY_MARKERS) {
        diagnostics_add_for_file(diagnostics, &bad_marker,
                                 options->labels ? options->labels : recording,
                                 "there are no markers in this file");
    } else {
        markers = find_sounds(arena, &peaks, options);
    }
    return markers;
}
