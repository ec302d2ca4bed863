// Works out, once for each pack, what its statements remember and how much room a world will need.
#include "runtime/pack.h"

// Scratch that is needed only while surveying.
typedef struct Survey {
    wilco_pack *pack;
    uint32_t *sizes;    // Of each expression.
    uint32_t *commands; // How many `do` statements come before each node.
    uint8_t *depths;    // Of each expression.
    uint8_t *locals;    // That each routine sees.
} Survey;

static void survey_raise(uint32_t *most, uint32_t value) {
    if (value > *most) {
        *most = value;
    }
}

static bool survey_expression(Survey *survey, uint32_t row) {
    wilco_pack *pack = survey->pack;
    const PackExpression *expression = &pack->expressions[row];
    const uint32_t words[] = {expression->a, expression->b, expression->c};
    const char *letters = pack_expression_operands(expression->op);
    uint64_t size = 1;
    uint32_t depth = 0;
    bool rolls = expression->op == OP_CHANCE || expression->op == OP_RANDOM;
    for (int operand = 0; operand < 3; operand++) {
        RowList children = pack_operand_expressions(pack, letters[operand], &words[operand]);
        for (uint32_t at = 0; at < children.count; at++) {
            size += survey->sizes[children.items[at]];
            survey_raise(&depth, survey->depths[children.items[at]]);
            rolls = rolls || pack->rolls[children.items[at]];
        }
    }
    survey->sizes[row] = (uint32_t)size;
    survey->depths[row] = (uint8_t)(depth + 1);
    pack->rolls[row] = rolls;
    return size <= PACK_MAX_EXPRESSION_SIZE && depth < PACK_MAX_EXPRESSION_DEPTH;
}

static bool terms_roll(const wilco_pack *pack, uint32_t list) {
    RowList terms = pack_list(pack, list);
    for (uint32_t at = 0; at < terms.count; at++) {
        if (pack->rolls[pack->terms[terms.items[at]].expression]) {
            return true;
        }
    }
    return false;
}

static bool node_rolls(const wilco_pack *pack, const PackNode *node) {
    const uint32_t words[] = {node->a, node->b, node->c};
    const char *letters = pack_node_operands(node->op);
    bool rolls = pack->rolls[node->test];
    for (int operand = 0; operand < 3; operand++) {
        RowList children = pack_operand_expressions(pack, letters[operand], &words[operand]);
        for (uint32_t at = 0; at < children.count; at++) {
            rolls = rolls || pack->rolls[children.items[at]];
        }
    }
    return rolls || (letters[0] == 'w' && terms_roll(pack, pack->lines[node->a].placeholders)) ||
           (node->op == PACK_STORY && terms_roll(pack, pack->rules[node->a].terms));
}

static void give_mark(NodeInfo *info, MarkKind kind, bool per_entity) {
    info->marks[per_entity ? MARKS_ENTITY : MARKS_WORLD] |= (uint16_t)(1U << kind);
}

static void survey_marks(const wilco_pack *pack, uint32_t row, NodeInfo *info) {
    const uint32_t per = FLAG_PER_SENDER | FLAG_PER_TARGET;
    const PackNode *node = &pack->nodes[row];
    const PackNode *parent = &pack->nodes[node->parent];
    bool reaction = node->op == PACK_REACTION;
    bool heading = node->op == PACK_RULE || node->op == PACK_WHEN || reaction;
    bool apart = reaction || (node->flags & per);
    if (node->op == PACK_RULE || reaction) {
        give_mark(info, MARK_FIRED, reaction);
    }
    if ((node->flags & FLAG_ONCE) || node->op == PACK_ONCE) {
        give_mark(info, MARK_SPENT, apart);
    }
    if (heading && pack->rules[node->a].cooldown) {
        give_mark(info, MARK_COOLING, apart);
    }
    if (heading && !pack->rules[node->a].event) {
        give_mark(info, MARK_TRUE, reaction);
    }
    if (node->op == PACK_EVENT || node->op == PACK_WHEN || node_rolls(pack, node) ||
        (node->op == PACK_PICK && !(node->flags & (FLAG_CYCLE | FLAG_LAST)))) {
        give_mark(info, MARK_ROLLS, false);
    }
    if (parent->op == PACK_PICK && !(parent->flags & FLAG_RANDOM)) {
        give_mark(info, MARK_TURN, parent->flags & per);
    }
    if (node->op == PACK_PICK && !(node->flags & FLAG_RANDOM)) {
        give_mark(info, MARK_ROUND, apart);
    }
    if (node->op == PACK_CONVERSATION || node->op == PACK_NODE) {
        give_mark(info, MARK_VISITS, false);
    }
    if (node->op == PACK_CONVERSATION) {
        give_mark(info, MARK_START, false);
    }
    if (node->op == PACK_STORY) {
        give_mark(info, MARK_FINISHED, true);
    }
}

// A plain line names its speaker, and has no test, option, cue or dice.
static uint32_t survey_plain_speaker(const wilco_pack *pack, uint32_t row) {
    const PackNode *node = &pack->nodes[row];
    if (node->op != PACK_LINE || node->flags || node->test || node->b || node->end > row + 1 ||
        node_rolls(pack, node)) {
        return 0;
    }
    double speaker = pack_constant(pack, pack->lines[node->a].speaker);
    return speaker >= 1 && speaker < pack->counts[TABLE_ENTITIES] ? (uint32_t)speaker : 0;
}

static bool is_routine(uint32_t op) {
    return op == PACK_RULE || op == PACK_WHEN || op == PACK_CONVERSATION || op == PACK_TASK ||
           op == PACK_ACTION || op == PACK_STORY || op == PACK_REACTION;
}

static uint32_t commands_within(const Survey *survey, uint32_t node) {
    return survey->commands[survey->pack->nodes[node].end] - survey->commands[node];
}

static void survey_routine(Survey *survey, uint32_t row) {
    wilco_pack *pack = survey->pack;
    const PackNode *node = &pack->nodes[row];
    uint32_t locals = tree_parameters(pack, row).count + survey->locals[node->parent];
    uint32_t holds = 0;
    uint32_t hook_commands = 0;
    if (pack_node_operands(node->op)[0] == 'r') {
        locals += pack_event_parameters(pack, pack->rules[node->a].event).count;
    }
    EACH_PART(pack, row, part) {
        uint32_t op = pack->nodes[part].op;
        locals += op == PACK_ROLE;
        holds += op == PACK_HOLD;
        if (op == PACK_ENTER || op == PACK_EXIT || op == PACK_INTERRUPTED || op == PACK_THEN) {
            hook_commands += commands_within(survey, part);
        }
    }
    survey->locals[row] = (uint8_t)(locals < PACK_MAX_LOCALS ? locals : (uint32_t)PACK_MAX_LOCALS);
    survey_raise(&pack->needs.locals, survey->locals[row]);
    survey_raise(&pack->needs.holds, holds);
    survey_raise(&pack->needs.hook_commands, hook_commands);
}

static void survey_statement(Survey *survey, uint32_t row) {
    wilco_pack *pack = survey->pack;
    PackNeeds *needs = &pack->needs;
    const PackNode *node = &pack->nodes[row];
    uint32_t choices = 0;
    switch (node->op) {
    case PACK_LINE:
        survey_raise(&needs->burst_commands, commands_within(survey, row));
        break;
    case PACK_MENU:
        EACH_CHILD(pack, row, choice) {
            choices++;
        }
        survey_raise(&needs->choices, choices);
        break;
    case PACK_DO:
        survey_raise(&needs->command_values, pack->lists[pack->names[node->a].parameters]);
        break;
    case PACK_SET:
        needs->timed_facts += node->c && pack->expressions[node->a].op == OP_FACT;
        needs->timed_fields += node->c && pack->expressions[node->a].op == OP_FIELD;
        break;
    case PACK_RAISE:
        needs->delayed_raises += rows_at(pack_list(pack, node->c), 2) != 0;
        break;
    case PACK_WAIT_FOR:
        needs->waits_for_events = true;
        break;
    default:
        break;
    }
}

static void survey_tables(Survey *survey) {
    wilco_pack *pack = survey->pack;
    PackNeeds *needs = &pack->needs;
    for (uint32_t row = 1; row < pack->counts[TABLE_TEXTS]; row++) {
        const char *id = pack_string(pack, pack->texts[row].phrase);
        pack->phrase_keys[row] = *id ? pack_key(KEY_LINE, id, strlen(id)) : 0;
    }
    for (size_t row = 1; row < pack->counts[TABLE_LINES]; row++) {
        bytes_store64(pack->short_keys + row * PACK_SHORT_KEY,
                      pack_join(pack->lines[row].key_low, pack->lines[row].key_high));
    }
    for (uint32_t row = 1; row < pack->counts[TABLE_CASTS]; row++) {
        const PackCast *cast = &pack->casts[row];
        survey_raise(&needs->cast, pack->lists[cast->needed] + pack->lists[cast->bystanders]);
    }
    for (uint32_t row = 1; row < pack->counts[TABLE_EVENTS]; row++) {
        const PackEvent *event = &pack->events[row];
        RowList also = pack_list(pack, event->also);
        uint32_t commands = 0;
        for (uint32_t at = 0; at < also.count; at++) {
            commands += commands_within(survey, pack->rules[also.items[at]].node);
        }
        survey_raise(&needs->burst_commands, commands);
        survey_raise(&needs->rules, pack->lists[event->rules] + pack->lists[event->listeners]);
        survey_raise(&needs->rules, also.count);
        survey_raise(&needs->locals, pack_event_parameters(pack, row).count);
        needs->listeners += pack->lists[event->listeners];
    }
    for (uint32_t at = 0; at < pack->whens.count; at++) {
        RowList terms = pack_list(pack, pack->rules[pack->nodes[pack->whens.items[at]].a].terms);
        for (uint32_t term = 0; term < terms.count; term++) {
            uint32_t size = survey->sizes[pack->terms[terms.items[term]].expression];
            needs->when_operations += size < 64 ? size : 64;
        }
    }
}

static void survey_nodes(Survey *survey, uint32_t *whens, uint32_t *goals) {
    wilco_pack *pack = survey->pack;
    uint32_t count = pack->counts[TABLE_NODES];
    for (uint32_t row = 0; row < count; row++) {
        survey->commands[row + 1] = survey->commands[row] + (pack->nodes[row].op == PACK_DO);
    }
    for (uint32_t row = 1; row < count; row++) {
        const PackNode *node = &pack->nodes[row];
        NodeInfo *info = &pack->info[row];
        info->routine = is_routine(node->op) ? row : pack->info[node->parent].routine;
        info->after = tree_find_after(pack, row);
        info->speaker = survey_plain_speaker(pack, row);
        survey_marks(pack, row, info);
        for (int owner = 0; owner < 2; owner++) {
            info->first_mark[owner] = pack->mark_counts[owner];
            for (uint32_t bits = info->marks[owner]; bits; bits &= bits - 1) {
                pack->mark_counts[owner]++;
            }
        }
        if (is_routine(node->op)) {
            survey_routine(survey, row);
        }
        survey_statement(survey, row);
        if (node->op == PACK_WHEN) {
            whens[pack->whens.count++] = row;
        } else if (node->op == PACK_GOAL) {
            goals[pack->goals.count++] = row;
        }
    }
    pack->whens.items = whens;
    pack->goals.items = goals;
}

static bool survey_list_marks(wilco_pack *pack) {
    pack->mark_memory_size =
        ((size_t)pack->mark_counts[0] + pack->mark_counts[1] + 1) * sizeof(MarkInfo);
    pack->mark_memory = memory_allocate(&pack->allocator, pack->mark_memory_size);
    MarkInfo *mark = (MarkInfo *)pack->mark_memory;
    for (int owner = 0; mark && owner < 2; owner++) {
        pack->marks[owner] = mark;
        for (uint32_t row = 1; row < pack->counts[TABLE_NODES]; row++) {
            uint32_t bits = pack->info[row].marks[owner];
            for (uint32_t kind = 0; bits >> kind; kind++) {
                if (bits >> kind & 1) {
                    mark->key = tree_key(pack, row);
                    mark->node = row;
                    mark++->kind = kind;
                }
            }
        }
    }
    return mark != NULL;
}

static void *survey_allocate(const wilco_pack *pack, size_t size) {
    void *memory = memory_allocate(&pack->allocator, size);
    return memory ? memset(memory, 0, size) : NULL;
}

static wilco_result survey_run(Survey *survey) {
    wilco_pack *pack = survey->pack;
    size_t nodes = pack->counts[TABLE_NODES];
    size_t texts = pack->counts[TABLE_TEXTS];
    size_t whens = 0;
    size_t goals = 0;
    for (size_t row = 1; row < nodes; row++) {
        whens += pack->nodes[row].op == PACK_WHEN;
        goals += pack->nodes[row].op == PACK_GOAL;
    }
    // Each short key is stored whole, and the next overwrites what is too much.
    size_t keys = (size_t)pack->counts[TABLE_LINES] * PACK_SHORT_KEY + (8 - PACK_SHORT_KEY);
    pack->survey_size = texts * sizeof(uint64_t) + nodes * sizeof(NodeInfo) + (whens + goals) * 4 +
                        pack->counts[TABLE_EXPRESSIONS] + keys;
    pack->survey = survey_allocate(pack, pack->survey_size);
    if (!pack->survey) {
        return WILCO_NO_MEMORY;
    }
    pack->phrase_keys = (uint64_t *)pack->survey;
    pack->info = (NodeInfo *)(pack->phrase_keys + texts);
    uint32_t *lists = (uint32_t *)(pack->info + nodes);
    pack->rolls = (uint8_t *)(lists + whens + goals);
    pack->short_keys = pack->rolls + pack->counts[TABLE_EXPRESSIONS];
    for (uint32_t row = 1; row < pack->counts[TABLE_EXPRESSIONS]; row++) {
        if (!survey_expression(survey, row)) {
            return WILCO_DAMAGED;
        }
    }
    survey_nodes(survey, lists, lists + whens);
    survey_tables(survey);
    if (pack->needs.choices > PACK_MAX_CHOICES) {
        return WILCO_DAMAGED;
    }
    return survey_list_marks(pack) ? WILCO_OK : WILCO_NO_MEMORY;
}

wilco_result pack_survey(wilco_pack *pack) {
    size_t expressions = pack->counts[TABLE_EXPRESSIONS];
    size_t nodes = (size_t)pack->counts[TABLE_NODES] + 1;
    size_t size = (expressions + nodes) * 5;
    uint32_t *scratch = (uint32_t *)survey_allocate(pack, size);
    if (!scratch) {
        return WILCO_NO_MEMORY;
    }
    uint8_t *bytes = (uint8_t *)(scratch + expressions + nodes);
    Survey survey = {pack, scratch, scratch + expressions, bytes, bytes + expressions};
    wilco_result result = survey_run(&survey);
    memory_release(&pack->allocator, scratch, size);
    return result;
}
