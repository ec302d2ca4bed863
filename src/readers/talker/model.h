// A set of response rules as the engine would hold it, before any of it is put in a script's terms.
#ifndef WILCO_READERS_TALKER_MODEL_H
#define WILCO_READERS_TALKER_MODEL_H

#include "readers/valve_lexer.h"

// How many plain criteria a group may hold, counting those of the groups within it.
#define TALKER_GROUP_LIMIT 64
// The bytes of a name that count. The engine stops at the same length.
#define TALKER_NAME_LIMIT 127

typedef struct TalkerBound {
    bool is_set;
    bool is_inclusive;
    double value;
} TalkerBound;

// What a criterion asks of its key: a range if either bound is set, else to equal a value or not.
typedef struct TalkerMatcher {
    TalkerBound low;
    TalkerBound high;
    bool is_negated;
    bool is_numeric;
    double number;
    Str text;
} TalkerMatcher;

typedef struct TalkerCriterion TalkerCriterion;

typedef struct TalkerMember {
    TalkerCriterion *criterion; // Never a group.
    double weight;              // Its own, times those of the groups between.
} TalkerMember;

struct TalkerCriterion {
    ValveToken name; // Its text is empty for one written inside a rule.
    bool is_group;
    bool is_required;
    double weight;
    Str key;
    TalkerMatcher matcher;
    LIST(TalkerMember) members;
    const struct TalkerRule *last_rule; // The latest to list it.

    // Set while building.
    TalkerMember alone;    // Itself, as a group of one.
    const Node *last_node; // The latest rule whose test needs it.
    Str define;
    size_t term_count; // The `and` terms of its test; 0 until that is first made.
};

// One key of `applycontext`, or of a follow-up.
typedef struct TalkerContext {
    Str key; // As criteria read it: a world context begins with "world".
    Str value;
    double seconds; // 0 for ever.
    Span span;
} TalkerContext;

typedef LIST(TalkerContext) TalkerContextList;

// `then TARGET CONCEPT CONTEXTS DELAY`
typedef struct TalkerFollowUp {
    Str target;
    Str concept;
    TalkerContextList contexts;
    double delay;
    Span span;
} TalkerFollowUp;

// `fire ENTITY INPUT DELAY`
typedef struct TalkerOutput {
    Str entity;
    Str input;
    double delay;
} TalkerOutput;

// An option that only the game can honour, such as a sound level.
typedef struct TalkerHint {
    const char *name;
    Str value;
    Span span;
} TalkerHint;

typedef struct TalkerResponse TalkerResponse;

typedef struct TalkerLine {
    const char *type; // "scene", "speak", "sentence", "print" or "response".
    Str value;
    Str comment;
    Span span;
    double weight;
    double odds; // Per cent.
    double predelay;
    bool is_once;
    bool is_first;
    bool is_last;
    TalkerFollowUp *follow_up;
    TalkerOutput *output;
    LIST(TalkerHint) hints;
    TalkerResponse *nested; // For the type "response", unless that is undefined or leads in a ring.
} TalkerLine;

struct TalkerResponse {
    ValveToken name;
    bool is_sequential;
    bool permits_repeats;
    bool never_repeats;
    LIST(TalkerLine) lines;

    // Set while building.
    size_t use_count;
    bool is_being_counted;
    Node *conversation; // If it is nested, or used more than once.
};

typedef struct TalkerRule {
    ValveToken name;
    LIST(TalkerCriterion *) criteria;
    LIST(TalkerResponse *) responses;
    TalkerContextList contexts;
    bool matches_once;
    double forced_weight; // 0 if there is none.
} TalkerRule;

typedef struct TalkerSet {
    Reader *reader;
    // By lower-case name.
    Map enumerations; // "[state::idle]" to a double.
    Map criteria;
    Map responses;
    LIST(TalkerRule *) rules; // Without those that the engine would discard.
} TalkerSet;

// Reads the reader's file and all that it includes.
TalkerSet *talker_parse(Reader *reader);
// Each reads what follows the name.
void talker_parse_criterion(TalkerSet *set, ValveLexer *lexer, TalkerCriterion *criterion);
void talker_parse_response(TalkerSet *set, ValveLexer *lexer, TalkerResponse *response);
// Adds those in "key:value:seconds,key:value".
void talker_parse_contexts(Reader *reader, Str text, Span span, TalkerContextList *contexts);
// Whether a token is one of the words that start a definition.
bool talker_starts_definition(const ValveToken *token);

// As much of a name as counts.
Str talker_short(Str name);
// Whether the engine compares with this value as a number. Oddly, "0.0" is text and "" is not.
bool talker_is_numeric(Str value);
bool talker_is_range(const TalkerMatcher *matcher);

#endif
