#include "loaders/symbols/binary.h"

#ifdef WITH_SYMBOLS

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include "loaders/symbols/debug_info.h"

static struct code_segment find_code(Elf *elf)
{
    GElf_Phdr header;
    for (int i = 0; gelf_getphdr(elf, i, &header); i++)
        if (header.p_type == PT_LOAD && header.p_flags & PF_X)
            return (struct code_segment){header.p_vaddr, header.p_memsz, header.p_offset,
                                         .in_file = header.p_filesz == header.p_memsz};
    return (struct code_segment){0};
}

static void read_symbol_table(struct binary *binary, Elf_Data *table, size_t names_section)
{
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(table, i, &symbol); i++) {
        if (GELF_ST_TYPE(symbol.st_info) != STT_FUNC || symbol.st_shndx == SHN_UNDEF)
            continue;
        struct span name = span_of(elf_strptr(binary->elf, names_section, symbol.st_name));
        if (name.size)
            array_push(&binary->symbols, (struct function_symbol){name, symbol.st_value});
    }
}

/* Returns false if the table of sections, which is at the end of a file, is not there. */
static bool read_symbols(struct binary *binary, const GElf_Ehdr *file_header)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(binary->elf, section));) {
        if (!gelf_getshdr(section, &header))
            return false;
        if (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM)
            read_symbol_table(binary, elf_getdata(section, NULL), header.sh_link);
    }
    return !file_header->e_shoff || elf_nextscn(binary->elf, NULL);
}

/* It is read and not mapped, so that a rebuild under our feet cannot raise SIGBUS. */
static bool open_binary(struct binary *binary, struct error *error)
{
    binary->fd = open(binary->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (binary->fd < 0)
        return error_set(error, "%s", strerror(errno));
    elf_version(EV_CURRENT);
    binary->elf = elf_begin(binary->fd, ELF_C_READ, NULL);
    GElf_Ehdr header;
    if (!gelf_getehdr(binary->elf, &header) ||
        (header.e_type != ET_EXEC && header.e_type != ET_DYN))
        return error_set(error, "--binary expects an ELF executable, library or debug file");
    if (!read_symbols(binary, &header))
        return error_set(error, "its sections cannot be read: the file is cut short or damaged");

    const void *build_id;
    ssize_t build_id_size = dwelf_elf_gnu_build_id(binary->elf, &build_id);
    if (build_id_size > 0)
        binary->build_id = (struct span){build_id, (size_t)build_id_size};
    binary->position_independent = header.e_type == ET_DYN;
    binary->code = find_code(binary->elf);
    binary->debug_info = debug_info_open(binary->elf);
    return true;
}

static void close_binary(struct binary *binary)
{
    debug_info_close(binary->debug_info);
    array_free(&binary->symbols);
    elf_end(binary->elf);
    if (binary->fd >= 0)
        close(binary->fd);
}

#else

static bool open_binary(struct binary *binary, struct error *error)
{
    (void)binary;
    return error_set(error, "--binary needs elfutils, and this ncprof was built --without-symbols");
}

static void close_binary(struct binary *binary)
{
    (void)binary;
}

#endif

bool binaries_open(struct binaries *binaries, struct load *load)
{
    const struct load_options *options = load->options;
    struct error *error = &load->error;
    builder_origin(load->builder)->has_used_binaries = true;
    *binaries = (struct binaries){xcalloc(options->binary_count, sizeof *binaries->items), 0};
    while (binaries->count < options->binary_count) {
        const char *path = options->binaries[binaries->count];
        struct binary *binary = &binaries->items[binaries->count++];
        *binary = (struct binary){.path = path, .module = span_base_name(span_of(path))};
        if (!open_binary(binary, error)) {
            binaries_close(binaries);
            return error_in_file(error, path);
        }
    }
    return true;
}

void binaries_close(struct binaries *binaries)
{
    for (size_t i = 0; i < binaries->count; i++)
        close_binary(&binaries->items[i]);
    free(binaries->items);
    *binaries = (struct binaries){0};
}
