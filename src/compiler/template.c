// Writes text with placeholders as a template for runtime/language_render.c.
#include "compiler/template.h"

#include "base/map.h"
#include "compiler/encode.h"
#include "compiler/plural.h"
#include "runtime/language_format.h"
#include "script/bounds.h"
#include "script/print.h"

_Static_assert((int)SCRIPT_MAX_TEXT_DEPTH <= TEMPLATE_MAX_DEPTH, "every text can be rendered");

static const uint8_t placeholder_parts[] = {[PLACEHOLDER_PLAIN] = TEMPLATE_VALUE,
                                            [PLACEHOLDER_PLURAL] = TEMPLATE_CARDINAL,
                                            [PLACEHOLDER_ORDINAL] = TEMPLATE_ORDINAL,
                                            [PLACEHOLDER_SELECT] = TEMPLATE_SELECT};

static Str compile_parts(Map *names, const Node *text);

static int case_test(const Node *placeholder, const Node *option) {
    if (str_is(option->text, "other")) {
        return TEMPLATE_OTHERWISE;
    }
    if (option->flags & NODE_EXACT) {
        return TEMPLATE_IF_EQUAL;
    }
    return placeholder->form == PLACEHOLDER_SELECT ? TEMPLATE_IF_NAMED : TEMPLATE_IF_FORM;
}

static void compile_case(Map *names, const Node *option, int test, Buffer *out) {
    encode_varint(out, (uint64_t)test);
    if (test == TEMPLATE_IF_EQUAL) {
        buffer_add_u64(out, number_to_bits(option->number));
    } else if (test == TEMPLATE_IF_FORM) {
        encode_varint(out, plural_form_named(option->text));
    } else if (test == TEMPLATE_IF_NAMED) {
        encode_string(out, option->text);
    }
    encode_block(out, compile_parts(names, node_part(option, PART_TEXT)));
}

// The runtime takes the first case that fits, so the narrowest go first, however they were written.
static Str compile_cases(Map *names, const Node *placeholder) {
    Buffer out = {.arena = names->arena};
    for (int test = TEMPLATE_IF_EQUAL; test <= TEMPLATE_OTHERWISE; test++) {
        for (const Node *option = node_part(placeholder, PART_ITEM); option;
             option = node_next_part(option)) {
            if (case_test(placeholder, option) == test) {
                compile_case(names, option, test, &out);
            }
        }
    }
    return buffer_str(&out);
}

static Str compile_parts(Map *names, const Node *text) {
    Buffer out = {.arena = names->arena};
    for (const Node *item = node_part(text, PART_ITEM); item; item = node_next_part(item)) {
        if (item->kind == NODE_LITERAL) {
            encode_varint(&out, TEMPLATE_TEXT);
            encode_string(&out, item->text);
        } else if (item->kind == NODE_COUNT) {
            encode_varint(&out, TEMPLATE_COUNT);
        } else {
            Str name = script_placeholder_key(names->arena, item);
            map_insert(names, name, NULL);
            encode_varint(&out, placeholder_parts[item->form]);
            encode_string(&out, name);
            if (item->form != PLACEHOLDER_PLAIN) {
                encode_block(&out, compile_cases(names, item));
            }
        }
    }
    return buffer_str(&out);
}

bool template_is_plain(const Node *text) {
    for (const Node *item = text->parts; item; item = item->next) {
        if (item->kind != NODE_LITERAL) {
            return false;
        }
    }
    return true;
}

void template_compile(Arena *scratch, const Node *text, Buffer *out) {
    if (template_is_plain(text)) {
        for (const Node *item = text->parts; item; item = item->next) {
            buffer_add(out, item->text);
        }
        return;
    }
    Map names = {.arena = scratch};
    Str parts = compile_parts(&names, text);
    Buffer listed = {.arena = scratch};
    for (size_t i = 0; i < names.count; i++) {
        encode_string(&listed, names.entries[i].key);
    }
    encode_block(out, buffer_str(&listed));
    buffer_add(out, parts);
}
