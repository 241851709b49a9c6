/* The one sink that loaders feed. Texts are copied; ids stay valid until the end.
 *
 * A failure (a sum or a tree past its limit) is remembered and returned by builder_finish(), so a
 * caller checks a result only where it can say more about the place. */
#pragma once

#include "model/builder/stack_builder.h"
#include "model/names.h"
#include "model/recording.h"

/* What a metric's magnitudes sum to on each side. It stays below 2^63, so every later sum fits. */
struct metric_weight {
    uint64_t sides[SIDE_COUNT];
};

/* Only model/builder/ looks inside. */
struct builder {
    struct recording *recording;
    struct stack_builder stacks;
    ARRAY(struct metric_weight) weights;

    ARRAY(sample_id) first_samples;  /* by node: its first sample without a time, plus one */
    struct hash_index later_samples; /* the other such samples */
    struct label input; /* which every set of labels gets; its key is 0 if there is none */
    ARRAY(struct label) scratch;
    bool has_grafted_run;
    bool needs_no_tree; /* see struct load_options */

    const struct renames *renames; /* borrowed; NULL for none */
    struct namer namer;
    bool has_renamed;
    struct error failure;
};

/* A builder of one run. The name of its input and the renames may each be NULL. */
struct builder *builder_new(const char *input, const struct renames *renames);
void builder_free(struct builder *builder);

/* Frees the builder. The caller releases the result. On failure returns NULL and fills `error`. */
struct recording *builder_finish(struct builder *builder, struct error *error);

/* What has gone wrong so far, or NULL. */
const struct error *builder_failure(struct builder *builder);

static inline struct symbols *builder_symbols(const struct builder *builder)
{
    return builder->recording->symbols;
}

static inline struct origin *builder_origin(const struct builder *builder)
{
    return &builder->recording->origin;
}

static inline const struct metrics *builder_metrics(const struct builder *builder)
{
    return &builder->recording->metrics;
}

/* The stacks so far, which are not yet in pre-order and have no ends. */
static inline const struct stacks *builder_stacks(const struct builder *builder)
{
    return &builder->recording->stacks;
}

static inline bool builder_is_empty(const struct builder *builder)
{
    return recording_is_empty(builder->recording);
}

/* Whether the user's renames have changed a name, and so may have merged functions. */
static inline bool builder_has_renamed(const struct builder *builder)
{
    return builder->has_renamed;
}

/* Metrics. */

/* The metric of this name, added if it is new. The first is the default until another is set. */
metric_id builder_metric(struct builder *builder, const struct metric_spec *spec);

/* A new metric. If its name is taken, it is numbered, as in "cpu-2". */
metric_id builder_new_metric(struct builder *builder, struct metric_spec spec);

/* The metric `calls`, which belongs to its node and does not add up along a stack. */
metric_id builder_calls_metric(struct builder *builder);

/* The metric `samples`, for a loader that counts them. */
metric_id builder_samples_metric(struct builder *builder);

void builder_set_default_metric(struct builder *builder, metric_id metric);

/* Says why no metric may be taken for the default. The first reason stays. */
void builder_deny_default_metric(struct builder *builder, const char *reason);

/* Says that `count` more true samples went into the metric, which gives it a sampling error. */
void builder_count_samples(struct builder *builder, metric_id metric, int64_t count);
void builder_count_old_samples(struct builder *builder, metric_id metric, int64_t count);

/* From now on the metric is stored times METRIC_FRACTION_SCALE, what was added so far too. */
bool builder_allow_fractions(struct builder *builder, metric_id metric);

/* Whether any value of the metric so far is not 0. */
bool builder_has_values(const struct builder *builder, metric_id metric);

/* Remembers that a sum of the metric has overflowed, and returns false. */
bool builder_fail_overflow(struct builder *builder, metric_id metric);

/* Stacks. */

/* The frame of the function that a file describes so: see model/identity/identity.h. */
frame_id builder_function(struct builder *builder, const struct function_spec *spec);

static inline frame_id builder_site(struct builder *builder, frame_id function,
                                    const struct site_spec *site)
{
    return symbols_intern_site(builder_symbols(builder), function, site);
}

/* The child of `parent` with this frame, added if it is new. */
static inline node_id builder_child(struct builder *builder, node_id parent, frame_id frame)
{
    return stack_child(&builder->stacks, parent, frame);
}

/* A new child even if a sibling has the same frame: one call, or one row, that only dedup merges.
 */
static inline node_id builder_append(struct builder *builder, node_id parent, frame_id frame)
{
    return stack_append(&builder->stacks, parent, frame);
}

/* The description of a node's function. */
struct function_spec builder_function_at(const struct builder *builder, node_id node);

/* Labels. Finding a set takes several look-ups, so a loader keeps those that it uses often. */

label_set builder_labels(struct builder *builder, const struct label_spec *labels, size_t count);

/* Each part may be empty. The title is that of the thread's row, and by default its name. */
struct thread_spec {
    struct span name, title, tid, process, pid, cpu;
};

/* The labels of a thread, and any others. */
label_set builder_thread(struct builder *builder, const struct thread_spec *thread,
                         const struct label_spec *others, size_t other_count);

/* Makes the input a diff, and returns the labels of a sample on its OLD side that has no others. */
label_set builder_old_side(struct builder *builder);

/* Samples. */

/* The sample without a time that has this stack and these labels, added if it is new. */
sample_id builder_sample(struct builder *builder, node_id stack, label_set labels);

/* A new sample at a time in nanoseconds, by any clock. With NO_TIME it is builder_sample(). */
sample_id builder_timed_sample(struct builder *builder, node_id stack, label_set labels,
                               int64_t time);

/* Makes a timed sample last until `end`, so that a range can take a part of its values. */
void builder_end_sample(struct builder *builder, sample_id sample, int64_t end);

/* Says that the input has an event at this time, although it may have no sample there. */
void builder_note_time(struct builder *builder, int64_t time);

/* Adds a stored value to a sample; false if the metric overflows. */
bool builder_add_value(struct builder *builder, sample_id sample, metric_id metric, int64_t value);

/* The same for a format without times and labels. */
static inline bool builder_add(struct builder *builder, node_id stack, metric_id metric,
                               int64_t value)
{
    return builder_add_value(builder, builder_sample(builder, stack, NO_LABELS), metric, value);
}

/* Starts to fetch what builder_sample() will need for this stack shortly. */
__attribute__((always_inline)) static inline void
builder_prefetch_sample(const struct builder *builder, node_id stack)
{
    if (stack < builder->first_samples.count)
        __builtin_prefetch(&builder->first_samples.items[stack]);
}

/* The exact table of the input, which becomes a call graph. */
struct graph *builder_graph(struct builder *builder);

/* Notes. */

/* Attaches a note to a stack that has no labels, or with ROOT_NODE to the whole recording. */
void builder_detail(struct builder *builder, node_id stack, const struct detail_spec *spec);
void builder_sample_detail(struct builder *builder, sample_id sample,
                           const struct detail_spec *spec);

/* The same in two steps, for a note that many samples get with other numbers. */
struct detail builder_prepare_detail(struct builder *builder, const struct detail_spec *spec);
void builder_attach_detail(struct builder *builder, sample_id sample, const struct detail *detail);
