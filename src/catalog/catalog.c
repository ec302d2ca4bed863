// Finds, loads and saves a story folder's PO files and indexes of takes.
#include "catalog/catalog.h"

#include "base/files.h"

#include <ctype.h>

#define INDEX_NAME "takes.tsv"
enum { MAX_TAG_LENGTH = 35, MAX_SUBTAG_LENGTH = 8 };

static const DiagnosticKind unread_file = {
    "unread-catalog-file", SEVERITY_WARNING,
    "A PO file or an index of takes cannot be opened, or is not named for a language."};
static const DiagnosticKind unsaved_file = {
    "unsaved-catalog-file", SEVERITY_ERROR,
    "A PO file or an index of takes was not written, and is as it was."};

// Copies one part of a tag in its usual case: "pt", "Hant", "BR". False if it cannot be one.
static bool spell_subtag(Str part, bool first, char *out) {
    if (part.length > (first ? 3 : MAX_SUBTAG_LENGTH) || part.length < (first ? 2U : 1U)) {
        return false;
    }
    for (size_t i = 0; i < part.length; i++) {
        int byte = (unsigned char)part.data[i];
        if (byte > 'z' || !(first ? isalpha(byte) : isalnum(byte))) {
            return false;
        }
        bool upper = !first && (part.length == 2 || (part.length == 4 && i == 0));
        out[i] = (char)(upper ? toupper(byte) : tolower(byte));
    }
    return true;
}

static Str spell_tag(Str typed, char tag[MAX_TAG_LENGTH]) {
    if (typed.length > MAX_TAG_LENGTH) {
        return (Str){0};
    }
    for (size_t start = 0, i = 0; i <= typed.length; i++) {
        if (i < typed.length && typed.data[i] != '-' && typed.data[i] != '_') {
            continue;
        }
        if (!spell_subtag(str_slice(typed, start, i), start == 0, tag + start)) {
            return (Str){0};
        }
        if (start > 0) {
            tag[start - 1] = '-';
        }
        start = i + 1;
    }
    return (Str){tag, typed.length};
}

Str catalog_language_tag(Arena *arena, Str typed) {
    char tag[MAX_TAG_LENGTH];
    return str_copy(arena, spell_tag(typed, tag));
}

Catalog *catalog_new(Arena *arena, const char *root) {
    Catalog *catalog = ARENA_NEW(arena, Catalog);
    catalog->arena = arena;
    catalog->root = str_to_c(arena, str_from(root));
    return catalog;
}

// A catalog's lists are short, so they are copied to grow.
static void *with_room(Arena *arena, void *pointers, size_t count) {
    size_t capacity = count;
    return arena_grow(arena, pointers, &capacity, count + 1, sizeof(void *));
}

static bool read_bytes(Arena *arena, const char *path, Str *bytes, Diagnostics *diagnostics) {
    Str error = {0};
    if (!files_read(arena, path, SOURCE_SIZE_LIMIT, bytes, &error)) {
        diagnostics_add_for_file(diagnostics, &unread_file, path, STR_FMT, STR_ARG(error));
        *bytes = STR("");
        return false;
    }
    return true;
}

// ---- Languages

Locale *catalog_locale(const Catalog *catalog, Str language) {
    char letters[MAX_TAG_LENGTH];
    Str tag = spell_tag(language, letters);
    for (size_t i = 0; i < catalog->locale_count; i++) {
        if (str_equal(catalog->locales[i]->language, tag)) {
            return catalog->locales[i];
        }
    }
    return NULL;
}

static int compare_locales(const void *a, const void *b) {
    return str_compare((*(const Locale *const *)a)->language,
                       (*(const Locale *const *)b)->language);
}

void catalog_put_locale(Catalog *catalog, Locale *locale) {
    for (size_t i = 0; i < catalog->locale_count; i++) {
        if (str_equal(catalog->locales[i]->language, locale->language)) {
            catalog->locales[i] = locale;
            return;
        }
    }
    catalog->locales = with_room(catalog->arena, catalog->locales, catalog->locale_count);
    catalog->locales[catalog->locale_count++] = locale;
    arena_sort(catalog->locales, catalog->locale_count, sizeof(Locale *), compare_locales);
}

Locale *catalog_add_locale(Catalog *catalog, Str language) {
    Locale *locale = catalog_locale(catalog, language);
    if (locale) {
        return locale;
    }
    Arena *arena = catalog->arena;
    Str tag = catalog_language_tag(arena, language);
    if (tag.length == 0) {
        return NULL;
    }
    const char *path =
        path_join(arena, catalog->root, str_format(arena, "locale/%s.po", tag.data).data);
    locale = ARENA_NEW(arena, Locale);
    *locale = (Locale){.arena = arena, .language = tag, .path = path, .by_id.arena = arena};
    catalog_put_locale(catalog, locale);
    return locale;
}

Locale *catalog_load_locale(Catalog *catalog, Arena *arena, const char *path,
                            Diagnostics *diagnostics) {
    Str language = catalog_language_tag(arena, path_stem(path));
    path = str_to_c(arena, str_from(path));
    if (language.length == 0) {
        Diagnostic *added =
            diagnostics_add_for_file(diagnostics, &unread_file, path,
                                     "this file is not named for a language, so is not used");
        diagnostics_set_fix(diagnostics, added, "name it like `de.po` or `pt-BR.po`, or move it");
        return NULL;
    }
    Str bytes;
    bool opened = read_bytes(arena, path, &bytes, diagnostics);
    Locale *locale = catalog_read_locale(arena, language, path, bytes, diagnostics);
    locale->damaged |= !opened;
    catalog_put_locale(catalog, locale);
    return locale;
}

// ---- Voices

VoiceIndex *catalog_voice(const Catalog *catalog, Str language, Str voice) {
    char letters[MAX_TAG_LENGTH];
    Str tag = spell_tag(language, letters);
    for (size_t i = 0; i < catalog->voice_count; i++) {
        VoiceIndex *index = catalog->voices[i];
        if (str_equal(index->voice, voice) && str_equal(index->language, tag)) {
            return index;
        }
    }
    return NULL;
}

VoiceIndex *catalog_add_voice(Catalog *catalog, Str language, Str voice) {
    VoiceIndex *index = catalog_voice(catalog, language, voice);
    if (index) {
        return index;
    }
    Arena *arena = catalog->arena;
    Str tag = catalog_language_tag(arena, language);
    if (tag.length == 0 || !catalog_is_file_name(voice)) {
        return NULL;
    }
    Str folder = str_format(arena, "voice/%s/" STR_FMT, tag.data, STR_ARG(voice));
    index = ARENA_NEW(arena, VoiceIndex);
    *index = (VoiceIndex){.arena = arena,
                          .language = tag,
                          .voice = str_copy(arena, voice),
                          .folder = path_join(arena, catalog->root, folder.data),
                          .by_id.arena = arena};
    index->path = path_join(arena, index->folder, INDEX_NAME);
    catalog->voices = with_room(arena, catalog->voices, catalog->voice_count);
    catalog->voices[catalog->voice_count++] = index;
    return index;
}

// ---- The folder

// The paths in a folder, which may be missing, but for hidden ones.
static PathList list(Arena *arena, const char *folder, Diagnostics *diagnostics) {
    PathList names = {0};
    PathList paths = {0};
    Str error = {0};
    if (files_is_folder(folder) && !files_list(arena, folder, &names, &error)) {
        diagnostics_add_for_file(diagnostics, &unread_file, folder, STR_FMT, STR_ARG(error));
    }
    for (size_t i = 0; i < names.count; i++) {
        if (names.items[i][0] != '.') {
            LIST_PUSH(arena, &paths, path_join(arena, folder, names.items[i]));
        }
    }
    return paths;
}

// Of two spellings of a language, the first is used.
static void add_file(Arena *arena, CatalogFileList *files, CatalogFile file,
                     Diagnostics *diagnostics) {
    for (size_t i = 0; i < files->count && file.language.length > 0; i++) {
        const CatalogFile *twin = &files->items[i];
        if (str_equal(twin->language, file.language) && str_equal(twin->voice, file.voice)) {
            diagnostics_add_for_file(diagnostics, &unread_file, file.path,
                                     "%s is the same language, and is used instead", twin->path);
            return;
        }
    }
    LIST_PUSH(arena, files, file);
}

static void add_voices(Arena *arena, CatalogFileList *files, const char *folder,
                       Diagnostics *diagnostics) {
    Str language = catalog_language_tag(arena, str_from(path_name(folder)));
    PathList voices = list(arena, folder, diagnostics);
    for (size_t i = 0; i < voices.count; i++) {
        CatalogFile file = {path_join(arena, voices.items[i], INDEX_NAME), language,
                            str_from(path_name(voices.items[i]))};
        if (!files_exists(file.path)) {
            continue;
        }
        if (language.length > 0 && catalog_is_file_name(file.voice)) {
            add_file(arena, files, file, diagnostics);
        } else {
            diagnostics_add_for_file(diagnostics, &unread_file, file.path,
                                     "`%s` is not a %s, so these takes are not used",
                                     path_name(language.length > 0 ? voices.items[i] : folder),
                                     language.length > 0 ? "voice" : "language");
        }
    }
}

CatalogFileList catalog_list_files(Arena *arena, const char *root, Diagnostics *diagnostics) {
    CatalogFileList files = {0};
    PathList paths = list(arena, path_join(arena, root, "locale"), diagnostics);
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        if (path_has_extension(path, ".po")) {
            CatalogFile file = {path, catalog_language_tag(arena, path_stem(path))};
            add_file(arena, &files, file, diagnostics);
        }
    }
    paths = list(arena, path_join(arena, root, "voice"), diagnostics);
    for (size_t i = 0; i < paths.count; i++) {
        add_voices(arena, &files, paths.items[i], diagnostics);
    }
    return files;
}

VoiceIndex *catalog_load_voice(Catalog *catalog, CatalogFile file, Diagnostics *diagnostics) {
    VoiceIndex *index = catalog_add_voice(catalog, file.language, file.voice);
    if (index && file.path) {
        index->path = str_to_c(catalog->arena, str_from(file.path));
        index->folder = path_folder(catalog->arena, file.path);
    }
    if (index && files_exists(index->path)) {
        Arena *scratch = arena_create();
        Str bytes;
        index->damaged = !read_bytes(scratch, index->path, &bytes, diagnostics);
        catalog_read_voice(index, bytes, diagnostics);
        arena_destroy(scratch);
    }
    return index;
}

Catalog *catalog_load(Arena *arena, const char *root, Diagnostics *diagnostics) {
    Catalog *catalog = catalog_new(arena, root);
    CatalogFileList files = catalog_list_files(arena, root, diagnostics);
    for (size_t i = 0; i < files.count; i++) {
        if (files.items[i].voice.length > 0) {
            catalog_load_voice(catalog, files.items[i], diagnostics);
        } else {
            catalog_load_locale(catalog, arena, files.items[i].path, diagnostics);
        }
    }
    return catalog;
}

static bool may_rewrite(const char *path, bool damaged, Diagnostics *diagnostics) {
    if (damaged) {
        Diagnostic *added = diagnostics_add_for_file(
            diagnostics, &unsaved_file, path,
            "part of this file cannot be read, and rewriting it would lose that part");
        diagnostics_set_fix(diagnostics, added, "mend what `wilco check` reports in it first");
    }
    return !damaged;
}

static bool write_all(Arena *scratch, const FileWrite *writes, size_t count,
                      Diagnostics *diagnostics) {
    Str error = {0};
    bool written = files_replace_all(scratch, writes, count, &error);
    if (!written) {
        diagnostics_add_for_file(diagnostics, &unsaved_file, NULL, STR_FMT, STR_ARG(error));
    }
    return written;
}

static bool print_locale(const void *locale, Buffer *out) {
    catalog_print_locale(locale, out);
    return true;
}

bool catalog_save_locales(Locale *const *locales, size_t count, Diagnostics *diagnostics) {
    Arena *scratch = arena_create();
    FileWrite *writes = ARENA_ARRAY(scratch, FileWrite, count);
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        sound &= may_rewrite(locales[i]->path, locales[i]->damaged, diagnostics);
        writes[i] = (FileWrite){locales[i]->path, .print = print_locale, .context = locales[i]};
    }
    bool saved = sound && write_all(scratch, writes, count, diagnostics);
    arena_destroy(scratch);
    return saved;
}

bool catalog_save_locale(Locale *locale, Diagnostics *diagnostics) {
    return catalog_save_locales(&locale, 1, diagnostics);
}

bool catalog_save_voice(const VoiceIndex *index, Diagnostics *diagnostics) {
    Arena *scratch = arena_create();
    Buffer text = {.arena = scratch};
    catalog_print_voice(index, &text);
    bool saved = may_rewrite(index->path, index->damaged, diagnostics) &&
                 write_all(scratch, &(FileWrite){index->path, buffer_str(&text)}, 1, diagnostics);
    arena_destroy(scratch);
    return saved;
}
