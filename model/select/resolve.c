#include "model/select/resolve.h"

#include "model/base/regex.h"
#include "model/filter/pattern.h"

bool recording_has_key(const struct recording *recording, const char *key)
{
    for (size_t i = 0; i < recording->labels.members.count; i++) {
        const struct label *label = &recording->labels.members.items[i];
        if (label_has_key(label, recording->symbols, span_of(key)))
            return label_is_shown(label, recording->symbols);
    }
    return false;
}

static bool check_key(const struct recording *recording, const char *key, struct error *error)
{
    if (recording_has_key(recording, key))
        return true;
    struct label_keys keys = recording_label_keys(recording);
    struct buffer names = {0};
    for (size_t i = 0; i < keys.list.count; i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", keys.list.items[i].data);
    error_set(error, "no label '%s'; this profile has: %s", key, buffer_text(&names));
    buffer_free(&names);
    array_free(&keys.list);
    return false;
}

static bool set_matches(const struct recording *recording, label_set set, struct span key,
                        const struct regex *regex, struct matcher *matcher)
{
    struct label_range labels = labels_of(&recording->labels, set);
    bool has_key = false;
    for (const struct label *label = labels.items; label < labels.items + labels.count; label++) {
        if (!label_has_key(label, recording->symbols, key))
            continue;
        if (regex_matches(regex, matcher, frame_name(recording->symbols, label->value)))
            return true;
        has_key = true;
    }
    return !has_key && regex_matches(regex, matcher, SPAN(""));
}

static void report_unmatched(struct buffer *unmatched, const struct label_filter *filter)
{
    struct buffer line = {0};
    buffer_printf(&line, "label '%s%s=%s' matches nothing\n", filter->key, filter->drops ? "!" : "",
                  filter->pattern);
    if (!span_search(buffer_span(unmatched), buffer_span(&line)))
        buffer_add(unmatched, buffer_span(&line));
    buffer_free(&line);
}

static bool apply_label_filter(const struct recording *recording, const struct label_filter *filter,
                               bool *admits, struct buffer *unmatched, struct error *error)
{
    struct regex *regex = check_key(recording, filter->key, error)
                              ? regex_compile_whole(filter->pattern, error)
                              : NULL;
    if (!regex)
        return false;
    struct matcher *matcher = matcher_new();
    bool has_matched = false, ok = true;
    for (label_set set = 0; set < labels_set_count(&recording->labels) && ok; set++) {
        bool matches = set_matches(recording, set, span_of(filter->key), regex, matcher);
        admits[set] &= matches != filter->drops;
        has_matched |= matches;
        ok = matcher_ok(matcher, error);
    }
    if (!has_matched && unmatched)
        report_unmatched(unmatched, filter);
    matcher_free(matcher);
    regex_free(regex);
    return ok;
}

static bool fail_empty_range(const struct time_range *range, int64_t duration, struct error *error)
{
    struct buffer text = {0};
    buffer_add_text(&text, "the range ");
    time_range_describe(&text, range);
    buffer_add_text(
        &text, " is empty: it must start before it ends, and within the profile, which lasts ");
    units_add_readable(&text, (amount)duration, UNIT_NANOSECONDS);
    error_set(error, "%s", buffer_text(&text));
    buffer_free(&text);
    return false;
}

static bool apply_range(const struct recording *recording, const struct time_range *range,
                        struct scope *scope, enum side side, struct error *error)
{
    int64_t longest = -1;
    bool holds_any_time = false;
    for (size_t i = 0; i < recording->runs.count; i++) {
        const struct run *run = &recording->runs.items[i];
        if (!scope_takes_run(scope, recording, run, side))
            continue;
        if (!run_has_times(run))
            return error_set(error, "cannot select a time range: %s has no timestamps",
                             run_name(recording, run));
        struct window window = time_range_window(range, run);
        scope_set_window(scope, recording, side, i, window);
        holds_any_time |= window.from < window.to;
        longest = MAX(longest, run_duration(run));
    }
    return holds_any_time || longest < 0 || fail_empty_range(range, longest, error);
}

static bool resolve_side(const struct recording *recording, const struct sample_filter *filter,
                         struct scope *scope, enum side side, struct buffer *unmatched,
                         struct error *error)
{
    for (label_set set = 0; set < labels_set_count(&recording->labels); set++)
        scope->admits[side][set] =
            !recording->has_old_side || recording_side_of(recording, set) == side;
    for (size_t i = 0; i < filter->label_count; i++)
        if (!apply_label_filter(recording, &filter->labels[i], scope->admits[side], unmatched,
                                error))
            return false;
    return !filter->time.is_set || apply_range(recording, &filter->time, scope, side, error);
}

struct scope *selection_resolve(const struct recording *recording,
                                const struct selection *selection, struct buffer *unmatched,
                                struct error *error)
{
    struct scope *scope = scope_new(recording);
    bool resolved = true;
    for (size_t i = 0; selection->grouping == GROUP_BY_KEYS && i < selection->key_count; i++)
        resolved = resolved && check_key(recording, selection->keys[i], error);
    for (enum side side = 0; side < selection_side_count(selection, recording); side++)
        resolved = resolved && resolve_side(recording, &selection->filters[side], scope, side,
                                            unmatched, error);
    if (resolved)
        return scope;
    scope_free(scope);
    return NULL;
}

bool scope_keep_threads(struct scope *scope, const struct recording *recording, const char *pattern,
                        struct buffer *unmatched, struct error *error)
{
    const struct symbols *symbols = recording->symbols;
    bool *matches = pattern_match(pattern, symbols, MATCH_THREADS, NULL, error);
    if (!matches)
        return false;
    if (unmatched && !memchr(matches, true, symbols->functions.count))
        buffer_printf(unmatched, "thread '%s' matches nothing\n", pattern);
    for (label_set set = 0; set < labels_set_count(&recording->labels); set++)
        for (enum side side = 0; side < SIDE_COUNT; side++)
            scope->admits[side][set] &= matches[frame_function_id(
                symbols, recording_label(recording, set, SPAN(LABEL_TRACK)))];
    free(matches);
    return true;
}
