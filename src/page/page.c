// Puts a story's packs after the page that plays them.
#include "page/page.h"

#include "base/buffer.h"

bool page_is_available(void) {
    return page_player[0] != '\0';
}

bool page_is_ours(Str text) {
    return str_contains(text, STR("<meta name=\"generator\" content=\"Wilco\">"));
}

static void add_hex(Buffer *out, Str bytes) {
    static const char digits[] = "0123456789abcdef";
    buffer_add_char(out, '"');
    for (size_t i = 0; i < bytes.length; i++) {
        buffer_add_char(out, digits[(unsigned char)bytes.data[i] >> 4]);
        buffer_add_char(out, digits[(unsigned char)bytes.data[i] & 15]);
    }
    buffer_add_char(out, '"');
}

// With no `<`, nothing that a writer names can end the script element.
static void add_string(Buffer *out, Str text) {
    Buffer json = {.arena = out->arena};
    buffer_add_json_string(&json, text);
    buffer_add(out, str_replace(out->arena, buffer_str(&json), STR("<"), STR("\\u003c")));
}

Str page_write(Arena *arena, Str name, const Packs *packs) {
    Buffer out = {.arena = arena};
    buffer_add_c(&out, page_markup);
    buffer_add_c(&out, "<script type=\"application/json\" id=\"built\">{\"name\": ");
    add_string(&out, name);
    buffer_printf(&out, ",\n\"player\": \"%s\",\n\"story\": ", page_player);
    add_hex(&out, packs->story);
    buffer_add_c(&out, ",\n\"texts\": [");
    for (size_t i = 0; i < packs->texts.count; i++) {
        buffer_add_c(&out, i > 0 ? ",\n{\"code\": " : "{\"code\": ");
        add_string(&out, packs->texts.items[i].language);
        buffer_add_c(&out, ", \"bytes\": ");
        add_hex(&out, packs->texts.items[i].bytes);
        buffer_add_char(&out, '}');
    }
    buffer_add_c(&out, "]}</script>\n");
    return buffer_str(&out);
}
