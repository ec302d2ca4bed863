// Opens a run, and reports what each of its commands leads to.
#include "studio/graph/run.h"

#include "studio/api/view.h"
#include "studio/graph/keys.h"

#include <stdlib.h>

// ---- The host: the stage's, without the disk

static const char *find_languages(void *context, const wilco_pack *pack, const char *code,
                                  wilco_languages *languages) {
    const PlayerHost *host = &((Run *)context)->host;
    return host->languages(host->context, pack, code, languages);
}

static const char *reload(void *context, const char *path, const wilco_pack **pack) {
    const PlayerHost *host = &((Run *)context)->host;
    return path != NULL ? "the studio plays only its own story"
                        : host->reload(host->context, NULL, pack);
}

static void retire(void *context, const wilco_pack *pack) {
    const PlayerHost *host = &((Run *)context)->host;
    host->retire(host->context, pack);
}

PlayerOptions run_options(Run *run) {
    PlayerOptions options = stage_options(run->stage, ".");
    run->host = options.host;
    options.host = (PlayerHost){run, find_languages, reload, retire, NULL, NULL};
    return options;
}

// ---- Entries

static void set_text(json_t *object, const char *name, const char *text) {
    if (text != NULL && *text) {
        value_set_text(object, name, str_from(text));
    }
}

static const char *entity_name(const Run *run, wilco_entity entity) {
    const wilco_info *info = wilco_describe_entity(player_world(run->player), entity);
    return info != NULL ? info->name : NULL;
}

static void set_audio(const Run *run, json_t *entry, const wilco_output *line) {
    Str rest = str_from(line->asset);
    Str language = {0};
    Str voice = {0};
    if (!str_next_field(&rest, '/', &language) || !str_next_field(&rest, '/', &voice)) {
        return;
    }
    const VoiceIndex *index = catalog_voice(run->table->catalog, language, voice);
    const Take *take = index != NULL ? catalog_chosen_take(index, str_from(line->id)) : NULL;
    if (take != NULL) {
        Arena *scratch = arena_create();
        value_set_text(entry, "audio", view_audio_address(scratch, index, take));
        arena_destroy(scratch);
    }
}

static void set_script(const Run *run, json_t *verdict, const char *id) {
    const Node *rule = story_find_id(run->table->story, str_from(id));
    if (rule != NULL) {
        Arena *scratch = arena_create();
        value_set_text(verdict, "script", keys_script(scratch, rule));
        arena_destroy(scratch);
    }
}

static json_t *describe_output(const Run *run, const wilco_output *output) {
    json_t *entry = NULL;
    if (output->kind == WILCO_LINE_STARTED) {
        entry =
            json_pack("{s:s,s:o}", "kind", "line", "text", json_from_str(str_from(output->text)));
        set_text(entry, "label", output->label);
        set_text(entry, "who", entity_name(run, output->entity));
        set_audio(run, entry, output);
    } else if (output->kind == WILCO_EVENT_HEARD) {
        entry = json_pack("{s:s,s:s}", "kind", "event", "text", output->label);
        set_text(entry, "who", entity_name(run, output->entity));
        set_text(entry, "to", entity_name(run, output->target));
    } else if (output->kind == WILCO_TRACE) {
        entry = json_pack("{s:s,s:o,s:s}", "kind", "verdict", "text",
                          json_from_str(str_from(output->text)), "label",
                          player_note_word(output->reason));
        json_object_set_new(entry, "score", json_real(output->count ? output->values->number : 0));
        set_text(entry, "event", output->label);
        set_script(run, entry, output->id);
    } else {
        return NULL;
    }
    set_text(entry, "id", output->id);
    set_text(entry, "file", output->file);
    value_set_number(entry, "line", output->file_line);
    return entry;
}

static void hear(void *context, const PlayerEntry *heard) {
    static const char *const kinds[] = {
        [PLAYER_LINE] = "line",   [PLAYER_CHOICE] = "choice", [PLAYER_COMMAND] = "command",
        [PLAYER_CUT] = "cut",     [PLAYER_ACTION] = "action", [PLAYER_PROBLEM] = "problem",
        [PLAYER_VALUE] = "value", [PLAYER_NOTE] = "note",
    };
    Run *run = context;
    json_t *entry = heard->output != NULL ? describe_output(run, heard->output) : NULL;
    if (entry == NULL && heard->kind == PLAYER_CHOICE && heard->output != NULL) {
        const wilco_choice *choice = &heard->output->choices[heard->index];
        entry = json_pack("{s:s,s:o,s:s}", "kind", "choice", "text",
                          json_from_str(str_from(choice->text)), "id", choice->id);
    } else if (entry == NULL && heard->kind != PLAYER_SILENT) {
        entry = json_pack("{s:s,s:o}", "kind", kinds[heard->kind], "text",
                          json_from_str(str_from(heard->text)));
    }
    if (entry != NULL) {
        json_array_append_new(run->entries, entry);
    }
}

// ---- A run

Run *run_open(Arena *arena, const char *root, Str *error) {
    Run *run = calloc(1, sizeof *run);
    if (run == NULL) {
        arena_out_of_memory();
    }
    const char *why = "the story has errors; mend them to play it";
    run->stage = stage_open(root, NULL, NULL);
    if (run->stage != NULL) {
        PlayerOptions options = run_options(run);
        options.listener = hear;
        options.listener_context = run;
        run->player = player_create(&options, &why);
    }
    if (run->player == NULL) {
        *error = str_copy(arena, str_from(why));
        run_close(run);
        return NULL;
    }
    return run;
}

void run_close(Run *run) {
    if (run != NULL && run->player != NULL) {
        player_destroy(run->player);
    }
    stage_close(run != NULL ? run->stage : NULL);
    free(run);
}

json_t *run_step(Run *run, const LineTable *table, const char *command) {
    run->entries = json_array();
    run->table = table;
    // Asked for each time, since `restart` makes a new world.
    (void)wilco_trace(player_world(run->player), true);
    if (command != NULL) {
        player_run(run->player, command);
    } else {
        player_start(run->player);
    }
    return json_pack("{s:o,s:o}", "command", json_from_str(str_from(command)), "entries",
                     run->entries);
}
