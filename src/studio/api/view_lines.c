// Rows as the API shows them.
#include "studio/api/view.h"

#include <ctype.h>
#include <inttypes.h>

static Str hash_parts(Arena *arena, const Str *parts, size_t count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ hash >> 29) * UINT64_C(0x9E3779B97F4A7C15) + str_hash(parts[i]);
    }
    return str_format(arena, "%016" PRIx64, hash);
}

Str view_version(Arena *arena, const Row *row) {
    const Line *line = &row->line;
    Str parts[] = {line->speaker, line->text, line->direction, line->notes, line->tags};
    return hash_parts(arena, parts, COUNT_OF(parts));
}

Str view_translation_version(Arena *arena, const Row *row, const Locale *locale) {
    const Translation *translation = catalog_translation(locale, row->line.id);
    TranslationState state = catalog_translation_state(translation, row->line.text);
    Str parts[] = {row->line.text, translation != NULL ? translation->text : STR(""),
                   str_from(catalog_translation_state_name(state))};
    return hash_parts(arena, parts, COUNT_OF(parts));
}

static void add_segment(Buffer *address, Str text) {
    buffer_add_char(address, '/');
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        bool plain = byte < 0x80 && (isalnum(byte) || byte == '_' || byte == '-' || byte == '.');
        buffer_printf(address, plain ? "%c" : "%%%02X", byte);
    }
}

Str view_audio_address(Arena *arena, const VoiceIndex *index, const Take *take) {
    Buffer address = {.arena = arena};
    buffer_add_c(&address, ROUTES_PREFIX "/lines");
    add_segment(&address, take->id);
    buffer_add_c(&address, "/takes");
    add_segment(&address, index->language);
    add_segment(&address, index->voice);
    buffer_printf(&address, "/%" PRIu32, take->number);
    return buffer_str(&address);
}

static json_t *voice_to_json(const View *view, const Line *line, Str voice) {
    const LineTable *table = &view->snapshot->table;
    const VoiceIndex *index = catalog_voice(table->catalog, view->language, voice);
    const Take *chosen = catalog_chosen_take(index, line->id);
    RecordingState state =
        catalog_recording_state(chosen, lines_words(table, line, view->language));
    int64_t takes = 0;
    for (const Take *take = catalog_takes(index, line->id); take != NULL; take = take->next) {
        takes++;
    }
    json_t *json = json_object();
    value_set_text(json, "voice", voice);
    value_set_text(json, "language", view->language);
    value_set_text(json, "state", str_from(catalog_recording_state_name(state)));
    value_set_number(json, "takes", takes);
    if (chosen != NULL) {
        value_set_text(json, "audio", view_audio_address(view->request->arena, index, chosen));
        value_set_number(json, "milliseconds", chosen->milliseconds);
    }
    return json;
}

static void add_voices(const View *view, const Row *row, json_t *json) {
    json_t *voices = json_array();
    for (size_t i = 0; i < row->line.voices->count; i++) {
        json_array_append_new(voices, voice_to_json(view, &row->line, row->line.voices->items[i]));
    }
    json_object_set_new(json, "voices", voices);
    uint8_t state = row->states[snapshot_recorded_column(&view->snapshot->table, view->locale)];
    if (state != STATE_UNSPOKEN) {
        value_set_text(json, "recorded", str_from(catalog_recording_state_name(state)));
    }
}

static json_t *translation_to_json(const View *view, const Row *row) {
    const Translation *translation = catalog_translation(view->locale, row->line.id);
    TranslationState state = catalog_translation_state(translation, row->line.text);
    json_t *json = json_object();
    value_set_text(json, "language", view->language);
    value_set_text(json, "version",
                   view_translation_version(view->request->arena, row, view->locale));
    value_set_text(json, "text", translation != NULL ? translation->text : STR(""));
    value_set_text(json, "state", str_from(catalog_translation_state_name(state)));
    if (state != TRANSLATION_MISSING && !str_equal(translation->source, row->line.text)) {
        json_object_set_new(json, "source_diff", diff_words(translation->source, row->line.text));
    }
    return json;
}

static void add_translations(const View *view, const Row *row, json_t *json) {
    const LineTable *table = &view->snapshot->table;
    json_t *states = json_object();
    for (size_t i = 0; i < table->catalog->locale_count; i++) {
        const Locale *locale = table->catalog->locales[i];
        uint8_t state = row->states[snapshot_translated_column(table, locale)];
        value_set_text(states, locale->language.data,
                       str_from(catalog_translation_state_name(state)));
    }
    json_object_set_new(json, "translated", states);
    if (view->locale != NULL) {
        json_object_set_new(json, "translation", translation_to_json(view, row));
    }
}

static void add_cue(const View *view, const Row *row, json_t *json) {
    const Row *cue = row->line.before ? snapshot_find(view->snapshot, row->line.before->id) : NULL;
    if (cue != NULL) {
        json_t *shown = json_object();
        Str words = lines_words(&view->snapshot->table, &cue->line, view->language);
        value_set_text(shown, "id", cue->line.id);
        value_set_text(shown, "speaker", cue->line.speaker);
        value_set_text(shown, "text", words.length > 0 ? words : cue->line.text);
        json_object_set_new(json, "cue", shown);
    }
}

const char *view_why_locked(const Row *row) {
    if (row->line.piece->kind == PIECE_NAME) {
        return "name";
    }
    if (row->file->foreign) {
        return "foreign";
    }
    return row->file->broken ? "broken" : NULL;
}

static json_t *row_to_json(const View *view, const Row *row) {
    const Line *line = &row->line;
    json_t *json = json_object();
    value_set_text(json, "id", line->id);
    value_set_text(json, "version", view_version(view->request->arena, row));
    value_set_text(json, "kind", str_from(story_piece_word(line->piece->kind)));
    value_set_text(json, "speaker", line->speaker);
    value_set_text(json, "text", line->text);
    value_set_text(json, "direction", line->direction);
    value_set_text(json, "notes", line->notes);
    json_object_set_new(json, "tags", value_from_words(line->tags));
    value_set_text(json, "section", line->piece->section);
    value_set_text(json, "file", row->file->name);
    value_set_number(json, "line", row->line_number);
    value_set_number(json, "words", line->words);
    value_set_number(json, "comments", 0);
    json_object_set_new(json, "wired", json_boolean(line->wired));
    json_object_set_new(json, "stamped", json_boolean(line->stamped));
    if (view_why_locked(row) != NULL) {
        value_set_text(json, "locked", str_from(view_why_locked(row)));
    }
    add_cue(view, row, json);
    add_voices(view, row, json);
    add_translations(view, row, json);
    return json;
}

static void add_mark(json_t *line, Str voice, Str mark) {
    json_t *voices = json_object_get(line, "voices");
    for (size_t i = 0; i < json_array_size(voices); i++) {
        json_t *entry = json_array_get(voices, i);
        if (str_equal(json_to_str(json_object_get(entry, "voice")), voice)) {
            json_object_set_new(entry, "mark", json_loadb(mark.data, mark.length, 0, NULL));
        }
    }
}

// Adds what the database holds for a page of lines, whose ids are a JSON array.
static void add_comments_and_marks(const View *view, json_t *lines, Str ids) {
    Database *database = request_database(view->request);
    Cursor *row = database_query(database, SQL("SELECT key, count(*) FROM json_each(?) "
                                               "CROSS JOIN comments ON line = value "
                                               "WHERE NOT resolved GROUP BY key",
                                               {sql_text(ids)}));
    while (database_next(database, row)) {
        value_set_number(json_array_get(lines, (size_t)database_integer(row, 0)), "comments",
                         database_integer(row, 1));
    }
    row = database_query(
        database,
        SQL("SELECT key, voice, json_object('mark', mark, 'note', note, 'author', author, "
            "'time', time) FROM json_each(?) CROSS JOIN marks ON line = value AND language = ?",
            {sql_text(ids), sql_text(view->language)}));
    while (database_next(database, row)) {
        add_mark(json_array_get(lines, (size_t)database_integer(row, 0)), database_text(row, 1),
                 database_text(row, 2));
    }
}

json_t *view_lines(const View *view, const Row *const *rows, size_t count) {
    json_t *lines = json_array();
    Buffer ids = {.arena = view->request->arena};
    buffer_add_char(&ids, '[');
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(lines, row_to_json(view, rows[i]));
        buffer_add_repeated(&ids, ',', i > 0);
        buffer_add_json_string(&ids, rows[i]->line.id);
    }
    buffer_add_char(&ids, ']');
    add_comments_and_marks(view, lines, buffer_str(&ids));
    return lines;
}

json_t *view_line(const View *view, const Row *row) {
    json_t *lines = json_keep(view->request->arena, view_lines(view, &row, 1));
    return json_incref(json_array_get(lines, 0));
}

void view_reply_with_line(Request *request) {
    View view;
    if (view_open_line(&view, request)) {
        reply_json(request, 200, view_line(&view, view.row));
    }
}

bool view_reply_conflict(const View *view, const Row *row, Str current_text) {
    Request *request = view->request;
    json_t *details =
        json_pack("{s:o,s:O*}", "current", view_line(view, row), "yours", request->body);
    if (request_has(request, "text")) {
        json_object_set_new(details, "diff",
                            diff_words(current_text, request_field(request, "text")));
    }
    return reply_error_with(request, 409, "conflict", details,
                            "someone changed this line after you loaded it; nothing was saved");
}
