/* The source of the selected function: on the screen with its costs, or in an editor. */
#include <inttypes.h>

#include "model/base/text.h"
#include "model/filter/zoom.h"
#include "model/line_costs.h"
#include "model/view/values.h"
#include "tui/screen/commands/commands.h"
#include "tui/screen/source_file.h"
#include "tui/screen/terminal/terminal.h"
#include "tui/screen/work.h"
#include "tui/session.h"

enum { TAB_WIDTH = 4, COST_WIDTH = 9, SHARE_WIDTH = 6 };

struct source {
    const struct scene *scene;
    const struct view *view;
    function_id function;
    struct span recorded; /* the file, as the profile names it */
    char *path;           /* where it was found, or NULL */
    uint32_t line;        /* where to start */
    struct line_costs costs;
    struct page *page;
    struct error error;
};

/* Dedup merges the lines of a function, so they are counted in a tree made without it. */
static void count_lines(void *context, struct progress *progress)
{
    struct source *source = context;
    const struct scene *scene = source->scene;
    metric_id metric = source->view->options.metric;
    struct settings settings = scene->spec.settings;
    if (!settings.dedup) {
        source->costs = line_costs_new(scene->shown, metric, source->function, NULL);
        return;
    }
    settings.dedup = false;
    struct profile *split =
        session_filter(&settings, scene->selected, progress, NULL, &source->error);
    if (!split)
        return;
    bool *within = scene->zoomed ? zoom_covers(scene->filtered, scene->zoomed, split) : NULL;
    source->costs = line_costs_new(split, metric, source->function, within);
    free(within);
    profile_release(split);
}

static void source_close(struct source *source)
{
    line_costs_free(&source->costs);
    free(source->path);
}

/* Says why if it fails. Either way the caller closes the source. */
static bool source_open(struct browser *browser, struct source *source)
{
    const struct symbols *symbols = browser->scene->shown->symbols;
    *source =
        (struct source){browser->scene, browser_tree(browser)->view, browser_function(browser)};
    if (!source->function)
        return false;
    source->recorded = symbols_function_spec(symbols, source->function).file;
    source->path = source_file_find(source->recorded.data, browser_settings(browser)->source_dirs);
    work_run("Counting", count_lines, source);
    if (error_is_set(&source->error))
        return browser_complain(browser, &source->error);
    uint32_t site = symbols->sites.items[browser_row(browser)->source.frame].line;
    source->line = site ? site : source->costs.hottest;
    if (source->path)
        return true;
    if (source->recorded.size)
        browser_say(browser, ROLE_WARNING, "cannot find %s; :source-dir DIR says where to look",
                    source->recorded.data);
    else
        browser_say(browser, ROLE_WARNING, "the profile names no source file for this function");
    return source->costs.lines.count > 0;
}

static void add_cost(struct buffer *lead, const struct view *view, int64_t stored)
{
    struct buffer text = {0};
    if (stored)
        metric_add_compact(&text, view_metric(view), view_amount(view, stored, SIDE_NEW));
    buffer_printf(lead, "%*s", COST_WIDTH, buffer_text(&text));
    buffer_free(&text);
}

static void expand_tabs(struct buffer *out, struct span text)
{
    for (size_t column = 0; text.size;) {
        bool has_tab = span_find(text, '\t');
        struct span part = span_take_until(&text, '\t');
        buffer_add(out, part);
        column += text_width(part);
        size_t spaces = has_tab ? TAB_WIDTH - column % TAB_WIDTH : 0;
        buffer_repeat(out, ' ', spaces);
        column += spaces;
    }
}

static void add_line(struct source *source, struct line_cost line, struct span text)
{
    const struct view *view = source->view;
    struct page *page = source->page;
    bool has_cost = line.cost.total || line.cost.self;
    struct buffer lead = {0}, expanded = {0};
    add_cost(&lead, view, line.cost.total);
    if (has_cost)
        buffer_printf(
            &lead, "%*.1f", SHARE_WIDTH,
            (double)view_percent(view, view_amount(view, line.cost.total, SIDE_NEW), SIDE_NEW));
    else
        buffer_repeat(&lead, ' ', SHARE_WIDTH);
    add_cost(&lead, view, line.cost.self);
    buffer_printf(&lead, "%6" PRIu32 "  ", line.line);
    expand_tabs(&expanded, span_trim_end(text));
    if (line.line == source->costs.hottest)
        page->hottest = page->lines.count;
    bool is_hot = row_is_hot(view, &(struct row){.kind = ROW_FUNCTION, .cost = {line.cost}});
    struct page_line *added =
        page_add(page,
                 is_hot     ? ROLE_HOT
                 : has_cost ? ROLE_TEXT
                            : ROLE_FAINT,
                 buffer_span(&lead), has_cost ? ROLE_TITLE : ROLE_TEXT, buffer_span(&expanded));
    added->number = line.line;
    added->has_cost = has_cost;
    buffer_free(&lead);
    buffer_free(&expanded);
}

/* Cost past the end of the text is listed too: the file may have changed since it was profiled. */
static void add_lines(struct source *source, struct span text)
{
    span_take_prefix(&text, UTF8_MARK);
    size_t next = 0;
    const struct line_costs *costs = &source->costs;
    for (uint32_t number = 1; text.size; number++) {
        bool has_cost = next < costs->lines.count && costs->lines.items[next].line == number;
        add_line(source, has_cost ? costs->lines.items[next++] : (struct line_cost){number},
                 span_take_until(&text, '\n'));
    }
    for (; next < costs->lines.count; next++)
        add_line(source, costs->lines.items[next],
                 source->path ? SPAN("(past the end: has the file changed?)") : SPAN(""));
}

static struct page *titled_page(const struct source *source)
{
    const struct scene *scene = source->scene;
    struct buffer title = {0};
    buffer_printf(&title, "%*s%*s%*s  Line  %s", COST_WIDTH - 2, "Total", SHARE_WIDTH, "%",
                  COST_WIDTH, "Self", span_base_name(source->recorded).data);
    buffer_add_text(&title, source->costs.has_sites ? "" : ", by function only");
    buffer_add_text(&title, scene->shown->origin->estimate ? ", estimate" : "");
    buffer_add_text(&title, profile_is_diff(scene->shown) ? ", NEW only" : "");
    struct page *page = page_new(ACTION_SOURCE, buffer_text(&title));
    page->path = xstrdup(source->path);
    buffer_free(&title);
    return page;
}

static void mention_unplaced(struct browser *browser, const struct source *source)
{
    struct buffer cost = {0};
    metric_add_readable(&cost, view_metric(source->view),
                        view_amount(source->view, source->costs.unplaced, SIDE_NEW));
    browser_say(browser, ROLE_WARNING, "%s of this function's self cost has no line in this file",
                buffer_text(&cost));
    buffer_free(&cost);
}

static void show_lines(struct browser *browser, struct source *source, struct span text)
{
    struct page *page = source->page = titled_page(source);
    add_lines(source, text);
    if (!page->lines.count)
        add_line(source, (struct line_cost){1}, SPAN(""));
    size_t start = 0;
    while (start + 1 < page->lines.count && page->lines.items[start].number < source->line)
        start++;
    page_start_at(page, start);
    browser_overlay(browser, page);
    if (source->costs.unplaced && source->path)
        mention_unplaced(browser, source);
}

void show_source(struct browser *browser)
{
    struct source source;
    struct buffer text = {0};
    if (source_open(browser, &source)) {
        if (!source.path || source_file_read(source.path, &text, &source.error))
            show_lines(browser, &source, buffer_span(&text));
        else
            browser_complain(browser, &source.error);
    }
    buffer_free(&text);
    source_close(&source);
}

/* A shell splits the user's own setting, as git does. The path is only ever an argument. */
static void run_editor(struct browser *browser, const char *path, uint32_t line)
{
    const char *visual = span_of(getenv("VISUAL")).data, *plain = span_of(getenv("EDITOR")).data;
    const char *editor = visual[0] ? visual : plain[0] ? plain : "vi";
    struct buffer script = {0};
    buffer_printf(&script, "%s +%" PRIu32 " \"$1\"", editor, MAX(line, 1));
    int status =
        terminal_run((const char *[]){"/bin/sh", "-c", buffer_text(&script), "sh", path, NULL});
    if (status != 0)
        browser_say(browser, ROLE_WARNING,
                    "the editor '%s' failed; $VISUAL or $EDITOR names another", editor);
    buffer_free(&script);
}

void edit_source(struct browser *browser)
{
    const struct page *page = browser->overlay;
    if (page) {
        run_editor(browser, page->path, ((const struct page_line *)page->pane.selected)->number);
        return;
    }
    struct source source;
    if (source_open(browser, &source) && source.path)
        run_editor(browser, source.path, source.line);
    source_close(&source);
}
