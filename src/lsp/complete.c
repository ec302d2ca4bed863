// Offers the words that can come next. It reads the line as text, since the line is seldom whole,
// and asks the story only for names.
#include "lsp/session.h"

#include "base/unicode.h"
#include "script/words.h"

enum {
    OFFER_LIMIT = 500, // Past this, the editor asks again as more is typed.
    ITEM_KEYWORD = 14,
};

#define SORT(name) (1U << SYMBOL_##name)
#define PLACES (SORT(CONVERSATION) | SORT(NODE))
#define OWNERS (SORT(ENTITY) | SORT(BOARD) | SORT(ROLE) | SORT(PARAMETER))
#define VALUES (OWNERS | SORT(FACT) | SORT(DEFINE) | SORT(PHRASE) | SORT(QUERY) | SORT(BUILTIN))

typedef struct Completion {
    const Request *request;
    const Story *story;
    const Node *top; // The declaration that the cursor is in, or NULL.
    Str line;        // From the line's first word to the word that is being typed.
    Str typed;       // That word, folded.
    Span span;       // And as it stands.
    json_t *items;
} Completion;

// Whether the typed letters come in the word, in order.
static bool matches(const Completion *completion, Str word) {
    Str folded =
        completion->typed.length ? unicode_fold_case(completion->request->arena, word) : word;
    size_t found = 0;
    for (size_t i = 0; i < folded.length && found < completion->typed.length; i++) {
        found += folded.data[i] == completion->typed.data[found];
    }
    return found == completion->typed.length;
}

static void offer(Completion *completion, Str word, const char *suffix, int kind, Str detail) {
    size_t count = json_array_size(completion->items);
    if (count == OFFER_LIMIT || !matches(completion, word)) {
        return;
    }
    Arena *arena = completion->request->arena;
    json_array_append_new(completion->items,
                          json_pack("{sosisosss{soso}}", "label", json_from_str(word), "kind", kind,
                                    "detail", json_from_str(detail), "sortText",
                                    str_format(arena, "%03zu", count).data, "textEdit", "range",
                                    places_range(completion->span), "newText",
                                    json_from_str(str_concat(arena, word, str_from(suffix)))));
}

// `words` are separated by commas.
static void offer_words(Completion *completion, const char *words) {
    Str rest = str_from(words);
    for (Str word; str_next_field(&rest, ',', &word);) {
        offer(completion, word, "", ITEM_KEYWORD, STR(""));
    }
}

static void offer_symbol(Completion *completion, const Symbol *symbol, const char *suffix) {
    enum {
        FUNCTION = 3,
        FIELD = 5,
        VARIABLE,
        CLASS,
        MODULE = 9,
        VALUE = 12,
        MEMBER = 20,
        CONSTANT,
        EVENT = 23
    };
    static const int kinds[SYMBOL_SORT_COUNT] = {
        VALUE,  CLASS,    MODULE,   VARIABLE, FIELD,  MEMBER,   CONSTANT, CONSTANT,
        EVENT,  FUNCTION, FUNCTION, MODULE,   MODULE, FUNCTION, FUNCTION, MODULE,
        MODULE, EVENT,    VARIABLE, VARIABLE, VALUE,  FUNCTION};
    const Node *row = symbol->declaration;
    bool has_line = row && !(symbol->flags & SYMBOL_UNDECLARED) && row->kind != NODE_NAME &&
                    !(node_enclosing(row, NODE_FILE)->flags & NODE_FOREIGN);
    offer(completion, symbol->name, suffix, kinds[symbol->sort],
          has_line ? span_text(row->span) : str_from(story_sort_word(symbol->sort)));
}

static void offer_members(Completion *completion, const Symbol *owner) {
    for (size_t i = 0; owner && i < owner->members.count; i++) {
        offer_symbol(completion, owner->members.items[i], "");
    }
}

static bool is_in_sight(const Completion *completion, const Symbol *symbol) {
    const Node *top = completion->top;
    if (symbol->sort == SYMBOL_BUILTIN) {
        bool has_self = top && top->kind >= NODE_ACTION;
        return symbol->index != BUILTIN_SPEAKER && (symbol->index != BUILTIN_SELF || has_self);
    }
    if (symbol->sort == SYMBOL_ROLE) {
        const Node *role = top ? top->body : NULL;
        while (role && role->symbol != symbol) {
            role = role->next;
        }
        return role || (top && top->kind == NODE_CONVERSATION);
    }
    // What has an owner is reached through it; but an entity's owner is only its kind.
    return !symbol->owner || symbol->sort <= SYMBOL_KIND || (top && symbol->owner == top->symbol);
}

static void offer_sorts(Completion *completion, unsigned sorts) {
    // The nearest come first: parameters and roles before facts, and nodes before conversations.
    static const SymbolSort order[] = {
        SYMBOL_PARAMETER, SYMBOL_ROLE,   SYMBOL_NODE,    SYMBOL_STORY,        SYMBOL_FACT,
        SYMBOL_DEFINE,    SYMBOL_ENTITY, SYMBOL_KIND,    SYMBOL_BOARD,        SYMBOL_ENTITY_FACT,
        SYMBOL_EVENT,     SYMBOL_ACTION, SYMBOL_COMMAND, SYMBOL_CONVERSATION, SYMBOL_TASK,
        SYMBOL_QUERY,     SYMBOL_PHRASE, SYMBOL_BUILTIN};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        const SymbolList *symbols = &completion->story->symbols[order[i]];
        for (size_t j = 0; (sorts & 1U << order[i]) && j < symbols->count; j++) {
            if (is_in_sight(completion, symbols->items[j])) {
                offer_symbol(completion, symbols->items[j], "");
            }
        }
    }
}

static void offer_line_ids(Completion *completion) {
    for (size_t i = 0; i < completion->story->pieces.count; i++) {
        const Piece *piece = &completion->story->pieces.items[i];
        if (piece->kind == PIECE_LINE && node_option(piece->node, OPTION_ID)) {
            offer(completion, piece->id, "", ITEM_KEYWORD, span_text(piece->text->span));
        }
    }
}

// The name that ends `text`, which may be empty.
static Str last_name(Str text) {
    size_t start = 0;
    for (size_t at = 0; at < text.length;) {
        uint32_t character = unicode_next(text, &at);
        bool is_of_name = character == '_' || unicode_is_letter(character) ||
                          unicode_is_digit(character) || unicode_is_mark(character);
        start = is_of_name ? start : at;
    }
    return str_skip(text, start);
}

static Str without_last(Str text, size_t count) {
    return str_trim_end(str_slice(text, 0, text.length - count));
}

static void complete_member(Completion *completion) {
    Str owner = last_name(without_last(completion->line, 1));
    const Symbol *holder = story_find(completion->story, SYMBOL_BOARD, owner);
    holder = holder ? holder : story_find(completion->story, SYMBOL_CONVERSATION, owner);
    offer_members(completion, holder);
    if (!holder && owner.length > 0 && (owner.data[0] < '0' || owner.data[0] > '9')) {
        offer_sorts(completion, SORT(ENTITY_FACT));
        offer_words(completion, "silence");
    }
}

// After `mood ==`, the values of `mood`.
static void offer_enum_values(Completion *completion, Str before) {
    size_t length = before.length;
    while (before.length > 0 && strchr("=!<>", before.data[before.length - 1])) {
        before = without_last(before, 1);
    }
    Str name = last_name(before);
    Str rest = str_slice(before, 0, before.length - name.length);
    const Symbol *fact = NULL;
    if (str_ends_with(rest, STR("."))) {
        Str owner = last_name(without_last(rest, 1));
        fact = story_find(completion->story, SYMBOL_FACT,
                          (Str){owner.data, (size_t)(name.data - owner.data) + name.length});
        fact = fact ? fact : story_find(completion->story, SYMBOL_ENTITY_FACT, name);
    } else {
        fact = story_find(completion->story, SYMBOL_FACT, name);
    }
    offer_members(completion, fact && before.length < length ? fact->enumeration : NULL);
}

static void complete_after_word(Completion *completion) {
    static const struct {
        const char *before;
        unsigned sorts;
        const char *words;
    } leads[] = {
        {"on", SORT(EVENT), ""},
        {"raise", SORT(EVENT), ""},
        {"offer", SORT(EVENT), ""},
        {"wait for", SORT(EVENT), ""},
        {"wait", 0, "until,for"},
        {"promise", 0, "always,possible"},
        {"goto", PLACES | SORT(STORY), ""},
        {"call", PLACES | SORT(TASK), ""},
        {"start at", PLACES, ""},
        {"visits(", PLACES, ""},
        {"act", SORT(ACTION), ""},
        {"by", SORT(ACTION) | SORT(TASK), ""},
        {"do", SORT(COMMAND), ""},
        {"is", SORT(KIND), ""},
        {"[kind", SORT(KIND), ""},
        {", kind", SORT(KIND), ""},
        {"for", SORT(ENTITY) | SORT(KIND), ""},
        {"from", SORT(ENTITY) | SORT(KIND) | SORT(ROLE), "sender,target,anyone,everyone"},
        {"to", SORT(ENTITY) | SORT(KIND) | SORT(ROLE), "sender,target"},
        {"set", OWNERS | SORT(FACT), "sender,target,self"},
        {"hold", OWNERS | SORT(FACT), "sender,target,self"},
        {"reset", SORT(BOARD) | SORT(ENTITY), "world"},
    };
    Str line = str_trim_end(completion->line);
    for (size_t i = 0; i < COUNT_OF(leads); i++) {
        Str lead = str_from(leads[i].before);
        if (str_ends_with(line, lead) && last_name(line).length <= lead.length) {
            offer_sorts(completion, leads[i].sorts);
            offer_words(completion, leads[i].words);
            return;
        }
    }
    Str last = last_name(line);
    if (str_is(line, "reuse") || str_ends_with(line, STR("heard("))) {
        offer_line_ids(completion);
    } else if (str_ends_with(line, STR(":"))) {
        bool is_role = str_starts_with(line, STR("role "));
        offer_sorts(completion, is_role ? SORT(KIND) : 0);
        offer_words(completion, is_role ? "" : "bool,number,text,entity");
    } else if (!completion->top && last.length == line.length && !str_is(last, "when")) {
        return; // A new name is being made up.
    } else if (last.length > 0 && !words_is_operator(last) && last.length < line.length &&
               !str_is(last, "if") && !str_is(last, "until") && !str_is(last, "when") &&
               !str_is(last, "always") && !str_is(last, "possible")) {
        offer_words(completion, "and,or,if,from,to,is,in");
    } else {
        offer_enum_values(completion, line);
        offer_sorts(completion, VALUES);
        offer_words(completion, "not,true,false,none");
    }
}

static void complete_first_word(Completion *completion) {
    for (int kind = NODE_CAST; kind <= NODE_ELSE; kind++) {
        bool has_word = kind != NODE_LINE && kind != NODE_MENU && kind != NODE_CHOICE;
        if (has_word && (kind <= NODE_GOAL) == !completion->top) {
            offer_words(completion, node_keyword(kind));
        }
    }
    const SymbolList *entities = &completion->story->symbols[SYMBOL_ENTITY];
    for (size_t i = 0; completion->top && i < entities->count; i++) {
        if (entities->items[i]->flags & SYMBOL_SPEAKS) {
            offer_symbol(completion, entities->items[i], ": ");
        }
    }
}

// What kind of row a line is, by how it begins.
static NodeKind kind_of(Str line) {
    NodeKind found = str_starts_with(line, STR("*")) ? NODE_CHOICE : NODE_LINE;
    for (int kind = NODE_CAST; kind <= NODE_ELSE; kind++) {
        Str rest = line;
        if (str_take_prefix(&rest, str_from(node_keyword(kind))) &&
            str_starts_with(rest, STR(" "))) {
            found = kind;
        }
    }
    return found;
}

// Where the spoken text or the caption of a line starts; or STR_NOT_FOUND.
static size_t text_start(Str line, NodeKind kind) {
    if (kind == NODE_CHOICE) {
        bool has_options = str_starts_with(str_trim_start(str_skip(line, 1)), STR("["));
        return has_options ? str_find_char(line, ']') : 0;
    }
    if (kind == NODE_LINE) {
        return str_find(line, STR(": "));
    }
    return kind == NODE_CAPTION ? 0 : STR_NOT_FOUND;
}

static bool is_open(Str text, char opener, char closer) {
    size_t at = str_find_last_char(text, opener);
    return at != STR_NOT_FOUND && str_find_char(str_skip(text, at), closer) == STR_NOT_FOUND;
}

static bool is_in_string_or_comment(Str line) {
    bool in_string = false;
    for (size_t i = 0; i < line.length; i++) {
        if (!in_string && str_starts_with(str_skip(line, i), STR("//"))) {
            return true;
        }
        in_string ^= line.data[i] == '"';
        i += line.data[i] == '\\';
    }
    return in_string;
}

static void complete(Completion *completion) {
    Str line = completion->line;
    NodeKind kind = kind_of(line);
    size_t text = text_start(line, kind);
    Str trimmed = str_trim_end(line);
    if (text == STR_NOT_FOUND
            ? is_in_string_or_comment(line) ||
                  (kind == NODE_LINE && is_open(line, '(', ')') && !is_open(line, '[', ']'))
            : !is_open(str_skip(line, text), '{', '}')) {
        return;
    }
    if (line.length == 0) {
        complete_first_word(completion);
    } else if (str_ends_with(line, STR("."))) {
        complete_member(completion);
    } else if (text == STR_NOT_FOUND && is_open(line, '[', ']') && !is_open(line, '(', ')') &&
               (str_ends_with(trimmed, STR("[")) || str_ends_with(trimmed, STR(",")))) {
        offer_words(completion, words_test_is_option(kind) ? "if" : "");
        for (int option = 0; option < OPTION_COUNT; option++) {
            offer_words(completion,
                        syntax_option_fits(option, kind) ? syntax_option_word(option) : "");
        }
    } else {
        complete_after_word(completion);
    }
}

json_t *complete_word(Request *request) {
    const Source *source = request->file->source;
    uint32_t line_start = source->line_starts[source_line_number(source, request->offset) - 1];
    Str before = str_slice(source->text, line_start, request->offset);
    Str word = last_name(before);
    Completion completion = {
        .request = request,
        .story = request->project->story,
        .line = str_trim_start(str_slice(before, 0, before.length - word.length)),
        .typed = unicode_fold_case(request->arena, word),
        .span = {source, request->offset - (uint32_t)word.length, request->offset},
        .items = json_array(),
    };
    bool is_indented = words_space_length(before) > 0;
    for (const Node *top = request->file->tree->body; top && top->span.start < request->offset;
         top = top->next) {
        // On a rule's own line, its event's arguments are in sight.
        completion.top = is_indented || str_starts_with(before, STR("on ")) ? top : NULL;
    }
    complete(&completion);
    return json_pack("{sbso}", "isIncomplete", json_array_size(completion.items) == OFFER_LIMIT,
                     "items", completion.items);
}
