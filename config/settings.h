/* Everything that the user can set, and the one table behind flags, YAML, --help and the manual. */
#pragma once

#include "model/compare/budget.h"
#include "model/converter.h"
#include "model/filter/projection.h"
#include "model/identity/granularity.h"
#include "model/select/selection.h"
#include "model/view/view.h"

enum setting_id {
#define SETTING(id, ...) SETTING_##id,
#include "config/settings.def"
#undef SETTING
    SETTING_COUNT,
};

/* Who set a value. Later ones win. */
enum setter {
    SET_BY_DEFAULT,
    SET_BY_USER_FILE,
    SET_BY_FOLDER_FILE,
    SET_BY_NAMED_FILE,
    SET_BY_FLAG,
    SET_BY_SCREEN
};

enum format {
    FORMAT_TEXT,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_FOLDED,
    FORMAT_TRACEPROF,
    FORMAT_PPROF,
    FORMAT_SVG,
    FORMAT_MARKDOWN,
    FORMAT_COUNT
};
extern const char *const format_names[FORMAT_COUNT];

enum color_mode { COLOR_MODE_AUTO, COLOR_MODE_ALWAYS, COLOR_MODE_NEVER, COLOR_MODE_COUNT };

struct text_list {
    const char *const *items;
    size_t count;
};

struct filter_list {
    const struct filter *items;
    size_t count;
};

struct label_filter_list {
    const struct label_filter *items;
    size_t count;
};

struct budget_list {
    const struct budget *items;
    size_t count;
};

struct keymap {
    const struct binding *items;
    size_t count;
};

struct settings_pool;

/* A plain value: assigning it makes an independent copy, which is all that undo needs. What it
 * points to never changes, and lives in a pool that the copies share. */
struct settings {
    struct settings_pool *pool;
    enum setter set_by[SETTING_COUNT];

    const char *file_of[SET_BY_FLAG]; /* the path of each configuration file that was read */
    struct text_list files;
    size_t old_file_count; /* in a diff, the first this many files are OLD */
    bool diff, vs, print, check, info, list_loaders, dump_config, no_config, help, version;
    const char *config, *output, *loader, *peek, *list, *disasm, *symfs, *unit;

    unsigned view, granularity, sort, recursion, format, color; /* each holds its enum */
    const char *metric, *thread, *zoom, *objdump;
    bool reverse, percent_of_filtered, dedup, merge_threads, inlines, strip;
    uint32_t depth, top, repeat_threshold, jobs, slices;
    struct time_range times[SIDE_COUNT];
    struct label_filter_list labels[SIDE_COUNT];
    struct text_list group_by, columns;
    struct text_list patterns[FILTER_KIND_COUNT];
    struct filter_list later_filters; /* in the order given */
    struct thresholds thresholds;
    amount period;
    struct normalize normalize;
    struct limit max_increase;
    struct budget_list budgets;
    struct text_list binaries, source_dirs, source_maps, renames;
    struct converter_list converters;
    struct keymap keys;        /* see config/keys.h */
    const char *const *colors; /* see config/colors.h */
};

struct setting;
struct document_node;

/* Where a value goes. */
struct setting_slot {
    struct settings *settings;
    const struct setting *setting;
    void *value; /* its member of the settings */
};

/* How one kind of value is read and written. */
struct setting_type {
    /* From the command line, the screen or a YAML scalar. A failure need not name the setting. */
    bool (*parse)(const struct setting_slot *slot, const char *text, struct error *error);
    /* Appends a text that `parse` reads back. */
    void (*describe)(const struct setting *setting, const void *value, struct buffer *out);

    /* For a section that only YAML can hold, in place of those two. `read` gives its own errors a
     * position. `dump` appends what follows "NAME:", to the end of its last line. */
    bool (*read)(struct settings *settings, const struct document_node *node, struct error *error);
    void (*dump)(const struct settings *settings, struct buffer *out);

    /* Not 0 for a list, such as a text_list. Then `parse` and `describe` are of one item. */
    size_t item_size;
    bool has_commas; /* its text is several words, which YAML may give as a list */
};

enum setting_flag {
    ONLY_A_FLAG = 1 << 0,
    ONLY_IN_YAML = 1 << 1,
    NEVER_FROM_FOLDER = 1 << 2, /* a checked-out folder must not run programs */
    NEGATABLE = 1 << 3,         /* a switch that also has --no-NAME */
    AT_START_ONLY = 1 << 4,     /* changing it on the screen would do nothing */
    SHAPES_VERDICTS = 1 << 5,   /* the gate lists it after its verdicts */
    AT_LOAD = 1 << 6,           /* changing it on the screen reads the files again */
};

struct setting {
    const char *name;
    const char *argument; /* as --help calls it; NULL for a switch */
    const struct setting_type *type;
    size_t offset;
    const char *group, *help;
    unsigned flags;
    char letter;           /* of a short option */
    const char *threshold; /* its second name in YAML, under `thresholds` */
    const char *const *choices;
    unsigned choice_count;
};

extern const struct setting setting_table[SETTING_COUNT];

/* The defaults. settings_free() ends this value and every copy of it. */
struct settings settings_new(void);
void settings_free(struct settings *settings);

/* Zeroed memory, and a copy of a text, that last as long as the pool. */
void *settings_allocate(struct settings *settings, size_t count, size_t size);
const char *settings_keep(struct settings *settings, struct span text);

/* Returns the list with a copy of the text added. */
struct text_list settings_append(struct settings *settings, struct text_list list,
                                 const char *text);

/* NULL if there is none. */
const struct setting *setting_named(struct span name);

/* Sets a value, or adds to a list: the first item from a new setter replaces those before, and an
 * empty one only does that. Filters made on the screen go to the end, in the order made. */
bool settings_set(struct settings *settings, enum setting_id id, const char *text,
                  enum setter setter, struct error *error);

/* The number of items of a list, and the text of one, which is appended. */
size_t settings_item_count(const struct settings *settings, enum setting_id id);
void settings_describe_item(const struct settings *settings, enum setting_id id, size_t index,
                            struct buffer *out);

/* Visits what has been set and has a value, as text that sets it again; a list item by item. */
void settings_visit_values(const struct settings *settings,
                           void (*visit)(void *context, enum setting_id id, struct span value),
                           void *context);

/* The filters in the order in which they apply. The caller frees the array, not the patterns. */
struct filter *settings_filters(const struct settings *settings, size_t *count);

static inline bool setting_is_list(const struct setting *setting)
{
    return setting->type->item_size > 0;
}

static inline bool settings_has(const struct settings *settings, enum setting_id id)
{
    return settings->set_by[id] != SET_BY_DEFAULT;
}

/* Whether it was asked for in this run, and so must apply, unlike a default from a file. */
static inline bool settings_demands(const struct settings *settings, enum setting_id id)
{
    return settings->set_by[id] >= SET_BY_FLAG;
}

static inline bool settings_ask_for_gate(const struct settings *settings)
{
    return settings->check || settings->max_increase.is_set;
}
