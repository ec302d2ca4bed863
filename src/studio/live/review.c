// Finds all that `wilco check` would say about a build, without compiling it.
//
// Compiling adds only what it says about translations. The build knows which of those are stale,
// and only one with a placeholder can be broken, so the compiler is asked about just those.
#include "studio/live/review.h"

#include "analysis/checks.h"
#include "compiler/compiler.h"

struct Review {
    Arena *arena; // Its own, since it begins on another thread.
    Arena *scratch;
    Build *build;
    Thread *thread;
    Diagnostics found;
    Diagnostics marks;
    IntMap stale_marks; // Diagnostic by piece: one for all of its languages.
};

// Says beside the line what was said about its translation, in words that need no id.
static void mark_line(Review *review, const Piece *piece, Str language, const Diagnostic *found) {
    Diagnostics *marks = &review->marks;
    DiagnosticKind kind = {found->code, found->severity};
    Diagnostic *mark = int_map_get(&review->stale_marks, (uintptr_t)piece);
    if (strcmp(found->code, "stale-translation") != 0) {
        Str fault = str_skip(found->message, str_find_char(found->message, ':'));
        diagnostics_add(marks, &kind, found->related,
                        "the translation into " STR_FMT " is not used" STR_FMT, STR_ARG(language),
                        STR_ARG(fault));
    } else if (mark != NULL) {
        mark->message = str_format(review->arena, STR_FMT ", " STR_FMT, STR_ARG(mark->message),
                                   STR_ARG(language));
    } else {
        int_map_put(&review->stale_marks, (uintptr_t)piece,
                    diagnostics_add(marks, &kind, found->related,
                                    "this has been rewritten since it was translated into " STR_FMT,
                                    STR_ARG(language)));
    }
}

// `path` stands for the translation's place if it has none, having been typed in the studio.
static void check(Review *review, Str language, const char *path, const Translation *translation) {
    Diagnostics *all = &review->found;
    const Story *story = review->build->project->story;
    const Piece *piece = story_find_piece(story, translation->id);
    size_t before = all->count;
    if (piece != NULL) {
        compiler_check_translation(review->scratch, story, piece, translation, all);
        arena_reset(review->scratch);
    }
    if (all->count > before) {
        Diagnostic *found = all->items[before];
        found->path = found->path != NULL ? found->path : path;
        if (piece->node != NULL) {
            diagnostics_set_related(all, found, piece->node->span, "the line");
            mark_line(review, piece, language, found);
        }
    }
}

static bool has_placeholder(const Translation *translation) {
    return str_find_char(translation->text, '{') != STR_NOT_FOUND;
}

static void check_placeholders(Review *review, const Locale *locale) {
    for (size_t i = 0; i < locale->count; i++) {
        if (has_placeholder(locale->translations[i])) {
            check(review, locale->language, locale->path, locale->translations[i]);
        }
    }
}

static void check_stale(Review *review, const Locale *locale) {
    const Build *build = review->build;
    size_t column = snapshot_translated_column(build->table, locale);
    Bits stale = build->in_state[column * STATE_LIMIT + TRANSLATION_STALE];
    for (size_t i = bits_next(stale, 0); i < build->rows.count; i = bits_next(stale, i + 1)) {
        const Translation *translation = catalog_translation(locale, build->rows.items[i].line.id);
        if (translation != NULL && !has_placeholder(translation)) {
            check(review, locale->language, locale->path, translation);
        }
    }
}

// Those that come with a file of another format count where no PO file has one.
static void check_brought(Review *review, const Reading *reading) {
    const Project *project = review->build->project;
    for (size_t i = 0; i < reading->translations.count; i++) {
        const ReaderTranslation *brought = &reading->translations.items[i];
        const Translation *own =
            catalog_translation(catalog_locale(project->catalog, brought->language), brought->id);
        if (!str_equal(brought->language, project->config.language) &&
            (own == NULL || own->text.length == 0)) {
            check(review, brought->language, NULL,
                  &(Translation){brought->id, brought->source_text, brought->text,
                                 .span = brought->span});
        }
    }
}

static void check_locales(Review *review, void (*check_one)(Review *, const Locale *)) {
    const Project *project = review->build->project;
    for (size_t i = 0; i < project->catalog->locale_count; i++) {
        if (!str_equal(project->catalog->locales[i]->language, project->config.language)) {
            check_one(review, project->catalog->locales[i]);
        }
    }
}

static void check_without_rows(void *context) {
    Review *review = context;
    const Project *project = review->build->project;
    check_locales(review, check_placeholders);
    for (size_t i = 0; i < project->files.count; i++) {
        if (project->files.items[i].reading != NULL) {
            check_brought(review, project->files.items[i].reading);
        }
    }
}

Review *review_begin(Build *build) {
    Arena *arena = shared_child_arena(build->shared->arena);
    Review *review = ARENA_NEW(arena, Review);
    *review = (Review){arena,
                       arena_create(),
                       build,
                       .found.arena = arena,
                       .marks.arena = arena,
                       .stale_marks.arena = arena};
    if (build->project->diagnostics.error_count == 0) {
        review->thread = os_thread_start(check_without_rows, review);
    }
    return review;
}

void review_finish(Review *review) {
    Build *build = review->build;
    diagnostics_append(&build->diagnostics, &build->project->diagnostics);
    checks_run(build->project, &build->diagnostics);
    diagnostics_append(&build->marks, &build->diagnostics);
    if (review->thread != NULL) {
        os_thread_join(review->thread);
        check_locales(review, check_stale);
    }
    arena_destroy(review->scratch);
    // The files that are passed over have no shelf to say so.
    catalog_list_files(review->arena, build->project->root, &build->diagnostics);
    for (size_t i = 0; i < build->library->shelves.count; i++) {
        diagnostics_append(&build->diagnostics, &build->library->shelves.items[i]->diagnostics);
    }
    diagnostics_append(&build->diagnostics, &review->found);
    diagnostics_append(&build->marks, &review->marks);
    diagnostics_sort(&build->marks);
}
