/* The code of the selected function: on the screen with its costs, or in an editor. */
#include "tui/screen/panes/code.h"

#include <inttypes.h>

#include "model/base/source_file.h"
#include "tui/screen/commands/commands.h"
#include "tui/screen/terminal/terminal.h"

static bool has_source(const struct browser *browser, frame_id frame)
{
    const struct symbols *symbols = browser->scene->shown->symbols;
    struct text_list folders = browser_settings(browser)->source_dirs;
    char *path = source_file_find(symbols_string(symbols, frame_file(symbols, frame)).data,
                                  folders.items, folders.count);
    bool is_found = path;
    free(path);
    return is_found;
}

/* Code that was inlined from a library without source is shown where it was inlined. */
static frame_id frame_with_source(const struct browser *browser)
{
    const struct symbols *symbols = browser->scene->shown->symbols;
    const struct row *selected = browser_row(browser), *row = selected;
    while (view_is_top_down(browser_tree(browser)->view) && row->parent->kind == ROW_FUNCTION &&
           frame_is_inlined(symbols, row->source.frame) && !has_source(browser, row->source.frame))
        row = row->parent;
    return (has_source(browser, row->source.frame) ? row : selected)->source.frame;
}

static struct code_pane *open_code(struct browser *browser, bool is_disassembly)
{
    const struct symbols *symbols = browser->scene->shown->symbols;
    if (!browser_function(browser))
        return NULL;
    frame_id frame = frame_with_source(browser);
    function_id selected = frame_function_id(symbols, frame);
    struct code_spot spot = {function_of_line(symbols, selected), is_disassembly};
    if (symbols->functions.items[spot.function].flags & FUNCTION_GRANULE) {
        browser_say(browser, ROLE_WARNING,
                    "this row is a %s; to see code, set :granularity function",
                    granularity_names[browser_settings(browser)->granularity]);
        return NULL;
    }
    if (spot.function != selected || symbols->sites.items[frame].line) {
        spot.file = is_disassembly ? NO_STRING : frame_file(symbols, frame);
        spot.line = frame_line(symbols, frame);
    }
    return code_pane_new(browser, spot);
}

void show_source(struct browser *browser)
{
    browser_overlay(browser, (struct overlay *)open_code(browser, false));
}

void show_disassembly(struct browser *browser)
{
    browser_overlay(browser, (struct overlay *)open_code(browser, true));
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
                    "the editor '%s' failed; set $VISUAL or $EDITOR to use another", editor);
    buffer_free(&script);
}

void edit_source(struct browser *browser)
{
    struct code_pane *shown = code_pane_of(browser),
                     *code = shown ? shown : open_code(browser, false);
    if (code && code->path)
        run_editor(browser, code->path, code_pane_row(code)->place.line);
    if (code && !shown)
        code->overlay.free(&code->overlay);
}
