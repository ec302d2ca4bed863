// Reads a chart's legend, and hands each group to the reader of dialogue or of behaviour.
#include "readers/yed/yed.h"

#include "readers/prose.h"
#include "readers/yed/colour.h"
#include "readers/yed/drawing.h"

#include <jansson.h>

// How often each box may be written, on average.
enum { MOST_COPIES = 8 };

typedef struct Survey {
    Drawing *drawing;
    Map legend;  // Labels by colour.
    Map strange; // The colours already reported as missing from it.
    BoxList dialogue;
    BoxList behaviour;
} Survey;

static void put_in_legend(Survey *survey, Str colour, Str label) {
    Str *kept = ARENA_NEW(survey->drawing->arena, Str);
    *kept = label;
    map_put(&survey->legend, colour, kept);
}

static bool is_legend(const Box *box) {
    return box->is_group && box->group &&
           (prose_is_one_of(box->label, "Legend Legend:") || is_legend(box->group));
}

static void read_legends(Survey *survey, const Box *group) {
    Reader *reader = survey->drawing->reader;
    Map own = {.arena = reader->arena};
    for (size_t i = 0; i < group->members.count; i++) {
        const Box *box = group->members.items[i];
        if (box->is_group) {
            read_legends(survey, box);
        } else if (is_legend(group) && map_get(&own, box->fill)) {
            reader_report(reader, &reader_repeated_name, box->span,
                          "the legend has another box of this colour, and that one counts");
        } else if (is_legend(group) && box->label.length > 0) {
            map_put(&own, box->fill, box);
            put_in_legend(survey, box->fill, prose_unwrap(reader->arena, box->label));
        }
    }
}

static void read_configured_legend(Survey *survey) {
    Reader *reader = survey->drawing->reader;
    json_t *legend = json_object_get(reader->settings, "legend");
    const char *colour;
    json_t *name;
    json_object_foreach(legend, colour, name) {
        if (json_string_length(name) > 0) {
            put_in_legend(survey, colour_normalize(reader->arena, str_from(colour), true),
                          str_from(json_string_value(name)));
        }
    }
}

static void give_meaning(Survey *survey, Box *box, bool in_behaviour) {
    static const char *const words[] = {[BOX_CHOICE] = "choice choices",
                                        [BOX_CODE] = "code",
                                        [BOX_TRIGGER] = "trigger triggers",
                                        [BOX_NOTE] = "note notes comment"};
    const Str *label = map_get(&survey->legend, box->fill);
    for (Meaning meaning = BOX_CHOICE; label && meaning <= BOX_NOTE; meaning++) {
        box->meaning = prose_is_one_of(*label, words[meaning]) ? meaning : box->meaning;
    }
    if (label && box->meaning == BOX_SPEECH &&
        !prose_is_one_of(*label, "task tasks action actions")) {
        box->speaker = *label;
    }
    Str first = prose_first_word(box->label);
    if (!label && in_behaviour &&
        (str_is(first, "on") || str_is(first, "when") || str_is(first, "after"))) {
        box->meaning = BOX_TRIGGER;
    }
    Str name;
    Str direction;
    Str text;
    if (!label && !in_behaviour && survey->legend.count > 0 && box->shape == SHAPE_PLAIN &&
        box->label.length > 0 && !prose_split_speech(box->label, &name, &direction, &text) &&
        !map_get(&survey->strange, box->fill)) {
        Reader *reader = survey->drawing->reader;
        map_put(&survey->strange, box->fill, box);
        Diagnostic *added = reader_report(reader, &reader_not_carried, box->span,
                                          "the legend has no box of this colour (" STR_FMT
                                          "), so such boxes are narrated",
                                          STR_ARG(box->fill.length > 0 ? box->fill : STR("none")));
        diagnostics_set_fix(reader->diagnostics, added,
                            "add one, labelled with its speaker or `Narrator`");
    }
}

static void survey_group(Survey *survey, Box *group, bool in_behaviour) {
    Arena *arena = survey->drawing->arena;
    bool has_boxes = false;
    for (size_t i = 0; i < group->members.count; i++) {
        Box *box = group->members.items[i];
        if (!box->is_group) {
            give_meaning(survey, box, in_behaviour);
            has_boxes = has_boxes || (box->meaning != BOX_NOTE &&
                                      (box->label.length > 0 || box->arrows.count > 0));
        }
    }
    if (has_boxes && !in_behaviour) {
        LIST_PUSH(arena, &survey->dialogue, group);
    }
    for (size_t i = 0; i < group->members.count; i++) {
        Box *box = group->members.items[i];
        if (!in_behaviour && behaviour_is_group(box)) {
            LIST_PUSH(arena, &survey->behaviour, box);
        }
        if (box->is_group && !is_legend(box)) {
            survey_group(survey, box, in_behaviour || behaviour_is_group(box));
        }
    }
}

// A note's arrow, either way, pins it to a box, where it is a note for actors and translators.
static void count_arrivals(Arena *arena, Box *box, bool from_triggers) {
    size_t kept = 0;
    for (size_t i = 0; i < box->arrows.count; i++) {
        Arrow *arrow = box->arrows.items[i];
        Box *note = box->meaning == BOX_NOTE ? box : arrow->to;
        if (note->meaning == BOX_NOTE) {
            Box *noted = note == box ? arrow->to : box;
            noted->description =
                str_format(arena, STR_FMT "\n" STR_FMT, STR_ARG(noted->description),
                           STR_ARG(prose_unwrap(arena, note->label)));
            continue;
        }
        box->arrows.items[kept++] = arrow;
        // A trigger that nothing leads to is no way into a box: its reaction is a flow of its own.
        arrow->to->arrivals += from_triggers ? box->meaning == BOX_TRIGGER && box->arrivals > 0
                                             : box->meaning != BOX_TRIGGER;
    }
    box->arrows.count = kept;
    for (size_t i = 0; i < box->members.count; i++) {
        count_arrivals(arena, box->members.items[i], from_triggers);
    }
}

void yed_read(Reader *reader) {
    Box *sheet = chart_parse(reader);
    if (!sheet) {
        return;
    }
    Drawing drawing = {reader, reader->arena,
                       .boxes_left = MOST_COPIES * (reading_count(reader->reading, "nodes") + 1)};
    Survey survey = {&drawing, .legend = {.arena = reader->arena},
                     .strange = {.arena = reader->arena}};
    read_configured_legend(&survey);
    read_legends(&survey, sheet);
    drawing.plain = survey.legend.count == 0 && reading_count(reader->reading, "groups") == 0;
    survey_group(&survey, sheet, false);
    count_arrivals(reader->arena, sheet, false);
    count_arrivals(reader->arena, sheet, true);
    for (size_t i = 0; i < survey.behaviour.count; i++) {
        behaviour_open(&drawing, survey.behaviour.items[i]);
    }
    dialogue_build(&drawing, &survey.dialogue);
    for (size_t i = 0; i < survey.behaviour.count; i++) {
        behaviour_build(&drawing, survey.behaviour.items[i]);
    }
    if (drawing.boxes_left == 0) {
        reader_report(reader, &reader_not_carried, sheet->span,
                      "so many triggers share the same boxes that some are cut short; put those "
                      "boxes in a task");
    }
    if (!reader->file->body) {
        reader_report(reader, &reader_not_carried, sheet->span, "this chart has no boxes to play");
    }
    if (drawing.has_menu) {
        reader_need_player(reader, sheet->span);
    }
}

bool yed_recognise(Str text) {
    return str_starts_with(str_trim_start(text), STR("<")) && str_contains(text, STR("<graphml"));
}
