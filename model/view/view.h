/* The rows of a profile, made on demand. The screen and --print render these same rows. */
#pragma once

#include "model/compare/scaling.h"
#include "model/filter/search.h"
#include "model/profile.h"
#include "model/view/column.h"

enum view_kind {
    VIEW_TOP_DOWN,
    VIEW_BOTTOM_UP,
    VIEW_FLAT,
    VIEW_FLAME,    /* the rows of top-down, by a metric that adds up */
    VIEW_TIMELINE, /* equal slices of time */
    VIEW_LABELS,   /* the values of each label */
    VIEW_CALLERS,  /* one top row, the subject; below it who calls it, to any depth */
    VIEW_CALLEES,
    VIEW_KIND_COUNT,
};

enum sort_key {
    SORT_DEFAULT,
    SORT_TOTAL,
    SORT_SELF,
    SORT_CALLS,
    SORT_NAME,
    SORT_DELTA,
    SORT_INPUT,
    SORT_KEY_COUNT
};

extern const char *const view_names[VIEW_KIND_COUNT];
extern const char *const sort_names[SORT_KEY_COUNT];

/* 0 hides nothing, and neither does one that the profile has no metric for. */
struct thresholds {
    amount time; /* ns */
    amount count;
    amount percent;
};

struct view_options {
    enum view_kind kind;
    metric_id metric;
    enum sort_key sort;
    bool reverse;
    struct thresholds thresholds;
    uint32_t slices;             /* of the timeline */
    uint32_t depth, top;         /* at most so many levels, and children of a row; 0 for all */
    struct scaling scaling;      /* of OLD in a diff; a factor of 0 is taken as 1 */
    bool percent_of_filtered;    /* the base is what the filters left, not the grand total */
    function_id subject;         /* of callers and callees */
    const struct search *search; /* borrowed; rows that lead to a match pass the thresholds */
    bool omits_zeros;            /* rows that have nothing of the metric are no rows at all */
    struct column columns[MOST_COLUMNS];
    size_t column_count;
};

enum row_kind {
    ROW_ROOT, /* never shown: its children are the top rows */
    ROW_FUNCTION,
    ROW_GROUP,
    ROW_NO_FRAME,
    ROW_SLICE,
    ROW_LABEL,
    ROW_HIDDEN, /* the last of its siblings: the sum of those that thresholds or `top` left out */
};

struct member;

/* What a row stands for. */
struct row_source {
    frame_id frame;
    uint32_t index; /* the node in top-down, the number of hidden rows, else the view's own */
    struct member *members;
};

struct row {
    struct row *parent;
    struct row *children; /* in display order; NULL until view_expand() */
    struct member *child_members;
    struct row_source source;
    struct cost cost[SIDE_COUNT]; /* stored values of the view's metric; see model/view/values.h */
    uint32_t child_count;
    uint32_t depth; /* 0 for top rows */
    enum row_kind kind : 8;
    bool cut_by_top; /* a hidden row holds some that pass the thresholds */
    bool open;       /* this and the next belong to model/view/outline.h */
    bool opens_below;
};

struct listing;
struct run_cache;
struct run_costs;
struct view;

/* What one kind of view has to say. Thresholds, order and the rows themselves are shared. */
struct view_method {
    const char *title;      /* of the column of names; NULL to say what a row is */
    enum row_kind row_kind; /* of all its rows; ROW_ROOT if their frames say what they are */
    bool rows_are_nodes;    /* so each has the index of a node of the tree */
    bool is_list;           /* no row has children, and it is self that adds up over the rows */
    bool goes_up;           /* the rows below a row are its callers */
    bool has_subject;       /* its one top row is the function that the options name */
    bool needs_sums;        /* it cannot be drawn by a metric that does not add up along a stack */
    bool reads_graph;       /* in a call graph it shows the exact table */
    bool is_flame;
    bool splits_samples; /* its rows are parts of the samples, in an order of its own, and none is
                            hidden */

    /* Optional. Fills in view->state, which `close` releases, or else free(). */
    bool (*open)(struct view *view, struct error *error);
    void (*close)(void *state);

    /* Adds what lies directly below the row, in the order of the input. */
    void (*list)(const struct view *view, const struct row *row, struct listing *listing);
    bool (*has_children)(const struct view *view, const struct row *row); /* not of a list */
    struct cost (*measure)(const struct view *view, const struct row_source *source,
                           metric_id metric, enum side side);
    /* Optional. Adds what each run has of the row: see model/compare/run_costs.h. */
    void (*measure_runs)(const struct view *view, const struct row_source *source,
                         const struct run_costs *costs, struct cost *by_run);
    bool (*leads_to)(const struct view *view, const struct row_source *source,
                     const struct search *search);
};

/* The method of a kind of view, for a profile that is no call graph. */
extern const struct view_method *const view_methods[VIEW_KIND_COUNT];

struct view {
    struct profile *profile;
    struct view_options options; /* with sort and scaling resolved */
    struct row root;

    const struct view_method *method;
    void *state;                         /* the method's */
    metric_id time_metric, count_metric; /* those that an active threshold goes by, or NO_METRIC */
    bool ranks_functions_first;          /* before their parts and their containers */
    struct search *exempt;
    struct run_cache *run_cache;      /* see model/view/changes.h */
    int64_t percent_base[SIDE_COUNT]; /* stored values */
};

/* Shares the profile. Fails for a metric that this kind of view cannot be drawn by. */
struct view *view_new(struct profile *profile, const struct view_options *options,
                      struct error *error);
void view_free(struct view *view);

/* Turns a view of callers or callees to another function, and forgets its rows. */
void view_set_subject(struct view *view, function_id subject);

/* Whether view_expand() would give any children. Cheap, and makes none. */
bool view_has_children(const struct view *view, const struct row *row);

/* Makes the row's children, unless it has them, and returns how many there are. */
uint32_t view_expand(struct view *view, struct row *row);

/* Frees every row below this one. They can be made again. */
void view_forget(struct row *row);

/* The row after this one with everything open, starting from the root, or NULL at the end. Rows
 * that it has left behind are forgotten, and those it has entered can no longer be measured, so a
 * whole tree is walked in little memory. */
struct row *view_walk(struct view *view, struct row *row);

/* The stored cost of a row that is not hidden, in any metric. */
struct cost view_measure(const struct view *view, const struct row *row, metric_id metric,
                         enum side side);

/* Whether the row, or one that can be opened below it, is of a function that the search found. */
bool view_leads_to(const struct view *view, const struct row *row, const struct search *search);

/* The notes of the row's node in top-down, and those of its function in a top row elsewhere. */
struct detail_range view_details(const struct view *view, const struct row *row);

/* Whether the numbers are shared out from a call graph, and not as they were recorded. */
bool view_is_estimate(const struct view *view);

static inline bool view_is_top_down(const struct view *view)
{
    return view->method->rows_are_nodes;
}

static inline const struct metric *view_metric(const struct view *view)
{
    return profile_metric(view->profile, view->options.metric);
}

static inline struct row *row_next_sibling(const struct row *row)
{
    const struct row *parent = row->parent;
    size_t next = parent ? (size_t)(row - parent->children) + 1 : 0;
    return parent && next < parent->child_count ? &parent->children[next] : NULL;
}
