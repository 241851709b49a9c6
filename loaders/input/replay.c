/* A source that can be read again although what it wraps cannot. */
#include <errno.h>
#include <stdio.h>

#include "loaders/input/source.h"
#include "model/base/memory.h"

struct replay {
    struct source source;
    struct source *once;
    FILE *spool;
    int failure; /* an errno */
    bool replaying, is_spooling;
};

static void record(struct replay *replay, struct span bytes)
{
    if (!replay->failure && fwrite(bytes.data, 1, bytes.size, replay->spool) != bytes.size)
        replay->failure = errno;
}

static size_t read_recorded(struct source *source, char *buffer, size_t size,
                            struct source_end *end)
{
    struct replay *replay = (struct replay *)source;
    size_t got = 0;
    if (replay->replaying && !replay->failure) {
        got = fread(buffer, 1, size, replay->spool);
        replay->replaying = got > 0;
        if (ferror(replay->spool))
            replay->failure = errno;
    }
    if (!got && !replay->failure) {
        got = replay->once->read(replay->once, buffer, size, end);
        if (replay->is_spooling)
            record(replay, (struct span){buffer, got});
    }
    if (replay->failure)
        return error_set(&end->error, "cannot keep the input in a temporary file: %s",
                         strerror(replay->failure));
    return got;
}

static void close_recorded(struct source *source)
{
    struct replay *replay = (struct replay *)source;
    if (replay->spool)
        fclose(replay->spool);
    replay->once->close(replay->once);
    free(replay);
}

struct source *source_recorded(struct span already_read, struct source *once)
{
    struct replay *replay = xmalloc(1, sizeof *replay);
    *replay =
        (struct replay){{read_recorded, close_recorded}, once, tmpfile(), .is_spooling = true};
    if (!replay->spool)
        replay->failure = errno;
    record(replay, already_read);
    return &replay->source;
}

void source_replay(struct source *recorded, bool keep_recording)
{
    struct replay *replay = (struct replay *)recorded;
    if (!replay->failure && fseek(replay->spool, 0, SEEK_SET) != 0)
        replay->failure = errno;
    replay->replaying = true;
    replay->is_spooling = keep_recording;
}
