/* How a profile describes the code that its addresses are in. */
#pragma once

#include <stdint.h>
#include <time.h>

#include "model/base/span.h"

#define KERNEL_NAME "[kernel.kallsyms]"

enum module_kind {
    MODULE_ELF,              /* an executable, a library or the vdso */
    MODULE_KERNEL,           /* its addresses are those of the run */
    MODULE_KERNEL_EXTENSION, /* a loadable module; its addresses count from its start */
    MODULE_JIT,      /* generated code that /tmp/perf-PID.map names, by address of the run */
    MODULE_FUNCTION, /* a single function, such as a BPF program */
};

/* What the addresses in an ELF module count from. */
enum address_base {
    BASE_FILE,    /* they are offsets in the file, as in perf.data and pprof */
    BASE_IMAGE,   /* they count from the first segment, as in samply's profiles */
    BASE_VIRTUAL, /* they are those of the symbol table */
};

/* An ELF module needs only a path. */
struct module_spec {
    struct span path;     /* on the profiled machine; it is the module of the functions */
    struct span build_id; /* in lower-case hexadecimal; empty if unknown */
    enum module_kind kind;
    enum address_base base;
    struct span file; /* the binary to use, if the loader has chosen it already */
    struct span name; /* to use for the module in place of the path, if the profile has one */

    struct span symbol;      /* the name of a MODULE_FUNCTION, or any symbol of the MODULE_KERNEL */
    uint64_t symbol_address; /* where that symbol of the kernel was; 0 if unknown */
    uint32_t pid;            /* of a MODULE_JIT */
};

/* Where to look for binaries, and what is known of the profiled machine. */
struct search_options {
    const char *const *binaries;
    size_t binary_count;
    const char *symfs;        /* may be NULL */
    struct timespec recorded; /* when the profile was written */
    bool is_same_kernel;      /* the profiled kernel is the one that runs now */
    struct span kernel_build_id;
};

/* Why some of a module's addresses have no name. */
enum module_problem {
    PROBLEM_NONE,
    PROBLEM_NOT_FOUND,
    PROBLEM_UNREADABLE,
    PROBLEM_OTHER_BUILD,
    PROBLEM_NEWER, /* there is no build id to go by, and the file changed after the recording */
    PROBLEM_ONLY_DEBUG_FILE,
    PROBLEM_STRIPPED,
    PROBLEM_NO_JIT_MAP,
    PROBLEM_OTHER_KERNEL,
    PROBLEM_KERNEL_HIDDEN,
};
