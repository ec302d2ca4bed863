// Fuzzes packs, text packs and saves past their checksums, and recordings and transcripts, and
// plays whatever is accepted.
#include <string.h>

#include "fuzz.h"
#include "player/replay.h"
#include "runtime/container.h"
#include "runtime/tales.h"

enum { STORIES = 4, SAVES_EACH = 8, PATCH_SIZE = 4 };

static struct {
    Built built;
    Str text;
    Str saves[SAVES_EACH];
} bases[STORIES];

static const char WORDY[] =
    "cast Ann\nfact n = 2\nfact mood: calm | tense\nphrase hat = \"a hat\"\nevent Go\non Go\n"
    "    Ann: {n, plural, =0 {no} one {# {hat}} other {{mood, select, calm {#} other {x}}}}\n"
    "    Ann: {n, selectordinal, one {#st} two {#nd} other {#th}} of {n / 3}, {sender}.\n";

// A tale has too few rules to an event for the rule index to split them or put any to sleep.
static const char *with_many_rules(const char *script) {
    Buffer out = {.arena = support_arena()};
    buffer_printf(&out, "%sphrase hat = \"a hat\"\nfact worn = hat\n", script);
    for (int rule = 0; rule < 36; rule++) {
        buffer_printf(&out, "on E%d if n == %d and %s and %s\n    set n += 1\n", rule % 2, rule % 3,
                      rule % 5 ? "sender.mood" : "worn == \"a hat\"", rule % 7 ? "a" : "not b");
    }
    return out.data;
}

static void prepare_base(size_t index, const char *script) {
    Diagnostics diagnostics = {.arena = support_arena()};
    bases[index].built = game_build(script);
    bases[index].text = compiler_text_pack(support_arena(), stories_bind(WORDY), NULL, STR("en"),
                                           index % 2 ? STR("en") : STR("ru"), &diagnostics);
    Game *game = game_create(&bases[index].built, (wilco_options){.seed = index});
    game_poll(game);
    for (uint64_t move = 0; move < (uint64_t)SAVES_EACH * 12; move++) {
        tale_move(game, index * 1000 + move);
        bases[index].saves[move / 12] = game_save(game);
    }
}

static Built wordy;

// An input picks a good file by its first byte. Each further four bytes overwrite one of that
// file's, so that its framing mostly survives and the fuzzer's work goes into what lies inside.
StrList fuzz_prepare_patches(const FuzzTarget *target) {
    (void)target;
    StrList seeds = {0};
    wordy = game_build(WORDY);
    for (size_t index = 0; index < STORIES; index++) {
        const char *tale = tale_write(index + 2, index > 0);
        prepare_base(index, index < 2 ? with_many_rules(tale) : tale);
    }
    for (int base = 0; base < STORIES * SAVES_EACH; base++) {
        const char seed[1 + PATCH_SIZE * 2] = {(char)base};
        LIST_PUSH(support_arena(), &seeds, str_copy(support_arena(), (Str){seed, sizeof seed}));
    }
    return seeds;
}

static size_t base_of(Str input) {
    return input.length ? (uint8_t)input.data[0] % (STORIES * SAVES_EACH) : 0;
}

static Str patched(Arena *arena, Str file, Str input) {
    uint8_t *bytes = arena_copy(arena, file.data, file.length);
    for (size_t at = 1; at + PATCH_SIZE <= input.length; at += PATCH_SIZE) {
        uint32_t patch = bytes_load32((const uint8_t *)input.data + at);
        size_t offset = (patch >> 8) % file.length;
        // Most of a pack is small numbers in words of four bytes.
        bytes[patch >> 31 ? offset : offset / 4 * 4] = (uint8_t)patch;
    }
    memcpy(bytes, file.data, CONTAINER_HEADER);
    Writer writer = {bytes, file.length, file.length, 0};
    container_end(&writer);
    return (Str){(const char *)bytes, file.length};
}

bool fuzz_pack(Arena *arena, Str input) {
    size_t base = base_of(input);
    const Built *built = &bases[base % STORIES].built;
    Str bytes = patched(arena, built->bytes, input);
    wilco_pack *pack;
    bool loaded;
    if (wilco_pack_open(bytes.data, bytes.length, NULL, &pack) != WILCO_OK) {
        return false;
    }
    fuzz_play(arena, pack, built->languages.text, bases[base % STORIES].saves[base / STORIES],
              base % 3 ? &loaded : NULL);
    wilco_pack_close(pack);
    return true;
}

bool fuzz_text_pack(Arena *arena, Str input) {
    Str bytes = patched(arena, bases[base_of(input) % STORIES].text, input);
    wilco_language *language;
    if (wilco_language_open(bytes.data, bytes.length, NULL, &language) != WILCO_OK) {
        return false;
    }
    for (uint32_t at = 0; wilco_language_line(language, at); at++) {
        assert_true(strlen(wilco_language_line(language, at)) < bytes.length);
    }
    fuzz_play(arena, wordy.pack, language, STR(""), NULL);
    wilco_language_close(language);
    return true;
}

bool fuzz_save(Arena *arena, Str input) {
    size_t base = base_of(input);
    Str save = patched(arena, bases[base % STORIES].saves[base / STORIES], input);
    // Now and then into another story, as the harshest of edits.
    const Built *built = &bases[(base + (input.length % 8 == 2)) % STORIES].built;
    bool loaded = false;
    fuzz_play(arena, built->pack, built->languages.text, save, &loaded);
    return loaded;
}

// ---- Recordings and transcripts ----

static Built played;

StrList fuzz_prepare_recording(const FuzzTarget *target) {
    (void)target;
    StrList seeds = {0};
    played = game_build(tale_write(3, true));
    for (uint64_t seed = 0; seed < 3; seed++) {
        enum { ROOM = 4096 };
        char *recording = ARENA_ARRAY(support_arena(), char, ROOM);
        Game *game = game_create(&played, (wilco_options){.pace = (int32_t)seed});
        assert_ok(wilco_record(game->world, recording, ROOM));
        for (uint64_t move = 0; move < 25; move++) {
            tale_move(game, seed * 1000 + move);
        }
        LIST_PUSH(support_arena(), &seeds, (Str){recording, wilco_recorded(game->world)});
    }
    return seeds;
}

bool fuzz_recording(Arena *arena, Str input) {
    Replay replay;
    PlayerOptions options = {.pack = played.pack};
    if (replay_read(arena, input, played.pack, &replay)) {
        return false;
    }
    transcript_play(arena, &options, replay.commands, (TranscriptPlay){.echo = true});
    return !replay.cut_short;
}

StrList fuzz_prepare_transcript(const FuzzTarget *target) {
    (void)target;
    const char *folder = support_source_path("tests/fuzz/stories/script");
    played = game_build(str_to_c(support_arena(), support_read(folder, "story.wilco")));
    StrList seeds = {0};
    LIST_PUSH(support_arena(), &seeds, support_read(folder, "commands.txt"));
    return seeds;
}

bool fuzz_transcript(Arena *arena, Str input) {
    Transcript transcript = transcript_read(arena, source_from_bytes(arena, "fuzz.play", input));
    const char *error;
    Player *player = player_create(&(PlayerOptions){.pack = played.pack}, &error);
    Buffer diff = {.arena = arena};
    transcript_run(&transcript, player);
    transcript_write_diff(&transcript, &diff, false);
    transcript_updated(&transcript);
    player_destroy(player);
    return transcript.steps.count > 1;
}
