// Reading, safely replacing and finding files, and working with their paths.
//
// Paths are UTF-8 C strings with `/` between their parts. A function that can fail returns false
// and sets `error` (which may be NULL) to a whole message in the arena, such as
// "cannot read act1.wilco: permission denied".
#ifndef WILCO_BASE_FILES_H
#define WILCO_BASE_FILES_H

#include "base/arena.h"
#include "base/buffer.h"
#include "base/str.h"

typedef enum FileKind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_OTHER } FileKind;

typedef struct FileInfo {
    FileKind kind; // Of what a symbolic link leads to.
    uint64_t size;
    int64_t modified_ns; // Since 1970.
    uint64_t identity;   // The same for two paths to one file.
    uint64_t stamp;      // Differs once the file is written or replaced. Zero if it is missing.
} FileInfo;

typedef LIST(const char *) PathList;

FileInfo files_info(const char *path);
bool files_exists(const char *path);
bool files_is_folder(const char *path);

// Reads a whole file, followed by a NUL. One over `limit` bytes is refused without being read.
bool files_read(Arena *arena, const char *path, size_t limit, Str *bytes, Str *error);

// Hands a file of any size to the drain, piece by piece, so that it is never in memory whole.
bool files_pour(Arena *arena, const char *path, Drain *drain, Str *error);
// The str_hash of an ordinary file of any size. False if it is not one, or cannot be read.
bool files_hash(Arena *arena, const char *path, uint64_t *hash);

// Creates or replaces a file, and any missing folders above it. Whatever happens, even a kill, a
// full disk or a power cut, the file holds all of its old bytes or all of the new. Keeps its
// permissions, writes through a symbolic link, refuses a read-only file, and leaves a file that
// already holds these bytes untouched.
bool files_replace(Arena *arena, const char *path, Str bytes, Str *error);

typedef struct FileWrite {
    const char *path;
    Str bytes;
    // Or else this appends them to `out`, calling buffer_drain as it goes. If it returns false,
    // nothing is replaced, and `error` is not set.
    bool (*print)(const void *context, Buffer *out);
    const void *context;
} FileWrite;

// Replaces several files. All are written aside before the first is swapped in, in order, so a
// full disk or a read-only file changes none of them.
bool files_replace_all(Arena *arena, const FileWrite *writes, size_t count, Str *error);

// Makes a folder and those above it. It is fine if they exist.
bool files_make_folder(Arena *arena, const char *path, Str *error);
// Makes an empty file that only its owner may read. Does nothing if it exists or cannot be made.
void files_create_private(const char *path);
// Makes a new, private folder in the system's place for temporary files. NULL on failure.
const char *files_make_temporary_folder(Arena *arena, Str *error);
bool files_rename(Arena *arena, const char *from, const char *to, Str *error);
// Removes a file, or a folder with all it holds, never following links. It is fine if it is gone.
bool files_remove(Arena *arena, const char *path, Str *error);

// Adds the names in a folder to `names`, sorted by byte.
bool files_list(Arena *arena, const char *folder, PathList *names, Str *error);
// Adds the path (`folder` joined with the rest) of every file under a folder, sorted by byte
// within each folder. Skips names that start with a dot. Follows links, but enters no folder
// twice. Enters a subfolder only if `enter`, which may be NULL, agrees.
bool files_walk(Arena *arena, const char *folder, bool (*enter)(const char *path, void *context),
                void *context, PathList *paths, Str *error);

// `name` alone if it is absolute, or if `folder` is "." or empty.
const char *path_join(Arena *arena, const char *folder, const char *name);
// For "acts/one.wilco": "acts" ("." if there is none), "one.wilco", "one" and ".wilco".
const char *path_folder(Arena *arena, const char *path);
const char *path_name(const char *path);
Str path_stem(const char *path);
const char *path_extension(const char *path);
// Ignores case. The extension includes its dot.
bool path_has_extension(const char *path, const char *extension);
const char *path_with_extension(Arena *arena, const char *path, const char *extension);
bool path_is_absolute(const char *path);
// Byte order, for sorting a PathList.
int path_compare_items(const void *a, const void *b);
// Removes ".", ".." and repeated slashes, without looking at the disk.
const char *path_normalize(Arena *arena, const char *path);
// Absolute, with links resolved as far as the path exists.
const char *path_resolve(Arena *arena, const char *path);
// The way from `folder` to `path`, without resolving links. It may start with "..".
const char *path_relative(Arena *arena, const char *folder, const char *path);
// Joins a relative path that someone else supplied to `folder`. NULL if it is empty or absolute,
// holds a NUL or a backslash, or leads out of the folder by ".." or by a link.
const char *path_inside(Arena *arena, const char *folder, Str relative);

#endif
