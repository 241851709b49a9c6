#include "loaders/convert.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <poll.h>
#include <unistd.h>

const struct converter *converter_for(const char *path, struct converter_list converters)
{
    if (strcmp(path, "-") == 0)
        return NULL;
    const char *slash = strrchr(path, '/');
    for (size_t i = 0; i < converters.count; i++) {
        const char *glob = converters.items[i].match;
        if (fnmatch(glob, slash && !strchr(glob, '/') ? slash + 1 : path, 0) == 0)
            return &converters.items[i];
    }
    return NULL;
}

/* A path that starts with "./" cannot be taken for an option or a URL. */
static char *expand_placeholder(const char *argument, const char *path)
{
    struct buffer filled = {0};
    for (const char *mark; (mark = strstr(argument, CONVERTER_PLACEHOLDER));
         argument = mark + strlen(CONVERTER_PLACEHOLDER)) {
        buffer_add(&filled, span_between(argument, mark));
        buffer_printf(&filled, "%s%s", path[0] == '/' ? "" : "./", path);
    }
    buffer_add_text(&filled, argument);
    return buffer_release(&filled);
}

/* The size of the program's output is not known, so the file's size no longer measures progress. */
static void replace_input(struct load *load, struct source *source)
{
    if (load->input && load->options->progress)
        load->options->progress->bytes_expected -= load->input->size;
    input_close(load->input);
    load->input = input_from_source(source, load->options->progress);
}

bool convert_with(struct load *load, struct program program, const char *path, const char *advice)
{
    ARRAY(char *) arguments = {0};
    for (const char *const *argument = program.arguments; *argument; argument++)
        array_push(&arguments, expand_placeholder(*argument, path));
    array_push(&arguments, NULL);
    const char *name = program.arguments[0];
    program.arguments = (const char *const *)arguments.items;

    struct source *source = source_from_program(&program, load->options->progress);
    if (source) {
        replace_input(load, source);
        load->converter = name;
    } else {
        error_set(&load->error, "cannot run '%s': %s; %s", name, strerror(errno), advice);
    }
    for (size_t i = 0; i < arguments.count; i++)
        free(arguments.items[i]);
    array_free(&arguments);
    return source != NULL;
}

static bool takes_path(const struct converter *converter)
{
    for (const char *const *argument = converter->run; *argument; argument++)
        if (strstr(*argument, CONVERTER_PLACEHOLDER))
            return true;
    return false;
}

/* A plain open() would wait for the writer of a FIFO where nothing can cancel it. */
static int open_for_program(const char *path, const struct progress *progress)
{
    enum { CANCEL_CHECK_MS = 100 };
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    while (fd >= 0 && !progress_cancelled(progress) &&
           poll(&(struct pollfd){fd, POLLIN, 0}, 1, CANCEL_CHECK_MS) == 0)
        continue;
    if (fd >= 0)
        fcntl(fd, F_SETFL, 0);
    return fd;
}

bool convert_file(struct load *load, const struct converter *converter)
{
    struct program program = {converter->run, .input = -1};
    if (takes_path(converter)
            ? access(load->path, R_OK) != 0
            : (program.input = open_for_program(load->path, load->options->progress)) < 0)
        return error_set(&load->error, "%s", strerror(errno));
    bool started = convert_with(load, program, load->path,
                                "install it, or change 'converters' in the configuration");
    if (program.input >= 0)
        close(program.input);
    return started;
}
