#include "loaders/symbols/elf_file.h"

#ifdef WITH_SYMBOLS

#include <elfutils/libdwelf.h>
#include <gelf.h>
#include <isa-l/crc.h>
#include <link.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "loaders/symbols/build_id.h"
#include "model/base/regular_file.h"

enum { CRC_READ_BYTES = 64 << 10 };

static struct span section_name(const struct elf_file *file, const GElf_Shdr *header)
{
    size_t names;
    return elf_getshdrstrndx(file->elf, &names)
               ? SPAN("")
               : span_of(elf_strptr(file->elf, names, header->sh_name));
}

/* "info" for .debug_info, compressed or not. Empty for a section that is no DWARF. */
static struct span dwarf_section_name(struct span name)
{
    return span_take_prefix(&name, SPAN(".debug_")) || span_take_prefix(&name, SPAN(".zdebug_"))
               ? name
               : SPAN("");
}

static void read_segments(struct elf_file *file)
{
    bool is_first = true;
    GElf_Phdr header;
    for (int i = 0; gelf_getphdr(file->elf, i, &header); i++) {
        if (header.p_type != PT_LOAD)
            continue;
        if (is_first)
            file->layout.image_base = header.p_vaddr;
        is_first = false;
        if (header.p_flags & PF_X)
            array_push(&file->layout.segments,
                       (struct code_segment){header.p_vaddr, header.p_memsz, header.p_offset,
                                             .in_file = header.p_filesz == header.p_memsz});
    }
}

/* Returns false if the table of sections, which is at the end of a file, is not there. */
static bool survey_sections(struct elf_file *file, const GElf_Ehdr *file_header)
{
    bool lost_code = false, kept_code = false;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (!gelf_getshdr(section, &header))
            return false;
        bool is_code = header.sh_flags & SHF_EXECINSTR;
        if (header.sh_type == SHT_NOBITS) {
            lost_code |= is_code;
            continue;
        }
        struct span dwarf_name = dwarf_section_name(section_name(file, &header));
        kept_code |= is_code;
        file->has_symtab |= header.sh_type == SHT_SYMTAB;
        file->has_debug_info |= span_equal(dwarf_name, SPAN("info"));
        file->has_debug_frame |= span_equal(dwarf_name, SPAN("frame"));
    }
    file->has_code = file->layout.segments.count && (kept_code || !lost_code);
    return !file_header->e_shoff || elf_nextscn(file->elf, NULL);
}

/* What dwz makes has the type of an object file, but nothing to link. */
static bool is_supplement(const struct elf_file *file)
{
    return elf_file_section(file, ".note.gnu.build-id") && !elf_file_section(file, ".text");
}

static bool read_headers(struct elf_file *file, struct error *error)
{
    GElf_Ehdr header;
    if (!gelf_getehdr(file->elf, &header) ||
        (header.e_type != ET_EXEC && header.e_type != ET_DYN && !is_supplement(file)))
        return error_set(error, "expected an ELF executable, library or debug file");
    read_segments(file);
    if (!survey_sections(file, &header))
        return error_set(error, "its sections cannot be read: the file is cut short or damaged");

    const void *build_id;
    ssize_t build_id_size = dwelf_elf_gnu_build_id(file->elf, &build_id);
    if (build_id_size > 0)
        build_id_describe((struct span){build_id, (size_t)build_id_size}, &file->build_id_text);
    file->build_id = buffer_span(&file->build_id_text);
    file->debug_link = span_of(dwelf_elf_gnu_debuglink(file->elf, &file->debug_link_crc));
    file->machine = header.e_machine;
    file->is_position_independent = header.e_type == ET_DYN;
    return true;
}

/* libelf may write to an image, so it gets a copy. The table of sections comes last. */
static bool open_own_vdso(struct elf_file *file, struct error *error)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    const ElfW(Ehdr) *header = (const void *)getauxval(AT_SYSINFO_EHDR);
    if (!header)
        return error_set(error, "this system has no vdso");
    size_t size = header->e_shoff + (size_t)header->e_shnum * header->e_shentsize;
    file->image = span_copy((struct span){(const char *)header, size});
    file->elf = elf_memory(file->image, size);
    return true;
}

static bool open_path(struct elf_file *file, struct error *error)
{
    struct stat status;
    file->fd = regular_file_open(file->path, &status, error);
    if (file->fd < 0)
        return false;
    file->modified = status.st_mtim;
    /* Files under /proc claim to be regular and empty, and reading some of them has effects. */
    if (status.st_size)
        file->elf = elf_begin(file->fd, ELF_C_READ, NULL);
    return true;
}

static void start_libelf(void)
{
    elf_version(EV_CURRENT);
}

struct elf_file *elf_file_open(const char *path, struct error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_libelf);
    struct elf_file *file = xmalloc(1, sizeof *file);
    *file = (struct elf_file){.path = xstrdup(path), .fd = -1};
    bool opened = strcmp(path, OWN_VDSO) == 0 ? open_own_vdso(file, error) : open_path(file, error);
    if (opened && read_headers(file, error))
        return file;
    elf_file_close(file);
    return NULL;
}

void elf_file_stop_reading(struct elf_file *file)
{
    if (!file || file->fd < 0)
        return;
    elf_cntl(file->elf, ELF_C_FDDONE);
    close(file->fd);
    file->fd = -1;
}

void elf_file_close(struct elf_file *file)
{
    if (!file)
        return;
    elf_file_stop_reading(file);
    elf_end(file->elf);
    array_free(&file->layout.segments);
    buffer_free(&file->build_id_text);
    free(file->image);
    free(file->path);
    free(file);
}

uint32_t elf_file_crc(const struct elf_file *file)
{
    unsigned char bytes[CRC_READ_BYTES];
    uint32_t crc = 0;
    ssize_t got;
    for (off_t offset = 0; (got = pread(file->fd, bytes, sizeof bytes, offset)) > 0; offset += got)
        crc = crc32_gzip_refl(crc, bytes, (uint64_t)got);
    return crc;
}

Elf_Scn *elf_file_section(const struct elf_file *file, const char *name)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));)
        if (gelf_getshdr(section, &header) && header.sh_type != SHT_NOBITS &&
            span_equal(section_name(file, &header), span_of(name)))
            return section;
    return NULL;
}

static bool is_listed(struct span name, const char *const *list)
{
    while (*list && !span_equal(name, span_of(*list)))
        list++;
    return *list;
}

/* libdw reads every section that it knows, so the others are marked as empty in our copy of the
 * headers. That includes the link to a supplementary file, which libdw would open unchecked. */
Dwarf *elf_file_open_dwarf(struct elf_file *file, const char *const *wanted)
{
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(file->elf, section));) {
        if (!gelf_getshdr(section, &header))
            continue;
        struct span name = section_name(file, &header), dwarf_name = dwarf_section_name(name);
        if (dwarf_name.size ? !is_listed(dwarf_name, wanted)
                            : span_ends_with(name, SPAN("debugaltlink"))) {
            header.sh_type = SHT_NOBITS;
            gelf_update_shdr(section, &header);
        }
    }
    return dwarf_begin_elf(file->elf, DWARF_C_READ, NULL);
}

#else /* No file can be opened, so the other functions are never given one. */

struct elf_file *elf_file_open(const char *path, struct error *error)
{
    (void)path;
    error_set(error, "reading it needs elfutils, and this ncprof was built --without-symbols");
    return NULL;
}

void elf_file_close(struct elf_file *file)
{
    (void)file;
}

void elf_file_stop_reading(struct elf_file *file)
{
    (void)file;
}

uint32_t elf_file_crc(const struct elf_file *file)
{
    (void)file;
    return 0;
}

#endif
