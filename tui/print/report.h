/* What a writer is given, and the rows that the tabular ones share. */
#pragma once

#include "config/settings.h"
#include "tui/output/output.h"

struct report {
    const struct settings *settings;
    struct view *view; /* over the filtered profile; a flat one for --peek */
    bool *peeked;      /* by function, for --peek; else NULL */
    struct output *output;
};

/* A writer that refuses does so before it has written anything. */
typedef bool writer(const struct report *report, struct error *error);

writer write_text, write_json, write_csv, write_folded, write_traceprof, write_pprof, write_svg,
    write_markdown;

enum relation { RELATION_NONE, RELATION_FUNCTION, RELATION_CALLER, RELATION_CALLEE };
extern const char *const relation_names[];

struct report_row {
    const struct view *view;
    const struct row *row;
    enum relation relation; /* of a row of --peek to its function */
};

/* Visits the rows in display order, hidden ones too, until writing fails. */
void report_visit(const struct report *report,
                  void (*visit)(void *context, const struct report_row *row), void *context);

/* These fail, naming the format, for a profile that it cannot hold truthfully. */
bool report_require_stacks(const struct report *report, const char *format, struct error *error);
bool report_require_shallow(const struct report *report, const char *format, struct error *error);
bool report_require_positive(const struct report *report, const char *format, struct error *error);
