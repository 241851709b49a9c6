/* Loading several files into one recording. */
#include <sys/stat.h>

#include "loaders/load.h"
#include "model/base/parallel.h"
#include "model/base/work_queue.h"
#include "model/compare/diff.h"
#include "model/compare/merge.h"

enum { LEAST_BYTES_FOR_A_THREAD = 64 << 10 };

struct file_load {
    const char *path;
    const struct load_options *options;
    struct recording *recording;
    struct error error;
};

static void load_file(void *item)
{
    struct file_load *file = item;
    file->recording = recording_load(file->path, file->options, &file->error);
}

/* Loads files side by side, and hands them to `add` in order, so that the result is the same on any
 * number of cores. `add` takes over the recording. Stops at the first failure. */
static bool load_in_order(const char *const *paths, size_t count, size_t workers,
                          const struct load_options *options,
                          bool (*add)(void *context, struct recording *recording,
                                      struct error *error),
                          void *context, struct error *error)
{
    size_t capacity = workers > 1 ? workers + 1 : 1, submitted = 0;
    struct file_load *files = xcalloc(capacity, sizeof *files), *next = files;
    struct work_queue *queue = work_queue_new(capacity - 1, capacity, load_file);
    bool added = true;
    for (size_t taken = 0; taken < count && added; taken++) {
        for (; submitted < count && submitted - taken < capacity; submitted++) {
            *next = (struct file_load){paths[submitted], options};
            work_queue_submit(queue, next);
            next = next + 1 < files + capacity ? next + 1 : files;
        }
        struct file_load *file = work_queue_take(queue);
        added = file->recording && (add(context, file->recording, &file->error) ||
                                    error_in_file(&file->error, load_display_name(file->path)));
        file->recording = NULL;
        if (!added)
            *error = file->error;
    }
    work_queue_free(queue);
    for (size_t i = 0; i < capacity; i++)
        recording_release(files[i].recording);
    free(files);
    return added;
}

static bool add_to_merge(void *merge, struct recording *recording, struct error *error)
{
    bool added = merge_add(merge, recording, error);
    recording_release(recording);
    return added;
}

struct recording *recording_load_merged(const char *const *paths, size_t count,
                                        const struct load_options *options, struct error *error)
{
    if (count == 1)
        return recording_load(paths[0], options, error);
    struct merge merge = merge_start(options->metric);
    /* With few files, it is better that each in turn has all the cores. */
    if (load_in_order(paths, count, parallel_parts(count, 2), options, add_to_merge, &merge, error))
        return merge_finish(&merge, error);
    merge_abandon(&merge);
    return NULL;
}

/* Two such files load faster side by side, on half of the cores each, than one after the other. */
static bool are_large_and_alike(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 &&
           MIN(a.st_size, b.st_size) >= MAX(a.st_size, b.st_size) / 4 * 3 &&
           parallel_parts((size_t)a.st_size, LEAST_BYTES_FOR_A_THREAD) % 2 == 0;
}

static bool keep_run(void *context, struct recording *recording, struct error *error)
{
    (void)error;
    struct recording ***next = context;
    *(*next)++ = recording;
    return true;
}

struct recording *recording_load_diff(const char *const *paths, size_t count, size_t old_count,
                                      const struct load_options *options, struct error *error)
{
    struct recording **runs = xcalloc(count, sizeof(struct recording *)), **next = runs,
                     *diff = NULL;
    size_t workers = count == SIDE_COUNT && are_large_and_alike(paths[0], paths[1])
                         ? count
                         : parallel_parts(count, 2);
    if (load_in_order(paths, count, workers, options, keep_run, &next, error))
        diff = diff_runs(runs, count, old_count, options->metric, error);
    for (size_t i = 0; i < count; i++)
        recording_release(runs[i]);
    free(runs);
    return diff;
}
