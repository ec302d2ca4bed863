// wilco voice choose: says which of a line's takes the game plays.
#include "cli/voice/commands.h"

static Take *take_named(Take *first, Str name) {
    int64_t number = 0;
    bool is_numbered = str_to_int(name, &number);
    for (Take *take = first; take; take = take->next) {
        if (is_numbered ? take->number == number : str_is(name, "last") && !take->next) {
            return take;
        }
    }
    return NULL;
}

static int run(const Arguments *arguments) {
    VoiceWork work;
    if (!voice_command_open(arguments, 2, &work)) {
        return CLI_FAILED;
    }
    const LineTable *table = work.story.table;
    const char *id = arguments->operands[0];
    const Line *line = lines_find(table, str_from(id));
    Utterance utterance;
    Str error = str_format(arguments->arena, "no line has the id `%s`", id);
    if (!line ||
        !voice_cast(arguments->arena, table, line, work.language, work.voice, &utterance, &error)) {
        return cli_fail("%s", error.data);
    }
    VoiceIndex *index = catalog_voice(table->catalog, work.language, utterance.voice);
    Take *first = catalog_takes(index, line->id);
    Take *take = take_named(first, str_from(arguments->operands[1]));
    if (!take) {
        Buffer numbers = {.arena = arguments->arena};
        for (const Take *other = first; other; other = other->next) {
            buffer_printf(&numbers, "%u%s", other->number, other->next ? ", " : "");
        }
        return cli_fail("`%s` has no take %s; it has %s", id, arguments->operands[1],
                        first ? numbers.data : "none");
    }
    catalog_choose_take(index, take->id, take->number);
    if (cli_flag(arguments, "accept")) {
        take->words = utterance.words;
    }
    if (voice_save_index(index, &work.story.diagnostics)) {
        printf("Chose take %u of %s, which is %s.\n", take->number, id,
               catalog_recording_state_name(catalog_recording_state(take, utterance.words)));
    }
    return cli_report(&work.story.diagnostics, false);
}

static const CommandOption options[] = {
    VOICE_OPTIONS,
    {"accept", 0, NULL, "It suits the line's present words, as after a typo, so it is not stale"},
    {0},
};

const Command voice_choose_command = {
    .name = "choose",
    .summary = "Choose another of a line's takes",
    .operands = "ID TAKE [STORY]",
    .description = "TAKE is a number, or `last`.",
    .example = "wilco voice choose k3x9 2\n"
               "wilco voice choose k3x9 last --accept",
    .options = options,
    .run = run,
};
