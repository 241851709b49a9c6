/* From addresses to frames, for every format that has addresses.
 *
 *     struct symbolizer *symbolizer = symbolizer_new(load);
 *     module_id module = symbolizer_module(symbolizer, &(struct module_spec){path, build_id});
 *     location_id location = symbolizer_location(symbolizer, module, offset, false);
 *     ...all the other addresses...
 *     symbolizer_resolve(symbolizer);
 *     struct frame_range frames = symbolizer_frames(symbolizer, location);
 *
 * A binary is opened only if an address lies in it, and never used if it has another build id. Each
 * distinct address is resolved once. The functions that say so may be called by any thread; the
 * others only by the loader's own. */
#pragma once

#include "loaders/loader.h"
#include "loaders/symbols/module_spec.h"

typedef uint32_t module_id;
typedef uint32_t location_id;

enum { UNKNOWN_LOCATION = 0 }; /* an address in no module: "[unknown]" */

struct symbolizer;

/* Follows the load's --binary, --symfs and --no-inline. If a --binary cannot be read, fills in
 * load->error and returns NULL. */
struct symbolizer *symbolizer_new(struct load *load);
void symbolizer_free(struct symbolizer *symbolizer);

/* Says which kernel was profiled, before the first location is added. Either may be empty. */
void symbolizer_set_kernel(struct symbolizer *symbolizer, struct span build_id,
                           struct span release);

/* Equal specs give the same id. Ids count from 0. Any thread. */
module_id symbolizer_module(struct symbolizer *symbolizer, const struct module_spec *spec);

/* The location of an instruction. For a caller, give the return address less one. Any thread.
 *
 * `is_return` is for a return address as it is, from a chain that may also hold the start of a
 * signal trampoline. It is named after its own symbol, and has the line of the call before it. */
location_id symbolizer_location(struct symbolizer *symbolizer, module_id module, uint64_t address,
                                bool is_return);

/* Resolves the locations so far, on all cores. */
void symbolizer_resolve(struct symbolizer *symbolizer);

/* Starts on that in the background, unless it is busy, so that less is left for the end. */
void symbolizer_resolve_ahead(struct symbolizer *symbolizer);

/* The functions below are for locations that symbolizer_resolve() has seen. */

struct frame_range {
    const frame_id *items;
    size_t count;
};

/* The builder's frames: the innermost inlined function first, and the real one last. Code without
 * a name is the one frame "[module]". The range is valid until the next call. */
struct frame_range symbolizer_frames(struct symbolizer *symbolizer, location_id location);

struct location_facts {
    bool has_name;
    bool has_source_function; /* the debug information knows its function */
    struct span unit;         /* the source file that was compiled; empty if unknown */
};

struct location_facts symbolizer_facts(const struct symbolizer *symbolizer, location_id location);

/* Says that so many samples had this stack, the leaf first. */
void symbolizer_count_stack(struct symbolizer *symbolizer, const location_id *stack, size_t depth,
                            uint64_t samples);

/* Notes in the origin which binaries were found. Warns of names that the counted stacks lack, with
 * their share and the way to get them. `counted` is what was counted, such as "samples". */
void symbolizer_report(struct symbolizer *symbolizer, const char *counted);

/* For the unwinder: the files of a module, which live as long as the symbolizer. Any thread. */
const struct module_files *symbolizer_files(struct symbolizer *symbolizer, module_id id);
