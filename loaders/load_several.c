/* Loading several files into one profile. */
#include "loaders/load.h"
#include "model/diff.h"
#include "model/merge.h"

struct profile *profile_load_merged(const char *const *paths, size_t count,
                                    const struct load_options *options, struct error *error)
{
    if (count == 1)
        return profile_load(paths[0], options, error);
    struct builder *builder = builder_new();
    for (size_t i = 0; i < count; i++) {
        struct profile *profile = profile_load(paths[i], options, error);
        bool added = profile && (merge_add(builder, profile, options->metric, error) ||
                                 error_in_file(error, load_display_name(paths[i])));
        profile_release(profile);
        if (!added) {
            builder_free(builder);
            return NULL;
        }
    }
    return builder_finish(builder, error);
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
