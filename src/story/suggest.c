// Says why a name cannot be used, and what was probably meant.
#include "story/binder.h"

#include <string.h>

// Each unknown name is compared with all known ones, which must not make a broken build slow.
enum { MOST_NAMES_COMPARED = 500000 };

const char *suggest_article(const char *noun) {
    return strchr("aeiou", noun[0]) ? "an" : "a";
}

bool suggest_consider(Binder *binder, Suggestion *suggestion, Str name) {
    if (++binder->names_compared > MOST_NAMES_COMPARED) {
        return false;
    }
    suggestion_consider(suggestion, name);
    return true;
}

static void consider_all(Binder *binder, Suggestion *suggestion, const SymbolList *symbols) {
    for (size_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = symbols->items[i];
        bool is_on_board =
            symbol->sort == SYMBOL_FACT && symbol->owner && symbols != &symbol->owner->members;
        if (is_on_board && str_equal(symbol->name, suggestion->wanted)) {
            *suggestion = (Suggestion){suggestion->wanted, symbol->full_name, 0};
        }
        if (!suggest_consider(binder, suggestion, is_on_board ? symbol->full_name : symbol->name)) {
            return;
        }
    }
}

static Suggestion find_nearest(Binder *binder, Str name, unsigned sorts, const Symbol *owner) {
    Suggestion suggestion = {.wanted = name};
    if (owner) {
        consider_all(binder, &suggestion, &owner->members);
    }
    if (sorts & SORT_BIT(SYMBOL_PARAMETER)) {
        const Symbol *hosts[] = {binder->scope.event, binder->scope.routine};
        for (size_t i = 0; i < COUNT_OF(hosts); i++) {
            consider_all(binder, &suggestion, hosts[i] ? &hosts[i]->members : &(SymbolList){0});
        }
    }
    for (int sort = 0; sort < SYMBOL_SORT_COUNT; sort++) {
        if ((sorts & SORT_BIT(sort)) && sort != SYMBOL_PARAMETER) {
            consider_all(binder, &suggestion, &binder->story->symbols[sort]);
        }
    }
    return suggestion;
}

// What else the name stands for, when the writer reached for the wrong sort of thing.
static const Symbol *find_namesake(const Story *story, Str name) {
    for (int space = 0; space < SPACE_BUILTINS; space++) {
        const Symbol *symbol = names_find(story, space, name);
        if (symbol) {
            return symbol;
        }
    }
    return NULL;
}

static const char *how_to_use(SymbolSort sort) {
    static const char *const uses[SYMBOL_SORT_COUNT] = {
        [SYMBOL_KIND] = "test for a kind with `is`, as in `sender is Robot`",
        [SYMBOL_BOARD] = "name one of its facts, as in `day.greeted`",
        [SYMBOL_ENTITY_FACT] = "say whose it is, as in `sender.health`",
        [SYMBOL_EVENT] = "an event is sent with `raise`",
        [SYMBOL_COMMAND] = "a command is given with `do`",
        [SYMBOL_QUERY] = "a query is asked in an expression, with parentheses after its name",
        [SYMBOL_CONVERSATION] = "a conversation is entered with `goto` or `call`",
        [SYMBOL_ACTION] = "an action is started with `act`",
        [SYMBOL_TASK] = "a task is run with `call`",
        [SYMBOL_ROLE] = "a role is seen below its own line, and in conversations",
    };
    return uses[sort] ? uses[sort] : "check the name, or declare what was meant under another";
}

// How to declare the likeliest of `sorts`, as the text before and after the name.
static void suggest_declaring(Binder *binder, Diagnostic *error, Str name, unsigned sorts) {
    static const struct {
        SymbolSort sort;
        const char *before, *after;
    } forms[] = {
        {SYMBOL_FACT, "fact ", " = false"},   {SYMBOL_ENTITY_FACT, "fact any.", " = false"},
        {SYMBOL_ENTITY, "cast ", ""},         {SYMBOL_KIND, "kind ", ""},
        {SYMBOL_EVENT, "event ", ""},         {SYMBOL_COMMAND, "command ", "()"},
        {SYMBOL_QUERY, "query ", "(): bool"}, {SYMBOL_CONVERSATION, "conversation ", ""},
        {SYMBOL_ACTION, "action ", ""},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (sorts & SORT_BIT(forms[i].sort)) {
            diagnostics_set_fix(binder->diagnostics, error, "declare it, as in `%s" STR_FMT "%s`",
                                forms[i].before, STR_ARG(name), forms[i].after);
            return;
        }
    }
}

static void list_members(Binder *binder, Diagnostic *error, const Symbol *owner) {
    enum { SHOWN = 8 };
    Buffer names = {.arena = binder->arena};
    for (size_t i = 0; i < owner->members.count && i < SHOWN; i++) {
        buffer_printf(&names, "%s`" STR_FMT "`", i ? ", " : "",
                      STR_ARG(owner->members.items[i]->name));
    }
    diagnostics_set_fix(binder->diagnostics, error, "`" STR_FMT "` has %s%s", STR_ARG(owner->name),
                        names.length ? names.data : "none",
                        owner->members.count > SHOWN ? " and more" : "");
}

void suggest_unknown(Binder *binder, const Node *name, const char *what, unsigned sorts,
                     const Symbol *owner) {
    const Symbol *namesake = sorts ? find_namesake(binder->story, name->text) : NULL;
    if (namesake) {
        const char *noun = story_sort_word(namesake->sort);
        binder_report(binder, &binder_wrong_type, name, how_to_use(namesake->sort),
                      "`" STR_FMT "` is %s %s, and %s %s is needed here", STR_ARG(name->text),
                      suggest_article(noun), noun, suggest_article(what), what);
        return;
    }
    Diagnostic *error =
        binder_report(binder, &binder_unknown_name, name, NULL,
                      "there is no %s named `" STR_FMT "`", what, STR_ARG(name->text));
    Suggestion suggestion = find_nearest(binder, name->text, sorts, owner);
    if (diagnostics_suggest(binder->diagnostics, error, &suggestion)) {
        return;
    }
    if (owner && (!sorts || owner->type == TYPE_ENUM)) {
        list_members(binder, error, owner);
    } else {
        suggest_declaring(binder, error, name->text, sorts);
    }
}

Symbol *suggest_require(Binder *binder, Node *name, SymbolSort sort) {
    if (!name) {
        return NULL;
    }
    name->symbol = story_find(binder->story, sort, name->text);
    if (!name->symbol) {
        suggest_unknown(binder, name, story_sort_word(sort), SORT_BIT(sort), NULL);
    }
    return name->symbol;
}
