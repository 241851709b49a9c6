/* What keys do beyond the pane that has the focus. config/actions.def describes each. */
#pragma once

#include "tui/screen/browser.h"

typedef void command(struct browser *browser);

/* Does what the action means in the pane that has the focus, or else anywhere. */
void commands_run(struct browser *browser, enum action action);

/* navigation.c */
command show_callers, toggle_details, next_pane, zoom_in, zoom_out, go_back, close_or_quit;

/* search.c */
command ask_search, next_match, previous_match;

/* Appends the pattern as it was typed, ignoring case if it has no capital. Complains of a bad one.
 */
bool add_typed_pattern(struct browser *browser, struct buffer *out, const char *typed);

/* filters.c */
command ask_filter, show_from_function, ignore_function, prune_function, hide_function, hide_module,
    toggle_dedup, cycle_recursion, cycle_granularity, ask_threshold, ask_count_threshold,
    clear_filters;

/* range.c */
command narrow_range, widen_range, move_range_earlier, move_range_later, start_range_here,
    end_range_here, leave_range, toggle_strip;

/* Both clamp the range to the run. The second also rounds its ends. */
void select_range(struct browser *browser, struct interval range);
void select_rounded_range(struct browser *browser, struct interval range);

/* labels.c */
command keep_label, drop_label, group_by_label, toggle_pin;

/* files.c */
command ask_open, ask_compare, ask_save;

/* history.c */
command browser_undo, browser_redo, browser_reload;

/* columns.c */
command cycle_sort, reverse_sort, toggle_percent_base, toggle_full_names, scroll_names_back,
    scroll_names_on;

/* Sorts by the key, or reverses the order if it does already. */
void sort_by(struct browser *browser, enum sort_key key);

/* menus.c */
command choose_metric, choose_column, choose_thread, choose_scaling;

/* help.c, code.c, option.c and export.c */
command show_help, show_source, show_disassembly, edit_source, ask_option, copy_stack, ask_write;
