// Makes the rows of a freshly read story, and their indexes.
#include "studio/live/snapshot.h"

#include "base/files.h"
#include "studio/live/review.h"

enum { ROWS_BETWEEN_RESETS = 1024 };

typedef struct Builder {
    Arena *arena;
    Build *build;
    Database *database;
    IntMap file_by_tree;
    StoryFile *nowhere; // For what no file holds, such as Narrator's name.
} Builder;

static StoryFile *add_file(Builder *builder, StoryFile file) {
    StoryFile *added = arena_copy(builder->arena, &file, sizeof file);
    map_put(&builder->build->files, file.name, added);
    return added;
}

static void add_files(Builder *builder) {
    const Project *project = builder->build->project;
    for (size_t i = 0; i < project->files.count; i++) {
        const ProjectFile *file = &project->files.items[i];
        int_map_put(&builder->file_by_tree, (uintptr_t)file->tree,
                    add_file(builder, (StoryFile){.name = str_from(file->name),
                                                  .source = file->source,
                                                  .tree = file->tree,
                                                  .hash = str_hash(file->source->text),
                                                  .foreign = file->reading != NULL,
                                                  .broken = file->has_syntax_errors}));
    }
    builder->nowhere = add_file(builder, (StoryFile){.name = STR("")});
}

// A file that is still there but was left out, because it or wilco.json cannot be read, is broken
// and not gone.
static void add_unread_files(Builder *builder) {
    const Project *project = builder->build->project;
    if (project->diagnostics.error_count == 0) {
        return;
    }
    Cursor *known = database_query(builder->database, SQL("SELECT path FROM files"));
    while (database_next(builder->database, known)) {
        Str name = str_copy(builder->arena, database_text(known, 0));
        if (map_get(&builder->build->files, name) == NULL &&
            files_exists(path_join(builder->arena, project->root, name.data))) {
            add_file(builder, (StoryFile){.name = name, .broken = true});
        }
    }
}

static StoryFile *file_of(const Builder *builder, const Line *line) {
    const Node *tree = node_enclosing(line->piece->node, NODE_FILE);
    StoryFile *file = int_map_get(&builder->file_by_tree, (uintptr_t)tree);
    return file != NULL ? file : builder->nowhere;
}

// A broken file may be the one that declares a speaker. Until it is mended, that speaker's lines in
// other files have no speaker and may have other ids, which must not pass for a change to them.
static void hold_files_without_their_cast(const Builder *builder) {
    const Build *build = builder->build;
    bool any_broken = false;
    for (size_t i = 0; i < build->files.count; i++) {
        any_broken |= ((const StoryFile *)build->files.entries[i].value)->broken;
    }
    for (size_t i = 0; any_broken && i < build->table->count; i++) {
        const Line *line = &build->table->lines[i];
        if (line->piece->kind == PIECE_LINE && line->piece->speaker == NULL) {
            file_of(builder, line)->broken = true;
        }
    }
}

// Of two lines with one id, which is an error, only the first has a row.
static Row *add_row(Builder *builder, StoryFile *file, const Line *line, uint32_t line_number) {
    Build *build = builder->build;
    bool added = false;
    MapEntry *entry = map_insert(&build->row_by_id, line->id, &added);
    if (!added) {
        return NULL;
    }
    uint32_t index = (uint32_t)build->rows.count;
    entry->number = index;
    LIST_PUSH(builder->arena, &file->rows, index);
    LIST_PUSH(builder->arena, &build->rows, (Row){*line, file, index, line_number, NULL});
    return &LIST_LAST(&build->rows);
}

static PieceKind kind_named(Str word) {
    PieceKind kind = PIECE_NAME;
    while (kind > PIECE_LINE && !str_is(word, story_piece_word(kind))) {
        kind--;
    }
    return kind;
}

static void add_stored_row(Builder *builder, StoryFile *file, Cursor *stored) {
    static const StrList no_voices = {0};
    static const NodeList no_reuses = {0};
    Arena *arena = builder->arena;
    Piece *piece = ARENA_NEW(arena, Piece);
    *piece = (Piece){.id = str_copy(arena, database_text(stored, 0)),
                     .kind = kind_named(database_text(stored, 1)),
                     .section = str_copy(arena, database_text(stored, 2))};
    Line line = {.piece = piece, .id = piece->id, .voices = &no_voices, .reuses = &no_reuses};
    // What the parser still made of the line tells who speaks it and whether it is wired.
    const Line *parsed = lines_find(builder->build->table, piece->id);
    if (parsed != NULL && !file_of(builder, parsed)->broken) {
        return;
    }
    if (parsed != NULL) {
        line.voices = parsed->voices;
        line.wired = parsed->wired;
        line.stamped = parsed->stamped;
    }
    Row *row = add_row(builder, file, &line, (uint32_t)database_integer(stored, 3));
    Content content = history_read_content(stored, 4);
    if (row != NULL) {
        row_set_content(arena, NULL, row, &content);
    }
}

static void add_stored_rows(Builder *builder, StoryFile *file) {
    Cursor *stored = database_query(
        builder->database,
        SQL("SELECT id, kind, section, line, speaker, text, direction, notes, tags FROM lines "
            "WHERE file = ? AND deleted IS NULL ORDER BY position",
            {sql_text(file->name)}));
    while (database_next(builder->database, stored)) {
        add_stored_row(builder, file, stored);
    }
}

static void add_rows(Builder *builder) {
    Build *build = builder->build;
    LIST_RESERVE(builder->arena, &build->rows, build->table->count);
    for (size_t i = 0; i < build->table->count; i++) {
        const Line *line = &build->table->lines[i];
        StoryFile *file = file_of(builder, line);
        const Source *source = line->span.source;
        if (!file->broken) {
            add_row(builder, file, line, source ? source_line_number(source, line->span.start) : 0);
        } else if (file->rows.count == 0) {
            add_stored_rows(builder, file);
        }
    }
    for (size_t i = 0; i < build->files.count; i++) {
        StoryFile *file = build->files.entries[i].value;
        if (file->broken && file->rows.count == 0) {
            add_stored_rows(builder, file);
        }
    }
}

static void index_facets(Arena *arena, Arena *scratch, Build *build, const Row *row) {
    StrList names = {0};
    for (Facet facet = 0; facet < FACET_COUNT; facet++) {
        names.count = 0;
        row_facet_names(scratch, row, facet, &names);
        build->facets[facet].arena = arena;
        for (size_t i = 0; i < names.count; i++) {
            MapEntry *entry = map_insert(&build->facets[facet], names.items[i], NULL);
            IndexList *rows = entry->value =
                entry->value ? entry->value : ARENA_NEW(arena, IndexList);
            if (rows->count == 0 || LIST_LAST(rows) != row->index) {
                LIST_PUSH(arena, rows, row->index);
            }
        }
    }
}

static void index_rows(Arena *arena, Build *build) {
    size_t count = build->rows.count;
    size_t columns = snapshot_column_count(build->table);
    build->in_state = ARENA_ARRAY(arena, Bits, columns * STATE_LIMIT);
    for (size_t i = 0; i < columns * STATE_LIMIT; i++) {
        build->in_state[i] = bits_none(arena, count);
    }
    Str *texts = ARENA_ARRAY(arena, Str, count);
    Arena *scratch = arena_create();
    for (size_t i = 0; i < count; i++) {
        const Row *row = &build->rows.items[i];
        texts[i] = str_copy(arena, row_search_text(scratch, row));
        index_facets(arena, scratch, build, row);
        for (size_t column = 0; column < columns; column++) {
            bits_set(build->in_state[column * STATE_LIMIT + row->states[column]], i, true);
        }
        if ((i + 1) % ROWS_BETWEEN_RESETS == 0) {
            arena_reset(scratch);
        }
    }
    arena_destroy(scratch);
    build->text = text_index_build(arena, texts, count);
}

static void destroy_project(void *project) {
    project_destroy(project);
}

Snapshot *snapshot_build(Arena *holder, Project *project, const Library *library,
                         Database *database) {
    Shared *shared = shared_create(holder);
    Arena *arena = shared->arena;
    arena_defer(arena, destroy_project, project);
    shared_hold(library->shared, arena);
    project->catalog = library->catalog;
    Build *build = ARENA_NEW(arena, Build);
    *build = (Build){
        .shared = shared,
        .project = project,
        .diagnostics.arena = arena,
        .marks.arena = arena,
        .table = lines_table(arena, project->story, library->catalog, project->config.language),
        .library = library,
        .files.arena = arena,
        .row_by_id.arena = arena,
        .revisions = shared_child_arena(arena),
        .packing = shared_mutex(arena),
        .packs.arena = shared_child_arena(arena),
    };
    Review *review = review_begin(build);
    Builder builder = {arena, build, database, {.arena = arena}, NULL};
    add_files(&builder);
    add_unread_files(&builder);
    hold_files_without_their_cast(&builder);
    add_rows(&builder);
    row_work_out_states(arena, build->table, build->rows.items, build->rows.count);
    index_rows(arena, build);
    review_finish(review);
    return snapshot_revise(holder, &(Snapshot){.build = build}, library, NULL, 0);
}
