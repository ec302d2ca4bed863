// Checks that a translation keeps the source's placeholders and markup, and has its own plurals.
#include "compiler/plural.h"
#include "locale/check.h"
#include "script/markup.h"
#include "script/print.h"

static const DiagnosticKind lost_placeholder = {
    "lost-placeholder", SEVERITY_ERROR, "A translation leaves out a value that the source shows."};
static const DiagnosticKind extra_placeholder = {
    "extra-placeholder", SEVERITY_WARNING, "A translation shows a value that the source does not."};
static const DiagnosticKind changed_markup = {"changed-markup", SEVERITY_ERROR,
                                              "A translation's markup is not the source's."};
static const DiagnosticKind missing_form = {"missing-plural-form", SEVERITY_ERROR,
                                            "A plural lacks a form that its language needs."};
static const DiagnosticKind unused_form = {"unused-plural-form", SEVERITY_WARNING,
                                           "A plural has a form that its language never takes."};

static bool is_plural(const Node *node) {
    return node->kind == NODE_PLACEHOLDER &&
           (node->form == PLACEHOLDER_PLURAL || node->form == PLACEHOLDER_ORDINAL);
}

// ---- Placeholders

// The set of the values that a text shows, by their keys.
static Map shown_values(Arena *arena, const Node *text) {
    Map shown = {.arena = arena};
    for (const Node *node = text; node; node = node_walk(node, text)) {
        const Node *value =
            node->kind == NODE_PLACEHOLDER && node->form == PLACEHOLDER_PLAIN ? node : NULL;
        for (const Node *around = node; node->kind == NODE_COUNT && around && !value;
             around = around->parent) {
            value = is_plural(around) ? around : NULL;
        }
        if (value) {
            map_put(&shown, script_placeholder_key(arena, value), value);
        }
    }
    return shown;
}

void locale_check_placeholders(const Check *check) {
    Map source = shown_values(check->arena, check->line->piece->text);
    Map translation = shown_values(check->arena, check->text);
    for (size_t i = 0; i < source.count; i++) {
        Str key = source.entries[i].key;
        if (!map_find(&translation, key)) {
            locale_report(check, &lost_placeholder, "keep it, with its name as it is",
                          "`{" STR_FMT "}` is missing", STR_ARG(key));
        }
    }
    for (size_t i = 0; i < translation.count; i++) {
        Str key = translation.entries[i].key;
        if (!map_find(&source, key)) {
            locale_report(check, &extra_placeholder, "", "`{" STR_FMT "}` is not in the source",
                          STR_ARG(key));
        }
    }
}

// ---- Markup

typedef struct Markup {
    Map tags;       // how often each occurs, in all cases together
    bool has_cases; // then the counts mean nothing: a language may have more plural forms
    Str misplaced;  // a closing tag that comes before any that opens
} Markup;

static Str flatten(Arena *arena, const Node *text, bool *has_cases) {
    Buffer flat = {.arena = arena};
    for (const Node *node = text; node; node = node_walk(node, text)) {
        if (node->kind == NODE_LITERAL) {
            buffer_add(&flat, node->text);
        } else if (node->kind == NODE_PLACEHOLDER && node->form == PLACEHOLDER_PLAIN) {
            buffer_add(&flat, script_placeholder_key(arena, node));
        }
        *has_cases |= node->kind == NODE_CASE;
    }
    return buffer_str(&flat);
}

static Markup find_markup(Arena *arena, const Node *text) {
    Markup markup = {.tags.arena = arena};
    Str rest = flatten(arena, text, &markup.has_cases);
    size_t open = 0;
    for (Str tag = markup_next(rest); tag.length > 0; tag = markup_next(rest)) {
        rest = str_skip(rest, (size_t)(tag.data - rest.data) + tag.length);
        map_insert(&markup.tags, tag, NULL)->number++;
        if (tag.data[1] != '/') {
            open++;
        } else if (open > 0) {
            open--;
        } else {
            markup.misplaced = tag;
        }
    }
    return markup;
}

// Reports each tag that `more` has more of, and returns whether there was none.
static bool check_surplus(const Check *check, const Markup *more, const Markup *fewer,
                          const char *fault) {
    bool same = true;
    for (size_t i = 0; i < more->tags.count; i++) {
        const MapEntry *tag = &more->tags.entries[i];
        const MapEntry *other = map_find(&fewer->tags, tag->key);
        if (!other || (other->number < tag->number && !more->has_cases && !fewer->has_cases)) {
            locale_report(check, &changed_markup,
                          "keep each tag of the source, as it is written there",
                          "%s`" STR_FMT "` %s", other ? "one " : "", STR_ARG(tag->key), fault);
            same = false;
        }
    }
    return same;
}

void locale_check_markup(const Check *check) {
    Markup source = find_markup(check->arena, check->line->piece->text);
    Markup translation = find_markup(check->arena, check->text);
    bool same = check_surplus(check, &source, &translation, "is missing");
    same &= check_surplus(check, &translation, &source, "is not in the source");
    if (same && translation.misplaced.length > 0 && source.misplaced.length == 0) {
        locale_report(check, &changed_markup, "swap the two tags",
                      "`" STR_FMT "` comes before the tag that it closes",
                      STR_ARG(translation.misplaced));
    }
}

// ---- Plurals

static const char *list_forms(Arena *arena, unsigned forms) {
    Buffer names = {.arena = arena};
    for (PluralForm form = 0; form < PLURAL_FORM_COUNT; form++) {
        if (forms & 1U << form) {
            buffer_printf(&names, "%s`%s`", names.length > 0 ? ", " : "", plural_form_name(form));
        }
    }
    return buffer_str(&names).data;
}

static void check_plural(const Check *check, const Node *plural) {
    PluralKind kind = plural->form == PLACEHOLDER_PLURAL ? PLURAL_CARDINAL : PLURAL_ORDINAL;
    unsigned given = 0;
    uint64_t exact = 0;
    for (const Node *item = node_part(plural, PART_ITEM); item; item = node_next_part(item)) {
        if (!(item->flags & NODE_EXACT)) {
            given |= 1U << plural_form_named(item->text);
        } else if (item->number >= 0 && item->number < PLURAL_EXACT_LIMIT &&
                   item->number == (int)item->number) {
            exact |= UINT64_C(1) << (int)item->number;
        }
    }
    unsigned forms = plural_forms(check->language, kind);
    unsigned missing =
        forms & ~given ? plural_forms_needed_besides(check->language, kind, exact) & ~given : 0;
    if (!missing && !(given & ~forms)) {
        return;
    }
    Str key = script_placeholder_key(check->arena, plural);
    const char *fix = str_format(check->arena, "the forms of this language are %s",
                                 list_forms(check->arena, forms))
                          .data;
    if (missing) {
        locale_report(check, &missing_form, fix, "the plural of `" STR_FMT "` lacks %s",
                      STR_ARG(key), list_forms(check->arena, missing));
    }
    if (given & ~forms) {
        locale_report(check, &unused_form, fix, "the plural of `" STR_FMT "` never takes %s",
                      STR_ARG(key), list_forms(check->arena, given & ~forms));
    }
}

void locale_check_plurals(const Check *check) {
    for (const Node *node = check->text; node; node = node_walk(node, check->text)) {
        if (is_plural(node)) {
            check_plural(check, node);
        }
    }
}
