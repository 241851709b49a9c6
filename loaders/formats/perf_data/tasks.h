/* The threads and processes of a recording, as they are at the time that it has been read to. */
#pragma once

#include "loaders/formats/perf_data/address_space.h"
#include "loaders/formats/perf_data/sample.h"

enum thread_state { THREAD_RUNNING, THREAD_BLOCKED, THREAD_PREEMPTED };

/* All zeros is none. */
struct tasks {
    struct key_table tids, pids;
    ARRAY(uint32_t) thread_names;         /* by tid: the number in `names` plus one, or 0 */
    ARRAY(struct address_space *) spaces; /* by pid */
    struct address_space *kernel_space;
    struct string_table names;

    struct string_table label_keys;
    ARRAY(label_set) label_sets;
};

/* The pointer is valid until the next call. */
struct address_space **tasks_space(struct tasks *tasks, uint32_t pid);

/* These take in the body of a COMM and a FORK record. */
void tasks_rename(struct tasks *tasks, uint16_t misc, struct fields body);
void tasks_fork(struct tasks *tasks, uint16_t misc, struct fields body);

label_set tasks_labels(struct tasks *tasks, struct builder *builder, const struct stamp *stamp,
                       enum thread_state state);

void tasks_free(struct tasks *tasks);
