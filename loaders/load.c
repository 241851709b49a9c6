#include "loaders/load.h"

#include <inttypes.h>
#include <stdio.h>

#include "loaders/convert.h"
#include "loaders/formats/foreign/folders.h"
#include "loaders/formats/perf/recording.h"
#include "loaders/registry.h"
#include "model/builder/period.h"

const char *load_display_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static const struct loader *find_loader(struct load *load)
{
    if (!input_peek(load->input, 1).size) {
        error_set(&load->error, "is empty");
        return NULL;
    }
    if (!load->options->loader)
        return loader_choose(load);
    const struct loader *loader = loader_named(load->options->loader);
    if (!loader)
        error_set(&load->error, "there is no loader '%s'; see --list-loaders",
                  load->options->loader);
    return loader;
}

/* A loader without a summary refuses every input, and its own message is more useful. */
static bool check_unit(struct load *load, const struct loader *loader)
{
    return !load->options->unit || loader->takes_unit || !loader->summary ||
           error_set(&load->error,
                     "--unit is only for collapsed stacks; the %s format has units of its own",
                     loader->name);
}

/* A checksum comes after the data, so a loader that stops early must not hide a wrong one. */
static void read_to_end(struct input *input)
{
    while (!input->is_plain && input_peek(input, 1).size)
        input_consume(input, SIZE_MAX);
}

/* Positions in a converter's output are not positions in the file, so the message says which. */
static void name_source(const struct load *load, struct error *error)
{
    if (load->converter && !error->file[0])
        snprintf(error->file, sizeof error->file, "%s (output of '%s')",
                 load_display_name(load->path), load->converter);
}

static void note_losses(struct load *load)
{
    if (load->ignored.count)
        load_warn(load,
                  "skipped %" PRIu64 " line%s without profile data (the first is line %" PRIu64 ")",
                  load->ignored.count, load->ignored.count == 1 ? "" : "s", load->ignored.first);
    if (load->lost.count)
        load_incomplete(load, at_line(load->lost.first, 0),
                        "could not read this line of data (%" PRIu64 " in all)", load->lost.count);
    name_source(load, &load->damage);
    if (input_broke_off(load->input))
        load->damage = load->input->end.error;
    if (!error_is_set(&load->damage))
        return;
    struct buffer reason = {0};
    if (!load->damage.file[0])
        error_in_file(&load->damage, load_display_name(load->path));
    error_describe(&load->damage, &reason);
    builder_origin(load->builder)->incomplete = buffer_release(&reason);
}

static bool ends_lines_in_cr(struct span head)
{
    struct span first_line = span_trim(span_take_until(&head, '\n'));
    return !head.size && span_find(first_line, '\r') && !span_find(first_line, '\0');
}

/* A loader that reads lines sees a text with CR line ends as one line. JSON is not affected. */
static const struct loader *read_input(struct load *load)
{
    bool has_cr_lines = ends_lines_in_cr(load_head(load).bytes);
    const struct loader *loader = find_loader(load);
    bool loaded = loader && check_unit(load, loader) && loader->load(load);
    if (has_cr_lines && (!loader || load->input->line_number)) {
        load->error = (struct error){0};
        loaded = error_set(&load->error,
                           "its lines end in CR without LF: convert it with tr '\\r' '\\n'");
    }
    return loaded ? loader : NULL;
}

/* Formats list related metrics together, so the nearest with data is the best substitute. */
static void avoid_empty_default(struct builder *builder)
{
    const struct metrics *metrics = builder_metrics(builder);
    metric_id count = (metric_id)metrics->count, usual = metrics->default_id;
    if (!count || builder_has_values(builder, usual))
        return;
    for (metric_id step = 0; step < count; step++) {
        metric_id metric = step <= usual ? usual - step : step;
        if (!metrics->items[metric].per_node && builder_has_values(builder, metric)) {
            builder_set_default_metric(builder, metric);
            return;
        }
    }
}

static bool run_loader(struct load *load)
{
    const struct loader *loader = read_input(load);
    bool loaded = loader != NULL;
    if (loaded)
        read_to_end(load->input);
    /* Whatever the loader made of an input that broke off, the break is the cause. */
    if (input_broke_off(load->input) && (!loaded || !load->input->end.only_damaged)) {
        load->error = load->input->end.error;
        return false;
    }
    if (!loaded) {
        name_source(load, &load->error);
        return false;
    }
    if (builder_is_empty(load->builder))
        load_warn(load, "the profile has no samples");
    if (!load->file_names_default)
        avoid_empty_default(load->builder);
    if (load->options->period != 0)
        builder_apply_period(load->builder, load->options->period);
    note_losses(load);
    struct origin *origin = builder_origin(load->builder);
    if (!origin->format)
        origin->format = xstrdup(loader->name);
    return true;
}

static bool open_input(struct load *load)
{
    const struct converter *converter = converter_for(load->path, load->options->converters);
    if (converter)
        return convert_file(load, converter);
    char *inner = perf_find_folder_header(load->path);
    load->input = input_open(inner ? inner : load->path, load->options->progress, &load->error);
    free(inner);
    if (!load->input)
        foreign_explain_folder(load->path, &load->error);
    return load->input != NULL;
}

struct recording *recording_load(const char *path, const struct load_options *options,
                                 struct error *error)
{
    struct recording *recording = NULL;
    struct load load = {.path = path,
                        .options = options,
                        .builder = builder_new(load_display_name(path), options->renames)};
    load.builder->needs_no_tree = options->needs_no_tree;
    bool loaded = open_input(&load) && run_loader(&load);
    input_close(load.input);
    if (loaded)
        recording = builder_finish(load.builder, &load.error);
    else
        builder_free(load.builder);
    if (!recording) {
        *error = load.error;
        if (!error->file[0])
            error_in_file(error, load_display_name(path));
    }
    return recording;
}
