/* The name that a function goes by, given the one that a file has for it. */
#pragma once

#include "model/base/memory.h"
#include "model/base/regex.h"

struct rename {
    struct regex *regex;
    struct span replacement;
};

/* The user's own rules. All zeros is none. */
struct renames {
    ARRAY(struct rename) list;
};

/* Each text is "REGEX=>TEXT", and is borrowed. The caller frees the rules even after a failure. */
bool renames_compile(struct renames *renames, const char *const *texts, size_t count,
                     struct error *error);
void renames_free(struct renames *renames);

/* One thread's means of naming. All zeros is ready. A name that one of the functions below returns
 * is valid until that function is called again, and is never empty unless it was. */
struct namer {
    struct matcher *matcher;
    struct buffer renamed, stable, across_runs;
};

void namer_free(struct namer *namer);

/* False, with the error filled in, if one of the user's expressions had to be given up. */
bool namer_ok(const struct namer *namer, struct error *error);

/* After each of the user's rules in turn. */
struct span name_renamed(struct namer *namer, const struct renames *renames, struct span name);

/* Less what compilers and runtimes make up: ".isra.0", a JIT tier, the number of a lambda. */
struct span name_stable(struct namer *namer, struct span name);

/* Less the id of a process or thread, if the frame or group stands for one. */
struct span name_across_runs(struct namer *namer, struct span name, bool is_group);

/* "(anonymous)", "<lambda>" and "[libc.so.6]" say nothing of which function they are. */
bool name_is_anonymous(struct span name);

/* Whether it has V8's mark of a tier, as "JS:*f" has. */
bool name_has_v8_tier(struct span name);
