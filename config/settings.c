#include "config/settings.h"

#include "config/budgets.h"
#include "config/colors.h"
#include "config/converters.h"
#include "config/keys.h"
#include "config/selections.h"
#include "config/values.h"
#include "model/view/timeline.h"

enum { MOST_LIST_ITEMS = 1000 };

/* Every kind of list is laid out as this one, and is copied into it to be handled. */
struct any_list {
    const char *items;
    size_t count;
};

struct settings_pool {
    ARRAY(void *) blocks;
};

const char *const format_names[FORMAT_COUNT] = {"text",      "json",  "csv", "folded",
                                                "traceprof", "pprof", "svg", "markdown"};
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
    return (struct settings){.pool = xcalloc(1, sizeof(struct settings_pool)),
                             .dedup = true,
                             .inlines = true,
                             .strip = true,
                             .repeat_threshold = 2,
                             .slices = DEFAULT_SLICES};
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

static const void *settings_value(const struct settings *settings, enum setting_id id)
{
    return (const char *)settings + setting_table[id].offset;
}

static struct any_list list_of(const struct settings *settings, enum setting_id id)
{
    struct any_list list;
    memcpy(&list, settings_value(settings, id), sizeof list);
    return list;
}

static void store_list(struct settings *settings, enum setting_id id, struct any_list list)
{
    memcpy((char *)settings + setting_table[id].offset, &list, sizeof list);
}

static bool add_item(struct settings *settings, enum setting_id id, const void *item,
                     struct error *error)
{
    struct any_list list = list_of(settings, id);
    size_t size = setting_table[id].type->item_size;
    if (list.count == MOST_LIST_ITEMS)
        return error_set(error, "the list is past the limit of %d items", MOST_LIST_ITEMS);
    char *items = settings_allocate(settings, list.count + 1, size);
    if (list.count)
        memcpy(items, list.items, list.count * size);
    memcpy(items + list.count * size, item, size);
    store_list(settings, id, (struct any_list){items, list.count + 1});
    return true;
}

static bool set_list(struct settings *settings, enum setting_id id, const char *text,
                     enum setter setter, struct error *error)
{
    const struct setting *setting = &setting_table[id];
    void *item = settings_allocate(settings, 1, setting->type->item_size);
    if (text[0] &&
        !setting->type->parse(&(struct setting_slot){settings, setting, item}, text, error))
        return false;
    if (setter == SET_BY_SCREEN && setting->type == &setting_type_patterns && text[0]) {
        settings->set_by[SETTING_FILTER] = setter;
        return add_item(
            settings, SETTING_FILTER,
            &(struct filter){(enum filter_kind)(id - SETTING_FOCUS), *(const char **)item}, error);
    }
    if (!text[0] || (settings->set_by[id] != setter && setter != SET_BY_SCREEN))
        store_list(settings, id, (struct any_list){0});
    settings->set_by[id] = setter;
    return !text[0] || add_item(settings, id, item, error);
}

bool settings_set(struct settings *settings, enum setting_id id, const char *text,
                  enum setter setter, struct error *error)
{
    const struct setting *setting = &setting_table[id];
    if (setting_is_list(setting))
        return set_list(settings, id, text, setter, error);
    if (!setting->type->parse(
            &(struct setting_slot){settings, setting, (char *)settings + setting->offset}, text,
            error))
        return false;
    settings->set_by[id] = setter;
    return true;
}

size_t settings_item_count(const struct settings *settings, enum setting_id id)
{
    return setting_is_list(&setting_table[id]) ? list_of(settings, id).count : 1;
}

void settings_describe_item(const struct settings *settings, enum setting_id id, size_t index,
                            struct buffer *out)
{
    const struct setting *setting = &setting_table[id];
    setting->type->describe(setting,
                            setting_is_list(setting)
                                ? list_of(settings, id).items + index * setting->type->item_size
                                : settings_value(settings, id),
                            out);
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
        for (size_t i = 0; i < settings_item_count(settings, id); i++) {
            text.size = 0;
            settings_describe_item(settings, id, i, &text);
            if (text.size)
                visit(context, id, buffer_span(&text));
        }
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
        array_push(&filters, settings->later_filters.items[i]);
    *count = filters.count;
    return filters.items;
}
