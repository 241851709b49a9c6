/* Giving time to an input that has only samples. */
#pragma once

#include "model/builder/builder.h"

/* Adds the default metric `time`, at `period` nanoseconds a sample, if there are samples and no
 * metric says how long they took. */
void builder_apply_period(struct builder *builder, amount period);
