#include "capture/record.h"

#include "capture/display.h"
#include "capture/trace/marker.h"
#include "core/base/file.h"
#include "core/base/install.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FLUSH_SECONDS = 5, ASK_SECONDS = 30, LONGEST_LINE = 4096, NAP_MS = 20 };

/* The calls that apitrace records with a backtrace, which has the lines of C where the program has
 * debug information: those that become commands, and those that can be refused. A backtrace costs
 * microseconds, which is too much for each vertex, matrix or uniform. */
static const char located_calls[] =
    "APITRACE_BACKTRACE=glAccum glBegin* glBitmap glBlend* glBlit* glClamp* glClear glClearBuffer* "
    "glClip* glColorMaterial glColorSubTable* glColorTable* glCompressed* glConvolution* glCopy* "
    "glCullFace glDraw* glEnable* glEvalMesh* glFinish glFlush glFogf* glFogi* glFramebuffer* "
    "glGenerateMipmap* glGetTexImage glHistogram* glLightModel* glLine* glLinkProgram* glLogicOp "
    "glMinmax* glMultiDraw* glPixel* glPoint* glPolygon* glProgramString* glProvoking* glRead* "
    "glRect* glRenderbuffer* glSample* glSeparable* glStencil* glTexEnv* glTexGen* glTexImage* "
    "glTexParameter* glTexStorage* glTexSubImage* glXSwapBuffers eglSwapBuffers";

/* One run of a program. */
typedef struct TracedRun {
    Arena *arena;
    RecordOptions options;
    bool is_egl;
    const char *mode;      /* a variable for the preloaded library, or NULL */
    const char *display;   /* DISPLAY=..., or empty */
    RunFacts *original;    /* in a replay: it takes the errors that the player reports */
    Text line;             /* of the program's standard error, so far */
    const char *complaint; /* the player's last line */
    Ending ending;
    bool uses_other_api;
    bool has_left_out;     /* a process that used GL beside the traced one */
    bool has_passed_frame; /* one was shown and not saved */
    bool is_muted;
} TracedRun;

/* A name by which a child can open one of this process's files. It has no space, which LD_PRELOAD
 * could not take, and a file with no other name is gone however glstep ends. */
static const char *shared_name(Arena *arena, int descriptor)
{
    return arena_format(arena, "/proc/%ld/fd/%d", (long)getpid(), descriptor);
}

/* Only apitrace knows where its libraries are, and it tells by loading one. */
static const char *find_tracer(const TracedRun *job, Error *error)
{
    const char *const words[] = {"apitrace", "trace",      "--api", job->is_egl ? "egl" : "gl",
                                 "printenv", "LD_PRELOAD", NULL};
    const char *const environment[] = {"LD_PRELOAD=", NULL};
    const ProcessOptions options = {
        .words = words, .environment = environment, .output = STREAM_PIPE, .errors = STREAM_PIPE};
    Process process;
    if (!process_start(&process, &options, error)) {
        error_hint(error, "Install the packages apitrace and apitrace-tracers.");
        return NULL;
    }
    Text path = {.arena = job->arena};
    Error end_of_output;
    const double deadline = clock_seconds() + ASK_SECONDS;
    for (char c = 0; process_read(&process, &c, 1, deadline, &end_of_output) && c != '\n';)
        text_add_char(&path, c);
    process_wait(&process, deadline);
    process_stop(&process);
    if (path.size > 0)
        return text_string(&path);
    error_set(error, ERROR_UNSUPPORTED, "apitrace has no tracing library");
    error_add_log(error, process.last_errors);
    return NULL;
}

/* The player writes `2051: warning: glGetError(glEnable) = GL_INVALID_ENUM`. */
static void take_player_line(TracedRun *job, const char *line)
{
    char *rest = NULL;
    const size_t call = strtoul(line, &rest, 10);
    const char *name = strstr(rest, ") = ");
    if (rest != line && string_starts_with(rest, ": warning: glGetError(") && name)
        vec_push(job->arena, &job->original->failures,
                 (FailedCall){call, arena_format(job->arena, "%.*s", (int)strcspn(name + 4, "\n"),
                                                 name + 4)});
    else if (strstr(line, "error"))
        job->complaint = arena_format(job->arena, "%.*s", (int)strcspn(line, "\n"), line);
}

static void pass_on(const TracedRun *job, Bytes line)
{
    enum { LONGEST_LOG = 1024 };
    Text *log = job->options.log;
    if (!log) {
        fwrite(line.data, 1, line.size, stderr);
        return;
    }
    text_append(log, line.data, line.size);
    if (log->size > LONGEST_LOG) {
        memmove(log->data, log->data + log->size - LONGEST_LOG, LONGEST_LOG + 1);
        log->size = LONGEST_LOG;
    }
}

/* apitrace's chatter is kept from the user, and its errors are not. */
static bool is_chatter(const char *line)
{
    return string_starts_with(line, "libbacktrace: ") ||
           (string_starts_with(line, "apitrace: ") && !string_starts_with(line, "apitrace: error"));
}

static void end_line(TracedRun *job)
{
    const char *line = text_string(&job->line);
    if (job->original)
        take_player_line(job, line);
    else if (!job->is_muted && !is_chatter(line))
        pass_on(job, text_bytes(&job->line));
    job->line.size = 0;
}

/* Returns false at the deadline, and true when the program has ended and has no more to say. */
static bool relay_errors(TracedRun *job, Process *process, double deadline)
{
    while (clock_seconds() < deadline) {
        char fresh[LONGEST_LINE];
        const ssize_t count = read(process->errors, fresh, sizeof fresh);
        if (count == 0)
            return process_wait(process, deadline);
        for (ssize_t i = 0; i < count; i++) {
            text_add_char(&job->line, fresh[i]);
            if (fresh[i] == '\n' || job->line.size == LONGEST_LINE)
                end_line(job);
        }
        if (count < 0)
            poll(&(struct pollfd){process->errors, POLLIN, 0}, 1, NAP_MS);
    }
    return false;
}

static bool run(TracedRun *job, const char *const *environment, Trace *trace, Error *error)
{
    /* The program is not in the terminal's foreground, so it must not wait for a key there. */
    const Stream output = job->original || job->options.log ? STREAM_NULL : STREAM_INHERIT;
    const ProcessOptions options = {
        job->options.words, environment,        isatty(STDIN_FILENO) ? STREAM_NULL : output, output,
        STREAM_PIPE,        job->options.folder};
    Process process;
    if (!process_start(&process, &options, error)) {
        error->kind = job->original ? ERROR_UNSUPPORTED : ERROR_USAGE;
        return false;
    }
    job->line = (Text){.arena = job->arena};
    trace->cut_short = !relay_errors(job, &process, clock_seconds() + job->options.seconds);
    if (trace->cut_short) {
        /* apitrace catches this, writes out what it holds, and prints a backtrace. */
        job->is_muted = true;
        kill(-process.guard, SIGTERM);
        relay_errors(job, &process, clock_seconds() + FLUSH_SECONDS);
    }
    if (job->line.size > 0)
        end_line(job);
    process_stop(&process);
    job->ending = (Ending){WIFSIGNALED(process.status) ? ENDING_CRASH : ENDING_EXIT,
                           WEXITSTATUS(process.status),
                           process_succeeded(&process) ? NULL : process_fate(job->arena, &process)};
    if (trace->cut_short)
        job->ending =
            (Ending){ENDING_STOPPED, 0,
                     arena_format(job->arena, "was stopped after %g s", job->options.seconds)};
    trace->cut_short |= job->ending.kind == ENDING_CRASH;
    return true;
}

static FILE *open_nameless(Arena *arena, Error *error)
{
    const char *folder = getenv("TMPDIR");
    char *path =
        arena_format(arena, "%s/glstep-trace-XXXXXX", folder && folder[0] ? folder : "/tmp");
    const int descriptor = mkostemp(path, O_CLOEXEC);
    FILE *file = descriptor >= 0 && unlink(path) == 0 ? fdopen(descriptor, "rb") : NULL;
    if (!file)
        error_set(error, ERROR_IO, "%s: %s", path, strerror(errno));
    return file;
}

static void take_news(TracedRun *job, FILE *news)
{
    for (char line[LONGEST_LINE]; fgets(line, sizeof line, news);) {
        job->uses_other_api |= string_equal(line, PRELOAD_OTHER_API);
        job->has_left_out |= string_equal(line, PRELOAD_LEFT_OUT);
        job->has_passed_frame |= string_equal(line, PRELOAD_FRAME_PASSED);
    }
}

static bool run_traced(TracedRun *job, Trace *trace, FILE *news, Error *error)
{
    static const char *const frame_uses[] = {
        [FRAMES_NEVER] = "never", [FRAMES_UNLESS_READ] = "unless-read", [FRAMES_ALWAYS] = "always"};
    Arena *arena = job->arena;
    const char *tracer = find_tracer(job, error);
    if (!tracer)
        return false;
    const char *path = install_helper(arena, "glstep-capture.so");
    const int library = open(path, O_RDONLY | O_CLOEXEC);
    if (library < 0)
        return fail(error, ERROR_UNSUPPORTED, "%s: %s", path, strerror(errno));
    const char *own = getenv("LD_PRELOAD");
    const char *const settings[] = {
        arena_format(arena, "LD_PRELOAD=%s:%s:%s", own ? own : "",
                     strpbrk(path, " :") ? shared_name(arena, library) : path, tracer),
        arena_format(arena, "TRACE_FILE=%s", shared_name(arena, fileno(trace->file))),
        arena_format(arena, PRELOAD_NEWS "=%s", shared_name(arena, fileno(news))),
        job->options.stand_ins
            ? arena_format(arena, PRELOAD_STAND_INS "=%s", job->options.stand_ins)
            : NULL,
        job->original ? PRELOAD_REPLAY "=1"
                      : arena_format(arena, PRELOAD_FRAMES "=%zu", job->options.frames),
        arena_format(arena, PRELOAD_RESPELLER "=%s", install_helper(arena, "glstep-respell")),
        arena_format(arena, PRELOAD_WIDEN "=%d", job->options.widens_halves),
        arena_format(arena, PRELOAD_SAVE_FRAMES "=%s", frame_uses[job->options.frame_use]),
        job->options.is_repeatable ? PRELOAD_REPEATABLE "=1" : NULL,
        job->original ? NULL : located_calls,
        job->mode,
        job->display[0] ? job->display : NULL,
        job->display[0] ? PRELOAD_UNATTENDED "=1" : NULL,
    };
    const char *environment[COUNT_OF(settings) + 1] = {0};
    for (size_t i = 0, count = 0; i < COUNT_OF(settings); i++) {
        if (settings[i])
            environment[count++] = settings[i];
    }
    const bool ok = run(job, environment, trace, error);
    close(library);
    return ok;
}

/* A program that makes no GL call leaves an empty file. */
static bool run_and_gather(TracedRun *job, Trace *trace, RunFacts *facts, Error *error)
{
    if (trace->file)
        fclose(trace->file);
    *facts = (RunFacts){0};
    trace->file = open_nameless(job->arena, error);
    FILE *news = trace->file ? open_nameless(job->arena, error) : NULL;
    if (!news)
        return false;
    const bool has_run = run_traced(job, trace, news, error);
    take_news(job, news);
    fclose(news);
    return has_run && (job->uses_other_api || fgetc(trace->file) == EOF ||
                       facts_from_trace(job->arena, trace, facts, error));
}

static bool names_function(const char *program, const char *name)
{
    enum { LARGEST_PROGRAM = 1 << 28 };
    SCRATCH_ARENA(scratch);
    Bytes contents;
    Error unreadable;
    return file_read(&scratch, program, LARGEST_PROGRAM, &contents, &unreadable) &&
           memmem(contents.data, contents.size, name, strlen(name) + 1);
}

static bool judge_run(const TracedRun *job, RunFacts *facts, Error *error)
{
    const char *program = job->options.words[0];
    if (job->ending.kind == ENDING_CRASH)
        return fail(error, ERROR_INPUT, "%s %s after %zu calls", program, job->ending.text,
                    facts->call_count);
    if (!facts->has_context) {
        error_set(error, ERROR_INPUT, "%s made no OpenGL context current%s%s", program,
                  job->ending.text ? ", and " : "", job->ending.text ? job->ending.text : "");
        error_hint(error,
                   "It must be linked with the system's libGL or libEGL, and not statically.");
        return false;
    }
    if (job->has_left_out)
        vec_push(job->arena, &facts->notes,
                 "Several processes used OpenGL at the same time. Only the first was captured.");
    if (job->ending.text)
        vec_push(job->arena, &facts->notes,
                 arena_format(job->arena, "The program %s.", job->ending.text));
    return true;
}

/* Whether the shaders of all its binaries are known now. */
static bool find_sources(Arena *arena, RunFacts *facts, const char *program)
{
    /* A later run may only load the binaries that this one saved. */
    for (size_t i = 0; i < facts->binaries.count; i++) {
        if (facts->binaries.items[i].stages[STAGE_VERTEX])
            sources_remember(arena, &facts->binaries.items[i]);
    }
    facts_find_sources(arena, facts, program);
    bool are_known = true;
    for (size_t i = 0; i < facts->binaries.count; i++)
        are_known &= facts->binaries.items[i].stages[STAGE_VERTEX] != NULL;
    return are_known;
}

/* A program that keeps binaries only as a cache compiles its shaders when they do not load. */
static void try_compiling(TracedRun job, Trace *trace, RunFacts *facts)
{
    Trace again = {.name = trace->name};
    RunFacts seen;
    Error ignored;
    job.mode = PRELOAD_NO_BINARIES "=1";
    job.options.log = &(Text){.arena = job.arena};
    if (run_and_gather(&job, &again, &seen, &ignored) && judge_run(&job, &seen, &ignored) &&
        job.ending.status == facts->ending.status && seen.read_count == facts->read_count &&
        seen.failures.count <= facts->failures.count) {
        const Trace first = *trace;
        *trace = again;
        again = first;
        *facts = seen;
        facts->ending = job.ending;
        vec_push(job.arena, &facts->notes,
                 "The program was run again with no program binary loading, so that it compiled "
                 "its shaders. That run was captured.");
        find_sources(job.arena, facts, trace->name);
    }
    if (again.file)
        fclose(again.file);
}

bool record_program(Arena *arena, RecordOptions options, Trace *trace, RunFacts *facts,
                    Error *error)
{
    VirtualDisplay display;
    *trace = (Trace){.name = options.words[0]};
    *facts = (RunFacts){0};
    const char *program = options.folder && options.words[0][0] != '/'
                              ? path_join(arena, options.folder, options.words[0])
                              : options.words[0];
    /* apitrace has one library for GLX and one for EGL, and a process can have only one of them. */
    TracedRun job = {.arena = arena,
                     .options = options,
                     .is_egl = names_function(program, "eglMakeCurrent"),
                     .display = display.setting};
    /* An EGL program may need no display at all. */
    bool ok = display_start(&display, error) || job.is_egl;
    if (ok)
        *error = (Error){0};
    ok = ok && run_and_gather(&job, trace, facts, error);
    if (ok && job.uses_other_api) {
        job.is_egl = !job.is_egl;
        job.uses_other_api = false;
        if (!options.log)
            fprintf(stderr, "note: the program uses %s, so it is run again to record that\n",
                    job.is_egl ? "EGL" : "GLX");
        ok = run_and_gather(&job, trace, facts, error);
    }
    if (ok && options.frame_use == FRAMES_UNLESS_READ && facts->read_count == 0 &&
        job.has_passed_frame && job.ending.kind != ENDING_CRASH) {
        job.options.frame_use = FRAMES_ALWAYS;
        job.has_passed_frame = job.is_muted = false;
        if (!options.log)
            fputs("note: the program read nothing back, so it is run again to save its frames\n",
                  stderr);
        ok = run_and_gather(&job, trace, facts, error);
    }
    facts->shows_other_frames = job.has_passed_frame;
    if (job.options.frame_use != FRAMES_ALWAYS && facts->read_count > 0) {
        facts->shows_other_frames |= facts->frames.count > 0;
        facts->frames.count = 0;
    }
    facts->ending = job.ending;
    ok = ok && judge_run(&job, facts, error);
    if (ok && !find_sources(arena, facts, program) && options.may_force_compiling &&
        names_function(program, "glShaderSource"))
        try_compiling(job, trace, facts);
    display_stop(&display);
    return ok;
}

/* Runs apitrace's player. `seen` is what it did. */
static bool play(TracedRun *job, RunFacts *seen, Error *error)
{
    VirtualDisplay display;
    Trace again = {.name = job->options.words[0]};
    job->is_egl = job->original->uses_egl;
    job->display = display.setting;
    const bool ok = display_start(&display, error) && run_and_gather(job, &again, seen, error);
    display_stop(&display);
    job->display = NULL;
    if (again.file)
        fclose(again.file);
    return ok;
}

static const char *player_for(const RunFacts *facts)
{
    return facts->uses_egl ? "eglretrace" : "glretrace";
}

bool record_probes(Arena *arena, const Trace *trace, const RunFacts *facts, const char *calls,
                   const char *pixels, double seconds, PlayedBuffers *probes, Error *error)
{
    if (facts->binaries.count > 0)
        return fail(error, ERROR_UNSUPPORTED, "apitrace's player loads no program binaries");
    const char *const words[] = {player_for(facts),
                                 "--headless",
                                 "--markers",
                                 "--mrt",
                                 "--snapshot-prefix=-",
                                 arena_format(arena, "--snapshot=%s", calls),
                                 shared_name(arena, fileno(trace->file)),
                                 NULL};
    RunFacts seen;
    TracedRun job = {.arena = arena,
                     .options = {.words = words, .seconds = seconds},
                     .mode = arena_format(arena, PRELOAD_PROBE "=%s", pixels),
                     .original = &(RunFacts){.uses_egl = facts->uses_egl}};
    if (!play(&job, &seen, error))
        return false;
    *probes = seen.probes;
    return probes->count > 0 || fail(error, ERROR_UNSUPPORTED, "%s %s", words[0],
                                     job.ending.text ? job.ending.text : "took no snapshot");
}

bool record_replay(Arena *arena, const Trace *trace, double seconds, RunFacts *facts, Error *error)
{
    const char *const words[] = {player_for(facts), "--headless",
                                 shared_name(arena, fileno(trace->file)), NULL};
    RunFacts seen;
    TracedRun job = {
        .arena = arena, .options = {.words = words, .seconds = seconds}, .original = facts};
    facts->failures.count = 0;
    if (!play(&job, &seen, error))
        return false;
    if (seen.pixels.count != facts->read_count) {
        error_set(error, ERROR_UNSUPPORTED,
                  "%s: the trace has no read-back values, and its replay gave %zu of %zu: %s %s",
                  trace->name, seen.pixels.count, facts->read_count, words[0],
                  job.ending.text ? job.ending.text : "left some out");
        if (job.complaint)
            error_hint(error, "| %s", job.complaint);
        return false;
    }
    facts->pixels = seen.pixels;
    facts->windows = seen.windows;
    return true;
}

bool record_frames(Arena *arena, const Trace *trace, double seconds, RunFacts *facts, Error *error)
{
    const char *const words[] = {player_for(facts), "--markers", facts->has_swap ? "--db" : "--sb",
                                 shared_name(arena, fileno(trace->file)), NULL};
    RunFacts seen;
    TracedRun job = {.arena = arena,
                     .options = {.words = words, .seconds = seconds, .frame_use = FRAMES_ALWAYS},
                     .original = facts};
    facts->failures.count = 0;
    if (!play(&job, &seen, error))
        return false;
    /* The player has calls of its own, so each frame goes to the trace's next swap or flush. */
    const size_t *calls = facts->showing_calls.items, count = facts->showing_calls.count;
    for (size_t i = 0, next = 0; i < seen.frames.count; i++) {
        ShownFrame frame = seen.frames.items[i];
        while (next < count && calls[next] < frame.played_call)
            next++;
        if (next == count)
            break;
        frame.call = calls[next++];
        vec_push(arena, &facts->frames, frame);
    }
    facts->windows = seen.windows;
    if (seen.notes.count > 0)
        vec_push(
            arena, &facts->notes,
            arena_format(arena, "Only the first %zu frames were imported.", facts->frames.count));
    return true;
}
