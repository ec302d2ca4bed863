// The pieces of script that both Source engine readers build.
#include "readers/valve_script.h"

#include "base/unicode.h"

#include <string.h>

static bool has_letter(Str text) {
    for (size_t offset = 0; offset < text.length;) {
        if (unicode_is_letter(unicode_next(text, &offset))) {
            return true;
        }
    }
    return false;
}

void valve_keep_comments(Arena *arena, Node *node, Str above) {
    for (Str line; str_next_line(&above, &line);) {
        line = str_trim(line);
        if (str_take_prefix(&line, STR("//")) && has_letter(line)) {
            node_add_comment(arena, node, COMMENT_ABOVE,
                             str_concat(arena, STR(" "), str_trim(line)));
        }
    }
}

// NULL if there is none within the story.
static const char *enclosing_scripts(Reader *reader) {
    Arena *arena = reader->arena;
    const char *root = path_resolve(arena, reader->root);
    const char *folder = path_folder(arena, reader->source->path);
    for (int depth = 0; depth < READER_DEPTH_LIMIT; depth++) {
        const char *resolved = path_resolve(arena, folder);
        if (str_equal_ignoring_case(str_from(path_name(resolved)), STR("scripts"))) {
            return folder;
        }
        if (strcmp(resolved, root) == 0) {
            break;
        }
        folder = path_normalize(arena, path_join(arena, folder, ".."));
    }
    return NULL;
}

const char *valve_scripts_folder(Reader *reader) {
    const char *scripts = enclosing_scripts(reader);
    return scripts ? scripts : path_folder(reader->arena, reader->source->path);
}

const char *valve_game_folder(Reader *reader) {
    const char *scripts = enclosing_scripts(reader);
    return scripts ? path_normalize(reader->arena, path_join(reader->arena, scripts, ".."))
                   : path_folder(reader->arena, reader->source->path);
}

void valve_tag_path(Reader *reader, Node *line, Str key, Str path) {
    reader_tag(reader, line, key, str_replace(reader->arena, path, STR("\\"), STR("/")));
}

void valve_fire(Reader *reader, Node *parent, Str entity, Str input, Span span) {
    Arena *arena = reader->arena;
    Node *command = reader_declare(reader, NODE_COMMAND, STR("fire"), span);
    Node *call = node_append(arena, parent, NODE_DO, span);
    node_add_name(arena, call, PART_TARGET, STR("fire"));
    for (int i = 0; i < 2; i++) {
        node_add(call, PART_ARGUMENT, node_new_string(arena, i == 0 ? entity : input, span));
        if (command) {
            Node *parameter =
                node_add(command, PART_PARAMETER, node_new(arena, NODE_PARAMETER, span));
            node_add_name(arena, parameter, PART_NAME, i == 0 ? STR("entity_name") : STR("input"));
            node_add_name(arena, parameter, PART_TYPE, STR("text"));
        }
    }
}
