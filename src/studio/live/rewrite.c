// Edits to the speaker, text, direction, notes and tags of one line.
#include "studio/live/rewrite.h"

#include "base/unicode.h"
#include "script/parse.h"
#include "script/print.h"
#include "script/words.h"

static const DiagnosticKind bad_field = {"bad-field", SEVERITY_ERROR,
                                         "A line cannot hold what was typed."};

static void refuse(Diagnostics *diagnostics, const char *message) {
    diagnostics_add_for_file(diagnostics, &bad_field, NULL, "%s", message);
}

// Trims each line and joins them with `separator`. Other control characters become spaces.
static Str tidy_lines(Arena *arena, Str text, Str separator) {
    Buffer out = {.arena = arena};
    text = str_trim(text);
    for (Str line; str_next_line(&text, &line);) {
        buffer_add(&out, out.length > 0 ? separator : STR(""));
        line = words_trim(line);
        for (size_t i = 0; i < line.length; i++) {
            bool is_control = (unsigned char)line.data[i] < ' ' && line.data[i] != '\t';
            buffer_add_char(&out, (char)(is_control ? ' ' : line.data[i]));
        }
    }
    return words_trim(buffer_str(&out));
}

Str rewrite_on_one_line(Arena *arena, Str text) {
    return tidy_lines(arena, text, STR("\\n"));
}

static Str tidy_text(Arena *arena, const Story *story, const Row *row, Str typed,
                     Diagnostics *diagnostics) {
    const Source *source = source_from_text(arena, "", rewrite_on_one_line(arena, typed));
    size_t errors = diagnostics->error_count;
    Node *text = script_parse_text(arena, source->text, span_of(source, source->text), diagnostics);
    if (source->text.length == 0) {
        refuse(diagnostics, "a line needs some text; to be rid of it, delete it");
    } else if (diagnostics->error_count == errors) {
        story_bind_text(arena, story, row->line.piece, text, diagnostics);
    }
    for (const Node *node = text; node != NULL; node = node_walk(node, text)) {
        if (node->kind == NODE_PLACEHOLDER && row->line.piece->kind == PIECE_PHRASE) {
            refuse(diagnostics, "a phrase cannot hold a {placeholder}; for a brace, write `\\{`");
        } else if (node->kind == NODE_NAME && node->symbol != NULL &&
                   node->symbol->sort == SYMBOL_BUILTIN && node->symbol->index == BUILTIN_SPEAKER) {
            refuse(diagnostics, "only a translation can use `speaker`");
        }
    }
    return script_print_inline(arena, text, 0);
}

static Str tidy_tags(Arena *arena, Str typed, Diagnostics *diagnostics) {
    Map seen = {.arena = arena};
    StrList tags = {0};
    for (Str tag; str_next_field(&typed, ' ', &tag);) {
        str_take_prefix(&tag, STR("#"));
        bool sound = tag.length > 0 && !str_starts_with(tag, STR("id:"));
        for (size_t offset = 0; sound && offset < tag.length;) {
            bool first = offset == 0;
            uint32_t next = unicode_next(tag, &offset);
            sound = first ? unicode_is_letter(next) : next > ' ' && !unicode_is_space(next);
        }
        bool is_new = false;
        map_insert(&seen, tag, &is_new);
        if (!sound) {
            diagnostics_add_for_file(diagnostics, &bad_field, NULL,
                                     "`" STR_FMT "` cannot be a tag: a tag starts with a letter, "
                                     "has no spaces, and is not `id:`",
                                     STR_ARG(tag));
        } else if (is_new) {
            LIST_PUSH(arena, &tags, tag);
        }
    }
    return str_join(arena, tags.items, tags.count, STR(" "));
}

static bool is_balanced(Str text) {
    ptrdiff_t depth = 0;
    for (size_t i = 0; i < text.length && depth >= 0; i++) {
        depth += (text.data[i] == '(') - (text.data[i] == ')');
    }
    return depth == 0;
}

Content rewrite_tidy(Arena *arena, const Story *story, const Row *row, const Content *typed,
                     Diagnostics *diagnostics) {
    Content content = row_content(row);
    if (typed->text.length > REWRITE_MAX_FIELD_BYTES ||
        typed->tags.length > REWRITE_MAX_FIELD_BYTES ||
        typed->direction.length > REWRITE_MAX_FIELD_BYTES ||
        typed->notes.length > REWRITE_MAX_FIELD_BYTES) {
        refuse(diagnostics, "text, direction, notes and tags may each have at most 16 KiB");
        return content;
    }
    if (!str_equal(typed->text, content.text)) {
        content.text = tidy_text(arena, story, row, typed->text, diagnostics);
    }
    if (!str_equal(typed->notes, content.notes)) {
        content.notes = tidy_lines(arena, typed->notes, STR("\n"));
    }
    if (!str_equal(typed->tags, content.tags)) {
        content.tags = tidy_tags(arena, typed->tags, diagnostics);
    }
    content.direction = tidy_lines(arena, typed->direction, STR(" "));
    PieceKind kind = row->line.piece->kind;
    if (kind == PIECE_LINE && !str_equal(typed->speaker, content.speaker)) {
        const Symbol *cast = story_find_speaker(story, typed->speaker);
        content.speaker =
            cast != NULL && (cast->flags & SYMBOL_SPEAKS) ? cast->name : content.speaker;
    }
    if (content.direction.length > 0 && kind != PIECE_LINE) {
        refuse(diagnostics, "only a spoken line has a direction; use its notes");
    } else if (!is_balanced(content.direction)) {
        refuse(diagnostics, "each ( in a direction needs its )");
    }
    if (content.tags.length > 0 && kind == PIECE_PHRASE) {
        refuse(diagnostics, "a phrase cannot have tags");
    }
    return content;
}

Content rewrite_read(Arena *arena, const Node *node) {
    const Node *direction = node_part(node, PART_DIRECTION);
    Buffer tags = {.arena = arena};
    for (const Node *tag = node_part(node, PART_TAG); tag != NULL; tag = node_next_part(tag)) {
        buffer_add_repeated(&tags, ' ', tags.length > 0);
        buffer_add(&tags, tag->text);
    }
    return (Content){.text = script_print_inline(arena, node_part(node, PART_TEXT), 0),
                     .direction = direction != NULL ? direction->text : STR(""),
                     .notes = node_notes(arena, node),
                     .tags = buffer_str(&tags)};
}

// ---- Edits

typedef struct Rewriter {
    Arena *arena;
    const Node *node;
    const Source *source;
    EditList *edits;
} Rewriter;

static void put(const Rewriter *rewriter, uint32_t start, uint32_t end, Str text) {
    LIST_PUSH(rewriter->arena, rewriter->edits, (Edit){{rewriter->source, start, end}, text});
}

static uint32_t before_spaces(const Rewriter *rewriter, uint32_t offset) {
    for (size_t length = 1; length > 0; offset -= (uint32_t)length) {
        length = words_last_space_length(str_slice(rewriter->source->text, 0, offset));
    }
    return offset;
}

// The printer knows what text must escape where it stands, such as a final #word. So this prints a
// bare line of the same kind that holds the text, and takes that part of it.
static Str escaped_text(const Rewriter *rewriter, Str text) {
    Arena *arena = rewriter->arena;
    Diagnostics ignored = {.arena = arena};
    Node *bare = node_new(arena, rewriter->node->kind, (Span){0});
    bool is_phrase = bare->kind == NODE_PHRASE;
    if (bare->kind == NODE_LINE || is_phrase) {
        node_add_name(arena, bare, is_phrase ? PART_NAME : PART_SPEAKER, STR("x"));
    }
    node_add(bare, PART_TEXT, script_parse_text(arena, text, (Span){0}, &ignored));
    Str printed = script_print_inline(arena, bare, 0);
    return str_skip(printed,
                    is_phrase ? str_find_char(printed, '"') : str_find_char(printed, ' ') + 1);
}

static void change_direction(const Rewriter *rewriter, Str direction) {
    const Node *old = node_part(rewriter->node, PART_DIRECTION);
    Str written = str_format(rewriter->arena, " (" STR_FMT ")", STR_ARG(direction));
    if (old == NULL) {
        uint32_t colon =
            before_spaces(rewriter, node_part(rewriter->node, PART_TEXT)->span.start) - 1;
        put(rewriter, colon, colon, written);
    } else if (direction.length == 0) {
        put(rewriter, before_spaces(rewriter, old->span.start), old->span.end, STR(""));
    } else {
        put(rewriter, old->span.start, old->span.end, str_skip(written, 1));
    }
}

// Keeps the tags that are still wanted and still in order, and adds the rest after them.
static void change_tags(const Rewriter *rewriter, Str wanted) {
    uint32_t end = node_part(rewriter->node, PART_TEXT)->span.end;
    for (const Node *tag = node_part(rewriter->node, PART_TAG); tag; tag = node_next_part(tag)) {
        Str next;
        Str rest;
        str_cut(wanted, ' ', &next, &rest);
        if (str_equal(tag->text, next)) {
            wanted = rest;
            end = tag->span.end;
        } else {
            put(rewriter, before_spaces(rewriter, tag->span.start), tag->span.end, STR(""));
        }
    }
    for (Str tag; str_next_field(&wanted, ' ', &tag);) {
        put(rewriter, end, end, str_concat(rewriter->arena, STR(" #"), tag));
    }
}

static void change_notes(const Rewriter *rewriter, Str notes) {
    const Source *source = rewriter->source;
    for (const Comment *comment = rewriter->node->comments; comment; comment = comment->next) {
        if (comment->kind == COMMENT_NOTE) {
            uint32_t number = source_line_number(source, comment->span.start);
            put(rewriter, source->line_starts[number - 1], source->line_starts[number], STR(""));
        }
    }
    uint32_t start = rewriter->node->span.start;
    uint32_t line_start = source->line_starts[source_line_number(source, start) - 1];
    Str margin = str_slice(source->text, line_start, start);
    for (Str note; str_next_line(&notes, &note);) {
        put(rewriter, line_start, line_start,
            str_format(rewriter->arena, STR_FMT "///%s" STR_FMT STR_FMT, STR_ARG(margin),
                       note.length > 0 ? " " : "", STR_ARG(note), STR_ARG(source->newline)));
    }
}

void rewrite_line(Arena *arena, const Row *row, const Node *node, const Content *content,
                  EditList *edits) {
    Rewriter rewriter = {arena, node, node->span.source, edits};
    const Line *old = &row->line;
    if (!str_equal(content->notes, old->notes)) {
        change_notes(&rewriter, content->notes);
    }
    if (!str_equal(content->speaker, old->speaker)) {
        Span span = node_part(node, PART_SPEAKER)->span;
        put(&rewriter, span.start, span.end, content->speaker);
    }
    if (!str_equal(content->direction, old->direction)) {
        change_direction(&rewriter, content->direction);
    }
    if (!str_equal(content->text, old->text)) {
        Span span = node_part(node, PART_TEXT)->span;
        put(&rewriter, span.start, span.end, escaped_text(&rewriter, content->text));
    }
    if (!str_equal(content->tags, old->tags)) {
        change_tags(&rewriter, content->tags);
    }
    if (node->kind != NODE_PHRASE && node_option(node, OPTION_ID) == NULL) {
        LIST_PUSH(arena, edits, edit_add_id(arena, node, old->id));
    }
}
