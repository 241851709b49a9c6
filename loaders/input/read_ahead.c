/* A source that lets decoding and parsing run side by side. */
#include "loaders/input/source.h"
#include "model/base/memory.h"
#include "model/base/parallel.h"

enum { BLOCK_COUNT = 4, BLOCK_BYTES = 256 << 10 };

struct block {
    size_t size; /* 0 marks the end */
    char bytes[BLOCK_BYTES];
};

struct read_ahead {
    struct source source;
    struct source *slow;
    struct source_end end;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    size_t filled, emptied; /* blocks so far */
    bool closing;
    size_t taken; /* of the block being emptied */
    struct block blocks[BLOCK_COUNT];
};

static bool await_free_block(struct read_ahead *ahead)
{
    pthread_mutex_lock(&ahead->lock);
    while (ahead->filled - ahead->emptied == BLOCK_COUNT && !ahead->closing)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    bool wanted = !ahead->closing;
    pthread_mutex_unlock(&ahead->lock);
    return wanted;
}

static void advance(struct read_ahead *ahead, size_t *counter)
{
    pthread_mutex_lock(&ahead->lock);
    ++*counter;
    pthread_mutex_unlock(&ahead->lock);
    pthread_cond_signal(&ahead->changed);
}

static void *fill_blocks(void *argument)
{
    struct read_ahead *ahead = argument;
    for (size_t got = 1; got && await_free_block(ahead);) {
        struct block *block = &ahead->blocks[ahead->filled % BLOCK_COUNT];
        got = block->size = ahead->slow->read(ahead->slow, block->bytes, BLOCK_BYTES, &ahead->end);
        advance(ahead, &ahead->filled);
    }
    return NULL;
}

static size_t read_block(struct source *source, char *buffer, size_t size, struct source_end *end)
{
    struct read_ahead *ahead = (struct read_ahead *)source;
    pthread_mutex_lock(&ahead->lock);
    while (ahead->filled == ahead->emptied)
        pthread_cond_wait(&ahead->changed, &ahead->lock);
    pthread_mutex_unlock(&ahead->lock);

    const struct block *block = &ahead->blocks[ahead->emptied % BLOCK_COUNT];
    if (!block->size) {
        *end = ahead->end;
        return 0;
    }
    size = MIN(size, block->size - ahead->taken);
    memcpy(buffer, block->bytes + ahead->taken, size);
    ahead->taken += size;
    if (ahead->taken == block->size) {
        ahead->taken = 0;
        advance(ahead, &ahead->emptied);
    }
    return size;
}

static void close_read_ahead(struct source *source)
{
    struct read_ahead *ahead = (struct read_ahead *)source;
    pthread_mutex_lock(&ahead->lock);
    ahead->closing = true;
    pthread_mutex_unlock(&ahead->lock);
    pthread_cond_signal(&ahead->changed);
    pthread_join(ahead->thread, NULL);
    pthread_cond_destroy(&ahead->changed);
    pthread_mutex_destroy(&ahead->lock);
    ahead->slow->close(ahead->slow);
    free(ahead);
}

struct source *source_read_ahead(struct source *slow)
{
    struct read_ahead *ahead = xcalloc(1, sizeof *ahead);
    ahead->source = (struct source){read_block, close_read_ahead};
    ahead->slow = slow;
    pthread_mutex_init(&ahead->lock, NULL);
    pthread_cond_init(&ahead->changed, NULL);
    ahead->thread = thread_start(fill_blocks, ahead);
    return &ahead->source;
}
