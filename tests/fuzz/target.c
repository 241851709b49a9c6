#include "tests/fuzz/target.h"

#include <unistd.h>

#include "config/config_file.h"
#include "model/compare/diff.h"
#include "tests/fuzz/invariants.h"
#include "tui/print/print.h"
#include "tui/session.h"

/* The input's size picks how it is shown, so that every writer meets every loader. */
static void show(struct settings *settings, struct recording *loaded, size_t choice)
{
    settings->output = "/dev/null";
    settings->format = (unsigned)(choice % FORMAT_COUNT);
    settings->view = (unsigned)(choice % 13 % (VIEW_LABELS + 1));
    settings->dedup = choice % 2;
    settings->recursion = choice % 5 ? RECURSION_KEEP : RECURSION_FULL;
    settings->depth = settings->top = 8;
    struct error error = {0};
    struct recording *compared =
        choice % 11 ? recording_share(loaded) : diff_recordings(loaded, loaded, NULL, &error);
    if (compared)
        print_profile(&(struct print_job){settings, compared}, &error);
    recording_release(compared);
}

static void load(struct settings *settings, struct span bytes)
{
    struct memory_file file = memory_file_new(bytes);
    settings->files = settings_append(settings, settings->files, file.path);

    struct error error = {0};
    struct recording *profile = session_load(settings, NULL, &error);
    require(profile || error_is_set(&error), "a failure has a message");
    if (profile) {
        check_invariants(profile);
        show(settings, profile, bytes.size);
    }
    recording_release(profile);
    close(file.fd);
}

static void configure(struct settings *settings, struct span bytes)
{
    struct error error = {0};
    if (!config_apply(settings, bytes, SET_BY_NAMED_FILE, &error)) {
        require(error_is_set(&error), "a failure has a message");
        return;
    }
    struct buffer dump = {0};
    config_dump(settings, &dump);
    require(config_apply(settings, buffer_span(&dump), SET_BY_NAMED_FILE, &error),
            "a dump can be read back");
    buffer_free(&dump);
}

void fuzz_one(const char *target, struct span bytes)
{
    struct settings settings = settings_new();
    if (strcmp(target, "config") == 0) {
        configure(&settings, bytes);
    } else {
        setenv("PATH", "/nonexistent", 1); /* some recordings would start perf */
        settings.symfs = getenv("FUZZ_SYMFS");
        settings.loader = strcmp(target, "any") == 0 ? NULL : target;
        load(&settings, bytes);
    }
    settings_free(&settings);
}
