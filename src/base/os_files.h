// The file operations that differ between systems. Only src/base calls them; use files.h.
//
// Those that return an int give zero, or an errno value.
#ifndef WILCO_BASE_OS_FILES_H
#define WILCO_BASE_OS_FILES_H

#include "base/files.h"

#include <stdio.h>

// Turns an errno value into the result and the message that files.h promises.
bool files_report(Arena *arena, int code, const char *verb, const char *path, Str *error);

FileInfo os_file_info(const char *path);
// NULL if the path does not exist.
const char *os_real_path(Arena *arena, const char *path);
// NULL if the path is not a symbolic link.
const char *os_link_target(Arena *arena, const char *path);
FILE *os_open_to_read(const char *path);
// Every name but "." and "..", in any order.
int os_list_folder(Arena *arena, const char *folder, PathList *names);
int os_make_folder(const char *path);
int os_make_temporary_folder(Arena *arena, const char **path);
// Creates `path`, which must not exist, with the permissions of `model` if that exists. Fails if
// `model` may not be written.
int os_create_file(const char *path, const char *model, FILE **stream);
// Waits until what was written is on the disk, and closes the stream whatever happens.
int os_finish_file(FILE *stream);
// Replaces `to` in one step, and waits until that is on the disk.
int os_rename(Arena *arena, const char *from, const char *to);
// Removes a file, a link or an empty folder.
int os_remove(const char *path);

#endif
