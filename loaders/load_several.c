/* Loading several files into one profile. */
#include <sys/stat.h>

#include "loaders/load.h"
#include "model/base/parallel.h"
#include "model/compare/diff.h"
#include "model/compare/merge.h"

enum { LEAST_BYTES_FOR_A_THREAD = 64 << 10 };

/* Files are loaded side by side but added in order, so the sum is the same on any number of cores.
 */
struct merging {
    const char *const *paths;
    size_t count;
    const struct load_options *options;
    struct merge merge;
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
    if (!merging->failed && !(profile && merge_add(&merging->merge, profile, error))) {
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
                              merge_start(options->metric),
                              error,
                              .lock = PTHREAD_MUTEX_INITIALIZER,
                              .added = PTHREAD_COND_INITIALIZER};
    /* With few files, it is better that each in turn has all the cores. */
    parallel_run(parallel_parts(count, 2), load_and_add, &merging);
    if (!merging.failed)
        return merge_finish(&merging.merge, error);
    merge_abandon(&merging.merge);
    return NULL;
}

struct side_load {
    const char *path;
    const struct load_options *options;
    struct profile *profile;
    struct error error;
};

static void load_side(void *sides, size_t index)
{
    struct side_load *side = (struct side_load *)sides + index;
    side->profile = profile_load(side->path, side->options, &side->error);
}

/* Then half of the cores for each wastes less than all of them for each in turn. */
static bool are_large_and_alike(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 &&
           MIN(a.st_size, b.st_size) >= MAX(a.st_size, b.st_size) / 4 * 3 &&
           parallel_parts((size_t)a.st_size, LEAST_BYTES_FOR_A_THREAD) % 2 == 0;
}

struct profile *profile_load_diff(const char *old_path, const char *new_path,
                                  const struct load_options *options, struct error *error)
{
    struct side_load sides[] = {{old_path, options}, {new_path, options}}, *old = &sides[0],
                     *new = &sides[1];
    if (are_large_and_alike(old_path, new_path)) {
        parallel_run(ARRAY_LEN(sides), load_side, sides);
    } else {
        load_side(sides, 0);
        if (old->profile)
            load_side(sides, 1);
    }
    struct profile *diff = NULL;
    if (old->profile && new->profile)
        diff = diff_profiles(old->profile, new->profile, options->metric, error);
    else
        *error = old->profile ? new->error : old->error;
    profile_release(old->profile);
    profile_release(new->profile);
    return diff;
}
