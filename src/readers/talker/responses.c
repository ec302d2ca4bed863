// Turns a response into lines, and the `pick` that chooses among them.
#include "readers/talker/build.h"

#include <string.h>

// A pick's weights must be above 0. The engine takes a weightless line only when no other is left.
#define LEAST_WEIGHT 0.001

static bool is_type(const TalkerLine *line, const char *type) {
    return strcmp(line->type, type) == 0;
}

static void use(TalkerBuilder *builder, TalkerResponse *response, size_t count, int depth) {
    bool is_new = response->use_count == 0;
    response->use_count += count;
    response->is_being_counted = true;
    for (size_t i = 0; is_new && i < response->lines.count; i++) {
        TalkerLine *line = &response->lines.items[i];
        if (!is_type(line, "response")) {
            continue;
        }
        TalkerResponse *nested =
            map_get(&builder->set->responses, valve_lower(builder->arena, line->value));
        if (nested && !nested->is_being_counted && depth < READER_DEPTH_LIMIT) {
            line->nested = nested;
            use(builder, nested, 1, depth + 1);
        } else {
            reader_report(builder->reader, &reader_broken_link, line->span,
                          "the response `" STR_FMT "` %s, so this says nothing",
                          STR_ARG(line->value),
                          nested ? "leads back here, or nests too deep" : "is not defined");
        }
    }
    response->is_being_counted = false;
}

void talker_use_response(TalkerBuilder *builder, TalkerResponse *response, size_t count) {
    use(builder, response, count, 0);
}

void talker_close_block(TalkerBuilder *builder, Node *block) {
    if (!block->body) {
        node_append(builder->arena, block, NODE_RETURN, block->span);
    }
}

Node *talker_new_conversation(TalkerBuilder *builder, Str wanted, Span span) {
    Str legal = syntax_legal_name(builder->arena, talker_short(wanted));
    Str name;
    do {
        name = reader_unique(builder->reader, &builder->conversations, legal);
    } while (reader_find(builder->reader, NODE_CONVERSATION, name));
    Node *conversation = node_append(builder->arena, builder->below, NODE_CONVERSATION, span);
    node_add_name(builder->arena, conversation, PART_NAME, name);
    return conversation;
}

// A conversation keeps one shuffle for all who call it, as a response does.
static void append_call(TalkerBuilder *builder, Node *parent, TalkerResponse *response) {
    Arena *arena = builder->arena;
    if (!response->conversation) {
        response->conversation = talker_new_conversation(
            builder, valve_lower(arena, response->name.text), response->name.span);
        LIST_PUSH(arena, &builder->called, response);
    }
    Node *call = node_append(arena, parent, NODE_CALL, parent->span);
    node_add_name(arena, call, PART_TARGET, node_name(response->conversation));
}

// "ouch.pain01", for scenes/coach/Pain01.vcd in the response Ouch. It outlives a change of order
// or of words.
static Str line_id(TalkerBuilder *builder, const TalkerResponse *response, const TalkerLine *line) {
    Arena *arena = builder->arena;
    Str stem = line->value;
    if (is_type(line, "scene")) {
        stem = path_stem(str_replace(arena, stem, STR("\\"), STR("/")).data);
    }
    Str id = str_format(arena, STR_FMT "." STR_FMT, STR_ARG(talker_short(response->name.text)),
                        STR_ARG(talker_short(stem)));
    return reader_unique_id(builder->reader, valve_lower(arena, id));
}

static void add_hints(TalkerBuilder *builder, Node *node, const TalkerLine *line) {
    for (size_t i = 0; i < line->hints.count; i++) {
        const TalkerHint *hint = &line->hints.items[i];
        reader_tag(builder->reader, node, str_from(hint->name), hint->value);
        bool is_first;
        map_insert(&builder->hints, str_from(hint->name), &is_first);
        if (is_first) {
            reader_report(builder->reader, &reader_not_carried, hint->span,
                          "%s`%s` is left to the game, as a tag on this line and all like it",
                          strcmp(hint->name, "predelay") == 0
                              ? "the line waits for the middle of the range; the rest of "
                              : "",
                          hint->name);
        }
    }
}

static Str words_of(const TalkerLine *line) {
    bool has_words = line->comment.length > 0 && !is_type(line, "print");
    return is_type(line, "response") ? (Str){0} : str_trim(has_words ? line->comment : line->value);
}

static Node *append_spoken(TalkerBuilder *builder, Node *parent, const TalkerResponse *response,
                           const TalkerLine *line) {
    Arena *arena = builder->arena;
    Node *node = node_append_line(arena, parent, STR("sender"), words_of(line), line->span);
    if (line->predelay > 0) {
        node_add_option(arena, node, OPTION_DELAY)->number = line->predelay;
    }
    if (!is_type(line, "print")) {
        valve_tag_path(builder->reader, node, str_from(line->type), line->value);
        node_add_option(arena, node, OPTION_ID)->text = line_id(builder, response, line);
    }
    add_hints(builder, node, line);
    reader_tally(builder->reader, "lines", 1);
    return node;
}

static void append_line(TalkerBuilder *builder, Node *parent, const TalkerResponse *response,
                        const TalkerLine *line) {
    const TalkerFollowUp *follow_up = line->follow_up;
    const TalkerOutput *output = line->output;
    bool speaks = words_of(line).length > 0;
    bool fires_on_cue = output && speaks && output->delay > 0;
    // A negative delay counts from the start of the line.
    if (follow_up && follow_up->delay < 0) {
        talker_follow_up(builder, parent, follow_up);
    }
    if (output && !fires_on_cue) {
        valve_fire(builder->reader, parent, output->entity, output->input, line->span);
    }
    if (line->nested) {
        append_call(builder, parent, line->nested);
    }
    Node *spoken = speaks ? append_spoken(builder, parent, response, line) : NULL;
    if (fires_on_cue) {
        Node *cue = node_append(builder->arena, spoken, NODE_CUE, line->span);
        cue->number = output->delay;
        valve_fire(builder->reader, cue, output->entity, output->input, line->span);
    }
    if (follow_up && follow_up->delay >= 0) {
        talker_follow_up(builder, parent, follow_up);
    }
}

static bool is_said_once(const TalkerResponse *response, const TalkerLine *line) {
    // A shuffle that permits repeats never runs out.
    return line->is_once ||
           (response->never_repeats && (response->is_sequential || !response->permits_repeats));
}

static void append_to_pick(TalkerBuilder *builder, Node *pick, const TalkerResponse *response,
                           const TalkerLine *line) {
    Arena *arena = builder->arena;
    Node *child;
    if (words_of(line).length > 0 && !line->follow_up && !line->output) {
        child = append_spoken(builder, pick, response, line);
    } else {
        child = node_append(arena, pick, NODE_GROUP, line->span);
        append_line(builder, child, response, line);
        talker_close_block(builder, child);
    }
    if (line->odds < 100) {
        Node *chance = node_add(child, PART_TEST, node_new(arena, NODE_APPLY, line->span));
        node_add_name(arena, chance, PART_NAME, STR("chance"));
        node_add(chance, PART_ARGUMENT,
                 node_new_number(arena, line->odds > 0 ? line->odds / 100 : 0, line->span));
    }
    if (is_said_once(response, line)) {
        node_add_option(arena, child, OPTION_ONCE);
    }
    if (line->weight != 1 && !response->is_sequential) {
        node_add_option(arena, child, OPTION_WEIGHT)->number =
            line->weight > LEAST_WEIGHT ? line->weight : LEAST_WEIGHT;
    }
}

typedef enum Place { PLACE_FIRST, PLACE_MIDDLE, PLACE_LAST, PLACE_COUNT } Place;

static Place place_of(const TalkerResponse *response, const TalkerLine *line) {
    if (response->is_sequential || response->permits_repeats) {
        return PLACE_MIDDLE;
    }
    return line->is_first ? PLACE_FIRST : line->is_last ? PLACE_LAST : PLACE_MIDDLE;
}

// Appends the `count` lines that have this place in a round.
static void append_choice(TalkerBuilder *builder, Node *parent, const TalkerResponse *response,
                          Place place, size_t count) {
    Node *pick = NULL;
    for (size_t i = 0; i < response->lines.count; i++) {
        const TalkerLine *line = &response->lines.items[i];
        if (place_of(response, line) != place) {
            continue;
        }
        if (count == 1 && line->odds >= 100 && !is_said_once(response, line)) {
            append_line(builder, parent, response, line);
            return;
        }
        pick = pick ? pick : node_append(builder->arena, parent, NODE_PICK, response->name.span);
        append_to_pick(builder, pick, response, line);
    }
    if (pick && (response->is_sequential || place != PLACE_MIDDLE)) {
        node_add_option(builder->arena, pick, OPTION_CYCLE);
    } else if (pick && response->permits_repeats) {
        node_add_option(builder->arena, pick, OPTION_RANDOM);
    }
}

// Declares a fact that counts from 1 through each round of a response, and appends its step.
static Str append_turn(TalkerBuilder *builder, Node *parent, const TalkerResponse *response) {
    Arena *arena = builder->arena;
    Span span = response->name.span;
    Str stem = valve_lower(arena, talker_short(response->name.text));
    Str name = talker_new_name(builder, NODE_FACT, str_concat(arena, stem, STR("_turn")));
    node_add(reader_declare(builder->reader, NODE_FACT, name, span), PART_VALUE,
             node_new_number(arena, 0, span));
    Node *wrapped = node_new_binary(arena, OPERATOR_REMAINDER, node_new_name(arena, name, span),
                                    node_new_number(arena, (double)response->lines.count, span));
    Node *set = node_append(arena, parent, NODE_SET, span);
    node_add_name(arena, set, PART_TARGET, name);
    node_add(set, PART_VALUE,
             node_new_binary(arena, OPERATOR_ADD, wrapped, node_new_number(arena, 1, span)));
    return name;
}

static void append_response(TalkerBuilder *builder, Node *parent, const TalkerResponse *response) {
    Arena *arena = builder->arena;
    Span span = response->name.span;
    size_t counts[PLACE_COUNT] = {0};
    for (size_t i = 0; i < response->lines.count; i++) {
        counts[place_of(response, &response->lines.items[i])]++;
    }
    if (counts[PLACE_MIDDLE] == response->lines.count) {
        append_choice(builder, parent, response, PLACE_MIDDLE, response->lines.count);
        return;
    }
    Str turn = append_turn(builder, parent, response);
    Node *opening = NULL;
    size_t end = 0;
    for (Place place = PLACE_FIRST; place < PLACE_COUNT; place++) {
        if (counts[place] == 0) {
            continue;
        }
        end += counts[place];
        Node *branch = opening ? node_add(opening, PART_BRANCH, node_new(arena, NODE_ELIF, span))
                               : node_append(arena, parent, NODE_IF, span);
        opening = opening ? opening : branch;
        node_add(branch, PART_TEST,
                 node_new_binary(arena, OPERATOR_LESS_EQUAL, node_new_name(arena, turn, span),
                                 node_new_number(arena, (double)end, span)));
        append_choice(builder, branch, response, place, counts[place]);
        talker_close_block(builder, branch);
    }
}

void talker_respond(TalkerBuilder *builder, Node *parent, TalkerResponse *response) {
    if (response->use_count == 1) {
        append_response(builder, parent, response);
    } else if (response->lines.count > 0) {
        append_call(builder, parent, response);
    }
}

void talker_finish_responses(TalkerBuilder *builder) {
    // Writing one may call for another, which joins the list.
    for (size_t i = 0; i < builder->called.count; i++) {
        const TalkerResponse *response = builder->called.items[i];
        valve_keep_comments(builder->arena, response->conversation, response->name.above);
        append_response(builder, response->conversation, response);
        talker_close_block(builder, response->conversation);
    }
    for (size_t i = 0; i < builder->set->responses.count; i++) {
        const TalkerResponse *response = builder->set->responses.entries[i].value;
        if (response->use_count == 0 && response->lines.count > 0) {
            reader_report(builder->reader, &reader_not_carried, response->name.span,
                          "no rule that can win uses `" STR_FMT "`, so its lines are left out",
                          STR_ARG(response->name.text));
        }
    }
}
