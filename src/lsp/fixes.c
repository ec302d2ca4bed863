// Edits that the editor can offer: quick fixes, and formatting.
#include "lsp/session.h"

#include "analysis/checks.h"
#include "script/print.h"

enum { FIX_LIMIT = 50 };

// The start of a new fact, going by what it is set to or compared with.
static const char *guess_start(const Node *use) {
    static const char *const zeros[] = {
        [TYPE_UNKNOWN] = "false", [TYPE_BOOL] = "false",  [TYPE_NUMBER] = "0",
        [TYPE_TEXT] = "\"\"",     [TYPE_ENTITY] = "none", [TYPE_ENUM] = "false"};
    const Node *around = use->parent;
    if (use->part == PART_TIME || (around->kind == NODE_UNARY && around->form == OPERATOR_NEGATE)) {
        return "0";
    }
    if (around->kind == NODE_PLACEHOLDER) {
        return around->form == PLACEHOLDER_PLURAL || around->form == PLACEHOLDER_ORDINAL ? "0"
                                                                                         : "\"\"";
    }
    bool has_partner = around->kind == NODE_SET || around->kind == NODE_HOLD ||
                       around->kind == NODE_BINARY || around->kind == NODE_IN;
    for (const Node *part = around->parts; has_partner && part; part = part->next) {
        if (part != use && part->type != TYPE_UNKNOWN) {
            return zeros[part->type];
        }
    }
    return "false";
}

// "(a: number, b: text)", from the arguments that are given.
static const char *guess_parameters(Arena *arena, const Node *call) {
    Buffer out = {.arena = arena};
    size_t count = 0;
    buffer_add_char(&out, '(');
    for (const Node *each = node_part(call, PART_ARGUMENT); each; each = node_next_part(each)) {
        bool is_plain = each->type != TYPE_UNKNOWN && each->type != TYPE_ENUM;
        count++;
        buffer_printf(&out, "%svalue%zu: %s", count > 1 ? ", " : "", count,
                      syntax_type_word(is_plain ? each->type : TYPE_TEXT));
    }
    buffer_add_char(&out, ')');
    return out.data;
}

static Str declare_member(Arena *arena, const Node *member, const char *name) {
    const Symbol *owner = node_part(member, PART_OWNER)->symbol;
    if (owner && owner->sort == SYMBOL_CONVERSATION) {
        return STR("");
    }
    Str holder = owner && owner->sort == SYMBOL_BOARD ? owner->name : STR("any");
    return str_format(arena, "fact " STR_FMT ".%s = %s", STR_ARG(holder), name,
                      guess_start(member));
}

// The declaration that the place of an unknown name calls for; or nothing.
static Str declaration_for(Arena *arena, const Node *use) {
    const Node *around = use->parent;
    const char *name = str_to_c(arena, use->text);
    if (use->part == PART_SPEAKER || use->part == PART_FROM || use->part == PART_TO ||
        around->kind == NODE_GOAL) {
        return str_format(arena, "cast %s", name);
    }
    if (use->part == PART_EVENT || use->part == PART_OWNER || use->part == PART_TYPE ||
        (around->kind == NODE_OPTION && around->form == OPTION_KIND)) {
        const char *word = use->part == PART_OWNER ? "thing" : "kind";
        return str_format(arena, "%s %s", use->part == PART_EVENT ? "event" : word, name);
    }
    if (around->kind == NODE_MEMBER) {
        return declare_member(arena, around, name);
    }
    if (around->kind == NODE_APPLY && use->part == PART_NAME) {
        return str_format(arena, "query %s%s: bool", name, guess_parameters(arena, around));
    }
    switch (use->part == PART_TARGET || use->part == PART_NAME ? around->kind : NODE_SET) {
    case NODE_DO:
        return str_format(arena, "command %s%s", name, guess_parameters(arena, around));
    case NODE_ACT:
    case NODE_NEEDS:
        return str_format(arena, "action %s%s", name, guess_parameters(arena, around));
    case NODE_GOTO:
    case NODE_CALL:
    case NODE_START_AT:
        return str_format(arena, "conversation %s\n    return", name);
    case NODE_RESET:
        return str_format(arena, "board %s", name);
    case NODE_SET:
    case NODE_HOLD:
        return str_format(arena, "fact %s = %s", name, guess_start(use));
    default:
        return STR("");
    }
}

// One line joins the last of its kind, or else the declarations that open the file. A block goes
// below the place that needs it.
static Edit insertion_of(Arena *arena, const Node *use, Str declaration) {
    const Node *top = node_declaration(use);
    Str word = str_slice(declaration, 0, str_span_until(declaration, " "));
    if (str_is(word, "conversation") || str_is(word, "action")) {
        return edit_insert_after(arena, top, str_format(arena, "\n%s\n", declaration.data));
    }
    const Node *opening = NULL;
    const Node *alike = NULL;
    for (const Node *row = top->parent->body; row; row = row->next) {
        opening = row->kind < NODE_RULE && node_before(row) == opening ? row : opening;
        alike = str_is(word, node_keyword(row->kind)) ? row : alike;
    }
    if (alike || opening) {
        return edit_insert_after(arena, alike ? alike : opening,
                                 str_concat(arena, declaration, STR("\n")));
    }
    return edit_insert_before(arena, top->parent->body,
                              str_concat(arena, declaration, STR("\n\n")));
}

static void add_fix(const Request *request, json_t *fixes, const Diagnostic *diagnostic, Str title,
                    Edit edit) {
    json_array_append_new(fixes,
                          json_pack("{sosss[o]so}", "title", json_from_str(title), "kind",
                                    "quickfix", "diagnostics",
                                    publish_describe(request->arena, request->session, diagnostic),
                                    "edit", places_edits(request, &edit, 1)));
}

static void offer_for(const Request *request, json_t *fixes, const Diagnostic *diagnostic) {
    Arena *arena = request->arena;
    const Node *node = node_at(request->file->tree, diagnostic->span.start);
    if (diagnostic->replacement.data) {
        add_fix(request, fixes, diagnostic,
                str_format(arena, "Change to `" STR_FMT "`", STR_ARG(diagnostic->replacement)),
                (Edit){diagnostic->span, diagnostic->replacement});
    }
    if (node && node->kind == NODE_NAME && !node->symbol && syntax_is_name(node->text) &&
        strcmp(diagnostic->code, "unknown-name") == 0) {
        Str declaration = declaration_for(arena, node);
        if (declaration.length > 0) {
            Str first = str_slice(declaration, 0, str_span_until(declaration, "\n"));
            add_fix(request, fixes, diagnostic,
                    str_format(arena, "Declare `" STR_FMT "`", STR_ARG(first)),
                    insertion_of(arena, node, declaration));
        }
    }
    if (node && checks_can_allow(diagnostic->code)) {
        Str comment = str_format(arena, "// allow: %s\n", diagnostic->code);
        add_fix(request, fixes, diagnostic, str_format(arena, "Allow `%s` here", diagnostic->code),
                edit_insert_before(arena, node_row(node), comment));
    }
}

json_t *fixes_offer(Request *request) {
    const Source *source = request->file->source;
    const json_t *range = json_object_get(request->parameters, "range");
    uint32_t end = places_offset(source, json_object_get(range, "end"));
    json_t *fixes = json_array();
    const Diagnostics *diagnostics = &request->project->diagnostics;
    for (size_t i = 0; i < diagnostics->count && json_array_size(fixes) < FIX_LIMIT; i++) {
        Span span = diagnostics->items[i]->span;
        if (span.source == source && span.start <= end && span.end >= request->offset) {
            offer_for(request, fixes, diagnostics->items[i]);
        }
    }
    return fixes;
}

// As `wilco fmt` does. The one edit covers only the lines that change, so the cursor stays put.
json_t *fixes_format(Request *request) {
    const Source *source = request->file->source;
    if (request->file->has_syntax_errors) {
        return NULL;
    }
    Str old = source->text;
    Str text = str_replace(request->arena, script_print(request->arena, request->file->tree, 0, 0),
                           STR("\n"), source->newline);
    if (str_equal(old, text)) {
        return json_array();
    }
    size_t shorter = old.length < text.length ? old.length : text.length;
    size_t start = 0;
    size_t kept = 0;
    for (size_t i = 0; i < shorter && old.data[i] == text.data[i]; i++) {
        start = old.data[i] == '\n' ? i + 1 : start;
    }
    for (size_t i = 1;
         start + i <= shorter && old.data[old.length - i] == text.data[text.length - i]; i++) {
        kept = old.data[old.length - i] == '\n' ? i - 1 : kept;
    }
    Span span = {source, (uint32_t)start, (uint32_t)(old.length - kept)};
    return json_pack("[{soso}]", "range", places_range(span), "newText",
                     json_from_str(str_slice(text, start, text.length - kept)));
}
