// Tells what kind of line is at the cursor, and what to write when it is none or goes wrong.
#include "script/parser.h"

const DiagnosticKind parser_not_a_line = {"not-a-line", SEVERITY_ERROR,
                                          "A line is neither a statement nor `Speaker: text`."};

// Whether the line starts as `Name [options] (direction):` does. `ahead` is left past the colon.
static bool looks_spoken(Parser *ahead) {
    size_t length = parser_peek_word(ahead).length;
    while (length > 0) {
        parser_advance(ahead, length);
        char next = parser_peek(ahead);
        if (next != '[' && next != '(') {
            return parser_take(ahead, ":");
        }
        length = parser_group_length(parser_rest(ahead));
    }
    return false;
}

static bool has_keyword(NodeKind kind) {
    return kind != NODE_LINE && kind != NODE_MENU && kind != NODE_CHOICE;
}

// Tries the kinds backwards, so that `wait until` comes before `wait`.
static NodeKind take_keyword(Parser *parser) {
    char first = parser_peek(parser);
    for (NodeKind kind = NODE_ELSE; kind >= NODE_CAST; kind--) {
        const char *keyword = node_keyword(kind);
        if (keyword[0] == first && has_keyword(kind) && parser_take_words(parser, keyword)) {
            return kind;
        }
    }
    return NODE_ERROR;
}

static const char *fix_for_prose(Str line) {
    Str after_name = words_trim(str_skip(line, words_name_length(line)));
    if (str_starts_with(line, STR("->"))) {
        return "to jump, write `goto`";
    }
    if (str_starts_with(line, STR("<<<<<<<")) || str_starts_with(line, STR("=======")) ||
        str_starts_with(line, STR(">>>>>>>"))) {
        return "if a merge left this mark, keep the lines that you want and delete the marks";
    }
    if (str_starts_with(line, STR("<<")) || line.data[0] == '~') {
        return "a statement needs no marks around it; write it like `set cans = 1`";
    }
    if (str_starts_with(line, STR("=="))) {
        return "to start a section, write `conversation NAME`, or `node NAME` inside one";
    }
    if (line.data[0] == '#' || str_starts_with(line, STR("/*"))) {
        return "a comment starts with `//`, and a tag goes at the end of a line of text";
    }
    if (line.data[0] == '*' || line.data[0] == '+' || line.data[0] == '-') {
        return "for a choice, write `* `, with a space after the `*`";
    }
    if (str_starts_with(after_name, STR("："))) {
        return "after the speaker, type a narrow colon and a space: `: `";
    }
    if ((str_starts_with(after_name, STR("(")) || str_starts_with(after_name, STR("["))) &&
        parser_group_length(after_name) == 0) {
        return "close the bracket after the speaker";
    }
    if (str_starts_with(after_name, STR("=")) || str_starts_with(after_name, STR("+="))) {
        return "to give a fact a value, start with `set`";
    }
    return "start it with a one-word speaker, as in `Narrator: text`, or with `//` to make it a "
           "comment";
}

static void fail_not_a_line(Parser *parser) {
    Suggestion suggestion = {.wanted = parser_peek_word(parser)};
    for (NodeKind kind = NODE_CAST; kind <= NODE_ELSE && suggestion.wanted.length > 1; kind++) {
        // Any two letters are close to `on`, `if` or `do`.
        if (has_keyword(kind) &&
            (suggestion.wanted.length > 2 ||
             str_equal_ignoring_case(suggestion.wanted, str_from(node_keyword(kind))))) {
            suggestion_consider(&suggestion, str_from(node_keyword(kind)));
        }
    }
    parser_fail(parser, &parser_not_a_line, fix_for_prose(parser_rest(parser)),
                "this is neither a statement nor `Speaker: text`");
    // Prose also starts with words such as "And" and "When", so a capital gets both fixes.
    if (suggestion.best.length > 0 && suggestion.wanted.data[0] < 'a') {
        diagnostics_set_fix(parser->diagnostics, parser->error,
                            STR_FMT "; or did you mean `" STR_FMT "`?", STR_ARG(parser->error->fix),
                            STR_ARG(suggestion.best));
    } else {
        diagnostics_suggest(parser->diagnostics, parser->error, &suggestion);
    }
}

NodeKind parser_row_kind(Parser *parser, const Node *parent) {
    Parser ahead = *parser;
    if (parser_take(&ahead, "*") &&
        (ahead.at > ahead.taken_end || ahead.at == ahead.end || parser_peek(&ahead) == '[')) {
        *parser = ahead;
        return NODE_CHOICE;
    }
    ahead = *parser;
    bool is_spoken = looks_spoken(&ahead);
    // A keyword is a speaker too, unless nothing is said, as in `else:`, or a caption is meant.
    bool is_caption = (parent->kind == NODE_RULE || parent->kind == NODE_WHEN) &&
                      str_starts_with(parser_rest(parser), STR("caption "));
    if (is_spoken && ahead.at < ahead.end && !is_caption) {
        return NODE_LINE;
    }
    if (parser_take_words(parser, "else if")) {
        parser->at = parser->taken_end - 2;
        parser_fail(parser, &parser_syntax_error, "write `elif`", "`else if` is one word here");
        return NODE_ELIF;
    }
    NodeKind kind = take_keyword(parser);
    if (kind == NODE_ERROR && !is_spoken) {
        fail_not_a_line(parser);
        return NODE_ERROR;
    }
    return kind == NODE_ERROR ? NODE_LINE : kind;
}

// What each kind of line looks like, for a mistake that has no better fix.
static const char *const examples[NODE_ELSE + 1] = {
    [NODE_CAST] = "cast Abel \"Abel Finch\" [voice Gruff]",
    [NODE_THING] = "thing Can [kind Litter]",
    [NODE_KIND] = "kind Dog [kind Animal]",
    [NODE_BOARD] = "board day",
    [NODE_FACT] = "fact cans = 0",
    [NODE_DEFINE] = "define night = hour >= 21 or hour < 6",
    [NODE_PHRASE] = "phrase bonfire = \"Put out the bonfire\"",
    [NODE_EVENT] = "event Hurt(amount: number)",
    [NODE_COMMAND] = "command achievement(id: text)",
    [NODE_QUERY] = "query sees(a: entity, b: entity): bool",
    [NODE_PROMISE] = "promise always cans >= 0",
    [NODE_RULE] = "on Use from Nora to Can if cans > 0 [once]",
    [NODE_WHEN] = "when cans > 3 [once]",
    [NODE_CONVERSATION] = "conversation Smoke [resume]",
    [NODE_ACTION] = "action Walk(place: entity)",
    [NODE_TASK] = "task LetIn(door: entity)",
    [NODE_GOAL] = "goal Evening for June if hour > 18",
    [NODE_ROLE] = "role buddy: Robot if buddy.brave [optional]",
    [NODE_CAPTION] = "caption Say hello",
    [NODE_HOLD] = "hold letterbox = true",
    [NODE_NODE] = "node topics",
    [NODE_UNTIL] = "until door.open",
    [NODE_NEEDS] = "needs self.at == Hall by Walk(Hall)",
    [NODE_STORY] = "story Dinner on Bell if hungry [repeat]",
    [NODE_REACTION] = "reaction Door on Doorbell",
    [NODE_LINE] = "Abel [if tired] (yawning): Good night.",
    [NODE_REUSE] = "reuse greeting",
    [NODE_SET] = "set cans += 1",
    [NODE_RESET] = "reset day",
    [NODE_DO] = "do achievement(\"tidy\")",
    [NODE_RAISE] = "raise Hurt(amount = 5) from Nora to Abel after 2s",
    [NODE_IF] = "if cans > 3 and not night",
    [NODE_WHILE] = "while cans > 0",
    [NODE_PICK] = "pick [cycle]",
    [NODE_WAIT] = "wait 2s",
    [NODE_WAIT_UNTIL] = "wait until door.open [timeout 10s]",
    [NODE_WAIT_FOR] = "wait for Knock from Nora [timeout 10s]",
    [NODE_GOTO] = "goto Smoke.topics",
    [NODE_CALL] = "call Smoke",
    [NODE_START_AT] = "start at topics",
    [NODE_ACT] = "act Walk(Hall)",
    [NODE_CHOICE] = "* [once] Ask about the fire",
    [NODE_OFFER] = "offer Gossip",
    [NODE_CUE] = "at 1.2s",
    [NODE_GROUP] = "group [if night, weight 2]",
    [NODE_ELIF] = "elif cans > 1",
};

void parser_suggest_form(Parser *parser, NodeKind kind) {
    if (!parser->failed || parser->error->fix.length > 0) {
        return;
    }
    diagnostics_set_fix(parser->diagnostics, parser->error,
                        examples[kind] ? "write it like `%s`" : "write `%s` alone on its line",
                        examples[kind] ? examples[kind] : node_keyword(kind));
}
