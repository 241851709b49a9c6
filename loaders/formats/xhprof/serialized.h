/* An XHProf run as PHP's serialize() writes it. */
#pragma once

#include "loaders/formats/xhprof/run.h"
#include "loaders/loader.h"

bool xhprof_is_serialized(struct span head);
bool xhprof_read_serialized(struct load *load, struct xhprof_run *run);
