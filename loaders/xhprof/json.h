/* An XHProf run as JSON, bare or as XHGui wraps it. */
#pragma once

#include "loaders/loader.h"
#include "loaders/xhprof/run.h"

enum bid xhprof_json_bid(const struct head *head);
bool xhprof_read_json(struct load *load, struct xhprof_run *run);
