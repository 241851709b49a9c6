#include "loaders/symbols/missing.h"

#include <inttypes.h>

enum { MOST_MODULES = 5, LEAST_STRIPPED_PERCENT = 1 };

#define GIVE_BINARY "give the profiled binary with --binary FILE or --symfs DIR"

void describe_share(uint64_t samples, uint64_t all_samples, struct buffer *out)
{
    double percent = 100.0 * (double)samples / (double)all_samples;
    buffer_printf(out, "%s%.1f%%", percent < 0.1 ? "under " : "", MAX(percent, 0.1));
}

static void describe_problem(const struct module *module, struct buffer *out)
{
    const char *path = module->spec.path.data, *rejected = module->files.rejected;
    switch (module->problem) {
    case PROBLEM_NONE:
    case PROBLEM_NOT_FOUND:
        buffer_printf(out, "%s, which was not found: " GIVE_BINARY, path);
        break;
    case PROBLEM_UNREADABLE:
        buffer_printf(out, "%s, which cannot be read (%s): " GIVE_BINARY, rejected,
                      module->files.reason);
        break;
    case PROBLEM_OTHER_BUILD:
        buffer_printf(out, "%s, which was rebuilt (the profiled build id is %s): " GIVE_BINARY,
                      rejected, module->spec.build_id.data);
        break;
    case PROBLEM_NEWER:
        buffer_printf(out,
                      "%s, which is newer than the profile and may have been rebuilt: if it is the "
                      "profiled file, give it with --binary FILE",
                      rejected);
        break;
    case PROBLEM_ONLY_DEBUG_FILE:
        buffer_printf(out, "%s, for which only the debug file was found: " GIVE_BINARY, path);
        break;
    case PROBLEM_STRIPPED:
        buffer_printf(out,
                      "%s, which is stripped: install its debug symbols, or give its debug file "
                      "with --binary FILE",
                      path);
        break;
    case PROBLEM_NO_JIT_MAP:
        buffer_printf(out,
                      "JIT-compiled code: have the runtime write /tmp/perf-%" PRIu32
                      ".map, as 'node --perf-basic-prof' does",
                      module->spec.pid);
        break;
    case PROBLEM_OTHER_KERNEL:
        buffer_add_text(out,
                        "the kernel, which may differ from the running one: run 'perf archive' on "
                        "the profiled machine, and unpack the result into ~/.debug");
        break;
    case PROBLEM_KERNEL_HIDDEN:
        buffer_add_text(out, "the kernel, which hides its addresses: run as root, or set the "
                             "sysctls kernel.kptr_restrict=0 and kernel.perf_event_paranoid=1");
        break;
    }
}

static int most_samples_first(const void *left, const void *right)
{
    const struct missing_names *a = left, *b = right;
    return a->samples != b->samples ? COMPARE(b->samples, a->samples)
                                    : span_compare(a->module->spec.path, b->module->spec.path);
}

static bool is_of_kernel(enum module_problem problem)
{
    return problem == PROBLEM_OTHER_KERNEL || problem == PROBLEM_KERNEL_HIDDEN;
}

/* Nearly every system library is stripped, so one is mentioned only if it matters. */
static bool is_negligible(const struct missing_names *missing, uint64_t all_samples)
{
    return missing->module->problem == PROBLEM_STRIPPED &&
           (double)missing->samples * 100 < (double)all_samples * LEAST_STRIPPED_PERCENT;
}

void missing_names_report(struct load *load, struct missing_names *list, size_t count,
                          uint64_t all_samples, const char *counted)
{
    if (count)
        qsort(list, count, sizeof *list, most_samples_first);
    struct buffer message = {0};
    bool reported_kernel = false;
    size_t reportable = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_kernel = is_of_kernel(list[i].module->problem);
        if (is_negligible(&list[i], all_samples) || (is_kernel && reported_kernel) ||
            ++reportable > MOST_MODULES)
            continue;
        reported_kernel |= is_kernel;
        message.size = 0;
        describe_share(list[i].samples, all_samples, &message);
        buffer_printf(&message, " of the %s lack names in ", counted);
        describe_problem(list[i].module, &message);
        load_warn(load, "%s", buffer_text(&message));
    }
    if (reportable > MOST_MODULES)
        load_warn(load,
                  "names are also missing in other modules (%zu in all), which affect fewer %s",
                  reportable - MOST_MODULES, counted);
    buffer_free(&message);
}
