/* The tree that both forms of an HHVM profile are read into: unit, function, translation. */
#pragma once

#include "loaders/loader.h"
#include "model/base/number.h"

struct hhvm_tree {
    struct builder *builder;
    metric_id metric;
    struct buffer name;
};

/* A translation is named after its function and its start, as in "main+bc24". */
struct hhvm_start {
    const char *kind; /* "bc", "line" or "prologue" */
    int64_t number;
    uint32_t line; /* 0 if unknown */
};

/* A stretch of a buffer of descriptions, which moves as it grows. */
struct hhvm_text {
    size_t start, end;
};

static inline struct span hhvm_text_in(const struct buffer *descriptions, struct hhvm_text text)
{
    return span_skip(span_first(buffer_span(descriptions), text.end), text.start);
}

/* Every record has several numbers to describe, and printf would take a tenth of the time. */
static inline void hhvm_add_number(struct buffer *out, const char *label, int64_t number)
{
    buffer_add_text(out, label);
    buffer_add_i64(out, number);
}

struct hhvm_tree hhvm_tree_new(struct builder *builder);
void hhvm_tree_free(struct hhvm_tree *tree);

/* The node of a function. One with no path goes under `placeholder`. */
node_id hhvm_tree_function(struct hhvm_tree *tree, struct span path, struct span placeholder,
                           struct span name);

/* Adds to the node that all of a function's translations with this start share, and returns it. */
node_id hhvm_tree_add_translation(struct hhvm_tree *tree, node_id function, struct hhvm_start start,
                                  int64_t executions, struct span description);

void hhvm_tree_add_target_profile(struct hhvm_tree *tree, node_id node, struct span description);
