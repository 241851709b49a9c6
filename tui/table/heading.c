#include "tui/table/heading.h"

#include "loaders/load.h"
#include "model/base/text.h"
#include "model/totals.h"
#include "model/view/values.h"
#include "tui/session.h"

/* Turns the text gathered so far into an item. */
static void emit(struct heading *heading, enum heading_role role, struct buffer *text)
{
    struct buffer safe = {0};
    text_add_safe(&safe, buffer_span(text));
    array_push(&heading->items, (struct heading_item){role, buffer_release(&safe)});
    text->size = 0;
}

PRINTF_LIKE(3, 4)
static void say(struct heading *heading, enum heading_role role, const char *format, ...)
{
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    emit(heading, role, &text);
    buffer_free(&text);
}

static void add_files(struct heading *heading, const struct settings *settings)
{
    const struct text_list *files = &settings->files;
    const char *first = load_display_name(files->items[0]),
               *last = load_display_name(files->items[files->count - 1]);
    /* Base names are enough, unless they are all that tells two files apart. */
    if (files->count != 2 ||
        strcmp(span_base_name(span_of(first)).data, span_base_name(span_of(last)).data) != 0) {
        first = span_base_name(span_of(first)).data;
        last = span_base_name(span_of(last)).data;
    }
    if (settings->vs && files->count > 2)
        say(heading, HEADING_FILES, "%s (%zu) -> %s (%zu)", first, settings->old_file_count,
            span_base_name(span_of(load_display_name(files->items[settings->old_file_count]))).data,
            files->count - settings->old_file_count);
    else if (files->count == 1)
        say(heading, HEADING_FILES, "%s", first);
    else if (files->count == 2)
        say(heading, HEADING_FILES, settings->diff ? "%s -> %s" : "%s + %s, added up", first, last);
    else
        say(heading, HEADING_FILES, "%s + %zu more, added up", first, files->count - 1);
}

static void add_total(struct heading *heading, const struct view *view, struct buffer *text)
{
    const struct metric *metric = view_metric(view);
    buffer_printf(text, "%s ", metric->name);
    if (profile_is_diff(view->profile)) {
        metric_add_readable(text, metric, view_total(view, SIDE_OLD));
        buffer_add_text(text, " -> ");
    }
    metric_add_readable(text, metric, view_total(view, SIDE_NEW));
    if (view->profile->origin->counted && strcmp(metric->name, "count") == 0)
        buffer_printf(text, " %s", view->profile->origin->counted);
    buffer_add_text(text, view->profile->averaging ? " per run" : "");
    if (view->root.cost[SIDE_NEW].total != metric->grand_total[SIDE_NEW]) {
        buffer_add_text(text, " of ");
        metric_add_readable(text, metric,
                            view_amount(view, metric->grand_total[SIDE_NEW], SIDE_NEW));
        buffer_add_text(text,
                        view->options.percent_of_filtered ? " (% of filtered)" : " (% of all)");
    }
    emit(heading, HEADING_TOTAL, text);
}

static void add_scaling(struct heading *heading, const struct settings *settings,
                        const struct view *view, struct buffer *text)
{
    if (settings->normalize.mode == NORMALIZE_NONE) {
        say(heading, HEADING_SETTING, "normalize none");
        if (scaling_is_advised(view_metric(view)))
            say(heading, HEADING_CAVEAT, "if the amount of work differs, use --normalize");
        return;
    }
    const struct setting *setting = &setting_table[SETTING_NORMALIZE];
    buffer_add_text(text, "normalize ");
    setting->type->describe(setting, &settings->normalize, text);
    if (settings->normalize.mode != NORMALIZE_FACTOR)
        buffer_printf(text, " (old x%.3Lg)", view->options.scaling.factor);
    emit(heading, HEADING_SETTING, text);
}

static void add_selection(struct heading *heading, const struct settings *settings,
                          const struct recording *recording, struct buffer *text)
{
    for (enum setting_id id = SETTING_TIME; id <= SETTING_OLD_LABEL; id++) {
        for (size_t i = 0; i < settings_item_count(settings, id); i++) {
            buffer_printf(text, "%s ",
                          id == SETTING_TIME       ? "range"
                          : id == SETTING_OLD_TIME ? "old range"
                                                   : setting_table[id].name);
            size_t start = text->size;
            settings_describe_item(settings, id, i, text);
            if (text->size == start) {
                text->size = 0;
                continue;
            }
            if (id == SETTING_LABEL
                    ? !recording_has_key(recording, settings->labels[SIDE_NEW].items[i].key)
                    : id == SETTING_GROUP_BY && !session_groups_by_keys(settings, recording))
                buffer_add_text(text, " (no such label)");
            emit(heading, HEADING_SETTING, text);
        }
    }
}

static void add_filters(struct heading *heading, const struct settings *settings)
{
    say(heading, HEADING_SETTING, "%s", settings->dedup ? "dedup" : "no dedup");
    for (size_t i = 0; i < settings->renames.count; i++)
        say(heading, HEADING_SETTING, "rename %s", settings->renames.items[i]);
    size_t count;
    struct filter *filters = settings_filters(settings, &count);
    for (size_t i = 0; i < count; i++)
        say(heading, HEADING_SETTING, "%s %s", filter_names[filters[i].kind], filters[i].pattern);
    free(filters);
    if (settings->recursion != RECURSION_KEEP)
        say(heading, HEADING_SETTING, "recursion %s",
            setting_table[SETTING_RECURSION].choices[settings->recursion]);
    if (settings->thread)
        say(heading, HEADING_SETTING, "thread %s", settings->thread);
    if (settings->merge_threads)
        say(heading, HEADING_SETTING, "threads merged");
    if (settings->zoom)
        say(heading, HEADING_SETTING, "zoom %s", settings->zoom);
}

static void add_threshold(struct heading *heading, const char *name, struct quantity value,
                          const char *lack, struct buffer *text)
{
    if (value.value == 0)
        return;
    buffer_printf(text, "%s>=", name);
    quantity_describe(text, value);
    if (lack)
        buffer_printf(text, " (inactive: no %s)", lack);
    emit(heading, HEADING_SETTING, text);
}

static void add_caveats(struct heading *heading, const struct view *view, struct buffer *text)
{
    const struct profile *profile = view->profile;
    if (view_is_estimate(view))
        say(heading, HEADING_CAVEAT, "estimate");
    else if (view_has_bounds(view))
        say(heading, HEADING_CAVEAT, "< marks an upper bound");
    if (profile->origin->containment)
        say(heading, HEADING_CAVEAT, "containment, not calls");
    struct detail_range details = details_of(&profile->details, ROOT_NODE);
    for (size_t i = 0; i < details.count; i++) {
        if (!details.items[i].is_caveat)
            continue;
        buffer_printf(text, "%s: ", symbols_string(profile->symbols, details.items[i].key).data);
        detail_describe(&details.items[i], profile->symbols, text);
        emit(heading, HEADING_CAVEAT, text);
    }
}

struct heading heading_new(const struct settings *settings, const struct view *view)
{
    struct heading heading = {0};
    struct buffer text = {0};
    const struct origin *origin = view->profile->origin;
    if (origin->incomplete)
        say(&heading, HEADING_ALARM, "INCOMPLETE");
    add_files(&heading, settings);
    add_total(&heading, view, &text);
    add_caveats(&heading, view, &text);
    if (profile_is_diff(view->profile))
        add_scaling(&heading, settings, view, &text);
    add_selection(&heading, settings, view->profile->recording, &text);
    if (settings->granularity != GRANULARITY_FUNCTION)
        say(&heading, HEADING_SETTING,
            session_granularity(settings, view->profile) == settings->granularity
                ? "by %s"
                : "by %s (inactive: not in this profile)",
            granularity_names[settings->granularity]);
    add_filters(&heading, settings);

    const struct thresholds *thresholds = &view->options.thresholds;
    add_threshold(&heading, "time", (struct quantity){thresholds->time, UNIT_NANOSECONDS},
                  view->time_metric == NO_METRIC ? "time; see --period" : NULL, &text);
    add_threshold(&heading, "count", (struct quantity){thresholds->count, UNIT_COUNT},
                  view->count_metric == NO_METRIC ? "calls or samples" : NULL, &text);
    add_threshold(&heading, "share", (struct quantity){thresholds->percent, UNIT_PERCENT}, NULL,
                  &text);
    if (settings->metric && metrics_find(&view->profile->metrics, settings->metric) == NO_METRIC)
        say(&heading, HEADING_SETTING, "metric %s (inactive: no such metric)", settings->metric);
    buffer_free(&text);
    return heading;
}

void heading_free(struct heading *heading)
{
    for (size_t i = 0; i < heading->items.count; i++)
        free(heading->items.items[i].text);
    array_free(&heading->items);
}
