#include "config/selections.h"

#include "config/values.h"
#include "model/view/timeline.h"

enum { MOST_KEYS = 16 };

static bool parse_range(const struct setting_slot *slot, const char *text, struct error *error)
{
    if (text[0])
        return time_range_parse(span_of(text), slot->value, error);
    *(struct time_range *)slot->value = (struct time_range){0};
    return true;
}

static void describe_range(const struct setting *setting, const void *value, struct buffer *out)
{
    (void)setting;
    time_range_describe(out, value);
}

static bool parse_label(const struct setting_slot *slot, const char *text, struct error *error)
{
    struct span pattern = span_of(text), key = span_take_until(&pattern, '=');
    bool drops = span_take_suffix(&key, SPAN("!"));
    key = span_trim(key);
    if (!strchr(text, '=') || !key.size)
        return error_set(error, "expected KEY=REGEX or KEY!=REGEX, as in 'thread=main', found '%s'",
                         text);
    *(struct label_filter *)slot->value = (struct label_filter){
        settings_keep(slot->settings, key), settings_keep(slot->settings, pattern), drops};
    return check_pattern(pattern.data, error);
}

static void describe_label(const struct setting *setting, const void *value, struct buffer *out)
{
    (void)setting;
    const struct label_filter *filter = value;
    buffer_printf(out, "%s%s=%s", filter->key, filter->drops ? "!" : "", filter->pattern);
}

static bool parse_keys(const struct setting_slot *slot, const char *text, struct error *error)
{
    struct text_list keys = {0};
    for (struct span rest = span_of(text); rest.size;) {
        struct span key = span_trim(span_take_until(&rest, ','));
        if (!key.size || keys.count == MOST_KEYS)
            return error_set(
                error, "expected up to %d comma-separated keys, as in 'process,thread', found '%s'",
                MOST_KEYS, text);
        keys = settings_append(slot->settings, keys, settings_keep(slot->settings, key));
    }
    *(struct text_list *)slot->value = keys;
    return true;
}

static void describe_keys(const struct setting *setting, const void *value, struct buffer *out)
{
    (void)setting;
    const struct text_list *keys = value;
    for (size_t i = 0; i < keys->count; i++)
        buffer_printf(out, "%s%s", i ? "," : "", keys->items[i]);
}

static bool parse_slices(const struct setting_slot *slot, const char *text, struct error *error)
{
    uint64_t count;
    if (!parse_u64(span_trim(span_of(text)), &count) || !count || count > MOST_SLICES)
        return error_set(error, "expected a whole number from 1 to %d, found '%s'", MOST_SLICES,
                         text);
    *(uint32_t *)slot->value = (uint32_t)count;
    return true;
}

static void describe_slices(const struct setting *setting, const void *value, struct buffer *out)
{
    setting_type_number.describe(setting, value, out);
}

const struct setting_type setting_type_range = {parse_range, describe_range};
const struct setting_type setting_type_labels = {parse_label, describe_label,
                                                 .item_size = sizeof(struct label_filter)};
const struct setting_type setting_type_label_keys = {parse_keys, describe_keys, .has_commas = true};
const struct setting_type setting_type_slices = {parse_slices, describe_slices};
