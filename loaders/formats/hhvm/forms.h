/* The forms that HHVM's JIT profile data comes in. Each bids and loads as a loader does. */
#pragma once

#include "loaders/loader.h"

/* A binary file with a header. Loading one always fails, and says what to do instead. */
enum bid hhvm_jumpstart_bid(struct head head);
bool hhvm_jumpstart_refuse(struct load *load);

/* The binary layout of April 2018, which has no header. */
enum bid hhvm_serialized_bid(struct head head);
bool hhvm_serialized_load(struct load *load);

/* The print_profiles trace. */
enum bid hhvm_trace_bid(struct head head);
bool hhvm_trace_load(struct load *load);
