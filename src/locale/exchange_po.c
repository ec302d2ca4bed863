// PO files for a translator's editor: in story order, with today's source and each line's context.
#include "catalog/po.h"
#include "locale/exchange.h"

// An editor shows a stale translation as one that needs work, with what has changed.
static void write_unit(const Export *export, const Outgoing *unit) {
    Outgoing shown = *unit;
    shown.context[CONTEXT_OLD_SOURCE] = (Str){0};
    po_write_comment(export->out, ' ', unit->comment);
    exchange_print_context(export->out, "#. ", shown.context, CONTEXT_FIELD_COUNT);
    po_write_entry(export->out, &(PoEntry){.context = unit->line->id,
                                           .source = unit->line->text,
                                           .text = unit->text,
                                           .previous_source = unit->context[CONTEXT_OLD_SOURCE],
                                           .has_context = true,
                                           .fuzzy = unit->state == TRANSLATION_DRAFT ||
                                                    unit->state == TRANSLATION_STALE});
}

bool exchange_write_po(const Export *export) {
    po_write_header(export->out, export->locales[0]->language, export->locales[0]->header);
    exchange_each(export, write_unit);
    return true;
}

static Revision find_revision(Str comments) {
    for (Str line; str_next_line(&comments, &line);) {
        line = str_trim(line);
        if (str_take_prefix(&line, STR("#. revision:"))) {
            return revision_read(line);
        }
    }
    return (Revision){0};
}

void exchange_read_po(Arena *arena, const char *path, Str bytes, IncomingList *units,
                      Diagnostics *diagnostics) {
    PoFile file;
    po_read(arena, path, bytes, &exchange_unreadable, &file, diagnostics);
    Str language = po_header_field(file.header.text, "Language");
    LIST_RESERVE(arena, units, units->count + file.count);
    for (size_t i = 0; i < file.count; i++) {
        const PoEntry *entry = &file.entries[i];
        if (!entry->obsolete) {
            // Files with no contexts, as Godot has them, keep the key in the place of the source.
            LIST_PUSH(arena, units,
                      (Incoming){
                          .language = language,
                          .id = entry->has_context ? entry->context : entry->source,
                          .source = entry->has_context ? entry->source : (Str){0},
                          .text = entry->text,
                          .comment = po_comments(arena, entry->comments, ' '),
                          .revision = find_revision(entry->comments),
                          .verdict = entry->fuzzy ? VERDICT_DRAFT : VERDICT_APPROVED,
                          .span = entry->span,
                      });
        }
    }
}
