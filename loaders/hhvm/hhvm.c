/* HHVM's JIT profile data: how often each piece of profiling code ran, and what it saw. */
#include "loaders/hhvm/forms.h"

static enum bid bid(const struct head *head)
{
    enum bid bid = hhvm_later_bid(*head);
    return bid == BID_NO ? hhvm_serialized_bid(*head) : bid;
}

static bool load_hhvm(struct load *load)
{
    struct head head = load_head(load);
    if (hhvm_later_bid(head) != BID_NO)
        return hhvm_later_refuse(load);
    return hhvm_serialized_load(load);
}

const struct loader loader_hhvm = {
    .name = "hhvm",
    .summary = "HHVM JIT profile data: the layout of April 2018",
    .bid = bid,
    .load = load_hhvm,
};
