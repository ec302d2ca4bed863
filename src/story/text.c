// Binds the placeholders in text, and checks the cases of its plurals and selects.
#include "story/binder.h"

static const DiagnosticKind bad_case = {"bad-case", SEVERITY_ERROR,
                                        "A plural or select has a wrong, double or missing case."};

static bool is_plural_category(Str word) {
    static const char *const categories[] = {"zero", "one", "two", "few", "many"};
    for (size_t i = 0; i < COUNT_OF(categories); i++) {
        if (str_is(word, categories[i])) {
            return true;
        }
    }
    return false;
}

static void check_case(Binder *binder, const Node *placeholder, Node *each, Typed selector) {
    if (placeholder->form != PLACEHOLDER_SELECT) {
        if (!(each->flags & NODE_EXACT) && !is_plural_category(each->text)) {
            binder_report(binder, &bad_case, each,
                          "write zero, one, two, few, many or other, or a number such as `=1`",
                          "`" STR_FMT "` is not a plural form", STR_ARG(each->text));
        }
    } else if (selector.type == TYPE_ENUM) {
        each->symbol = names_find_member(binder->story, selector.enumeration, each->text);
        if (!each->symbol) {
            suggest_unknown(binder, each, "value", 0, selector.enumeration);
        }
    } else if (selector.type == TYPE_BOOL && !str_is(each->text, "true") &&
               !str_is(each->text, "false")) {
        binder_report(binder, &bad_case, each, "write `true`, `false` or `other`",
                      "a bool is never `" STR_FMT "`", STR_ARG(each->text));
    }
}

// How many cases leave no need for `other`.
static size_t count_of_values(Typed selector) {
    if (selector.type == TYPE_ENUM) {
        return selector.enumeration->members.count;
    }
    return selector.type == TYPE_BOOL ? 2 : SIZE_MAX;
}

static void bind_cases(Binder *binder, Node *placeholder, Typed selector) {
    Map seen = {.arena = binder->arena};
    for (Node *each = node_part(placeholder, PART_ITEM); each; each = node_next_part(each)) {
        bool is_new;
        map_insert(&seen, each->text, &is_new);
        if (!is_new) {
            binder_report(binder, &bad_case, each, "keep one of them",
                          "the case `" STR_FMT "` is given twice", STR_ARG(each->text));
        } else if (!str_is(each->text, "other")) {
            check_case(binder, placeholder, each, selector);
        }
        text_bind(binder, node_part(each, PART_TEXT));
    }
    if (!map_find(&seen, STR("other")) && seen.count < count_of_values(selector) &&
        selector.type != TYPE_UNKNOWN) {
        binder_report(binder, &bad_case, placeholder, "add `other {...}`",
                      "this does not say what to write in every case");
    }
}

static void bind_placeholder(Binder *binder, Node *placeholder) {
    Node *value = node_part(placeholder, PART_VALUE);
    bool counts =
        placeholder->form == PLACEHOLDER_PLURAL || placeholder->form == PLACEHOLDER_ORDINAL;
    Type type = expression_bind(binder, value, (Typed){counts ? TYPE_NUMBER : TYPE_UNKNOWN, NULL});
    if (placeholder->form == PLACEHOLDER_SELECT && type == TYPE_NUMBER) {
        binder_report(binder, &binder_wrong_type, value, "write `plural`, with cases such as `=1`",
                      "`select` cannot choose by a number");
    }
    if (placeholder->form != PLACEHOLDER_PLAIN) {
        bind_cases(binder, placeholder, expression_type(value));
    }
}

void text_bind(Binder *binder, Node *text) {
    for (Node *piece = text ? text->parts : NULL; piece; piece = piece->next) {
        if (piece->kind == NODE_PLACEHOLDER) {
            bind_placeholder(binder, piece);
        }
    }
}
