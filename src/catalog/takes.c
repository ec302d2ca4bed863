// A voice's index of takes, and its file: a row of tab-separated fields for each take.
//
// Columns may be added at the end without a new version; rows are independent, so that two
// branches that record different lines merge.
#include "catalog/catalog.h"

#define SIGNATURE "# wilco takes "
enum { FORMAT_VERSION = 1 };

enum { ID, NUMBER, USE, QUALITY, MILLISECONDS, FILE_NAME, WORDS, RECIPE, FIELD_COUNT };

static const DiagnosticKind broken_index = {
    "broken-voice-index", SEVERITY_WARNING,
    "Part of an index of takes cannot be read. Those takes are left out, and it is not rewritten."};

Take *catalog_takes(const VoiceIndex *index, Str id) {
    const MapEntry *entry = index ? map_find(&index->by_id, id) : NULL;
    return entry ? index->lines[entry->number] : NULL;
}

Take *catalog_chosen_take(const VoiceIndex *index, Str id) {
    Take *best = NULL;
    for (Take *take = catalog_takes(index, id); take; take = take->next) {
        if (take->chosen && (!best || best->scratch || !take->scratch)) {
            best = take;
        }
    }
    return best;
}

bool catalog_is_file_name(Str name) {
    for (size_t i = 0; i < name.length; i++) {
        char byte = name.data[i];
        if ((unsigned char)byte < ' ' || byte == '/' || byte == '\\' || byte == ':') {
            return false;
        }
    }
    return name.length > 0 && !str_is(name, ".") && !str_is(name, "..");
}

static bool stays_inside(Str file) {
    Str part;
    while (str_cut(file, '/', &part, &file)) {
        if (!catalog_is_file_name(part)) {
            return false;
        }
    }
    return catalog_is_file_name(part);
}

// Where the take with that number is in its line's list, or would be. Number 0 is past the last.
static Take **find_link(VoiceIndex *index, Str id, uint32_t *number) {
    bool added = false;
    MapEntry *entry = map_insert(&index->by_id, id, &added);
    if (added) {
        index->lines = arena_grow(index->arena, index->lines, &index->capacity, index->count + 1,
                                  sizeof(Take *));
        index->lines[index->count] = NULL;
        entry->number = index->count++;
    }
    Take **link = &index->lines[entry->number];
    uint32_t last = 0;
    for (; *link && (*number == 0 || (*link)->number < *number); link = &(*link)->next) {
        last = (*link)->number;
    }
    if (*number == 0) {
        *number = last + 1;
    }
    return link;
}

static Take *insert(VoiceIndex *index, Take take) {
    Take **link = find_link(index, take.id, &take.number);
    take.next = *link && (*link)->number == take.number ? (*link)->next : *link;
    *link = arena_copy(index->arena, &take, sizeof take);
    return *link;
}

Take *catalog_put_take(VoiceIndex *index, Take take) {
    if (!catalog_is_file_name(take.id) || !stays_inside(take.file)) {
        return NULL;
    }
    take.id = str_copy(index->arena, take.id);
    take.file = str_copy(index->arena, take.file);
    take.words = str_copy(index->arena, take.words);
    take.recipe = str_copy(index->arena, take.recipe);
    Take *stored = insert(index, take);
    if (stored->chosen) {
        catalog_choose_take(index, stored->id, stored->number);
    }
    return stored;
}

static Take *find_take(const VoiceIndex *index, Str id, uint32_t number) {
    Take *take = catalog_takes(index, id);
    while (take && take->number != number) {
        take = take->next;
    }
    return take;
}

bool catalog_choose_take(VoiceIndex *index, Str id, uint32_t number) {
    const Take *chosen = find_take(index, id, number);
    for (Take *take = catalog_takes(index, id); chosen && take; take = take->next) {
        take->chosen = take == chosen;
    }
    return chosen != NULL;
}

bool catalog_remove_take(VoiceIndex *index, Str id, uint32_t number) {
    const Take *take = find_take(index, id, number);
    if (take) {
        *find_link(index, id, &number) = take->next;
    }
    return take != NULL;
}

RecordingState catalog_recording_state(const Take *chosen, Str words) {
    if (!chosen) {
        return RECORDING_MISSING;
    }
    if (!str_equal(chosen->words, words)) {
        return RECORDING_STALE;
    }
    return chosen->scratch ? RECORDING_SCRATCH : RECORDING_FINAL;
}

const char *catalog_recording_state_name(RecordingState state) {
    static const char *const names[] = {"missing", "stale", "scratch", "final"};
    return names[state];
}

// ---- The file

static const char escaped_bytes[] = "\\\t\n\r";
static const char escape_letters[] = "\\tnr";

static Str unescape(Arena *arena, Str field) {
    if (str_find_char(field, '\\') == STR_NOT_FOUND) {
        return field;
    }
    Buffer out = {.arena = arena};
    for (size_t i = 0; i < field.length; i++) {
        size_t which = field.data[i] == '\\' && i + 1 < field.length
                           ? str_find_char(str_from(escape_letters), field.data[i + 1])
                           : STR_NOT_FOUND;
        buffer_add_char(&out,
                        (char)(which == STR_NOT_FOUND ? field.data[i] : escaped_bytes[which]));
        i += which != STR_NOT_FOUND;
    }
    return buffer_str(&out);
}

static bool read_count(Str field, int64_t least, uint32_t *count) {
    int64_t value = 0;
    bool fits = str_to_int(field, &value) && value >= least && value <= INT32_MAX;
    *count = (uint32_t)value;
    return fits;
}

// Returns what is wrong with the row, or NULL.
static const char *read_row(VoiceIndex *index, Str row) {
    Str fields[FIELD_COUNT] = {0};
    size_t count = 0;
    while (count < FIELD_COUNT && str_next_field(&row, '\t', &fields[count])) {
        fields[count] = unescape(index->arena, fields[count]);
        count++;
    }
    Take take = {.id = fields[ID],
                 .chosen = str_is(fields[USE], "chosen"),
                 .scratch = str_is(fields[QUALITY], "scratch"),
                 .file = fields[FILE_NAME],
                 .words = fields[WORDS],
                 .recipe = fields[RECIPE]};
    if (count <= FILE_NAME) {
        return "this row is not a take: it has too few tab-separated fields";
    }
    if (!read_count(fields[NUMBER], 1, &take.number) ||
        !read_count(fields[MILLISECONDS], 0, &take.milliseconds)) {
        return "a take's number and its length in milliseconds must be whole numbers";
    }
    if ((!take.chosen && !str_is(fields[USE], "alternate")) ||
        (!take.scratch && !str_is(fields[QUALITY], "final"))) {
        return "a take is `chosen` or `alternate`, then `scratch` or `final`";
    }
    if (!catalog_is_file_name(take.id) || !stays_inside(take.file)) {
        return "this take's id or file leads out of the voice's folder";
    }
    const Take *twin = find_take(index, take.id, take.number);
    if (twin && !(str_equal(twin->file, take.file) && twin->milliseconds == take.milliseconds)) {
        return "another take of this line has the same number; keep one, or renumber it";
    }
    insert(index, take);
    return NULL;
}

void catalog_read_voice(VoiceIndex *index, Str bytes, Diagnostics *diagnostics) {
    const Source *source = source_from_bytes(index->arena, index->path, bytes);
    Str rest = source->text;
    for (Str row; str_next_line(&rest, &row);) {
        Str after = row;
        int64_t version = 0;
        const char *fault = NULL;
        if (str_take_prefix(&after, STR(SIGNATURE))) {
            if (!str_to_int(str_trim(after), &version) || version > FORMAT_VERSION) {
                fault = "a newer Wilco wrote this index; update Wilco to read it";
                rest = (Str){0};
            }
        } else if (str_trim(row).length > 0 && row.data[0] != '#') {
            fault = read_row(index, row);
        }
        if (fault) {
            diagnostics_add(diagnostics, &broken_index, span_of(source, row), "%s", fault);
            index->damaged = true;
        }
    }
}

static void print_field(Buffer *out, Str field) {
    buffer_add_char(out, '\t');
    for (size_t i = 0; i < field.length; i++) {
        size_t which = str_find_char(str_from(escaped_bytes), field.data[i]);
        if (which != STR_NOT_FOUND) {
            buffer_add_char(out, '\\');
        }
        buffer_add_char(out,
                        (char)(which == STR_NOT_FOUND ? field.data[i] : escape_letters[which]));
    }
}

static int compare_takes(const void *a, const void *b) {
    return str_compare((*(const Take *const *)a)->id, (*(const Take *const *)b)->id);
}

void catalog_print_voice(const VoiceIndex *index, Buffer *out) {
    LIST(const Take *) lines = {0};
    for (size_t i = 0; i < index->count; i++) {
        if (index->lines[i]) {
            LIST_PUSH(out->arena, &lines, index->lines[i]);
        }
    }
    LIST_SORT(&lines, compare_takes);
    buffer_printf(out, SIGNATURE "%d\n", FORMAT_VERSION);
    buffer_add_c(out, "# id\ttake\tuse\tquality\tmilliseconds\tfile\twords\trecipe\n");
    for (size_t i = 0; i < lines.count; i++) {
        for (const Take *take = lines.items[i]; take; take = take->next) {
            buffer_printf(out, STR_FMT "\t%u\t%s\t%s\t%u", STR_ARG(take->id), take->number,
                          take->chosen ? "chosen" : "alternate",
                          take->scratch ? "scratch" : "final", take->milliseconds);
            print_field(out, take->file);
            print_field(out, take->words);
            if (take->recipe.length > 0) {
                print_field(out, take->recipe);
            }
            buffer_add_char(out, '\n');
        }
    }
}
