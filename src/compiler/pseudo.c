// The pseudo-languages, which change a text's letters and leave its placeholders and markup alone.
#include "base/unicode.h"
#include "compiler/compiler.h"
#include "compiler/template.h"
#include "script/markup.h"

#include <string.h>

enum { WIDER_BY_PERCENT = 40 };

// All are in Latin-1 or Latin Extended-A, which fonts for European languages cover.
static const char plain_letters[] = "ACDEGHIJKLNORSTUWYZacdeghijklnorstuwyz";
static const char accented_letters[] = "ÅÇĐÉĞĤÎĴĶŁÑÖŘŠŢÜŴÝŽåçđéğĥîĵķłñöřšţüŵýž";

typedef struct Disguise {
    Arena *arena;
    Pseudo pseudo;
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

// The text's own literals, with a letter for each placeholder, since markup may have one inside it.
static Str join_items(Arena *arena, const Node *text) {
    Buffer joined = {.arena = arena};
    for (const Node *item = text->parts; item; item = item->next) {
        buffer_add(&joined, item->kind == NODE_LITERAL ? item->text : STR("x"));
    }
    return buffer_str(&joined);
}

static void disguise_text(Disguise *disguise, Node *text) {
    Str joined = join_items(disguise->arena, text);
    Str markup = markup_next(joined);
    size_t at = 0;
    for (Node *item = text->parts; item; item = item->next) {
        if (item->kind != NODE_LITERAL) {
            at++;
            continue;
        }
        Buffer out = {.arena = disguise->arena};
        for (size_t end = at + item->text.length; at < end;) {
            if (joined.data + at >= markup.data + markup.length) {
                markup = markup_next(str_skip(joined, at));
            }
            bool is_markup = joined.data + at >= markup.data;
            uint32_t character = unicode_next(joined, &at);
            if (is_markup) {
                buffer_add_code_point(&out, character);
            } else if (disguise->pseudo == PSEUDO_ACCENT) {
                add_accented(&out, character);
            } else {
                add_widened(disguise, &out, character);
            }
        }
        item->text = buffer_str(&out);
    }
}

// The marks at each end show where a text was cut off, or pieced together by the game.
Node *pseudo_translate(Arena *arena, const Node *text, Pseudo pseudo) {
    Node *copy = node_copy(arena, text);
    if (!copy->parts) {
        return copy;
    }
    Disguise disguise = {.arena = arena, .pseudo = pseudo};
    for (Node *node = copy; node; node = node_walk(node, copy)) {
        if (node->kind == NODE_TEXT) {
            disguise_text(&disguise, node);
        }
    }
    Node *marked = node_new_text(arena, STR("«"), text->span);
    for (Node *item; (item = copy->parts) != NULL;) {
        node_remove(item);
        node_add(marked, PART_ITEM, item);
    }
    Buffer ending = {.arena = arena};
    buffer_add_repeated(&ending, '~', disguise.owed / 100);
    buffer_add_c(&ending, "»");
    node_add(marked, PART_ITEM, node_new(arena, NODE_LITERAL, text->span))->text =
        buffer_str(&ending);
    return marked;
}
