// File operations on POSIX systems.
#include "base/os_files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#if defined(__APPLE__)
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

static int outcome(int result) {
    return result == 0 ? 0 : errno;
}

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000U + (uint64_t)time.tv_nsec;
}

FileInfo os_file_info(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (FileInfo){0};
    }
    FileInfo info = {.kind = FILE_OTHER, .size = (uint64_t)status.st_size};
    if (S_ISREG(status.st_mode)) {
        info.kind = FILE_REGULAR;
    } else if (S_ISDIR(status.st_mode)) {
        info.kind = FILE_FOLDER;
    }
    const uint64_t traits[] = {status.st_dev, status.st_ino, info.size, nanoseconds(status.st_mtim),
                               nanoseconds(status.st_ctim)};
    info.modified_ns = (int64_t)nanoseconds(status.st_mtim);
    info.identity = str_hash((Str){(const char *)traits, 2 * sizeof traits[0]});
    info.stamp = str_hash((Str){(const char *)traits, sizeof traits}) | 1;
    return info;
}

const char *os_real_path(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? str_to_c(arena, str_from(real)) : NULL;
}

const char *os_link_target(Arena *arena, const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length > 0 ? str_to_c(arena, (Str){target, (size_t)length}) : NULL;
}

FILE *os_open_to_read(const char *path) {
    return fopen(path, "rbe");
}

int os_list_folder(Arena *arena, const char *folder, PathList *names) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return errno;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            LIST_PUSH(arena, names, str_to_c(arena, str_from(entry->d_name)));
        }
    }
    return outcome(closedir(listing));
}

int os_make_folder(const char *path) {
    return outcome(mkdir(path, 0777));
}

int os_make_temporary_folder(Arena *arena, const char **path) {
    const char *place = getenv("TMPDIR");
    *path = path_join(arena, place && place[0] ? place : "/tmp", "wilco-XXXXXX");
    return mkdtemp((char *)*path) ? 0 : errno;
}

// Best effort: only root may give a file away, and some file systems keep no owner or mode.
static void copy_permissions(int file, const struct stat *model) {
    if (fchown(file, model->st_uid, model->st_gid) != 0) {
        (void)!fchown(file, (uid_t)-1, model->st_gid);
    }
    fchmod(file, model->st_mode & 07777);
}

int os_create_file(const char *path, const char *model, FILE **stream) {
    struct stat old;
    bool replacing = stat(model, &old) == 0;
    // Renaming would get round a read-only file, which is how Perforce marks one not checked out.
    if (replacing && ((old.st_mode & 0222) == 0 || access(model, W_OK) != 0)) {
        return EACCES;
    }
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replacing ? 0600 : 0666);
    if (file < 0) {
        return errno;
    }
    if (replacing) {
        copy_permissions(file, &old);
    }
    *stream = fdopen(file, "wb");
    if (!*stream) {
        close(file);
        return ENOMEM;
    }
    return 0;
}

int os_finish_file(FILE *stream) {
    int write_error = outcome(fflush(stream));
    // Some network and virtual file systems cannot sync, and say so.
    if (write_error == 0 && fsync(fileno(stream)) != 0 && errno != EINVAL && errno != ENOTSUP) {
        write_error = errno;
    }
    int close_error = outcome(fclose(stream));
    return write_error ? write_error : close_error;
}

int os_rename(Arena *arena, const char *from, const char *to) {
    if (rename(from, to) != 0) {
        return errno;
    }
    int folder = open(path_folder(arena, to), O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return 0;
}

int os_remove(const char *path) {
    return outcome(remove(path));
}

void files_create_private(const char *path) {
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0) {
        close(file);
    }
}
