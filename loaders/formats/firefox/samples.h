/* The samples of a thread, with the metrics that its kind of weight gives. */
#pragma once

#include "loaders/formats/firefox/stacks.h"

/* The stacks must have been built. */
bool firefox_add_samples(const struct firefox_document *document,
                         const struct firefox_thread *thread, const struct firefox_stacks *stacks);

/* Gives the metrics a sampling error, if all weights in the document count true samples. */
void firefox_count_samples(const struct firefox_document *document, struct load *load);
