#include "loaders/symbols/machine_code.h"

#include <fcntl.h>
#include <unistd.h>

#include "loaders/symbols/demangle.h"
#include "loaders/symbols/module.h"

struct machine_code {
    struct module_context context;
    struct module *module;
    char *symfs;
    int fd; /* kept open, so that a rebuild does not change the bytes */
    struct buffer name;
};

struct machine_code *machine_code_open(const char *path, const char *symfs, struct error *error)
{
    struct machine_code *code = xmalloc(1, sizeof *code);
    *code = (struct machine_code){.symfs = xstrdup(symfs),
                                  .fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK)};
    code->context.search.symfs = code->symfs;
    code->module = module_new(
        &(struct module_spec){span_of(path), .base = BASE_VIRTUAL, .file = span_of(path)},
        &code->context);
    module_load(code->module);
    if (code->fd >= 0 && code->module->code)
        return code;
    error_set(error, "cannot read the code in %s", path);
    machine_code_close(code);
    return NULL;
}

void machine_code_close(struct machine_code *code)
{
    module_free(code->module);
    if (code->fd >= 0)
        close(code->fd);
    free(code->symfs);
    buffer_free(&code->name);
    free(code);
}

unsigned machine_code_architecture(const struct machine_code *code)
{
    return code->module->code->machine;
}

struct code_symbol machine_code_symbol(struct machine_code *code, uint64_t address)
{
    const struct symbol *symbol = module_find_symbol(code->module, address);
    return symbol ? (struct code_symbol){demangle(symbol->name, &code->name), symbol->start,
                                         symbol->end}
                  : (struct code_symbol){0};
}

bool machine_code_read(const struct machine_code *code, struct code_symbol symbol,
                       struct buffer *bytes)
{
    const struct code_layout *layout = &code->module->code->layout;
    for (size_t i = 0; i < layout->segments.count; i++) {
        const struct code_segment *segment = &layout->segments.items[i];
        uint64_t offset = symbol.start - segment->address;
        if (!segment->in_file || offset >= segment->size)
            continue;
        size_t size = MIN(symbol.end - symbol.start, segment->size - offset);
        if (pread(code->fd, buffer_room(bytes, size), size,
                  (off_t)(segment->file_offset + offset)) != (ssize_t)size)
            return false;
        bytes->size += size;
        return true;
    }
    return false;
}

struct code_position machine_code_position(struct machine_code *code, uint64_t address,
                                           struct code_position function)
{
    if (!code->module->debug_info)
        return (struct code_position){0};
    struct inline_chain chain = debug_info_locate(code->module->debug_info, address);
    const struct source_frame *frame = &chain.bare_line;
    for (size_t i = 0; i < chain.count; i++) {
        frame = &chain.frames[i];
        if (frame->function.line == function.line &&
            span_equal(frame->function.file, function.file))
            break;
    }
    return (struct code_position){frame->file, frame->line};
}
