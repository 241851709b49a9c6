/* The events of a recording: what each counted, and how its records are laid out. */
#pragma once

#include "loaders/formats/perf_data/fields.h"
#include "model/base/key_table.h"

#define NO_ATTR UINT32_MAX

struct attr {
    uint32_t type;
    uint64_t config, period;
    uint64_t sample_fields, read_fields, branch_options, user_registers;
    bool inherits, excludes_user, excludes_kernel;
    bool has_trailers;     /* its other records end in some of the fields of a sample */
    bool samples_switches; /* its samples are taken as a thread leaves the CPU */
    bool is_bpf_off_cpu;   /* it is that of `perf record --off-cpu` */
    char *name;
};

/* All zeros is none. */
struct attrs {
    ARRAY(struct attr) list;
    struct key_table ids;
    ARRAY(uint32_t) owners; /* by id */
};

/* Adds the event that a perf_event_attr of any size describes, with the ids that it goes by. */
void attrs_add(struct attrs *attrs, struct fields attr, struct fields ids);
void attrs_free(struct attrs *attrs);

/* The place in the list of the event with this id, or NO_ATTR. */
uint32_t attrs_find(const struct attrs *attrs, uint64_t id);

/* Replaces the name that was made of its config. NO_ATTR and an empty name change nothing. */
void attrs_rename(struct attrs *attrs, uint32_t attr, struct span name);
