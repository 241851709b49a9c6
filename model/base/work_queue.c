#include "model/base/work_queue.h"

#include <stdbool.h>

#include "model/base/memory.h"
#include "model/base/parallel.h"

struct slot {
    void *item;
    bool is_done;
};

struct work_queue {
    void (*work)(void *item);
    struct slot *slots;
    size_t capacity, submitted, begun, taken;
    bool is_closing;
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_result;
    pthread_t *workers;
    size_t worker_count, jobs_each;
};

static void *serve(void *argument)
{
    struct work_queue *queue = argument;
    parallel_limit_thread(queue->jobs_each);
    pthread_mutex_lock(&queue->lock);
    while (!queue->is_closing) {
        if (queue->begun == queue->submitted) {
            pthread_cond_wait(&queue->has_work, &queue->lock);
            continue;
        }
        struct slot *slot = &queue->slots[queue->begun++ % queue->capacity];
        pthread_mutex_unlock(&queue->lock);
        queue->work(slot->item);
        pthread_mutex_lock(&queue->lock);
        slot->is_done = true;
        pthread_cond_signal(&queue->has_result);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

struct work_queue *work_queue_new(size_t worker_count, size_t capacity, void (*work)(void *item))
{
    struct work_queue *queue = xmalloc(1, sizeof *queue);
    *queue = (struct work_queue){
        .work = work,
        .slots = xcalloc(capacity, sizeof *queue->slots),
        .capacity = capacity,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_work = PTHREAD_COND_INITIALIZER,
        .has_result = PTHREAD_COND_INITIALIZER,
        .workers = xmalloc(worker_count, sizeof *queue->workers),
        .worker_count = worker_count,
        .jobs_each = parallel_share(worker_count),
    };
    for (size_t i = 0; i < worker_count; i++)
        queue->workers[i] = thread_start(serve, queue);
    return queue;
}

void work_queue_submit(struct work_queue *queue, void *item)
{
    if (!queue->worker_count)
        queue->work(item);
    pthread_mutex_lock(&queue->lock);
    queue->slots[queue->submitted++ % queue->capacity] = (struct slot){item, !queue->worker_count};
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_signal(&queue->has_work);
}

void *work_queue_take(struct work_queue *queue)
{
    if (queue->taken == queue->submitted)
        return NULL;
    struct slot *slot = &queue->slots[queue->taken++ % queue->capacity];
    pthread_mutex_lock(&queue->lock);
    while (!slot->is_done)
        pthread_cond_wait(&queue->has_result, &queue->lock);
    pthread_mutex_unlock(&queue->lock);
    return slot->item;
}

void work_queue_free(struct work_queue *queue)
{
    if (!queue)
        return;
    pthread_mutex_lock(&queue->lock);
    queue->is_closing = true;
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_broadcast(&queue->has_work);
    for (size_t i = 0; i < queue->worker_count; i++)
        pthread_join(queue->workers[i], NULL);
    pthread_cond_destroy(&queue->has_result);
    pthread_cond_destroy(&queue->has_work);
    pthread_mutex_destroy(&queue->lock);
    free(queue->workers);
    free(queue->slots);
    free(queue);
}
