/* Items that other threads work on, and that come back in the order in which they went in. Only
 * one thread may submit and take them. */
#pragma once

#include <stddef.h>

struct work_queue;

/* Holds at most `capacity` items at once. The workers share the caller's cores between them. With
 * one worker, items are worked on in order; with none, each is done as it is submitted. */
struct work_queue *work_queue_new(size_t worker_count, size_t capacity, void (*work)(void *item));

void work_queue_submit(struct work_queue *queue, void *item);

/* Waits until the oldest item is done, and returns it. NULL if the queue is empty. */
void *work_queue_take(struct work_queue *queue);

/* Waits for the work that has begun. The rest is never done. */
void work_queue_free(struct work_queue *queue);
