#include "tui/screen/commands/commands.h"
#include "tui/screen/panes/code.h"

static command *const commands[ACTION_COUNT] = {
    [ACTION_ZOOM] = zoom_in,
    [ACTION_BACK] = go_back,
    [ACTION_NEXT_PANE] = next_pane,
    [ACTION_CALLERS] = show_callers,
    [ACTION_DETAILS] = toggle_details,
    [ACTION_SOURCE] = show_source,
    [ACTION_DISASSEMBLY] = show_disassembly,
    [ACTION_GRANULARITY] = cycle_granularity,
    [ACTION_SEARCH] = ask_search,
    [ACTION_NEXT_MATCH] = next_match,
    [ACTION_PREVIOUS_MATCH] = previous_match,
    [ACTION_FILTER] = ask_filter,
    [ACTION_SHOW_FROM] = show_from_function,
    [ACTION_IGNORE] = ignore_function,
    [ACTION_PRUNE] = prune_function,
    [ACTION_HIDE] = hide_function,
    [ACTION_HIDE_MODULE] = hide_module,
    [ACTION_DEDUP] = toggle_dedup,
    [ACTION_RECURSION] = cycle_recursion,
    [ACTION_THREADS] = choose_thread,
    [ACTION_THRESHOLD] = ask_threshold,
    [ACTION_COUNT_THRESHOLD] = ask_count_threshold,
    [ACTION_UNDO] = browser_undo,
    [ACTION_REDO] = browser_redo,
    [ACTION_CLEAR_FILTERS] = clear_filters,
    [ACTION_NARROW] = narrow_range,
    [ACTION_WIDEN] = widen_range,
    [ACTION_EARLIER] = move_range_earlier,
    [ACTION_LATER] = move_range_later,
    [ACTION_RANGE_START] = start_range_here,
    [ACTION_RANGE_END] = end_range_here,
    [ACTION_PIN] = toggle_pin,
    [ACTION_GROUP_BY] = group_by_label,
    [ACTION_STRIP] = toggle_strip,
    [ACTION_SORT] = cycle_sort,
    [ACTION_REVERSE] = reverse_sort,
    [ACTION_PERCENT_BASE] = toggle_percent_base,
    [ACTION_METRIC] = choose_metric,
    [ACTION_COLUMN] = choose_column,
    [ACTION_NORMALIZE] = choose_scaling,
    [ACTION_FULL_NAMES] = toggle_full_names,
    [ACTION_NAMES_LEFT] = scroll_names_back,
    [ACTION_NAMES_RIGHT] = scroll_names_on,
    [ACTION_EDIT] = edit_source,
    [ACTION_COPY] = copy_stack,
    [ACTION_WRITE] = ask_write,
    [ACTION_OPEN_FILE] = ask_open,
    [ACTION_COMPARE] = ask_compare,
    [ACTION_SAVE] = ask_save,
    [ACTION_COMMAND] = ask_option,
    [ACTION_RELOAD] = browser_reload,
    [ACTION_HELP] = show_help,
    [ACTION_QUIT] = close_or_quit,
};

/* An action that the overlay does not handle closes it. Returns true if the action has nothing more
 * to do. */
static bool leave_overlay(struct browser *browser, enum action action)
{
    const struct overlay *overlay = browser->overlay;
    const struct code_pane *code = code_pane_of(browser);
    if (!overlay) {
        browser->details_have_focus &= action == ACTION_NEXT_PANE;
        return false;
    }
    if (code && (action == ACTION_WRITE || (action == ACTION_EDIT && code->path)))
        return false;
    bool only_closes = action == overlay->opener || action == ACTION_BACK || action == ACTION_QUIT;
    browser_overlay(browser, NULL);
    return only_closes;
}

void commands_run(struct browser *browser, enum action action)
{
    if (action == ACTION_REDRAW) {
        canvas_forget();
        return;
    }
    if (pane_act(browser, browser_pane(browser), action) || leave_overlay(browser, action))
        return;
    if (action >= ACTION_TOP_DOWN && action <= ACTION_LABELS)
        browser_set(browser, SETTING_VIEW, view_names[action - ACTION_TOP_DOWN]);
    else if (commands[action])
        commands[action](browser);
    else
        pane_act(browser, browser_pane(browser), action);
}
