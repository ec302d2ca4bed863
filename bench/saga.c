// Writes the saga's scenes from a table of how each language spells things.
#include "saga.h"

#include "base/buffer.h"
#include "bench.h"

enum { VARIABLES = 50 };

// In these, @ stands for a number.
typedef struct Spelling {
    const char *opening, *variable, *start, *scene;
    const char *if_start, *if_else, *if_end, *set;
    const char *choice_start, *choice_end, *gather, *jump;
} Spelling;

static const Spelling spellings[] = {
    [SAGA_WILCO] = {"cast Nora [player]\ncast Abel\ncast June\nevent Begin\n", "fact v@ = 0\n",
                    "on Begin\n    goto Scene0\n", "\nconversation Scene@\n", "    if v@ > @\n",
                    "    else\n", "", "    set v@ = (v@ + @) % 10\n", "    * ", "\n", "",
                    "    goto Scene@\n"},
    [SAGA_INK] = {"", "VAR v@ = 0\n", "-> Scene0\n", "\n=== Scene@ ===\n", "    { v@ > @:\n",
                  "    - else:\n", "    }\n", "    ~ v@ = (v@ + @) % 10\n", "    + [", "]\n",
                  "    -\n", "    -> Scene@\n"},
};

typedef struct Saga {
    const Spelling *spelling;
    uint64_t seed;
    Buffer out;
} Saga;

static void spell(Saga *saga, const char *pattern, const uint32_t *numbers) {
    for (; *pattern; pattern++) {
        if (*pattern == '@' && numbers) {
            buffer_printf(&saga->out, "%u", (unsigned)*numbers++);
        } else {
            buffer_add_char(&saga->out, *pattern);
        }
    }
}

static uint32_t roll(Saga *saga, uint32_t sides) {
    return bench_random(&saga->seed, sides);
}

static void write_words(Saga *saga, uint32_t count) {
    static const char *const words[] = {
        "the",   "ferry", "leaves", "before", "dawn",     "and",   "nobody", "saw",
        "a",     "light", "on",     "water",  "we",       "could", "wait",   "here",
        "until", "rain",  "stops",  "you",    "promised", "me",    "that",   "harbour"};
    buffer_add_c(&saga->out, "Well");
    for (; count > 0; count--) {
        buffer_printf(&saga->out, " %s", words[roll(saga, COUNT_OF(words))]);
    }
}

static void write_lines(Saga *saga, size_t depth, int count) {
    static const char *const speakers[] = {"Nora: ", "Abel: ", "June: "};
    for (; count > 0; count--) {
        buffer_add_repeated(&saga->out, ' ', depth * 4);
        buffer_add_c(&saga->out, speakers[roll(saga, COUNT_OF(speakers))]);
        write_words(saga, 4 + roll(saga, 9));
        if (roll(saga, 10) == 0) {
            spell(saga, ", all {v@} of them", (uint32_t[]){roll(saga, VARIABLES)});
        }
        buffer_add_c(&saga->out, ".\n");
    }
}

// Fills `numbers` with rolls, in order.
static const uint32_t *roll_numbers(Saga *saga, uint32_t numbers[3], int variables) {
    for (int i = 0; i < 3; i++) {
        numbers[i] = i < variables ? roll(saga, VARIABLES) : 1 + roll(saga, 7);
    }
    return numbers;
}

static void write_scene(Saga *saga, uint32_t scene, uint32_t next) {
    const Spelling *spelling = saga->spelling;
    uint32_t numbers[3];
    spell(saga, spelling->scene, &scene);
    write_lines(saga, 1, 8);
    spell(saga, spelling->set, roll_numbers(saga, numbers, 2));
    spell(saga, spelling->if_start, roll_numbers(saga, numbers, 1));
    write_lines(saga, 2, 1);
    spell(saga, spelling->if_else, NULL);
    write_lines(saga, 2, 1);
    spell(saga, spelling->if_end, NULL);
    write_lines(saga, 1, 4);
    for (int choice = 0; choice < SAGA_CHOICES; choice++) {
        spell(saga, spelling->choice_start, NULL);
        write_words(saga, 3);
        spell(saga, spelling->choice_end, NULL);
        write_lines(saga, 2, 1);
        buffer_add_c(&saga->out, "    ");
        spell(saga, spelling->set, roll_numbers(saga, numbers, 2));
    }
    spell(saga, spelling->gather, NULL);
    write_lines(saga, 1, 3);
    spell(saga, spelling->jump, &next);
}

Str saga_generate(Arena *arena, SagaSyntax syntax, uint32_t scenes) {
    Saga saga = {.spelling = &spellings[syntax], .seed = 1, .out = {.arena = arena_create()}};
    spell(&saga, saga.spelling->opening, NULL);
    for (uint32_t variable = 0; variable < VARIABLES; variable++) {
        spell(&saga, saga.spelling->variable, &variable);
    }
    spell(&saga, saga.spelling->start, NULL);
    for (uint32_t scene = 0; scene < scenes; scene++) {
        write_scene(&saga, scene, (scene + 1) % scenes);
    }
    Str text = str_copy(arena, buffer_str(&saga.out));
    arena_destroy(saga.out.arena);
    return text;
}
