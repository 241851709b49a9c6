#include "tui/screen/baseline.h"

bool baseline_is_pinned(const struct settings *settings, const struct recording *recording)
{
    return !recording->has_old_side &&
           (settings->times[SIDE_OLD].is_set || settings->labels[SIDE_OLD].count);
}

static void set_old_side(struct settings *settings, struct time_range time,
                         struct label_filter_list labels)
{
    settings->times[SIDE_OLD] = time;
    settings->labels[SIDE_OLD] = labels;
    settings->set_by[SETTING_OLD_TIME] = settings->set_by[SETTING_OLD_LABEL] = SET_BY_SCREEN;
}

void baseline_pin(struct settings *settings, const struct scene *scene)
{
    /* Without a range of its own, OLD would follow that of NEW. */
    struct time_range time = settings->times[SIDE_NEW];
    int64_t duration = scene->duration;
    if (!time.is_set && duration)
        time = time_range_between(0, duration, duration);
    set_old_side(settings, time, (struct label_filter_list){0});
    struct buffer text = {0};
    for (size_t i = 0; i < settings->labels[SIDE_NEW].count; i++) {
        text.size = 0;
        settings_describe_item(settings, SETTING_LABEL, i, &text);
        if (recording_has_key(scene->recording, settings->labels[SIDE_NEW].items[i].key))
            settings_set(settings, SETTING_OLD_LABEL, buffer_text(&text), SET_BY_SCREEN,
                         &(struct error){0});
    }
    buffer_free(&text);
    if (!baseline_is_pinned(settings, scene->recording))
        baseline_keep_all_values(settings, LABEL_INPUT);
}

void baseline_keep_all_values(struct settings *settings, const char *key)
{
    for (size_t i = 0; i < settings->labels[SIDE_OLD].count; i++)
        if (strcmp(settings->labels[SIDE_OLD].items[i].key, key) == 0)
            return;
    struct buffer text = {0};
    buffer_printf(&text, "%s=.*", key);
    settings_set(settings, SETTING_OLD_LABEL, buffer_text(&text), SET_BY_SCREEN,
                 &(struct error){0});
    buffer_free(&text);
}

void baseline_unpin(struct settings *settings)
{
    set_old_side(settings, (struct time_range){0}, (struct label_filter_list){0});
}

/* 1 if the two sides have no ranges to differ in. */
static amount length_ratio(const struct scene *scene, const struct settings *settings)
{
    int64_t duration = scene->duration;
    if (!duration || !settings->times[SIDE_OLD].is_set || scene->recording->has_old_side)
        return 1;
    return (amount)time_range_interval(&settings->times[SIDE_NEW], duration).duration /
           (amount)time_range_interval(&settings->times[SIDE_OLD], duration).duration;
}

bool baseline_scales_by_length(const struct scene *scene)
{
    const struct settings *settings = &scene->spec.settings;
    return settings->normalize.mode == NORMALIZE_FACTOR && settings->normalize.factor != 1 &&
           settings->normalize.factor == length_ratio(scene, settings);
}

static void scale_by_length(const struct scene *scene, struct settings *settings)
{
    amount ratio = length_ratio(scene, settings);
    settings->normalize = (struct normalize){ratio == 1 ? NORMALIZE_NONE : NORMALIZE_FACTOR, ratio};
    settings->set_by[SETTING_NORMALIZE] = ratio == 1 ? SET_BY_DEFAULT : SET_BY_SCREEN;
}

void baseline_rescale(const struct scene *scene, struct settings *settings)
{
    const struct settings *before = &scene->spec.settings;
    bool is_ended = baseline_is_pinned(before, scene->recording) &&
                    !baseline_is_pinned(settings, scene->recording);
    bool is_chosen =
        settings_demands(before, SETTING_NORMALIZE) && !baseline_scales_by_length(scene);
    if (is_ended || (!is_chosen && length_ratio(scene, before) != length_ratio(scene, settings)))
        scale_by_length(scene, settings);
    if (is_ended && settings->sort == SORT_DELTA)
        settings->sort = SORT_DEFAULT;
}
