#include "loaders/formats/perf_data/mapped_file.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/base/memory.h"

/* The signal handler walks the list without a lock, so entries are reused and never freed. */
struct guarded_range {
    char *_Atomic start; /* NULL in a free entry */
    _Atomic size_t size;
    _Atomic bool has_shrunk;
    struct guarded_range *next;
};

static struct guarded_range *_Atomic guarded_ranges;
static pthread_mutex_t guard_lock = PTHREAD_MUTEX_INITIALIZER;
static struct sigaction previous_action;

/* When it returns, the instruction is tried again: on zeros, or under the previous handler. */
static void on_bus_error(int signal_number, siginfo_t *info, void *context)
{
    (void)context;
    for (struct guarded_range *range = guarded_ranges; range; range = range->next) {
        char *start = range->start;
        if (start && (uintptr_t)info->si_addr - (uintptr_t)start < range->size &&
            mmap(start, range->size, PROT_READ, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) !=
                MAP_FAILED) {
            range->has_shrunk = true;
            return;
        }
    }
    sigaction(signal_number, &previous_action, NULL);
    raise(signal_number);
}

/* The screen installs a handler of its own, so ours may have been replaced since the last file. */
static void install_handler(void)
{
    struct sigaction current, action = {.sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO};
    if (sigaction(SIGBUS, NULL, &current) == 0 && current.sa_sigaction != on_bus_error)
        sigaction(SIGBUS, &action, &previous_action);
}

static struct guarded_range *guard(char *start, size_t size)
{
    pthread_mutex_lock(&guard_lock);
    install_handler();
    struct guarded_range *range = guarded_ranges;
    while (range && range->start)
        range = range->next;
    if (!range) {
        range = xcalloc(1, sizeof *range);
        range->next = guarded_ranges;
        guarded_ranges = range;
    }
    range->has_shrunk = false;
    range->size = size;
    range->start = start;
    pthread_mutex_unlock(&guard_lock);
    return range;
}

bool mapped_file_open(struct mapped_file *file, int fd, struct error *error)
{
    *file = (struct mapped_file){SPAN(""), fcntl(fd, F_DUPFD_CLOEXEC, 0)};
    struct stat status;
    if (file->fd < 0 || fstat(fd, &status) != 0)
        return error_set(error, "cannot read: %s", strerror(errno));
    if (!status.st_size)
        return true;
    size_t size = (size_t)MIN((uint64_t)status.st_size, SIZE_MAX);
    char *start = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    if (start == MAP_FAILED)
        return error_set(error, "cannot map it into memory: %s", strerror(errno));
    file->bytes = (struct span){start, size};
    file->guard = guard(start, size);
    return true;
}

void mapped_file_close(struct mapped_file *file)
{
    if (file->guard)
        munmap(atomic_exchange(&file->guard->start, NULL), file->bytes.size);
    if (file->fd >= 0)
        close(file->fd);
}

void mapped_file_release(const struct mapped_file *file, size_t offset)
{
    if (file->guard)
        madvise(file->guard->start, MIN(offset, file->bytes.size), MADV_DONTNEED);
}

bool mapped_file_check(const struct mapped_file *file, struct error *error)
{
    struct stat status;
    if (!file->guard || fstat(file->fd, &status) != 0 ||
        (!file->guard->has_shrunk && (uint64_t)status.st_size >= file->bytes.size))
        return true;
    return error_at(error, at_byte((uint64_t)status.st_size), "the file shrank while it was read");
}
