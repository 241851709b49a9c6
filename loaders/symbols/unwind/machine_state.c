#include "loaders/symbols/unwind/machine_state.h"

const struct architecture architecture_x86_64 = {
    .register_count = 17,
    .stack_pointer = 7,
    .frame_pointer = 6,
    .return_address = 16,
    .address_mask = UINT64_MAX,
};

const struct architecture architecture_aarch64 = {
    .register_count = 32,
    .stack_pointer = 31,
    .frame_pointer = 29,
    .return_address = 30,
    .has_link_register = true,
    .address_mask = UINT64_MAX >> 16,
};
