// Replaces files so that each is always whole: the new bytes are written aside, then swapped in.
#include "base/os.h"
#include "base/os_files.h"

#include <errno.h>
#include <inttypes.h>

enum { PIECE_SIZE = 16 << 10 };

// A replacement, which waits beside its target. The name of the waiting file starts with a dot, so
// one that a kill leaves behind is never taken for part of a story. It is not made until the new
// bytes part from the old.
typedef struct Staged {
    Drain drain;
    Arena *arena;
    const char *path;
    Str *error;
    bool fine;
    FILE *old;    // NULL if there is none
    size_t alike; // bytes that the old file has too, and that are not written yet
    const char *target;
    const char *waiting; // NULL if there is nothing to swap in
    FILE *stream;
} Staged;

static bool check(Staged *staged, int code) {
    staged->fine =
        staged->fine && files_report(staged->arena, code, "write", staged->path, staged->error);
    return staged->fine;
}

static bool goes_on_with(FILE *old, Str bytes) {
    char piece[PIECE_SIZE];
    for (; bytes.length > 0; bytes = str_skip(bytes, PIECE_SIZE)) {
        Str wanted = str_slice(bytes, 0, PIECE_SIZE);
        if (!str_equal(wanted, (Str){piece, fread(piece, 1, wanted.length, old)})) {
            return false;
        }
    }
    return true;
}

static void write_bytes(Staged *staged, Str bytes) {
    if (staged->fine && bytes.length > 0 && !fwrite(bytes.data, bytes.length, 1, staged->stream)) {
        check(staged, errno);
    }
}

static void copy_what_was_alike(Staged *staged) {
    char piece[PIECE_SIZE];
    check(staged, fseek(staged->old, 0, SEEK_SET) == 0 ? 0 : errno);
    for (size_t left = staged->alike; left > 0 && staged->fine;) {
        size_t size = left < PIECE_SIZE ? left : PIECE_SIZE;
        check(staged, fread(piece, size, 1, staged->old) ? 0 : EIO);
        write_bytes(staged, (Str){piece, size});
        left -= size;
    }
}

static void start_writing(Staged *staged) {
    Arena *arena = staged->arena;
    staged->target = path_resolve(arena, staged->path);
    const char *folder = path_folder(arena, staged->target);
    staged->fine = files_make_folder(arena, folder, staged->error);
    if (!staged->fine) {
        return;
    }
    uint64_t unique = 0;
    os_random(&unique, sizeof unique);
    staged->waiting =
        path_join(arena, folder, str_format(arena, ".wilco-%016" PRIx64 ".tmp", unique).data);
    if (check(staged, os_create_file(staged->waiting, staged->target, &staged->stream)) &&
        staged->alike > 0) {
        copy_what_was_alike(staged);
    }
}

static void take(Drain *drain, Str bytes) {
    Staged *staged = (Staged *)drain;
    if (staged->fine && !staged->stream) {
        if (staged->old && goes_on_with(staged->old, bytes)) {
            staged->alike += bytes.length;
            return;
        }
        start_writing(staged);
    }
    write_bytes(staged, bytes);
}

static void take_printed(Staged *staged, const FileWrite *write) {
    Buffer out = {.arena = arena_create(), .drain = &staged->drain};
    if (write->print(write->context, &out)) {
        take(&staged->drain, buffer_str(&out));
    } else {
        staged->fine = false;
    }
    arena_destroy(out.arena);
}

static bool stage(Arena *arena, const FileWrite *write, Staged *staged, Str *error) {
    FileKind kind = files_info(write->path).kind;
    if (kind == FILE_OTHER) {
        if (error) {
            *error = str_format(arena, "cannot write %s: it is not an ordinary file", write->path);
        }
        return false;
    }
    if (kind == FILE_FOLDER) {
        return files_report(arena, EISDIR, "write", write->path, error);
    }
    *staged = (Staged){{take}, arena, write->path, error, .fine = true};
    staged->old = kind == FILE_REGULAR ? os_open_to_read(write->path) : NULL;
    if (write->print) {
        take_printed(staged, write);
    } else {
        take(&staged->drain, write->bytes);
    }
    if (staged->old) {
        if (staged->fine && !staged->stream && fgetc(staged->old) != EOF) {
            start_writing(staged); // the old file is longer
        }
        fclose(staged->old);
    }
    if (staged->stream) {
        check(staged, os_finish_file(staged->stream));
    }
    return staged->fine;
}

bool files_replace_all(Arena *arena, const FileWrite *writes, size_t count, Str *error) {
    Staged *staged = ARENA_ARRAY(arena, Staged, count);
    bool fine = true;
    for (size_t i = 0; fine && i < count; i++) {
        fine = stage(arena, &writes[i], &staged[i], error);
    }
    for (size_t i = 0; i < count; i++) {
        if (fine && staged[i].waiting) {
            fine = check(&staged[i], os_rename(arena, staged[i].waiting, staged[i].target));
        }
        if (!fine && staged[i].waiting) {
            os_remove(staged[i].waiting);
        }
    }
    return fine;
}

bool files_replace(Arena *arena, const char *path, Str bytes, Str *error) {
    return files_replace_all(arena, &(FileWrite){path, bytes}, 1, error);
}
