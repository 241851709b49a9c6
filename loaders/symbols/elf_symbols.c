#include "loaders/symbols/elf_symbols.h"

#ifdef WITH_SYMBOLS

#include <gelf.h>

enum { LENGTH_BITS = 20, UNDERSCORE_BITS = 8 };

/* The order in which perf prefers aliases. */
static uint32_t rank_of(const GElf_Sym *symbol, struct span name)
{
    uint32_t underscores = 0, most_underscores = (1U << UNDERSCORE_BITS) - 1;
    while (underscores < MIN(name.size, most_underscores) && name.data[underscores] == '_')
        underscores++;
    uint32_t rank = symbol->st_size != 0;
    rank = rank << 1 | (GELF_ST_TYPE(symbol->st_info) != STT_NOTYPE);
    rank = rank << 1 | (GELF_ST_BIND(symbol->st_info) != STB_WEAK);
    rank = rank << 1 | (GELF_ST_BIND(symbol->st_info) == STB_GLOBAL);
    rank = rank << UNDERSCORE_BITS | (most_underscores - underscores);
    return rank << LENGTH_BITS | (uint32_t)MIN(name.size, (1U << LENGTH_BITS) - 1);
}

static bool is_chosen(const GElf_Sym *symbol, enum symbol_choice choice)
{
    int type = GELF_ST_TYPE(symbol->st_info);
    if (symbol->st_shndx == SHN_UNDEF || symbol->st_shndx == SHN_ABS)
        return false;
    return type == STT_FUNC ||
           (choice == SYMBOLS_OF_ALL_KINDS &&
            (type == STT_GNU_IFUNC || type == STT_OBJECT || type == STT_NOTYPE));
}

/* "$x", "$d.12" and the like say where code and data begin. */
static bool is_mapping_symbol(const struct elf_file *file, struct span name)
{
    if (!span_take_prefix(&name, SPAN("$")) || !name.size || !span_find(SPAN("adtx"), name.data[0]))
        return false;
    return file->machine == EM_RISCV || ((file->machine == EM_ARM || file->machine == EM_AARCH64) &&
                                         (name.size == 1 || name.data[1] == '.'));
}

/* This keeps _init from reaching over the PLT. It is 0 for a section that is not loaded. */
static uint64_t end_of_section(const struct elf_file *file, size_t index)
{
    GElf_Shdr header;
    return gelf_getshdr(elf_getscn(file->elf, index), &header) && header.sh_flags & SHF_ALLOC
               ? header.sh_addr + header.sh_size
               : 0;
}

static void read_table(const struct elf_file *file, Elf_Data *entries, size_t names_section,
                       enum symbol_choice choice, struct symbol_table *table)
{
    GElf_Sym entry;
    for (int i = 0; gelf_getsym(entries, i, &entry); i++) {
        if (!is_chosen(&entry, choice))
            continue;
        struct span name = span_of(elf_strptr(file->elf, names_section, entry.st_name));
        if (!name.size || is_mapping_symbol(file, name))
            continue;
        uint64_t start = entry.st_value;
        if (file->machine == EM_ARM && GELF_ST_TYPE(entry.st_info) == STT_FUNC)
            start &= ~UINT64_C(1); /* the mark of Thumb code */
        uint64_t end = entry.st_size ? start + entry.st_size : end_of_section(file, entry.st_shndx);
        symbol_table_add(table,
                         (struct symbol){name, start, end, rank_of(&entry, name), !entry.st_size});
    }
}

void elf_symbols_read(const struct elf_file *file, enum symbol_choice choice,
                      struct symbol_table *table)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));)
        if (gelf_getshdr(section, &header) &&
            (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM))
            read_table(file, elf_getdata(section, NULL), header.sh_link, choice, table);
}

struct plt {
    uint64_t start, end, slot_size;
};

static bool find_plt(const struct elf_file *file, struct plt *plt)
{
    static const struct {
        unsigned machine, header_size, slot_size;
    } layouts[] = {
        {EM_X86_64, 16, 16}, {EM_AARCH64, 32, 16}, {EM_RISCV, 32, 16}, {EM_S390, 32, 32}};
    GElf_Shdr header;
    bool has_header = !gelf_getshdr(elf_file_section(file, ".plt.sec"), &header);
    if (has_header && !gelf_getshdr(elf_file_section(file, ".plt"), &header))
        return false;
    for (size_t i = 0; i < ARRAY_LEN(layouts); i++) {
        if (layouts[i].machine == file->machine) {
            *plt = (struct plt){header.sh_addr + (has_header ? layouts[i].header_size : 0),
                                header.sh_addr + header.sh_size, layouts[i].slot_size};
            return true;
        }
    }
    return false;
}

static int by_got_address(const void *left, const void *right)
{
    const GElf_Rela *a = left, *b = right;
    return COMPARE(a->r_offset, b->r_offset);
}

/* The relocation of an ifunc has no symbol, but the address of its resolver. */
static struct span target_of(const struct elf_file *file, Elf_Scn *dynamic_symbols,
                             const struct symbol_table *symbols, const GElf_Rela *relocation)
{
    if (!GELF_R_SYM(relocation->r_info)) {
        const struct symbol *resolver = symbol_table_find(symbols, (uint64_t)relocation->r_addend);
        return resolver ? resolver->name : SPAN("");
    }
    GElf_Shdr header;
    GElf_Sym entry;
    if (!gelf_getshdr(dynamic_symbols, &header) ||
        !gelf_getsym(elf_getdata(dynamic_symbols, NULL), (int)GELF_R_SYM(relocation->r_info),
                     &entry))
        return SPAN("");
    return span_of(elf_strptr(file->elf, header.sh_link, entry.st_name));
}

void elf_symbols_read_plt(const struct elf_file *file, const struct symbol_table *symbols,
                          struct arena *names, struct symbol_table *table)
{
    struct plt plt;
    GElf_Shdr header;
    Elf_Scn *section = elf_file_section(file, ".rela.plt");
    Elf_Scn *dynamic_symbols = elf_file_section(file, ".dynsym");
    if (!dynamic_symbols || !gelf_getshdr(section, &header) || !find_plt(file, &plt))
        return;
    ARRAY(GElf_Rela) relocations = {0};
    Elf_Data *entries = elf_getdata(section, NULL);
    for (GElf_Rela entry; gelf_getrela(entries, (int)relocations.count, &entry);)
        array_push(&relocations, entry);
    if (relocations.count)
        qsort(relocations.items, relocations.count, sizeof *relocations.items, by_got_address);

    struct buffer name = {0};
    uint64_t slot = plt.start;
    for (size_t i = 0; i < relocations.count && slot < plt.end; i++, slot += plt.slot_size) {
        struct span target = target_of(file, dynamic_symbols, symbols, &relocations.items[i]);
        if (!target.size)
            continue;
        name.size = 0;
        buffer_add(&name, span_take_until(&target, '@'));
        buffer_add_text(&name, "@plt");
        symbol_table_add(table, (struct symbol){arena_copy(names, buffer_span(&name)), slot,
                                                slot + plt.slot_size});
    }
    buffer_free(&name);
    array_free(&relocations);
}

#else /* No file can be opened, so there is nothing to ask these about. */

void elf_symbols_read(const struct elf_file *file, enum symbol_choice choice,
                      struct symbol_table *table)
{
    (void)file, (void)choice, (void)table;
}

void elf_symbols_read_plt(const struct elf_file *file, const struct symbol_table *symbols,
                          struct arena *names, struct symbol_table *table)
{
    (void)file, (void)symbols, (void)names, (void)table;
}

#endif
