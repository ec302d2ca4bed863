// Builds the story again whenever its files change, and swaps each build in without losing the
// edits that were made while it was under way.
#include "studio/live/workspace.h"

#include "base/files.h"
#include "studio/http/request.h"
#include "studio/live/progress.h"
#include "studio/live/reconcile.h"
#include "studio/state.h"

enum { POLL_MS = 200, SETTLE_MS = 40, MOST_IDS_IN_EVENT = 100, SCRIPT_LOCKS = 31 };

static const DiagnosticKind outside_story = {"outside-story", SEVERITY_ERROR,
                                             "A path leads out of the story's folder."};

typedef struct Held {
    Arena *holder;
    const Snapshot *snapshot;
} Held;

// What the studio itself has written since a build began to read.
typedef struct Journal {
    Arena *arena;
    LIST(Revision) revisions;
    Map authors; // Author by file name, for what workspace_write_script wrote.
} Journal;

struct Workspace {
    Studio *studio;
    Thread *thread;
    Mutex *catalog;
    Mutex *scripts[SCRIPT_LOCKS]; // Shared out by name, so that edits wait for the disk together.
    Mutex *revising;              // Guards the journal among those who hold only some of them.
    Journal journal;

    Mutex *mutex; // Guards the rest, and is taken last.
    Condition *changed;
    Held current;
    Held last_sound;
    uint64_t builds_begun;
    uint64_t builds_done;
    uint64_t build_awaited;
    bool closing;
};

static const Str all_scripts = {0};

void workspace_lock_catalog(Workspace *workspace) {
    os_mutex_lock(workspace->catalog);
}

void workspace_unlock_catalog(Workspace *workspace) {
    os_mutex_unlock(workspace->catalog);
}

static void for_locks_of(Workspace *workspace, Str name, void (*act)(Mutex *mutex)) {
    size_t own = str_hash(name) % SCRIPT_LOCKS;
    for (size_t i = 0; i < SCRIPT_LOCKS; i++) {
        if (name.length == 0 || i == own) {
            act(workspace->scripts[i]);
        }
    }
}

void workspace_lock_script(Workspace *workspace, Str name) {
    for_locks_of(workspace, name, os_mutex_lock);
}

void workspace_unlock_script(Workspace *workspace, Str name) {
    for_locks_of(workspace, name, os_mutex_unlock);
}

static const Snapshot *hold(Workspace *workspace, const Held *held, Arena *holder) {
    os_mutex_lock(workspace->mutex);
    const Snapshot *snapshot = held->snapshot;
    if (snapshot != NULL) {
        shared_hold(snapshot->shared, holder);
    }
    os_mutex_unlock(workspace->mutex);
    return snapshot;
}

static void replace(Workspace *workspace, Held *held, const Snapshot *snapshot) {
    Held next = {arena_create(), snapshot};
    shared_hold(snapshot->shared, next.holder);
    os_mutex_lock(workspace->mutex);
    Held old = *held;
    *held = next;
    os_mutex_unlock(workspace->mutex);
    arena_destroy(old.holder);
}

const Snapshot *workspace_snapshot(Workspace *workspace, Arena *holder) {
    return hold(workspace, &workspace->current, holder);
}

const Snapshot *workspace_last_sound(Workspace *workspace, Arena *holder) {
    return hold(workspace, &workspace->last_sound, holder);
}

const Snapshot *workspace_refresh(Workspace *workspace, Arena *holder) {
    os_mutex_lock(workspace->mutex);
    uint64_t awaited = workspace->build_awaited = workspace->builds_begun + 1;
    os_condition_wake_all(workspace->changed);
    while (workspace->builds_done < awaited) {
        os_condition_wait(workspace->changed, workspace->mutex, POLL_MS);
    }
    os_mutex_unlock(workspace->mutex);
    return workspace_snapshot(workspace, holder);
}

const Snapshot *workspace_settled(Workspace *workspace, Arena *holder) {
    const Snapshot *snapshot = workspace_snapshot(workspace, holder);
    return snapshot->revised.count == 0 ? snapshot : workspace_refresh(workspace, holder);
}

static void announce_lines(Workspace *workspace, const StrList *ids, Str author, Str language) {
    if (ids->count == 0) {
        return;
    }
    json_t *listed = json_array();
    for (size_t i = 0; i < ids->count && i < MOST_IDS_IN_EVENT; i++) {
        json_array_append_new(listed, json_from_str(ids->items[i]));
    }
    json_t *event = json_pack("{s:o,s:I}", "ids", listed, "count", (json_int_t)ids->count);
    if (author.length > 0) {
        value_set_text(event, "author", author);
    }
    if (language.length > 0) {
        value_set_text(event, "language", language);
    }
    events_publish(workspace->studio->events, "lines", event);
}

void workspace_revise(Workspace *workspace, const Revision *revisions, size_t count, Shelf *shelf,
                      Str author) {
    Arena *scratch = arena_create();
    os_mutex_lock(workspace->revising);
    const Snapshot *snapshot = workspace_snapshot(workspace, scratch);
    const Library *library =
        shelf != NULL ? library_with(scratch, snapshot->library, shelf) : snapshot->library;
    replace(workspace, &workspace->current,
            snapshot_revise(scratch, snapshot, library, revisions, count));
    Journal *journal = &workspace->journal;
    StrList ids = {0};
    for (size_t i = 0; i < count; i++) {
        Revision revision = revisions[i];
        revision.id = str_copy(journal->arena, revision.id);
        revision.file = str_copy(journal->arena, revision.file);
        revision.content = history_copy_content(journal->arena, &revision.content);
        LIST_PUSH(journal->arena, &journal->revisions, revision);
        LIST_PUSH(scratch, &ids, revision.id);
    }
    os_mutex_unlock(workspace->revising);
    Str language = {0};
    if (shelf != NULL) {
        language = shelf->locale != NULL ? shelf->locale->language : shelf->voice->language;
    }
    announce_lines(workspace, &ids, author, language);
    arena_destroy(scratch);
}

bool workspace_write_script(Workspace *workspace, Str name, const Source *original, Str text,
                            Author author, Diagnostics *diagnostics) {
    return workspace_write_scripts(workspace, &(ScriptWrite){name, original, text}, 1, author,
                                   diagnostics);
}

bool workspace_write_scripts(Workspace *workspace, const ScriptWrite *writes, size_t count,
                             Author author, Diagnostics *diagnostics) {
    Arena *scratch = arena_create();
    ProjectRewrite *rewrites = ARENA_ARRAY(scratch, ProjectRewrite, count);
    bool written = true;
    for (size_t i = 0; i < count; i++) {
        const char *path = path_inside(scratch, workspace->studio->root, writes[i].name);
        rewrites[i] = (ProjectRewrite){writes[i].original, path, writes[i].text};
        if (path == NULL) {
            diagnostics_add_for_file(diagnostics, &outside_story, NULL,
                                     STR_FMT " lies outside the story's folder",
                                     STR_ARG(writes[i].name));
            written = false;
        }
    }
    workspace_lock_script(workspace, all_scripts);
    written = written && project_rewrite(rewrites, count, diagnostics);
    for (size_t i = 0; written && i < count; i++) {
        Arena *arena = workspace->journal.arena;
        author.name = str_copy(arena, author.name);
        map_put(&workspace->journal.authors, str_copy(arena, writes[i].name),
                arena_copy(arena, &author, sizeof author));
    }
    workspace_unlock_script(workspace, all_scripts);
    if (written) {
        workspace_refresh(workspace, scratch);
    }
    arena_destroy(scratch);
    return written;
}

// ---- Building

static Journal new_journal(void) {
    Arena *arena = arena_create();
    return (Journal){.arena = arena, .authors.arena = arena};
}

typedef struct Rebuild {
    Workspace *workspace;
    Arena *arena;
    Database *database;
    Journal before; // What was written up to the start, which this build will have read.
    StrList changed_ids;
    Str author;
} Rebuild;

// Records the build's changes, but not those of files that the studio has written since it began:
// the database is ahead of the build there, and the next one will see to them.
static void record(Rebuild *rebuild, const Build *build, const Reconciliation *plan) {
    Journal *since = &rebuild->workspace->journal;
    Map revised = {.arena = rebuild->arena};
    for (size_t i = 0; i < since->revisions.count; i++) {
        if (since->revisions.items[i].kind != REVISION_STATES) {
            map_insert(&revised, since->revisions.items[i].file, NULL);
        }
    }
    database_begin(rebuild->database);
    for (size_t i = 0; i < plan->count; i++) {
        const FileChanges *changes = &plan->items[i];
        const Author *author = map_get(&rebuild->before.authors, changes->name);
        // A script written twice in a row must still be in the history when the first is answered.
        const Author *later = map_get(&since->authors, changes->name);
        author = author != NULL ? author : later;
        if (map_find(&revised, changes->name) == NULL) {
            reconcile_apply(rebuild->arena, rebuild->database, build, changes,
                            author != NULL ? *author : (Author){0}, &rebuild->changed_ids);
            rebuild->author =
                author != NULL ? str_copy(rebuild->arena, author->name) : rebuild->author;
        }
    }
    history_begin(rebuild->database);
    database_commit(rebuild->database);
}

// `library` is the one that was read, or NULL if the current one, edits and all, is to be kept.
static void swap_in(Rebuild *rebuild, const Snapshot *built, const Library *library) {
    Workspace *workspace = rebuild->workspace;
    Reconciliation plan = reconcile_plan(rebuild->arena, rebuild->database, built->build);
    workspace_lock_script(workspace, all_scripts);
    // Held, so that the old build is not freed while edits wait for the lock.
    const Snapshot *old = workspace_snapshot(workspace, rebuild->arena);
    record(rebuild, built->build, &plan);
    const Journal *since = &workspace->journal;
    replace(workspace, &workspace->current,
            snapshot_revise(rebuild->arena, built, library != NULL ? library : old->library,
                            since->revisions.items, since->revisions.count));
    workspace_unlock_script(workspace, all_scripts);
    if (built->build->project->diagnostics.error_count == 0) {
        replace(workspace, &workspace->last_sound, built);
    }
}

static const Snapshot *read_and_swap(Rebuild *rebuild) {
    Workspace *workspace = rebuild->workspace;
    const char *root = workspace->studio->root;
    Project *project = project_load(root, &(ProjectOptions){.skip_catalog = true});
    workspace_lock_catalog(workspace);
    const Snapshot *old = workspace_snapshot(workspace, rebuild->arena);
    const Library *kept = old != NULL ? old->library : NULL;
    const Library *library = library_read(rebuild->arena, project, kept, rebuild->database);
    reconcile_translations(rebuild->arena, rebuild->database, library, &rebuild->changed_ids);
    // Translators must wait only if what they would be changing is about to be replaced.
    if (library == kept) {
        workspace_unlock_catalog(workspace);
    }
    const Snapshot *built = snapshot_build(rebuild->arena, project, library, rebuild->database);
    swap_in(rebuild, built, library == kept ? NULL : library);
    if (library != kept) {
        workspace_unlock_catalog(workspace);
    }
    return built;
}

// Returns NULL, or why the database could not be kept in step.
static const char *rebuild_story(Workspace *workspace, Arena *arena) {
    Studio *studio = workspace->studio;
    Rebuild rebuild = {workspace, arena, database_take(studio->databases)};
    workspace_lock_script(workspace, all_scripts);
    rebuild.before = workspace->journal;
    workspace->journal = new_journal();
    workspace_unlock_script(workspace, all_scripts);

    const Snapshot *built = read_and_swap(&rebuild);
    progress_record_day(arena, rebuild.database, built);
    announce_lines(workspace, &rebuild.changed_ids, rebuild.author, STR(""));
    const Diagnostics *diagnostics = &built->build->diagnostics;
    events_publish(studio->events, "story",
                   json_pack("{s:I,s:I}", "errors", (json_int_t)diagnostics->error_count,
                             "warnings", (json_int_t)diagnostics->warning_count));
    const char *failure = database_failure(rebuild.database);
    failure = failure != NULL ? str_to_c(arena, str_from(failure)) : NULL;
    database_give_back(rebuild.database);
    arena_destroy(rebuild.before.arena);
    return failure;
}

static bool files_have_changed(Workspace *workspace) {
    Arena *scratch = arena_create();
    const Snapshot *snapshot = workspace_snapshot(workspace, scratch);
    bool changed = snapshot->revised.count > 0 || project_has_changed(snapshot->build->project);
    arena_destroy(scratch);
    return changed;
}

// Returns the number of the build to make, or 0 when closing.
static uint64_t wait_for_work(Workspace *workspace, double rest_until) {
    bool changed = false;
    os_mutex_lock(workspace->mutex);
    while (!workspace->closing && workspace->build_awaited <= workspace->builds_begun && !changed) {
        os_condition_wait(workspace->changed, workspace->mutex, POLL_MS);
        if (workspace->build_awaited <= workspace->builds_begun && os_clock() >= rest_until) {
            os_mutex_unlock(workspace->mutex);
            changed = files_have_changed(workspace);
            os_sleep_ms(changed ? SETTLE_MS : 0);
            os_mutex_lock(workspace->mutex);
        }
    }
    uint64_t number = workspace->closing ? 0 : ++workspace->builds_begun;
    os_mutex_unlock(workspace->mutex);
    return number;
}

static void watch(void *context) {
    Workspace *workspace = context;
    double rest_until = 0;
    for (uint64_t number; (number = wait_for_work(workspace, rest_until)) != 0;) {
        double began = os_clock();
        Arena *arena = arena_create();
        // A story on a drive that has dropped out has not been deleted.
        bool is_there = files_is_folder(workspace->studio->root);
        const char *failure = is_there ? rebuild_story(workspace, arena) : NULL;
        if (failure != NULL) {
            (void)fprintf(stderr, "wilco studio: cannot record the history: %s\n", failure);
        }
        os_mutex_lock(workspace->mutex);
        workspace->builds_done = number;
        os_condition_wake_all(workspace->changed);
        os_mutex_unlock(workspace->mutex);
        arena_destroy(arena);
        // However fast the team types, building takes at most half of one core.
        rest_until = 2 * os_clock() - began;
    }
}

Workspace *workspace_open(Studio *studio, Str *error) {
    Workspace *workspace = ARENA_NEW(studio->arena, Workspace);
    *workspace = (Workspace){.studio = studio,
                             .catalog = shared_mutex(studio->arena),
                             .revising = shared_mutex(studio->arena),
                             .journal = new_journal(),
                             .mutex = shared_mutex(studio->arena),
                             .changed = os_condition_create()};
    for (size_t i = 0; i < SCRIPT_LOCKS; i++) {
        workspace->scripts[i] = shared_mutex(studio->arena);
    }
    Arena *arena = arena_create();
    const char *failure = rebuild_story(workspace, arena);
    if (failure != NULL) {
        *error = str_format(studio->arena, "cannot record the story in the database: %s", failure);
        workspace_close(workspace);
    } else {
        workspace->thread = os_thread_start(watch, workspace);
    }
    arena_destroy(arena);
    return failure == NULL ? workspace : NULL;
}

void workspace_close(Workspace *workspace) {
    os_mutex_lock(workspace->mutex);
    workspace->closing = true;
    os_condition_wake_all(workspace->changed);
    os_mutex_unlock(workspace->mutex);
    if (workspace->thread != NULL) {
        os_thread_join(workspace->thread);
    }
    arena_destroy(workspace->current.holder);
    arena_destroy(workspace->last_sound.holder);
    arena_destroy(workspace->journal.arena);
    os_condition_destroy(workspace->changed);
}
