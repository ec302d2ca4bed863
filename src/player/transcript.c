// Runs a `.play` file and lines up what happened with what the file says.
#include "player/transcript.h"

#include "base/unicode.h"

#include <inttypes.h>

enum {
    STEPS_SHOWN = 3,
    LINES_SHOWN = 40, // That differ, in one step.
    CONTEXT_LINES = 2,
    LARGEST_TABLE = 1 << 22, // Past this many pairs of lines, a step is compared in order.
};

// Without what differs only in how it was typed: the sort of space, and how accents are stored.
static Str as_plain(Arena *arena, Str text) {
    text = unicode_normalize(arena, text);
    bool any = str_contains(text, STR("\xc2\xa0"));
    return str_trim(any ? str_replace(arena, text, STR("\xc2\xa0"), STR(" ")) : text);
}

Str transcript_clean_line(Arena *arena, Str line) {
    Str plain = as_plain(arena, line);
    if (plain.length == 0 || str_starts_with(plain, STR("//"))) {
        return (Str){0};
    }
    if (str_find_char(line, '"') == STR_NOT_FOUND) {
        return plain;
    }
    // Text in quotes stays exactly as it is.
    do {
        line = str_trim(line);
    } while (str_take_prefix(&line, STR("\xc2\xa0")));
    return line;
}

const char *transcript_time_command(Arena *arena, const char *verb, wilco_time time) {
    Str text =
        str_format(arena, "%" PRId64 ".%06" PRId64, time / WILCO_SECOND, time % WILCO_SECOND);
    while (text.data[text.length - 1] == '0') {
        text.length--;
    }
    text.length -= text.data[text.length - 1] == '.';
    return str_format(arena, "%s " STR_FMT "s", verb, STR_ARG(text)).data;
}

CommandList transcript_preamble(Arena *arena, const PlayerOptions *options) {
    CommandList commands = {0};
    if (options->seed) {
        LIST_PUSH(arena, &commands, str_format(arena, "seed %" PRIu64, options->seed).data);
    }
    if (options->language) {
        LIST_PUSH(arena, &commands, str_format(arena, "lang %s", options->language).data);
    }
    return commands;
}

// A transcript that opens with `begin` has no use for the world that it throws away.
static bool is_begin(Str command) {
    return str_starts_with(command, STR("begin "));
}

Str transcript_play(Arena *arena, const PlayerOptions *options, CommandList commands,
                    TranscriptPlay how) {
    const char *error = NULL;
    Player *player = player_create(options, &error);
    if (!player) {
        return str_format(arena, "? %s\n", error);
    }
    Buffer out = {.arena = arena};
    bool begins = commands.count > 0 && is_begin(str_from(commands.items[0]));
    const char *printed = begins ? "" : player_start(player);
    for (size_t i = 0;; i++) {
        buffer_add_c(&out, printed);
        if (how.after) {
            how.after(how.context, player, str_from(printed));
        }
        if (i == commands.count) {
            break;
        }
        if (how.echo) {
            buffer_printf(&out, "> %s\n", commands.items[i]);
        }
        printed = player_run(player, commands.items[i]);
    }
    player_destroy(player);
    return buffer_str(&out);
}

Transcript transcript_read(Arena *arena, const Source *source) {
    Transcript transcript = {.arena = arena, .source = source};
    LIST_PUSH(arena, &transcript.steps, (TranscriptStep){0});
    for (uint32_t number = 1; number <= source->line_count; number++) {
        Str written = source_line(source, number);
        Str line = transcript_clean_line(arena, written);
        if (str_take_prefix(&line, STR(">"))) {
            LIST_PUSH(arena, &transcript.steps,
                      (TranscriptStep){.number = number, .command = str_trim(line)});
        } else if (line.length > 0) {
            TranscriptLines *lines = &LIST_LAST(&transcript.steps).lines;
            LIST_PUSH(arena, lines, (TranscriptLine){TRANSCRIPT_SAME, number, written});
        }
    }
    return transcript;
}

// ---- Comparing ----

// Two runs of lines, without the space that does not count.
typedef struct Comparison {
    Str *expected;
    Str *actual;
    size_t expected_count;
    size_t actual_count;
    uint32_t *common; // For each pair, how many lines agree from there on. May be NULL.
} Comparison;

static bool agrees(const Comparison *both, size_t e, size_t a) {
    if (e >= both->expected_count || a >= both->actual_count) {
        return false;
    }
    return str_equal(both->expected[e], both->actual[a]) ||
           (str_is(both->expected[e], "?") && str_starts_with(both->actual[a], STR("? ")));
}

static uint32_t *common_at(const Comparison *both, size_t e, size_t a) {
    return &both->common[e * (both->actual_count + 1) + a];
}

static void count_common(Arena *arena, Comparison *both) {
    if (both->expected_count + 1 > LARGEST_TABLE / (both->actual_count + 1)) {
        return;
    }
    both->common =
        ARENA_ARRAY(arena, uint32_t, (both->expected_count + 1) * (both->actual_count + 1));
    for (size_t e = both->expected_count; e-- > 0;) {
        for (size_t a = both->actual_count; a-- > 0;) {
            uint32_t without_expected = *common_at(both, e + 1, a);
            uint32_t without_actual = *common_at(both, e, a + 1);
            uint32_t best = without_expected > without_actual ? without_expected : without_actual;
            *common_at(both, e, a) = agrees(both, e, a) ? *common_at(both, e + 1, a + 1) + 1 : best;
        }
    }
}

static TranscriptMark next_mark(const Comparison *both, size_t e, size_t a) {
    if (agrees(both, e, a)) {
        return TRANSCRIPT_SAME;
    }
    if (e == both->expected_count || a == both->actual_count) {
        return a == both->actual_count ? TRANSCRIPT_MISSING : TRANSCRIPT_EXTRA;
    }
    bool missing = both->common ? *common_at(both, e + 1, a) >= *common_at(both, e, a + 1) : e <= a;
    return missing ? TRANSCRIPT_MISSING : TRANSCRIPT_EXTRA;
}

static void compare(Arena *arena, Arena *scratch, TranscriptStep *step, Str output) {
    StrList actual = {0};
    for (Str line; str_next_line(&output, &line);) {
        LIST_PUSH(scratch, &actual, line);
    }
    TranscriptLines expected = step->lines;
    Comparison both = {ARENA_ARRAY(scratch, Str, expected.count),
                       ARENA_ARRAY(scratch, Str, actual.count), expected.count, actual.count, NULL};
    for (size_t e = 0; e < expected.count; e++) {
        both.expected[e] = as_plain(scratch, expected.items[e].text);
    }
    for (size_t a = 0; a < actual.count; a++) {
        both.actual[a] = as_plain(scratch, actual.items[a]);
    }
    count_common(scratch, &both);

    step->lines = (TranscriptLines){0};
    uint32_t number = step->number;
    for (size_t e = 0, a = 0; e < expected.count || a < actual.count;) {
        TranscriptMark mark = next_mark(&both, e, a);
        number = mark == TRANSCRIPT_EXTRA ? number : expected.items[e].number;
        Str text =
            mark == TRANSCRIPT_EXTRA ? str_copy(arena, actual.items[a]) : expected.items[e].text;
        LIST_PUSH(arena, &step->lines, (TranscriptLine){mark, number, text});
        step->differs |= mark != TRANSCRIPT_SAME;
        e += mark != TRANSCRIPT_EXTRA;
        a += mark != TRANSCRIPT_MISSING;
    }
}

bool transcript_run(Transcript *transcript, Player *player) {
    Arena *scratch = arena_create();
    TranscriptStep *steps = transcript->steps.items;
    bool begins =
        transcript->steps.count > 1 && !steps[0].lines.count && is_begin(steps[1].command);
    for (size_t i = begins; i < transcript->steps.count; i++) {
        TranscriptStep *step = &steps[i];
        const char *output =
            i == 0 ? player_start(player) : player_run(player, str_to_c(scratch, step->command));
        compare(transcript->arena, scratch, step, str_from(output));
        transcript->differing_steps += step->differs;
        arena_reset(scratch);
    }
    arena_destroy(scratch);
    return transcript->differing_steps == 0;
}

// ---- Showing and mending ----

static uint32_t first_difference(const TranscriptStep *step) {
    for (size_t i = 0; i < step->lines.count; i++) {
        const TranscriptLine *line = &step->lines.items[i];
        if (line->mark != TRANSCRIPT_SAME) {
            return line->number + (line->mark == TRANSCRIPT_EXTRA);
        }
    }
    return 0;
}

uint32_t transcript_first_difference(const Transcript *transcript) {
    uint32_t number = 0;
    for (size_t i = 0; i < transcript->steps.count && number == 0; i++) {
        number = first_difference(&transcript->steps.items[i]);
    }
    return number;
}

static bool is_near_difference(const TranscriptLines *lines, size_t index) {
    size_t first = index > CONTEXT_LINES ? index - CONTEXT_LINES : 0;
    for (size_t i = first; i <= index + CONTEXT_LINES && i < lines->count; i++) {
        if (lines->items[i].mark != TRANSCRIPT_SAME) {
            return true;
        }
    }
    return false;
}

static void write_step(const TranscriptStep *step, Buffer *out, bool colour) {
    static const char *const colours[] = {"", "\033[31m", "\033[32m"};
    static const char signs[] = " -+";
    if (step->number > 0) {
        buffer_printf(out, "    > " STR_FMT "\n", STR_ARG(step->command));
    }
    size_t differing = 0;
    bool skipping = false;
    for (size_t i = 0; i < step->lines.count; i++) {
        const TranscriptLine *line = &step->lines.items[i];
        differing += line->mark != TRANSCRIPT_SAME;
        bool shown = differing <= LINES_SHOWN && is_near_difference(&step->lines, i);
        if (shown) {
            buffer_printf(out, "%s  %c " STR_FMT "%s\n", colour ? colours[line->mark] : "",
                          signs[line->mark], STR_ARG(line->text), colour ? "\033[0m" : "");
        } else if (!skipping) {
            buffer_add_c(out, "    ...\n");
        }
        skipping = !shown;
    }
}

void transcript_write_diff(const Transcript *transcript, Buffer *out, bool colour) {
    size_t shown = 0;
    for (size_t i = 0; i < transcript->steps.count && shown < STEPS_SHOWN; i++) {
        const TranscriptStep *step = &transcript->steps.items[i];
        if (step->differs) {
            buffer_printf(out, "%s:%u: the story went differently (- expected, + happened)\n",
                          transcript->source->path, (unsigned)first_difference(step));
            write_step(step, out, colour);
            shown++;
        }
    }
    if (transcript->differing_steps > shown) {
        buffer_printf(out, "    ... and at %zu more of its commands\n",
                      transcript->differing_steps - shown);
    }
}

// Copies the file's lines after `*copied`, up to and including `number`.
static void copy_through(const Source *source, Buffer *out, uint32_t *copied, uint32_t number) {
    for (; *copied < number; ++*copied) {
        Str line = source_line(source, *copied + 1);
        if (line.length > 0 || *copied + 1 < source->line_count) {
            buffer_add(out, line);
            buffer_add(out, source->newline);
        }
    }
}

// What the story says at its start goes below the comment that opens the file.
static uint32_t heading_length(const Source *source) {
    uint32_t length = 0;
    while (str_starts_with(str_trim(source_line(source, length + 1)), STR("//"))) {
        length++;
    }
    return length;
}

Str transcript_updated(const Transcript *transcript) {
    const Source *source = transcript->source;
    Buffer out = {.arena = transcript->arena};
    uint32_t copied = 0;
    copy_through(source, &out, &copied, heading_length(source));
    for (size_t s = 0; s < transcript->steps.count; s++) {
        const TranscriptLines *lines = &transcript->steps.items[s].lines;
        for (size_t i = 0; i < lines->count; i++) {
            const TranscriptLine *line = &lines->items[i];
            if (line->mark == TRANSCRIPT_MISSING) {
                copy_through(source, &out, &copied, line->number - 1);
                copied++;
            } else if (line->mark == TRANSCRIPT_EXTRA) {
                copy_through(source, &out, &copied, line->number);
                buffer_add(&out, str_trim_end(line->text));
                buffer_add(&out, source->newline);
            }
        }
    }
    copy_through(source, &out, &copied, source->line_count);
    return buffer_str(&out);
}
