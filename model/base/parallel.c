#include "model/base/parallel.h"

#include <sched.h>
#include <signal.h>

#include "model/base/error.h"
#include "model/base/memory.h"

/* Each part has a tree of its own, so past this many the merging costs more than is gained. */
enum { MOST_AUTOMATIC_JOBS = 16 };

static _Atomic size_t job_limit;
static _Thread_local size_t task_jobs; /* 0 outside a task */

struct worker {
    pthread_t thread;
    void (*task)(void *context, size_t index);
    void *context;
    size_t index, jobs;
};

static cpu_set_t allowed_cores;

static void find_allowed_cores(void)
{
    sched_getaffinity(0, sizeof allowed_cores, &allowed_cores);
}

/* Those of the process as it started: a thread's own are narrowed for a moment when it starts. */
static cpu_set_t process_cores(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_allowed_cores);
    return allowed_cores;
}

void parallel_set_jobs(size_t jobs)
{
    job_limit = jobs;
}

static size_t available_jobs(void)
{
    if (task_jobs)
        return task_jobs;
    if (job_limit)
        return job_limit;
    cpu_set_t allowed = process_cores();
    size_t count = (size_t)CPU_COUNT(&allowed);
    return MIN(MAX(count, 1), MOST_AUTOMATIC_JOBS);
}

size_t parallel_parts(size_t work, size_t least)
{
    size_t worthwhile = work / least;
    if (worthwhile < 2)
        return 1;
    size_t jobs = available_jobs();
    return MIN(worthwhile, jobs);
}

size_t parallel_share(size_t thread_count)
{
    size_t share = available_jobs() / MAX(thread_count, 1);
    return MAX(share, 1);
}

void parallel_limit_thread(size_t jobs)
{
    task_jobs = jobs;
}

static void *run_worker(void *argument)
{
    struct worker *worker = argument;
    size_t outer_jobs = task_jobs;
    task_jobs = worker->jobs;
    worker->task(worker->context, worker->index);
    task_jobs = outer_jobs;
    return NULL;
}

void parallel_run(size_t count, void (*task)(void *context, size_t index), void *context)
{
    if (count <= 1) {
        if (count)
            task(context, 0);
        return;
    }
    size_t share = parallel_share(count);
    struct worker *workers = xmalloc(count, sizeof *workers);
    for (size_t i = 0; i < count; i++) {
        workers[i] = (struct worker){.task = task, .context = context, .index = i, .jobs = share};
        if (i > 0)
            workers[i].thread = thread_start(run_worker, &workers[i]);
    }
    run_worker(&workers[0]);
    for (size_t i = 1; i < count; i++)
        pthread_join(workers[i].thread, NULL);
    free(workers);
}

/* Linux may queue a new thread behind its creator, and leave another core idle for as long as a
 * short task takes. Barring the thread from this core for a moment moves it. */
static void move_to_another_core(pthread_t thread)
{
    cpu_set_t allowed = process_cores(), others = allowed;
    CPU_CLR((size_t)sched_getcpu(), &others);
    if (pthread_setaffinity_np(thread, sizeof others, &others) == 0)
        pthread_setaffinity_np(thread, sizeof allowed, &allowed);
}

pthread_t thread_start(void *(*run)(void *argument), void *argument)
{
    sigset_t all, previous;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV);
    sigdelset(&all, SIGBUS);
    pthread_sigmask(SIG_BLOCK, &all, &previous);
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, run, argument);
    pthread_sigmask(SIG_SETMASK, &previous, NULL);
    if (failure)
        fatal("out of memory or threads: cannot start a thread; try --jobs 1");
    move_to_another_core(thread);
    return thread;
}
