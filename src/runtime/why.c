// "Why didn't my line play?": a verdict on each rule of an event, in a writer's words.
#include "runtime/machine.h"

wilco_note *why_add_note(const World *world, NoteList *list, int32_t kind, uint32_t node,
                         TextBuffer *text) {
    const PackNode *row = world_node(world, node);
    wilco_note *note = list->count < list->capacity ? &list->notes[list->count] : &list->spare;
    list->count++;
    memset(note, 0, sizeof *note);
    note->kind = kind;
    note->id = tree_name(world->pack, node);
    note->at = "";
    note->file = pack_string(world->pack, row->file);
    note->file_line = row->line;
    *text = text_buffer(note->text, sizeof note->text);
    return note;
}

static const char *why_someone(const World *world, uint32_t entity) {
    return entity ? entity_name(world, entity) : "nobody";
}

// ---- Tests ----

static void why_call(World *world, const Scope *scope, const PackExpression *call,
                     TextBuffer *text) {
    const wilco_pack *pack = world->pack;
    RowList parameters = pack_list(pack, pack->names[call->a].parameters);
    text_format(text, "%s(", pack_name(pack, call->a));
    for (uint32_t at = 0; at < parameters.count; at++) {
        text_add(text, at ? ", " : "");
        value_print(world, pack->locals[parameters.items[at]].type,
                    evaluate(world, scope, rows_at(pack_list(pack, call->b), at)), text);
    }
    text_add(text, ")");
}

// Writes the name of something that a test reads, and returns its type; 0 for anything else.
static uint32_t why_name_reading(World *world, const Scope *scope, const PackExpression *row,
                                 TextBuffer *text) {
    const wilco_pack *pack = world->pack;
    uint32_t name;
    switch (row->op) {
    case OP_FACT:
        text_add(text, pack_name(pack, name = pack->facts[row->a].name));
        return pack->names[name].type;
    case OP_FIELD:
        value_print(world, WILCO_ENTITY, evaluate(world, scope, row->b), text);
        text_format(text, ".%s", pack_name(pack, name = pack->fields[row->a].name));
        return pack->names[name].type;
    case OP_LOCAL:
        text_add(text, pack_string(pack, pack->locals[row->a].name));
        return pack->locals[row->a].type;
    case OP_SENDER:
    case OP_TARGET:
        text_add(text, row->op == OP_SENDER ? "sender" : "target");
        return WILCO_ENTITY;
    case OP_TIME:
    case OP_SILENCE:
        text_add(text, row->op == OP_TIME ? "time" : "silence");
        return WILCO_NUMBER;
    case OP_SILENCE_OF:
        text_format(text, "%s.silence", why_someone(world, evaluate_entity(world, scope, row->a)));
        return WILCO_NUMBER;
    case OP_VISITS:
        text_format(text, "visits(%s)", tree_name(pack, row->a));
        return WILCO_NUMBER;
    case OP_CHANCE:
    case OP_RANDOM:
        text_add(text, "the roll");
        return row->op == OP_CHANCE ? WILCO_BOOL : WILCO_NUMBER;
    case OP_QUERY:
        why_call(world, scope, row, text);
        return pack->names[row->a].type;
    default:
        return WILCO_NOTHING;
    }
}

static void why_values(World *world, const Scope *scope, uint32_t expression, TextBuffer *text) {
    const PackExpression *row = &world->pack->expressions[expression];
    char bytes[160];
    TextBuffer reading = text_buffer(bytes, sizeof bytes);
    uint32_t type = why_name_reading(world, scope, row, &reading);
    if (type != WILCO_NOTHING) {
        text_add(&reading, " is ");
        value_print(world, type, evaluate(world, scope, expression), &reading);
        const char *listed = strstr(text->data, "; ");
        if (!listed || !strstr(listed, bytes)) {
            text_format(text, "%s %s", listed ? "," : ";", bytes);
        }
        return;
    }
    const char *letters = pack_expression_operands(row->op);
    const uint32_t words[] = {row->a, row->b};
    for (int operand = 0; operand < 2; operand++) {
        RowList children = pack_operand_expressions(world->pack, letters[operand], &words[operand]);
        for (uint32_t at = 0; at < children.count && text->wanted < text->capacity; at++) {
            why_values(world, scope, children.items[at], text);
        }
    }
}

static bool why_address(World *world, const Scope *scope, const char *part, uint32_t entity,
                        uint32_t expression, uint32_t kind, TextBuffer *text) {
    if (match_fits(world, scope, entity, expression, kind)) {
        return false;
    }
    text_format(text, "it needs the event to be %s %s, not %s", part,
                kind ? pack_name(world->pack, world->pack->kinds[kind].name)
                     : why_someone(world, evaluate_entity(world, scope, expression)),
                why_someone(world, entity));
    return true;
}

static void why_test_failed(World *world, const Scope *scope, const PackRule *rule,
                            TextBuffer *text) {
    if (!why_address(world, scope, "from", scope->sender, rule->from, rule->from_kind, text) &&
        !why_address(world, scope, "to", scope->target, rule->to, rule->to_kind, text)) {
        const PackTerm *term =
            &world->pack->terms[evaluate_failing_term(world, scope, rule->terms)];
        text_format(text, "'%s' does not hold", pack_string(world->pack, term->text));
        why_values(world, scope, term->expression, text);
    }
}

// ---- Participants ----

static void why_unavailable(const World *world, uint32_t entity, TextBuffer *text) {
    const Thread *talk = &world->state.threads[world->state.entities[entity].talk];
    text_add(text, entity_name(world, entity));
    if (!talk->talking) {
        text_add(text, " is absent");
        return;
    }
    uint32_t routine = thread_frame(world, talk)->routine;
    const PackNode *node = world_node(world, routine);
    text_format(text, " is busy in %s (%s:%g), ",
                pack_node_operands(node->op)[2] == 's' ? tree_name(world->pack, routine) : "a rule",
                pack_string(world->pack, node->file), (double)node->line);
    if (talk_is_inside(world, talk, FLAG_CRITICAL)) {
        text_add(text, "which is critical");
    } else {
        text_format(text, "at priority %g", (double)talk->priority);
    }
}

// Says nothing if everyone can be had.
static void why_cast(World *world, Occasion *occasion, uint32_t rule, TextBuffer *text) {
    const wilco_pack *pack = world->pack;
    const PackNode *node = &pack->nodes[pack->rules[rule].node];
    const PackNode *role = &pack->nodes[match_cast_roles(world, occasion, rule)];
    Party party;
    if (role->op == PACK_ROLE) {
        text_format(text, "no present, free %s fits the role '%s'",
                    pack_name(pack, pack->kinds[role->b].name),
                    pack_string(pack, pack->locals[role->a].name));
    } else if (party_gather(world, &occasion->scope, node->b, &party)) {
        uint32_t blocker =
            party_blocker(world, &party, 0, (int32_t)pack->rules[rule].priority, match_claim(node));
        if (blocker) {
            text_add(text, node->flags & FLAG_QUEUE ? "it waits in the queue: " : "");
            why_unavailable(world, blocker, text);
        }
    } else if (party.unfit) {
        text_add(text, "one of its speakers is nobody, or a thing");
        why_values(world, &occasion->scope, party.unfit, text);
    } else {
        text_add(text, "it has a menu, and no player is present to choose");
    }
}

// ---- Verdicts ----

static int32_t why_verdict(World *world, Occasion *occasion, uint32_t rule, uint32_t winner,
                           TextBuffer *text) {
    const PackRule *row = &world->pack->rules[rule];
    const PackRule *best = &world->pack->rules[winner];
    int32_t verdict = rule == winner ? WILCO_WON : match_judge(world, occasion, rule);
    wilco_time cooling =
        mark_get(world, &occasion->scope, row->node, MARK_COOLING) - world->state.now;
    if (verdict == WILCO_WON || verdict == WILCO_NO_CAST) {
        why_cast(world, occasion, rule, text);
    } else if (verdict == WILCO_TEST_FAILED) {
        why_test_failed(world, &occasion->scope, row, text);
    } else if (verdict == WILCO_SPENT && mark_get(world, &occasion->scope, row->node, MARK_SPENT)) {
        text_add(text, "it says 'once', and has been used");
    } else if (verdict == WILCO_SPENT) {
        text_format(text, "it is cooling down for another %gs", (double)cooling / 1e6);
    } else if (world_node(world, row->node)->flags & FLAG_ALSO) {
        verdict = WILCO_RAN_ALSO;
    } else if (pack_score(row) < pack_score(best)) {
        verdict = WILCO_OUTSCORED;
        text_format(text, "it fits, but the winner scores %g", pack_score(best));
    } else {
        verdict = WILCO_OUTSCORED;
        text_add(text,
                 "it fits, but the winner has the same score and is narrower or has its turn");
    }
    return verdict;
}

// Each rule of the event in turn: the winner, its rivals, then the `also` rules. 0 after the last.
static uint32_t why_next_rule(const World *world, uint32_t event, uint32_t winner, uint32_t *at) {
    RowList rules = pack_list(world->pack, world->pack->events[event].rules);
    RowList also = pack_list(world->pack, world->pack->events[event].also);
    if ((*at)++ == 0 && winner) {
        return winner;
    }
    for (*at += *at == 1; *at - 2 < rules.count; ++*at) {
        if (rules.items[*at - 2] != winner) {
            return rules.items[*at - 2];
        }
    }
    return rows_at(also, *at - 2 - rules.count);
}

static wilco_note *why_judge(World *world, Occasion *occasion, uint32_t rule, uint32_t winner,
                             NoteList *list) {
    TextBuffer text;
    wilco_note *note = why_add_note(world, list, 0, world->pack->rules[rule].node, &text);
    note->score = pack_score(&world->pack->rules[rule]);
    note->kind = why_verdict(world, occasion, rule, winner, &text);
    return note;
}

void why_trace(World *world, const Occasion *occasion, uint32_t winner) {
    Occasion own = *occasion;
    own.scope.locals = own.locals;
    NoteList list;
    memset(&list, 0, sizeof list);
    world->reading = true;
    for (uint32_t at = 0, rule; (rule = why_next_rule(world, own.event, winner, &at)) != 0 &&
                                outputs_have_room(&world->outputs);) {
        const wilco_note *note = why_judge(world, &own, rule, winner, &list);
        wilco_output output = outputs_blank;
        wilco_value score;
        value_export(world, WILCO_NUMBER, note->score, &score);
        output.kind = WILCO_TRACE;
        output.reason = note->kind;
        output.text = note->text;
        output.id = note->id;
        output.values = &score;
        output.count = 1;
        output.target = world->state.entities[own.scope.target].handle;
        report_name(world, world->pack->events[own.event].name, &output);
        report_entity(world, own.scope.sender, &output);
        report_place(world, world->pack->rules[rule].node, &output);
        outputs_send(&world->outputs, &output, note->text, sizeof note->text);
    }
    world->reading = false;
}

static void why_actor(World *world, Occasion *occasion, NoteList *list) {
    const wilco_pack *pack = world->pack;
    RowList listeners = pack_list(pack, pack->events[occasion->event].listeners);
    const char *name = entity_name(world, occasion->scope.self);
    TextBuffer text;
    uint32_t reaction = reactions_match(world, occasion);
    if (reaction) {
        why_add_note(world, list, WILCO_IN_REACTION, pack->rules[reaction].node, &text)->score =
            pack_score(&pack->rules[reaction]);
        text_format(&text, "%s reacts", name);
    }
    for (uint32_t at = 0; at < listeners.count; at++) {
        if (reactions_story_hears(world, occasion, listeners.items[at])) {
            why_add_note(world, list, WILCO_IN_STORY, pack->rules[listeners.items[at]].node, &text);
            text_format(&text, "%s will take up this story in its turn", name);
        }
    }
}

static void why_listeners(World *world, Occasion *occasion, NoteList *list) {
    EACH_ENTITY(world, actor) {
        if (world->state.entities[actor].job) {
            occasion->scope.self = actor;
            why_actor(world, occasion, list);
        }
    }
    EACH_THREAD(world, thread) {
        if (wait_is_for(world, thread, occasion)) {
            TextBuffer text;
            why_add_note(world, list, WILCO_WAITING, thread_frame(world, thread)->at, &text);
            text_format(&text, "%s is waiting for it",
                        thread->self ? entity_name(world, thread->self) : "a talk");
        }
    }
}

wilco_result wilco_why(const wilco_world *world, const wilco_event *event, wilco_note *notes,
                       uint32_t capacity, uint32_t *count) {
    World *own;
    wilco_result result =
        count && (notes || !capacity) ? looking_begin(world, &own) : WILCO_INVALID;
    if (result) {
        return result;
    }
    Occasion occasion;
    NoteList list;
    list.notes = notes;
    list.capacity = capacity;
    list.count = 0;
    if ((result = input_occasion(own, event, &occasion)) == WILCO_OK) {
        uint32_t winner = match_event(own, &occasion);
        for (uint32_t at = 0, rule;
             (rule = why_next_rule(own, occasion.event, winner, &at)) != 0;) {
            why_judge(own, &occasion, rule, winner, &list);
        }
        why_listeners(own, &occasion, &list);
    }
    *count = list.count;
    return looking_end(own, result);
}

wilco_result wilco_trace(wilco_world *world, int32_t on) {
    if (!world) {
        return WILCO_INVALID;
    }
    world->tracing = on != 0;
    return WILCO_OK;
}
