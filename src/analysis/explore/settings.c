// Reads "explore" in wilco.json, by which a story says what its game will never do.
#include "analysis/explore/model.h"

#include "base/json.h"

#define EACH_KEY(object, key)                                                                      \
    for (const char *(key) = json_object_iter_key(json_object_iter((json_t *)(object))); (key);    \
         (key) = json_object_iter_key(                                                             \
             json_object_iter_next((json_t *)(object), json_object_key_to_iter(key))))

static void complain(Settings *settings, const char *word, Str message, Str fix) {
    ExploreComplaint complaint = {str_copy(settings->model->arena, str_from(word)), message, fix};
    LIST_PUSH(settings->model->arena, &settings->result->complaints, complaint);
}

static void refuse(Settings *settings, const char *key, const char *wanted, const char *example) {
    Arena *arena = settings->model->arena;
    complain(settings, key, str_format(arena, "`%s` must be %s", key, wanted),
             str_format(arena, "write it like \"%s\": %s", key, example));
}

// Whether `word` is one of the names. If not, complains, with the nearest of them.
static bool check_name(Settings *settings, const char *word, StrList names, const char *sort) {
    Arena *arena = settings->model->arena;
    Suggestion suggestion = {.wanted = str_from(word)};
    for (size_t i = 0; i < names.count; i++) {
        if (str_is(names.items[i], word)) {
            return true;
        }
        suggestion_consider(&suggestion, names.items[i]);
    }
    Str fix = str_format(arena, "did you mean `" STR_FMT "`?", STR_ARG(suggestion.best));
    complain(settings, word, str_format(arena, "there is no %s `%s`", sort, word),
             suggestion.best.length > 0 ? fix : STR(""));
    return false;
}

static void check_keys(Settings *settings, const json_t *object, StrList names, const char *sort) {
    EACH_KEY(object, key) {
        check_name(settings, key, names, sort);
    }
}

static StrList names_of(const Model *model, uint32_t sort, uint32_t flags) {
    StrList names = {0};
    for (uint32_t row = 1; row < model->pack->counts[TABLE_NAMES]; row++) {
        const PackName *name = &model->pack->names[row];
        if (name->sort == sort && (name->flags & flags) == flags) {
            LIST_PUSH(model->arena, &names, str_from(pack_name(model->pack, row)));
        }
    }
    return names;
}

// Whatever the game gives a value to: "hour", "sees", "Hurt.amount".
static StrList names_given(const Model *model) {
    const wilco_pack *pack = model->pack;
    StrList names = {0};
    for (uint32_t row = 1; row < pack->counts[TABLE_NAMES]; row++) {
        const PackName *name = &pack->names[row];
        RowList parameters = pack_list(pack, name->sort == WILCO_EVENT ? name->parameters : 0);
        for (uint32_t at = 0; at < parameters.count; at++) {
            LIST_PUSH(model->arena, &names,
                      str_format(model->arena, "%s.%s", pack_name(pack, row),
                                 pack_string(pack, pack->locals[parameters.items[at]].name)));
        }
        if (name->sort == WILCO_QUERY ||
            (name->sort != WILCO_EVENT && (name->flags & WILCO_IS_GAME))) {
            LIST_PUSH(model->arena, &names, str_from(pack_name(pack, row)));
        }
    }
    return names;
}

static const json_t *section(Settings *settings, const char *key, const char *example) {
    const json_t *object = json_object_get(settings->json, key);
    if (object && !json_is_object(object)) {
        refuse(settings, key, "names and their settings, between braces", example);
    }
    return object;
}

static bool read_switch(Settings *settings, const char *key) {
    const json_t *value = json_object_get(settings->json, key);
    if (value && !json_is_boolean(value)) {
        refuse(settings, key, "true or false", "false");
    }
    return !json_is_false(value);
}

static void read_tick(Settings *settings) {
    const json_t *tick = json_object_get(settings->json, "tick");
    double seconds = json_number_value(tick);
    if (seconds >= 0.001 && seconds <= 86400) {
        settings->model->tick = timer_from_seconds(seconds);
    } else if (tick) {
        refuse(settings, "tick", "a number of seconds, from 0.001 to 86400", "0.5");
    }
}

static void read_copies(Settings *settings) {
    const json_t *value = json_object_get(settings->json, "copies");
    json_int_t copies = value ? json_integer_value(value) : DEFAULT_COPIES;
    if (copies < 1 || copies > MAX_COPIES) {
        Str wanted = str_format(settings->model->arena, "a count from 1 to %d", MAX_COPIES);
        refuse(settings, "copies", wanted.data, "1");
    }
    settings->model->copies = (uint32_t)copies;
}

static void read_repeatable(Settings *settings) {
    Model *model = settings->model;
    const json_t *list = json_object_get(settings->json, "repeatable");
    bool valid = !list || json_is_array(list);
    for (size_t i = 0; valid && i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        valid = name != NULL;
        if (name && check_name(settings, name, names_of(model, WILCO_COMMAND, 0), "command")) {
            model->repeatable[pack_find(model->pack, WILCO_COMMAND, name, strlen(name))] = true;
        }
    }
    if (!valid) {
        refuse(settings, "repeatable", "a list of commands", "[\"sound\"]");
    }
}

void settings_begin(Settings *settings) {
    Model *model = settings->model;
    Str keys[] = {STR("events"),     STR("values"),     STR("members"),
                  STR("leave"),      STR("failures"),   STR("tick"),
                  STR("interrupts"), STR("repeatable"), STR("copies")};
    Str sides[] = {STR("from"), STR("to")};
    if (settings->json && !json_is_object(settings->json)) {
        refuse(settings, "explore", "settings between braces", "{\"interrupts\": false}");
    }
    check_keys(settings, settings->json, (StrList){keys, COUNT_OF(keys)}, "setting");
    check_keys(settings, section(settings, "values", "{\"hour\": [6, 22]}"), names_given(model),
               "game fact, query or event argument");
    check_keys(settings, section(settings, "members", "{\"Guard\": 2}"),
               names_of(model, WILCO_KIND, 0), "kind");
    const json_t *events = section(settings, "events", "{\"Cheat\": false}");
    check_keys(settings, events, names_of(model, WILCO_EVENT, WILCO_IS_GAME), "declared event");
    EACH_KEY(events, key) {
        const json_t *event = json_object_get(events, key);
        check_keys(settings, event, (StrList){sides, COUNT_OF(sides)}, "setting");
        if (!json_is_object(event) && !json_is_boolean(event)) {
            refuse(settings, key, "false, or whom it comes from and goes to",
                   "{\"from\": [\"Nora\"], \"to\": [\"none\"]}");
        }
    }
    model->interrupts = read_switch(settings, "interrupts");
    model->failures = read_switch(settings, "failures");
    read_tick(settings);
    read_copies(settings);
    read_repeatable(settings);
}

static const json_t *find(const Settings *settings, const char *group, const char *key) {
    return json_object_get(json_object_get(settings->json, group), key);
}

int settings_members(Settings *settings, const char *kind) {
    const json_t *value = find(settings, "members", kind);
    json_int_t count = json_is_integer(value) ? json_integer_value(value) : -1;
    if (value && (count < 0 || count > MAX_ADDED_MEMBERS)) {
        Str wanted = str_format(settings->model->arena, "a count from 0 to %d", MAX_ADDED_MEMBERS);
        refuse(settings, kind, wanted.data, "2");
        return 0;
    }
    return (int)count;
}

static uint32_t read_entity(Settings *settings, const char *name) {
    const World *world = settings->model->sample;
    StrList names = {0};
    LIST_PUSH(settings->model->arena, &names, STR("none"));
    EACH_ENTITY(world, entity) {
        LIST_PUSH(settings->model->arena, &names, str_from(entity_name(world, entity)));
    }
    check_name(settings, name, names, "character or thing");
    return entity_named(world, name, strlen(name));
}

static bool read_entities(Settings *settings, const json_t *list, const char *key, Rows *rows) {
    if (!list) {
        return false;
    }
    bool valid = json_is_array(list);
    *rows = (Rows){0};
    for (size_t i = 0; valid && i < json_array_size(list); i++) {
        const char *name = json_string_value(json_array_get(list, i));
        valid = name != NULL;
        LIST_PUSH(settings->model->arena, rows, name ? read_entity(settings, name) : 0);
    }
    if (!valid) {
        refuse(settings, key, "a list of characters and things", "[\"Nora\"]");
    }
    return true;
}

bool settings_leavers(Settings *settings, Rows *entities) {
    return read_entities(settings, json_object_get(settings->json, "leave"), "leave", entities);
}

bool settings_addresses(Settings *settings, const char *event, const char *side, Rows *entities) {
    const json_t *list = json_object_get(find(settings, "events", event), side);
    if (json_is_array(list) && json_array_size(list) == 0) {
        refuse(settings, side, "a list with at least one name", "[\"none\"]");
    }
    return read_entities(settings, list, side, entities);
}

bool settings_forbid_event(const Settings *settings, const char *event) {
    return json_is_false(find(settings, "events", event));
}

static bool read_value(Settings *settings, const json_t *json, uint32_t type, Given *given) {
    const char *text = json_string_value(json);
    switch (type) {
    case WILCO_BOOL:
        given->number = json_is_true(json);
        return json_is_boolean(json);
    case WILCO_NUMBER:
        given->number = json_number_value(json);
        return json_is_number(json);
    case WILCO_TEXT:
        given->text = text;
        return text && strlen(text) <= WILCO_MAX_TEXT;
    case WILCO_ENTITY:
        given->number = text ? read_entity(settings, text) : 0;
        return text != NULL;
    default:
        given->number =
            text ? value_enum_position(settings->model->pack, type, text, strlen(text)) : -1;
        return given->number >= 0;
    }
}

bool settings_values(Settings *settings, const char *name, uint32_t type, Givens *values) {
    const json_t *list = find(settings, "values", name);
    if (!list) {
        return false;
    }
    bool valid = json_array_size(list) > 0;
    for (size_t i = 0; valid && i < json_array_size(list); i++) {
        Given given = {0};
        valid = read_value(settings, json_array_get(list, i), type, &given);
        LIST_PUSH(settings->model->arena, values, valid ? given : (Given){0});
    }
    if (!valid) {
        const char *examples[] = {"",          "[false]",    "[0, 10]",
                                  "[\"red\"]", "[\"Nora\"]", "[\"calm\"]"};
        refuse(settings, name, "a list of values that it can have",
               examples[pack_public_type(type)]);
    }
    return true;
}
