#include "tests/fuzz/invariants.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "model/compare/diff.h"
#include "model/totals.h"
#include "tui/print/print.h"
#include "tui/session.h"

void require(bool holds, const char *promise)
{
    if (holds)
        return;
    fprintf(stderr, "broken: %s\n", promise);
    abort();
}

struct memory_file memory_file_new(struct span content)
{
    struct memory_file file = {memfd_create("profile", MFD_CLOEXEC)};
    require(file.fd >= 0 && write(file.fd, content.data, content.size) == (ssize_t)content.size,
            "a file can be made in memory");
    snprintf(file.path, sizeof file.path, "/proc/self/fd/%d", file.fd);
    return file;
}

static void check_tree(const struct profile *profile)
{
    for (node_id node = 1; node < profile->stacks.count; node++) {
        struct node own = profile->stacks.nodes[node];
        require(own.parent < node && profile->stacks.ends[node] <= profile->stacks.ends[own.parent],
                "the tree is in pre-order");
        require(own.frame != NO_FRAME && own.frame < symbols_frame_count(profile->symbols),
                "a node has a frame");
        require(!node_is_call(profile, own.parent) || node_is_call(profile, node),
                "groups stand above calls");
    }
}

static bool has_negative_values(const struct profile *profile, metric_id metric)
{
    const int64_t *self = profile_self(profile, metric, SIDE_NEW);
    for (node_id node = 0; node < profile->stacks.count; node++)
        if (self[node] < 0)
            return true;
    for (size_t entry = 0; profile->graph && entry < graph_entry_count(profile->graph); entry++)
        if (graph_value(profile->graph, entry, metric, SIDE_NEW) < 0)
            return true;
    return false;
}

static void check_totals(const struct profile *profile, metric_id metric)
{
    const struct cost *costs = totals_by_function(profile, metric, SIDE_NEW);
    int64_t grand_total = profile_metric(profile, metric)->grand_total[SIDE_NEW];
    bool is_signed = has_negative_values(profile, metric);
    /* Python's clock can give the root a little more than the self times add up to. */
    bool is_stated = strcmp(profile->origin->format, "pstats") == 0;
    amount sum = 0;
    for (function_id function = 0; function < profile->symbols->functions.count; function++) {
        sum += (amount)costs[function].self;
        require(is_signed || is_stated || costs[function].total <= grand_total,
                "no total exceeds the grand total");
    }
    require(sum == (amount)grand_total, "self values sum to the grand total");
}

/* Equal for profiles whose functions have the same costs, whatever their order and names. */
static uint64_t fingerprint(const struct profile *profile, metric_id metric, enum side side)
{
    const struct cost *costs = totals_by_function(profile, metric, side);
    uint64_t sum = 0;
    for (function_id function = 0; function < profile->symbols->functions.count; function++)
        if (costs[function].self || costs[function].total)
            sum += hash_bytes(&costs[function], sizeof *costs);
    return sum;
}

static struct profile *all_of(struct recording *recording)
{
    struct profile *profile = recording ? profile_of_all(recording) : NULL;
    recording_release(recording);
    return profile;
}

static void check_diff_with_itself(const struct profile *profile)
{
    struct profile *diff =
        all_of(diff_recordings(profile->recording, profile->recording, NULL, &(struct error){0}));
    require(diff && diff->metrics.count == profile->metrics.count,
            "a profile compares with itself");
    for (metric_id metric = 0; metric < diff->metrics.count; metric++) {
        require(memcmp(totals_by_function(diff, metric, SIDE_OLD),
                       totals_by_function(diff, metric, SIDE_NEW),
                       diff->symbols->functions.count * sizeof(struct cost)) == 0,
                "a profile does not differ from itself");
        require(fingerprint(diff, metric, SIDE_NEW) == fingerprint(profile, metric, SIDE_NEW),
                "a diff with itself has the rows of the profile");
    }
    profile_release(diff);
}

static void check_export(struct profile *loaded, enum format format)
{
    struct memory_file file = memory_file_new(SPAN(""));
    struct settings settings = settings_new();
    settings.output = file.path;
    settings.format = format;
    struct error error = {0};
    if (print_profile(&(struct print_job){&settings, loaded->recording}, &error) == STATUS_OK &&
        lseek(file.fd, 0, SEEK_END) > 0) {
        struct profile *again =
            all_of(recording_load(file.path, &(struct load_options){0}, &error));
        require(again, "an export loads");
        for (metric_id metric = 0; metric < again->metrics.count; metric++) {
            metric_id own = format == FORMAT_PPROF ? metric : loaded->metrics.default_id;
            bool is_comparable =
                profile_metric(loaded, own)->scale == profile_metric(again, metric)->scale &&
                (format == FORMAT_PPROF || !profile_metric(loaded, own)->per_node);
            require(!is_comparable ||
                        fingerprint(again, metric, SIDE_NEW) == fingerprint(loaded, own, SIDE_NEW),
                    format == FORMAT_PPROF ? "pprof keeps the cost of every function"
                                           : "folded stacks keep the cost of every function");
        }
        profile_release(again);
    }
    settings_free(&settings);
    close(file.fd);
}

static int64_t total_in(struct recording *recording, const char *range, metric_id metric)
{
    struct selection selection = {.grouping = GROUP_BY_NOTHING};
    struct error error = {0};
    time_range_parse(span_of(range), &selection.filters[SIDE_NEW].time, &error);
    struct profile *part = profile_select(recording, &selection, NULL, &error);
    int64_t total = part ? totals_sum(part, metric, SIDE_NEW) : 0;
    profile_release(part);
    return total;
}

static void check_ranges(struct recording *recording, metric_id metric)
{
    require(total_in(recording, "..37%", metric) + total_in(recording, "37%..", metric) ==
                total_in(recording, "..", metric),
            "adjoining ranges add up");
}

void check_invariants(struct recording *recording)
{
    struct profile *profile = profile_of_all(recording);
    check_tree(profile);
    for (metric_id metric = 0; metric < profile->metrics.count; metric++)
        check_totals(profile, metric);
    check_ranges(recording, profile->metrics.default_id);
    check_diff_with_itself(profile);
    check_export(profile, FORMAT_PPROF);
    check_export(profile, FORMAT_FOLDED);
    profile_release(profile);
}
