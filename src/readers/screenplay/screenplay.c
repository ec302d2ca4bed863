// Turns a screenplay's sections into conversations, and its numbered branches into menus.
#include "readers/screenplay/screenplay.h"

#include "readers/prose.h"
#include "readers/screenplay/rows.h"

typedef struct Screenplay {
    Reader *reader;
    RowList rows;
    Row heading;
    Node *conversation; // NULL until the section has something to play.
    Node *choice;       // The branch in hand, if any.
    int64_t branch_number;
    bool has_menu;
    Row name; // Of the speech in hand.
    bool has_spoken;
    Node *last_line;
    StrList words;
    Span words_span;
    StrList directions;
    RowList notes;    // For the next line.
    StrList comments; // For the next conversation.
} Screenplay;

static bool is_credit(Str text) {
    return prose_is_one_of(prose_first_word(text),
                           "by written draft version revision revised copyright screenplay") ||
           str_starts_with(text, STR("©"));
}

static bool ends_like_a_sentence(Str text) {
    return !prose_has_words(str_skip(text, text.length - 1)) || str_ends_with(text, STR("…")) ||
           (unsigned char)text.data[text.length - 1] >= 0x80;
}

// A title in capitals above its credits has the shape of a speech, by someone who never speaks
// again.
static bool is_title(const RowList *rows, size_t index, const Map *speeches, bool has_headings) {
    if (map_find(speeches, rows->items[index].text)->number > 1) {
        return false;
    }
    size_t next = index + 1;
    while (next < rows->count &&
           (rows->items[next].kind == ROW_DIRECTION || rows->items[next].kind == ROW_NOTE)) {
        next++;
    }
    if (next == rows->count || rows->items[next].kind != ROW_WORDS) {
        return true;
    }
    Str words = rows->items[next].text;
    return words.length > 0 && !ends_like_a_sentence(words) && (has_headings || is_credit(words));
}

// The title page is all that comes before the first speech, but for that speech's own section.
static void mark_title_page(Arena *arena, RowList *rows) {
    Map speeches = {.arena = arena};
    size_t last_heading = 0;
    for (size_t i = 0; i < rows->count; i++) {
        if (rows->items[i].kind == ROW_NAME) {
            map_insert(&speeches, rows->items[i].text, NULL)->number++;
        }
        last_heading = rows->items[i].kind == ROW_HEADING ? i + 1 : last_heading;
    }
    size_t end = 0;
    bool in_section = false;
    for (size_t i = 0; i < rows->count && rows->items[i].kind != ROW_BRANCH; i++) {
        RowKind kind = rows->items[i].kind;
        if (kind == ROW_NAME && (in_section || !is_title(rows, i, &speeches, last_heading > i))) {
            break;
        }
        in_section = in_section || kind == ROW_HEADING;
        end = kind == ROW_HEADING || (!in_section && kind != ROW_NOTE) ? i + !in_section : end;
    }
    for (size_t i = 0; i < end; i++) {
        if (rows->items[i].kind != ROW_BLANK && rows->items[i].kind != ROW_NOTE) {
            rows->items[i].kind = ROW_TITLE;
        }
    }
}

static Node *open_section(Screenplay *play) {
    Reader *reader = play->reader;
    if (!play->conversation) {
        play->conversation = reader_conversation(reader, play->heading.text, play->heading.span);
        reader_tally(reader, "sections", 1);
        reader_take_comments(reader, node_before(play->conversation), &play->comments);
    }
    return play->conversation;
}

static void attach_notes(Screenplay *play, Node *node) {
    Buffer notes = {.arena = play->reader->arena};
    for (size_t i = 0; i < play->notes.count; i++) {
        buffer_printf(&notes, STR_FMT "\n", STR_ARG(play->notes.items[i].text));
    }
    reader_note(play->reader, node, buffer_str(&notes));
    play->notes.count = 0;
}

static void attach_directions(Screenplay *play, Node *line) {
    StrList *directions = &play->directions;
    Str joined = str_join(play->reader->arena, directions->items, directions->count, STR(", "));
    reader_direction(play->reader, line, joined);
    directions->count = 0;
}

static void end_line(Screenplay *play) {
    Reader *reader = play->reader;
    if (play->words.count == 0) {
        return;
    }
    Str speaker = reader_speaker(reader, play->name.text, play->name.span);
    Str text = str_join(reader->arena, play->words.items, play->words.count, STR(" "));
    Node *section = open_section(play);
    if (play->choice && !play->choice->body) {
        reader_make_player(reader, speaker);
        if (!node_part(play->choice, PART_TEXT)) {
            node_add(play->choice, PART_TEXT, node_new_text(reader->arena, text, play->words_span));
        }
    }
    Node *parent = play->choice ? play->choice : section;
    play->last_line = node_append_line(reader->arena, parent, speaker, text, play->words_span);
    attach_directions(play, play->last_line);
    attach_notes(play, play->last_line);
    reader_tally(reader, "lines", 1);
    play->words.count = 0;
    play->has_spoken = true;
}

static void keep_as_note(Screenplay *play, Row row, const char *problem, const char *fix) {
    Diagnostic *added = reader_report(play->reader, &reader_not_carried, row.span,
                                      "%s, so it is kept only as a note", problem);
    diagnostics_set_fix(play->reader->diagnostics, added, "%s", fix);
    LIST_PUSH(play->reader->arena, &play->notes, row);
}

static void end_speech(Screenplay *play) {
    end_line(play);
    if (play->name.kind == ROW_NAME && !play->has_spoken) {
        Row row = play->name;
        for (size_t i = 0; i < play->directions.count; i++) {
            row.text = str_format(play->reader->arena, STR_FMT " (" STR_FMT ")", STR_ARG(row.text),
                                  STR_ARG(play->directions.items[i]));
        }
        keep_as_note(play, row, "this name has no words under it",
                     "write the speech on the next line, or put this between << and >>");
    } else if (play->directions.count > 0) {
        attach_directions(play, play->last_line);
    }
    play->directions.count = 0;
    play->name = (Row){0};
    play->has_spoken = false;
}

static void end_branch(Screenplay *play) {
    end_speech(play);
    if (play->choice && !node_part(play->choice, PART_TEXT)) {
        Span span = play->choice->span;
        reader_report(play->reader, &reader_malformed, span, "this branch has no caption or line");
        node_add(play->choice, PART_TEXT, node_new_text(play->reader->arena, STR("…"), span));
    }
    play->choice = NULL;
}

static void end_section(Screenplay *play) {
    end_branch(play);
    if (play->conversation) {
        // With no next line, the last one is the nearest.
        attach_notes(play, play->last_line ? play->last_line : play->conversation);
    } else if (play->heading.kind == ROW_HEADING) {
        LIST_PUSH(play->reader->arena, &play->comments, play->heading.text);
    }
    play->conversation = NULL;
    play->last_line = NULL;
}

static void start_branch(Screenplay *play, Row row) {
    Reader *reader = play->reader;
    int64_t expected = play->choice ? play->branch_number + 1 : 1;
    end_branch(play);
    Node *section = open_section(play);
    if (row.number == 1) {
        node_append(reader->arena, section, NODE_MENU, row.span);
    } else if (row.number != expected) {
        reader_report(reader, &reader_malformed, row.span,
                      "this branch is numbered %lld, but it is number %lld of its menu",
                      (long long)row.number, (long long)expected);
    }
    play->choice = row.text.length > 0 ? reader_choice(reader, section, row.text, row.span)
                                       : node_append(reader->arena, section, NODE_CHOICE, row.span);
    play->branch_number = row.number == 1 ? 1 : expected;
    play->has_menu = true;
    reader_tally(reader, "choices", 1);
}

static void read_prose(Screenplay *play, size_t index) {
    Row row = play->rows.items[index];
    if (index > 0 && play->rows.items[index - 1].kind == ROW_PROSE) {
        LIST_PUSH(play->reader->arena, &play->notes, row);
    } else {
        keep_as_note(play, row, "nobody speaks this paragraph",
                     "put a name in capitals above it, or put it between << and >>");
    }
}

static void read_row(Screenplay *play, size_t index) {
    Arena *arena = play->reader->arena;
    Row row = play->rows.items[index];
    switch (row.kind) {
    case ROW_BLANK:
        end_speech(play);
        break;
    case ROW_HEADING:
        end_section(play);
        play->heading = row;
        break;
    case ROW_BRANCH:
        start_branch(play, row);
        break;
    case ROW_NOTE:
        if (index + 1 == play->rows.count || play->rows.items[index + 1].kind != ROW_WORDS) {
            end_line(play);
        }
        LIST_PUSH(arena, &play->notes, row);
        break;
    case ROW_NAME:
        end_speech(play);
        play->name = row;
        break;
    case ROW_DIRECTION:
        end_line(play);
        LIST_PUSH(arena, &play->directions, str_replace(arena, row.text, STR("’"), STR("'")));
        break;
    case ROW_WORDS:
        play->words_span = play->words.count ? span_join(play->words_span, row.span) : row.span;
        LIST_PUSH(arena, &play->words, row.text);
        break;
    case ROW_PROSE:
        read_prose(play, index);
        break;
    case ROW_TITLE:
        LIST_PUSH(arena, &play->comments, row.text);
        break;
    }
}

void screenplay_read(Reader *reader) {
    Span top = {reader->source, 0, 0};
    Screenplay play = {.reader = reader,
                       .rows = screenplay_rows(reader->arena, reader->source, reader),
                       .heading = {.text = path_stem(reader->source->path), .span = top}};
    mark_title_page(reader->arena, &play.rows);
    for (size_t i = 0; i < play.rows.count; i++) {
        read_row(&play, i);
    }
    end_section(&play);
    if (!reader->file->body) {
        reader_report(reader, &reader_not_carried, top, "nobody speaks in this screenplay");
    } else if (play.notes.count > 0) {
        reader_report(reader, &reader_not_carried, play.notes.items[0].span,
                      "no line follows this note, so it is left out");
    }
    if (play.has_menu) {
        reader_need_player(reader, top);
    }
}

bool screenplay_recognise(Str text) {
    Arena *arena = arena_create();
    RowList rows = screenplay_rows(arena, source_from_text(arena, "", text), NULL);
    bool found = false;
    for (size_t i = 0; i < rows.count; i++) {
        found = found || rows.items[i].kind == ROW_WORDS || rows.items[i].kind == ROW_BRANCH;
    }
    arena_destroy(arena);
    return found;
}
