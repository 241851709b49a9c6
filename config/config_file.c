#include "config/config_file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#include "config/document.h"
#include "model/base/limits.h"

#define THRESHOLDS_KEY "thresholds"

static bool apply_words(struct settings *settings, enum setting_id id,
                        const struct document_node *value, enum setter setter, struct error *error)
{
    const char *name = setting_table[id].name;
    struct buffer text = {0};
    bool applied = true;
    for (size_t i = 0; i < document_item_count(value) && applied; i++) {
        applied = document_expect(document_item(value, i), DOCUMENT_SCALAR, name, error);
        buffer_printf(&text, "%s%s", i ? "," : "", applied ? document_item(value, i)->text : "");
    }
    applied = applied && (settings_set(settings, id, buffer_text(&text), setter, error) ||
                          document_blame(value, name, error));
    buffer_free(&text);
    return applied;
}

static bool apply_setting(struct settings *settings, enum setting_id id,
                          const struct document_node *key, const struct document_node *value,
                          enum setter setter, struct error *error)
{
    const struct setting *setting = &setting_table[id];
    if ((setting->flags & NEVER_FROM_FOLDER) && setter == SET_BY_FOLDER_FILE)
        return error_at(error, key->position,
                        "'%s' is not allowed here, because a folder's file must not run programs: "
                        "move it to ~/.config/ncprof/config.yaml",
                        key->text);
    if (setting->type->read) {
        settings->set_by[id] = setter;
        return setting->type->read(settings, value, error);
    }
    if (setting->type->has_commas)
        return apply_words(settings, id, value, setter, error);
    if (setting_is_list(setting))
        settings_set(settings, id, "", setter, error);
    for (size_t i = 0; i < (setting_is_list(setting) ? document_item_count(value) : 1); i++) {
        const struct document_node *item =
            setting_is_list(setting) ? document_item(value, i) : value;
        if (!document_expect(item, DOCUMENT_SCALAR, key->text, error))
            return false;
        if (!settings_set(settings, id, item->text, setter, error))
            return document_blame(item, key->text, error);
    }
    return true;
}

static bool apply_thresholds(struct settings *settings, const struct document_node *map,
                             enum setter setter, struct error *error)
{
    const char *names[SETTING_COUNT];
    for (size_t id = 0; id < SETTING_COUNT; id++)
        names[id] = setting_table[id].threshold;
    if (!document_expect(map, DOCUMENT_MAP, THRESHOLDS_KEY, error))
        return false;
    /* Keys come first, because "{time: 1,5ms}" is better explained by its key than its value. */
    for (int values_too = 0; values_too < 2; values_too++) {
        for (size_t i = 0; i < map->children.count; i += 2) {
            const struct document_node *key = map->children.items[i];
            unsigned id;
            if (!document_choose_key(key, names, SETTING_COUNT, &id, error) ||
                (values_too &&
                 !apply_setting(settings, id, key, map->children.items[i + 1], setter, error)))
                return false;
        }
    }
    return true;
}

static bool apply_root(struct settings *settings, const struct document_node *map,
                       enum setter setter, struct error *error)
{
    const char *names[SETTING_COUNT + 1] = {[SETTING_COUNT] = THRESHOLDS_KEY};
    for (size_t id = 0; id < SETTING_COUNT; id++)
        names[id] = setting_table[id].flags & ONLY_A_FLAG ? NULL : setting_table[id].name;
    bool applied = document_expect(map, DOCUMENT_MAP, "the configuration", error);
    for (size_t i = 0; applied && i < map->children.count; i += 2) {
        const struct document_node *key = map->children.items[i],
                                   *value = map->children.items[i + 1];
        const struct setting *setting = setting_named(span_of(key->text));
        if (setting && (setting->flags & ONLY_A_FLAG))
            return error_at(error, key->position, "'%s' can only be given on the command line",
                            key->text);
        unsigned id;
        applied = document_choose_key(key, names, ARRAY_LEN(names), &id, error) &&
                  (id == SETTING_COUNT ? apply_thresholds(settings, value, setter, error)
                                       : apply_setting(settings, id, key, value, setter, error));
    }
    return applied;
}

bool config_apply(struct settings *settings, struct span yaml, enum setter setter,
                  struct error *error)
{
    if (yaml.size > LIMIT_CONFIG_BYTES)
        return error_set(error, "the configuration is past the limit of 1 MiB");
    struct document document;
    bool applied = document_parse(yaml, &document, error) &&
                   (!document.root || apply_root(settings, document.root, setter, error));
    document_free(&document);
    return applied;
}

static bool read_file(struct settings *settings, const char *path, enum setter setter,
                      struct error *error)
{
    /* A file that nobody asked for must not be able to hang the program, as a FIFO would. */
    struct stat status;
    if (setter != SET_BY_NAMED_FILE && (stat(path, &status) != 0 || !S_ISREG(status.st_mode)))
        return true;
    settings->file_of[setter] = settings_keep(settings, span_of(path));
    FILE *file = fopen(path, "re");
    char *bytes = xmalloc(LIMIT_CONFIG_BYTES + 1, 1);
    size_t size = file ? fread(bytes, 1, LIMIT_CONFIG_BYTES + 1, file) : 0;
    bool applied = !file || ferror(file)
                       ? error_set(error, "%s", strerror(errno))
                       : config_apply(settings, (struct span){bytes, size}, setter, error);
    free(bytes);
    if (file)
        fclose(file);
    return applied || error_in_file(error, path);
}

static bool read_user_file(struct settings *settings, struct error *error)
{
    const char *config_home = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    struct buffer path = {0};
    if (config_home && config_home[0] == '/')
        buffer_printf(&path, "%s/ncprof/config.yaml", config_home);
    else if (home && home[0])
        buffer_printf(&path, "%s/.config/ncprof/config.yaml", home);
    bool applied = !path.size || read_file(settings, buffer_text(&path), SET_BY_USER_FILE, error);
    buffer_free(&path);
    return applied;
}

bool config_read_files(struct settings *settings, bool skip_usual, const char *named,
                       struct error *error)
{
    if (!skip_usual && !(read_user_file(settings, error) &&
                         read_file(settings, FOLDER_FILE_NAME, SET_BY_FOLDER_FILE, error)))
        return false;
    return !named || read_file(settings, named, SET_BY_NAMED_FILE, error);
}

static void dump_value(const struct settings *settings, enum setting_id id, struct buffer *out)
{
    const struct setting *setting = &setting_table[id];
    if (setting->type->dump) {
        setting->type->dump(settings, out);
        return;
    }
    struct buffer text = {0};
    buffer_add_text(out, setting_is_list(setting) ? " [" : " ");
    for (size_t i = 0; i < settings_item_count(settings, id); i++) {
        text.size = 0;
        settings_describe_item(settings, id, i, &text);
        buffer_add_text(out, i ? ", " : "");
        document_add_scalar(out, buffer_span(&text));
    }
    buffer_add_text(out, setting_is_list(setting) ? "]\n" : "\n");
    buffer_free(&text);
}

/* These defaults depend on the run, and writing a value would fix them. */
static bool default_varies(enum setting_id id)
{
    return id == SETTING_MERGE_THREADS || id == SETTING_TIME_THRESHOLD ||
           id == SETTING_PERCENT_THRESHOLD;
}

static void dump(const struct settings *settings, bool only_changes, unsigned left_out,
                 struct buffer *out)
{
    bool in_thresholds = false;
    for (enum setting_id id = 0; id < SETTING_COUNT; id++) {
        const struct setting *setting = &setting_table[id];
        if ((setting->flags & left_out) || (only_changes && !settings_has(settings, id)))
            continue;
        if (setting->threshold && !in_thresholds)
            buffer_add_text(out, THRESHOLDS_KEY ":\n");
        in_thresholds = setting->threshold != NULL;
        buffer_printf(out, "%s%s%s:", in_thresholds ? "  " : "",
                      default_varies(id) && !settings_has(settings, id) ? "# " : "",
                      in_thresholds ? setting->threshold : setting->name);
        dump_value(settings, id, out);
    }
}

void config_dump(const struct settings *settings, struct buffer *out)
{
    dump(settings, false, ONLY_A_FLAG, out);
}

void config_dump_changes(const struct settings *settings, bool is_for_folder, struct buffer *out)
{
    dump(settings, true, ONLY_A_FLAG | (is_for_folder ? NEVER_FROM_FOLDER : 0), out);
}
