#include "model/base/cleanup.h"

#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "model/base/memory.h"

enum { MOST_GROUPS = 1024 }; /* each belongs to a thread that loads a file */

static const int ending_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,
                                     SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU};

static const char *_Atomic file;
static _Atomic pid_t groups[MOST_GROUPS];
static _Atomic unsigned holds;

sigset_t cleanup_signals(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < ARRAY_LEN(ending_signals); i++)
        sigaddset(&signals, ending_signals[i]);
    return signals;
}

static void end_by(int number)
{
    cleanup_run();
    raise(number);
}

void cleanup_catch_signals(void)
{
    struct sigaction action = {
        .sa_handler = end_by, .sa_mask = cleanup_signals(), .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < ARRAY_LEN(ending_signals); i++) {
        struct sigaction before;
        sigaction(ending_signals[i], NULL, &before);
        if (before.sa_handler != SIG_IGN)
            sigaction(ending_signals[i], &action, NULL);
    }
}

void cleanup_set_file(const char *path)
{
    file = path;
}

static void replace_group(pid_t old, pid_t new)
{
    for (size_t i = 0; i < MOST_GROUPS; i++)
        if (atomic_compare_exchange_strong(&groups[i], &(pid_t){old}, new))
            return;
}

void cleanup_add_process_group(pid_t group)
{
    replace_group(0, group);
}

void cleanup_remove_process_group(pid_t group)
{
    replace_group(group, 0);
}

sigset_t cleanup_hold(void)
{
    sigset_t ending = cleanup_signals(), before;
    pthread_sigmask(SIG_BLOCK, &ending, &before);
    holds++;
    return before;
}

void cleanup_release(const sigset_t *mask)
{
    holds--;
    pthread_sigmask(SIG_SETMASK, mask, NULL);
}

void cleanup_run(void)
{
    while (holds)
        poll(NULL, 0, 1);
    const char *path = atomic_exchange(&file, NULL);
    if (path)
        unlink(path);
    for (size_t i = 0; i < MOST_GROUPS; i++) {
        pid_t group = groups[i];
        if (group)
            kill(-group, SIGKILL);
    }
}
