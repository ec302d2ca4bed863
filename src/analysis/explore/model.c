// Decides all that the game is assumed able to do, and says so in words.
#include "analysis/explore/model.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Unless the settings ask for it, the longest duration takes no more ticks than this.
enum { MOST_TICKS = 60 };

// Two are enough for one to answer the other.
enum { DEFAULT_MEMBERS = 2, USUAL_ROOM_FOR_MEMBERS = 128 };

// Snapshots copy whole rows, used or not, so none may hold whatever was there before.
static void *allocate_zeroed(void *context, size_t size) {
    (void)context;
    return calloc(1, size);
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

static void destroy_world(void *world) {
    wilco_destroy(world);
}

World *model_new_world(Arena *arena, const Model *model) {
    uint32_t members = (uint32_t)model->members.count;
    wilco_options options = {
        .size = sizeof options,
        .pace = model->relevance.paced ? WILCO_PACE_GAME : WILCO_PACE_UNTIMED,
        // Pools must fill as a player's do, so they keep their usual size if that will serve.
        .capacity.entities = members > USUAL_ROOM_FOR_MEMBERS ? members : 0,
        .languages = model->languages,
        .allocator = {allocate_zeroed, release, NULL},
    };
    World *world = NULL;
    if (wilco_create(model->pack, &options, &world) != WILCO_OK) {
        arena_out_of_memory();
    }
    arena_defer(arena, destroy_world, world);
    for (size_t i = 0; i < model->members.count; i++) {
        wilco_arrive(world, model->members.items[i].name, model->members.items[i].kind, NULL);
    }
    return world;
}

void model_tie(Model *model, uint32_t rule, uint32_t other) {
    uint32_t *groups = model->tie_groups;
    const uint32_t pair[] = {rule, other};
    for (int i = 0; i < 2; i++) {
        if (!groups[pair[i]]) {
            groups[pair[i]] = pair[i];
            LIST_PUSH(model->arena, &model->tied, pair[i]);
        }
    }
    uint32_t merged = groups[other];
    uint32_t kept = groups[rule];
    for (size_t i = 0; i < model->tied.count; i++) {
        uint32_t *group = &groups[model->tied.items[i]];
        *group = *group == merged ? kept : *group;
    }
}

// ---- Values ----

wilco_value model_value(const World *world, uint32_t type, Given given) {
    wilco_value value = {.type = WILCO_TEXT, .text = given.text};
    if (!given.text) {
        value_export(world, type, given.number, &value);
    }
    if (value.phrase && *value.phrase) {
        value.text = NULL;
    }
    return value;
}

// The fewest decimals that read back as the same number.
static const char *number_text(Arena *arena, double number) {
    char text[400];
    for (int decimals = 0; decimals <= 40; decimals++) {
        snprintf(text, sizeof text, "%.*f", decimals, number);
        if (strtod(text, NULL) == number) {
            break;
        }
    }
    return str_to_c(arena, str_from(text));
}

const char *model_seconds(Arena *arena, wilco_time time) {
    return str_format(arena, "%ss", number_text(arena, (double)time / 1e6)).data;
}

const char *model_value_text(Arena *arena, const wilco_value *value) {
    if (value->type == WILCO_BOOL) {
        return value->number != 0 ? "true" : "false";
    }
    if (value->type == WILCO_NUMBER) {
        return number_text(arena, value->number);
    }
    if (value->type != WILCO_TEXT) {
        return *value->name ? str_to_c(arena, str_from(value->name)) : "none";
    }
    if (value->phrase && *value->phrase) {
        return value->phrase;
    }
    Str text = str_replace(arena, str_from(value->text), STR("\\"), STR("\\\\"));
    text =
        str_replace(arena, str_replace(arena, text, STR("\""), STR("\\\"")), STR("\n"), STR("\\n"));
    return str_format(arena, "\"" STR_FMT "\"", STR_ARG(text)).data;
}

static void add_number(Arena *arena, Givens *values, double number) {
    LIST_PUSH(arena, values, (Given){number, NULL});
}

// Each threshold, and a number below, between and above them: a whole one where there is one.
static void add_numbers(Arena *arena, Givens *values, Numbers thresholds) {
    for (size_t i = 0; i < thresholds.count; i++) {
        double here = thresholds.items[i];
        double next = i + 1 < thresholds.count ? thresholds.items[i + 1] : HUGE_VAL;
        if (i == 0) {
            add_number(arena, values, ceil(here) - 1);
        }
        add_number(arena, values, here);
        add_number(arena, values, floor(here) + 1 < next ? floor(here) + 1 : (here + next) / 2);
    }
    if (thresholds.count == 0) {
        add_number(arena, values, 0);
        add_number(arena, values, 1);
    }
}

// Each text that it is compared with, and one that the story does not have.
static void add_texts(const Model *model, Givens *values, Numbers thresholds) {
    Str other = STR("something else");
    while (pack_find(model->pack, KEY_TEXT, other.data, other.length)) {
        other = str_concat(model->arena, other, STR("!"));
    }
    for (size_t i = 0; i < thresholds.count; i++) {
        add_number(model->arena, values, thresholds.items[i]);
    }
    LIST_PUSH(model->arena, values, (Given){0, other.data});
}

static void add_every_value(const Model *model, Givens *values, uint32_t type) {
    uint32_t count = type == WILCO_BOOL ? 2
                     : type == WILCO_ENTITY
                         ? model->sample->state.entities_pool.used
                         : pack_list(model->pack, model->pack->types[type].values).count;
    for (uint32_t value = 0; value < count; value++) {
        add_number(model->arena, values, value);
    }
}

// ---- Assumptions ----

static void assume(Settings *settings, const char *format, ...) PRINTF_LIKE(2, 3);

static void assume(Settings *settings, const char *format, ...) {
    Arena *arena = settings->model->arena;
    va_list arguments;
    va_start(arguments, format);
    LIST_PUSH(arena, &settings->result->assumptions, str_format_list(arena, format, arguments));
    va_end(arguments);
}

// "1, 2 or 3"
static const char *list_values(const Model *model, uint32_t type, Givens values) {
    Buffer out = {.arena = model->arena};
    for (size_t i = 0; i < values.count; i++) {
        wilco_value value = model_value(model->sample, type, values.items[i]);
        const char *between = i + 1 < values.count ? ", " : " or ";
        buffer_printf(&out, "%s%s", i ? between : "", model_value_text(model->arena, &value));
    }
    return buffer_str(&out).data;
}

static const char *list_entities(const Model *model, Rows entities) {
    Givens values = {0};
    for (size_t i = 0; i < entities.count; i++) {
        add_number(model->arena, &values, entities.items[i]);
    }
    return list_values(model, WILCO_ENTITY, values);
}

// The values to try for something that the game gives.
static Givens choose_values(Settings *settings, const char *name, uint32_t type,
                            const Variable *variable) {
    Model *model = settings->model;
    Givens values = {0};
    bool is_listed = settings_values(settings, name, type, &values);
    if (!variable->matters) {
        values = (Givens){0};
        add_number(model->arena, &values, 0);
        return values;
    }
    bool is_endless = type == WILCO_NUMBER || type == WILCO_TEXT;
    if (!is_listed && type == WILCO_NUMBER) {
        add_numbers(model->arena, &values, variable->thresholds);
    } else if (!is_listed && type == WILCO_TEXT) {
        add_texts(model, &values, variable->thresholds);
    } else if (!is_listed) {
        add_every_value(model, &values, type);
    }
    if (!is_listed && is_endless && variable->exact) {
        LIST_PUSH(model->arena, &settings->result->gaps,
                  str_format(model->arena,
                             "`%s` has endless values that can make a difference; list those that "
                             "the game gives under \"values\" in wilco.json",
                             name));
    }
    assume(settings, "makes %s %s%s", name, list_values(model, type, values),
           !is_listed && is_endless && !variable->exact ? ", which stand for every value" : "");
    return values;
}

static void add_members(Settings *settings) {
    Model *model = settings->model;
    const wilco_pack *pack = model->pack;
    for (uint32_t kind = 1; kind < pack->counts[TABLE_KINDS]; kind++) {
        const char *name = pack_name(pack, pack->kinds[kind].name);
        bool is_filled = false;
        for (uint32_t row = 1; row < pack->counts[TABLE_ENTITIES]; row++) {
            is_filled |= pack->entities[row].kind == kind;
        }
        for (uint32_t row = 1; row < pack->counts[TABLE_KINDS]; row++) {
            is_filled |= pack->kinds[row].parent == kind;
        }
        int count = settings_members(settings, name);
        count = count >= 0 ? count : is_filled ? 0 : DEFAULT_MEMBERS;
        for (int added = 0, number = 1; added < count; number++) {
            Str member = str_format(model->arena, "%s%d", name, number);
            if (!pack_find(pack, KEY_ENTITY, member.data, member.length)) {
                LIST_PUSH(model->arena, &model->members,
                          (AddedMember){member.data, pack->kinds[kind].name});
                assume(settings, "adds %s, a %s, before the story starts", member.data, name);
                added++;
            }
        }
    }
    if (pack->counts[TABLE_KINDS] > 1) {
        assume(settings, "adds no other member of a kind, and forgets none");
    }
}

static void add_departures(Settings *settings) {
    Model *model = settings->model;
    const World *world = model->sample;
    Rows leavers = {0};
    Rows latecomers = {0};
    bool is_listed = settings_leavers(settings, &leavers);
    model->may_leave = ARENA_ARRAY(model->arena, bool, world->state.entities_pool.used);
    model->may_arrive = ARENA_ARRAY(model->arena, bool, world->state.entities_pool.used);
    EACH_ENTITY(world, entity) {
        bool is_player = entity_has(world, entity, WILCO_IS_PLAYER);
        model->players += is_player;
        if (!is_listed && !is_player && entity != PACK_NARRATOR &&
            entity_has(world, entity, WILCO_IS_SPEAKER)) {
            LIST_PUSH(model->arena, &leavers, entity);
        }
        if (!entity_has(world, entity, WILCO_IS_PRESENT)) {
            model->may_arrive[entity] = true;
            LIST_PUSH(model->arena, &latecomers, entity);
        }
    }
    for (size_t i = 0; i < leavers.count; i++) {
        model->may_leave[leavers.items[i]] = model->may_arrive[leavers.items[i]] = true;
    }
    if (latecomers.count > 0) {
        assume(settings, "may have %s arrive", list_entities(model, latecomers));
    }
    if (leavers.count > 0) {
        assume(settings, "may have %s leave and come back, but nobody else",
               list_entities(model, leavers));
    } else {
        assume(settings, "has nobody leave");
    }
}

static void add_event(Settings *settings, uint32_t name) {
    Model *model = settings->model;
    const wilco_pack *pack = model->pack;
    const char *title = pack_name(pack, name);
    Rows senders = addresses_of(model, pack->names[name].row, true);
    Rows targets = addresses_of(model, pack->names[name].row, false);
    settings_addresses(settings, title, "from", &senders);
    settings_addresses(settings, title, "to", &targets);
    assume(settings, "may raise %s from %s to %s", title, list_entities(model, senders),
           list_entities(model, targets));
    RowList parameters = pack_list(pack, pack->names[name].parameters);
    Givens values[PACK_MAX_PARAMETERS];
    double forms = (double)senders.count * (double)targets.count;
    for (uint32_t at = 0; at < parameters.count; at++) {
        const PackLocal *local = &pack->locals[parameters.items[at]];
        Str key = str_format(model->arena, "%s.%s", title, pack_string(pack, local->name));
        values[at] = choose_values(settings, key.data, local->type,
                                   &model->relevance.locals[parameters.items[at]]);
        forms *= (double)values[at].count;
    }
    if (forms > MAX_EVENT_FORMS) {
        LIST_PUSH(model->arena, &settings->result->gaps,
                  str_format(model->arena,
                             "`%s` can be raised in more than %d ways; narrow it in wilco.json",
                             title, MAX_EVENT_FORMS));
    }
    for (size_t number = 0; (double)number < forms && number < MAX_EVENT_FORMS; number++) {
        EventForm form = {name, senders.items[number % senders.count],
                          targets.items[number / senders.count % targets.count],
                          ARENA_ARRAY(model->arena, Given, parameters.count)};
        size_t rest = number / senders.count / targets.count;
        for (uint32_t at = 0; at < parameters.count; at++) {
            form.arguments[at] = values[at].items[rest % values[at].count];
            rest /= values[at].count;
        }
        LIST_PUSH(model->arena, &model->events, form);
    }
}

static void add_inputs(Settings *settings, uint32_t row) {
    Model *model = settings->model;
    const PackName *name = &model->pack->names[row];
    const char *title = pack_name(model->pack, row);
    Variable *variable = &model->relevance.names[row];
    if (name->sort != WILCO_QUERY && !(name->flags & WILCO_IS_GAME)) {
        return;
    }
    if (name->sort != WILCO_EVENT) {
        variable->values = choose_values(settings, title, name->type, variable);
    } else if (settings_forbid_event(settings, title)) {
        assume(settings, "never raises %s", title);
    } else {
        add_event(settings, row);
    }
    if (variable->matters && name->sort == WILCO_FACT) {
        LIST_PUSH(model->arena, &model->settable, fact_slot(name->row));
    } else if (variable->matters && name->sort == WILCO_ENTITY_FACT) {
        EACH_ENTITY(model->sample, entity) {
            LIST_PUSH(model->arena, &model->settable, field_slot(model->sample, entity, name->row));
        }
    }
}

// Half the grain lets the game act between any two timers that were started together, or apart.
static void add_time(Settings *settings) {
    Model *model = settings->model;
    const Relevance *relevance = &model->relevance;
    if (!model->tick && relevance->grain) {
        wilco_time half = (relevance->grain + 1) / 2;
        wilco_time halves = (relevance->longest + half * MOST_TICKS - 1) / (half * MOST_TICKS);
        // No timer marks the window in `time > 3 and time < 4`, so a tick must fall inside it.
        wilco_time most = relevance->narrowest ? relevance->narrowest / relevance->grain : halves;
        model->tick = half * (most > 0 && most < halves ? most : halves);
        model->stops_at_timers = model->tick > half;
    }
    if (!model->tick && (relevance->samples || relevance->paced)) {
        model->tick = WILCO_SECOND;
    }
    if (model->tick) {
        assume(settings, "moves the clock in ticks of %s%s%s",
               model_seconds(model->arena, model->tick),
               model->stops_at_timers ? ", or up to the next timer" : "",
               relevance->paced ? ", or up to a line's next cue" : "");
    }
}

Model *model_create(Arena *arena, const ExploreOptions *options, Exploration *result) {
    const wilco_pack *pack = options->story.pack;
    const PlayerHost *host = &options->story.host;
    Model *model = ARENA_NEW(arena, Model);
    model->arena = arena;
    model->pack = pack;
    model->relevance = relevance_survey(arena, pack);
    model->repeatable = ARENA_ARRAY(arena, bool, pack->counts[TABLE_NAMES]);
    model->tie_groups = ARENA_ARRAY(arena, uint32_t, pack->counts[TABLE_RULES]);
    if (model->relevance.paced && host->languages) {
        host->languages(host->context, pack, NULL, &model->languages);
    }
    Settings settings = {model, options->settings, result};
    settings_begin(&settings);
    add_members(&settings);
    model->sample = model_new_world(arena, model);
    add_departures(&settings);
    for (uint32_t name = 1; name < pack->counts[TABLE_NAMES]; name++) {
        add_inputs(&settings, name);
    }
    assume(&settings, "sets no fact that is not marked [game]");
    assume(&settings, "may end any line, fire any cue and take any choice, and %s",
           model->interrupts ? "may interrupt any talk" : "interrupts no talk");
    if (pack->goals.count > 0) {
        assume(&settings, "may finish %sany action", model->failures ? "or fail " : "");
    }
    add_time(&settings);
    return model;
}
