// Kills the server with SIGKILL at each step of its work, and checks what the next one finds.
//
// The server runs in a child process, where this file's `fsync`, `fdatasync`, `rename` and
// `pwrite64` stand in for the C library's. Each of those calls is a moment at which the disk
// changes, and the child kills itself at the first, then in the next run at the second, until a run
// gets through.
#include "client.h"
#include "stories.h"

#include "analysis/checks.h"
#include "base/os.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

int counted_fsync(int file) __asm__("fsync");
int counted_fdatasync(int file) __asm__("fdatasync");
int counted_rename(const char *from, const char *to) __asm__("rename");
ssize_t counted_pwrite(int file, const void *bytes, size_t size,
                       int64_t offset) __asm__("pwrite64");

static atomic_int moments_left; // Zero: never.

static void pass_moment(void) {
    if (atomic_load(&moments_left) > 0 && atomic_fetch_sub(&moments_left, 1) == 1) {
        kill(getpid(), SIGKILL);
    }
}

// What is written outlives a kill without these two, so they need not wait for the disk.
int counted_fsync(int file) {
    (void)file;
    pass_moment();
    return 0;
}

int counted_fdatasync(int file) {
    return counted_fsync(file);
}

int counted_rename(const char *from, const char *to) {
    pass_moment();
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

// SQLite's log takes a small header and then a page for each write: a kill between them tears it.
ssize_t counted_pwrite(int file, const void *bytes, size_t size, int64_t offset) {
    static atomic_int writes;
    if (atomic_fetch_add(&writes, 1) % 7 == 0) {
        pass_moment();
    }
    return syscall(SYS_pwrite64, file, bytes, size, offset);
}

// Returns once the child is serving, or is dead.
static pid_t serve_until(int moment, bool count_from_start) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t child = fork();
    if (child == 0) {
        atomic_store(&moments_left, count_from_start ? moment : 0);
        client_serve();
        atomic_store(&moments_left, count_from_start ? 0 : moment);
        bool told = write(ends[1], &client.port, sizeof client.port) > 0;
        os_sleep_ms(told ? 120000 : 0);
        _exit(1);
    }
    close(ends[1]);
    if (read(ends[0], &client.port, sizeof client.port) <= 0) {
        client.port = 0;
    }
    close(ends[0]);
    return child;
}

static void finish_off(pid_t child) {
    int status = 0;
    kill(child, SIGKILL);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

#define EDITED "    Nora: Edited. #urgent #id:smoke\n"

// Each is one request, with the line whose version it needs, and the script once it is done.
static const struct Step {
    const char *method, *target, *body, *read, *version, *script;
} steps[] = {
    {"PATCH", "/lines/smoke", "{`version`:`@`,`text`:`Edited.`}", "/lines/smoke", "version",
     STORY_HEAD EDITED STORY_COLOUR STORY_MENU STORY_TAIL},
    {"PUT", "/lines/smoke/translations/de", "{`version`:`@`,`text`:`Neu.`,`state`:`approved`}",
     "/lines/smoke?language=de", "translation.version",
     STORY_HEAD EDITED STORY_COLOUR STORY_MENU STORY_TAIL},
    {"DELETE", "/lines/colour?version=@", "", "/lines/colour", "version",
     STORY_HEAD EDITED STORY_MENU STORY_TAIL},
    {"POST", "/lines/smoke/comments", "{`text`:`Kept`}", "/lines/smoke", "version",
     STORY_HEAD EDITED STORY_MENU STORY_TAIL},
};

// Returns how many steps were acknowledged.
static size_t take_steps(void) {
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        const struct Step *step = &steps[i];
        Str version = str_from(at(ask("GET", step->read, NULL), step->version));
        Answer answer =
            ask(step->method,
                str_replace(support_arena(), str_from(step->target), STR("@"), version).data,
                str_replace(support_arena(), str_from(step->body), STR("@"), version).data);
        if (answer.status == 0) {
            return i;
        }
        assert_in_range(answer.status, 200, 204);
    }
    return COUNT_OF(steps);
}

static const char *recorded(const char *query, const char *field) {
    return each(get(format("/history?%s", query)), "changes", field);
}

static void check_survivors(size_t acknowledged) {
    // The script is as the last acknowledged step left it, or as the one under way would.
    const char *script = support_read(client.options.story, "story.wilco").data;
    if (acknowledged == COUNT_OF(steps) || strcmp(script, steps[acknowledged].script) != 0) {
        assert_string_equal(script, acknowledged > 0 ? steps[acknowledged - 1].script : STORY);
    }
    bool edited = strstr(script, "Edited.") != NULL;
    bool deleted = strstr(script, "#id:colour") == NULL;
    bool translated = str_contains(support_read(client.options.story, "locale/de.po"), STR("Neu."));
    assert_true(translated || acknowledged < 2);

    client_serve();
    assert_at(get("/story"), "errors", "0");
    // The checks have remarks on this story, but no file may be damaged.
    Str codes = str_from(each(get("/problems"), "problems", "code"));
    for (Str code; str_next_field(&codes, '|', &code);) {
        assert_true(checks_can_allow(str_to_c(support_arena(), code)));
    }
    assert_string_equal(recorded("id=smoke", "text"),
                        edited ? "Edited.|There's smoke on the east ridge." : "");
    assert_string_equal(recorded("id=smoke&language=de", "text"), translated ? "Neu." : "");
    assert_string_equal(recorded("deleted=true", "id"), deleted ? "colour" : "");
    size_t own =
        json_array_size(json_object_get(get(format("/history?author=%s", "me")).json, "changes"));
    assert_true(own >= (acknowledged < 3 ? acknowledged : 3));
    assert_int_equal(json_array_size(json_object_get(get("/history").json, "changes")),
                     edited + deleted + translated);
    if (acknowledged == COUNT_OF(steps)) {
        assert_at(get("/lines/smoke"), "comments", "1");
    }
    edit(200, "fire", "`text`:`It goes on`");
    client_stop();
}

static void prepare(void) {
    client_prepare(STORY);
    support_write(client.options.story, "locale/de.po", GERMAN);
}

static void every_acknowledged_change_outlives_a_kill(void **state) {
    (void)state;
    int moment = 0;
    for (size_t acknowledged = 0; acknowledged < COUNT_OF(steps);) {
        prepare();
        pid_t child = serve_until(++moment, false);
        acknowledged = take_steps();
        finish_off(child);
        check_survivors(acknowledged);
    }
    assert_in_range(moment, 20, 200);
}

static void a_kill_during_the_first_start_leaves_nothing_half_made(void **state) {
    (void)state;
    int moment = 0;
    for (bool started = false; !started;) {
        prepare();
        finish_off(serve_until(++moment, true));
        started = client.port != 0;
        check_survivors(0);
    }
    assert_in_range(moment, 10, 200);
}

int main(void) {
    unsetenv("USER");
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(every_acknowledged_change_outlives_a_kill),
        STUDIO_TEST(a_kill_during_the_first_start_leaves_nothing_half_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
