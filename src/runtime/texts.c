// Text values. Each is stored once, so that comparing two is comparing numbers. Those that the game
// gives lie end to end in a pool, each after its row number, and are swept when it fills.
#include "runtime/world.h"

static uint32_t texts_in_pack(const World *world) {
    return world->pack->counts[TABLE_TEXTS];
}

static const PackText *texts_declared(const World *world, double value) {
    return &world->pack->texts[value >= 1 && value < texts_in_pack(world) ? (uint32_t)value : 0];
}

static GivenText *texts_given(const World *world, double value) {
    double row = value - texts_in_pack(world);
    return &world->state.texts[row >= 1 && row < world->state.texts_pool.used ? (uint32_t)row : 0];
}

bool texts_intern(World *world, const char *text, size_t length, double *value) {
    State *state = &world->state;
    uint64_t key = pack_key(KEY_TEXT, text, length);
    *value = length ? pack_find_key(world->pack, key, TABLE_TEXTS) : 0;
    if (*value != 0 || length == 0) {
        return true;
    }
    uint32_t row = state->texts_pool.used - 1;
    while (row && !(state->texts[row].key == key && state->texts[row].length == length)) {
        row--;
    }
    if (!row) {
        if (length + 5 > state->sizes.text_bytes - state->text_used ||
            !(row = POOL_TAKE(state, texts))) {
            return false;
        }
        GivenText given = {state->text_used + 4, (uint32_t)length, false, key};
        state->texts[row] = given;
        memcpy(state->text_bytes + state->text_used, &row, 4);
        memcpy(state->text_bytes + given.offset, text, length);
        state->text_bytes[given.offset + length] = 0;
        state->text_used += given.length + 5;
    }
    *value = texts_in_pack(world) + row;
    return true;
}

const char *texts_phrase(const World *world, double value) {
    return pack_string(world->pack, texts_declared(world, value)->phrase);
}

const char *texts_find_words(const World *world, double value) {
    const GivenText *given = texts_given(world, value);
    if (given->length) {
        return world->state.text_bytes + given->offset;
    }
    const PackText *declared = texts_declared(world, value);
    uint64_t key = world->pack->phrase_keys[declared - world->pack->texts];
    Wording wording;
    bool translated = key && words_find(world, key, &wording) && wording.plain;
    RecentText found = {value,
                        translated ? wording.text : pack_string(world->pack, declared->words)};
    if (value < texts_in_pack(world)) {
        ((World *)world)->recent_texts[texts_recent_place(value)] = found;
    }
    return found.words;
}

void texts_forget_recent(World *world) {
    memset(world->recent_texts, 0, sizeof world->recent_texts);
}

bool texts_same(const World *world, double a, double b) {
    const PackText *first = texts_declared(world, a);
    const PackText *second = texts_declared(world, b);
    return a == b || (first->phrase && first->plain == b) || (second->phrase && second->plain == a);
}

static void texts_keep(World *world, double *value, uint32_t slot, void *context) {
    (void)slot;
    (void)context;
    GivenText *given = texts_given(world, *value);
    given->kept = given->length != 0;
}

// Each text counts as at least the share of the pool that its row stands for.
static uint64_t texts_load(const State *state) {
    uint64_t rows = (uint64_t)state->texts_pool.live * state->sizes.text_bytes / state->sizes.texts;
    return rows > state->text_used ? rows : state->text_used;
}

void texts_collect(World *world) {
    State *state = &world->state;
    // A quarter of the way from what was kept last time to full.
    if (state->text_used == 0 ||
        texts_load(state) * 4 <= (uint64_t)state->text_kept * 3 + state->sizes.text_bytes) {
        return;
    }
    values_visit(world, WILCO_TEXT, texts_keep, NULL);
    EACH_ENTITY(world, entity) {
        double name = state->entities[entity].name;
        texts_keep(world, &name, 0, NULL);
    }
    uint32_t used = 0;
    for (uint32_t at = 0; at < state->text_used;) {
        uint32_t row;
        memcpy(&row, state->text_bytes + at, 4);
        GivenText *given = &state->texts[row];
        uint32_t size = given->length + 5;
        if (given->kept) {
            memmove(state->text_bytes + used, state->text_bytes + at, size);
            given->offset = used + 4;
            given->kept = false;
            used += size;
        } else {
            given->length = 0;
            POOL_GIVE(state, texts, row);
        }
        at += size;
    }
    state->text_used = used;
    state->text_kept = (uint32_t)texts_load(state);
}
