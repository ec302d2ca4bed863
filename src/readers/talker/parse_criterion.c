// Parses a criterion: a key and what it must match, or a group of other criteria.
#include "readers/talker/model.h"

bool talker_is_numeric(Str value) {
    size_t zeros = 0;
    while (zeros < value.length && value.data[zeros] == '0') {
        zeros++;
    }
    return zeros == value.length || valve_number(value) != 0;
}

bool talker_is_range(const TalkerMatcher *matcher) {
    return matcher->low.is_set || matcher->high.is_set;
}

static bool holds(Str text, char wanted) {
    return str_find_char(text, wanted) != STR_NOT_FOUND;
}

// The engine takes the signs from anywhere in the field, which is why `=>1` works.
static void parse_field(TalkerSet *set, Str field, Span span, TalkerMatcher *matcher) {
    Buffer operand = {.arena = set->reader->arena};
    for (size_t i = 0; i < field.length; i++) {
        if (!holds(STR("<>=!"), field.data[i])) {
            buffer_add_char(&operand, field.data[i]);
        }
    }
    matcher->text = buffer_str(&operand);
    matcher->number = valve_number(matcher->text);
    matcher->is_numeric = talker_is_numeric(matcher->text);
    if (str_starts_with(matcher->text, STR("["))) {
        const double *value = map_get(&set->enumerations, matcher->text);
        if (value) {
            matcher->number = *value;
            matcher->is_numeric = true;
        } else {
            reader_report(set->reader, &reader_broken_link, span,
                          "no enumeration has `" STR_FMT "`, so it is taken as text",
                          STR_ARG(matcher->text));
        }
    }
    TalkerBound bound = {true, holds(field, '='), matcher->number};
    if (holds(field, '>')) {
        matcher->low = bound;
    } else if (holds(field, '<')) {
        matcher->high = bound;
    } else {
        matcher->is_negated = holds(field, '!');
    }
}

static void parse_matcher(TalkerSet *set, const ValveToken *value, TalkerMatcher *matcher) {
    *matcher = (TalkerMatcher){0};
    Str rest = valve_lower(set->reader->arena, value->text);
    for (bool has_more = true; has_more;) {
        Str field;
        has_more = str_cut(rest, ',', &field, &rest);
        parse_field(set, field, value->span, matcher);
    }
    if (matcher->text.length == 0 && !talker_is_range(matcher)) {
        reader_report(set->reader, &reader_malformed, value->span,
                      "this value is empty, which the engine compares as the number 0");
    }
}

static void add_member(TalkerSet *set, TalkerCriterion *group, const ValveToken *name) {
    Reader *reader = set->reader;
    TalkerCriterion *found = map_get(&set->criteria, valve_lower(reader->arena, name->text));
    if (!found) {
        reader_report(reader, &reader_broken_link, name->span,
                      "no criterion `" STR_FMT "` is defined before this, so the group goes "
                      "without it",
                      STR_ARG(name->text));
    } else if (group->members.count + (found->is_group ? found->members.count : 1) >
               TALKER_GROUP_LIMIT) {
        reader_report(reader, &reader_not_carried, name->span,
                      "a group holds at most %d criteria, so it goes without `" STR_FMT "`",
                      TALKER_GROUP_LIMIT, STR_ARG(name->text));
    } else if (!found->is_group) {
        LIST_PUSH(reader->arena, &group->members, (TalkerMember){found, found->weight});
    } else {
        // Within a group `required` has no force, so an inner group is only a sum of weights.
        for (size_t i = 0; i < found->members.count; i++) {
            TalkerMember member = found->members.items[i];
            member.weight *= found->weight;
            LIST_PUSH(reader->arena, &group->members, member);
        }
    }
}

static void parse_group(TalkerSet *set, ValveLexer *lexer, TalkerCriterion *group) {
    Span open = valve_lexer_take(lexer).span;
    while (valve_is_text(&lexer->next) && !talker_starts_definition(&lexer->next)) {
        ValveToken name = valve_lexer_take(lexer);
        add_member(set, group, &name);
    }
    if (lexer->next.kind == VALVE_CLOSE) {
        valve_lexer_take(lexer);
    } else {
        reader_report(set->reader, &reader_malformed, open, "this group has no closing `}`");
    }
}

static void parse_test(TalkerSet *set, ValveLexer *lexer, const ValveToken *key,
                       TalkerCriterion *criterion) {
    if (!valve_lexer_has_more(lexer)) {
        reader_report(set->reader, &reader_malformed, key->span,
                      "`" STR_FMT "` has no value to match, and is left out", STR_ARG(key->text));
        return;
    }
    if (criterion->key.length > 0) {
        reader_report(set->reader, &reader_malformed, key->span,
                      "a criterion has one key, so `" STR_FMT "` replaces the one before it",
                      STR_ARG(key->text));
    }
    ValveToken value = valve_lexer_take(lexer);
    criterion->key = valve_lower(set->reader->arena, key->text);
    parse_matcher(set, &value, &criterion->matcher);
    criterion->name.comment = value.comment;
}

void talker_parse_criterion(TalkerSet *set, ValveLexer *lexer, TalkerCriterion *criterion) {
    criterion->weight = 1;
    bool has_body = false;
    while (!talker_starts_definition(&lexer->next) && (!has_body || !lexer->next.starts_line)) {
        if (lexer->next.kind == VALVE_OPEN) {
            parse_group(set, lexer, criterion);
            has_body = true;
            continue;
        }
        if (!valve_is_text(&lexer->next)) {
            break;
        }
        ValveToken word = valve_lexer_take(lexer);
        if (valve_is(&word, "required")) {
            criterion->is_required = true;
        } else if (valve_is(&word, "weight") && valve_lexer_has_more(lexer)) {
            word = valve_lexer_take(lexer);
            criterion->weight = valve_number(word.text);
        } else {
            parse_test(set, lexer, &word, criterion);
            has_body = true;
            continue;
        }
        criterion->name.comment = word.comment;
    }
    criterion->is_group = criterion->members.count > 0 || criterion->key.length == 0;
    if (criterion->is_group && criterion->members.count == 0) {
        reader_report(set->reader, &reader_malformed, criterion->name.span,
                      "this criterion tests nothing, so it never passes");
    }
}
