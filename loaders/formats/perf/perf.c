/* perf.data, and the text that `perf script` prints: for each sample a header, then its frames. */
#include "loaders/formats/perf/events.h"
#include "loaders/formats/perf/layout.h"
#include "loaders/formats/perf/recording.h"
#include "loaders/formats/perf/samples.h"

static enum bid bid(const struct head *head)
{
    return perf_is_recording(head->bytes) ? BID_MAGIC : perf_find_layout(*head).bid;
}

static bool load_text(struct load *load)
{
    if (!perf_read_samples(load))
        return false;
    perf_choose_default_metric(load->builder);
    if (!builder_is_empty(load->builder) ||
        (!load->lost.count && !load->ignored.count && !error_is_set(&load->damage)))
        return true;
    if (error_is_set(&load->damage)) {
        load->error = load->damage;
        return false;
    }
    return error_at(&load->error,
                    at_line(load->lost.count ? load->lost.first : load->ignored.first, 0),
                    "expected a sample, as in 'app 41 9.000250: 250000 cycles:', but found none");
}

static bool load_perf(struct load *load)
{
    if (!perf_is_recording(load_head(load).bytes))
        return load_text(load);
    bool is_converted;
    if (!perf_open_recording(load, &is_converted))
        return false;
    load_set_version(load, "perf.data");
    if (is_converted)
        return load_text(load);
    perf_choose_default_metric(load->builder);
    return true;
}

const struct loader loader_perf = {
    .name = "perf",
    .summary = "perf.data, and the text of 'perf script'",
    .bid = bid,
    .is_heading = perf_is_heading,
    .load = load_perf,
};
