/* What must not outlive ncprof, however it ends: a temporary file, and the programs it started. */
#pragma once

#include <signal.h>
#include <sys/types.h>

/* The signals that ask a program to end. */
sigset_t cleanup_signals(void);

/* Makes each of those, unless it is ignored, clean up before it ends the program. */
void cleanup_catch_signals(void);

/* Borrows the path; NULL forgets it. There is one such file at a time. */
void cleanup_set_file(const char *path);

void cleanup_add_process_group(pid_t group);
void cleanup_remove_process_group(pid_t group);

/* Between these two, no signal ends the program, whichever thread it comes to. The first returns
 * the thread's mask of signals, for the second. Nothing in between may call fatal(). */
sigset_t cleanup_hold(void);
void cleanup_release(const sigset_t *mask);

/* Removes the file and kills the groups. It is safe in a signal handler. */
void cleanup_run(void);
