// Finds a text's placeholders and markup, pairs the tags, and matches them with the source's.
#include "locale/codes.h"

#include "script/markup.h"

// Where the value of the placeholder that starts `text` ends: at its `}`, or at the comma before
// `plural`. Else the text's length.
static size_t value_end(Str text) {
    size_t depth = 0;
    bool quoted = false;
    size_t at = 1;
    for (; at < text.length; at++) {
        char byte = text.data[at];
        if (quoted || byte == '"') {
            quoted ^= byte == '"';
            at += byte == '\\';
        } else if (byte == '}' || (byte == ',' && depth == 0)) {
            return at;
        } else {
            depth += byte == '(';
            depth -= byte == ')' && depth > 0;
        }
    }
    return text.length;
}

static CodeList scan(Arena *arena, Str text) {
    CodeList codes = {0};
    size_t depth = 0; // odd between the cases of a plural, even in text
    while (codes.count < CODES_MOST) {
        text = str_skip(text, str_span_until(text, "\\{}<["));
        if (text.length == 0) {
            break;
        }
        char byte = text.data[0];
        Str code = {0};
        size_t passed = byte == '\\' ? 2 : 1;
        if (byte == '{' && depth % 2 == 0) {
            passed = value_end(text) + 1;
            bool is_whole = passed <= text.length && text.data[passed - 1] == '}';
            code = str_slice(text, 0, is_whole ? passed : 0);
            depth += !is_whole;
        } else if (byte == '{' || byte == '}') {
            depth = byte == '{' ? depth + 1 : depth - (depth > 0);
        } else if (byte != '\\') {
            code = markup_at(text);
        }
        if (code.length > 0) {
            LIST_PUSH(arena, &codes, (Code){code});
        }
        text = str_skip(text, code.length > 0 ? code.length : passed);
    }
    return codes;
}

// "color" for `<color=red>`; "/color" for `</color>`.
static Str tag_name(Str tag) {
    Str inside = str_slice(tag, 1, tag.length - 1);
    return str_slice(inside, 0, str_span_until(inside, " ="));
}

static bool closes(const Code *closing, const Code *opening) {
    Str wanted = str_skip(tag_name(closing->text), 1);
    Str name = tag_name(opening->text);
    return opening->text.data[0] == closing->text.data[0] && !str_starts_with(name, STR("/")) &&
           (wanted.length == 0 || str_equal(wanted, name));
}

static void pair_tags(const CodeList *codes) {
    for (size_t i = 0; i < codes->count; i++) {
        Code *closing = &codes->items[i];
        bool may_close = closing->text.data[0] != '{' && closing->text.data[1] == '/';
        for (size_t j = i; may_close && j-- > 0 && !closing->partner;) {
            Code *earlier = &codes->items[j];
            if (earlier->role == CODE_CLOSES) {
                j = (size_t)(earlier->partner - codes->items);
            } else if (closes(closing, earlier)) {
                *earlier = (Code){earlier->text, CODE_OPENS, closing};
                *closing = (Code){closing->text, CODE_CLOSES, earlier};
            }
        }
    }
}

static bool is_same(const Code *a, const Code *b) {
    return a->role == b->role && str_equal(a->text, b->text) &&
           (!a->partner || str_equal(a->partner->text, b->partner->text));
}

CodeList codes_find(Arena *arena, Str text, const CodeList *source) {
    CodeList codes = scan(arena, text);
    pair_tags(&codes);
    size_t known = source ? source->count : 0;
    bool *taken = ARENA_ARRAY(arena, bool, known);
    for (size_t i = 0; i < codes.count; i++) {
        Code *code = &codes.items[i];
        for (size_t j = 0; j < known && code->number == 0 && code->role != CODE_CLOSES; j++) {
            const Code *original = &source->items[j];
            if (!taken[j] && is_same(code, original)) {
                taken[j] = true;
                code->number = original->number;
                if (code->partner) {
                    code->partner->number = original->partner->number;
                }
            }
        }
        code->number = code->number > 0 ? code->number : (unsigned)(known + i + 1);
    }
    return codes;
}
