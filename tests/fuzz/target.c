#include "tests/fuzz/target.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "config/config_file.h"
#include "model/compare/diff.h"
#include "model/totals.h"
#include "tui/print/print.h"
#include "tui/session.h"

static void require(bool holds, const char *promise)
{
    if (holds)
        return;
    fprintf(stderr, "broken: %s\n", promise);
    abort();
}

static void check_tree(const struct profile *profile)
{
    for (node_id node = 1; node < profile->node_count; node++) {
        struct node own = profile->nodes[node];
        require(own.parent < node && profile->ends[node] <= profile->ends[own.parent],
                "the tree is in pre-order");
        require(own.frame != NO_FRAME && own.frame < symbols_frame_count(profile->symbols),
                "a node has a frame");
        require(own.parent == ROOT_NODE || !frame_is_group(profile->symbols, own.frame),
                "groups are top-level");
    }
    for (metric_id metric = 0; metric < profile->measures.count; metric++) {
        const struct cost *costs = totals_by_function(profile, metric, SIDE_NEW);
        amount sum = 0;
        for (function_id function = 0; function < profile->symbols->functions.count; function++)
            sum += (amount)costs[function].self;
        require(sum == (amount)profile_metric(profile, metric)->grand_total[SIDE_NEW],
                "self values sum to the grand total");
    }
}

/* The input's size picks how it is shown, so that every writer meets every loader. */
static void show(struct settings *settings, struct profile *loaded, size_t choice)
{
    settings->output = "/dev/null";
    settings->format = (unsigned)(choice % FORMAT_COUNT);
    settings->view = (unsigned)(choice % 3);
    settings->dedup = choice % 2;
    settings->recursion = choice % 5 ? RECURSION_KEEP : RECURSION_FULL;
    settings->depth = settings->top = 8;
    struct error error = {0};
    struct profile *compared =
        choice % 11 ? profile_share(loaded) : diff_profiles(loaded, loaded, NULL, &error);
    struct profile *projected =
        compared ? session_project(settings, compared, NULL, NULL, &error) : NULL;
    if (projected)
        print_profile(settings, compared, projected, &error);
    profile_release(projected);
    profile_release(compared);
}

static void load(struct settings *settings, struct span bytes)
{
    int fd = memfd_create("profile", MFD_CLOEXEC);
    require(fd >= 0 && write(fd, bytes.data, bytes.size) == (ssize_t)bytes.size,
            "a file can be made in memory");
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    settings->files = settings_append(settings, settings->files, path);

    struct error error = {0};
    struct profile *profile = session_load(settings, NULL, &error);
    require(profile || error_is_set(&error), "a failure has a message");
    if (profile) {
        check_tree(profile);
        show(settings, profile, bytes.size);
    }
    profile_release(profile);
    close(fd);
}

static void configure(struct settings *settings, struct span bytes)
{
    struct error error = {0};
    if (!config_apply(settings, bytes, SET_BY_NAMED_FILE, &error)) {
        require(error_is_set(&error), "a failure has a message");
        return;
    }
    struct buffer dump = {0};
    config_dump(settings, &dump);
    require(config_apply(settings, buffer_span(&dump), SET_BY_NAMED_FILE, &error),
            "a dump can be read back");
    buffer_free(&dump);
}

void fuzz_one(const char *target, struct span bytes)
{
    struct settings settings = settings_new();
    if (strcmp(target, "config") == 0) {
        configure(&settings, bytes);
    } else if (!span_starts_with(bytes, SPAN("PERFILE2"))) { /* that would start perf */
        settings.loader = strcmp(target, "any") == 0 ? NULL : target;
        load(&settings, bytes);
    }
    settings_free(&settings);
}
