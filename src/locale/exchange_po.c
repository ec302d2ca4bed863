// PO files for a translator's editor: in story order, with today's source and each line's context.
#include "catalog/po.h"
#include "locale/exchange.h"

// An editor shows a stale translation as one that needs work, with what has changed.
static void write_unit(Buffer *out, Arena *scratch, const Outgoing *unit) {
    (void)scratch;
    Outgoing shown = *unit;
    shown.context[CONTEXT_OLD_SOURCE] = (Str){0};
    po_write_comment(out, ' ', unit->comment);
    exchange_print_context(out, "#. ", shown.context, CONTEXT_FIELD_COUNT);
    po_write_entry(out, &(PoEntry){.context = unit->line->id,
                                   .source = unit->line->text,
                                   .text = unit->text,
                                   .comments = unit->po_comments,
                                   .previous_source = unit->context[CONTEXT_OLD_SOURCE],
                                   .has_context = true,
                                   .fuzzy = unit->state == TRANSLATION_DRAFT ||
                                            unit->state == TRANSLATION_STALE});
}

bool exchange_write_po(const Export *export) {
    po_write_comment(export->out, ' ', export->locales[0]->preamble);
    po_write_header(export->out, export->locales[0]->language, export->locales[0]->header);
    exchange_each(export, write_unit);
    return true;
}

static void read_comments(Arena *arena, Str comments, Incoming *unit) {
    for (Str rest = comments, line; str_next_line(&rest, &line);) {
        line = str_trim(line);
        char mark = po_comment_mark(line);
        if (mark == ' ' && line.length > 0 && !unit->comment.data) {
            unit->comment = po_comments(arena, comments, mark);
        } else if (mark == ',' && !unit->flags.data) {
            unit->flags = po_comments(arena, comments, mark);
        } else if (str_take_prefix(&line, STR("#. revision:"))) {
            unit->revision = revision_read(line);
        }
    }
}

typedef struct Reader {
    Intake *intake;
    Str language;
} Reader;

static void read_entry(void *context, const PoEntry *entry) {
    Reader *reader = context;
    Intake *intake = reader->intake;
    if (po_is_header(entry)) {
        intake->header = str_copy(intake->arena, entry->text);
        intake->preamble = po_comments(intake->arena, entry->comments, ' ');
        reader->language = po_header_field(intake->header, "Language");
    } else if (!entry->obsolete) {
        // Files with no contexts, as Godot has them, keep the key in the place of the source.
        Incoming unit = {
            .language = reader->language,
            .id = entry->has_context ? entry->context : entry->source,
            .source = entry->has_context ? entry->source : (Str){0},
            .text = entry->text,
            .verdict = entry->fuzzy ? VERDICT_DRAFT : VERDICT_APPROVED,
            .span = entry->span,
        };
        read_comments(intake->scratch, entry->comments, &unit);
        intake->receive(intake, &unit);
    }
}

void exchange_read_po(Intake *intake, Str bytes) {
    PoReading reading = {intake->arena,       intake->scratch, &exchange_unreadable,
                         intake->diagnostics, read_entry,      &(Reader){intake}};
    po_read(&reading, intake->path, bytes);
}
