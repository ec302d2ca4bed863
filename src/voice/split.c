// Pairs the reads of a recording with the rows of its script.
#include "voice/split.h"

#include "base/unicode.h"

#include <math.h>

static const DiagnosticKind counts_disagree = {
    "counts-disagree", SEVERITY_ERROR,
    "A recording does not have the reads that its script counts, so nothing was cut."};

// For each read that the script counts, its row.
typedef LIST(const SplitRow *) Expected;

// How badly a read's length suits a row's words, at the session's pace.
static double misfit(const AudioMarker *read, const SplitRow *row, double pace) {
    enum { CHARACTERS_OF_BREATH = 8 };
    double characters = (double)unicode_count(row->utterance.words) + CHARACTERS_OF_BREATH;
    return log((read->range.end - read->range.start) / characters) - pace;
}

// The reads and the script agree from the start up to some place, and again from there to the end.
// Gives the place at which lengths and words suit each other best. It is only ever a hint.
static size_t likeliest_parting(const AudioMarkers *reads, const Expected *expected) {
    size_t pairs = reads->count < expected->count ? reads->count : expected->count;
    const AudioMarker *late_reads = reads->items + (reads->count - pairs);
    const SplitRow **late_rows = expected->items + (expected->count - pairs);
    double pace = 0;
    for (size_t i = 0; i < pairs; i++) {
        pace += misfit(&reads->items[i], expected->items[i], 0) / (double)pairs;
    }
    size_t best = 0;
    double cost = 0;
    double least = 0;
    for (size_t i = 0; i < pairs; i++) {
        cost += pow(misfit(&reads->items[i], expected->items[i], pace), 2) -
                pow(misfit(&late_reads[i], late_rows[i], pace), 2);
        if (cost <= least) {
            least = cost;
            best = i + 1;
        }
    }
    return best;
}

static void report_counts(const TakeBatch *batch, const char *recording, const AudioMarkers *reads,
                          const Expected *expected) {
    size_t place = reads->count > 0 ? likeliest_parting(reads, expected) : 0;
    const SplitRow *row = expected->items[place < expected->count ? place : expected->count - 1];
    double time = place < reads->count ? reads->items[place].range.start
                  : place > 0          ? reads->items[place - 1].range.end
                                       : 0;
    Diagnostic *added = sheet_report(
        row->sheet, row->row, batch->diagnostics, &counts_disagree,
        "the script counts %zu read%s, but %s has %zu; going by their lengths, they part "
        "near this row, at %s",
        expected->count, expected->count == 1 ? "" : "s", recording, reads->count,
        split_clock(batch->arena, time));
    diagnostics_set_fix(batch->diagnostics, added,
                        "correct the `take` column or `--gap`; or use `--write-labels`, mend the "
                        "labels in Audacity, and give them with `--labels`");
}

// A marker that is named for a line settles exactly where a disagreement is.
static bool labels_agree(const TakeBatch *batch, const AudioMarkers *reads,
                         const Expected *expected) {
    // Recorders number their markers, and ids may be numbers too.
    int64_t number = 0;
    for (size_t i = 0; i < reads->count && i < expected->count; i++) {
        const AudioMarker *read = &reads->items[i];
        const SplitRow *row = expected->items[i];
        const Line *named =
            str_to_int(read->label, &number) ? NULL : lines_find(batch->table, read->label);
        if (named && named != row->utterance.line) {
            sheet_report(row->sheet, row->row, batch->diagnostics, &counts_disagree,
                         "the read at %s should be this row's, but is marked `" STR_FMT "`; "
                         "correct `take` here or in the row above",
                         split_clock(batch->arena, read->range.start), STR_ARG(named->id));
            return false;
        }
    }
    return true;
}

void split_plan(TakeBatch *batch, const char *recording, const AudioMarkers *reads,
                const SplitRows *rows) {
    Expected expected = {0};
    for (size_t i = 0; i < rows->count; i++) {
        for (uint32_t j = 0; j < rows->items[i].reads; j++) {
            LIST_PUSH(batch->arena, &expected, &rows->items[i]);
        }
    }
    if (expected.count == 0 || !labels_agree(batch, reads, &expected)) {
        return;
    }
    if (reads->count != expected.count) {
        report_counts(batch, recording, reads, &expected);
        return;
    }
    for (size_t i = 0, number = 0; i < reads->count; i++) {
        const SplitRow *row = expected.items[i];
        number = i > 0 && row == expected.items[i - 1] ? number + 1 : 1;
        TakeJob *job = voice_plan_take(batch, &row->utterance);
        if (job) {
            job->source.path = recording;
            job->source.range = reads->items[i].range;
            job->take.chosen = job->insists = number == row->chosen;
        }
    }
}
