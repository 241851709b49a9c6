/* Loading several files into one profile. */
#include "loaders/load.h"
#include "model/base/parallel.h"
#include "model/compare/diff.h"
#include "model/compare/merge.h"

/* Files are loaded side by side but added in order, so the sum is the same on any number of cores.
 */
struct merging {
    const char *const *paths;
    size_t count;
    const struct load_options *options;
    struct builder *sum;
    struct error *error;
    _Atomic size_t next_to_load;
    _Atomic bool failed;
    size_t next_to_add;
    pthread_mutex_t lock;
    pthread_cond_t added;
};

static void add_in_turn(struct merging *merging, size_t index, const struct profile *profile,
                        struct error *error)
{
    pthread_mutex_lock(&merging->lock);
    while (merging->next_to_add != index)
        pthread_cond_wait(&merging->added, &merging->lock);
    if (!merging->failed &&
        !(profile && merge_add(merging->sum, profile, merging->options->metric, error))) {
        if (profile)
            error_in_file(error, load_display_name(merging->paths[index]));
        *merging->error = *error;
        merging->failed = true;
    }
    merging->next_to_add++;
    pthread_mutex_unlock(&merging->lock);
    pthread_cond_broadcast(&merging->added);
}

static void load_and_add(void *context, size_t worker)
{
    (void)worker;
    struct merging *merging = context;
    for (size_t index; !merging->failed && (index = merging->next_to_load++) < merging->count;) {
        struct error error = {0};
        struct profile *profile = profile_load(merging->paths[index], merging->options, &error);
        add_in_turn(merging, index, profile, &error);
        profile_release(profile);
    }
}

struct profile *profile_load_merged(const char *const *paths, size_t count,
                                    const struct load_options *options, struct error *error)
{
    if (count == 1)
        return profile_load(paths[0], options, error);
    struct merging merging = {paths,
                              count,
                              options,
                              builder_new(),
                              error,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .added = PTHREAD_COND_INITIALIZER};
    /* With few files, it is better that each in turn has all the cores. */
    parallel_run(parallel_parts(count, 2), load_and_add, &merging);
    if (!merging.failed)
        return builder_finish(merging.sum, error);
    builder_free(merging.sum);
    return NULL;
}

struct profile *profile_load_diff(const char *old_path, const char *new_path,
                                  const struct load_options *options, struct error *error)
{
    struct profile *old = profile_load(old_path, options, error);
    struct profile *new = old ? profile_load(new_path, options, error) : NULL;
    struct profile *diff = new ? diff_profiles(old, new, options->metric, error) : NULL;
    profile_release(old);
    profile_release(new);
    return diff;
}
