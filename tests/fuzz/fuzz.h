// The fuzz targets: one for each parser. scripts/fuzz gives them to libFuzzer, and seeded_test.c
// makes a short pass over them in every test run.
#ifndef WILCO_TESTS_FUZZ_H
#define WILCO_TESTS_FUZZ_H

#include "support/support.h"
#include "wilco.h"

typedef struct FuzzTarget FuzzTarget;

struct FuzzTarget {
    const char *name;
    // Sets up whatever `run` needs, in the support arena, and returns good inputs to start from.
    StrList (*prepare)(const FuzzTarget *target);
    // Returns whether the input was accepted. `arena` lasts for this input.
    bool (*run)(Arena *arena, Str input);
    const char *story; // For a source file: the folder of a story, and the file to replace in it.
    const char *file;
};

// NULL past the last.
const FuzzTarget *fuzz_target_at(size_t index);

// driver.c: gives a world a little of every input, and checks only that it comes back.
void fuzz_play(Arena *arena, const wilco_pack *pack, const wilco_language *language, Str save,
               bool *loaded);

// sources.c
StrList fuzz_prepare_source(const FuzzTarget *target);
bool fuzz_source(Arena *arena, Str input);

// binaries.c
StrList fuzz_prepare_patches(const FuzzTarget *target);
bool fuzz_pack(Arena *arena, Str input);
bool fuzz_text_pack(Arena *arena, Str input);
bool fuzz_save(Arena *arena, Str input);
StrList fuzz_prepare_recording(const FuzzTarget *target);
bool fuzz_recording(Arena *arena, Str input);
StrList fuzz_prepare_transcript(const FuzzTarget *target);
bool fuzz_transcript(Arena *arena, Str input);

// exchanges.c
StrList fuzz_prepare_po(const FuzzTarget *target);
bool fuzz_po(Arena *arena, Str input);
StrList fuzz_prepare_xliff(const FuzzTarget *target);
bool fuzz_xliff(Arena *arena, Str input);
StrList fuzz_prepare_csv(const FuzzTarget *target);
bool fuzz_sheet(Arena *arena, Str input);
StrList fuzz_prepare_xlsx(const FuzzTarget *target);
bool fuzz_xlsx(Arena *arena, Str input);

// framing.c
StrList fuzz_prepare_framing(const FuzzTarget *target);
bool fuzz_framing(Arena *arena, Str input);

#endif
