/* The call graphs of PHP's and HHVM's XHProf. */
#include "loaders/formats/xhprof/json.h"
#include "loaders/formats/xhprof/serialized.h"

static enum bid bid(const struct head *head)
{
    return xhprof_is_serialized(head->bytes) ? BID_STRONG : xhprof_json_bid(head);
}

static bool load_xhprof(struct load *load)
{
    struct xhprof_run run = {.graph = {.builder = load->builder}};
    bool loaded = xhprof_is_serialized(load_head(load).bytes) ? xhprof_read_serialized(load, &run)
                                                              : xhprof_read_json(load, &run);
    if (loaded)
        xhprof_build(&run);
    xhprof_free(&run);
    return loaded;
}

const struct loader loader_xhprof = {
    .name = "xhprof",
    .summary = "call graphs from PHP's XHProf, serialized or as JSON",
    .bid = bid,
    .is_heading = xhprof_is_serialized,
    .is_json = true,
    .load = load_xhprof,
};
