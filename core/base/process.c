#include "core/base/process.h"

#include "core/base/vec.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { STREAM_COUNT = 3, PIPE_SIZE = 1 << 20, LONGEST_NAP_MS = 20 };

/* How long a child has to end by itself when it is asked to, in seconds. */
static const double grace = 1.0;

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void close_descriptor(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static bool is_replaced(const char *item, const char *const *changes)
{
    const size_t length = strcspn(item, "=") + 1;
    for (; *changes; changes++) {
        if (strncmp(item, *changes, length) == 0)
            return true;
    }
    return false;
}

static char *const *merge_environment(Arena *arena, const char *const *changes)
{
    if (!changes)
        return environ;
    Strings items = {0};
    for (char **item = environ; item && *item; item++) {
        if (!is_replaced(*item, changes))
            vec_push(arena, &items, *item);
    }
    for (; *changes; changes++)
        vec_push(arena, &items, *changes);
    vec_push(arena, &items, NULL);
    return (char *const *)items.items;
}

/* Makes the stream `number` of a child. `ours` and `theirs` get the ends of a pipe. */
static int add_stream(posix_spawn_file_actions_t *actions, int number, Stream stream, int *ours,
                      int *theirs)
{
    if (stream == STREAM_INHERIT)
        return 0;
    if (stream == STREAM_NULL)
        return posix_spawn_file_actions_addopen(actions, number, "/dev/null", O_RDWR, 0);
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    *theirs = ends[number == STDIN_FILENO ? 0 : 1];
    *ours = ends[number == STDIN_FILENO ? 1 : 0];
    fcntl(*ours, F_SETFL, O_NONBLOCK);
    return posix_spawn_file_actions_adddup2(actions, *theirs, number);
}

/* Returns an errno value. A `group` of 0 starts a new one. */
static int spawn(const ProcessOptions *options, pid_t group, pid_t *pid, int ours[STREAM_COUNT])
{
    const Stream streams[STREAM_COUNT] = {options->input, options->output, options->errors};
    int theirs[STREAM_COUNT] = {-1, -1, -1};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int failure = 0;
    for (int i = 0; i < STREAM_COUNT && !failure; i++)
        failure = add_stream(&actions, i, streams[i], &ours[i], &theirs[i]);
    if (!failure && options->folder)
        failure = posix_spawn_file_actions_addchdir_np(&actions, options->folder);

    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    posix_spawnattr_setpgroup(&attributes, group);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);

    Arena arena = {0};
    if (!failure)
        failure = posix_spawnp(pid, options->words[0], &actions, &attributes,
                               (char *const *)options->words,
                               merge_environment(&arena, options->environment));
    arena_free(&arena);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < STREAM_COUNT; i++)
        close_descriptor(&theirs[i]);
    return failure;
}

/* Starts the guard: a shell that reads a pipe from this process, and kills the child's group when
 * the pipe closes. That happens however this process ends, even by SIGKILL. It also needs no signal
 * handler, which a library must not install. */
static int start_guard(Process *process)
{
    static const char *const words[] = {"/bin/sh", "-c",
                                        "trap '' HUP TERM TTIN TTOU; read _; kill -KILL 0", NULL};
    int ours[STREAM_COUNT] = {-1, -1, -1};
    const int failure =
        spawn(&(ProcessOptions){.words = words, .input = STREAM_PIPE}, 0, &process->guard, ours);
    process->lifeline = ours[STDIN_FILENO];
    return failure;
}

bool process_start(Process *process, const ProcessOptions *options, Error *error)
{
    *process = (Process){0};
    int ours[STREAM_COUNT] = {-1, -1, -1};
    int failure = start_guard(process);
    if (!failure)
        failure = spawn(options, process->guard, &process->pid, ours);
    process->input = ours[STDIN_FILENO];
    process->output = ours[STDOUT_FILENO];
    process->errors = ours[STDERR_FILENO];
    if (failure) {
        process->pid = 0;
        process_stop(process);
        return fail(error, ERROR_UNSUPPORTED, "cannot start %s: %s", options->words[0],
                    strerror(failure));
    }
    /* Larger pipes move an array in fewer writes. If the system refuses, only speed is lost. */
    fcntl(process->input, F_SETPIPE_SZ, PIPE_SIZE);
    fcntl(process->output, F_SETPIPE_SZ, PIPE_SIZE);
    return true;
}

/* Adds what the child has written to stderr to `last_errors`. Returns whether there was any. */
static bool collect_errors(Process *process)
{
    char fresh[PROCESS_ERRORS_SIZE / 2];
    const ssize_t count = process->errors >= 0 ? read(process->errors, fresh, sizeof fresh) : -1;
    if (count == 0)
        close_descriptor(&process->errors);
    if (count <= 0)
        return false;
    char *kept = process->last_errors;
    const size_t room = PROCESS_ERRORS_SIZE - 1 - (size_t)count;
    size_t size = strlen(kept);
    if (size > room) {
        memmove(kept, kept + size - room, room);
        size = room;
    }
    for (ssize_t i = 0; i < count; i++) {
        const bool is_control = (unsigned char)fresh[i] < ' ' && fresh[i] != '\n';
        kept[size++] = is_control ? ' ' : fresh[i];
    }
    kept[size] = '\0';
    return true;
}

/* Waits for at most `milliseconds`, and keeps the child from blocking on its stderr meanwhile. */
static void await(Process *process, int descriptor, short events, int milliseconds)
{
    struct pollfd waits[] = {{descriptor, events, 0}, {process->errors, POLLIN, 0}};
    if (poll(waits, COUNT_OF(waits), milliseconds) > 0 && waits[1].revents)
        collect_errors(process);
}

static bool await_until(Process *process, int descriptor, short events, double deadline,
                        Error *error)
{
    const double left = deadline - clock_seconds();
    if (left <= 0)
        return fail(error, ERROR_TIMEOUT, "the process did not answer in time");
    await(process, descriptor, events, (int)ceil(fmin(left, 60) * 1000));
    return true;
}

/* write() with SIGPIPE held back, so that a closed pipe gives EPIPE. The signal's handler belongs
 * to the program that uses the library, so it is not touched. */
static ssize_t write_quietly(int descriptor, Bytes bytes)
{
    sigset_t broken, before;
    sigemptyset(&broken);
    sigaddset(&broken, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken, &before);
    const ssize_t count = write(descriptor, bytes.data, bytes.size);
    const int reason = errno;
    if (count != (ssize_t)bytes.size)
        sigtimedwait(&broken, NULL, &(struct timespec){0});
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    errno = reason;
    return count;
}

bool process_write(Process *process, Bytes bytes, double deadline, Error *error)
{
    while (bytes.size > 0) {
        const ssize_t count = write_quietly(process->input, bytes);
        if (count > 0)
            bytes = (Bytes){bytes.data + count, bytes.size - (size_t)count};
        else if (errno != EAGAIN && errno != EINTR)
            return fail(error, ERROR_CRASH, "the process closed its input");
        else if (!await_until(process, process->input, POLLOUT, deadline, error))
            return false;
    }
    return true;
}

bool process_read(Process *process, void *data, size_t size, double deadline, Error *error)
{
    for (size_t done = 0; done < size;) {
        const ssize_t count = read(process->output, (char *)data + done, size - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || (errno != EAGAIN && errno != EINTR))
            return fail(error, ERROR_CRASH, "the process closed its output");
        else if (!await_until(process, process->output, POLLIN, deadline, error))
            return false;
    }
    return true;
}

bool process_wait(Process *process, double deadline)
{
    close_descriptor(&process->input);
    for (int nap = 1; !process->ended; nap += nap < LONGEST_NAP_MS) {
        const pid_t found = waitpid(process->pid, &process->status, WNOHANG);
        /* ECHILD: the caller's own handler has reaped it. */
        if (found == process->pid || (found < 0 && errno == ECHILD))
            process->ended = true;
        else if (clock_seconds() >= deadline)
            return false;
        else
            await(process, -1, 0, nap);
    }
    for (int i = 0; i < PIPE_SIZE / PROCESS_ERRORS_SIZE && collect_errors(process);)
        i++;
    return true;
}

bool process_succeeded(const Process *process)
{
    return process->ended && WIFEXITED(process->status) && WEXITSTATUS(process->status) == 0;
}

const char *process_fate(Arena *arena, const Process *process)
{
    if (!process->ended)
        return "is still running";
    if (WIFSIGNALED(process->status))
        return arena_format(arena, "was killed by signal %d (%s)", WTERMSIG(process->status),
                            strsignal(WTERMSIG(process->status)));
    return arena_format(arena, "exited with status %d", WEXITSTATUS(process->status));
}

static void reap(pid_t pid, int *status)
{
    while (waitpid(pid, status, 0) < 0 && errno == EINTR)
        continue;
}

void process_stop(Process *process)
{
    if (process->guard == 0)
        return;
    if (process->pid != 0 && !process->ended) {
        kill(-process->guard, SIGTERM);
        if (!process_wait(process, clock_seconds() + grace)) {
            kill(process->pid, SIGKILL);
            reap(process->pid, &process->status);
            process->ended = true;
        }
    }
    kill(-process->guard, SIGKILL);
    reap(process->guard, NULL);
    close_descriptor(&process->lifeline);
    close_descriptor(&process->input);
    close_descriptor(&process->output);
    close_descriptor(&process->errors);
    process->pid = process->guard = 0;
}

bool process_run(const ProcessOptions *options, double deadline, Error *error)
{
    Process process;
    if (!process_start(&process, options, error))
        return false;
    const bool ended = process_wait(&process, deadline);
    process_stop(&process);
    if (!ended)
        return fail(error, ERROR_TIMEOUT, "%s did not end in time", options->words[0]);
    if (process_succeeded(&process))
        return true;
    SCRATCH_ARENA(arena);
    error_set(error, ERROR_CRASH, "%s %s", options->words[0], process_fate(&arena, &process));
    error_add_log(error, process.last_errors);
    return false;
}
