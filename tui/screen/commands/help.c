/* The list of keys, made from the action table and the bindings in force. */
#include "model/base/text.h"
#include "tui/screen/commands/commands.h"

enum { KEYS_WIDTH = 19 };

static void add_entry(struct page *page, struct span keys, const char *help)
{
    struct buffer lead = {0};
    buffer_add_text(&lead, "  ");
    buffer_add(&lead, keys);
    buffer_repeat(&lead, ' ', KEYS_WIDTH - MIN(text_width(buffer_span(&lead)), KEYS_WIDTH - 1));
    page_add_wrapped(page, ROLE_ACCENT, buffer_span(&lead), ROLE_TEXT, span_of(help));
    buffer_free(&lead);
}

static void add_group(struct page *page, const char *name)
{
    if (page->lines.count)
        page_add(page, ROLE_TEXT, SPAN(""), ROLE_TEXT, SPAN(""));
    page_add(page, ROLE_TEXT, SPAN(" "), ROLE_TITLE, span_of(name));
}

static void add_action(struct page *page, struct keymap keymap, enum action action,
                       const char *help)
{
    struct buffer keys = {0};
    keymap_add_names(&keys, keymap, action, SIZE_MAX);
    add_entry(page, keys.size ? buffer_span(&keys) : SPAN("(no key)"), help);
    buffer_free(&keys);
}

static void add_first_steps(struct page *page, struct keymap keymap)
{
    add_group(page, "First steps");
    add_action(page, keymap, ACTION_FLAT, "which functions cost most?");
    add_action(page, keymap, ACTION_CALLERS, "who calls this function?");
    add_action(page, keymap, ACTION_SOURCE, "which line is it?");
    add_action(page, keymap, ACTION_COMPARE, "what has changed? Or run: ncprof --diff OLD NEW");
    add_action(page, keymap, ACTION_SAVE, "keep these settings, in ./.ncprof.yaml or");
    add_entry(page, SPAN(""), "~/.config/ncprof/config.yaml");
}

void show_help(struct browser *browser)
{
    struct page *page = page_new(ACTION_HELP, "Keys");
    add_first_steps(page, browser->keymap);
    for (enum action action = 0; action < ACTION_COUNT; action++) {
        const struct action_info *info = &action_table[action];
        if (!action || strcmp(info->group, info[-1].group) != 0)
            add_group(page, info->group);
        add_action(page, browser->keymap, action, info->help);
    }
    add_group(page, "Mouse");
    add_entry(page, SPAN("click"), "select a row, box or view; on a title, sort by it");
    add_entry(page, SPAN("click again"), "open or close the row; zoom into the box");
    add_entry(page, SPAN("wheel"), "scroll");
    add_group(page, "Marks");
    add_entry(page, SPAN("*"),
              "hot: self cost is over half the row's total, and at least 1% of the profile");
    add_entry(page, SPAN("~"), "in a diff, a change that chance could explain");
    add_entry(page, SPAN("<"), "the total is an upper bound, because of a cycle of calls");
    browser_overlay(browser, &page->overlay);
}
