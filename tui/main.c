#include <locale.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "config/command_line.h"
#include "model/base/cleanup.h"
#include "model/base/parallel.h"
#include "tui/messages.h"
#include "tui/print/about.h"
#include "tui/print/annotations.h"
#include "tui/print/gate.h"
#include "tui/print/print.h"
#include "tui/screen/screen.h"

static void prepare_process(void)
{
    /* elfutils would otherwise fetch debug information over the network. */
    unsetenv("DEBUGINFOD_URLS");
    /* A write past `ulimit -f` is then an error to report, like a full disk. */
    signal(SIGXFSZ, SIG_IGN);
    /* Were it inherited as ignored, the exit status of a converter would be lost. */
    signal(SIGCHLD, SIG_DFL);
    cleanup_catch_signals();
    memory_tune(MEMORY_FOR_LOADING);
}

static bool standard_input_has_data(void)
{
    struct stat status;
    return fstat(STDIN_FILENO, &status) == 0 &&
           (S_ISFIFO(status.st_mode) || S_ISREG(status.st_mode) || S_ISSOCK(status.st_mode));
}

static bool settle_files(struct settings *settings, struct error *error)
{
    struct text_list *files = &settings->files;
    if (settings->vs && (!settings->old_file_count || settings->old_file_count == files->count))
        return error_set(error, "--vs needs files on both sides: --diff OLD... --vs NEW...");
    if (settings->diff && !settings->vs && files->count != 2)
        return error_set(error, "--diff takes two files, OLD and NEW; for several runs, write "
                                "--diff OLD... --vs NEW...");
    if (!files->count) {
        if (!standard_input_has_data() && access("perf.data", F_OK) != 0)
            return error_set(
                error, "no file was named and there is no ./perf.data; --help shows the usage");
        *files = settings_append(settings, *files, standard_input_has_data() ? "-" : "perf.data");
    }
    size_t from_standard_input = 0;
    for (size_t i = 0; i < files->count; i++)
        from_standard_input += strcmp(files->items[i], "-") == 0;
    return from_standard_input <= 1 || error_set(error, "standard input can be read only once");
}

static bool wants_screen(const struct settings *settings)
{
    return !settings->print && !settings->output && !settings_ask_for_gate(settings) &&
           !settings_ask_for_code(settings) && !settings_demands(settings, SETTING_FORMAT) &&
           isatty(STDOUT_FILENO);
}

static enum exit_status run(struct settings *settings, int argc, char **argv)
{
    struct error error = {0};
    if (!command_line_parse(settings, argc, argv, &error))
        return message_error(&error);
    if (about_is_asked(settings))
        return about_print(settings);
    if (!settle_files(settings, &error))
        return message_error(&error);
    parallel_set_jobs(settings->jobs);
    if (settings->info)
        return print_info(settings);
    if (!wants_screen(settings))
        return print_run(settings);
    setlocale(LC_CTYPE, "");
    return screen_run(settings);
}

int main(int argc, char **argv)
{
    prepare_process();
    struct settings settings = settings_new();
    enum exit_status status = run(&settings, argc, argv);
    settings_free(&settings);
    return (int)status;
}
