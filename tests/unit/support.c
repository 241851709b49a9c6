#include "tests/unit/support.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "model/base/parallel.h"
#include "model/totals.h"

struct profile *whole_profile(struct recording *recording)
{
    struct profile *profile = recording ? profile_of_all(recording) : NULL;
    recording_release(recording);
    return profile;
}

struct profile *load_bytes(struct span bytes, const struct load_options *options,
                           struct error *error)
{
    int fd = memfd_create("profile", 0);
    if (fd < 0 || write(fd, bytes.data, bytes.size) != (ssize_t)bytes.size)
        ck_abort_msg("cannot make a file in memory");
    char path[64];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fd);
    struct profile *profile =
        whole_profile(recording_load(path, options ? options : &(struct load_options){0}, error));
    close(fd);
    return profile;
}

static struct profile *load_or_fail(struct span bytes)
{
    struct error error = {0};
    struct profile *profile = load_bytes(bytes, NULL, &error);
    if (!profile)
        ck_abort_msg("cannot load: %s", error.message);
    return profile;
}

struct profile *load_text(const char *text)
{
    return load_or_fail(span_of(text));
}

struct buffer read_data(const char *name)
{
    struct buffer content = {0};
    buffer_printf(&content, "%s/%s", TEST_DATA, name);
    FILE *file = fopen(buffer_text(&content), "rb");
    ck_assert_msg(file != NULL, "cannot open %s", name);
    content.size = 0;
    for (size_t got = 1; got; content.size += got)
        got = fread(buffer_room(&content, BUFSIZ), 1, BUFSIZ, file);
    fclose(file);
    return content;
}

struct profile *load_data(const char *name)
{
    struct buffer content = read_data(name);
    struct profile *profile = load_or_fail(buffer_span(&content));
    buffer_free(&content);
    return profile;
}

void assert_refused(struct span bytes, const char *expected)
{
    struct error error = {0};
    ck_assert_msg(!load_bytes(bytes, NULL, &error), "loaded, but expected '%s'", expected);
    struct buffer description = {0};
    error_describe(&error, &description);
    ck_assert_msg(strstr(buffer_text(&description), expected), "expected '%s' in '%s'", expected,
                  description.data);
    buffer_free(&description);
}

static metric_id metric_or_fail(const struct profile *profile, const char *name)
{
    struct error error = {0};
    metric_id metric = metrics_choose(&profile->metrics, name, &error);
    if (metric == NO_METRIC)
        ck_abort_msg("%s", error.message);
    return metric;
}

struct cost function_cost(const struct profile *profile, const char *metric, const char *function)
{
    const struct symbols *symbols = profile->symbols;
    const struct cost *costs =
        totals_by_function(profile, metric_or_fail(profile, metric), SIDE_NEW);
    struct cost sum = {0};
    for (function_id id = 0; id < symbols->functions.count; id++) {
        if (span_equal(symbols_string(symbols, symbols->functions.items[id].name),
                       span_of(function))) {
            sum.self += costs[id].self;
            sum.total += costs[id].total;
        }
    }
    return sum;
}

int64_t grand_total(const struct profile *profile, const char *metric)
{
    return profile_metric(profile, metric_or_fail(profile, metric))->grand_total[SIDE_NEW];
}

/* A tree has rows for threads only if there are several. */
static frame_id only_thread(const struct profile *profile)
{
    if (profile->stacks.count == 1 || !profile->recording->samples.count ||
        !node_is_call(profile, 1))
        return NO_FRAME;
    return recording_label(profile->recording, profile->recording->samples.labels[0],
                           SPAN(LABEL_TRACK));
}

void assert_tree(const struct profile *profile, const char *metric, const char *expected)
{
    const int64_t *self = profile_self(profile, metric_or_fail(profile, metric), SIDE_NEW);
    struct buffer text = {0};
    frame_id thread = only_thread(profile);
    if (thread)
        buffer_printf(&text, "%s=%lld(", frame_name(profile->symbols, thread).data,
                      (long long)self[ROOT_NODE]);
    for (node_id node = 1; node < profile->stacks.count; node++) {
        node_id parent = profile->stacks.nodes[node].parent;
        buffer_add_text(&text, node == 1 ? "" : parent + 1 == node ? "(" : " ");
        buffer_printf(&text, "%s=%lld",
                      frame_name(profile->symbols, profile->stacks.nodes[node].frame).data,
                      (long long)self[node]);
        for (; parent != ROOT_NODE && profile->stacks.ends[parent] == node + 1;
             parent = profile->stacks.nodes[parent].parent)
            buffer_add_char(&text, ')');
    }
    buffer_add_text(&text, thread ? ")" : "");
    ck_assert_str_eq(buffer_text(&text), expected);
    buffer_free(&text);
}

void assert_same_profile(const struct profile *found, const struct profile *expected)
{
    size_t count = expected->stacks.count;
    ck_assert_uint_eq(found->stacks.count, count);
    ck_assert(
        !memcmp(found->stacks.nodes, expected->stacks.nodes, count * sizeof *found->stacks.nodes));
    ck_assert_uint_eq(found->metrics.count, expected->metrics.count);
    ck_assert_uint_eq(found->metrics.default_id, expected->metrics.default_id);
    for (metric_id metric = 0; metric < expected->metrics.count; metric++)
        ck_assert(!memcmp(profile_self(found, metric, SIDE_NEW),
                          profile_self(expected, metric, SIDE_NEW), count * sizeof(int64_t)));
    ck_assert(!found->origin->incomplete == !expected->origin->incomplete);
}

struct profile *load_on_any_threads(struct span bytes)
{
    parallel_set_jobs(1);
    struct profile *alone = load_or_fail(bytes);
    for (size_t jobs = 2; jobs <= 5; jobs++) {
        parallel_set_jobs(jobs);
        struct profile *shared = load_or_fail(bytes);
        assert_same_profile(shared, alone);
        profile_release(shared);
    }
    return alone;
}

void assert_prefixes_are_safe(const char *name, size_t whole_from)
{
    struct buffer content = read_data(name);
    struct profile *whole = load_or_fail(buffer_span(&content));
    for (size_t size = 0; size < content.size; size++) {
        struct error error = {0};
        struct profile *profile = load_bytes(span_first(buffer_span(&content), size), NULL, &error);
        if (!profile && !error_is_set(&error))
            ck_abort_msg("%s cut at %zu fails without a message", name, size);
        if (profile && size < whole_from && !profile->origin->incomplete)
            ck_abort_msg("%s cut at %zu passes for a whole %s file", name, size,
                         profile->origin->format);
        profile_release(profile);
    }
    profile_release(whole);
    buffer_free(&content);
}

uint32_t random_below(uint64_t *state, uint32_t bound)
{
    *state += UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)(hash_number(*state) % bound);
}
