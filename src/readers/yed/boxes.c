// Turns the label of one box into lines, statements or a test.
#include "readers/yed/drawing.h"

#include "base/unicode.h"
#include "readers/prose.h"
#include "script/parse.h"

// Where the file holds the text just as it is, diagnostics can point inside it.
static Span place_of(Str text, Span span) {
    size_t at = str_find(str_slice(span_text(span), 0, text.length + 64), text);
    return at == STR_NOT_FOUND ? span
                               : (Span){span.source, span.start + (uint32_t)at,
                                        span.start + (uint32_t)(at + text.length)};
}

bool boxes_parse(Drawing *drawing, Node *parent, Str text, Span span, bool loudly) {
    Diagnostics found = {.arena = drawing->arena};
    Node *aside = node_new(drawing->arena, parent->kind, span);
    text = prose_as_code(drawing->arena, text);
    script_parse_block(drawing->arena, aside, text, place_of(text, span), &found);
    if (!loudly && (found.error_count > 0 || !aside->body || !node_is_statement(aside->body))) {
        return false;
    }
    diagnostics_append(drawing->reader->diagnostics, &found);
    for (Node *node; (node = aside->body);) {
        node_remove(node);
        node_add(parent, PART_BODY, node);
    }
    return found.error_count == 0;
}

Node *boxes_expression(Drawing *drawing, Str text, Span span) {
    Diagnostics found = {.arena = drawing->arena};
    text = prose_as_code(drawing->arena, prose_unwrap(drawing->arena, text));
    Node *expression = script_parse_expression(drawing->arena, text, place_of(text, span), &found);
    return found.error_count == 0 ? expression : NULL;
}

int boxes_answer(const Arrow *arrow) {
    if (prose_is_one_of(arrow->label, "yes true y then")) {
        return 1;
    }
    return prose_is_one_of(arrow->label, "no false n else otherwise") ? 0 : -1;
}

Node *boxes_test(Flow *flow, const Box *box) {
    Drawing *drawing = flow->drawing;
    Str text = box->label;
    if (box->shape != SHAPE_DIAMOND && box->meaning != BOX_CODE) {
        return NULL;
    }
    bool answered = false;
    bool has_cases = false;
    for (size_t i = 0; i < box->arrows.count; i++) {
        const Arrow *arrow = box->arrows.items[i];
        answered = answered || boxes_answer(arrow) >= 0;
        has_cases = has_cases || (boxes_answer(arrow) < 0 && arrow->label.length > 0);
    }
    str_take_prefix(&text, STR("if "));
    text.length -= str_ends_with(text, STR("?"));
    Node *test = boxes_expression(drawing, text, box->span);
    if (!test || box->arrows.count == 0) {
        return NULL;
    }
    // One word could as well be a question for the player, a statement or a task.
    bool one_word = test->kind == NODE_NAME || test->kind == NODE_APPLY;
    bool declared =
        test->kind == NODE_MEMBER ||
        (test->kind == NODE_NAME && reader_find(drawing->reader, NODE_FACT, test->text));
    if (has_cases) {
        return declared || (one_word && box->meaning == BOX_CODE && !flow->is_behaviour) ? test
                                                                                         : NULL;
    }
    if (drawing->plain) {
        return declared || (!one_word && test->parts) ? test : NULL;
    }
    return !one_word || answered || box->shape == SHAPE_DIAMOND || box->arrows.count == 2 ? test
                                                                                          : NULL;
}

static Node *append_line(Flow *flow, Node *parent, const Box *box, Str who, Str direction,
                         Str text) {
    Reader *reader = flow->drawing->reader;
    Str speaker = STR("Narrator");
    if (str_is(who, "self") || str_is(who, "sender") || str_is(who, "target")) {
        speaker = who;
    } else if (who.length > 0) {
        speaker = reader_speaker(reader, who, box->span);
    }
    Str words = prose_unwrap(reader->arena, text);
    Str rest = words;
    if (who.length > 0 && direction.length == 0 && prose_take_direction(&rest, &direction)) {
        direction.length = rest.length > 0 ? direction.length : 0;
        words = rest.length > 0 ? rest : words;
    }
    Node *line = node_append_line(reader->arena, parent, speaker, words, box->span);
    reader_direction(reader, line, direction);
    return line;
}

// In a box whose colour names a speaker, "Warning: wet floor" is what they say.
static bool names_speaker(Flow *flow, const Box *box, Str name) {
    if (prose_is_one_of(name, "self sender target") ||
        reader_find_speaker(flow->drawing->reader, name).length > 0) {
        return true;
    }
    size_t offset = 0;
    size_t spaces = 0;
    for (size_t i = 0; i < name.length; i++) {
        spaces += name.data[i] == ' ';
    }
    size_t last_word = spaces > 0 ? str_find_last_char(name, ' ') + 1 : 0;
    return box->speaker.length == 0 && spaces <= 2 &&
           !unicode_is_lower(unicode_next(name, &offset)) &&
           !unicode_is_lower(unicode_next(name, &last_word));
}

// Labels are broken to fit their boxes, so a line break is a space unless a name follows it.
static void write_speech(Flow *flow, Node *parent, const Box *box) {
    Str who = box->speaker;
    Str direction = {0};
    Str rest = box->label;
    const char *start = rest.data;
    const char *end = start;
    for (Str row; str_next_line(&rest, &row); end = row.data + row.length) {
        Str name;
        Str new_direction;
        Str words;
        if (prose_split_speech(prose_trim(row), &name, &new_direction, &words) &&
            (words.length > 0 || rest.length > 0) && names_speaker(flow, box, name)) {
            if (end > start && prose_trim((Str){start, (size_t)(end - start)}).length > 0) {
                append_line(flow, parent, box, who, direction, (Str){start, (size_t)(end - start)});
            }
            who = name;
            direction = new_direction;
            start = words.data;
        }
    }
    append_line(flow, parent, box, who, direction, (Str){start, (size_t)(end - start)});
}

// A trigger in the middle of a flow is waited for.
static void write_wait(Drawing *drawing, Node *parent, const Box *box) {
    Str text = prose_unwrap(drawing->arena, box->label);
    const char *statement = "";
    if (str_take_prefix(&text, STR("on "))) {
        statement = "wait for ";
    } else if (str_take_prefix(&text, STR("when "))) {
        statement = "wait until ";
    } else if (str_take_prefix(&text, STR("after "))) {
        statement = "wait ";
    }
    boxes_parse(drawing, parent, str_concat(drawing->arena, str_from(statement), text), box->span,
                true);
}

// "Open(FrontDoor)" or "Make tea": a task of the story's, or else an action for the game.
static void write_task(Drawing *drawing, Node *parent, const Box *box) {
    Str text = prose_unwrap(drawing->arena, box->label);
    const Node *call = boxes_expression(drawing, text, box->span);
    bool has_arguments = call && call->kind == NODE_APPLY;
    Str name = has_arguments ? node_name(call) : syntax_legal_name(drawing->arena, text);
    // Which of the two it is, is settled once every file has been read.
    Node *act = node_append(drawing->arena, parent, NODE_ACT, box->span);
    node_add_name(drawing->arena, act, PART_TARGET, name);
    for (const Node *argument = node_part(call, PART_ARGUMENT); has_arguments && argument;
         argument = node_next_part(argument)) {
        node_add(act, PART_ARGUMENT, node_copy(drawing->arena, argument));
    }
}

static bool is_speech(Flow *flow, const Box *box) {
    Str name;
    Str direction;
    Str words;
    return box->speaker.length > 0 || (prose_split_speech(box->label, &name, &direction, &words) &&
                                       words.length > 0 && names_speaker(flow, box, name));
}

static void write_label(Flow *flow, Node *parent, const Box *box) {
    Drawing *drawing = flow->drawing;
    bool diamond = box->shape == SHAPE_DIAMOND && !drawing->plain;
    if (box->meaning == BOX_TRIGGER) {
        write_wait(drawing, parent, box);
    } else if (flow->is_behaviour && (box->meaning == BOX_CODE || !is_speech(flow, box))) {
        const Node *call = boxes_expression(drawing, box->label, box->span);
        bool is_task = call && (call->kind == NODE_APPLY || call->kind == NODE_NAME);
        if (!boxes_parse(drawing, parent, box->label, box->span,
                         box->meaning == BOX_CODE && !is_task) &&
            (is_task || box->meaning != BOX_CODE)) {
            write_task(drawing, parent, box);
        }
    } else if (box->meaning == BOX_CODE) {
        boxes_parse(drawing, parent, box->label, box->span, true);
    } else if (!diamond || is_speech(flow, box)) {
        write_speech(flow, parent, box);
    } else if (!boxes_parse(drawing, parent, box->label, box->span, false)) {
        reader_report(
            drawing->reader, &reader_not_carried, box->span,
            "this diamond holds no test or statement that Wilco can read, so it is narrated");
        write_speech(flow, parent, box);
    }
}

void boxes_write(Flow *flow, Node *parent, const Box *box) {
    bool marks_an_end =
        box->shape == SHAPE_TERMINAL && prose_is_one_of(box->label, "start begin end stop");
    if (box->label.length > 0 && !box->is_group && box->meaning != BOX_CHOICE && !marks_an_end) {
        write_label(flow, parent, box);
    }
}
