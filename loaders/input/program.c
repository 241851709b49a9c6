#include "loaders/input/program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "loaders/input/input.h"
#include "model/base/memory.h"
#include "model/base/process.h"

enum { EXIT_CHECK_MS = 2, QUOTED_BYTES = 350 };

struct running {
    struct source source;
    struct source *output;
    int messages; /* a file that takes its standard error */
    pid_t pid;    /* 0 once it has been waited for */
    bool has_printed;
    char *name;
    bool (*reports_loss)(struct span line);
    struct progress *progress;
};

/* A cause comes first or last, so it is the middle of a long text that goes. */
static void add_to_quote(struct buffer *quote, struct span line)
{
    buffer_add_text(quote, quote->size ? " " : ": ");
    buffer_add(quote, line);
    size_t room = 2 * (size_t)QUOTED_BYTES;
    if (quote->size <= room)
        return;
    memmove(quote->data + QUOTED_BYTES, quote->data + quote->size - QUOTED_BYTES, QUOTED_BYTES);
    memcpy(quote->data + QUOTED_BYTES, " ... ", strlen(" ... "));
    quote->size = room;
}

/* Quotes the lines of standard error that `wanted` accepts; all of them if that is NULL. */
static void quote_messages(const struct running *running, bool (*wanted)(struct span line),
                           struct buffer *quote)
{
    off_t size = lseek(running->messages, 0, SEEK_END);
    struct input *input = input_from_source(
        source_from_range(running->messages, 0, (uint64_t)MAX(size, 0), NULL), NULL);
    for (struct span line; input_line(input, &line);) {
        line = span_trim(line);
        if (line.size && (!wanted || wanted(line)))
            add_to_quote(quote, line);
    }
    input_close(input);
}

static void judge(const struct running *running, int status, struct source_end *end)
{
    struct buffer quote = {0};
    bool succeeded = status == 0 && running->has_printed;
    if (!succeeded || running->reports_loss)
        quote_messages(running, succeeded ? running->reports_loss : NULL, &quote);
    const char *name = running->name, *said = buffer_text(&quote);
    if (WIFSIGNALED(status))
        error_set(&end->error, "'%s' was ended by signal %d%s", name, WTERMSIG(status), said);
    else if (status != 0)
        error_set(&end->error, "'%s' failed with status %d%s", name, WEXITSTATUS(status), said);
    else if (!succeeded)
        error_set(&end->error, "'%s' printed nothing%s", name, said);
    else if (quote.size)
        error_set(&end->error, "'%s' reported lost data%s", name, said);
    end->only_damaged = succeeded;
    buffer_free(&quote);
}

/* A program can close its output and run on, so this too must yield to a cancellation. */
static void await_exit(struct running *running, struct source_end *end)
{
    siginfo_t ended = {0};
    while (waitid(P_PID, (id_t)running->pid, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           !ended.si_pid) {
        if (progress_cancelled(running->progress)) {
            error_set(&end->error, CANCELLED_MESSAGE);
            return;
        }
        poll(NULL, 0, EXIT_CHECK_MS);
    }
    int status = process_finish(running->pid);
    running->pid = 0;
    if (status < 0)
        error_set(&end->error, "cannot tell how '%s' ended: %s", running->name, strerror(errno));
    else
        judge(running, status, end);
}

static size_t read_output(struct source *source, char *buffer, size_t size, struct source_end *end)
{
    struct running *running = (struct running *)source;
    size_t got = running->output->read(running->output, buffer, size, end);
    running->has_printed |= got > 0;
    if (!got && running->pid && !error_is_set(&end->error))
        await_exit(running, end);
    return got;
}

static void close_program(struct source *source)
{
    struct running *running = (struct running *)source;
    if (running->pid)
        process_finish(running->pid);
    running->output->close(running->output);
    close(running->messages);
    free(running->name);
    free(running);
}

struct source *source_from_program(const struct program *program, struct progress *progress)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    struct running *running = xmalloc(1, sizeof *running);
    *running = (struct running){
        .source = {read_output, close_program},
        .output = source_from_stream(ends[0], true, progress),
        .name = xstrdup(program->arguments[0]),
        .reports_loss = program->reports_loss,
        .progress = progress,
    };
    running->messages = memfd_create("stderr", MFD_CLOEXEC);
    if (running->messages >= 0)
        running->pid = process_start(
            &(struct process_spec){program->arguments, program->variables,
                                   program->input < 0 ? PROCESS_NOTHING : program->input, ends[1],
                                   running->messages, .is_detached = true});
    int failure = running->pid ? 0 : errno;
    close(ends[1]);
    if (!failure)
        return &running->source;
    close_program(&running->source);
    errno = failure;
    return NULL;
}
