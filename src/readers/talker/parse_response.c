// Parses a response: its lines, and the options of each.
#include "readers/talker/model.h"

#include "readers/prose.h"

typedef struct HintWord {
    const char *name;
    bool has_value;
} HintWord;

static const HintWord hint_words[] = {
    {"delay", true},    {"respeakdelay", true},  {"weapondelay", true}, {"soundlevel", true},
    {"nodelay", false}, {"defaultdelay", false}, {"noscene", false},    {"stop_on_nonidle", false},
};

static const char *const line_types[] = {"scene", "speak", "sentence", "print", "response"};

// The tokens of one line of a response.
typedef struct Row {
    Reader *reader;
    ValveLexer *lexer;
    ValveToken last;
} Row;

static ValveToken take(Row *row) {
    row->last = valve_lexer_take(row->lexer);
    return row->last;
}

static Str take_value(Row *row) {
    if (valve_lexer_has_more(row->lexer)) {
        return take(row).text;
    }
    reader_report(row->reader, &reader_malformed, row->last.span,
                  "a value is missing after `" STR_FMT "`", STR_ARG(row->last.text));
    return (Str){0};
}

// The last token on the line is the delay, and all between it and the concept are contexts.
static void parse_follow_up(Row *row, TalkerLine *line) {
    Arena *arena = row->reader->arena;
    TalkerFollowUp *follow_up = ARENA_NEW(arena, TalkerFollowUp);
    Span start = row->last.span;
    follow_up->target = valve_lower(arena, take_value(row));
    follow_up->concept = valve_lower(arena, take_value(row));
    Buffer contexts = {.arena = arena};
    while (valve_lexer_has_more(row->lexer)) {
        Str text = take(row).text;
        if (valve_lexer_has_more(row->lexer) || str_contains(text, STR(":"))) {
            buffer_add(&contexts, text);
        } else {
            follow_up->delay = valve_number(text);
        }
    }
    follow_up->span = span_join(start, row->last.span);
    if (str_contains(buffer_str(&contexts), STR(":"))) {
        talker_parse_contexts(row->reader, buffer_str(&contexts), follow_up->span,
                              &follow_up->contexts);
    }
    if (row->last.touches_comment) {
        reader_report(
            row->reader, &reader_malformed, row->last.span,
            "the engine needs a space before `//`, or it takes the comment for the delay");
    }
    line->follow_up = follow_up->concept.length > 0 ? follow_up : NULL;
}

static bool parse_hint(Row *row, TalkerLine *line) {
    ValveToken word = row->last;
    for (size_t i = 0; i < COUNT_OF(hint_words); i++) {
        if (valve_is(&word, hint_words[i].name)) {
            TalkerHint hint = {.name = hint_words[i].name, .span = word.span};
            hint.value = hint_words[i].has_value ? take_value(row) : (Str){0};
            LIST_PUSH(row->reader->arena, &line->hints, hint);
            return true;
        }
    }
    return false;
}

// "0.2,0.6" is any time between the two. A line's delay is fixed, so it takes the middle.
static void parse_predelay(Row *row, TalkerLine *line) {
    TalkerHint hint = {.name = "predelay", .span = row->last.span};
    hint.value = take_value(row);
    Str low;
    Str high;
    bool is_range = str_cut(hint.value, ',', &low, &high);
    line->predelay = (valve_number(low) + valve_number(is_range ? high : low)) / 2;
    if (is_range) {
        LIST_PUSH(row->reader->arena, &line->hints, hint);
    }
}

// Reads the option whose word was just taken. False if there is no such option.
static bool parse_option(Row *row, TalkerLine *line) {
    ValveToken word = row->last;
    if (valve_is(&word, "weight")) {
        line->weight = valve_number(take_value(row));
    } else if (valve_is(&word, "odds")) {
        line->odds = valve_number(take_value(row));
    } else if (valve_is(&word, "predelay")) {
        parse_predelay(row, line);
    } else if (valve_is(&word, "speakonce")) {
        line->is_once = true;
    } else if (valve_is(&word, "displayfirst")) {
        line->is_first = true;
    } else if (valve_is(&word, "displaylast")) {
        line->is_last = true;
    } else if (valve_is(&word, "then")) {
        parse_follow_up(row, line);
    } else if (valve_is(&word, "fire")) {
        line->output = ARENA_NEW(row->reader->arena, TalkerOutput);
        line->output->entity = take_value(row);
        line->output->input = take_value(row);
        line->output->delay = valve_number(take_value(row));
    } else {
        return parse_hint(row, line);
    }
    return true;
}

static const char *find_line_type(const ValveToken *word) {
    for (size_t i = 0; i < COUNT_OF(line_types); i++) {
        if (valve_is(word, line_types[i])) {
            return line_types[i];
        }
    }
    return NULL;
}

// Options are switched off by moving the `//` up before them: `//then any reply foo:0 1 //Hello.`
static Str without_disabled_options(Str comment) {
    size_t next = str_find(comment, STR(" //"));
    Str first = str_slice(comment, 0, str_span_until(comment, " \t"));
    bool is_option = prose_is_one_of(first, "then predelay delay respeakdelay weight odds fire "
                                            "speakonce noscene displayfirst displaylast");
    if (is_option && next != STR_NOT_FOUND) {
        return str_trim(str_skip(comment, next + 3));
    }
    // With no words after it, a follow-up is known by its context.
    bool is_follow_up = str_is(first, "then") && str_contains(comment, STR(":")) &&
                        !str_contains(comment, STR(": "));
    return is_follow_up ? (Str){0} : comment;
}

static void parse_line(Row *row, const char *type, TalkerLine line, TalkerResponse *response) {
    Span start = row->last.span;
    line.type = type;
    line.value = take_value(row);
    line.span = span_join(start, row->last.span);
    // The hints so far are the whole response's: growing the list must copy them.
    line.hints.capacity = line.hints.count;
    while (valve_lexer_has_more(row->lexer)) {
        ValveToken word = take(row);
        if (!parse_option(row, &line)) {
            reader_report(row->reader, &reader_malformed, word.span,
                          "`" STR_FMT "` is not an option of a line, and is left out",
                          STR_ARG(word.text));
        }
    }
    line.comment = without_disabled_options(row->last.comment);
    LIST_PUSH(row->reader->arena, &response->lines, line);
}

// Reads a line, or an option of the whole response. Those for lines gather in `defaults`.
static void parse_entry(Row *row, TalkerLine *defaults, TalkerResponse *response) {
    ValveToken word = take(row);
    const char *type = find_line_type(&word);
    if (type) {
        parse_line(row, type, *defaults, response);
    } else if (valve_is(&word, "sequential")) {
        response->is_sequential = true;
    } else if (valve_is(&word, "permitrepeats")) {
        response->permits_repeats = true;
    } else if (valve_is(&word, "norepeat")) {
        response->never_repeats = true;
    } else if (defaults->hints.count >= COUNT_OF(hint_words) || !parse_option(row, defaults)) {
        reader_report(row->reader, &reader_not_carried, word.span,
                      "a line starts with `scene`, `speak`, `sentence`, `print` or `response`; "
                      "this one is left out");
        while (valve_lexer_has_more(row->lexer)) {
            take(row);
        }
    }
}

void talker_parse_response(TalkerSet *set, ValveLexer *lexer, TalkerResponse *response) {
    Row row = {.reader = set->reader, .lexer = lexer};
    TalkerLine defaults = {.weight = 1, .odds = 100};
    bool is_open = false;
    bool has_block = false;
    while (lexer->next.kind != VALVE_END) {
        bool is_nested = is_open && valve_is(&lexer->next, "response");
        if (talker_starts_definition(&lexer->next) && !is_nested) {
            break;
        }
        if (valve_is_text(&lexer->next)) {
            parse_entry(&row, &defaults, response);
            continue;
        }
        ValveToken brace = take(&row);
        if (is_open == (brace.kind == VALVE_OPEN)) {
            reader_report(set->reader, &reader_malformed, brace.span, "this brace has no partner");
        }
        is_open = brace.kind == VALVE_OPEN;
        has_block = true;
    }
    if (is_open || (has_block && response->lines.count == 0)) {
        reader_report(set->reader, &reader_malformed, response->name.span, "`" STR_FMT "` has %s",
                      STR_ARG(response->name.text),
                      is_open ? "no closing `}`" : "no lines, so its rules win in silence");
    }
}
