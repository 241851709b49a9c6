/* Opening another profile, comparing with one, and saving the settings. */
#include "config/config_file.h"
#include "tui/print/print.h"
#include "tui/screen/commands/commands.h"
#include "tui/screen/path_prompt.h"

/* Turns the settings into defaults, so that those which do not suit the new files are inactive. */
static struct settings for_other_files(const struct browser *browser)
{
    struct settings settings = *browser_settings(browser);
    for (enum setting_id id = 0; id < SETTING_COUNT; id++)
        if (id != SETTING_VIEW)
            settings.set_by[id] = MIN(settings.set_by[id], SET_BY_NAMED_FILE);
    settings.zoom = settings.loader = NULL;
    settings.times[SIDE_OLD] = (struct time_range){0};
    settings.labels[SIDE_OLD] = (struct label_filter_list){0};
    settings.files = (struct text_list){0};
    return settings;
}

static bool open_path(struct browser *browser, const char *path)
{
    if (!path[0])
        return true;
    struct settings settings = for_other_files(browser);
    settings.files = settings_append(&settings, settings.files, path);
    settings.diff = settings.vs = false;
    settings.set_by[SETTING_DIFF] = settings.set_by[SETTING_VS] = SET_BY_DEFAULT;
    settings.old_file_count = 0;
    settings.thread = settings.unit = NULL;
    settings.times[SIDE_NEW] = (struct time_range){0};
    if (view_methods[settings.view]->splits_samples)
        settings.view = VIEW_TOP_DOWN;
    return browser_change(browser, &settings);
}

void ask_open(struct browser *browser)
{
    path_prompt_run(browser, "open: ", "another profile, in place of this one; Tab completes",
                    open_path);
}

/* The path becomes OLD. The open files, or the NEW side of an open diff, become NEW. */
static bool compare_with_path(struct browser *browser, const char *path)
{
    if (!path[0])
        return true;
    const struct settings *now = browser_settings(browser);
    struct settings settings = for_other_files(browser);
    settings.files = settings_append(&settings, settings.files, path);
    for (size_t i = now->old_file_count; i < now->files.count; i++)
        settings.files = settings_append(&settings, settings.files, now->files.items[i]);
    settings.diff = true;
    settings.set_by[SETTING_DIFF] = SET_BY_SCREEN;
    settings.vs = settings.files.count > SIDE_COUNT;
    settings.old_file_count = 1;
    return browser_change(browser, &settings);
}

void ask_compare(struct browser *browser)
{
    path_prompt_run(browser, "compare with: ", "an earlier profile, as OLD; Tab completes",
                    compare_with_path);
}

static bool save_to_path(struct browser *browser, const char *typed)
{
    struct settings settings = *browser_settings(browser);
    const char *path = settings.output = typed[0] ? typed : FOLDER_FILE_NAME;
    if (!path_may_be_written(browser, path))
        return false;
    memset(settings.file_of, 0, sizeof settings.file_of); /* those may be replaced */
    struct error error = {0};
    struct output output;
    if (!print_check_output(&settings, &error) || !output_open(&output, path, &error))
        return browser_complain(browser, &error);
    config_dump_changes(
        &settings, span_equal(span_base_name(span_of(path)), SPAN(FOLDER_FILE_NAME)), &output.text);
    if (!output_commit(&output, &error))
        return browser_complain(browser, &error);
    browser_say(browser, ROLE_TEXT, "saved the settings to %s", path);
    return true;
}

void ask_save(struct browser *browser)
{
    path_prompt_run(browser, "save settings to [" FOLDER_FILE_NAME "]: ",
                    ".ncprof.yaml applies in this folder, ~/.config/ncprof/config.yaml everywhere",
                    save_to_path);
}
