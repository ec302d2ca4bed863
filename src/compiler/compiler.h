// Compiles a story to the files that a game loads: a pack, and a text pack for each language.
//
// The story must have been built without errors. The same story and catalog always give the same
// bytes. Results are allocated from `arena`, aligned for any type; working memory is not.
#ifndef WILCO_COMPILER_COMPILER_H
#define WILCO_COMPILER_COMPILER_H

#include "base/arena.h"
#include "base/diagnostics.h"
#include "base/str.h"

struct Catalog;
struct Piece;
struct Story;
struct Translation;

// Languages that always exist. Both are made from the source text, and leave its placeholders and
// markup whole: one has accents, to show text that was never translated and fonts that lack
// letters; the other is wider, to show boxes that are too small.
#define COMPILER_PSEUDO_ACCENT "pseudo-accent"
#define COMPILER_PSEUDO_WIDE "pseudo-wide"

// The pack. Empty, after reporting an error, if the story passes a limit of the format. File paths
// are stored without the folder `root`, which may be NULL.
Str compiler_pack(Arena *arena, const struct Story *story, const char *root,
                  Diagnostics *diagnostics);

// The text pack for `language`, given that the story is written in `source_language`; both are
// tags such as "pt-BR". Each line takes the first usable text along its chain ("pt-BR", "pt", the
// source), with a warning where the language's own translation is broken or stale. Recordings
// follow the chain too, but never into another language. `catalog` may be NULL. Safe to call from
// several threads at once, each with its own arena and diagnostics.
Str compiler_text_pack(Arena *arena, const struct Story *story, const struct Catalog *catalog,
                       Str source_language, Str language, Diagnostics *diagnostics);

// Adds the warning, if any, that compiling its language would give about one translation.
void compiler_check_translation(Arena *scratch, const struct Story *story,
                                const struct Piece *piece, const struct Translation *translation,
                                Diagnostics *diagnostics);

bool compiler_is_pseudo_language(Str language);

#endif
