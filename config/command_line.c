#include "config/command_line.h"

#include <ctype.h>
#include <getopt.h>

#include "config/config_file.h"
#include "config/suggest.h"
#include "model/base/text.h"

enum { FIRST_LONG_CODE = 256, FIRST_NEGATED_CODE = FIRST_LONG_CODE + SETTING_COUNT };

enum { FILE_CODE = 1 }; /* what getopt returns for an argument that is no option */

struct flag {
    enum setting_id id;
    const char *text;
};

struct parser {
    struct option options[2 * SETTING_COUNT + 1];
    const char *names[2 * SETTING_COUNT];
    size_t count;
    struct buffer letters;
    ARRAY(struct flag) flags;
    ARRAY(const char *) files;
    size_t files_before_vs;
};

static void add_option(struct parser *parser, const char *name, bool takes_value, int code)
{
    parser->names[parser->count] = name;
    parser->options[parser->count++] =
        (struct option){name, takes_value ? required_argument : no_argument, NULL, code};
}

static void list_options(struct parser *parser, struct settings *settings)
{
    buffer_add_text(&parser->letters, "-:"); /* files keep their place among the options */
    for (int id = 0; id < SETTING_COUNT; id++) {
        const struct setting *setting = &setting_table[id];
        if (setting->flags & ONLY_IN_YAML)
            continue;
        add_option(parser, setting->name, setting->argument != NULL, FIRST_LONG_CODE + id);
        if (setting->letter)
            buffer_printf(&parser->letters, "%c%s", setting->letter, setting->argument ? ":" : "");
        if (setting->flags & NEGATABLE) {
            struct buffer negated = {0};
            buffer_printf(&negated, "no-%s", setting->name);
            add_option(parser, settings_keep(settings, buffer_span(&negated)), false,
                       FIRST_NEGATED_CODE + id);
            buffer_free(&negated);
        }
    }
}

static struct flag flag_for(int code)
{
    if (code >= FIRST_NEGATED_CODE)
        return (struct flag){(enum setting_id)(code - FIRST_NEGATED_CODE), "false"};
    enum setting_id id = 0;
    while (id + 1 < SETTING_COUNT && code != FIRST_LONG_CODE + (int)id &&
           code != setting_table[id].letter)
        id++;
    return (struct flag){id, setting_table[id].argument ? optarg : "true"};
}

static bool fail_unknown(const struct parser *parser, const char *argument, struct error *error)
{
    struct span rest = span_of(argument);
    struct span typed = span_take_until(&rest, '='), name = span_skip(typed, 2);
    const char *meant = nearest_name(name, parser->names, parser->count);
    for (size_t i = parser->count; i--;)
        if (span_starts_with(span_of(parser->names[i]), name))
            meant = parser->names[i];
    return error_set(error, "unknown option %.*s; did you mean --%s?", SPAN_ARG(typed), meant);
}

static bool fail_option(const struct parser *parser, int code, const char *argument,
                        struct error *error)
{
    struct span rest = span_of(argument);
    struct span typed = span_take_until(&rest, '=');
    if (code == ':')
        return error_set(error, "%s needs a value", argument);
    if (optopt >= FIRST_LONG_CODE)
        return error_set(error, "%.*s takes no value", SPAN_ARG(typed));
    if (optopt)
        return error_set(error, "unknown option -%c; --help lists the options", optopt);
    return fail_unknown(parser, argument, error);
}

/* Refuses the abbreviations that getopt allows, because a new option could change their meaning. */
static bool scan(struct parser *parser, int argc, char **argv, struct error *error)
{
    optind = 0;
    for (int code, index = -1; (code = getopt_long(argc, argv, buffer_text(&parser->letters),
                                                   parser->options, &index)) != -1;
         index = -1) {
        if (code == '?' || code == ':')
            return fail_option(parser, code, argv[optind - 1], error);
        if (code == FILE_CODE) {
            array_push(&parser->files, optarg);
            continue;
        }
        const char *argument = argv[optind - 1 - (optarg == argv[optind - 1])];
        struct span typed = span_skip(span_of(argument), 2);
        if (index >= 0 && !span_equal(span_take_until(&typed, '='), span_of(parser->names[index])))
            return fail_unknown(parser, argument, error);
        array_push(&parser->flags, flag_for(code));
        if (array_last(&parser->flags).id == SETTING_VS && parser->files_before_vs)
            return error_set(error, "give --vs only once, between the OLD and the NEW files");
        if (array_last(&parser->flags).id == SETTING_VS)
            parser->files_before_vs = parser->files.count;
    }
    for (; optind < argc; optind++)
        array_push(&parser->files, argv[optind]);
    return true;
}

/* Options without a YAML key go first, since they say which configuration files to read. */
static bool apply_flags(const struct parser *parser, struct settings *settings, bool only_flags,
                        struct error *error)
{
    for (size_t i = 0; i < parser->flags.count; i++) {
        struct flag flag = parser->flags.items[i];
        const struct setting *setting = &setting_table[flag.id];
        if (only_flags != ((setting->flags & ONLY_A_FLAG) != 0))
            continue;
        if (only_flags && !flag.text[0])
            return error_set(error, "--%s needs a value", setting->name);
        if (!settings_set(settings, flag.id, flag.text, SET_BY_FLAG, error))
            return error_set(error, "--%s: %s", setting->name, error->message);
    }
    return true;
}

bool command_line_parse(struct settings *settings, int argc, char **argv, struct error *error)
{
    struct parser parser = {0};
    list_options(&parser, settings);
    bool parsed = scan(&parser, argc, argv, error) && apply_flags(&parser, settings, true, error);
    if (parsed && !settings->help && !settings->version)
        parsed = config_read_files(settings, settings->no_config, settings->config, error) &&
                 apply_flags(&parser, settings, false, error);
    const char **files = settings_allocate(settings, parser.files.count + 1, sizeof *files);
    for (size_t i = 0; i < parser.files.count; i++)
        files[i] = parser.files.items[i];
    settings->files = (struct text_list){files, parser.files.count};
    settings->diff |= settings->vs;
    settings->old_file_count = settings->vs ? parser.files_before_vs : settings->diff;
    array_free(&parser.files);
    buffer_free(&parser.letters);
    array_free(&parser.flags);
    return parsed;
}

void command_line_add_word(struct buffer *out, struct span text)
{
    bool bare = text.size > 0;
    for (size_t i = 0; i < text.size && bare; i++)
        bare = text_plain_prefix(span_first(span_skip(text, i), 1)) &&
               (isalnum((unsigned char)text.data[i]) || strchr("%+,-./:@_", text.data[i]));
    if (bare) {
        buffer_add(out, text);
        return;
    }
    buffer_add_char(out, '\'');
    while (text.size) {
        struct character c = text_decode(text);
        if (c.width < 0)
            for (size_t i = 0; i < c.size; i++)
                buffer_printf(out, "'$'\\x%02x''", (uint8_t)text.data[i]);
        else
            buffer_add(out, c.code == '\'' ? SPAN("'\\''") : span_first(text, c.size));
        text = span_skip(text, c.size);
    }
    buffer_add_char(out, '\'');
}

static bool shapes_rows(enum setting_id id)
{
    return id == SETTING_DIFF || id == SETTING_PEEK || id == SETTING_LIST || id == SETTING_DISASM ||
           !(setting_table[id].flags & (AT_START_ONLY | ONLY_IN_YAML));
}

static void describe_flag(void *out, enum setting_id id, struct span value)
{
    const struct setting *setting = &setting_table[id];
    if (!shapes_rows(id))
        return;
    if (!setting->argument) {
        buffer_printf(out, " --%s%s", span_equal(value, SPAN("true")) ? "" : "no-", setting->name);
        return;
    }
    buffer_printf(out, " --%s ", setting->name);
    command_line_add_word(out, value);
}

void command_line_describe(const struct settings *settings, struct buffer *out)
{
    settings_visit_values(settings, describe_flag, out);
}

void command_line_add_files(const struct settings *settings, struct buffer *out)
{
    for (size_t i = 0; i < settings->files.count; i++) {
        const char *path = settings->files.items[i];
        buffer_add_text(out, settings->vs && i == settings->old_file_count ? " --vs" : "");
        buffer_add_text(out, path[0] == '-' && path[1] ? " ./" : " ");
        command_line_add_word(out, span_of(path));
    }
}
