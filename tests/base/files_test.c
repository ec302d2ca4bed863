// Files, paths and processes: above all, that a rewrite leaves the old file or the new, whole.
#include "base/files.h"
#include "base/os.h"
#include "support/support.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char *in(const char *folder, const char *name) {
    return path_join(support_arena(), folder, name);
}

static Str repeated(char letter, size_t count) {
    return (Str){memset(arena_allocate(support_arena(), count + 1, 1), letter, count), count};
}

static size_t count_names(const char *folder) {
    PathList names = {0};
    assert_true(files_list(support_arena(), folder, &names, NULL));
    return names.count;
}

static void reading_stops_at_the_limit(void **state) {
    (void)state;
    const char *folder = support_folder();
    const char *path = support_write(folder, "a", "12345");
    Str bytes = {0};
    Str error = {0};
    assert_true(files_read(support_arena(), path, 5, &bytes, &error));
    assert_false(files_read(support_arena(), path, 4, &bytes, &error));
    assert_str_contains(error, "larger than the limit of 4 bytes");
    assert_false(files_read(support_arena(), folder, 4, &bytes, &error));
    assert_str_contains(error, "it is a folder");
    assert_int_equal(truncate(path, (off_t)SOURCE_SIZE_LIMIT + 1), 0);
    assert_null(source_read(support_arena(), path, &error));
    assert_str_contains(error, "limit of 256 MiB");
}

static void replacing_keeps_permissions_and_links(void **state) {
    (void)state;
    const char *folder = support_folder();
    const char *path = support_write(folder, "real/a", "old");
    assert_int_equal(chmod(path, 0640), 0);
    assert_int_equal(symlink("real/a", in(folder, "link")), 0);
    assert_int_equal(symlink("real/b", in(folder, "dangling")), 0);
    support_write(folder, "link", "new");
    support_write(folder, "dangling", "made");
    assert_str(support_read(folder, "real/a"), "new");
    assert_str(support_read(folder, "real/b"), "made");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

static void the_same_bytes_leave_a_file_untouched(void **state) {
    (void)state;
    const char *folder = support_folder();
    uint64_t stamp = files_info(support_write(folder, "a", "one")).stamp;
    assert_int_equal(files_info(support_write(folder, "a", "one")).stamp, stamp);
    assert_int_not_equal(files_info(support_write(folder, "a", "two")).stamp, stamp);
}

static bool print_in_pieces(const void *context, Buffer *out) {
    for (Str rest = *(const Str *)context; rest.length > 0; rest = str_skip(rest, 1000)) {
        buffer_add(out, str_slice(rest, 0, 1000));
        buffer_drain(out);
        assert_true(out->length < 100000);
    }
    return !str_ends_with(*(const Str *)context, STR("!"));
}

static void a_printed_file_is_right_wherever_it_parts_from_the_old(void **state) {
    (void)state;
    Arena *arena = support_arena();
    const char *folder = support_folder();
    Str old = repeated('a', 300000);
    const Str versions[] = {old,
                            STR(""),
                            str_slice(old, 0, 200000),
                            str_concat(arena, old, STR("b")),
                            str_concat(arena, STR("b"), old),
                            str_concat(arena, str_slice(old, 0, 150001), repeated('b', 149999))};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        const char *path = support_write_bytes(folder, "a", old);
        uint64_t stamp = files_info(path).stamp;
        FileWrite write = {path, .print = print_in_pieces, .context = &versions[i]};
        assert_true(files_replace_all(arena, &write, 1, NULL));
        assert_true(str_equal(support_read(folder, "a"), versions[i]));
        assert_int_equal(files_info(path).stamp == stamp, i == 0);
    }
    Str failing = str_concat(arena, repeated('c', 200000), STR("!"));
    FileWrite write = {support_write(folder, "a", "old"), {0}, print_in_pieces, &failing};
    assert_false(files_replace_all(arena, &write, 1, NULL));
    assert_str(support_read(folder, "a"), "old");
    assert_int_equal(count_names(folder), 1);
}

static void a_file_is_poured_whole_whatever_its_size(void **state) {
    (void)state;
    const size_t sizes[] = {0, 5, (1 << 16) + 1, 1 << 16};
    const char *folder = support_folder();
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        Str written = repeated('a', sizes[i]);
        uint64_t hash = 0;
        assert_true(files_hash(support_arena(), support_write_bytes(folder, "a", written), &hash));
        assert_int_equal(hash, str_hash(written));
    }
    assert_false(files_hash(support_arena(), folder, &(uint64_t){0}));
}

static void a_read_only_file_stops_the_whole_batch(void **state) {
    (void)state;
    const char *folder = support_folder();
    FileWrite writes[] = {{support_write(folder, "a", "old"), STR("new")},
                          {support_write(folder, "b", "old"), STR("new")}};
    assert_int_equal(chmod(writes[1].path, 0444), 0);
    Str error = {0};
    assert_false(files_replace_all(support_arena(), writes, 2, &error));
    assert_str_contains(error, "/b: permission denied");
    assert_str(support_read(folder, "a"), "old");
    assert_int_equal(count_names(folder), 2);
}

// Rewrites in a process that may write only `room` bytes to a file, and returns its wait status.
// Past that it is killed, unless it `survives`, in which case the write fails as on a full disk.
static int rewrite_with_room(const FileWrite *writes, size_t count, rlim_t room, bool survives) {
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, survives ? SIG_IGN : SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, room});
        _exit(!files_replace_all(support_arena(), writes, count, NULL));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return status;
}

static void a_full_disk_or_a_kill_at_any_byte_leaves_the_old_files(void **state) {
    (void)state;
    const char *folder = support_folder();
    FileWrite writes[] = {{support_write(folder, "a", "old"), STR("new")},
                          {support_write(folder, "b", "old"), STR("new and longer")}};
    for (int survives = 1; survives >= 0; survives--) {
        for (rlim_t room = 0; room < writes[1].bytes.length; room++) {
            int status = rewrite_with_room(writes, 2, room, survives);
            assert_true(survives ? WEXITSTATUS(status) == 1 : WIFSIGNALED(status));
            assert_str(support_read(folder, "a"), "old");
            assert_str(support_read(folder, "b"), "old");
            assert_true(!survives || count_names(folder) == 2);
        }
    }
    PathList visible = {0};
    assert_true(files_walk(support_arena(), folder, NULL, NULL, &visible, NULL));
    assert_int_equal(visible.count, 2);
    assert_int_equal(rewrite_with_room(writes, 2, writes[1].bytes.length, true), 0);
    assert_str(support_read(folder, "b"), "new and longer");
}

static void a_kill_at_any_moment_leaves_the_old_or_the_new(void **state) {
    (void)state;
    const char *folder = support_folder();
    const Str versions[] = {repeated('a', 200000), repeated('b', 100000)};
    const char *path = support_write_bytes(folder, "a", versions[0]);
    for (uint32_t delay = 0; delay < 20; delay++) {
        pid_t child = fork();
        if (child == 0) {
            for (size_t turn = 0; turn < 10000; turn++) {
                files_replace(support_arena(), path, versions[turn % 2], NULL);
            }
            _exit(0);
        }
        assert_true(child > 0);
        os_sleep_ms(delay);
        assert_int_equal(kill(child, SIGKILL), 0);
        assert_int_equal(waitpid(child, NULL, 0), child);
        Str found = support_read(folder, "a");
        assert_true(str_equal(found, versions[0]) || str_equal(found, versions[1]));
    }
}

static void walking_is_sorted_and_ends_despite_loops(void **state) {
    (void)state;
    const char *folder = support_folder();
    const char *expected[] = {support_write(folder, "B", ""), support_write(folder, "a/x", ""),
                              support_write(folder, "c", "")};
    support_write(folder, ".git/x", "");
    assert_int_equal(symlink("..", in(folder, "a/up")), 0);
    PathList paths = {0};
    assert_true(files_walk(support_arena(), folder, NULL, NULL, &paths, NULL));
    assert_int_equal(paths.count, 3);
    for (size_t i = 0; i < paths.count; i++) {
        assert_string_equal(paths.items[i], expected[i]);
    }
    assert_true(files_remove(support_arena(), in(folder, "a"), NULL));
    assert_int_equal(count_names(folder), 3);
}

static void paths_come_apart_and_together(void **state) {
    (void)state;
    Arena *arena = support_arena();
    assert_string_equal(path_normalize(arena, "./a//b/../../../c/"), "../c");
    assert_string_equal(path_normalize(arena, "/../a"), "/a");
    assert_string_equal(path_relative(arena, "a/b", "a/c/d"), "../c/d");
    assert_string_equal(path_relative(arena, "../a", "../a/d"), "d");
    assert_string_equal(path_folder(arena, "/a"), "/");
    assert_string_equal(path_extension("a.b/.gitignore"), "");
    assert_string_equal(path_with_extension(arena, "a/b.c.d", ".e"), "a/b.c.e");
}

static void a_path_cannot_leave_its_folder(void **state) {
    (void)state;
    Arena *arena = support_arena();
    const char *story = in(support_folder(), "story");
    support_write(story, "a", "");
    assert_int_equal(symlink("..", in(story, "up")), 0);
    assert_int_equal(symlink("../new", in(story, "dangling")), 0);
    assert_string_equal(path_inside(arena, story, STR("x/../new/b")), in(story, "new/b"));
    const Str refused[] = {STR(""),     STR("."),      STR("../story2"), STR("/a"),
                           STR("up/b"), STR("a\0.po"), STR("..\\b"),     STR("dangling")};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        assert_null(path_inside(arena, story, refused[i]));
    }
}

static void programs_run_without_a_shell(void **state) {
    (void)state;
    Arena *arena = support_arena();
    ProcessResult result;
    Str error = {0};
    assert_true(os_run(arena, (const char *[]){"echo", "$HOME; *", NULL}, STR(""), &result, NULL));
    assert_str(result.output, "$HOME; *\n");
    Str much = repeated('x', 300000);
    assert_true(os_run(arena, (const char *[]){"cat", NULL}, much, &result, NULL));
    assert_true(str_equal(result.output, much));
    assert_true(os_run(arena, (const char *[]){"false", NULL}, much, &result, NULL));
    assert_int_equal(result.status, 1);
    assert_false(os_run(arena, (const char *[]){"no-such-program", NULL}, much, &result, &error));
    assert_str_contains(error, "not installed");
}

static void count_visit(void *visits, size_t index, int worker) {
    ((int *)visits)[index] += worker < os_core_count();
}

static void a_parallel_loop_visits_each_index_once(void **state) {
    (void)state;
    int visits[500] = {0};
    os_parallel_for(COUNT_OF(visits), count_visit, visits);
    for (size_t i = 0; i < COUNT_OF(visits); i++) {
        assert_int_equal(visits[i], 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(reading_stops_at_the_limit),
        TEST(replacing_keeps_permissions_and_links),
        TEST(the_same_bytes_leave_a_file_untouched),
        TEST(a_printed_file_is_right_wherever_it_parts_from_the_old),
        TEST(a_file_is_poured_whole_whatever_its_size),
        TEST(a_read_only_file_stops_the_whole_batch),
        TEST(a_full_disk_or_a_kill_at_any_byte_leaves_the_old_files),
        TEST(a_kill_at_any_moment_leaves_the_old_or_the_new),
        TEST(walking_is_sorted_and_ends_despite_loops),
        TEST(paths_come_apart_and_together),
        TEST(a_path_cannot_leave_its_folder),
        TEST(programs_run_without_a_shell),
        TEST(a_parallel_loop_visits_each_index_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
