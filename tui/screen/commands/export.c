/* Taking what is on the screen elsewhere: to the clipboard, or to a file. */

#include "config/command_line.h"
#include "model/base/text.h"
#include "model/filter/pattern.h"
#include "tui/print/print.h"
#include "tui/screen/commands/commands.h"
#include "tui/screen/panes/code.h"
#include "tui/screen/path_prompt.h"
#include "tui/screen/terminal/terminal.h"
#include "tui/screen/work.h"
#include "tui/table/labels.h"

enum { MOST_COPIED_FRAMES = 1000 };

void copy_stack(struct browser *browser)
{
    const struct view *view = browser_tree(browser)->view;
    const struct symbols *symbols = view->profile->symbols;
    struct stack stack = scene_stack(browser->scene, MOST_COPIED_FRAMES);
    size_t count = stack.frames.count;
    struct buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        frame_id frame = stack.frames.items[view->method->goes_up ? i : count - 1 - i];
        text_add_safe(&text, frame_name(symbols, frame));
        buffer_add_text(&text, "  ");
        label_add_place(&text, symbols, frame, true);
        text.size = span_trim_end(buffer_span(&text)).size;
        buffer_add_text(&text, i + 1 < count ? "\n" : "");
    }
    if (count)
        terminal_copy(buffer_span(&text));
    browser_say(browser, ROLE_TEXT, "sent %s%zu frame%s to the terminal's clipboard",
                count == MOST_COPIED_FRAMES ? "the nearest " : "", count, count == 1 ? "" : "s");
    buffer_free(&text);
    array_free(&stack.frames);
}

/* A setting that is merely inactive on the screen would be an error as a flag, and printing has
 * defaults of its own. */
static void make_flags_match_view(struct settings *settings, const struct view *view)
{
    if (view->time_metric == NO_METRIC)
        settings->thresholds.time = 0;
    if (view->count_metric == NO_METRIC)
        settings->thresholds.count = 0;
    if (!profile_is_diff(view->profile))
        settings->set_by[SETTING_NORMALIZE] = SET_BY_DEFAULT;
    if (!view->profile->origin->has_period)
        settings->set_by[SETTING_PERIOD] = SET_BY_DEFAULT;
    if (settings->sort == SORT_DELTA && !profile_is_diff(view->profile))
        settings->sort = SORT_DEFAULT;
    if (settings->sort == SORT_CALLS && metrics_count(&view->profile->metrics) == NO_METRIC)
        settings->sort = SORT_NAME;
    settings->set_by[SETTING_STRIP] = SET_BY_DEFAULT;
    settings->metric = settings->metric ? view_metric(view)->name : NULL;
    settings->set_by[SETTING_VIEW] = settings->set_by[SETTING_PERCENT_THRESHOLD] = SET_BY_SCREEN;
    if (settings_has(settings, SETTING_DEDUP))
        settings->set_by[SETTING_DEDUP] = SET_BY_SCREEN;
    if (print_format(settings) == FORMAT_TRACEPROF)
        settings->set_by[SETTING_TIME_THRESHOLD] = SET_BY_SCREEN;
}

static struct settings settings_for_file(const struct browser *browser, const char *path)
{
    const struct scene *scene = browser->scene;
    const struct code_pane *code = code_pane_of(browser);
    struct settings settings = scene->spec.settings;
    settings.output = path;
    settings.format = FORMAT_TEXT;
    if (code || scene->spec.subject) {
        struct buffer pattern = {0};
        pattern_add_function(&pattern, scene->shown->symbols,
                             code ? code->spot.function : scene->spec.subject);
        settings_set(&settings,
                     !code                       ? SETTING_PEEK
                     : code->spot.is_disassembly ? SETTING_DISASM
                                                 : SETTING_LIST,
                     buffer_text(&pattern), SET_BY_SCREEN, &(struct error){0});
        buffer_free(&pattern);
        settings.view = code ? VIEW_TOP_DOWN : VIEW_FLAT;
    }
    make_flags_match_view(&settings, scene->trees[scene->focus]->view);
    if (view_methods[settings.view]->is_flame && print_format(&settings) != FORMAT_SVG)
        settings.view = VIEW_TOP_DOWN;
    return settings;
}

static void add_command(struct buffer *out, const struct settings *settings)
{
    /* Converters are the one thing that shapes rows and that no flag can say. */
    buffer_printf(out, "ncprof --print%s", settings->converters.count ? "" : " --no-config");
    if (settings->converters.count && settings->config) {
        buffer_add_text(out, " --config ");
        command_line_add_word(out, span_of(settings->config));
    }
    for (enum setting_id id = SETTING_TIME; settings->converters.count && id <= SETTING_FILTER;
         id++)
        if (settings_has(settings, id) && setting_is_list(&setting_table[id]))
            buffer_printf(out, " --%s ''", setting_table[id].name);
    if (print_format(settings) != FORMAT_TEXT)
        buffer_printf(out, " --format %s", format_names[print_format(settings)]);
    command_line_describe(settings, out);
    command_line_add_files(settings, out);
}

struct writing {
    const struct scene *scene;
    struct settings settings;
    struct buffer command;
    struct error error;
    bool is_written;
};

static void write_file(void *context, struct progress *progress)
{
    struct writing *writing = context;
    struct print_job job = {&writing->settings, writing->scene->recording, NULL,
                            buffer_text(&writing->command), progress};
    writing->is_written = print_profile(&job, &writing->error) == STATUS_OK;
}

static bool write_view(struct browser *browser, const char *path)
{
    struct writing writing = {browser->scene, settings_for_file(browser, path)};
    add_command(&writing.command, &writing.settings);
    work_run("Writing", write_file, &writing);
    if (writing.is_written) {
        browser_say(browser, ROLE_TEXT, "wrote %s: %s", path, buffer_text(&writing.command));
        buffer_printf(&browser->exit_message, "%s\n", buffer_text(&browser->message));
    }
    buffer_free(&writing.command);
    return writing.is_written || browser_complain(browser, &writing.error);
}

static bool accept_path(struct browser *browser, const char *path)
{
    return !path[0] || (path_may_be_written(browser, path) && write_view(browser, path));
}

void ask_write(struct browser *browser)
{
    path_prompt_run(browser, "write to: ",
                    "format by extension: .txt .json .csv .md .svg .folded .pprof .traceprof",
                    accept_path);
}
