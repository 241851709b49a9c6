#include "tui/print/verdict_text.h"

#include "model/base/text.h"
#include "tui/print/culprit.h"
#include "tui/table/labels.h"

enum { MOST_PATH_FRAMES = 40 };

const char *verdict_word(const struct verdict *verdict, const struct profile *profile)
{
    return verdict->outcome == OUTCOME_EXCEEDED ? "FAIL" : profile->origin->incomplete ? "?" : "ok";
}

static bool has_namesake_in_like_file(const struct symbols *symbols,
                                      const struct function *function)
{
    struct span file = span_base_name(symbols_string(symbols, function->file));
    for (const struct function *other = symbols->functions.items;
         other < symbols->functions.items + symbols->functions.count; other++)
        if (other->name == function->name && other->file != function->file &&
            span_equal(span_base_name(symbols_string(symbols, other->file)), file))
            return true;
    return false;
}

void verdict_add_subject(struct buffer *out, const struct verdict *verdict,
                         const struct profile *profile)
{
    const struct symbols *symbols = profile->symbols;
    const struct function *function = &symbols->functions.items[verdict->function];
    if (verdict->budget->scope == BUDGET_PROFILE) {
        buffer_add_text(out, "the whole profile:");
        return;
    }
    if (verdict->small_count) {
        buffer_printf(out, "the %zu functions below min-size, together", verdict->small_count);
    } else {
        buffer_add(out, symbols_string(symbols, function->name));
        if (function->file || function->module) {
            buffer_add_text(out, " (");
            label_add_place(out, symbols, function->frame,
                            has_namesake_in_like_file(symbols, function));
            buffer_add_char(out, ')');
        }
    }
    buffer_add_text(out, verdict->budget->of_self ? ": self" : ": total");
}

/* As a share of the old value, or if there is none, as an amount. */
static void add_increase(struct buffer *out, const struct verdict *verdict,
                         const struct metric *metric, amount increase)
{
    if (verdict->old != 0) {
        buffer_printf(out, "%+.1Lf%%", increase * 100 / fabsl(verdict->old));
        return;
    }
    buffer_add_text(out, increase >= 0 ? "+" : "");
    metric_add_readable(out, metric, increase);
}

static void add_change(struct buffer *out, const struct verdict *verdict,
                       const struct profile *profile)
{
    const struct metric *metric = profile_metric(profile, verdict->metric);
    buffer_add_text(out, verdict->delta >= 0 ? " (+" : " (");
    metric_add_readable(out, metric, verdict->delta);
    if (verdict->old != 0) {
        buffer_add_text(out, ", ");
        add_increase(out, verdict, metric, verdict->delta);
    }
    buffer_add_text(out, verdict->old != 0 || verdict->new == 0 ? "" : ", new");
    amount margin = welch_margin(&verdict->runs);
    if (margin != 0) {
        buffer_add_text(out, "; 95% interval ");
        add_increase(out, verdict, metric, verdict->delta - margin);
        buffer_add_text(out, " to ");
        add_increase(out, verdict, metric, verdict->delta + margin);
    }
    buffer_add_text(out, "), limit +");
}

static void add_qualifiers(struct buffer *out, const struct verdict *verdict,
                           const struct profile *profile)
{
    if (verdict->scaling.factor != 1)
        buffer_printf(out, "; old scaled x%.3Lg", verdict->scaling.factor);
    if (verdict->outcome == OUTCOME_WITHIN_ERROR)
        buffer_add_text(out, profile->averaging ? "; within the variation between runs"
                                                : "; within sampling error");
    if (verdict->is_bound)
        buffer_add_text(out, "; an upper bound");
    if (verdict->outcome == OUTCOME_TOO_SMALL)
        buffer_add_text(out, "; below min-size");
    if (verdict->outcome != OUTCOME_EXCEEDED && verdict->judged > 1 && verdict->distinction)
        buffer_printf(out, "; the %s of %zu functions", verdict->distinction, verdict->judged);
}

void verdict_add_numbers(struct buffer *out, const struct verdict *verdict,
                         const struct profile *profile)
{
    const struct metric *metric = profile_metric(profile, verdict->metric);
    buffer_printf(out, "%s ", metric->name);
    if (verdict->of_increase) {
        metric_add_readable(out, metric, verdict->old);
        buffer_add_text(out, " -> ");
    }
    metric_add_readable(out, metric, verdict->new);
    if (verdict->of_increase)
        add_change(out, verdict, profile);
    else
        buffer_printf(out, " (%.1Lf%% of all), limit ", verdict->share);
    quantity_describe(out, verdict_limit(verdict)->quantity);
    add_qualifiers(out, verdict, profile);
}

static void add_path(struct buffer *out, const struct verdict *verdict, struct profile *profile)
{
    struct path path = culprit_path(verdict, profile);
    if (path.frames.count)
        buffer_printf(out, "%s: %s", verdict->of_increase ? "grew most" : "costs most",
                      path.frames.count > MOST_PATH_FRAMES ? "... > " : "");
    for (size_t i = MIN(path.frames.count, MOST_PATH_FRAMES); i--;) {
        label_add_frame(out, profile->symbols, path.frames.items[i]);
        buffer_add_text(out, i ? " > " : "\n");
    }
    array_free(&path.frames);
}

void verdict_add_notes(struct buffer *out, const struct verdict *verdict, struct profile *profile)
{
    const struct metric *metric = profile_metric(profile, verdict->metric);
    if (verdict->moved != 0) {
        buffer_add_text(out, "moved: the old value includes ");
        metric_add_readable(out, metric, verdict->moved);
        buffer_add_text(out, " from functions that it no longer calls (probably inlined), mainly ");
        label_add_frame(out, profile->symbols,
                        profile->symbols->functions.items[verdict->moved_from].frame);
        buffer_add_char(out, '\n');
    }
    if (verdict->outcome == OUTCOME_WITHIN_ERROR && verdict->is_significant_alone)
        buffer_printf(out, "tested alone it would fail, but among %zu tests it could be chance\n",
                      verdict->tests);
    add_path(out, verdict, profile);
    if (verdict->runs.error == 0 || verdict->detectable == 0)
        return;
    if (verdict->detects_limit) {
        buffer_add_text(out, "these runs are enough to detect an increase at the limit\n");
        return;
    }
    buffer_add_text(out, "the smallest increase that these runs can reliably detect is ");
    add_increase(out, verdict, metric, verdict->detectable);
    if (verdict->runs_needed != 0)
        buffer_printf(out, "; detecting one at the limit takes about %.0f runs per side",
                      verdict->runs_needed);
    buffer_add_char(out, '\n');
}
