/* The labels of a chunk's events: the thread, and the class, state, file or peer concerned. */
#pragma once

#include "loaders/formats/jfr/pools.h"
#include "model/labels.h"

struct jfr_label_set {
    struct span thread, tid;
    struct label_spec subject;
};

/* All zeros is no sets. */
struct jfr_labels {
    ARRAY(struct jfr_label_set) sets;
    struct string_table keys; /* numbers the sets by their raw fields, so each is decoded once */
    struct arena texts;
    struct buffer part, text;
};

/* The number of the event's set, in which the field `subject` gives the second label. */
uint32_t jfr_read_labels(struct jfr_labels *labels, const struct jfr_pools *pools,
                         const struct jfr_object *event, enum jfr_field_name subject);

void jfr_labels_free(struct jfr_labels *labels);
