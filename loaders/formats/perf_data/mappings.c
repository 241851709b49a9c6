#include "loaders/formats/perf_data/mappings.h"

#include "loaders/symbols/build_id.h"
#include "loaders/symbols/unnamed.h"

enum { FILE_IDENTITY_BYTES = 24, BUILD_ID_AT = 4, KSYMBOL_REMOVED = 1 };

struct mmap_record {
    uint32_t pid;
    uint64_t start, size, offset;
    struct span build_id; /* as bytes */
    struct span path;
};

static struct mmap_record read_mmap(const struct record *record, struct fields *body)
{
    struct mmap_record mmap = {.pid = fields_u32(body)};
    fields_u32(body); /* the tid */
    mmap.start = fields_u64(body);
    mmap.size = fields_u64(body);
    mmap.offset = fields_u64(body);
    if (record->type == RECORD_MMAP2) {
        struct span identity = cursor_bytes(&body->cursor, FILE_IDENTITY_BYTES);
        if (record->misc & MISC_MMAP_BUILD_ID && identity.size)
            mmap.build_id = span_first(span_skip(identity, BUILD_ID_AT), (uint8_t)identity.data[0]);
        fields_u64(body); /* the protection and the flags */
    }
    mmap.path = fields_last_text(body);
    return mmap;
}

static struct mapping mapping_of(uint64_t start, uint64_t size, uint64_t offset)
{
    return (struct mapping){start, start + MIN(size, UINT64_MAX - start), offset};
}

static bool is_anonymous(struct span path)
{
    static const char *const prefixes[] = {
        "//anon", "/anon_hugepage", "/dev/zero", "/memfd:", "/SYSV", "[anon", "[heap]", "[stack"};
    for (size_t i = 0; i < ARRAY_LEN(prefixes); i++)
        if (span_starts_with(path, span_of(prefixes[i])))
            return true;
    return false;
}

/* "[kernel.kallsyms]_text" has the address of _text for its offset. If perf was not allowed to know
 * the kernel's addresses, they are all 0. */
static void describe_kernel_code(const struct mmap_record *mmap, struct module_spec *module,
                                 struct mapping *mapping)
{
    struct span symbol = mmap->path;
    if (!span_take_prefix(&symbol, SPAN(KERNEL_NAME))) {
        module->kind = MODULE_KERNEL_EXTENSION;
        mapping->offset = 0;
        return;
    }
    *module = (struct module_spec){SPAN(KERNEL_NAME), .kind = MODULE_KERNEL, .symbol = symbol,
                                   .symbol_address = mmap->offset};
    mapping->offset = mapping->start;
    if (!mmap->size)
        mapping->end = UINT64_MAX;
}

/* A new file at the path of a deleted one may be used only if a build id can confirm it. */
static void describe_user_code(const struct mmap_record *mmap, struct module_spec *module,
                               struct mapping *mapping)
{
    if (module->build_id.size) {
        span_take_suffix(&module->path, SPAN(" (deleted)"));
    } else if (is_anonymous(mmap->path)) {
        *module = (struct module_spec){SPAN(JIT_NAME), .kind = MODULE_JIT, .pid = mmap->pid};
        mapping->offset = mapping->start;
    } else if (span_equal(mmap->path, SPAN("[vdso]")) && mmap->start <= UINT32_MAX) {
        module->path = SPAN("[vdso32]"); /* a 32-bit vdso differs from ours */
    }
    if (span_starts_with(mmap->path, SPAN("[vdso")))
        mapping->offset = 0;
}

static void add_mmap(struct tasks *tasks, struct symbolizer *symbolizer, struct header *header,
                     unsigned mode, const struct mmap_record *mmap)
{
    bool is_kernel = mode == MODE_KERNEL;
    struct buffer build_id = {0};
    build_id_describe(mmap->build_id, &build_id);
    if (is_kernel && build_id.size && span_starts_with(mmap->path, SPAN(KERNEL_NAME)))
        header_set_build_id(header, SPAN(KERNEL_NAME), mmap->build_id);
    struct module_spec module = {mmap->path, build_id.size ? buffer_span(&build_id)
                                                           : header_build_id(header, mmap->path)};
    struct mapping mapping = mapping_of(mmap->start, mmap->size, mmap->offset);
    if (is_kernel)
        describe_kernel_code(mmap, &module, &mapping);
    else
        describe_user_code(mmap, &module, &mapping);
    mapping.module = symbolizer_module(symbolizer, &module);
    address_space_map(is_kernel ? &tasks->kernel_space : tasks_space(tasks, mmap->pid), mapping);
    buffer_free(&build_id);
}

/* Code that was removed gets no more samples, so its mapping may as well stay. */
static void add_kernel_function(struct tasks *tasks, struct symbolizer *symbolizer,
                                struct fields *body)
{
    uint64_t start = fields_u64(body);
    struct mapping mapping = mapping_of(start, fields_u32(body), 0);
    fields_u16(body); /* the kind */
    if (fields_u16(body) & KSYMBOL_REMOVED)
        return;
    struct module_spec module = {SPAN("[bpf]"), .kind = MODULE_FUNCTION,
                                 .symbol = fields_last_text(body)};
    mapping.module = symbolizer_module(symbolizer, &module);
    address_space_map(&tasks->kernel_space, mapping);
}

void mappings_add(struct tasks *tasks, struct symbolizer *symbolizer, struct header *header,
                  const struct record *record, struct error *error)
{
    struct fields body = record_fields(record, header->is_swapped, error);
    unsigned mode = record->misc & MISC_MODE;
    if (record->type == RECORD_KSYMBOL) {
        add_kernel_function(tasks, symbolizer, &body);
    } else if (!(record->misc & MISC_MMAP_DATA) && mode < MODE_GUEST_KERNEL) {
        struct mmap_record mmap = read_mmap(record, &body);
        add_mmap(tasks, symbolizer, header, mode, &mmap);
    }
}

void mappings_assume_kernel(struct tasks *tasks, struct symbolizer *symbolizer,
                            struct header *header)
{
    if (!tasks->kernel_space)
        add_mmap(tasks, symbolizer, header, MODE_KERNEL,
                 &(struct mmap_record){.path = SPAN(KERNEL_NAME)});
}
