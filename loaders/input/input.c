#include "loaders/input/input.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/base/limits.h"
#include "model/base/memory.h"
#include "model/base/parallel.h"

enum {
    READ_BYTES = 128 << 10, /* small enough to stay in the cache while it is parsed */
    MAGIC_BYTES = 4,
    MOST_LAYERS = 4,
    READ_AHEAD_FROM = 2 << 20,
};

static struct input *input_new(struct source *source)
{
    struct input *input = xcalloc(1, sizeof *input);
    input->source = source;
    input->fd = -1;
    input->stop_at = UINT64_MAX;
    input->held = SPAN("");
    return input;
}

/* Forgets what is in hand, for a source that starts at `offset`. */
static void restart(struct input *input, uint64_t offset)
{
    input->held = SPAN("");
    input->offset_of_end = offset;
    input->line_number = 0;
    input->line_unended = false;
    input->ended = false;
}

/* Moves what is in hand to the front, with room after it. */
static void make_room(struct input *input, size_t room)
{
    size_t kept = input->held.size;
    if (kept && input->held.data != input->storage)
        memmove(input->storage, input->held.data, kept);
    if (input->capacity < kept + room + INPUT_PADDING)
        input->storage =
            array_grow(input->storage, &input->capacity, kept + room + INPUT_PADDING, 1);
    input->held.data = input->storage;
}

/* A small file is over before a thread would have paid for itself. */
static void consider_reading_ahead(struct input *input)
{
    if (!input->is_decoded || input->is_recorded || input->offset_of_end < READ_AHEAD_FROM)
        return;
    input->is_decoded = false;
    if (input->fd >= 0 && parallel_parts(2, 1) > 1)
        input->source = source_read_ahead(input->source);
}

static bool read_more(struct input *input, size_t size)
{
    if (input->ended || input->offset_of_end >= input->stop_at)
        return false;
    /* A few compressed bytes can decode to so many that the file is not asked again for long. */
    if (progress_cancelled(input->progress)) {
        input->ended = true;
        return error_set(&input->end.error, CANCELLED_MESSAGE);
    }
    consider_reading_ahead(input);
    make_room(input, size);
    char *free_space = input->storage + input->held.size;
    size_t got = input->source->read(input->source, free_space, size, &input->end);
    memset(free_space + got, 0, INPUT_PADDING);
    input->held.size += got;
    input->offset_of_end += got;
    input->ended = got == 0;
    return got > 0;
}

struct span input_peek(struct input *input, size_t wanted)
{
    while (input->held.size < wanted && read_more(input, READ_BYTES)) {
    }
    return input->held;
}

struct span input_peek_all(struct input *input)
{
    if (input->is_plain && input->offset_of_end < input->size)
        make_room(input, (size_t)(input->size - input->offset_of_end) + READ_BYTES);
    return input_peek(input, SIZE_MAX);
}

void input_drop_all(struct input *input)
{
    free(input->storage);
    input->storage = NULL;
    input->capacity = 0;
    input->held = SPAN("");
}

static bool peel_layers(struct input *input, struct error *error)
{
    for (int layers = 0;; layers++) {
        source_decoder *decoder = source_decoder_for(input_peek(input, MAGIC_BYTES));
        if (!decoder)
            break;
        if (layers == MOST_LAYERS)
            return error_set(error, "it is compressed past the limit of %d layers", MOST_LAYERS);
        input->source = decoder(source_with_prefix(input->held, input->source));
        input->is_plain = false;
        input->is_decoded = true;
        restart(input, 0);
    }
    span_take_prefix(&input->held, UTF8_MARK);
    input->start = input_offset(input);
    return true;
}

static struct input *open_descriptor(int fd, bool owned, const struct stat *status,
                                     struct progress *progress)
{
    /* Files under /proc claim a size of 0, and standard input need not stand at the start. */
    if (!S_ISREG(status->st_mode) || status->st_size == 0 || lseek(fd, 0, SEEK_CUR) != 0)
        return input_new(source_from_stream(fd, owned, progress));
    uint64_t size = (uint64_t)status->st_size;
    struct input *input = input_new(source_from_range(fd, 0, size, progress));
    input->fd = fd;
    input->owns_fd = owned;
    input->size = size;
    input->is_plain = true;
    if (progress)
        progress->bytes_expected += size;
    return input;
}

struct input *input_open(const char *path, struct progress *progress, struct error *error)
{
    bool is_standard_input = strcmp(path, "-") == 0;
    /* Opening a FIFO would wait for its writer where nothing can cancel it. Reading waits instead.
     */
    int fd =
        is_standard_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    struct stat status;
    int failure = fd < 0 || fstat(fd, &status) != 0 ? errno : S_ISDIR(status.st_mode) ? EISDIR : 0;
    if (fd < 0 || failure) {
        if (fd >= 0 && !is_standard_input)
            close(fd);
        error_set(error, "%s",
                  failure == EISDIR ? "is a folder, not a profile" : strerror(failure));
        return NULL;
    }
    struct input *input = open_descriptor(fd, !is_standard_input, &status, progress);
    input->progress = progress;
    if (peel_layers(input, error))
        return input;
    input_close(input);
    return NULL;
}

struct input *input_from_source(struct source *source, struct progress *progress)
{
    struct input *input = input_new(source);
    input->progress = progress;
    input->ended = !peel_layers(input, &input->end.error) || input->ended;
    return input;
}

struct input *input_open_part(const struct input *whole, uint64_t start, uint64_t end)
{
    struct input *part = input_new(source_from_range(whole->fd, start, end, whole->progress));
    part->offset_of_end = start;
    return part;
}

void input_close(struct input *input)
{
    if (!input)
        return;
    input->source->close(input->source);
    if (input->owns_fd)
        close(input->fd);
    free(input->storage);
    free(input);
}

const char *input_find_line_end(struct input *input)
{
    for (size_t searched = input->held.size; read_more(input, READ_BYTES);
         searched = input->held.size) {
        const char *end = span_find(span_skip(input->held, searched), '\n');
        if ((end ? (size_t)(end - input->held.data) : input->held.size) > LIMIT_RECORD_BYTES) {
            input->end = (struct source_end){0};
            error_at(&input->end.error, at_line(input->line_number + 1, 0),
                     "this line is past the limit of %d MiB", LIMIT_RECORD_MIB);
            input->ended = true;
            input->held.size = 0;
            return NULL;
        }
        if (end)
            return end;
    }
    if (!input->held.size || input_broke_off(input))
        return NULL;
    input->line_unended = true;
    return span_end(input->held);
}

void input_allow_rewind(struct input *input, uint64_t limit)
{
    input->stop_at = limit;
    input->is_recorded = !input->is_plain;
    if (input->is_recorded)
        input->source = source_recorded(input->held, input->source);
}

void input_rewind(struct input *input, bool last)
{
    if (last)
        input->stop_at = UINT64_MAX;
    if (input->is_plain) {
        input->source->close(input->source);
        input->source = source_from_range(input->fd, input->start, input->size, input->progress);
    } else {
        source_replay(input->source, !last);
    }
    restart(input, input->start);
}
