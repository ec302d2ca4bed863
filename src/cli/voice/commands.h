// The subcommands of `wilco voice`, and what they share.
#ifndef WILCO_CLI_VOICE_COMMANDS_H
#define WILCO_CLI_VOICE_COMMANDS_H

#include "cli/line_table.h"
#include "voice/voice.h"

// Rows for a command's table of options, which voice_command_open reads.
// clang-format off
#define VOICE_OPTIONS                                                                              \
    {"lang", 'l', "LANGUAGE", "The language that is spoken; else the story's own"},                \
    {"voice", 0, "NAME", "Only this voice"}
// clang-format on

extern const Command voice_script_command, voice_split_command, voice_import_command,
    voice_choose_command, voice_synth_command, voice_status_command, voice_export_command;

typedef struct VoiceWork {
    OpenStory story;
    Str language;
    Str voice; // empty for all
    TakeBatch batch;
} VoiceWork;

// Opens the story that the operand at `story_operand` names. False after saying why not.
bool voice_command_open(const Arguments *arguments, size_t story_operand, VoiceWork *work);

// The lines that LINE_FILTER_OPTIONS choose, in their voices. False after saying why not.
bool voice_command_select(const Arguments *arguments, VoiceWork *work, UtteranceList *utterances);

// Warns if any of them would lose its takes when it is reworded.
void voice_command_warn_unstamped(VoiceWork *work, size_t count);

// Whether the file is a script that was filled in, and so the only record of which read was chosen.
bool voice_command_is_filled_in(Arena *arena, const char *path);

// Runs the batch, unless planning it gave errors, and says what came of it. Returns the status.
// Takes that a person `recorded` cannot be made again, so their story is stamped.
int voice_command_run_batch(VoiceWork *work, bool recorded);

#endif
