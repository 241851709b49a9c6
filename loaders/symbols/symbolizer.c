#include "loaders/symbols/symbolizer.h"

#include <sys/stat.h>

#include "loaders/symbols/missing.h"
#include "loaders/symbols/unnamed.h"
#include "model/base/key_table.h"
#include "model/base/parallel.h"

#define NO_MODULE UINT32_MAX

/* A stripped C library leaves a nameless frame among these in every stack, which is harmless. */
enum { START_UP_FRAMES = 3 };

struct location {
    uint64_t address;
    module_id module;
    uint32_t place : 31, is_return : 1;
};

/* All that is asked about a location for each frame of each stack, in one place. */
struct frame_run {
    uint32_t count;    /* 0 until its frames are interned */
    uint32_t first;    /* the frame itself if there is one, else a place in `frames` */
    module_id lacking; /* its module, if a problem of that leaves it without a name */
};

struct module_entry {
    struct module *module;
    uint32_t location_count;
    uint64_t nameless_samples, last_counted_stack;
};

struct symbolizer {
    struct load *load;
    struct module_context context;
    char *kernel_build_id;

    pthread_mutex_t lock; /* of the members down to `dispatched` */
    struct string_table module_keys;
    struct buffer key;
    ARRAY(struct module_entry) modules;
    ARRAY(struct location) locations;
    struct hash_index location_index;
    size_t dispatched; /* so many locations have gone to their modules */

    ARRAY(struct module *) busy; /* those with pending addresses */
    _Atomic size_t next_busy;
    pthread_t background;
    bool has_background;
    _Atomic bool background_is_done;

    ARRAY(struct frame_run) runs; /* by location */
    ARRAY(frame_id) frames;
    struct buffer name;
    uint64_t counted_stacks, counted_samples;
};

static bool check_binaries(struct load *load)
{
    for (size_t i = 0; i < load->options->binary_count; i++) {
        struct elf_file *file = elf_file_open(load->options->binaries[i], &load->error);
        if (!file)
            return error_in_file(&load->error, load->options->binaries[i]);
        elf_file_close(file);
    }
    return true;
}

/* What comes from a pipe is taken to be new. */
static struct timespec time_written(const struct input *input)
{
    struct stat status;
    if (input->fd >= 0 && fstat(input->fd, &status) == 0)
        return status.st_mtim;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now;
}

struct symbolizer *symbolizer_new(struct load *load)
{
    const struct load_options *options = load->options;
    builder_origin(load->builder)->has_used_binaries = true;
    if (!check_binaries(load))
        return NULL;
    struct symbolizer *symbolizer = xmalloc(1, sizeof *symbolizer);
    *symbolizer = (struct symbolizer){
        .load = load,
        .context = {{options->binaries, options->binary_count, options->symfs,
                     time_written(load->input)},
                    options->without_inlined_frames,
                    PTHREAD_MUTEX_INITIALIZER},
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .dispatched = UNKNOWN_LOCATION + 1,
    };
    array_push(&symbolizer->locations, (struct location){.module = NO_MODULE});
    return symbolizer;
}

static void join_background(struct symbolizer *symbolizer)
{
    if (symbolizer->has_background)
        pthread_join(symbolizer->background, NULL);
    symbolizer->has_background = false;
}

void symbolizer_free(struct symbolizer *symbolizer)
{
    if (!symbolizer)
        return;
    join_background(symbolizer);
    for (size_t i = 0; i < symbolizer->modules.count; i++)
        module_free(symbolizer->modules.items[i].module);
    kernel_symbols_free(&symbolizer->context.kernel);
    free(symbolizer->kernel_build_id);
    string_table_free(&symbolizer->module_keys);
    buffer_free(&symbolizer->key);
    array_free(&symbolizer->modules);
    array_free(&symbolizer->locations);
    hash_index_free(&symbolizer->location_index);
    array_free(&symbolizer->busy);
    array_free(&symbolizer->runs);
    array_free(&symbolizer->frames);
    buffer_free(&symbolizer->name);
    pthread_mutex_destroy(&symbolizer->context.kernel_lock);
    pthread_mutex_destroy(&symbolizer->lock);
    free(symbolizer);
}

void symbolizer_set_kernel(struct symbolizer *symbolizer, struct span build_id, struct span release)
{
    free(symbolizer->kernel_build_id);
    symbolizer->kernel_build_id = span_copy(build_id);
    symbolizer->context.search.kernel_build_id = span_of(symbolizer->kernel_build_id);
    symbolizer->context.search.is_same_kernel = kernel_is_running(build_id, release);
}

static struct span key_of(const struct module_spec *spec, struct buffer *key)
{
    const struct span texts[] = {spec->path, spec->build_id, spec->file, spec->name, spec->symbol};
    const uint64_t numbers[] = {spec->kind, spec->base, spec->symbol_address, spec->pid};
    key->size = 0;
    buffer_add(key, (struct span){(const char *)numbers, sizeof numbers});
    for (size_t i = 0; i < ARRAY_LEN(texts); i++) {
        buffer_add(key, texts[i]);
        buffer_add_char(key, '\0');
    }
    return buffer_span(key);
}

module_id symbolizer_module(struct symbolizer *symbolizer, const struct module_spec *spec)
{
    pthread_mutex_lock(&symbolizer->lock);
    module_id id = string_table_intern(&symbolizer->module_keys, key_of(spec, &symbolizer->key));
    if (id == symbolizer->modules.count)
        array_push(&symbolizer->modules,
                   (struct module_entry){module_new(spec, &symbolizer->context)});
    pthread_mutex_unlock(&symbolizer->lock);
    return id;
}

static location_id intern_location(struct symbolizer *symbolizer, struct location wanted)
{
    struct hash_probe probe = hash_index_probe(
        &symbolizer->location_index, hash_number(wanted.address + key_of_pair(wanted.module, 0)));
    for (location_id id; hash_probe_next(&probe, &id);) {
        const struct location *known = &symbolizer->locations.items[id];
        if (known->address == wanted.address && known->module == wanted.module &&
            known->is_return == wanted.is_return)
            return id;
    }
    wanted.place = symbolizer->modules.items[wanted.module].location_count++ & INT32_MAX;
    hash_probe_insert(&probe, (location_id)symbolizer->locations.count);
    array_push(&symbolizer->locations, wanted);
    return (location_id)symbolizer->locations.count - 1;
}

location_id symbolizer_location(struct symbolizer *symbolizer, module_id module, uint64_t address,
                                bool is_return)
{
    pthread_mutex_lock(&symbolizer->lock);
    location_id id =
        intern_location(symbolizer, (struct location){address, module, .is_return = is_return});
    pthread_mutex_unlock(&symbolizer->lock);
    return id;
}

const struct module_files *symbolizer_files(struct symbolizer *symbolizer, module_id id)
{
    pthread_mutex_lock(&symbolizer->lock);
    struct module *module = symbolizer->modules.items[id].module;
    pthread_mutex_unlock(&symbolizer->lock);
    return module_files(module);
}

static void dispatch_locations(struct symbolizer *symbolizer)
{
    symbolizer->busy.count = 0;
    symbolizer->next_busy = 0;
    pthread_mutex_lock(&symbolizer->lock);
    for (; symbolizer->dispatched < symbolizer->locations.count; symbolizer->dispatched++) {
        const struct location *location = &symbolizer->locations.items[symbolizer->dispatched];
        struct module *module = symbolizer->modules.items[location->module].module;
        if (!module->pending.count)
            array_push(&symbolizer->busy, module);
        array_push(&module->pending,
                   (struct module_address){location->address, location->is_return});
    }
    pthread_mutex_unlock(&symbolizer->lock);
}

/* libdw allows one thread for each file, so the threads take whole modules in turn. */
static void resolve_modules(void *context, size_t thread)
{
    (void)thread;
    struct symbolizer *symbolizer = context;
    for (size_t i; (i = symbolizer->next_busy++) < symbolizer->busy.count;)
        module_resolve(symbolizer->busy.items[i]);
}

static void *resolve_pending(void *context)
{
    struct symbolizer *symbolizer = context;
    dispatch_locations(symbolizer);
    parallel_run(parallel_parts(symbolizer->busy.count, 1), resolve_modules, symbolizer);
    symbolizer->background_is_done = true;
    return NULL;
}

void symbolizer_resolve(struct symbolizer *symbolizer)
{
    join_background(symbolizer);
    resolve_pending(symbolizer);
    array_extend(&symbolizer->runs, symbolizer->locations.count, (struct frame_run){0});
}

void symbolizer_resolve_ahead(struct symbolizer *symbolizer)
{
    if (symbolizer->has_background ? !symbolizer->background_is_done : parallel_parts(2, 1) < 2)
        return;
    join_background(symbolizer);
    symbolizer->background_is_done = false;
    symbolizer->background = thread_start(resolve_pending, symbolizer);
    symbolizer->has_background = true;
}

static struct module *module_of(const struct symbolizer *symbolizer, location_id id)
{
    return symbolizer->modules.items[symbolizer->locations.items[id].module].module;
}

static const struct module_place *place_of(const struct symbolizer *symbolizer, location_id id)
{
    return &module_of(symbolizer, id)->places.items[symbolizer->locations.items[id].place];
}

static frame_id intern_frame(struct builder *builder, struct module *module,
                             const struct module_place *place, uint32_t index)
{
    const struct module_frame *frame = &module->frames.items[place->first_frame + index];
    struct module_function *function = &module->functions.items[frame->function];
    if (function->frame == NO_FRAME)
        function->frame =
            builder_function(builder, &(struct function_spec){function->name, function->source.file,
                                                              module->name, function->source.line});
    struct site_spec site = {frame->line, frame->column, .address = place->address,
                             .is_inlined = index + 1 < place->frame_count};
    if (!site.is_inlined) {
        site.offset = place->offset;
        site.has_offset = true;
    }
    if (frame->line && !span_equal(frame->file, function->source.file))
        site.file = frame->file;
    return builder_site(builder, function->frame, &site);
}

/* Outside ELF files, an address without a symbol differs in every run, and so is not kept. */
static frame_id intern_nameless_frame(struct symbolizer *symbolizer, const struct module *module,
                                      const struct module_place *place)
{
    struct builder *builder = symbolizer->load->builder;
    struct function_spec function = {name_after_module(module->name, &symbolizer->name),
                                     .module = module->name};
    struct site_spec site = {0};
    if (module->spec.kind == MODULE_ELF)
        site = (struct site_spec){
            .offset = place->offset, .has_offset = true, .address = place->address};
    return builder_site(builder, builder_function(builder, &function), &site);
}

static void intern_frames(struct symbolizer *symbolizer, location_id id)
{
    struct builder *builder = symbolizer->load->builder;
    if (id == UNKNOWN_LOCATION) {
        array_push(&symbolizer->frames,
                   builder_function(builder, &(struct function_spec){SPAN("[unknown]")}));
        return;
    }
    struct module *module = module_of(symbolizer, id);
    const struct module_place *place = place_of(symbolizer, id);
    for (uint32_t i = 0; i < place->frame_count; i++)
        array_push(&symbolizer->frames, intern_frame(builder, module, place, i));
    if (!place->frame_count)
        array_push(&symbolizer->frames, intern_nameless_frame(symbolizer, module, place));
}

static void make_run(struct symbolizer *symbolizer, location_id id)
{
    size_t first = symbolizer->frames.count;
    intern_frames(symbolizer, id);
    struct frame_run run = {(uint32_t)(symbolizer->frames.count - first), (uint32_t)first,
                            NO_MODULE};
    if (run.count == 1)
        run.first = symbolizer->frames.items[--symbolizer->frames.count];
    if (id != UNKNOWN_LOCATION && module_of(symbolizer, id)->problem &&
        !place_of(symbolizer, id)->frame_count)
        run.lacking = symbolizer->locations.items[id].module;
    symbolizer->runs.items[id] = run;
}

static inline const struct frame_run *run_of(struct symbolizer *symbolizer, location_id id)
{
    if (!symbolizer->runs.items[id].count)
        make_run(symbolizer, id);
    return &symbolizer->runs.items[id];
}

struct frame_range symbolizer_frames(struct symbolizer *symbolizer, location_id location)
{
    const struct frame_run *run = run_of(symbolizer, location);
    return (struct frame_range){
        run->count == 1 ? &run->first : symbolizer->frames.items + run->first, run->count};
}

struct location_facts symbolizer_facts(const struct symbolizer *symbolizer, location_id location)
{
    if (location == UNKNOWN_LOCATION)
        return (struct location_facts){0};
    const struct module_place *place = place_of(symbolizer, location);
    return (struct location_facts){place->frame_count > 0, place->has_source_function,
                                   span_of(place->unit)};
}

void symbolizer_count_stack(struct symbolizer *symbolizer, const location_id *stack, size_t depth,
                            uint64_t samples)
{
    symbolizer->counted_stacks++;
    symbolizer->counted_samples += samples;
    for (size_t i = 0; i < depth; i++) {
        module_id lacking = run_of(symbolizer, stack[i])->lacking;
        if (lacking == NO_MODULE)
            continue;
        struct module_entry *entry = &symbolizer->modules.items[lacking];
        if (entry->last_counted_stack == symbolizer->counted_stacks ||
            (entry->module->problem == PROBLEM_STRIPPED && i && depth - i <= START_UP_FRAMES))
            continue;
        entry->last_counted_stack = symbolizer->counted_stacks;
        entry->nameless_samples += samples;
    }
}

void symbolizer_report(struct symbolizer *symbolizer, const char *counted)
{
    struct origin *origin = builder_origin(symbolizer->load->builder);
    ARRAY(struct missing_names) missing = {0};
    for (size_t i = 0; i < symbolizer->modules.count; i++) {
        const struct module_entry *entry = &symbolizer->modules.items[i];
        const struct module *module = entry->module;
        if (module->code && module->code->has_code && strcmp(module->code->path, OWN_VDSO) != 0 &&
            !span_equal(module->name, SPAN(JIT_NAME)))
            origin_note_binary(origin, module->name.data, module->code->path);
        if (entry->nameless_samples)
            array_push(&missing, (struct missing_names){module, entry->nameless_samples});
    }
    missing_names_report(symbolizer->load, missing.items, missing.count,
                         symbolizer->counted_samples, counted);
    array_free(&missing);
}
