// The table of formats, and what happens around the reading of each file.
#include "readers/readers.h"

#include "readers/keyvalues/keyvalues.h"
#include "readers/screenplay/screenplay.h"
#include "readers/story_names.h"
#include "readers/talker/talker.h"
#include "readers/twee/twee.h"
#include "readers/yed/yed.h"

#include <jansson.h>

static const DiagnosticKind unknown_format = {"unknown-format", SEVERITY_ERROR,
                                              "A file is in none of the formats that Wilco reads."};

// Content is tried in this order, so the formats that are hardest to mistake come first.
static const ReaderFormat formats[] = {
    {.name = "twine",
     .extensions = ".html .htm",
     .recognise = twee_recognise_html,
     .read = twee_read_html,
     .finish = twee_finish,
     .shares_extensions = true},
    {.name = "yed",
     .extensions = ".graphml",
     .recognise = yed_recognise,
     .read = yed_read,
     .finish = yed_finish},
    {.name = "twee",
     .extensions = ".twee .tw .twee3 .tw3",
     .recognise = twee_recognise,
     .read = twee_read,
     .finish = twee_finish},
    {.name = "vcd", .extensions = "", .recognise = scene_recognise, .read = scene_read},
    {.name = "talker", .extensions = "", .recognise = talker_recognise, .read = talker_read},
    {.name = "keyvalues",
     .extensions = "",
     .recognise = keyvalues_recognise,
     .read = keyvalues_read},
    {.name = "screenplay",
     .extensions = ".fountain",
     .recognise = screenplay_recognise,
     .read = screenplay_read},
};

const ReaderFormat *readers_format_of_path(const char *path) {
    Str extension = str_from(path_extension(path));
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        Str rest = str_from(formats[i].extensions);
        for (Str known; str_next_field(&rest, ' ', &known);) {
            if (str_equal_ignoring_case(known, extension)) {
                return &formats[i];
            }
        }
    }
    return NULL;
}

const ReaderFormat *readers_recognise(const Source *source, Diagnostics *diagnostics) {
    const ReaderFormat *format = readers_format_of_path(source->path);
    if (format && format->shares_extensions) {
        format = NULL;
    }
    for (size_t i = 0; !format && i < COUNT_OF(formats); i++) {
        if (formats[i].recognise(source->text)) {
            format = &formats[i];
        }
    }
    if (!format) {
        Diagnostic *added = diagnostics_add(
            diagnostics, &unknown_format, (Span){source, 0, 0},
            "this is not a screenplay, Twee, Twine HTML, a yEd chart, KeyValues or response rules");
        diagnostics_set_fix(diagnostics, added,
                            "a script's name ends in .wilco; a screenplay has a name in capitals "
                            "on the line above each speech");
    }
    return format;
}

Readers *readers_create(Arena *arena, Diagnostics *diagnostics, const ReadersOptions *options) {
    Readers *readers = ARENA_NEW(arena, Readers);
    Map empty = {.arena = arena};
    *readers = (Readers){.arena = arena,
                         .diagnostics = diagnostics,
                         .options = *options,
                         .declarations = empty,
                         .speakers = empty,
                         .answered = empty,
                         .script_nodes = empty,
                         .conversations = empty,
                         .ids = empty,
                         .listings = empty,
                         .side_files = empty,
                         .token_folders = empty};
    return readers;
}

static const char *folder_above(Arena *arena, const char *folder) {
    return path_normalize(arena, path_join(arena, folder, ".."));
}

// The nearest folder named `scripts` that holds `folder`, or NULL.
static const char *enclosing_scripts(Arena *arena, const char *folder) {
    for (int depth = 0; depth < READER_DEPTH_LIMIT; depth++) {
        Str name = str_from(path_name(path_resolve(arena, folder)));
        if (str_equal_ignoring_case(name, STR("scripts"))) {
            return folder;
        }
        folder = folder_above(arena, folder);
    }
    return NULL;
}

static void set_bounds(Reader *reader, const char *story_folder) {
    const char *own = path_folder(reader->arena, reader->source->path);
    const char *scripts = story_folder ? NULL : enclosing_scripts(reader->arena, own);
    // A Source game keeps its scenes and captions beside its `scripts` folder, not in it.
    reader->root = scripts        ? folder_above(reader->arena, scripts)
                   : story_folder ? story_folder
                                  : own;
    reader->include_root = scripts ? scripts : reader->root;
}

Reading *readers_read(Readers *readers, const ReaderFormat *format, const Source *source) {
    Arena *arena = readers->arena;
    const ReadersOptions *options = &readers->options;
    Reading *reading = ARENA_NEW(arena, Reading);
    reading->format = format;
    reading->tree = node_new(arena, NODE_FILE, (Span){source, 0, (uint32_t)source->text.length});
    reading->tree->flags |= NODE_FOREIGN;
    Reader *reader = ARENA_NEW(arena, Reader);
    *reader = (Reader){.arena = arena,
                       .diagnostics = readers->diagnostics,
                       .source = source,
                       .config = options->config,
                       .settings = json_object_get(options->config, format->name),
                       .reading = reading,
                       .file = reading->tree,
                       .story = readers,
                       .declared = {.arena = arena},
                       .opened = {.arena = arena}};
    set_bounds(reader, options->root);
    if (format->shares_extensions && !format->recognise(source->text)) {
        return reading;
    }
    format->read(reader);
    if (format->finish) {
        LIST_PUSH(arena, &readers->unfinished, reader);
    } else {
        story_names_gather(reader);
    }
    return reading;
}

void readers_finish(Readers *readers) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        LIST(Reader *) batch = {0};
        for (size_t j = 0; j < readers->unfinished.count; j++) {
            Reader *reader = readers->unfinished.items[j];
            if (reader && reader->reading->format->finish == formats[i].finish) {
                LIST_PUSH(readers->arena, &batch, reader);
                readers->unfinished.items[j] = NULL;
            }
        }
        if (batch.count > 0) {
            formats[i].finish(batch.items, batch.count);
        }
        for (size_t j = 0; j < batch.count; j++) {
            story_names_gather(batch.items[j]);
        }
    }
    readers->unfinished.count = 0;
}
