/* HHVM's JIT profile data: how often each piece of profiling code ran, and what it saw. */
#include "loaders/formats/hhvm/forms.h"

static enum bid bid(const struct head *head)
{
    enum bid bid = hhvm_jumpstart_bid(*head);
    if (bid == BID_NO)
        bid = hhvm_serialized_bid(*head);
    return bid == BID_NO ? hhvm_trace_bid(*head) : bid;
}

static bool load_hhvm(struct load *load)
{
    struct head head = load_head(load);
    if (hhvm_jumpstart_bid(head) != BID_NO)
        return hhvm_jumpstart_refuse(load);
    /* The serialized layout starts with a count, whose top byte is zero in any real file. */
    bool is_binary = span_find(span_first(head.bytes, sizeof(uint32_t)), '\0');
    return is_binary ? hhvm_serialized_load(load) : hhvm_trace_load(load);
}

const struct loader loader_hhvm = {
    .name = "hhvm",
    .summary = "HHVM JIT profile data: a print_profiles trace, or the layout of April 2018",
    .bid = bid,
    .load = load_hhvm,
};
