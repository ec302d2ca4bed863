// Taking paths apart and putting them together.
#include "base/files.h"

#include "base/buffer.h"
#include "base/os_files.h"

#include <string.h>

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

int path_compare_items(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (path_is_absolute(name) || folder[0] == '\0' || strcmp(folder, ".") == 0) {
        return str_to_c(arena, str_from(name));
    }
    const char *slash = str_ends_with(str_from(folder), STR("/")) ? "" : "/";
    return str_format(arena, "%s%s%s", folder, slash, name).data;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path) {
    size_t length = (size_t)(path_name(path) - path);
    return length == 0 ? "." : str_to_c(arena, (Str){path, length > 1 ? length - 1 : 1});
}

const char *path_extension(const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

Str path_stem(const char *path) {
    const char *name = path_name(path);
    return (Str){name, (size_t)(path_extension(path) - name)};
}

bool path_has_extension(const char *path, const char *extension) {
    return str_equal_ignoring_case(str_from(path_extension(path)), str_from(extension));
}

const char *path_with_extension(Arena *arena, const char *path, const char *extension) {
    Str bare = {path, (size_t)(path_extension(path) - path)};
    return str_concat(arena, bare, str_from(extension)).data;
}

static StrList split(Arena *arena, const char *path) {
    StrList parts = {0};
    Str rest = str_from(path);
    for (Str part; str_next_field(&rest, '/', &part);) {
        bool up = str_is(part, "..");
        if (up && parts.count > 0 && !str_is(LIST_LAST(&parts), "..")) {
            parts.count--;
        } else if (part.length > 0 && !str_is(part, ".") && !(up && path_is_absolute(path))) {
            LIST_PUSH(arena, &parts, part);
        }
    }
    return parts;
}

const char *path_normalize(Arena *arena, const char *path) {
    StrList parts = split(arena, path);
    Str joined = str_join(arena, parts.items, parts.count, STR("/"));
    if (path_is_absolute(path)) {
        return str_concat(arena, STR("/"), joined).data;
    }
    return joined.length > 0 ? joined.data : ".";
}

const char *path_resolve(Arena *arena, const char *path) {
    enum { LINK_LIMIT = 40 };
    // Peels names off the end until what is left exists. A link to nothing still leads somewhere.
    const char *missing = "";
    for (int links = 0;;) {
        const char *real = os_real_path(arena, path);
        if (real || strcmp(path, ".") == 0 || strcmp(path, "/") == 0) {
            return path_normalize(arena, path_join(arena, real ? real : path, missing));
        }
        const char *target = links < LINK_LIMIT ? os_link_target(arena, path) : NULL;
        if (target) {
            links++;
            path = path_join(arena, path_folder(arena, path), target);
        } else {
            missing = path_join(arena, path_name(path), missing);
            path = path_folder(arena, path);
        }
    }
}

const char *path_relative(Arena *arena, const char *folder, const char *path) {
    if (path_is_absolute(folder) != path_is_absolute(path) || strstr(folder, "..")) {
        const char *here = path_resolve(arena, ".");
        folder = path_join(arena, here, folder);
        path = path_join(arena, here, path);
    }
    StrList from = split(arena, folder);
    StrList to = split(arena, path);
    size_t shared = 0;
    while (shared < from.count && shared < to.count &&
           str_equal(from.items[shared], to.items[shared])) {
        shared++;
    }
    Buffer way = {.arena = arena};
    for (size_t i = shared; i < from.count; i++) {
        buffer_add(&way, STR("../"));
    }
    for (size_t i = shared; i < to.count; i++) {
        buffer_printf(&way, STR_FMT "/", STR_ARG(to.items[i]));
    }
    return path_normalize(arena, buffer_str(&way).data);
}

static bool leads_up(const char *relative) {
    return strcmp(relative, "..") == 0 || strncmp(relative, "../", 3) == 0;
}

const char *path_inside(Arena *arena, const char *folder, Str relative) {
    enum { PATH_LENGTH_LIMIT = 4096 };
    if (relative.length > PATH_LENGTH_LIMIT || str_find_char(relative, '\0') != STR_NOT_FOUND ||
        str_find_char(relative, '\\') != STR_NOT_FOUND) {
        return NULL;
    }
    const char *name = path_normalize(arena, str_to_c(arena, relative));
    if (path_is_absolute(name) || leads_up(name) || strcmp(name, ".") == 0) {
        return NULL;
    }
    const char *path = path_join(arena, folder, name);
    const char *way = path_relative(arena, path_resolve(arena, folder), path_resolve(arena, path));
    return leads_up(way) ? NULL : path;
}
