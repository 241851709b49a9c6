/* An XHProf run as JSON, bare or as XHGui wraps it. */
#pragma once

#include "loaders/formats/xhprof/run.h"
#include "loaders/loader.h"

enum bid xhprof_json_bid(const struct head *head);
bool xhprof_read_json(struct load *load, struct xhprof_run *run);
