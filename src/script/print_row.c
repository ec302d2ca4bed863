// Prints the one line that a declaration or a statement stands on.
#include "script/printer.h"

// The parts of one sort, with what is printed around them if there are any.
typedef struct Clause {
    const char *before;
    Part part;
    const char *after;
} Clause;

enum { MOST_CLAUSES = 5 };

// clang-format off
#define NAME {" ", PART_NAME, ""}
#define TARGET {" ", PART_TARGET, ""}
#define EVENT {" ", PART_EVENT, ""}
#define TEST {" ", PART_TEST, ""}
#define IF {" if ", PART_TEST, ""}
#define VALUE {" = ", PART_VALUE, ""}
#define FROM_TO {" from ", PART_FROM, ""}, {" to ", PART_TO, ""}
#define PARAMETERS {"(", PART_PARAMETER, ")"}
#define ARGUMENTS {"(", PART_ARGUMENT, ")"}

// What follows the keyword.
static const Clause clauses[NODE_ARGUMENT + 1][MOST_CLAUSES] = {
    [NODE_CAST] = {NAME, {" ", PART_VALUE, ""}},
    [NODE_THING] = {NAME, {" ", PART_VALUE, ""}},
    [NODE_KIND] = {NAME},
    [NODE_BOARD] = {NAME},
    [NODE_FACT] = {{"", PART_OWNER, "."}, {"", PART_NAME, ""}, VALUE, {": ", PART_ITEM, ""}},
    [NODE_DEFINE] = {NAME, VALUE},
    [NODE_PHRASE] = {NAME, {" = ", PART_TEXT, ""}},
    [NODE_EVENT] = {NAME, PARAMETERS},
    [NODE_COMMAND] = {NAME, PARAMETERS},
    [NODE_QUERY] = {NAME, PARAMETERS, {": ", PART_TYPE, ""}},
    [NODE_PROMISE] = {TEST},
    [NODE_RULE] = {EVENT, FROM_TO, IF},
    [NODE_WHEN] = {TEST},
    [NODE_CONVERSATION] = {NAME},
    [NODE_ACTION] = {NAME, PARAMETERS},
    [NODE_TASK] = {NAME, PARAMETERS},
    [NODE_GOAL] = {NAME, {" for ", PART_OWNER, ""}, IF},
    [NODE_ROLE] = {NAME, {": ", PART_TYPE, ""}, IF},
    [NODE_HOLD] = {TARGET, VALUE},
    [NODE_NODE] = {NAME},
    [NODE_UNTIL] = {TEST},
    [NODE_NEEDS] = {TEST, {" by ", PART_TARGET, ""}, ARGUMENTS},
    [NODE_STORY] = {NAME, {" on ", PART_EVENT, ""}, FROM_TO, IF},
    [NODE_REACTION] = {NAME, {" on ", PART_EVENT, ""}, FROM_TO, IF},
    [NODE_LINE] = {{"", PART_SPEAKER, ""}},
    [NODE_REUSE] = {TARGET},
    [NODE_SET] = {TARGET, VALUE, {" for ", PART_TIME, ""}},
    [NODE_RESET] = {TARGET},
    [NODE_DO] = {TARGET, ARGUMENTS},
    [NODE_RAISE] = {EVENT, ARGUMENTS, FROM_TO, {" after ", PART_TIME, ""}},
    [NODE_IF] = {TEST},
    [NODE_WHILE] = {TEST},
    [NODE_WAIT] = {{" ", PART_TIME, ""}},
    [NODE_WAIT_UNTIL] = {TEST},
    [NODE_WAIT_FOR] = {EVENT, FROM_TO},
    [NODE_GOTO] = {TARGET},
    [NODE_CALL] = {TARGET, ARGUMENTS},
    [NODE_START_AT] = {TARGET},
    [NODE_ACT] = {TARGET, ARGUMENTS},
    [NODE_OFFER] = {EVENT},
    [NODE_ELIF] = {TEST},
    [NODE_PARAMETER] = {{"", PART_NAME, ""}, {": ", PART_TYPE, ""}},
    [NODE_ARGUMENT] = {{"", PART_NAME, ""}, VALUE},
};
// clang-format on

static void print_clauses(const Printer *printer, const Node *node);

static void print_part(const Printer *printer, const Node *part) {
    if (part->kind == NODE_PARAMETER || part->kind == NODE_ARGUMENT) {
        print_clauses(printer, part);
    } else if (part->kind == NODE_TEXT) {
        printer_string(printer, script_plain_text(printer->out->arena, part));
    } else if (part->part == PART_TARGET || part->part == PART_FROM || part->part == PART_TO) {
        printer_operand(printer, part);
    } else {
        printer_expression(printer, part);
    }
}

static const char *clause_start(const Node *node, const Clause *clause) {
    if (node->kind == NODE_SET && clause->part == PART_VALUE && node->form != OPERATOR_ASSIGN) {
        return node->form == OPERATOR_ADD ? " += " : " -= ";
    }
    if (node->kind == NODE_REACTION && clause->part == PART_TEST && !node_part(node, PART_EVENT)) {
        return " when ";
    }
    return clause->before;
}

// What stands in place of a clause that has no parts.
static const char *empty_clause(const Node *node, Part part) {
    if (node->kind == NODE_RESET) {
        return " world";
    }
    if (node->kind == NODE_RAISE && part == PART_FROM && node->form != RAISE_PLAIN) {
        return node->form == RAISE_FROM_ANYONE ? " from anyone" : " from everyone";
    }
    bool is_function =
        node->kind == NODE_DO || node->kind == NODE_COMMAND || node->kind == NODE_QUERY;
    return is_function && (part == PART_ARGUMENT || part == PART_PARAMETER) ? "()" : "";
}

static void print_clauses(const Printer *printer, const Node *node) {
    for (size_t i = 0; i < MOST_CLAUSES && clauses[node->kind][i].before; i++) {
        const Clause *clause = &clauses[node->kind][i];
        const Node *first = node_part(node, clause->part);
        const char *between = clause->part == PART_ITEM ? " | " : ", ";
        for (const Node *part = first; part; part = node_next_part(part)) {
            buffer_add_c(printer->out, part == first ? clause_start(node, clause) : between);
            print_part(printer, part);
        }
        buffer_add_c(printer->out, first ? clause->after : empty_clause(node, clause->part));
    }
}

static void print_option(const Printer *printer, const Node *option) {
    Buffer *out = printer->out;
    OptionValue value = words_option_value(option->form);
    buffer_add_c(out, syntax_option_word(option->form));
    if (value == VALUE_ID || value == VALUE_OLD_NAME) {
        buffer_add_char(out, ' ');
        buffer_add(out, option->text);
    } else if (value == VALUE_NUMBER || value == VALUE_SECONDS ||
               (value == VALUE_MAYBE_SECONDS && (option->number != 0 || option->text.length))) {
        buffer_add_char(out, ' ');
        printer_number(printer, option, value == VALUE_NUMBER ? "" : "s");
    }
    if (option->parts) {
        buffer_add_c(out, option->form == OPTION_RESUME ? " if " : " ");
        printer_expression(printer, option->parts);
    }
}

static Str id_to_print(const Printer *printer, const Node *node) {
    const Node *written = node_option(node, OPTION_ID);
    if (printer_is_canonical(printer)) {
        return (Str){0};
    }
    if (!written && (printer->style->flags & PRINT_IDS) && node->identity &&
        node->identity->stamped) {
        return node->identity->id;
    }
    return written ? written->text : (Str){0};
}

// Returns whether there were any. `id` may be empty.
static bool print_options(const Printer *printer, const Node *node, Str id) {
    Buffer *out = printer->out;
    size_t start = out->length;
    for (const Node *part = node->parts; part; part = part->next) {
        if (part->part == PART_TEST && words_test_is_option(node->kind)) {
            buffer_add_c(out, out->length == start ? " [if " : ", if ");
            printer_expression(printer, part);
        } else if (part->part == PART_OPTION && part->form != OPTION_ID &&
                   !(part->form == OPTION_WAS && printer_is_canonical(printer))) {
            buffer_add_c(out, out->length == start ? " [" : ", ");
            print_option(printer, part);
        }
    }
    if (id.length > 0) {
        buffer_add_c(out, out->length == start ? " [id " : ", id ");
        buffer_add(out, id);
    }
    buffer_add_c(out, out->length > start ? "]" : "");
    return out->length > start;
}

static bool is_balanced(Str text) {
    ptrdiff_t depth = 0;
    for (size_t at = 0; at < text.length && depth >= 0; at++) {
        depth += (text.data[at] == '(') - (text.data[at] == ')');
    }
    return depth == 0;
}

// A direction has no escapes, so one from another format may need mending.
static void print_direction(Buffer *out, Str direction) {
    direction = words_trim(direction);
    bool balanced = is_balanced(direction);
    buffer_add_c(out, " (");
    for (size_t at = 0; at < direction.length; at++) {
        char c = direction.data[at];
        if (c == '\n' || c == '\r') {
            c = ' ';
        } else if (!balanced && (c == '(' || c == ')')) {
            c = c == '(' ? '[' : ']';
        }
        buffer_add_char(out, c);
    }
    buffer_add_char(out, ')');
}

static void print_text_row(const Printer *printer, const Node *node) {
    Buffer *out = printer->out;
    const Node *direction = node_part(node, PART_DIRECTION);
    const Node *text = node_part(node, PART_TEXT);
    if (node->kind == NODE_LINE) {
        print_clauses(printer, node);
    } else {
        buffer_add_c(out, node->kind == NODE_CHOICE ? "*" : "caption");
    }
    Str id = id_to_print(printer, node);
    bool has_options = print_options(printer, node, text ? (Str){0} : id);
    if (direction) {
        print_direction(out, direction->text);
    }
    if (text) {
        buffer_add_c(out, node->kind == NODE_LINE ? ": " : " ");
        printer_row_text(printer, text, node->kind == NODE_CHOICE && !has_options);
    }
    for (const Node *tag = node_part(node, PART_TAG); tag; tag = node_next_part(tag)) {
        buffer_add_c(out, " #");
        buffer_add(out, tag->text);
    }
    if (text && id.length > 0) {
        buffer_add_c(out, " #id:");
        buffer_add(out, id);
    }
}

static void print_cue_time(const Printer *printer, const Node *cue) {
    buffer_add_char(printer->out, ' ');
    if (cue->form == CUE_NAMED) {
        printer_string(printer, cue->text);
    } else {
        printer_number(printer, cue, cue->form == CUE_SECONDS ? "s" : "");
        buffer_add_c(printer->out, cue->form == CUE_PERCENT ? "%" : "");
    }
}

static void print_row(const Printer *printer, const Node *node) {
    buffer_add_c(printer->out, node_keyword(node->kind));
    if (node->kind == NODE_FACT) {
        buffer_add_char(printer->out, ' ');
    } else if (node->kind == NODE_PROMISE) {
        buffer_add_c(printer->out, node->form == PROMISE_ALWAYS ? " always" : " possible");
    } else if (node->kind == NODE_CUE) {
        print_cue_time(printer, node);
    }
    print_clauses(printer, node);
    print_options(printer, node, id_to_print(printer, node));
}

void script_print_into(Buffer *out, const Node *node, const PrintStyle *style) {
    Printer printer = {out, style};
    if (!node) {
        return;
    }
    if (node_is_expression(node)) {
        printer_expression(&printer, node);
    } else if (node->kind == NODE_TEXT) {
        printer_text(&printer, node);
    } else if (node->kind == NODE_OPTION) {
        print_option(&printer, node);
    } else if (node->kind == NODE_PARAMETER || node->kind == NODE_ARGUMENT) {
        print_clauses(&printer, node);
    } else if ((node->flags & NODE_BROKEN) || node->kind > NODE_ELSE) {
        buffer_add(out, node->span.source ? span_text(node->span) : node->text);
    } else if (words_has_text(node->kind)) {
        print_text_row(&printer, node);
    } else {
        print_row(&printer, node);
    }
}

Str script_print_inline(Arena *arena, const Node *node, unsigned flags) {
    Buffer out = {.arena = arena};
    script_print_into(&out, node, &(PrintStyle){.flags = flags});
    return buffer_str(&out);
}

Str script_print_words(Arena *arena, const Node *text, bool may_open_options) {
    Buffer out = {.arena = arena};
    printer_row_text(&(Printer){&out, &(PrintStyle){0}}, text, may_open_options);
    return buffer_str(&out);
}

Str script_placeholder_key(Arena *arena, const Node *placeholder) {
    return script_print_inline(arena, node_part(placeholder, PART_VALUE), PRINT_CANONICAL);
}

Str script_plain_text(Arena *arena, const Node *text) {
    Buffer out = {.arena = arena};
    printer_plain_text(&(Printer){&out, &(PrintStyle){0}}, text);
    return buffer_str(&out);
}
