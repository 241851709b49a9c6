#include <stdio.h>

#include "config/actions.h"
#include "config/colors.h"
#include "config/help.h"
#include "docs/generate/parts.h"
#include "loaders/registry.h"

static void put_roff(const char *text)
{
    for (; *text; text++) {
        const char *escape = *text == '\\'   ? "\\e"
                             : *text == '-'  ? "\\-"
                             : *text == '\'' ? "\\(aq"
                                             : NULL;
        if (escape)
            fputs(escape, stdout);
        else
            putchar(*text);
    }
}

/* `aside` may be NULL. The leading \& keeps a dot from being read as a request. */
static void put_item(const char *term, const char *aside, const char *description)
{
    fputs(".TP\n\\fB", stdout);
    put_roff(term);
    fputs(aside ? "\\fR (" : "\\fR", stdout);
    put_roff(aside ? aside : "");
    fputs(aside ? ")\n\\&" : "\n\\&", stdout);
    put_roff(description);
    putchar('\n');
}

static void enter_group(const char **current, const char *group)
{
    if (strcmp(*current, group) != 0)
        printf(".SS %s\n", group);
    *current = group;
}

static void put_settings(bool as_yaml)
{
    const char *group = "";
    for (const struct setting *setting = setting_table; setting < setting_table + SETTING_COUNT;
         setting++) {
        if (setting->flags & (as_yaml ? ONLY_A_FLAG : ONLY_IN_YAML))
            continue;
        struct buffer term = {0}, alias = {0}, description = {0};
        if (as_yaml)
            buffer_printf(&term, "%s: %s", setting->name,
                          setting->argument     ? setting->argument
                          : setting->type->read ? "..."
                                                : "true|false");
        else
            help_add_synopsis(&term, setting);
        if (as_yaml && setting->threshold)
            buffer_printf(&alias, "or %s, under thresholds", setting->threshold);
        help_add_description(&description, setting);
        enter_group(&group, setting->group);
        put_item(buffer_text(&term), alias.data, buffer_text(&description));
        buffer_free(&term);
        buffer_free(&alias);
        buffer_free(&description);
    }
}

void manual_options(void)
{
    put_settings(false);
}

void manual_settings(void)
{
    put_settings(true);
}

void manual_formats(void)
{
    for (size_t i = 0; i < loader_count; i++)
        if (loaders[i]->summary)
            put_item(loaders[i]->name, NULL, loaders[i]->summary);
}

void manual_keys(void)
{
    const char *group = "";
    for (const struct action_info *action = action_table; action < action_table + ACTION_COUNT;
         action++) {
        enter_group(&group, action->group);
        put_item(action->keys, action->name, action->help);
    }
}

void manual_colors(void)
{
    for (const struct role_info *role = role_table; role < role_table + ROLE_COUNT; role++)
        put_item(role->name, role->style, role->help);
}
