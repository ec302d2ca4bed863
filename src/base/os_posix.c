// Time, terminals, processes and threads on POSIX systems.
#include "base/os.h"

#include "base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// As much as a main thread has, so that the parsers' nesting limits hold on every thread.
enum { THREAD_STACK_SIZE = 8 << 20 };

#if !defined(__GLIBC__)
extern char **environ;
#endif

static atomic_bool stop_requested;

static void require(bool done, const char *action) {
    if (!done) {
        fprintf(stderr, "wilco: the system could not %s\n", action);
        abort();
    }
}

void os_start(void) {
    signal(SIGXFSZ, SIG_IGN);
}

double os_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

int64_t os_time_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static struct timespec to_timespec(int64_t milliseconds) {
    return (struct timespec){(time_t)(milliseconds / 1000), (long)(milliseconds % 1000) * 1000000};
}

void os_sleep_ms(uint32_t milliseconds) {
    struct timespec left = to_timespec(milliseconds);
    while (nanosleep(&left, &left) != 0 && errno == EINTR && !os_stop_requested()) {
    }
}

void os_random(void *bytes, size_t size) {
    enum { MOST_AT_ONCE = 256 };
    for (size_t done = 0; done < size; done += MOST_AT_ONCE) {
        size_t count = size - done < MOST_AT_ONCE ? size - done : MOST_AT_ONCE;
        require(getentropy((char *)bytes + done, count) == 0, "give random numbers");
    }
}

size_t os_peak_memory(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#if defined(__APPLE__)
    return (size_t)usage.ru_maxrss;
#else
    return (size_t)usage.ru_maxrss * 1024;
#endif
}

void *os_map_large_pages(size_t size) {
    char *mapped = mmap(NULL, size + OS_LARGE_PAGE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapped == MAP_FAILED) {
        return NULL;
    }
    // A large page must be aligned to its size, so one more was mapped, and the ends are trimmed.
    size_t before = (OS_LARGE_PAGE - (uintptr_t)mapped % OS_LARGE_PAGE) % OS_LARGE_PAGE;
    if (before > 0) {
        munmap(mapped, before);
    }
    munmap(mapped + before + size, OS_LARGE_PAGE - before);
#ifdef MADV_HUGEPAGE
    madvise(mapped + before, size, MADV_HUGEPAGE);
#endif
    return mapped + before;
}

void os_unmap_large_pages(void *memory, size_t size) {
    munmap(memory, size);
}

bool os_is_terminal(FILE *stream) {
    return isatty(fileno(stream)) == 1;
}

bool os_wants_colour(FILE *stream) {
    return os_is_terminal(stream) && str_from(getenv("NO_COLOR")).length == 0 &&
           !str_is(str_from(getenv("TERM")), "dumb");
}

int os_terminal_width(FILE *stream) {
    struct winsize size = {0};
    return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static void note_stop(int signal_number) {
    (void)signal_number;
    stop_requested = true;
}

void os_catch_stop(void) {
    struct sigaction action = {.sa_handler = note_stop};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    signal(SIGPIPE, SIG_IGN);
}

bool os_stop_requested(void) {
    return stop_requested;
}

static Str read_back(Arena *arena, FILE *stream) {
    Buffer contents = {.arena = arena};
    char piece[4096];
    rewind(stream);
    for (size_t size = 0; (size = fread(piece, 1, sizeof piece, stream)) > 0;) {
        buffer_add_bytes(&contents, piece, size);
    }
    return buffer_str(&contents);
}

// Starts a program on three standard streams. Returns zero or an errno value.
static int spawn(const char *const *arguments, FILE *const streams[3], pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++) {
        fcntl(fileno(streams[i]), F_SETFD, FD_CLOEXEC);
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    }
    int code = posix_spawnp(child, arguments[0], &actions, NULL, (char **)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return code;
}

static Str cannot_run(Arena *arena, const char *program, int code) {
    return str_format(arena, "cannot run %s: %s", program,
                      code == ENOENT ? "it is not installed" : strerror(code));
}

static int spawn_and_wait(const char *const *arguments, FILE *const streams[3], int *status) {
    pid_t child = 0;
    int code = spawn(arguments, streams, &child);
    int raw = 0;
    while (code == 0 && waitpid(child, &raw, 0) < 0) {
        code = errno == EINTR ? 0 : errno;
    }
    *status = WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
    return code;
}

bool os_run(Arena *arena, const char *const *arguments, Str input, ProcessResult *result,
            Str *error) {
    // Nameless files, where pipes would need both sides to keep reading or else deadlock.
    FILE *const streams[3] = {tmpfile(), tmpfile(), tmpfile()};
    bool ready = streams[0] && streams[1] && streams[2] &&
                 (input.length == 0 || fwrite(input.data, input.length, 1, streams[0]) == 1) &&
                 fflush(streams[0]) == 0 && lseek(fileno(streams[0]), 0, SEEK_SET) == 0;
    *result = (ProcessResult){.output = STR(""), .errors = STR("")};
    int code = ready ? spawn_and_wait(arguments, streams, &result->status) : EIO;
    if (code == 0) {
        result->output = read_back(arena, streams[1]);
        result->errors = read_back(arena, streams[2]);
    } else if (error) {
        *error = cannot_run(arena, arguments[0], code);
    }
    for (int i = 0; i < 3; i++) {
        if (streams[i]) {
            fclose(streams[i]);
        }
    }
    return code == 0;
}

bool os_process_start(Arena *arena, const char *const *arguments, Process *process, Str *error) {
    FILE *nowhere = fopen("/dev/null", "r+");
    pid_t child = 0;
    int code = nowhere ? spawn(arguments, (FILE *const[]){nowhere, nowhere, nowhere}, &child) : EIO;
    if (nowhere) {
        fclose(nowhere);
    }
    if (code != 0) {
        *error = cannot_run(arena, arguments[0], code);
    }
    *process = code == 0 ? child : 0;
    return code == 0;
}

int os_process_stop(Process process) {
    int raw = 0;
    if (waitpid((pid_t)process, &raw, WNOHANG) != 0) {
        return WIFSIGNALED(raw) ? 128 + WTERMSIG(raw) : WEXITSTATUS(raw);
    }
    kill((pid_t)process, SIGKILL);
    while (waitpid((pid_t)process, &raw, 0) < 0 && errno == EINTR) {
    }
    return -1;
}

int os_core_count(void) {
#if defined(CPU_COUNT)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 1 ? (int)count : 1;
}

struct Thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

struct Mutex {
    pthread_mutex_t handle;
};

struct Condition {
    pthread_cond_t handle;
};

static void *allocate(size_t size) {
    void *memory = calloc(1, size);
    if (!memory) {
        arena_out_of_memory();
    }
    return memory;
}

static void *run_thread(void *argument) {
    Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

Thread *os_thread_start(void (*run)(void *context), void *context) {
    Thread *thread = allocate(sizeof *thread);
    thread->run = run;
    thread->context = context;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, THREAD_STACK_SIZE);
    require(!pthread_create(&thread->handle, &attributes, run_thread, thread), "start a thread");
    pthread_attr_destroy(&attributes);
    return thread;
}

void os_thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

Mutex *os_mutex_create(void) {
    Mutex *mutex = allocate(sizeof *mutex);
    require(!pthread_mutex_init(&mutex->handle, NULL), "make a mutex");
    return mutex;
}

void os_mutex_destroy(Mutex *mutex) {
    if (mutex) {
        pthread_mutex_destroy(&mutex->handle);
        free(mutex);
    }
}

void os_mutex_lock(Mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void os_mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

Condition *os_condition_create(void) {
    Condition *condition = allocate(sizeof *condition);
    require(!pthread_cond_init(&condition->handle, NULL), "make a condition variable");
    return condition;
}

void os_condition_destroy(Condition *condition) {
    if (condition) {
        pthread_cond_destroy(&condition->handle);
        free(condition);
    }
}

void os_condition_wait(Condition *condition, Mutex *mutex, uint32_t timeout_ms) {
    struct timespec deadline = to_timespec(os_time_ms() + timeout_ms);
    pthread_cond_timedwait(&condition->handle, &mutex->handle, &deadline);
}

void os_condition_wake_all(Condition *condition) {
    pthread_cond_broadcast(&condition->handle);
}
