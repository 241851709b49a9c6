/* Starting another program, with no shell. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Stand for a descriptor below. */
enum { PROCESS_INHERIT = -1, PROCESS_NOTHING = -2 };

struct process_spec {
    const char *const *arguments; /* from its name, which is looked for in PATH, up to a NULL */
    const char *const *variables; /* "NAME=VALUE" up to a NULL, besides ncprof's own; may be NULL */
    int input, output, errors;
    /* It then has a session of its own, away from the terminal, and ends with its children when
     * ncprof does. */
    bool is_detached;
};

/* Returns 0 and sets errno if it cannot. Signals are not blocked or ignored in the program. */
pid_t process_start(const struct process_spec *spec);

/* Kills what is left of a detached program and its children. Returns its status, or -1. */
int process_finish(pid_t pid);

/* Waits for a program that is not detached. Returns its status, or -1. */
int process_wait(pid_t pid);
