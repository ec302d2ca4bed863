// Finds and reads token files, and hands their texts to lines and choices.
#include "readers/keyvalues/tokens.h"

#include "readers/story_names.h"
#include "readers/valve_script.h"
#include "script/print.h"

#include <jansson.h>

typedef struct TokenFile {
    Str language; // A code such as "ru".
    Map tokens;   // By lower-case name: a KeyValue.
} TokenFile;

typedef LIST(const TokenFile *) TokenFileList;

static const char *const language_codes[][2] = {
    {"arabic", "ar"},     {"brazilian", "pt-BR"},  {"bulgarian", "bg"},     {"czech", "cs"},
    {"danish", "da"},     {"dutch", "nl"},         {"english", "en"},       {"finnish", "fi"},
    {"french", "fr"},     {"german", "de"},        {"greek", "el"},         {"hungarian", "hu"},
    {"indonesian", "id"}, {"italian", "it"},       {"japanese", "ja"},      {"korean", "ko"},
    {"koreana", "ko"},    {"latam", "es-419"},     {"norwegian", "no"},     {"polish", "pl"},
    {"portuguese", "pt"}, {"romanian", "ro"},      {"russian", "ru"},       {"spanish", "es"},
    {"swedish", "sv"},    {"schinese", "zh-Hans"}, {"tchinese", "zh-Hant"}, {"thai", "th"},
    {"turkish", "tr"},    {"ukrainian", "uk"},     {"vietnamese", "vi"},
};

static Str code_of(Str name) {
    for (size_t i = 0; i < COUNT_OF(language_codes); i++) {
        if (str_equal_ignoring_case(name, str_from(language_codes[i][0]))) {
            return str_from(language_codes[i][1]);
        }
    }
    return (Str){0};
}

// The engine goes by the end of the file's name, and translators often leave `Language` as it was.
static Str language_of(Reader *reader, const Source *source, const KeyValue *block) {
    Str stem = path_stem(source->path);
    size_t cut = str_find_last_char(stem, '_');
    Str code = code_of(cut == STR_NOT_FOUND ? stem : str_skip(stem, cut + 1));
    const KeyValue *stated = keyvalues_find(block, "Language");
    if (code.length == 0) {
        code = stated ? code_of(stated->value.text) : STR("en");
    }
    if (code.length == 0 && stated) {
        reader_report(reader, &reader_not_carried, stated->value.span,
                      "`" STR_FMT "` is not one of Steam's languages, so this file is not used",
                      STR_ARG(stated->value.text));
    }
    return code;
}

// A later entry replaces an earlier, which is how one with a condition overrides the plain one.
static Map index_tokens(Arena *arena, const KeyValue *block) {
    Map tokens = {.arena = arena};
    const KeyValue *list = keyvalues_find(block, "Tokens");
    for (size_t i = 0; list && i < list->children.count; i++) {
        const KeyValue *token = list->children.items[i];
        Str name = token->key.text;
        str_take_prefix(&name, STR("#"));
        if (!keyvalues_is_block(token)) {
            map_put(&tokens, valve_lower(arena, name), token);
        }
    }
    return tokens;
}

static void read_folder(Reader *reader, const char *folder, TokenFileList *files) {
    PathList names = {0};
    files_list(reader->arena, folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        const Source *source = path_has_extension(names.items[i], ".txt")
                                   ? reader_side_file(reader, folder, str_from(names.items[i]))
                                   : NULL;
        if (!source || !keyvalues_is_token_file(source->text)) {
            continue;
        }
        diagnostics_check_source(reader->diagnostics, source);
        const KeyValue *block = keyvalues_find(keyvalues_parse(reader, source), "lang");
        TokenFile *file = ARENA_NEW(reader->arena, TokenFile);
        *file = (TokenFile){language_of(reader, source, block), index_tokens(reader->arena, block)};
        if (file->language.length > 0) {
            LIST_PUSH(reader->arena, files, file);
        }
    }
}

// A folder is read once for the whole story, however many dialogues use it.
static void add_folder(Tokens *tokens, const char *parent, const char *name) {
    Reader *reader = tokens->reader;
    const char *folder = path_normalize(reader->arena, path_join(reader->arena, parent, name));
    TokenFileList *files = map_get(&reader->story->token_folders, str_from(folder));
    if (!files) {
        files = ARENA_NEW(reader->arena, TokenFileList);
        map_put(&reader->story->token_folders, str_from(folder), files);
        read_folder(reader, folder, files);
    }
    for (size_t i = 0; i < files->count; i++) {
        LIST_PUSH(reader->arena, &tokens->files, files->items[i]);
    }
}

Tokens tokens_find(Reader *reader) {
    Tokens tokens = {.reader = reader, .used = {.arena = reader->arena}};
    const char *language = json_string_value(json_object_get(reader->config, "language"));
    tokens.source_language = str_from(language ? language : "en");
    const json_t *listed = json_object_get(reader->settings, "tokens");
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const char *folder = json_string_value(json_array_get(listed, i));
        add_folder(&tokens, reader->root, folder ? folder : ".");
    }
    const char *own = path_folder(reader->arena, reader->source->path);
    add_folder(&tokens, own, ".");
    add_folder(&tokens, own, "resource");
    add_folder(&tokens, valve_game_folder(reader), "resource");
    add_folder(&tokens, reader->root, "resource");
    return tokens;
}

// "en" serves a story in "en-GB".
static bool serves(Str language, Str wanted) {
    Str general;
    Str region;
    str_cut(wanted, '-', &general, &region);
    return str_equal_ignoring_case(language, wanted) || str_equal_ignoring_case(language, general);
}

// A token in one language; with none given, in any.
static const KeyValue *look_up(const Tokens *tokens, Str language, Str name) {
    Str key = valve_lower(tokens->reader->arena, name);
    for (size_t i = 0; i < tokens->files.count; i++) {
        const TokenFile *file = tokens->files.items[i];
        const KeyValue *token = map_get(&file->tokens, key);
        if (token && (language.length == 0 || serves(file->language, language))) {
            return token;
        }
    }
    return NULL;
}

// Returns the last of the tokens, or NULL if there are none or one is missing.
static const KeyValue *join(const Tokens *tokens, Str language, Str prefix, const StrList *names,
                            Str *text) {
    Arena *arena = tokens->reader->arena;
    Str *parts = ARENA_ARRAY(arena, Str, names->count);
    const KeyValue *token = NULL;
    for (size_t i = 0; i < names->count; i++) {
        token = look_up(tokens, language, str_concat(arena, prefix, names->items[i]));
        if (!token) {
            return NULL;
        }
        parts[i] = str_trim(token->value.text);
    }
    if (token) {
        *text = str_join(arena, parts, names->count, STR(" "));
    }
    return token;
}

// A translated file may repeat each original under this prefix.
static const Str original_prefix = STR_INIT("[english]");

bool tokens_text(const Tokens *tokens, const StrList *names, Str *text) {
    return join(tokens, tokens->source_language, (Str){0}, names, text) ||
           (serves(STR("en"), tokens->source_language) &&
            join(tokens, (Str){0}, original_prefix, names, text));
}

static Str escape(Arena *arena, Str text, Span span) {
    return script_print_inline(arena, node_new_text(arena, text, span), 0);
}

static void add_translation(const Tokens *tokens, const StrList *names, Str language, Str id,
                            Str original) {
    Reader *reader = tokens->reader;
    Str text;
    const KeyValue *token = join(tokens, language, (Str){0}, names, &text);
    if (!token || text.length == 0) {
        return;
    }
    if (serves(STR("en"), tokens->source_language)) {
        join(tokens, language, original_prefix, names, &original);
    }
    Span span = token->value.span;
    LIST_PUSH(reader->arena, &reader->reading->translations,
              (ReaderTranslation){language, id, escape(reader->arena, original, span),
                                  escape(reader->arena, text, span), span});
}

void tokens_attach(Tokens *tokens, const StrList *names, Node *node, Str text, Str place) {
    Arena *arena = tokens->reader->arena;
    Str id = names->items[0];
    bool is_new;
    map_insert(&tokens->used, valve_lower(arena, id), &is_new);
    if (!is_new) {
        id = str_format(arena, STR_FMT "." STR_FMT, STR_ARG(id), STR_ARG(place));
    }
    id = reader_unique_id(tokens->reader, id);
    node_add_option(arena, node, OPTION_ID)->text = id;
    Map languages = {.arena = arena};
    for (size_t i = 0; i < tokens->files.count; i++) {
        Str language = tokens->files.items[i]->language;
        map_insert(&languages, language, &is_new);
        if (is_new && !serves(language, tokens->source_language)) {
            add_translation(tokens, names, language, id, text);
        }
    }
}

void tokens_read_phrases(Reader *reader, const KeyValue *block) {
    Map tokens = index_tokens(reader->arena, block);
    reader_tally(reader, "tokens", tokens.count);
    if (reader->story->options.root) {
        // In a story folder its texts belong to the dialogues that use them.
        return;
    }
    Map names = {.arena = reader->arena};
    for (size_t i = 0; i < tokens.count; i++) {
        const KeyValue *token = tokens.entries[i].value;
        if (str_starts_with(tokens.entries[i].key, original_prefix)) {
            continue;
        }
        Str name = reader_unique(reader, &names, syntax_legal_name(reader->arena, token->key.text));
        Node *phrase = node_append(reader->arena, reader->file, NODE_PHRASE, token->key.span);
        node_add_name(reader->arena, phrase, PART_NAME, name);
        node_add(phrase, PART_TEXT,
                 node_new_text(reader->arena, token->value.text, token->value.span));
    }
}
