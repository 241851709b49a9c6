#include "config/settings.h"

#include "config/budgets.h"
#include "config/colors.h"
#include "config/converters.h"
#include "config/keys.h"
#include "config/values.h"

enum { MOST_LIST_ITEMS = 1000 };

struct settings_pool {
    ARRAY(void *) blocks;
};

const char *const format_names[FORMAT_COUNT] = {"text",      "json",  "csv", "folded",
                                                "traceprof", "pprof", "svg"};
static const char *const recursion_names[] = {"keep", "direct", "full"};
static const char *const color_mode_names[COLOR_MODE_COUNT] = {"auto", "always", "never"};

const struct setting setting_table[SETTING_COUNT] = {
#define SETTING(id, name, argument, type, member, group, help, ...)                                \
    {name,  argument, &setting_type_##type, offsetof(struct settings, member),                     \
     group, help,     __VA_ARGS__},
#include "config/settings.def"
#undef SETTING
};

struct settings settings_new(void)
{
    return (struct settings){
        .pool = xcalloc(1, sizeof(struct settings_pool)), .dedup = true, .repeat_threshold = 2};
}

void settings_free(struct settings *settings)
{
    for (size_t i = 0; i < settings->pool->blocks.count; i++)
        free(settings->pool->blocks.items[i]);
    array_free(&settings->pool->blocks);
    free(settings->pool);
}

void *settings_allocate(struct settings *settings, size_t count, size_t size)
{
    array_push(&settings->pool->blocks, xcalloc(count, size));
    return array_last(&settings->pool->blocks);
}

const char *settings_keep(struct settings *settings, struct span text)
{
    array_push(&settings->pool->blocks, span_copy(text));
    return array_last(&settings->pool->blocks);
}

struct text_list settings_append(struct settings *settings, struct text_list list, const char *text)
{
    const char **items = settings_allocate(settings, list.count + 1, sizeof *items);
    for (size_t i = 0; i < list.count; i++)
        items[i] = list.items[i];
    items[list.count] = settings_keep(settings, span_of(text));
    return (struct text_list){items, list.count + 1};
}

const struct setting *setting_named(struct span name)
{
    for (size_t id = 0; id < SETTING_COUNT; id++)
        if (span_equal(span_of(setting_table[id].name), name))
            return &setting_table[id];
    return NULL;
}

static bool add_item(struct settings *settings, struct text_list *list, const char *text,
                     struct error *error)
{
    if (list->count == MOST_LIST_ITEMS)
        return error_set(error, "the list is past the limit of %d items", MOST_LIST_ITEMS);
    *list = settings_append(settings, *list, text);
    return true;
}

static bool add_screen_filter(struct settings *settings, const char *kind, const char *pattern,
                              struct error *error)
{
    struct buffer filter = {0};
    buffer_printf(&filter, "%s:%s", kind, pattern);
    bool added = add_item(settings, &settings->later_filters, buffer_text(&filter), error);
    settings->set_by[SETTING_FILTER] = SET_BY_SCREEN;
    buffer_free(&filter);
    return added;
}

bool settings_set(struct settings *settings, enum setting_id id, const char *text,
                  enum setter setter, struct error *error)
{
    const struct setting *setting = &setting_table[id];
    void *value = (char *)settings + setting->offset;
    bool empties_list = setting->type->is_list && !text[0];
    if (!empties_list &&
        !setting->type->parse(&(struct setting_slot){settings, setting, value}, text, error))
        return false;
    if (setter == SET_BY_SCREEN && setting->type == &setting_type_patterns && !empties_list)
        return add_screen_filter(settings, setting->name, text, error);

    bool replaces = settings->set_by[id] != setter && setter != SET_BY_SCREEN;
    settings->set_by[id] = setter;
    if (!setting->type->is_list)
        return true;
    if (replaces || empties_list)
        *(struct text_list *)value = (struct text_list){0};
    return empties_list || add_item(settings, value, text, error);
}

const void *settings_value(const struct settings *settings, enum setting_id id)
{
    return (const char *)settings + setting_table[id].offset;
}

void settings_visit_values(const struct settings *settings,
                           void (*visit)(void *context, enum setting_id id, struct span value),
                           void *context)
{
    struct buffer text = {0};
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        const struct setting *setting = &setting_table[id];
        if (!settings_has(settings, id) || (setting->flags & ONLY_IN_YAML))
            continue;
        if (setting->type->is_list) {
            const struct text_list *list = settings_value(settings, id);
            for (size_t i = 0; i < list->count; i++)
                visit(context, id, span_of(list->items[i]));
            continue;
        }
        text.size = 0;
        setting->type->describe(setting, settings_value(settings, id), &text);
        if (text.size)
            visit(context, id, buffer_span(&text));
    }
    buffer_free(&text);
}

struct filter *settings_filters(const struct settings *settings, size_t *count)
{
    ARRAY(struct filter) filters = {0};
    for (enum filter_kind kind = 0; kind < FILTER_KIND_COUNT; kind++)
        for (size_t i = 0; i < settings->patterns[kind].count; i++)
            array_push(&filters, (struct filter){kind, settings->patterns[kind].items[i]});
    for (size_t i = 0; i < settings->later_filters.count; i++)
        array_push(&filters, filter_from_text(settings->later_filters.items[i]));
    *count = filters.count;
    return filters.items;
}
