// Recognises the tags of HTML-like rich text, and of BBCode.
#include "script/markup.h"

#include <ctype.h>

enum { LONGEST_TAG = 256 };

static bool is_bbcode(Str name, Str after) {
    static const char *const names[] = {"b",       "i",       "u",    "s",       "br",    "code",
                                        "url",     "img",     "font", "size",    "color", "bgcolor",
                                        "fgcolor", "center",  "wave", "shake",   "pulse", "fade",
                                        "rainbow", "tornado", "hint", "outline", "indent"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (str_is(name, names[i])) {
            return after.length == 0 || str_contains(after, STR("="));
        }
    }
    return str_starts_with(after, STR("="));
}

// The length of the tag that starts `text`, or 0.
static size_t tag_length(Str text) {
    bool angled = text.data[0] == '<';
    size_t end = str_find_char(str_slice(text, 0, LONGEST_TAG), angled ? '>' : ']');
    Str inside = str_slice(text, 1, end);
    if (end == STR_NOT_FOUND || str_find_char(inside, text.data[0]) != STR_NOT_FOUND) {
        return 0;
    }
    bool closing = str_take_prefix(&inside, STR("/"));
    size_t length = 0;
    while (length < inside.length && (isalnum((unsigned char)inside.data[length]) ||
                                      inside.data[length] == '_' || inside.data[length] == '-')) {
        length++;
    }
    if (length == 0 || !isalpha((unsigned char)inside.data[0])) {
        // Unreal closes any tag with </>, and TextMeshPro sets a colour with <#f00>.
        bool bare = angled && (closing ? inside.length == 0 : str_starts_with(inside, STR("#")));
        return bare ? end + 1 : 0;
    }
    Str after = str_skip(inside, length);
    bool fits =
        angled ? after.length == 0 || str_is(str_trim(after), "/") || str_contains(after, STR("="))
               : closing || is_bbcode(str_slice(inside, 0, length), after);
    return fits ? end + 1 : 0;
}

Str markup_at(Str text) {
    bool opens = text.length > 0 && (text.data[0] == '<' || text.data[0] == '[');
    return str_slice(text, 0, opens ? tag_length(text) : 0);
}

Str markup_next(Str text) {
    for (;; text = str_skip(text, 1)) {
        text = str_skip(text, str_span_until(text, "<["));
        Str tag = markup_at(text);
        if (tag.length > 0 || text.length == 0) {
            return tag;
        }
    }
}
