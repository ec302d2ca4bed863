// Builds the line table from a story, and reads each line's states from the catalog.
#include "lines/context.h"
#include "script/print.h"
#include "story/reach.h"

static Str join_tags(Arena *arena, const Node *node) {
    Str tags = {0};
    for (const Node *tag = node_part(node, PART_TAG); tag; tag = node_next_part(tag)) {
        tags = tags.length ? str_join(arena, (Str[]){tags, tag->text}, 2, STR(" ")) : tag->text;
    }
    return tags;
}

// Nearly every text is written just as it prints, and then needs no copy.
static Str text_of(Arena *arena, Arena *scratch, const Node *text) {
    Str printed = script_print_inline(scratch, text, 0);
    Str written = span_text(text->span);
    return str_equal(written, printed) ? written : str_copy(arena, printed);
}

static Line describe(Arena *arena, Arena *scratch, const Reach *reach, const Piece *piece) {
    const Node *node = piece->node;
    const Node *direction = node_part(node, PART_DIRECTION);
    // The game may ask for a phrase or a name at any time, and their ids are their names.
    bool named = piece->kind == PIECE_PHRASE || piece->kind == PIECE_NAME;
    return (Line){
        .piece = piece,
        .id = piece->id,
        .text = text_of(arena, scratch, piece->text),
        .speaker = piece->speaker && !named ? piece->speaker->name : (Str){0},
        .direction = direction ? direction->text : (Str){0},
        .notes = node_notes(arena, node),
        .tags = join_tags(arena, node),
        .span = node ? node->span : (Span){0},
        .words = lines_count_words(lines_visible_text(scratch, piece->text)),
        .wired = named || reach_includes(reach, node),
        .stamped = named || !node || !(node->flags & NODE_DERIVED_ID),
    };
}

LineTable *lines_table(Arena *arena, const Story *story, Catalog *catalog, Str source_language) {
    enum { LINES_BETWEEN_RESETS = 256 };
    LineTable *table = ARENA_NEW(arena, LineTable);
    Str tag = catalog_language_tag(arena, source_language);
    *table = (LineTable){.arena = arena,
                         .story = story,
                         .catalog = catalog,
                         .source_language = tag.length ? tag : source_language,
                         .lines = ARENA_ARRAY(arena, Line, story->pieces.count),
                         .count = story->pieces.count};
    Arena *scratch = arena_create();
    Arena *flood = arena_create();
    const Reach *reach = reach_find(flood, story);
    for (size_t i = 0; i < table->count; i++) {
        table->lines[i] = describe(arena, scratch, reach, &story->pieces.items[i]);
        if ((i + 1) % LINES_BETWEEN_RESETS == 0) {
            arena_reset(scratch);
        }
    }
    arena_destroy(scratch);
    arena_destroy(flood);
    lines_link_neighbours(table);
    lines_find_voices(table);
    return table;
}

const Line *lines_find(const LineTable *table, Str id) {
    const Piece *piece = story_find_piece(table->story, id);
    return piece ? &table->lines[piece - table->story->pieces.items] : NULL;
}

bool lines_tag(const Line *line, Str key, Str *value) {
    for (const Node *tag = node_part(line->piece->node, PART_TAG); tag; tag = node_next_part(tag)) {
        Str name;
        str_cut(tag->text, ':', &name, value);
        if (str_equal_ignoring_case(name, key)) {
            return true;
        }
    }
    *value = (Str){0};
    return false;
}

TranslationState lines_translation_state(const Line *line, const Locale *locale) {
    return catalog_translation_state(catalog_translation(locale, line->id), line->text);
}

Translation **lines_translations(Arena *arena, const LineTable *table, const LineList *lines,
                                 const Locale *locale) {
    enum { BATCH_SIZE = 128 };
    size_t count = lines ? lines->count : table->count;
    Translation **translations = ARENA_ARRAY(arena, Translation *, count);
    for (size_t start = 0; locale && start < count; start += BATCH_SIZE) {
        Str ids[BATCH_SIZE];
        void *found[BATCH_SIZE];
        size_t size = count - start < BATCH_SIZE ? count - start : BATCH_SIZE;
        for (size_t i = 0; i < size; i++) {
            ids[i] = lines ? lines->items[start + i]->id : table->lines[start + i].id;
            PREFETCH(ids[i].data);
        }
        map_get_all(&locale->by_id, ids, size, found);
        for (size_t i = 0; i < size; i++) {
            translations[start + i] = found[i];
        }
    }
    return translations;
}

Str lines_words(const LineTable *table, const Line *line, Str language) {
    if (str_equal_ignoring_case(language, table->source_language)) {
        return line->text;
    }
    const Translation *translation =
        catalog_translation(catalog_locale(table->catalog, language), line->id);
    return translation ? translation->text : (Str){0};
}

RecordingState lines_recording_state(const LineTable *table, const Line *line, Str language) {
    RecordingState least = line->voices->count > 0 ? RECORDING_FINAL : RECORDING_MISSING;
    for (size_t i = 0; i < line->voices->count && least != RECORDING_MISSING; i++) {
        const VoiceIndex *index = catalog_voice(table->catalog, language, line->voices->items[i]);
        const Take *take = catalog_chosen_take(index, line->id);
        RecordingState state =
            take ? catalog_recording_state(take, lines_words(table, line, language))
                 : RECORDING_MISSING;
        least = state < least ? state : least;
    }
    return least;
}
