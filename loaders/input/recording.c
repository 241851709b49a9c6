/* A source that can be read again although what it wraps cannot. */
#include <errno.h>
#include <stdio.h>

#include "loaders/input/source.h"
#include "model/base/memory.h"

struct recording {
    struct source source;
    struct source *once;
    FILE *spool;
    int failure; /* an errno */
    bool replaying, recording;
};

static void record(struct recording *recording, struct span bytes)
{
    if (!recording->failure && fwrite(bytes.data, 1, bytes.size, recording->spool) != bytes.size)
        recording->failure = errno;
}

static size_t read_recorded(struct source *source, char *buffer, size_t size,
                            struct source_end *end)
{
    struct recording *recording = (struct recording *)source;
    size_t got = 0;
    if (recording->replaying && !recording->failure) {
        got = fread(buffer, 1, size, recording->spool);
        recording->replaying = got > 0;
        if (ferror(recording->spool))
            recording->failure = errno;
    }
    if (!got && !recording->failure) {
        got = recording->once->read(recording->once, buffer, size, end);
        if (recording->recording)
            record(recording, (struct span){buffer, got});
    }
    if (recording->failure)
        return error_set(&end->error, "cannot keep the input in a temporary file: %s",
                         strerror(recording->failure));
    return got;
}

static void close_recorded(struct source *source)
{
    struct recording *recording = (struct recording *)source;
    if (recording->spool)
        fclose(recording->spool);
    recording->once->close(recording->once);
    free(recording);
}

struct source *source_recorded(struct span already_read, struct source *once)
{
    struct recording *recording = xmalloc(1, sizeof *recording);
    *recording =
        (struct recording){{read_recorded, close_recorded}, once, tmpfile(), .recording = true};
    if (!recording->spool)
        recording->failure = errno;
    record(recording, already_read);
    return &recording->source;
}

void source_replay(struct source *recorded, bool keep_recording)
{
    struct recording *recording = (struct recording *)recorded;
    if (!recording->failure && fseek(recording->spool, 0, SEEK_SET) != 0)
        recording->failure = errno;
    recording->replaying = true;
    recording->recording = keep_recording;
}
