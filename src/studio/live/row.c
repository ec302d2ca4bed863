// What is worked out from one row of the table.
#include "studio/live/snapshot.h"

#include "script/parse.h"

Content row_content(const Row *row) {
    const Line *line = &row->line;
    return (Content){line->speaker, line->text, line->direction, line->notes, line->tags};
}

void row_set_content(Arena *arena, const Story *story, Row *row, const Content *content) {
    Line *line = &row->line;
    Content own = history_copy_content(arena, content);
    line->speaker = own.speaker;
    line->text = own.text;
    line->direction = own.direction;
    line->notes = own.notes;
    line->tags = own.tags;

    // The new node keeps the old one's place in the tree, which is what its names are bound by.
    Piece *piece = arena_copy(arena, line->piece, sizeof(Piece));
    Diagnostics ignored = {.arena = arena};
    piece->text = script_parse_text(arena, own.text, (Span){0}, &ignored);
    if (story != NULL) {
        story_bind_text(arena, story, line->piece, piece->text, &ignored);
    }
    piece->node = piece->node != NULL ? arena_copy(arena, piece->node, sizeof(Node))
                                      : node_new(arena, NODE_LINE, (Span){0});
    piece->node->parts = NULL;
    node_add(piece->node, PART_TEXT, piece->text);
    for (Str rest = own.tags, tag; str_next_field(&rest, ' ', &tag);) {
        node_add_tag(arena, piece->node, tag);
    }
    line->piece = piece;
    line->words = lines_count_words(lines_visible_text(arena, piece->text));
}

static bool has_recordings(const Catalog *catalog, Str language) {
    for (size_t i = 0; i < catalog->voice_count; i++) {
        if (str_equal_ignoring_case(catalog->voices[i]->language, language)) {
            return true;
        }
    }
    return false;
}

void row_work_out_states(Arena *arena, const LineTable *table, Row *rows, size_t count) {
    const Catalog *catalog = table->catalog;
    size_t width = snapshot_column_count(table);
    uint8_t *states = ARENA_ARRAY(arena, uint8_t, count * width);
    for (size_t i = 0; i < count; i++) {
        rows[i].states = &states[i * width];
        states[i * width + COLUMN_WIRED] = rows[i].line.wired;
    }
    for (size_t number = 0; number <= catalog->locale_count; number++) {
        const Locale *locale = number > 0 ? catalog->locales[number - 1] : NULL;
        Str language = locale != NULL ? locale->language : table->source_language;
        bool recorded = has_recordings(catalog, language);
        uint8_t *recording = states + snapshot_recorded_column(table, locale);
        for (size_t i = 0; i < count; i++) {
            const Line *line = &rows[i].line;
            RecordingState state =
                recorded ? lines_recording_state(table, line, language) : RECORDING_MISSING;
            recording[i * width] = line->voices->count > 0 ? (uint8_t)state : STATE_UNSPOKEN;
        }
        uint8_t *translation = locale ? states + snapshot_translated_column(table, locale) : NULL;
        for (size_t i = 0; translation != NULL && i < count; i++) {
            translation[i * width] = (uint8_t)lines_translation_state(&rows[i].line, locale);
        }
    }
}

Str row_search_text(Arena *arena, const Row *row) {
    const Line *line = &row->line;
    Str parts[] = {line->text, line->speaker, line->direction, line->notes, line->tags, line->id};
    return text_index_fold(arena, str_join(arena, parts, COUNT_OF(parts), STR("\n")));
}

static void add_with_head(Arena *arena, StrList *names, Str name, char separator) {
    Str head;
    Str rest;
    if (name.length > 0) {
        LIST_PUSH(arena, names, name);
    }
    if (str_cut(name, separator, &head, &rest)) {
        LIST_PUSH(arena, names, head);
    }
}

void row_facet_names(Arena *arena, const Row *row, Facet facet, StrList *names) {
    const Line *line = &row->line;
    Str section = line->piece->section;
    switch (facet) {
    case FACET_SPEAKER:
        add_with_head(arena, names, line->speaker, '\0');
        break;
    case FACET_VOICE:
        for (size_t i = 0; i < line->voices->count; i++) {
            LIST_PUSH(arena, names, line->voices->items[i]);
        }
        break;
    case FACET_SECTION:
        add_with_head(arena, names, section.length > 0 ? section : lines_top_section(line), '.');
        break;
    case FACET_KIND:
        LIST_PUSH(arena, names, str_from(story_piece_word(line->piece->kind)));
        break;
    default:
        for (Str rest = line->tags, tag; str_next_field(&rest, ' ', &tag);) {
            add_with_head(arena, names, tag, ':');
        }
    }
}
