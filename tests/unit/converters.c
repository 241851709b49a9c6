#include <errno.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/base/parallel.h"
#include "tests/unit/support.h"

static void *cancel_once_read(void *argument)
{
    struct progress *progress = argument;
    while (!progress->bytes_read)
        poll(NULL, 0, 1);
    progress->cancelled = true;
    return NULL;
}

/* Whatever the script starts inherits one end of a pipe, so the other shows when all are gone. */
static void assert_cancel_kills(const char *script)
{
    int witness[2];
    ck_assert_int_eq(pipe(witness), 0);
    struct progress progress = {0};
    struct converter converter = {"*", (const char *const[]){"sh", "-c", script, NULL}};
    struct load_options options = {.converters = {&converter, 1}, .progress = &progress};
    struct error error = {0};
    pthread_t canceller = thread_start(cancel_once_read, &progress);
    ck_assert_ptr_null(load_bytes(SPAN("anything"), &options, &error));
    pthread_join(canceller, NULL);
    ck_assert_str_eq(error.message, CANCELLED_MESSAGE);
    ck_assert(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
    close(witness[1]);
    ck_assert_int_eq(read(witness[0], &(char){0}, 1), 0);
    close(witness[0]);
}

TEST(cancelling_kills_a_converter_and_its_children)
{
    assert_cancel_kills("sleep 1000 & echo 'a;b 1'; wait");
}

TEST(cancelling_kills_a_converter_that_has_closed_its_output)
{
    assert_cancel_kills("echo 'a;b 1'; exec sleep 1000 >&-");
}
