#include "model/base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/base/cleanup.h"
#include "model/base/memory.h"
#include "model/base/span.h"

static bool is_among(const char *variable, const char *const *variables)
{
    size_t name_size = strcspn(variable, "=") + 1;
    for (; variables && *variables; variables++)
        if (strncmp(*variables, variable, name_size) == 0)
            return true;
    return false;
}

/* The caller frees the list, not its texts. */
static const char **list_variables(const char *const *added)
{
    ARRAY(const char *) all = {0};
    for (char **variable = environ; *variable; variable++)
        if (!is_among(*variable, added))
            array_push(&all, *variable);
    for (; added && *added; added++)
        array_push(&all, *added);
    array_push(&all, NULL);
    return all.items;
}

static void redirect(posix_spawn_file_actions_t *files, int from, int to)
{
    if (from == PROCESS_NOTHING)
        posix_spawn_file_actions_addopen(files, to, "/dev/null", O_RDWR, 0);
    else if (from != PROCESS_INHERIT)
        posix_spawn_file_actions_adddup2(files, from, to);
}

pid_t process_start(const struct process_spec *spec)
{
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    redirect(&files, spec->input, STDIN_FILENO);
    redirect(&files, spec->output, STDOUT_FILENO);
    redirect(&files, spec->errors, STDERR_FILENO);

    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF |
                                              (spec->is_detached ? POSIX_SPAWN_SETSID : 0));

    const char **variables = list_variables(spec->variables);
    pid_t pid;
    sigset_t before = cleanup_hold();
    int failure = posix_spawnp(&pid, spec->arguments[0], &files, &attributes,
                               (char *const *)spec->arguments, (char *const *)variables);
    if (!failure && spec->is_detached)
        cleanup_add_process_group(pid);
    cleanup_release(&before);
    free(variables);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    errno = failure;
    return failure ? 0 : pid;
}

int process_finish(pid_t pid)
{
    kill(-pid, SIGKILL);
    cleanup_remove_process_group(pid);
    return process_wait(pid);
}

int process_wait(pid_t pid)
{
    int status = -1;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}
