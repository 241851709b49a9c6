/* Work on several cores. */
#pragma once

#include <pthread.h>
#include <stddef.h>

/* Caps the threads that parallel_run() uses; 0 means every core that the process is allowed. */
void parallel_set_jobs(size_t jobs);

/* Into how many parts to cut `work`, if a part is worth a thread from `least` on.
 * Within a task it counts only that task's share of the cores. */
size_t parallel_parts(size_t work, size_t least);

/* The cores that each of so many threads may use, and the way for such a thread to keep to them. */
size_t parallel_share(size_t thread_count);
void parallel_limit_thread(size_t jobs);

/* Runs task(context, 0) to task(context, count - 1), each on a thread, and waits for them. */
void parallel_run(size_t count, void (*task)(void *context, size_t index), void *context);

/* Where part `index` of `count` equal parts of `work` starts. */
static inline size_t part_start(size_t work, size_t count, size_t index)
{
    return work / count * index + work % count * index / count;
}

/* Starts a thread that takes no asynchronous signals, or ends the program. */
pthread_t thread_start(void *(*run)(void *argument), void *argument);
