// The pseudo-languages, which change a text's letters and leave its placeholders and markup alone.
#include "base/unicode.h"
#include "compiler/compiler.h"
#include "compiler/template.h"

#include <string.h>

enum { WIDER_BY_PERCENT = 40 };

// All are in Latin-1 or Latin Extended-A, which fonts for European languages cover.
static const char plain_letters[] = "ACDEGHIJKLNORSTUWYZacdeghijklnorstuwyz";
static const char accented_letters[] = "ÅÇĐÉĞĤÎĴĶŁÑÖŘŠŢÜŴÝŽåçđéğĥîĵķłñöřšţüŵýž";

typedef struct Disguise {
    Arena *arena;
    Pseudo pseudo;
    char closer; // What will end the markup that is open, or 0.
    size_t owed; // Hundredths of a character by which the text is not yet wide enough.
} Disguise;

Pseudo pseudo_named(Str language) {
    if (str_equal_ignoring_case(language, STR(COMPILER_PSEUDO_ACCENT))) {
        return PSEUDO_ACCENT;
    }
    return str_equal_ignoring_case(language, STR(COMPILER_PSEUDO_WIDE)) ? PSEUDO_WIDE : PSEUDO_NONE;
}

bool compiler_is_pseudo_language(Str language) {
    return pseudo_named(language) != PSEUDO_NONE;
}

// Markup may have a placeholder inside it, and so end in a later literal.
static bool is_closed(const Node *literal, Str rest, char closer) {
    while (str_find_char(rest, closer) == STR_NOT_FOUND) {
        literal = literal->next;
        if (!literal) {
            return false;
        }
        rest = literal->kind == NODE_LITERAL ? literal->text : (Str){0};
    }
    return true;
}

static bool is_lower(char byte) {
    return byte >= 'a' && byte <= 'z';
}

// If <i>, [color=red] or &amp; begins at `at`, the character that ends it. [Lie] is not markup.
static char markup_closer(const Node *literal, size_t at) {
    Str rest = str_skip(literal->text, at + 1);
    if (rest.length == 0) {
        return 0;
    }
    char next = rest.data[0];
    switch (literal->text.data[at]) {
    case '<':
        return next != ' ' && is_closed(literal, rest, '>') ? '>' : '\0';
    case '[':
        return (is_lower(next) || next == '/') && is_closed(literal, rest, ']') ? ']' : '\0';
    case '&':
        return str_find_char(rest, ';') < str_find_char(rest, ' ') ? ';' : '\0';
    default:
        return 0;
    }
}

static void add_accented(Buffer *out, uint32_t character) {
    const char *plain = character < 0x80 ? strchr(plain_letters, (int)character) : NULL;
    if (plain) {
        buffer_add_bytes(out, accented_letters + 2 * (plain - plain_letters), 2);
    } else {
        buffer_add_code_point(out, character);
    }
}

// Stretches vowels, and the letters of other scripts, so that the text still wraps between words.
static void add_widened(Disguise *disguise, Buffer *out, uint32_t character) {
    bool stretches = character < 0x80 ? strchr("aeiouyAEIOUY", (int)character) != NULL
                                      : unicode_is_letter(character);
    buffer_add_code_point(out, character);
    for (disguise->owed += WIDER_BY_PERCENT; stretches && disguise->owed >= 100;
         disguise->owed -= 100) {
        buffer_add_code_point(out, character);
    }
}

static Str disguise_literal(Disguise *disguise, const Node *literal) {
    Buffer out = {.arena = disguise->arena};
    for (size_t at = 0; at < literal->text.length;) {
        if (!disguise->closer) {
            disguise->closer = markup_closer(literal, at);
        }
        uint32_t character = unicode_next(literal->text, &at);
        if (disguise->closer) {
            buffer_add_code_point(&out, character);
            if (character == (uint32_t)disguise->closer) {
                disguise->closer = 0;
            }
        } else if (disguise->pseudo == PSEUDO_ACCENT) {
            add_accented(&out, character);
        } else {
            add_widened(disguise, &out, character);
        }
    }
    return buffer_str(&out);
}

static void add_literal(Arena *arena, Node *text, Str words) {
    node_add(text, PART_ITEM, node_new(arena, NODE_LITERAL, text->span))->text = words;
}

// The marks at each end show where a text was cut off, or pieced together by the game.
Node *pseudo_translate(Arena *arena, const Node *text, Pseudo pseudo) {
    Node *copy = node_new(arena, NODE_TEXT, text->span);
    if (!text->parts) {
        return copy;
    }
    add_literal(arena, copy, STR("«"));
    for (const Node *item = text->parts; item; item = item->next) {
        node_add(copy, PART_ITEM, node_copy(arena, item));
    }
    Disguise disguise = {.arena = arena, .pseudo = pseudo};
    for (Node *node = copy->parts->next; node; node = node_walk(node, copy)) {
        if (node->kind == NODE_LITERAL) {
            node->text = disguise_literal(&disguise, node);
        }
    }
    Buffer ending = {.arena = arena};
    buffer_add_repeated(&ending, '~', disguise.owed / 100);
    buffer_add_c(&ending, "»");
    add_literal(arena, copy, buffer_str(&ending));
    return copy;
}
