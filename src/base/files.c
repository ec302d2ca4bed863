// Reading, moving and finding files, on top of os_files.h.
#include "base/files.h"

#include "base/buffer.h"
#include "base/map.h"
#include "base/os_files.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

bool files_report(Arena *arena, int code, const char *verb, const char *path, Str *error) {
    if (code != 0 && error) {
        const char *reason = code == EISDIR ? "it is a folder" : strerror(code);
        *error = str_format(arena, "cannot %s %s: %c%s", verb, path,
                            tolower((unsigned char)reason[0]), reason + 1);
    }
    return code == 0;
}

FileInfo files_info(const char *path) {
    return os_file_info(path);
}

bool files_exists(const char *path) {
    return files_info(path).kind != FILE_MISSING;
}

bool files_is_folder(const char *path) {
    return files_info(path).kind == FILE_FOLDER;
}

// `expected` is only a hint: a pipe has no size, and a file may grow while it is read.
static int read_stream(FILE *stream, size_t expected, size_t limit, Buffer *out) {
    for (size_t wanted = expected + 1;; wanted = out->length) {
        size_t start = out->length;
        size_t taken = fread(buffer_extend(out, wanted), 1, wanted, stream);
        buffer_truncate(out, start + taken);
        if (out->length > limit) {
            return EFBIG;
        }
        if (taken < wanted) {
            return ferror(stream) ? EIO : 0;
        }
    }
}

bool files_read(Arena *arena, const char *path, size_t limit, Str *bytes, Str *error) {
    FileInfo info = files_info(path);
    Buffer contents = {.arena = arena};
    int code = info.kind == FILE_FOLDER ? EISDIR : EFBIG;
    if (info.kind != FILE_FOLDER && info.size <= limit) {
        FILE *stream = os_open_to_read(path);
        code = stream ? read_stream(stream, (size_t)info.size, limit, &contents) : errno;
        if (stream) {
            fclose(stream);
        }
    }
    *bytes = code == 0 ? buffer_str(&contents) : STR("");
    if (code == EFBIG && error) {
        bool round = limit > 0 && limit % (1 << 20) == 0;
        *error = str_format(arena, "cannot read %s: it is larger than the limit of %zu %s", path,
                            round ? limit >> 20 : limit, round ? "MiB" : "bytes");
        return false;
    }
    return files_report(arena, code, "read", path, error);
}

bool files_pour(Arena *arena, const char *path, Drain *drain, Str *error) {
    enum { PIECE_SIZE = 16 << 10 };
    FILE *stream = os_open_to_read(path);
    if (!stream) {
        return files_report(arena, errno, "read", path, error);
    }
    char piece[PIECE_SIZE];
    for (size_t size = PIECE_SIZE; size == PIECE_SIZE;) {
        size = fread(piece, 1, PIECE_SIZE, stream);
        drain->take(drain, (Str){piece, size});
    }
    int code = ferror(stream) ? EIO : 0;
    fclose(stream);
    return files_report(arena, code, "read", path, error);
}

typedef struct Hasher {
    Drain drain;
    uint64_t hash;
} Hasher;

static void hash_piece(Drain *drain, Str bytes) {
    Hasher *hasher = (Hasher *)drain;
    hasher->hash = str_hash_more(hasher->hash, bytes);
}

bool files_hash(Arena *arena, const char *path, uint64_t *hash) {
    Hasher hasher = {{hash_piece}, str_hash(STR(""))};
    bool is_read =
        files_info(path).kind == FILE_REGULAR && files_pour(arena, path, &hasher.drain, NULL);
    *hash = hasher.hash;
    return is_read;
}

bool files_make_folder(Arena *arena, const char *path, Str *error) {
    Str whole = str_from(path);
    if (files_is_folder(path)) {
        return true;
    }
    for (size_t end = 1; end <= whole.length; end++) {
        if (path[end] == '/' || path[end] == '\0') {
            const char *folder = str_to_c(arena, str_slice(whole, 0, end));
            int code = os_make_folder(folder);
            if (code != 0 && !files_is_folder(folder)) {
                return files_report(arena, code, "make the folder", folder, error);
            }
        }
    }
    return true;
}

const char *files_make_temporary_folder(Arena *arena, Str *error) {
    const char *path = NULL;
    int code = os_make_temporary_folder(arena, &path);
    return files_report(arena, code, "make the folder", path, error) ? path : NULL;
}

bool files_rename(Arena *arena, const char *from, const char *to, Str *error) {
    return files_make_folder(arena, path_folder(arena, to), error) &&
           files_report(arena, os_rename(arena, from, to), "move", from, error);
}

bool files_remove(Arena *arena, const char *path, Str *error) {
    PathList names = {0};
    if (files_is_folder(path) && !os_link_target(arena, path) &&
        !files_list(arena, path, &names, error)) {
        return false;
    }
    for (size_t i = 0; i < names.count; i++) {
        if (!files_remove(arena, path_join(arena, path, names.items[i]), error)) {
            return false;
        }
    }
    int code = os_remove(path);
    return files_report(arena, code == ENOENT ? 0 : code, "remove", path, error);
}

bool files_list(Arena *arena, const char *folder, PathList *names, Str *error) {
    size_t first = names->count;
    int code = os_list_folder(arena, folder, names);
    if (names->count > first) {
        arena_sort(names->items + first, names->count - first, sizeof *names->items,
                   path_compare_items);
    }
    return files_report(arena, code, "read the folder", folder, error);
}

typedef struct Walk {
    Arena *arena;
    bool (*enter)(const char *path, void *context);
    void *context;
    PathList *paths;
    Str *error;
    IntMap entered;
} Walk;

static bool walk_folder(Walk *walk, const char *folder) {
    bool is_new = false;
    int_map_insert(&walk->entered, files_info(folder).identity, &is_new);
    PathList names = {0};
    bool fine = !is_new || files_list(walk->arena, folder, &names, walk->error);
    for (size_t i = 0; i < names.count; i++) {
        if (names.items[i][0] == '.') {
            continue;
        }
        const char *path = path_join(walk->arena, folder, names.items[i]);
        FileKind kind = files_info(path).kind;
        if (kind == FILE_REGULAR) {
            LIST_PUSH(walk->arena, walk->paths, path);
        } else if (kind == FILE_FOLDER && (!walk->enter || walk->enter(path, walk->context))) {
            fine = walk_folder(walk, path) && fine;
        }
    }
    return fine;
}

bool files_walk(Arena *arena, const char *folder, bool (*enter)(const char *path, void *context),
                void *context, PathList *paths, Str *error) {
    Walk walk = {arena, enter, context, paths, error, {.arena = arena}};
    return walk_folder(&walk, folder);
}
