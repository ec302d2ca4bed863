// Finds a line's words in the world's languages, and gives its placeholders their values.
#include "runtime/world.h"

bool words_find(const World *world, uint64_t key, Wording *wording) {
    const wilco_languages *languages = &world->options.languages;
    return (languages->text && language_find(languages->text, key, wording)) ||
           (languages->fallback && language_find(languages->fallback, key, wording));
}

bool words_placeholder(World *world, const Scope *scope, uint32_t line, const char *name,
                       wilco_value *value) {
    const wilco_pack *pack = world->pack;
    RowList placeholders = pack_list(pack, pack->lines[line].placeholders);
    for (uint32_t at = 0; at < placeholders.count; at++) {
        const PackTerm *term = &pack->terms[placeholders.items[at]];
        if (strcmp(pack_string(pack, term->text), name) == 0) {
            value_export(world, term->type, evaluate(world, scope, term->expression), value);
            return true;
        }
    }
    // A translation may ask for facts that its source does not, and may be newer than the pack.
    TextBuffer unused = text_buffer(NULL, 0);
    return console_evaluate(world, scope, name, value, &unused) == WILCO_OK;
}

typedef struct LineInScope {
    World *world;
    const Scope *scope;
    uint32_t line;
} LineInScope;

static bool words_look_up(void *context, const char *name, wilco_value *value) {
    const LineInScope *of = (const LineInScope *)context;
    return words_placeholder(of->world, of->scope, of->line, name, value);
}

// Every byte but those that start with the bits 10, eight at a time.
static uint32_t words_count_characters(const char *text, size_t left) {
    const uint64_t ones = 0x0101010101010101U;
    uint32_t count = (uint32_t)left;
    for (; left >= 8; left -= 8, text += 8) {
        uint64_t bytes = bytes_load64((const uint8_t *)text);
        count -= (uint32_t)((bytes >> 7 & ~bytes >> 6 & ones) * ones >> 56);
    }
    for (; left > 0; left--) {
        count -= ((unsigned char)*text++ & 0xc0) == 0x80;
    }
    return count;
}

// Both packs list lines in source order, so a line is mostly as far from its wording as the last
// one was. Going straight there keeps a long conversation in the processor's cache.
static bool words_find_line(World *world, uint32_t line, Wording *wording) {
    const wilco_languages *languages = &world->options.languages;
    uint64_t key = pack_join(world->pack->lines[line].key_low, world->pack->lines[line].key_high);
    if (!language_find_at(languages->text, key, line + world->wording_offset, wording)) {
        return language_find(languages->fallback, key, wording);
    }
    world->wording_offset = wording->row - line;
    return true;
}

const char *words_render(World *world, const Scope *scope, uint32_t line, TextBuffer *buffer,
                         uint32_t *characters) {
    const PackLine *row = &world->pack->lines[line];
    const char *id = pack_string(world->pack, row->id);
    Wording wording;
    *characters = 0;
    if (!words_find_line(world, line, &wording)) {
        if (world->options.languages.text) {
            report_problem(world, WILCO_PROBLEM_TEXT, scope->place,
                           "the text pack has no line '%s'; build it again, or give a fallback",
                           id);
        }
        return id;
    }
    if (wording.plain) {
        *characters = wording.characters;
        return wording.text;
    }
    LineInScope of = {world, scope, line};
    const char *text = buffer->data + buffer->length;
    if (!language_render(&wording, words_look_up, &of, buffer)) {
        report_problem(world, WILCO_PROBLEM_TEXT, scope->place,
                       "the text of '%s' names something that the story does not have", id);
    }
    *characters = words_count_characters(text, (size_t)(buffer->data + buffer->length - text));
    // The next caption of a menu starts after this one's zero byte.
    text_append(buffer, "", 1);
    if (buffer->wanted > buffer->length) {
        report_problem(world, WILCO_PROBLEM_TEXT, scope->place,
                       "the text of '%s' was cut at %g bytes", id, (double)MAX_RENDERED);
    }
    return text;
}
