// Works out who a rule or a conversation needs, and who may merely stand by.
#include "compiler/builder.h"

typedef struct Speaker {
    const Node *name;
    bool needed; // Some line of theirs is not guarded by `here`.
} Speaker;

typedef struct Cast {
    LIST(Speaker) speakers;
    uint32_t flags;
} Cast;

typedef struct Survey {
    Builder *builder;
    Cast *cast;
    SymbolList guards; // Those whom the tests around this statement know to be here.
    bool follows_jumps;
} Survey;

static const Cast *conversation_cast(Builder *builder, const Symbol *conversation);

static void add_speaker(Survey *survey, Speaker speaker) {
    Cast *cast = survey->cast;
    for (size_t i = 0; i < cast->speakers.count; i++) {
        if (cast->speakers.items[i].name->symbol == speaker.name->symbol) {
            cast->speakers.items[i].needed |= speaker.needed;
            return;
        }
    }
    LIST_PUSH(survey->builder->arena, &cast->speakers, speaker);
}

static void add_guards(Survey *survey, Node *test) {
    if (!test) {
        return;
    }
    NodeList *terms = &survey->builder->term_nodes;
    terms->count = 0;
    story_terms(survey->builder->arena, test, terms);
    for (size_t i = 0; i < terms->count; i++) {
        const Node *term = terms->items[i];
        const Node *who = node_part(term, PART_ARGUMENT);
        if (term->kind == NODE_APPLY && term->symbol->sort == SYMBOL_BUILTIN &&
            term->symbol->index == BUILTIN_HERE && who->kind == NODE_NAME) {
            LIST_PUSH(survey->builder->arena, &survey->guards, who->symbol);
        }
    }
}

static void survey_line(Survey *survey, const Node *line) {
    Speaker speaker = {.name = node_part(line, PART_SPEAKER), .needed = true};
    for (size_t i = 0; i < survey->guards.count; i++) {
        speaker.needed = speaker.needed && survey->guards.items[i] != speaker.name->symbol;
    }
    add_speaker(survey, speaker);
    survey->cast->flags |= CAST_TALKS;
}

static void survey_jump(Survey *survey, const Symbol *target) {
    survey->cast->flags |= CAST_TALKS;
    if (target->sort == SYMBOL_NODE) {
        target = target->owner;
    }
    if (survey->follows_jumps && target->sort == SYMBOL_CONVERSATION) {
        const Cast *other = conversation_cast(survey->builder, target);
        survey->cast->flags |= other->flags;
        for (size_t i = 0; i < other->speakers.count; i++) {
            add_speaker(survey, other->speakers.items[i]);
        }
    }
}

static void survey_block(Survey *survey, const Node *first) {
    for (const Node *node = first; node; node = node->next) {
        size_t outer_guards = survey->guards.count;
        if (node->kind != NODE_WHILE && node->kind != NODE_WAIT_UNTIL) {
            add_guards(survey, node_part(node, PART_TEST));
        }
        if (node->kind == NODE_LINE) {
            survey_line(survey, node);
        } else if (node->kind == NODE_REUSE) {
            survey_line(survey, node_part(node, PART_TARGET)->symbol->declaration);
        } else if (node->kind == NODE_MENU) {
            survey->cast->flags |= CAST_MENU | CAST_TALKS;
        } else if (node->kind == NODE_CHOICE) {
            add_guards(survey, node_part(node_option(node, OPTION_ENABLED_IF), PART_VALUE));
        } else if (node->kind == NODE_GOTO || node->kind == NODE_CALL) {
            survey_jump(survey, node->symbol);
        }
        survey_block(survey, node->body);
        survey->guards.count = outer_guards;
        survey_block(survey, node->branches);
    }
}

static const Cast *conversation_cast(Builder *builder, const Symbol *conversation) {
    Cast *cast = int_map_get(&builder->conversations, (uintptr_t)conversation);
    if (!cast) {
        cast = ARENA_NEW(builder->arena, Cast);
        Survey survey = {.builder = builder, .cast = cast};
        survey_block(&survey, conversation->declaration->body);
        int_map_put(&builder->conversations, (uintptr_t)conversation, cast);
    }
    return cast;
}

static uint32_t list_speakers(Builder *builder, const Cast *cast, bool needed) {
    size_t start = builder->stack.count;
    for (size_t i = 0; i < cast->speakers.count; i++) {
        if (cast->speakers.items[i].needed == needed) {
            builder_push(builder, expressions_compile(builder, cast->speakers.items[i].name));
        }
    }
    return builder_end_list(builder, start);
}

uint32_t casts_compile(Builder *builder, const Node *node) {
    Cast cast = {0};
    if (node->kind == NODE_CONVERSATION) {
        cast = *conversation_cast(builder, node->symbol);
    } else {
        Survey survey = {.builder = builder, .cast = &cast, .follows_jumps = true};
        survey_block(&survey, node->body);
    }
    PackCast row = {.flags = cast.flags};
    row.needed = list_speakers(builder, &cast, true);
    row.bystanders = list_speakers(builder, &cast, false);
    return builder_cast(builder, row);
}
