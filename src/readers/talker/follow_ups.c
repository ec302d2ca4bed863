// Turns `then TARGET CONCEPT` into a `raise`. Whoever spoke is its target.
#include "readers/talker/build.h"

static const Str subject_entity = STR_INIT("subject_entity");

bool talker_names_speaker(const TalkerFollowUp *follow_up) {
    static const char *const words[] = {"self", "any", "all", "from", "subject"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (str_is(follow_up->target, words[i])) {
            return false;
        }
    }
    return follow_up->target.length > 0;
}

static Node *found_subject(Arena *arena, Span span) {
    return node_new_member(arena, node_new_name(arena, STR("sender"), span), subject_entity, span);
}

static void set_subject(Arena *arena, Node *parent, Node *entity) {
    Node *set = node_append(arena, parent, NODE_SET, entity->span);
    node_add(set, PART_TARGET, found_subject(arena, entity->span));
    node_add(set, PART_VALUE, entity);
}

// The key `subject` is text, and a `raise` needs an entity: one conversation looks it up for all.
static void add_subject_finder(TalkerBuilder *builder, Span span) {
    Arena *arena = builder->arena;
    Node *fact = reader_declare(builder->reader, NODE_FACT,
                                str_concat(arena, STR("any."), subject_entity), span);
    if (fact) {
        node_add(fact, PART_VALUE, node_new(arena, NODE_NONE, span));
    }
    Node *finder = talker_new_conversation(builder, STR("find_subject"), span);
    builder->subject_finder = node_name(finder);
    set_subject(arena, finder, node_new(arena, NODE_NONE, span));
    for (size_t i = 0; i < builder->speakers.count; i++) {
        const MapEntry *speaker = &builder->speakers.entries[i];
        Node *test = node_append(arena, finder, NODE_IF, span);
        node_add(test, PART_TEST,
                 node_new_binary(arena, OPERATOR_EQUAL,
                                 talker_text_fact(builder, STR("subject"), span),
                                 node_new_string(arena, speaker->key, span)));
        set_subject(arena, test, node_new_name(arena, *(const Str *)speaker->value, span));
    }
}

// The entity that `from` or `subject` stands for, which may be none; else NULL.
static Node *find_uncertain(TalkerBuilder *builder, Node *parent, const TalkerFollowUp *follow_up) {
    Span span = follow_up->span;
    if (str_is(follow_up->target, "from")) {
        return node_new_name(builder->arena, STR("target"), span);
    }
    if (!str_is(follow_up->target, "subject")) {
        return NULL;
    }
    if (builder->subject_finder.length == 0) {
        add_subject_finder(builder, span);
    }
    Node *call = node_append(builder->arena, parent, NODE_CALL, span);
    node_add_name(builder->arena, call, PART_TARGET, builder->subject_finder);
    return found_subject(builder->arena, span);
}

void talker_follow_up(TalkerBuilder *builder, Node *parent, const TalkerFollowUp *follow_up) {
    Arena *arena = builder->arena;
    Span span = follow_up->span;
    Node *sender = find_uncertain(builder, parent, follow_up);
    if (sender) {
        parent = node_append(arena, parent, NODE_IF, span);
        node_add(parent, PART_TEST,
                 node_new_binary(arena, OPERATOR_NOT_EQUAL, node_copy(arena, sender),
                                 node_new(arena, NODE_NONE, span)));
    } else if (talker_names_speaker(follow_up)) {
        const Str *name = map_get(&builder->speakers, follow_up->target);
        sender = node_new_name(arena, *name, span);
    }
    const TalkerEvent *event = map_get(&builder->events, follow_up->concept);
    Node *raise = node_append(arena, parent, NODE_RAISE, span);
    node_add_name(arena, raise, PART_EVENT, event->name);
    talker_give(builder, raise, follow_up);
    node_add(raise, PART_FROM, sender);
    node_add_name(arena, raise, PART_TO, STR("sender"));
    if (str_is(follow_up->target, "any")) {
        raise->form = RAISE_FROM_ANYONE;
    } else if (str_is(follow_up->target, "all")) {
        raise->form = RAISE_FROM_EVERYONE;
    }
    if (follow_up->delay != 0) {
        double seconds = follow_up->delay < 0 ? -follow_up->delay : follow_up->delay;
        node_add(raise, PART_TIME, node_new_number(arena, seconds, span));
    }
}
