// Turns a parsed set of response rules into a script in which the same rule wins.
#ifndef WILCO_READERS_TALKER_BUILD_H
#define WILCO_READERS_TALKER_BUILD_H

#include "readers/talker/model.h"
#include "readers/valve_script.h"

// How many Wilco rules one rule may become for one event, to cover its optional criteria.
#define TALKER_VARIANT_LIMIT 256
// How many tested keys follow-ups may give one event, and how many values for each.
#define TALKER_GIVEN_KEY_LIMIT 8
#define TALKER_GIVEN_VALUE_LIMIT 32

typedef struct TalkerFact TalkerFact;

typedef struct TalkerBuilder {
    Reader *reader;
    Arena *arena;
    TalkerSet *set;
    Map events;        // By concept: a TalkerEvent.
    Map facts;         // By key: a TalkerFact.
    Map speakers;      // By `who` or by a follow-up's name for them: a Str, the name in the cast.
    Map names;         // For reader_unique: what expressions can name.
    Map conversations; // Likewise.
    Map hints;         // The options that have had their warning.
    LIST(TalkerResponse *) called; // Those that have a conversation.
    bool has_follow_ups;
    Str subject_finder; // The conversation behind `then subject`, once there is one.
    Node *below;        // Holds the conversations, which go after the rules.
    // The work that may still go into making several rules of one. It keeps the script's size in
    // step with the file's.
    int64_t budget;
} TalkerBuilder;

typedef struct TalkerEvent {
    Str concept;
    Str name;
    Span span;
    bool rolls; // One of its rules tests `randomnum`.
    Map givens; // By key: see givens.c.
} TalkerEvent;

// Passes if any of its criteria does; or if none does, when negated.
typedef struct TalkerTerm {
    const TalkerMember *members;
    size_t count;
    bool is_negated;
} TalkerTerm;

// One way for a rule to match: the terms that hold then, and the score that the engine gives.
typedef struct TalkerVariant {
    LIST(TalkerTerm) terms;
    double score;
    TalkerEvent *event;
} TalkerVariant;

typedef LIST(TalkerVariant) TalkerVariantList;

// declare.c and facts.c: keys as typed facts.

// Declares the events, facts and speakers that the set mentions.
void talker_declare(TalkerBuilder *builder);
// A name that nothing of that kind has yet.
Str talker_new_name(TalkerBuilder *builder, NodeKind kind, Str wanted);
bool talker_is_tested(const TalkerBuilder *builder, Str key);
// The fact that holds a key as text, as an expression.
Node *talker_text_fact(TalkerBuilder *builder, Str key, Span span);
// The test of a plain criterion: the name of its define, if it has a name. Sets its `term_count`.
Node *talker_test(TalkerBuilder *builder, TalkerCriterion *criterion, Span span);
// Appends the statements that write a context.
void talker_write(TalkerBuilder *builder, Node *parent, const TalkerContext *context);
// Appends the rules that keep `randomnum` fresh.
void talker_add_rolls(TalkerBuilder *builder);

// givens.c: the contexts of follow-ups.

// Call it once all tests have been surveyed.
void talker_note_givens(TalkerBuilder *builder, const TalkerFollowUp *follow_up);
// Gives the event its parameters. With a NULL declaration, which is another file's, it takes none.
void talker_declare_givens(TalkerBuilder *builder, TalkerEvent *event, Node *declaration);
// Adds the arguments to a follow-up's `raise`.
void talker_give(TalkerBuilder *builder, Node *raise, const TalkerFollowUp *follow_up);
// talker_test, allowing for what the event may be given. Also counts the test's `and` terms.
Node *talker_test_in_event(TalkerBuilder *builder, const TalkerEvent *event,
                           TalkerCriterion *criterion, Span span, size_t *term_count);

// variants.c: every way in which a rule can win.

TalkerVariantList talker_variants(TalkerBuilder *builder, const TalkerRule *rule);

// responses.c: what is said.

// Counts uses. Call it for all rules before the first talker_respond.
void talker_use_response(TalkerBuilder *builder, TalkerResponse *response, size_t count);
// Appends a response: itself if this is its only use, else a call of its conversation.
void talker_respond(TalkerBuilder *builder, Node *parent, TalkerResponse *response);
// Fills the conversations that were called, and warns of responses that nothing uses.
void talker_finish_responses(TalkerBuilder *builder);
// Adds a conversation, named like `wanted`, below the rules.
Node *talker_new_conversation(TalkerBuilder *builder, Str wanted, Span span);
// Gives a block that is still empty a statement.
void talker_close_block(TalkerBuilder *builder, Node *block);

// follow_ups.c

// Whether a follow-up's target is someone's name, rather than a word such as `any`.
bool talker_names_speaker(const TalkerFollowUp *follow_up);
void talker_follow_up(TalkerBuilder *builder, Node *parent, const TalkerFollowUp *follow_up);

#endif
