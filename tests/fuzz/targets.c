// The table of fuzz targets.
#include "fuzz.h"

#define SOURCE(name, story, file)                                                                  \
    { name, fuzz_prepare_source, fuzz_source, story, file }

static const FuzzTarget targets[] = {
    SOURCE("script", "tests/fuzz/stories/script", "story.wilco"),
    SOURCE("screenplay", "examples/bridge", "days.md"),
    SOURCE("twee", "examples/lighthouse", "lighthouse.twee"),
    SOURCE("twine", "tests/fuzz/stories/twine", "story.html"),
    SOURCE("yed", "examples/bakery", "bakery.graphml"),
    SOURCE("keyvalues", "examples/ferry", "scripts/dialogue/osk.txt"),
    SOURCE("vcd", "examples/ferry", "scenes/ferry/gate.vcd"),
    SOURCE("talker", "examples/miners", "scripts/talker/crew.txt"),
    {"pack", fuzz_prepare_patches, fuzz_pack, NULL, NULL},
    {"text-pack", fuzz_prepare_patches, fuzz_text_pack, NULL, NULL},
    {"save", fuzz_prepare_patches, fuzz_save, NULL, NULL},
    {"recording", fuzz_prepare_recording, fuzz_recording, NULL, NULL},
    {"transcript", fuzz_prepare_transcript, fuzz_transcript, NULL, NULL},
    {"po", fuzz_prepare_po, fuzz_po, NULL, NULL},
    {"xliff", fuzz_prepare_xliff, fuzz_xliff, NULL, NULL},
    {"csv", fuzz_prepare_csv, fuzz_sheet, NULL, NULL},
    {"xlsx", fuzz_prepare_xlsx, fuzz_xlsx, NULL, NULL},
    {"lsp", fuzz_prepare_framing, fuzz_framing, NULL, NULL},
};

const FuzzTarget *fuzz_target_at(size_t index) {
    return index < COUNT_OF(targets) ? &targets[index] : NULL;
}
