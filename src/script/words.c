// The tables of keywords, options and operators, and what makes a name, an id or a tag.
#include "script/words.h"

#include "base/buffer.h"
#include "base/unicode.h"
#include "script/bounds.h"

static const char *const keywords[NODE_KIND_COUNT] = {
    [NODE_FILE] = "file",
    [NODE_ERROR] = "error",
    [NODE_CAST] = "cast",
    [NODE_THING] = "thing",
    [NODE_KIND] = "kind",
    [NODE_BOARD] = "board",
    [NODE_FACT] = "fact",
    [NODE_DEFINE] = "define",
    [NODE_PHRASE] = "phrase",
    [NODE_EVENT] = "event",
    [NODE_COMMAND] = "command",
    [NODE_QUERY] = "query",
    [NODE_PROMISE] = "promise",
    [NODE_RULE] = "on",
    [NODE_WHEN] = "when",
    [NODE_CONVERSATION] = "conversation",
    [NODE_ACTION] = "action",
    [NODE_TASK] = "task",
    [NODE_GOAL] = "goal",
    [NODE_ROLE] = "role",
    [NODE_CAPTION] = "caption",
    [NODE_HOLD] = "hold",
    [NODE_ENTER] = "enter",
    [NODE_EXIT] = "exit",
    [NODE_INTERRUPTED] = "interrupted",
    [NODE_RESUMED] = "resumed",
    [NODE_NODE] = "node",
    [NODE_UNTIL] = "until",
    [NODE_NEEDS] = "needs",
    [NODE_THEN] = "then",
    [NODE_STORY] = "story",
    [NODE_REACTION] = "reaction",
    [NODE_LINE] = "line",
    [NODE_REUSE] = "reuse",
    [NODE_MENU] = "menu",
    [NODE_SET] = "set",
    [NODE_RESET] = "reset",
    [NODE_DO] = "do",
    [NODE_RAISE] = "raise",
    [NODE_IF] = "if",
    [NODE_WHILE] = "while",
    [NODE_ONCE] = "once",
    [NODE_PICK] = "pick",
    [NODE_WAIT] = "wait",
    [NODE_WAIT_UNTIL] = "wait until",
    [NODE_WAIT_FOR] = "wait for",
    [NODE_GOTO] = "goto",
    [NODE_CALL] = "call",
    [NODE_RETURN] = "return",
    [NODE_END] = "end",
    [NODE_START_AT] = "start at",
    [NODE_ACT] = "act",
    [NODE_CHOICE] = "choice",
    [NODE_OFFER] = "offer",
    [NODE_CUE] = "at",
    [NODE_GROUP] = "group",
    [NODE_ELIF] = "elif",
    [NODE_ELSE] = "else",
    [NODE_OPTION] = "option",
    [NODE_PARAMETER] = "parameter",
    [NODE_ARGUMENT] = "argument",
    [NODE_TAG] = "tag",
    [NODE_TEXT] = "text",
    [NODE_LITERAL] = "text",
    [NODE_PLACEHOLDER] = "placeholder",
    [NODE_CASE] = "case",
    [NODE_COUNT] = "#",
    [NODE_NUMBER] = "number",
    [NODE_STRING] = "text",
    [NODE_BOOL] = "bool",
    [NODE_NONE] = "none",
    [NODE_NAME] = "name",
    [NODE_MEMBER] = "name",
    [NODE_APPLY] = "function",
    [NODE_UNARY] = "operator",
    [NODE_BINARY] = "operator",
    [NODE_AND] = "and",
    [NODE_OR] = "or",
    [NODE_IN] = "in",
    [NODE_IS] = "is",
};

_Static_assert(NODE_ELSE < 64, "the kinds that have a line fit in a mask");
#define ON(kind) ((uint64_t)1 << NODE_##kind)
#define FROM_TO(first, last) ((ON(last) << 1) - ON(first))
#define ON_ENTITIES (ON(CAST) | ON(THING) | ON(KIND))
#define ON_RULES (ON(RULE) | ON(WHEN) | ON(REACTION))
#define ON_LINES (ON(LINE) | ON(REUSE))
#define ON_NAMED (FROM_TO(CAST, QUERY) | FROM_TO(CONVERSATION, ROLE) | ON(NODE) | ON(STORY))
#define ON_IDENTIFIED                                                                              \
    (ON_RULES | ON(PROMISE) | FROM_TO(ROLE, HOLD) | ON(UNTIL) | ON(NEEDS) | FROM_TO(STORY, ELIF))

static const struct {
    const char *word;
    OptionValue value;
    uint64_t kinds;
} options[OPTION_COUNT] = {
    [OPTION_ID] = {"id", VALUE_ID, ON_IDENTIFIED},
    [OPTION_WAS] = {"was", VALUE_OLD_NAME, ON_NAMED | ON_RULES},
    [OPTION_PLAYER] = {"player", VALUE_NOTHING, ON(CAST) | ON(KIND)},
    [OPTION_ABSENT] = {"absent", VALUE_NOTHING, ON(CAST) | ON(THING)},
    [OPTION_KIND] = {"kind", VALUE_KIND, ON_ENTITIES},
    [OPTION_VOICE] = {"voice", VALUE_ID, ON(CAST) | ON(KIND)},
    [OPTION_KEEP] = {"keep", VALUE_NOTHING, ON(BOARD)},
    [OPTION_GAME] = {"game", VALUE_NOTHING, ON(FACT)},
    [OPTION_TIES_FIRST] = {"ties first", VALUE_NOTHING, ON(EVENT)},
    [OPTION_TIES_RANDOM] = {"ties random", VALUE_NOTHING, ON(EVENT)},
    [OPTION_ONCE] = {"once", VALUE_NOTHING, ON_RULES | ON_LINES | ON(CHOICE) | ON(GROUP)},
    [OPTION_COOLDOWN] = {"cooldown", VALUE_SECONDS, ON_RULES},
    [OPTION_PER_SENDER] = {"per sender", VALUE_NOTHING, ON_RULES | ON(PICK)},
    [OPTION_PER_TARGET] = {"per target", VALUE_NOTHING, ON_RULES},
    [OPTION_PAD] = {"pad", VALUE_NUMBER, ON_RULES},
    [OPTION_PRIORITY] = {"priority", VALUE_NUMBER, ON_RULES},
    [OPTION_INTERRUPT] = {"interrupt", VALUE_NOTHING, ON_RULES},
    [OPTION_QUEUE] = {"queue", VALUE_MAYBE_SECONDS, ON_RULES},
    [OPTION_ALSO] = {"also", VALUE_NOTHING, ON_RULES},
    [OPTION_OPTIONAL] = {"optional", VALUE_NOTHING, ON(ROLE)},
    [OPTION_DELAY] = {"delay", VALUE_SECONDS, ON_LINES},
    [OPTION_WEIGHT] = {"weight", VALUE_NUMBER, ON_LINES | ON(GROUP)},
    [OPTION_OVERLAP] = {"overlap", VALUE_NOTHING, ON_LINES},
    [OPTION_ENABLED_IF] = {"enabled if", VALUE_TEST, ON(CHOICE)},
    [OPTION_SAY] = {"say", VALUE_NOTHING, ON(CHOICE)},
    [OPTION_AFTER] = {"after", VALUE_SECONDS, ON(CHOICE)},
    [OPTION_CYCLE] = {"cycle", VALUE_NOTHING, ON(PICK)},
    [OPTION_LAST] = {"last", VALUE_NOTHING, ON(PICK)},
    [OPTION_RANDOM] = {"random", VALUE_NOTHING, ON(PICK)},
    [OPTION_TIMEOUT] = {"timeout", VALUE_SECONDS, ON(WAIT_UNTIL) | ON(WAIT_FOR)},
    [OPTION_CRITICAL] = {"critical", VALUE_NOTHING, ON(CONVERSATION)},
    [OPTION_RESUME] = {"resume", VALUE_MAYBE_SECONDS, ON(CONVERSATION)},
    [OPTION_REPEAT] = {"repeat", VALUE_NOTHING, ON(STORY)},
    [OPTION_ASIDE] = {"aside", VALUE_NOTHING, ON(STORY)},
    [OPTION_THEN_SKIP] = {"then skip", VALUE_NOTHING, ON(REACTION)},
};

const char *node_keyword(NodeKind kind) {
    return keywords[kind];
}

const char *syntax_option_word(Option option) {
    return options[option].word;
}

OptionValue words_option_value(Option option) {
    return options[option].value;
}

bool syntax_option_fits(Option option, NodeKind kind) {
    return kind <= NODE_ELSE && ((options[option].kinds >> kind) & 1U);
}

const char *syntax_operator_word(Operator form) {
    static const char *const words[] = {
        "=", "+", "-", "*", "/", "%", "==", "!=", "<", "<=", ">", ">=", "not", "-"};
    return words[form];
}

const char *syntax_type_word(Type type) {
    static const char *const words[] = {"unknown", "bool", "number", "text", "entity", "enum"};
    return words[type];
}

size_t words_wide_space_length(Str text) {
    size_t length = 0;
    uint32_t c = unicode_next(text, &length);
    // A byte order mark lands in the middle of a script when files are joined.
    return c == 0xA0 || c == 0x202F || c == 0xFEFF || unicode_is_space(c) ? length : 0;
}

size_t words_last_space_length(Str text) {
    size_t start = text.length;
    while (start > 0 && ((unsigned char)text.data[--start] & 0xC0U) == 0x80) {
    }
    return text.length > 0 ? words_space_length((Str){text.data + start, text.length - start}) : 0;
}

Str words_trim(Str text) {
    for (size_t space; (space = words_space_length(text)) > 0;) {
        text = (Str){text.data + space, text.length - space};
    }
    for (size_t space; (space = words_last_space_length(text)) > 0;) {
        text.length -= space;
    }
    return text;
}

static inline bool is_ascii_name_character(uint32_t c) {
    return (c | 0x20U) - 'a' < 26 || c - '0' < 10 || c == '_';
}

static bool is_name_character(uint32_t c) {
    if (c < 0x80) {
        return is_ascii_name_character(c);
    }
    return unicode_is_letter(c) || unicode_is_digit(c) || unicode_is_mark(c);
}

static size_t word_length(Str text, bool is_id) {
    size_t length = 0;
    while (length < text.length) {
        unsigned char c = (unsigned char)text.data[length];
        if (is_ascii_name_character(c) || (is_id && (c == '.' || c == '-'))) {
            length++;
            continue;
        }
        size_t next = length;
        if (c < 0x80 || !is_name_character(unicode_next(text, &next))) {
            break;
        }
        length = next;
    }
    return length;
}

size_t words_name_length(Str text) {
    return word_length(text, false);
}

size_t words_id_length(Str text) {
    return word_length(text, true);
}

size_t words_plain_length(Str text) {
    return str_span_until(text, "{}#\\\n\r");
}

bool syntax_is_name(Str text) {
    return text.length > 0 && text.length <= SCRIPT_MAX_NAME_BYTES &&
           words_name_length(text) == text.length;
}

bool syntax_is_id(Str text) {
    return text.length > 0 && text.length <= SCRIPT_MAX_NAME_BYTES &&
           words_id_length(text) == text.length;
}

size_t words_tags_start(Str text) {
    size_t start = text.length;
    if (str_find_char(text, '#') == STR_NOT_FOUND) {
        return start;
    }
    for (size_t at = start;;) {
        for (size_t space; (space = words_last_space_length((Str){text.data, at})) > 0;) {
            at -= space;
        }
        size_t end = at;
        while (at > 0 && words_last_space_length((Str){text.data, at}) == 0) {
            if (text.data[at - 1] == '{' || text.data[at - 1] == '}') {
                return start;
            }
            while (--at > 0 && ((unsigned char)text.data[at] & 0xC0U) == 0x80) {
            }
        }
        size_t second = at + 1;
        if (end - at < 2 || text.data[at] != '#' ||
            !unicode_is_letter(unicode_next(text, &second))) {
            return start;
        }
        start = at;
    }
}

static bool is_among(Str word, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (word.length > 0 && word.data[0] == words[i][0] && str_is(word, words[i])) {
            return true;
        }
    }
    return false;
}

bool words_opens_choice_options(Str text) {
    static const char *const words[] = {"if", "enabled", "once", "say", "after"};
    if (!str_take_prefix(&text, STR("["))) {
        return false;
    }
    text = words_trim(text);
    return is_among(str_slice(text, 0, words_name_length(text)), words, COUNT_OF(words));
}

bool words_is_operator(Str word) {
    static const char *const words[] = {"and", "or", "not"};
    return is_among(word, words, COUNT_OF(words));
}

bool words_is_reserved(Str name) {
    static const char *const words[] = {"true", "false", "none",    "sender", "target",
                                        "self", "time",  "silence", "any"};
    return (name.length > 0 && name.data[0] >= '0' && name.data[0] <= '9') ||
           words_is_operator(name) || is_among(name, words, COUNT_OF(words));
}

static Str legal_word(Arena *arena, Str text, bool is_id) {
    enum { ROOM = 16 }; // for the last character, and whatever a reader adds to tell twins apart
    Buffer out = {.arena = arena};
    text = unicode_normalize(arena, text);
    for (size_t at = 0; at < text.length && out.length < SCRIPT_MAX_NAME_BYTES - ROOM;) {
        uint32_t c = unicode_next(text, &at);
        bool legal = is_name_character(c) || (is_id && (c == '.' || c == '-'));
        buffer_add_code_point(&out, legal ? c : '_');
    }
    return out.length > 0 ? buffer_str(&out) : STR("_");
}

Str syntax_legal_name(Arena *arena, Str text) {
    Str name = legal_word(arena, text, false);
    return words_is_reserved(name) ? str_concat(arena, STR("_"), name) : name;
}

Str syntax_legal_id(Arena *arena, Str text) {
    return legal_word(arena, text, true);
}
