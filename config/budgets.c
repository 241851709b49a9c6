#include "config/budgets.h"

#include "config/document.h"
#include "config/suggest.h"
#include "config/values.h"

enum key {
    KEY_FUNCTION,
    KEY_METRIC,
    KEY_MEASURE,
    KEY_MAX,
    KEY_MAX_INCREASE,
    KEY_MIN_SIZE,
    KEY_COUNT
};

static const char *const key_names[KEY_COUNT] = {"function", "metric",       "measure",
                                                 "max",      "max-increase", "min-size"};
static const char *const measure_names[] = {"total", "self"};

enum { MOST_BUDGETS = 1000 };

static bool parse_limit(const struct setting_slot *slot, const char *text, struct error *error)
{
    struct limit *limit = slot->value;
    limit->is_set = true;
    return quantity_parse(span_of(text), &limit->quantity, error);
}

static void describe_limit(const struct setting *setting, const void *value, struct buffer *out)
{
    (void)setting;
    quantity_describe(out, ((const struct limit *)value)->quantity);
}

static bool read_member(struct settings *settings, struct budget *budget, enum key key,
                        const char *text, struct error *error)
{
    unsigned measure = 0;
    switch (key) {
    case KEY_FUNCTION:
        budget->scope = BUDGET_MATCHING;
        budget->pattern = settings_keep(settings, span_of(text));
        return check_pattern(text, error);
    case KEY_METRIC:
        budget->metric = settings_keep(settings, span_of(text));
        return true;
    case KEY_MEASURE:
        if (!choose_name(text, measure_names, ARRAY_LEN(measure_names), &measure, error))
            return false;
        budget->of_self = measure;
        return true;
    default:
        return parse_limit(&(struct setting_slot){.value = key == KEY_MAX ? &budget->max
                                                           : key == KEY_MAX_INCREASE
                                                               ? &budget->max_increase
                                                               : &budget->min_size},
                           text, error);
    }
}

static bool read_budget(struct settings *settings, const struct document_node *map,
                        struct budget *budget, struct error *error)
{
    if (!document_expect(map, DOCUMENT_MAP, "a budget", error))
        return false;
    for (size_t i = 0; i < map->children.count; i += 2) {
        const struct document_node *name = map->children.items[i],
                                   *value = map->children.items[i + 1];
        unsigned key;
        if (!document_choose_key(name, key_names, KEY_COUNT, &key, error) ||
            !document_expect(value, DOCUMENT_SCALAR, name->text, error))
            return false;
        if (!read_member(settings, budget, key, value->text, error))
            return document_blame(value, name->text, error);
    }
    return budget->max.is_set || budget->max_increase.is_set ||
           error_at(error, map->position, "a budget needs the key 'max' or 'max-increase'");
}

static bool read_budgets(struct settings *settings, const struct document_node *list,
                         struct error *error)
{
    size_t count = document_item_count(list);
    if (count > MOST_BUDGETS)
        return error_at(error, list->position, "the list is past the limit of %d budgets",
                        MOST_BUDGETS);
    struct budget *budgets = settings_allocate(settings, count, sizeof *budgets);
    for (size_t i = 0; i < count; i++)
        if (!read_budget(settings, document_item(list, i), &budgets[i], error))
            return false;
    settings->budgets = (struct budget_list){budgets, count};
    return true;
}

static void dump_text(struct buffer *out, enum key key, const char *text)
{
    if (!text)
        return;
    buffer_printf(out, "%s: ", key_names[key]);
    document_add_scalar(out, span_of(text));
    buffer_add_text(out, ", ");
}

static void dump_limit(struct buffer *out, enum key key, const struct limit *limit)
{
    if (!limit->is_set)
        return;
    buffer_printf(out, ", %s: ", key_names[key]);
    quantity_describe(out, limit->quantity);
}

static void dump_budgets(const struct settings *settings, struct buffer *out)
{
    buffer_add_text(out, settings->budgets.count ? "\n" : " []\n");
    for (size_t i = 0; i < settings->budgets.count; i++) {
        const struct budget *budget = &settings->budgets.items[i];
        buffer_add_text(out, "  - {");
        dump_text(out, KEY_FUNCTION, budget->pattern);
        dump_text(out, KEY_METRIC, budget->metric);
        buffer_printf(out, "%s: %s", key_names[KEY_MEASURE], measure_names[budget->of_self]);
        dump_limit(out, KEY_MAX, &budget->max);
        dump_limit(out, KEY_MAX_INCREASE, &budget->max_increase);
        dump_limit(out, KEY_MIN_SIZE, &budget->min_size);
        buffer_add_text(out, "}\n");
    }
}

const struct setting_type setting_type_budgets = {.read = read_budgets, .dump = dump_budgets};
const struct setting_type setting_type_limit = {.parse = parse_limit, .describe = describe_limit};

struct budget *settings_budgets(const struct settings *settings, size_t *count)
{
    struct budget *budgets = xmalloc(settings->budgets.count + 1, sizeof *budgets);
    for (*count = 0; *count < settings->budgets.count; ++*count)
        budgets[*count] = settings->budgets.items[*count];
    if (settings->max_increase.is_set)
        budgets[(*count)++] = (struct budget){
            .scope = BUDGET_EVERY_FUNCTION,
            .of_self = true,
            .max_increase = settings->max_increase,
            .min_size = {true, {1, UNIT_PERCENT}},
        };
    return budgets;
}
