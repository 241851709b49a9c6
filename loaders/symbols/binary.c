#include "loaders/symbols/binary.h"

#include "loaders/symbols/elf_symbols.h"

bool binaries_open(struct binaries *binaries, struct load *load)
{
    const struct load_options *options = load->options;
    builder_origin(load->builder)->has_used_binaries = true;
    *binaries = (struct binaries){xcalloc(options->binary_count, sizeof *binaries->items), 0};
    while (binaries->count < options->binary_count) {
        const char *path = options->binaries[binaries->count];
        struct binary *binary = &binaries->items[binaries->count++];
        *binary = (struct binary){elf_file_open(path, &load->error), span_base_name(span_of(path))};
        if (!binary->file) {
            binaries_close(binaries);
            return error_in_file(&load->error, path);
        }
        elf_symbols_read(binary->file, SYMBOLS_OF_FUNCTIONS, &binary->functions);
    }
    return true;
}

void binaries_close(struct binaries *binaries)
{
    for (size_t i = 0; i < binaries->count; i++) {
        symbol_table_free(&binaries->items[i].functions);
        elf_file_close(binaries->items[i].file);
    }
    free(binaries->items);
    *binaries = (struct binaries){0};
}
