#include "tui/print/about.h"

#include "config/config_file.h"
#include "config/help.h"
#include "loaders/registry.h"
#include "tui/messages.h"
#include "tui/output/output.h"
#include "tui/print/print.h"

bool about_is_asked(const struct settings *settings)
{
    return settings->help || settings->version || settings->list_loaders || settings->dump_config;
}

static void list_loaders(struct buffer *out)
{
    for (size_t i = 0; i < loader_count; i++)
        if (loaders[i]->summary)
            buffer_printf(out, "%-16s %s\n", loaders[i]->name, loaders[i]->summary);
}

enum exit_status about_print(const struct settings *settings)
{
    struct error error = {0};
    struct output output;
    if (!print_check_output(settings, &error) || !output_open(&output, settings->output, &error))
        return message_error(&error);
    if (settings->help)
        help_write(&output.text);
    else if (settings->version)
        buffer_add_text(&output.text, PACKAGE_STRING "\n");
    else if (settings->list_loaders)
        list_loaders(&output.text);
    else
        config_dump(settings, &output.text);
    return output_commit(&output, &error) ? STATUS_OK : message_error(&error);
}
