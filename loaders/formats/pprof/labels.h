/* The labels of samples. Most samples repeat those of another, so each set is decoded once. */
#pragma once

#include "loaders/formats/pprof/message.h"
#include "model/builder/builder.h"

struct pprof_label_set {
    label_set set;
    enum side side;
    size_t first, count; /* in the specs below */
};

/* All zeros but for the first two members is none. */
struct pprof_labels {
    const struct pprof_message *message;
    struct builder *builder;
    struct string_table encoded, numbers;
    ARRAY(struct pprof_label_set) sets;
    ARRAY(struct label_spec) specs;
    struct buffer scratch;
};

struct pprof_label_set pprof_labels_of(struct pprof_labels *labels, struct cursor sample);

/* Shows them in the details of the sample's row too. */
void pprof_labels_note(const struct pprof_labels *labels, struct pprof_label_set set,
                       sample_id sample);

void pprof_labels_free(struct pprof_labels *labels);
