// What is going on in a run: who says and does what, what could happen next, and every fact.
#include "studio/graph/run.h"

#include "studio/http/request.h"

enum { MOST_LEVELS = 128, MOST_FACTS = 5000, MOST_MOVES = 200 };

static json_t *text(const char *value) {
    return json_from_str(str_from(value));
}

// As `set` takes it.
static Str spell(Arena *arena, const wilco_value *value) {
    Buffer out = {.arena = arena};
    if (value->type == WILCO_BOOL) {
        buffer_add_c(&out, value->number != 0 ? "true" : "false");
    } else if (value->type == WILCO_NUMBER) {
        buffer_printf(&out, "%.15g", value->number);
    } else if (value->type == WILCO_TEXT) {
        Str plain = str_replace(arena, str_from(value->text), STR("\\"), STR("\\\\"));
        buffer_printf(&out, "\"%s\"", str_replace(arena, plain, STR("\""), STR("\\\"")).data);
    } else {
        buffer_add_c(&out, *value->name ? value->name : "none");
    }
    return buffer_str(&out);
}

static json_t *list_values(const wilco_world *world, wilco_name fact, int32_t type) {
    json_t *values = type == WILCO_BOOL ? value_from_words(STR("false true")) : json_array();
    const wilco_info *part = NULL;
    for (uint32_t i = 0; (part = wilco_describe_part(world, fact, i)) != NULL; i++) {
        json_array_append_new(values, text(part->name));
    }
    return values;
}

// Global facts for entity 0.
static void add_facts(Arena *arena, const wilco_world *world, wilco_entity entity, json_t *facts) {
    Str owner =
        entity ? str_format(arena, "%s.", wilco_describe_entity(world, entity)->name) : STR("");
    for (wilco_name fact = 1; fact <= wilco_name_count(world); fact++) {
        const wilco_info *info = wilco_describe(world, fact);
        if (info == NULL || info->sort != (entity ? WILCO_ENTITY_FACT : WILCO_FACT) ||
            (entity && strcmp(info->name, "name") == 0) || json_array_size(facts) >= MOST_FACTS) {
            continue;
        }
        json_t *row = json_object();
        value_set_text(row, "name", str_concat(arena, owner, str_from(info->name)));
        wilco_value value = {.name = ""};
        (void)wilco_get(world, fact, entity, &value);
        value_set_text(row, "value", spell(arena, &value));
        json_object_set_new(row, "values", list_values(world, fact, value.type));
        json_array_append_new(facts, row);
    }
}

static void add_actor(Arena *arena, const wilco_world *world, wilco_entity entity, json_t *actors) {
    wilco_info info = *wilco_describe_entity(world, entity);
    if (!(info.flags & WILCO_IS_SPEAKER)) {
        return;
    }
    json_t *stack = json_array();
    json_array_append_new(actors, json_pack("{s:o,s:b,s:b,s:o}", "name", text(info.name), "present",
                                            (info.flags & WILCO_IS_PRESENT) != 0, "talking",
                                            info.talk != 0, "stack", stack));
    wilco_note *notes = ARENA_ARRAY(arena, wilco_note, MOST_LEVELS);
    uint32_t count = 0;
    (void)wilco_explain(world, entity, notes, MOST_LEVELS, &count);
    for (const wilco_note *note = notes; note < notes + count && note < notes + MOST_LEVELS;
         note++) {
        json_array_append_new(stack, json_pack("{s:s,s:o,s:o,s:o,s:b,s:o,s:i}", "kind",
                                               player_note_word(note->kind), "name", text(note->id),
                                               "text", text(note->text), "at", text(note->at),
                                               "suspended", note->suspended, "file",
                                               text(note->file), "line", (int)note->file_line));
    }
}

static json_t *list_choices(const PlayerPending *menu) {
    json_t *choices = json_array();
    Str rest = str_from(menu->text);
    Str line;
    for (uint32_t i = 0; i < menu->choice_count && str_next_line(&rest, &line); i++) {
        Str caption = str_skip(line, str_find_char(line, '.') + strlen(". "));
        json_array_append_new(choices, json_pack("{s:o,s:b}", "text", json_from_str(caption),
                                                 "enabled", menu->enabled[i]));
    }
    return choices;
}

static json_t *list_pending(const Player *player, PlayerList list) {
    size_t count = 0;
    const PlayerPending *pending = player_pendings(player, list, &count);
    json_t *items = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(items,
                              json_pack("{s:o,s:o,s:o,s:I,s:o}", "who", text(pending[i].name), "id",
                                        text(pending[i].id), "text", text(pending[i].text),
                                        "milliseconds", (json_int_t)(pending[i].duration / 1000),
                                        "choices", list_choices(&pending[i])));
    }
    return items;
}

static json_t *list_moves(Player *player) {
    size_t count = 0;
    const PlayerMove *moves = player_moves(player, &count);
    json_t *items = json_array();
    for (size_t i = 0; i < count && i < MOST_MOVES; i++) {
        json_array_append_new(items, json_pack("{s:o,s:o}", "command", text(moves[i].command),
                                               "caption", text(moves[i].caption)));
    }
    return items;
}

json_t *run_state(Arena *arena, Run *run) {
    const wilco_world *world = player_world(run->player);
    json_t *facts = json_array();
    json_t *actors = json_array();
    add_facts(arena, world, 0, facts);
    for (wilco_entity entity = 0; (entity = wilco_next_entity(world, entity)) != 0;) {
        add_facts(arena, world, entity, facts);
        add_actor(arena, world, entity, actors);
    }
    wilco_value time = {0};
    (void)wilco_evaluate(world, "time", &time);
    json_t *state = json_pack("{s:f,s:o,s:o,s:o,s:o,s:o,s:o}", "seconds", time.number, "lines",
                              list_pending(run->player, PLAYER_LINES), "menus",
                              list_pending(run->player, PLAYER_MENUS), "actions",
                              list_pending(run->player, PLAYER_ACTIONS), "moves",
                              list_moves(run->player), "facts", facts, "actors", actors);
    wilco_time timer = player_next_timer(run->player);
    if (timer >= 0) {
        json_object_set_new(state, "timer", json_real((double)timer / WILCO_SECOND));
    }
    return state;
}
