#include "conformance/harness/harness.h"

#include "conformance/harness/judge.h"
#include "core/base/process.h"

#include <pthread.h>

typedef struct Task {
    const CheckJob *job;
    Result *results;
    size_t result_count;
} Task;

typedef struct Queue {
    pthread_mutex_t lock;
    VEC(Task) tasks;
    size_t taken;
    size_t done;
    Tally tally;
} Queue;

typedef struct Worker {
    Queue *queue;
    Judge judge;
    pthread_t thread;
    bool started;
} Worker;

static const Task *take_task(Queue *queue)
{
    pthread_mutex_lock(&queue->lock);
    const Task *task =
        queue->taken < queue->tasks.count ? &queue->tasks.items[queue->taken++] : NULL;
    pthread_mutex_unlock(&queue->lock);
    return task;
}

static void finish_task(Queue *queue, const Task *task, const HarnessOptions *options)
{
    pthread_mutex_lock(&queue->lock);
    for (size_t i = 0; i < task->result_count; i++)
        tally_add(&queue->tally, &task->results[i]);
    queue->done++;
    if (options->progress)
        options->progress(queue->done, queue->tasks.count, task->job->subject, &queue->tally,
                          options->progress_context);
    pthread_mutex_unlock(&queue->lock);
}

static void *work(void *argument)
{
    Worker *worker = argument;
    Judge *judge = &worker->judge;
    judge->runners = runners_create(&judge->options->runners);
    for (const Task *task = take_task(worker->queue); task; task = take_task(worker->queue)) {
        judge_job(judge, task->job, task->results);
        finish_task(worker->queue, task, judge->options);
    }
    runners_destroy(judge->runners);
    return NULL;
}

static size_t count_stages(const CheckJob *job)
{
    size_t count = 0;
    for (CheckStage stage = 0; stage < CHECK_STAGE_COUNT; stage++)
        count += job->stages[stage];
    return count;
}

static void fill_queue(Arena *arena, const Jobs *jobs, Report *report, Queue *queue)
{
    for (size_t i = 0; i < jobs->count; i++) {
        for (size_t j = count_stages(&jobs->items[i]); j > 0; j--)
            vec_push(arena, &report->results, (Result){0});
    }
    Result *results = report->results.items;
    for (size_t i = 0; i < jobs->count; i++) {
        const Task task = {&jobs->items[i], results, count_stages(&jobs->items[i])};
        vec_push(arena, &queue->tasks, task);
        results += task.result_count;
    }
}

/* A stage that the user named must be checked, and so must a level that they gave a runner, and
 * their own program. */
static void mark_owed(const Selection *selection, const RunnerOptions *runners, Report *report)
{
    bool checked[CHECK_STAGE_COUNT] = {0};
    for (size_t i = 0; i < report->results.count; i++)
        checked[report->results.items[i].stage] |=
            report->results.items[i].status != STATUS_UNSUPPORTED;
    for (size_t i = 0; i < report->results.count; i++) {
        Result *result = &report->results.items[i];
        /* One shard of many may hold only cases that the stage does not apply to. */
        const bool stage_is_empty = !checked[result->stage] && selection->shard_count <= 1;
        if (result->stage == CHECK_PROGRAM)
            result->is_owed = result->status == STATUS_UNSUPPORTED;
        else
            result->is_owed = result->lacks_level
                                  ? selection->named || runners->commands[result->lacked] != NULL
                                  : selection->named && stage_is_empty;
    }
}

void harness_run(Arena *arena, const CheckPlan *plan, const HarnessOptions *options, Report *report)
{
    const Jobs *jobs = &plan->jobs;
    const double start = clock_seconds();
    Queue queue = {.lock = PTHREAD_MUTEX_INITIALIZER};
    fill_queue(arena, jobs, report, &queue);

    size_t count = options->workers < jobs->count ? options->workers : jobs->count;
    count = count > 0 ? count : 1;
    Worker *workers = arena_alloc(arena, count, sizeof *workers);
    for (size_t i = 0; i < count; i++) {
        workers[i].queue = &queue;
        workers[i].judge =
            (Judge){.options = options, .backwards = i % 2 == 1, .arena = arena_new(arena, Arena)};
        vec_push(arena, &report->arenas, workers[i].judge.arena);
    }
    /* This thread is the first worker, so a thread that does not start only costs time. */
    for (size_t i = 1; i < count; i++)
        workers[i].started = pthread_create(&workers[i].thread, NULL, work, &workers[i]) == 0;
    work(&workers[0]);

    for (size_t i = 0; i < count; i++) {
        if (workers[i].started)
            pthread_join(workers[i].thread, NULL);
        for (Level level = 0; level < LEVEL_COUNT; level++) {
            if (!report->drivers[level])
                report->drivers[level] = workers[i].judge.drivers[level];
        }
    }
    mark_owed(&plan->selection, &options->runners, report);
    report->seconds = clock_seconds() - start;
}
