// Makes a text pack: each text in the first language along the chain that has it, and recordings.
#include "compiler/compiler.h"

#include "base/unicode.h"
#include "catalog/catalog.h"
#include "compiler/encode.h"
#include "compiler/plural.h"
#include "compiler/template.h"
#include "runtime/format.h"
#include "runtime/language_format.h"
#include "script/parse.h"
#include "script/print.h"
#include "story/story.h"

static const DiagnosticKind broken_translation = {
    "broken-translation", SEVERITY_WARNING,
    "A translation cannot be used, so its line falls back."};
static const DiagnosticKind stale_translation = {
    "stale-translation", SEVERITY_WARNING, "A line has been rewritten since it was translated."};
static const DiagnosticKind text_too_large = {"too-large", SEVERITY_ERROR,
                                              "The story is too large for a pack."};

enum { SCRATCH_SIZE = 64 << 10 };

// A language in the fallback chain.
typedef struct Link {
    Str language;
    const Locale *locale; // NULL for the source language, and for one without a PO file.
    bool is_foreign;      // It is the source, and the pack's language is no variety of it.
} Link;

typedef struct Recording {
    size_t piece;
    const VoiceIndex *voice;
    const Take *take;
} Recording;

typedef LIST(uint32_t) Table;

typedef struct TextBuilder {
    Arena *arena;
    Arena *scratch; // Emptied between texts.
    const Story *story;
    const Catalog *catalog;
    Diagnostics *diagnostics;
    Pseudo pseudo;
    LIST(Link) chain; // The source is last.
    Buffer bytes;
    Table locales, wordings, recordings, slots;
} TextBuilder;

static uint32_t add_bytes(TextBuilder *builder, Str bytes) {
    uint32_t offset = (uint32_t)builder->bytes.length;
    buffer_add(&builder->bytes, bytes);
    buffer_add_char(&builder->bytes, 0);
    return offset;
}

static uint32_t *add_row(TextBuilder *builder, Table *table, size_t width) {
    LIST_RESERVE(builder->arena, table, table->count + width);
    table->count += width;
    return memset(table->items + table->count - width, 0, width * sizeof *table->items);
}

// ---- Languages ----

static void find_chain(TextBuilder *builder, Str source, Str language) {
    while (language.length > 0 && !builder->pseudo && !str_equal_ignoring_case(language, source)) {
        const Locale *locale = builder->catalog ? catalog_locale(builder->catalog, language) : NULL;
        LIST_PUSH(builder->arena, &builder->chain, (Link){language, locale, false});
        size_t hyphen = str_find_last_char(language, '-');
        language.length = hyphen == STR_NOT_FOUND ? 0 : hyphen;
    }
    LIST_PUSH(builder->arena, &builder->chain, (Link){source, NULL, language.length == 0});
}

static void add_plural_rules(TextBuilder *builder, Str language, PluralKind kind, uint32_t *span) {
    Buffer program = {.arena = builder->arena};
    plural_compile(language, kind, &program);
    span[0] = add_bytes(builder, buffer_str(&program));
    span[1] = (uint32_t)program.length;
}

// A text keeps the plural rules that it was written for. Its decimal mark is the reader's, so that
// es-MX shows 1.5 in lines from es, unless the line is in another language altogether.
static void add_locales(TextBuilder *builder, Str code) {
    for (size_t i = 0; i < builder->chain.count; i++) {
        const Link *link = &builder->chain.items[i];
        Str reader = link->is_foreign ? link->language : builder->chain.items[0].language;
        uint32_t *row = add_row(builder, &builder->locales, LOCALE_WORDS);
        row[LOCALE_CODE] = add_bytes(builder, i == 0 ? code : link->language);
        row[LOCALE_DECIMAL_MARK] = add_bytes(builder, str_from(plural_decimal_mark(reader)));
        add_plural_rules(builder, link->language, PLURAL_CARDINAL, &row[LOCALE_CARDINAL]);
        add_plural_rules(builder, link->language, PLURAL_ORDINAL, &row[LOCALE_ORDINAL]);
    }
}

// ---- Words ----

// NULL if it is broken, and then `fault` says why.
static const Node *read_translation(TextBuilder *builder, const Piece *piece,
                                    const Translation *translation, Str *fault) {
    Diagnostics found = {.arena = builder->scratch};
    Node *text = script_parse_text(builder->scratch, translation->text, translation->span, &found);
    if (found.error_count == 0 && !template_is_plain(text)) {
        if (piece->kind == PIECE_PHRASE || piece->kind == PIECE_NAME) {
            *fault = STR("a phrase or a name cannot have placeholders");
            return NULL;
        }
        story_bind_text(builder->scratch, builder->story, piece, text, &found);
    }
    for (size_t i = 0; i < found.count; i++) {
        if (found.items[i]->severity == SEVERITY_ERROR) {
            *fault = found.items[i]->message;
            return NULL;
        }
    }
    return text;
}

// NULL if it is not to be used.
static const Node *translate(TextBuilder *builder, const Piece *piece,
                             const Translation *translation, bool warns) {
    if (!translation) {
        return NULL;
    }
    Str source = script_print_inline(builder->scratch, piece->text, 0);
    TranslationState state = catalog_translation_state(translation, source);
    if (state != TRANSLATION_APPROVED && state != TRANSLATION_STALE) {
        return NULL;
    }
    Str fault = {0};
    const Node *text = read_translation(builder, piece, translation, &fault);
    if (warns && !text) {
        diagnostics_add(builder->diagnostics, &broken_translation, translation->span,
                        "the translation of `" STR_FMT "` is not used: " STR_FMT,
                        STR_ARG(piece->id), STR_ARG(fault));
    } else if (warns && state == TRANSLATION_STALE) {
        diagnostics_add(builder->diagnostics, &stale_translation, translation->span,
                        "`" STR_FMT "` has been rewritten since this was translated, and now "
                        "says: " STR_FMT,
                        STR_ARG(piece->id), STR_ARG(source));
    }
    return text;
}

void compiler_check_translation(Arena *scratch, const Story *story, const Piece *piece,
                                const Translation *translation, Diagnostics *diagnostics) {
    TextBuilder builder = {.scratch = scratch, .story = story, .diagnostics = diagnostics};
    translate(&builder, piece, translation, true);
}

// Warns only about the pack's own language: the rest of its chain have packs of their own.
static const Node *choose_text(TextBuilder *builder, const Piece *piece, uint32_t *link) {
    for (*link = 0; *link + 1 < builder->chain.count; ++*link) {
        const Translation *translation =
            catalog_translation(builder->chain.items[*link].locale, piece->id);
        const Node *text = translate(builder, piece, translation, *link == 0);
        if (text) {
            return text;
        }
    }
    return builder->pseudo ? pseudo_translate(builder->scratch, piece->text, builder->pseudo)
                           : piece->text;
}

static void add_wording(TextBuilder *builder, const Piece *piece) {
    uint32_t *row = add_row(builder, &builder->wordings, WORDING_WORDS);
    uint64_t key = pack_key(KEY_LINE, piece->id.data, piece->id.length);
    const Node *text = choose_text(builder, piece, &row[WORDING_LOCALE]);
    row[WORDING_KEY_LOW] = (uint32_t)key;
    row[WORDING_KEY_HIGH] = (uint32_t)(key >> 32);
    row[WORDING_ID] = add_bytes(builder, piece->id);
    row[WORDING_TEXT] = (uint32_t)builder->bytes.length;
    template_compile(builder->scratch, text, &builder->bytes);
    Str compiled = str_skip(buffer_str(&builder->bytes), row[WORDING_TEXT]);
    row[WORDING_LENGTH] = (uint32_t)compiled.length;
    row[WORDING_CHARACTERS] =
        template_is_plain(text) ? (uint32_t)unicode_count(compiled) : WORDING_IS_TEMPLATE;
    buffer_add_char(&builder->bytes, 0);
    if (arena_size(builder->scratch) > SCRATCH_SIZE) {
        arena_reset(builder->scratch);
    }
}

static void add_slots(TextBuilder *builder) {
    size_t count = builder->story->pieces.count;
    uint32_t size = encode_table_size(count);
    uint32_t *slots = add_row(builder, &builder->slots, size);
    for (size_t row = 0; row < count; row++) {
        uint32_t slot = builder->wordings.items[row * WORDING_WORDS + WORDING_KEY_LOW] & (size - 1);
        while (slots[slot]) {
            slot = (slot + 1) & (size - 1);
        }
        slots[slot] = (uint32_t)row + 1;
    }
}

// ---- Recordings ----

typedef LIST(Recording) RecordingList;

static int compare_recordings(const void *a, const void *b) {
    const Recording *first = a;
    const Recording *second = b;
    if (first->piece != second->piece) {
        return first->piece < second->piece ? -1 : 1;
    }
    return str_compare(first->voice->voice, second->voice->voice);
}

static void gather_takes(TextBuilder *builder, const VoiceIndex *voice, RecordingList *found) {
    for (size_t i = 0; i < voice->count; i++) {
        const Take *take = voice->lines[i] ? catalog_chosen_take(voice, voice->lines[i]->id) : NULL;
        const Piece *piece = take ? story_find_piece(builder->story, take->id) : NULL;
        if (piece) {
            size_t row = (size_t)(piece - builder->story->pieces.items);
            LIST_PUSH(builder->arena, found, (Recording){row, voice, take});
        }
    }
}

// In the order of the chain where a line and a voice are the same.
static RecordingList gather_recordings(TextBuilder *builder) {
    RecordingList found = {0};
    for (size_t i = 0; builder->catalog && i < builder->chain.count; i++) {
        const Link *link = &builder->chain.items[i];
        for (size_t j = 0; !link->is_foreign && j < builder->catalog->voice_count; j++) {
            const VoiceIndex *voice = builder->catalog->voices[j];
            if (str_equal_ignoring_case(voice->language, link->language)) {
                gather_takes(builder, voice, &found);
            }
        }
    }
    LIST_SORT(&found, compare_recordings);
    return found;
}

static void add_recording(TextBuilder *builder, const Recording *recording) {
    uint32_t *row = add_row(builder, &builder->recordings, RECORDING_WORDS);
    row[RECORDING_VOICE] = add_bytes(builder, recording->voice->voice);
    row[RECORDING_ASSET] = (uint32_t)builder->bytes.length;
    row[RECORDING_MILLISECONDS] = recording->take->milliseconds;
    buffer_printf(&builder->bytes, STR_FMT "/" STR_FMT "/", STR_ARG(recording->voice->language),
                  STR_ARG(recording->voice->voice));
    add_bytes(builder, recording->take->file);
}

static void add_recordings(TextBuilder *builder) {
    RecordingList found = gather_recordings(builder);
    size_t at = 0;
    for (size_t piece = 0; piece < builder->story->pieces.count; piece++) {
        for (; at < found.count && found.items[at].piece == piece; at++) {
            if (at == 0 || compare_recordings(&found.items[at - 1], &found.items[at]) != 0) {
                add_recording(builder, &found.items[at]);
            }
        }
        builder->wordings.items[piece * WORDING_WORDS + WORDING_RECORDINGS_END] =
            (uint32_t)(builder->recordings.count / RECORDING_WORDS);
    }
}

// ---- The whole ----

static Section table_section(uint32_t tag, const Table *table) {
    return (Section){tag, LANGUAGE_SECTION_VERSION, table->items, table->count * 4, true};
}

static Str write_text_pack(const TextBuilder *builder, Arena *arena) {
    const Section sections[] = {
        {LANGUAGE_BYTES, LANGUAGE_SECTION_VERSION, builder->bytes.data, builder->bytes.length,
         false},
        table_section(LANGUAGE_LOCALES, &builder->locales),
        table_section(LANGUAGE_WORDINGS, &builder->wordings),
        table_section(LANGUAGE_RECORDINGS, &builder->recordings),
        table_section(LANGUAGE_SLOTS, &builder->slots),
    };
    Str pack =
        encode_container(arena, LANGUAGE_MAGIC, LANGUAGE_FORMAT, sections, COUNT_OF(sections));
    if (pack.length == 0) {
        diagnostics_add(builder->diagnostics, &text_too_large, (Span){0},
                        "this story's text pack would be larger than 4 GB");
    }
    return pack;
}

Str compiler_text_pack(Arena *arena, const Story *story, const Catalog *catalog,
                       Str source_language, Str language, Diagnostics *diagnostics) {
    TextBuilder builder = {.arena = arena_create(),
                           .scratch = arena_create(),
                           .story = story,
                           .catalog = catalog,
                           .diagnostics = diagnostics,
                           .pseudo = pseudo_named(language)};
    builder.bytes.arena = builder.arena;
    LIST_RESERVE(builder.arena, &builder.wordings, story->pieces.count * WORDING_WORDS);
    find_chain(&builder, source_language, language);
    add_locales(&builder, language);
    for (size_t i = 0; i < story->pieces.count; i++) {
        add_wording(&builder, &story->pieces.items[i]);
    }
    add_recordings(&builder);
    add_slots(&builder);
    Str pack = write_text_pack(&builder, arena);
    arena_destroy(builder.scratch);
    arena_destroy(builder.arena);
    return pack;
}
