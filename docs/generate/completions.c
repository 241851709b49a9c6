#include <stdio.h>

#include "config/settings.h"
#include "docs/generate/parts.h"
#include "loaders/registry.h"

/* One spelling of an option. */
struct flag {
    const struct setting *setting;
    const char *prefix; /* "no-" or nothing */
    const char *words;  /* that its value may be, with spaces between */
    bool takes_path;
};

static void each_flag(void (*write)(const struct flag *flag))
{
    for (const struct setting *setting = setting_table; setting < setting_table + SETTING_COUNT;
         setting++) {
        if (setting->flags & ONLY_IN_YAML)
            continue;
        struct buffer words = {0};
        for (unsigned i = 0; i < setting->choice_count; i++)
            buffer_printf(&words, "%s%s", words.size ? " " : "", setting->choices[i]);
        for (size_t i = 0; i < loader_count && setting == &setting_table[SETTING_LOADER]; i++)
            if (loaders[i]->summary)
                buffer_printf(&words, "%s%s", words.size ? " " : "", loaders[i]->name);
        struct span argument = span_of(setting->argument);
        struct flag flag = {setting, "", buffer_text(&words),
                            span_equal(argument, SPAN("FILE")) ||
                                span_equal(argument, SPAN("DIR"))};
        write(&flag);
        flag.prefix = "no-";
        if (setting->flags & NEGATABLE)
            write(&flag);
        buffer_free(&words);
    }
}

/* Between single quotes, and in zsh between brackets too. */
static void put_help(const struct flag *flag)
{
    fputs(flag->prefix[0] ? "do not " : "", stdout);
    for (const char *c = flag->setting->help; *c; c++) {
        if (*c == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*c == '[' ? '(' : *c == ']' ? ')' : *c);
    }
}

static void write_bash(const struct flag *flag)
{
    printf("    flags+=(--%s%s)\n", flag->prefix, flag->setting->name);
    if (flag->setting->argument && !flag->takes_path)
        printf("    values[--%s]='%s'\n", flag->setting->name, flag->words);
}

static void write_zsh(const struct flag *flag)
{
    const struct setting *setting = flag->setting;
    printf("    '%s'", setting_is_list(setting) ? "*" : "");
    if (setting->letter)
        printf("{-%c,--%s}", setting->letter, setting->name);
    else
        printf("--%s%s", flag->prefix, setting->name);
    fputs("'[", stdout);
    put_help(flag);
    putchar(']');
    if (flag->takes_path)
        fputs(":path:_files", stdout);
    else if (setting->argument)
        printf(":value:(%s)", flag->words);
    puts("'");
}

static void write_fish(const struct flag *flag)
{
    const struct setting *setting = flag->setting;
    printf("complete -c ncprof -l %s%s", flag->prefix, setting->name);
    if (setting->letter)
        printf(" -s %c", setting->letter);
    if (setting->argument)
        printf(" %s -a '%s'", flag->takes_path ? "-r" : "-x", flag->words);
    fputs(" -d '", stdout);
    put_help(flag);
    puts("'");
}

void completion_bash(void)
{
    each_flag(write_bash);
}

void completion_zsh(void)
{
    each_flag(write_zsh);
}

void completion_fish(void)
{
    each_flag(write_fish);
}
