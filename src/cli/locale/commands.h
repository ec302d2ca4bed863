// The subcommands of `wilco locale`.
#ifndef WILCO_CLI_LOCALE_COMMANDS_H
#define WILCO_CLI_LOCALE_COMMANDS_H

#include "cli/line_table.h"
#include "locale/locale.h"

extern const Command locale_add_command;
extern const Command locale_update_command;
extern const Command locale_status_command;
extern const Command locale_export_command;
extern const Command locale_import_command;
extern const Command locale_check_command;
extern const Command locale_approve_command;

typedef LIST(Locale *) LocaleList;

#define LANGUAGES_OPTION                                                                           \
    { "lang", 'l', "LANGUAGE", "Only this language; may repeat" }

// Reads the operands `[LANGUAGE] [STORY]`: opens the story, and finds the languages named there or
// by --lang, else all of them. False, after saying why, if either fails.
bool locale_command_open(const Arguments *arguments, OpenStory *story, LocaleList *locales);

// False if there has been an error, or if saving could undo somebody's edit of a moment ago.
bool locale_command_may_write(OpenStory *story);

// False, after saying why, if replacing that file could lose work that was never imported. If
// such a path `is_exchanged` with translators, that includes a file that cannot be read.
bool locale_command_spares_work(const OpenStory *story, const char *path, bool is_exchanged);
// The reason alone, to follow the path; or NULL.
const char *locale_command_objection(const OpenStory *story, const char *path, bool is_exchanged);

typedef enum ReceiptKind { RECEIPT_NONE, RECEIPT_EXPORTED, RECEIPT_IMPORTED } ReceiptKind;

// Records that the file holds nothing that the story has not had: with these bytes, or if they
// are NULL as it stands.
void locale_command_leave_receipt(const OpenStory *story, const char *path, ReceiptKind kind,
                                  const Str *bytes);

#endif
