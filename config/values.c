#include "config/values.h"

#include <limits.h>
#include <math.h>
#include <strings.h>

#include "config/suggest.h"
#include "model/base/number.h"
#include "model/base/regex.h"
#include "model/base/text.h"
#include "model/names.h"

static bool parse_switch(const struct setting_slot *slot, const char *text, struct error *error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off",
                                        "on",    "n",    "y",  "0",   "1"};
    for (size_t i = 0; i < ARRAY_LEN(words); i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *(bool *)slot->value = i % 2;
            return true;
        }
    }
    return error_set(error, "expected true or false, found '%s'", text);
}

static void describe_switch(const struct setting *setting, const void *value, struct buffer *out)
{
    (void)setting;
    buffer_add_text(out, *(const bool *)value ? "true" : "false");
}

static bool parse_number(const struct setting_slot *slot, const char *text, struct error *error)
{
    struct quantity quantity;
    if (!quantity_parse(span_of(text), &quantity, error))
        return false;
    if (quantity.unit != UNIT_COUNT || quantity.value > INT32_MAX ||
        quantity.value != floorl(quantity.value))
        return error_set(error, "expected a whole number up to %d, found '%s'", INT32_MAX, text);
    *(uint32_t *)slot->value = (uint32_t)quantity.value;
    return true;
}

static void describe_number(const struct setting *setting, const void *value, struct buffer *out)
{
    (void)setting;
    buffer_add_i64(out, *(const uint32_t *)value);
}

static bool parse_choice(const struct setting_slot *slot, const char *text, struct error *error)
{
    return choose_name(text, slot->setting->choices, slot->setting->choice_count, slot->value,
                       error);
}

static void describe_choice(const struct setting *setting, const void *value, struct buffer *out)
{
    buffer_add_text(out, setting->choices[*(const unsigned *)value]);
}

static bool parse_text(const struct setting_slot *slot, const char *text, struct error *error)
{
    (void)error;
    *(const char **)slot->value = text[0] ? settings_keep(slot->settings, span_of(text)) : NULL;
    return true;
}

static void describe_text(const struct setting *setting, const void *value, struct buffer *out)
{
    (void)setting;
    buffer_add_text(out, *(const char *const *)value);
}

static bool parse_path(const struct setting_slot *slot, const char *text, struct error *error)
{
    return strlen(text) < PATH_MAX ? parse_text(slot, text, error)
                                   : error_set(error, "the path is too long");
}

bool check_pattern(const char *text, struct error *error)
{
    struct regex *regex = regex_compile(text, error);
    bool valid = regex != NULL;
    regex_free(regex);
    return valid;
}

static bool parse_pattern(const struct setting_slot *slot, const char *text, struct error *error)
{
    return check_pattern(text, error) && parse_text(slot, text, error);
}

static bool parse_filter(const struct setting_slot *slot, const char *text, struct error *error)
{
    struct span pattern = span_of(text), name = span_take_until(&pattern, ':');
    enum filter_kind kind = 0;
    while (kind < FILTER_KIND_COUNT && !span_equal(name, span_of(filter_names[kind])))
        kind++;
    if (kind == FILTER_KIND_COUNT || !pattern.size)
        return error_set(
            error,
            "expected the name of a filter, a colon and a regex, as in 'hide:^std::', found '%s'",
            text);
    *(struct filter *)slot->value = (struct filter){kind, settings_keep(slot->settings, pattern)};
    return check_pattern(pattern.data, error);
}

static void describe_filter(const struct setting *setting, const void *value, struct buffer *out)
{
    (void)setting;
    const struct filter *filter = value;
    buffer_printf(out, "%s:%s", filter_names[filter->kind], filter->pattern);
}

static bool parse_rename(const struct setting_slot *slot, const char *text, struct error *error)
{
    struct renames renames;
    bool valid = renames_compile(&renames, &text, 1, error);
    renames_free(&renames);
    return valid && parse_text(slot, text, error);
}

static bool parse_column(const struct setting_slot *slot, const char *text, struct error *error)
{
    if (text_plain_prefix(span_of(text)) < strlen(text))
        return error_set(error, "the column name '%s' must be printable ASCII", text);
    return parse_text(slot, text, error);
}

static bool parse_time(const struct setting_slot *slot, const char *text, struct error *error)
{
    struct quantity quantity;
    if (!quantity_parse(span_of(text), &quantity, error))
        return false;
    if (quantity.unit == UNIT_COUNT && quantity.value != 0)
        return error_set(error, "the time '%s' has no unit: add ns, us, ms or s", text);
    if (quantity.unit != UNIT_COUNT && quantity.unit != UNIT_NANOSECONDS)
        return error_set(error, "expected a time such as 2ms, found '%s'", text);
    *(amount *)slot->value = quantity.value;
    return true;
}

static void describe_time(const struct setting *setting, const void *value, struct buffer *out)
{
    (void)setting;
    quantity_describe(out, (struct quantity){*(const amount *)value, UNIT_NANOSECONDS});
}

static bool parse_count(const struct setting_slot *slot, const char *text, struct error *error)
{
    struct quantity quantity;
    if (!quantity_parse(span_of(text), &quantity, error))
        return false;
    if (quantity.unit != UNIT_COUNT)
        return error_set(error, "expected a number with no unit, found '%s'", text);
    *(amount *)slot->value = quantity.value;
    return true;
}

static void describe_count(const struct setting *setting, const void *value, struct buffer *out)
{
    (void)setting;
    quantity_describe(out, (struct quantity){*(const amount *)value, UNIT_COUNT});
}

static bool parse_percent(const struct setting_slot *slot, const char *text, struct error *error)
{
    struct quantity quantity;
    if (!quantity_parse(span_of(text), &quantity, error))
        return false;
    if ((quantity.unit != UNIT_COUNT && quantity.unit != UNIT_PERCENT) || quantity.value > 100)
        return error_set(error, "expected a percentage from 0 to 100, found '%s'", text);
    *(amount *)slot->value = quantity.value;
    return true;
}

static bool parse_normalize(const struct setting_slot *slot, const char *text, struct error *error)
{
    struct normalize normalize = {NORMALIZE_NONE};
    struct span anchor = span_of(text);
    if (span_take_prefix(&anchor, SPAN("anchor:")) && anchor.size) {
        normalize =
            (struct normalize){NORMALIZE_ANCHOR, .anchor = settings_keep(slot->settings, anchor)};
        if (!check_pattern(normalize.anchor, error))
            return false;
    } else if (is_digit(text[0]) || text[0] == '.') {
        normalize.mode = NORMALIZE_FACTOR;
        if (!parse_count(&(struct setting_slot){.value = &normalize.factor}, text, error))
            return false;
        if (normalize.factor == 0)
            return error_set(error, "the factor must be above 0");
    } else if (strcasecmp(text, "total") == 0) {
        normalize.mode = NORMALIZE_TOTAL;
    } else if (strcasecmp(text, "none") != 0) {
        return error_set(error, "expected none, total, a factor or anchor:REGEX, found '%s'", text);
    }
    *(struct normalize *)slot->value = normalize;
    return true;
}

static void describe_normalize(const struct setting *setting, const void *value, struct buffer *out)
{
    const struct normalize *normalize = value;
    if (normalize->mode == NORMALIZE_FACTOR)
        describe_count(setting, &normalize->factor, out);
    else if (normalize->mode == NORMALIZE_ANCHOR)
        buffer_printf(out, "anchor:%s", normalize->anchor);
    else
        buffer_add_text(out, normalize->mode == NORMALIZE_TOTAL ? "total" : "none");
}

const struct setting_type setting_type_switch = {.parse = parse_switch,
                                                 .describe = describe_switch};
const struct setting_type setting_type_number = {.parse = parse_number,
                                                 .describe = describe_number};
const struct setting_type setting_type_choice = {.parse = parse_choice,
                                                 .describe = describe_choice};
const struct setting_type setting_type_text = {.parse = parse_text, .describe = describe_text};
const struct setting_type setting_type_paths = {parse_path, describe_text,
                                                .item_size = sizeof(char *)};
const struct setting_type setting_type_pattern = {.parse = parse_pattern,
                                                  .describe = describe_text};
const struct setting_type setting_type_patterns = {parse_pattern, describe_text,
                                                   .item_size = sizeof(char *)};
const struct setting_type setting_type_filters = {parse_filter, describe_filter,
                                                  .item_size = sizeof(struct filter)};
const struct setting_type setting_type_time = {.parse = parse_time, .describe = describe_time};
const struct setting_type setting_type_count = {.parse = parse_count, .describe = describe_count};
const struct setting_type setting_type_percent = {.parse = parse_percent,
                                                  .describe = describe_count};
const struct setting_type setting_type_normalize = {.parse = parse_normalize,
                                                    .describe = describe_normalize};

const struct setting_type setting_type_renames = {parse_rename, describe_text,
                                                  .item_size = sizeof(char *)};

const struct setting_type setting_type_columns = {parse_column, describe_text,
                                                  .item_size = sizeof(char *)};
