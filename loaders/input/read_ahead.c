/* A source that lets decoding and parsing run side by side. */
#include "loaders/input/source.h"
#include "model/base/memory.h"
#include "model/base/work_queue.h"

enum { BLOCK_COUNT = 4, BLOCK_BYTES = 256 << 10 };

struct block {
    struct read_ahead *ahead;
    size_t size; /* 0 marks the end */
    char bytes[BLOCK_BYTES];
};

struct read_ahead {
    struct source source;
    struct work_queue *queue;
    struct block *current;
    size_t taken; /* of the current block */

    /* The worker's, until it has filled a block with nothing. */
    struct source *slow;
    struct source_end end;
    bool has_ended;

    struct block blocks[BLOCK_COUNT];
};

static void fill_block(void *item)
{
    struct block *block = item;
    struct read_ahead *ahead = block->ahead;
    block->size = ahead->has_ended
                      ? 0
                      : ahead->slow->read(ahead->slow, block->bytes, BLOCK_BYTES, &ahead->end);
    ahead->has_ended = !block->size;
}

static size_t read_block(struct source *source, char *buffer, size_t size, struct source_end *end)
{
    struct read_ahead *ahead = (struct read_ahead *)source;
    if (!ahead->current)
        ahead->current = work_queue_take(ahead->queue);
    struct block *block = ahead->current;
    if (!block->size) {
        *end = ahead->end;
        return 0;
    }
    size = MIN(size, block->size - ahead->taken);
    memcpy(buffer, block->bytes + ahead->taken, size);
    ahead->taken += size;
    if (ahead->taken == block->size) {
        ahead->taken = 0;
        ahead->current = NULL;
        work_queue_submit(ahead->queue, block);
    }
    return size;
}

static void close_read_ahead(struct source *source)
{
    struct read_ahead *ahead = (struct read_ahead *)source;
    work_queue_free(ahead->queue);
    ahead->slow->close(ahead->slow);
    free(ahead);
}

struct source *source_read_ahead(struct source *slow)
{
    struct read_ahead *ahead = xcalloc(1, sizeof *ahead);
    ahead->source = (struct source){read_block, close_read_ahead};
    ahead->slow = slow;
    ahead->queue = work_queue_new(1, BLOCK_COUNT, fill_block);
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        ahead->blocks[i].ahead = ahead;
        work_queue_submit(ahead->queue, &ahead->blocks[i]);
    }
    return &ahead->source;
}
