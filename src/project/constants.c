// Writes a story's names as a C header or a C# class.
//
// A constant keeps its name's own spelling, because `Knock` and `knock` may both be events.
#include "project/constants.h"

#include "base/unicode.h"

#define NOTICE "Written by `wilco build`. Change the story, not this file."

static const DiagnosticKind constant_clash = {"constant-clash", SEVERITY_ERROR,
                                              "Two of the story's names would make one constant."};

typedef struct Group {
    SymbolSort sort;
    const char *c_name;
    const char *csharp_name;
} Group;

static const Group groups[] = {
    {SYMBOL_EVENT, "EVENT", "Events"},
    {SYMBOL_FACT, "FACT", "Facts"},
    {SYMBOL_ENTITY_FACT, "ENTITYFACT", "EntityFacts"},
    {SYMBOL_VALUE, "VALUE", "Values"},
    {SYMBOL_COMMAND, "COMMAND", "Commands"},
    {SYMBOL_QUERY, "QUERY", "Queries"},
    {SYMBOL_ACTION, "ACTION", "Actions"},
    {SYMBOL_ENTITY, "ENTITY", "Entities"},
    {SYMBOL_KIND, "KIND", "Kinds"},
};

static const char csharp_keywords[] =
    " abstract as base bool break byte case catch char checked class const continue decimal default"
    " delegate do double else enum event explicit extern false finally fixed float for foreach goto"
    " if implicit in int interface internal is lock long namespace new null object operator out"
    " override params private protected public readonly ref return sbyte sealed short sizeof"
    " stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe"
    " ushort using virtual void volatile while ";

static bool is_word_character(uint32_t code_point) {
    return unicode_is_letter(code_point) || unicode_is_digit(code_point) ||
           unicode_is_mark(code_point);
}

// The story's name as "MY_STORY" or as "MyStory".
static const char *title_of(Arena *arena, Str name, bool in_capitals) {
    Buffer title = {.arena = arena};
    bool starts_word = true;
    for (size_t offset = 0; offset < name.length;) {
        uint32_t code_point = unicode_next(name, &offset);
        if (!is_word_character(code_point)) {
            starts_word = true;
            continue;
        }
        if (title.length == 0 && !unicode_is_letter(code_point)) {
            buffer_add_c(&title, in_capitals ? "STORY" : "Story");
        }
        buffer_add_c(&title, in_capitals && starts_word && title.length > 0 ? "_" : "");
        bool is_capital = in_capitals || starts_word;
        buffer_add_code_point(&title, is_capital ? unicode_to_upper(code_point) : code_point);
        starts_word = false;
    }
    return title.length > 0 ? title.data : title_of(arena, STR("story"), in_capitals);
}

static Str word_of(Arena *arena, const Symbol *symbol) {
    Str name = symbol->full_name;
    if (symbol->sort == SYMBOL_VALUE) {
        name = str_join(arena, (Str[]){symbol->owner->full_name, symbol->name}, 2, STR("."));
    }
    return unicode_normalize(arena, str_replace(arena, name, STR("."), STR("_")));
}

static Str text_of(const Symbol *symbol) {
    return symbol->sort == SYMBOL_VALUE ? symbol->name : symbol->full_name;
}

static Span place_of(const Symbol *symbol) {
    return symbol->declaration ? symbol->declaration->span : (Span){0};
}

static void claim(Map *taken, Str word, const Symbol *symbol, Diagnostics *diagnostics) {
    const Symbol *other = map_get(taken, word);
    if (other) {
        Diagnostic *added =
            diagnostics_add(diagnostics, &constant_clash, place_of(symbol),
                            "`" STR_FMT "` and `" STR_FMT "` would both be the constant `%s`",
                            STR_ARG(other->full_name), STR_ARG(symbol->full_name), word.data);
        diagnostics_set_related(diagnostics, added, place_of(other), "the other one");
        diagnostics_set_fix(diagnostics, added, "rename one of them");
    }
    map_put(taken, word, symbol);
}

// In octal, a string is the same bytes whatever encoding the compiler takes the header to have.
static void add_c_string(Buffer *out, Str text) {
    buffer_add_char(out, '"');
    for (size_t i = 0; i < text.length; i++) {
        unsigned byte = (unsigned char)text.data[i];
        if (byte < 0x80) {
            buffer_add_char(out, text.data[i]);
        } else {
            buffer_printf(out, "\\%03o", byte);
        }
    }
    buffer_add(out, STR("\"\n"));
}

Str constants_in_c(Arena *arena, const Project *project, Diagnostics *diagnostics) {
    const char *title = title_of(arena, project->config.name, true);
    Buffer out = {.arena = arena};
    buffer_printf(&out, "// " NOTICE "\n#ifndef %s_NAMES_H\n#define %s_NAMES_H\n", title, title);
    for (const Group *group = groups; group < groups + COUNT_OF(groups); group++) {
        const SymbolList *symbols = &project->story->symbols[group->sort];
        Map taken = {.arena = arena};
        buffer_add_c(&out, symbols->count > 0 ? "\n" : "");
        for (size_t i = 0; i < symbols->count; i++) {
            Str word = word_of(arena, symbols->items[i]);
            claim(&taken, word, symbols->items[i], diagnostics);
            buffer_printf(&out, "#define %s_%s_%s ", title, group->c_name, word.data);
            add_c_string(&out, text_of(symbols->items[i]));
        }
    }
    buffer_add(&out, STR("\n#endif\n"));
    return buffer_str(&out);
}

// C# allows no member to have its class's name, or to start with a digit.
static Str csharp_word(Arena *arena, Str word, const Group *group) {
    if (str_is(word, group->csharp_name)) {
        return str_concat(arena, word, STR("_"));
    }
    size_t offset = 0;
    if (unicode_is_digit(unicode_next(word, &offset))) {
        return str_concat(arena, STR("_"), word);
    }
    bool is_keyword = str_contains(str_from(csharp_keywords), str_format(arena, " %s ", word.data));
    return is_keyword ? str_concat(arena, STR("@"), word) : word;
}

Str constants_in_csharp(Arena *arena, const Project *project, Diagnostics *diagnostics) {
    Buffer out = {.arena = arena};
    buffer_printf(&out,
                  "// <auto-generated>" NOTICE "</auto-generated>\n"
                  "#pragma warning disable 108 // A name may hide one of System.Object's.\n"
                  "public static class %sNames\n{",
                  title_of(arena, project->config.name, false));
    for (const Group *group = groups; group < groups + COUNT_OF(groups); group++) {
        const SymbolList *symbols = &project->story->symbols[group->sort];
        Map taken = {.arena = arena};
        buffer_printf(&out, "\n    public static class %s\n    {\n", group->csharp_name);
        for (size_t i = 0; i < symbols->count; i++) {
            Str word = csharp_word(arena, word_of(arena, symbols->items[i]), group);
            claim(&taken, word, symbols->items[i], diagnostics);
            buffer_printf(&out, "        public const string %s = \"" STR_FMT "\";\n", word.data,
                          STR_ARG(text_of(symbols->items[i])));
        }
        buffer_add(&out, STR("    }\n"));
    }
    buffer_add(&out, STR("}\n"));
    return buffer_str(&out);
}
