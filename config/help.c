#include "config/help.h"

enum { DESCRIPTION_COLUMN = 28, WIDTH = 80 };

void help_add_synopsis(struct buffer *out, const struct setting *setting)
{
    if (setting->letter)
        buffer_printf(out, "-%c, ", setting->letter);
    buffer_printf(out, "--%s%s", setting->flags & NEGATABLE ? "[no-]" : "", setting->name);
    if (setting->argument)
        buffer_printf(out, " %s", setting->argument);
}

void help_add_description(struct buffer *out, const struct setting *setting)
{
    buffer_add_text(out, setting->help);
    for (unsigned i = 0; i < setting->choice_count; i++)
        buffer_printf(out, "%s%s", i ? ", " : ": ", setting->choices[i]);
}

static void add_entry(struct buffer *out, const struct setting *setting)
{
    size_t line_start = out->size;
    buffer_add_text(out, "  ");
    help_add_synopsis(out, setting);
    struct buffer description = {0};
    help_add_description(&description, setting);
    for (struct span rest = buffer_span(&description); rest.size;) {
        struct span word = span_take_word(&rest);
        if (out->size - line_start + word.size >= WIDTH) {
            buffer_add_char(out, '\n');
            line_start = out->size;
        }
        size_t column = out->size - line_start;
        buffer_repeat(out, ' ', column < DESCRIPTION_COLUMN ? DESCRIPTION_COLUMN - column : 1);
        buffer_add(out, word);
    }
    buffer_add_char(out, '\n');
    buffer_free(&description);
}

void help_write(struct buffer *out)
{
    buffer_add_text(
        out, "Usage: ncprof [OPTION]... [FILE]...\n"
             "       ncprof [OPTION]... --diff OLD NEW\n"
             "       ncprof [OPTION]... --diff OLD... --vs NEW...\n"
             "Browse, compare and print profiles. Several files are added up. \"-\" or a pipe is\n"
             "standard input, and the default is ./perf.data. On the screen, ? lists the keys.\n");
    const char *group = "";
    for (const struct setting *setting = setting_table; setting < setting_table + SETTING_COUNT;
         setting++) {
        if (setting->flags & ONLY_IN_YAML)
            continue;
        if (strcmp(group, setting->group) != 0)
            buffer_printf(out, "\n%s:\n", setting->group);
        group = setting->group;
        add_entry(out, setting);
    }
    buffer_add_text(
        out, "\nExit status: 0 done; 1 a budget was exceeded; 2 an error; 3 printed, but the\n"
             "input is incomplete.\n");
}
