// A deleted line is put back below the line that was above it, which is found again by its id, or
// by its text if it has none.
#include "studio/live/placement.h"

#include "base/files.h"
#include "script/parse.h"

enum { MOST_DELETED_NEIGHBOURS = 10000 };

static bool is_spoken_or_shown(const Node *node) {
    return (node->kind == NODE_LINE || node->kind == NODE_CHOICE || node->kind == NODE_CAPTION) &&
           node->identity != NULL;
}

// The node's whole lines, with the ids that were only derived written out.
static Str stamped_extent(Arena *arena, const Node *root, Span extent) {
    Buffer out = {.arena = arena};
    uint32_t copied = extent.start;
    for (const Node *node = root; node != NULL; node = node_walk_rows(node, root)) {
        if (is_spoken_or_shown(node) && node_option(node, OPTION_ID) == NULL) {
            Edit edit = edit_add_id(arena, node, node->identity->id);
            buffer_add(&out, str_slice(extent.source->text, copied, edit.span.start));
            buffer_add(&out, edit.text);
            copied = edit.span.end;
        }
    }
    Str rest = str_slice(extent.source->text, copied, extent.end);
    return out.length == 0 ? rest : str_concat(arena, buffer_str(&out), rest);
}

static Str describe_above(Arena *arena, const Node *node, Span extent) {
    uint32_t number = source_line_number(extent.source, extent.start);
    Str text = {0};
    while (number > 1 && text.length == 0) {
        text = str_trim(source_line(extent.source, --number));
    }
    // The row above is the last one inside the sibling before, or else the parent.
    const Node *first = node->parent->kind == NODE_MENU && !node_before(node) ? node->parent : node;
    const Node *above = node_before(first);
    while (above != NULL && (above->branches != NULL || above->body != NULL)) {
        above = node_last(above->branches != NULL ? above->branches : above->body);
    }
    above = above != NULL ? above : first->parent;
    return is_spoken_or_shown(above) &&
                   source_line_number(extent.source, above->span.start) == number
               ? str_concat(arena, STR("#"), above->identity->id)
               : text;
}

Placement placement_describe(Arena *arena, const Row *row, int64_t position) {
    const Piece *piece = row->line.piece;
    Placement placement = {.file = row->file->name,
                           .position = position,
                           .line_number = row->line_number,
                           .kind = str_from(story_piece_word(piece->kind)),
                           .section = piece->section};
    if (!row->file->foreign && piece->kind != PIECE_NAME) {
        Span extent = edit_extent(piece->node);
        placement.script = stamped_extent(arena, piece->node, extent);
        placement.above = describe_above(arena, piece->node, extent);
    }
    return placement;
}

// ---- Putting back

typedef struct Restorer {
    Arena *arena;
    Database *database;
    const Snapshot *snapshot;
    Str id;
    Placement was;
    Restoration *result;
} Restorer;

static bool read_placement(const Restorer *restorer, Str id, Placement *placement) {
    Arena *arena = restorer->arena;
    bool found = false;
    Cursor *row = database_query(restorer->database,
                                 SQL("SELECT file, line, kind, section, script, above FROM lines "
                                     "WHERE id = ? AND deleted IS NOT NULL",
                                     {sql_text(id)}));
    for (; database_next(restorer->database, row); found = true) {
        *placement = (Placement){.file = str_copy(arena, database_text(row, 0)),
                                 .line_number = database_integer(row, 1),
                                 .kind = str_copy(arena, database_text(row, 2)),
                                 .section = str_copy(arena, database_text(row, 3)),
                                 .script = str_copy(arena, database_text(row, 4)),
                                 .above = str_copy(arena, database_text(row, 5))};
    }
    return found;
}

// The script's lines moved to the margin. With `alone`, only as far as the line's own.
static Str at_margin(Arena *arena, Str script, bool alone) {
    Str margin = str_slice(script, 0, script.length - str_trim_start(script).length);
    Buffer out = {.arena = arena};
    for (Str line; str_next_line(&script, &line);) {
        str_take_prefix(&line, margin);
        buffer_printf(&out, STR_FMT "\n", STR_ARG(line));
        if (alone && !str_starts_with(str_trim(line), STR("//"))) {
            break;
        }
    }
    return buffer_str(&out);
}

// Whether any id in the script is on a line of the story: what a choice held may have stayed.
static bool holds_living_id(const Restorer *restorer, Str script) {
    for (size_t at = str_find(script, STR("#id:")); at != STR_NOT_FOUND;
         at = str_find(script, STR("#id:"))) {
        script = str_skip(script, at + STR("#id:").length);
        size_t end = 0;
        while (end < script.length && (unsigned char)script.data[end] > ' ') {
            end++;
        }
        if (snapshot_find(restorer->snapshot, str_slice(script, 0, end)) != NULL) {
            return true;
        }
    }
    return false;
}

// Takes the edit if the script parses with it.
static bool try_edit(const Restorer *restorer, const StoryFile *file, Edit edit) {
    Arena *arena = restorer->arena;
    Diagnostics diagnostics = {.arena = arena};
    Str text = edit.text;
    if (file->source != NULL) {
        edit_apply(arena, file->source, &edit, 1, &text);
    }
    script_parse(arena, source_from_text(arena, file->name.data, text), &diagnostics);
    *restorer->result = (Restoration){file->name, file->source, text};
    return diagnostics.error_count == 0 && !file->broken && !file->foreign;
}

// Whether a line was already gone when this one was deleted, and has come back since.
static bool left_earlier(const Restorer *restorer, const Row *row) {
    return database_number(
               restorer->database,
               SQL("SELECT action = 'deleted' FROM history WHERE id = ? AND language = '' AND "
                   "number < (SELECT max(number) FROM history WHERE id = ? AND language = '') "
                   "ORDER BY number DESC LIMIT 1",
                   {sql_text(row->line.id), sql_text(restorer->id)})) != 0;
}

// Of two lines that were deleted from below the same one, the first to go had stood first.
static uint32_t past_earlier_lines(const Restorer *restorer, const StoryFile *file,
                                   uint32_t number) {
    for (size_t i = 0; !file->broken && !file->foreign && i < file->rows.count; i++) {
        const Row *row = &restorer->snapshot->build->rows.items[file->rows.items[i]];
        Span extent = edit_extent(row->line.piece->node);
        if (source_line_number(file->source, extent.start) == number + 1 &&
            left_earlier(restorer, row)) {
            number = source_line_number(file->source, extent.end - 1);
        }
    }
    return number;
}

static bool try_below(const Restorer *restorer, const StoryFile *file, uint32_t above) {
    const Source *source = file->source;
    uint32_t number = past_earlier_lines(restorer, file, above);
    bool is_last = number >= source->line_count;
    uint32_t offset = is_last ? (uint32_t)source->text.length : source->line_starts[number];
    Buffer text = {.arena = restorer->arena};
    buffer_add(&text, is_last ? source->newline : STR(""));
    for (Str rest = restorer->was.script, line; str_next_line(&rest, &line);) {
        buffer_add(&text, line);
        buffer_add(&text, source->newline);
    }
    return try_edit(restorer, file, (Edit){{source, offset, offset}, buffer_str(&text)});
}

// The line with that text that is nearest above where the deleted one was; 0 if there is none.
static uint32_t find_text(const Source *source, Str text, int64_t near) {
    uint32_t best = 0;
    for (uint32_t number = 1; number <= source->line_count; number++) {
        if (str_equal(str_trim(source_line(source, number)), text) &&
            (best == 0 || number - near < near - best - 1)) {
            best = number;
        }
    }
    return best;
}

static bool try_where_it_was(const Restorer *restorer) {
    Placement place = restorer->was;
    for (int i = 0; i < MOST_DELETED_NEIGHBOURS && str_take_prefix(&place.above, STR("#")); i++) {
        const Row *above = snapshot_find(restorer->snapshot, place.above);
        if (above != NULL) {
            return above->file->source != NULL &&
                   str_equal(above->line.piece->section, restorer->was.section) &&
                   try_below(restorer, above->file, above->line_number);
        }
        if (!read_placement(restorer, place.above, &place)) {
            return false;
        }
    }
    const StoryFile *file = map_get(&restorer->snapshot->build->files, place.file);
    uint32_t number = file != NULL && file->source != NULL && place.above.length > 0
                          ? find_text(file->source, place.above, place.line_number)
                          : 0;
    return number > 0 && try_below(restorer, file, number);
}

static bool try_in_section(const Restorer *restorer, Str lines) {
    const Build *build = restorer->snapshot->build;
    const IndexList *rows = map_get(&build->facets[FACET_SECTION], restorer->was.section);
    for (size_t i = rows != NULL ? rows->count : 0; i-- > 0;) {
        const Row *row = &build->rows.items[rows->items[i]];
        const Piece *piece = row->line.piece;
        if (str_equal(piece->section, restorer->was.section) && !row->file->broken &&
            !row->file->foreign) {
            const Node *node = piece->kind == PIECE_CHOICE ? piece->node->parent : piece->node;
            return try_edit(restorer, row->file, edit_insert_after(restorer->arena, node, lines));
        }
    }
    return false;
}

static bool try_apart(const Restorer *restorer, Str lines) {
    Arena *arena = restorer->arena;
    if (!str_is(restorer->was.kind, "phrase")) {
        Str name = syntax_legal_name(arena, str_concat(arena, STR("Restored_"), restorer->id));
        lines = str_format(arena, "\nconversation %s\n    %s\n", name.data,
                           str_replace(arena, str_trim(lines), STR("\n"), STR("\n    ")).data);
    }
    const StoryFile *file = map_get(&restorer->snapshot->build->files, restorer->was.file);
    if (file == NULL) {
        return try_edit(restorer, &(StoryFile){.name = restorer->was.file},
                        (Edit){.text = str_trim_start(lines)});
    }
    return file->tree != NULL && try_edit(restorer, file, edit_append(arena, file->tree, lines));
}

const char *placement_restore(Arena *arena, Database *database, const Snapshot *snapshot, Str id,
                              Restoration *restoration) {
    Restorer restorer = {arena, database, snapshot, id, .result = restoration};
    if (!read_placement(&restorer, id, &restorer.was)) {
        return "this line is in a file that has errors; mend those first";
    }
    if (restorer.was.script.length == 0) {
        return "the studio cannot write this back; copy it into the file that it came from";
    }
    bool alone = holds_living_id(&restorer, restorer.was.script);
    Str lines = at_margin(arena, restorer.was.script, alone);
    return (!alone && try_where_it_was(&restorer)) || try_in_section(&restorer, lines) ||
                   try_apart(&restorer, lines)
               ? NULL
               : "there is no place where this line would fit; if its file has errors, mend those";
}
