/* An ELF executable, library or debug file. Only one thread may use it at a time.
 *
 * It is read and not mapped, so that a rebuild under our feet cannot raise SIGBUS. */
#pragma once

#include <time.h>

#include "model/base/error.h"
#include "model/base/memory.h"

/* In place of a path: the kernel's shared object, as this process has it in memory. */
#define OWN_VDSO "[vdso]"

struct Dwarf;
struct Elf;
struct Elf_Scn;

/* A part of the file that is mapped as code. */
struct code_segment {
    uint64_t address, size, file_offset;
    bool in_file; /* a debug file has no code, and then the offset means nothing */
};

struct code_layout {
    ARRAY(struct code_segment) segments;
    uint64_t image_base; /* the address of the first segment of any kind */
};

struct elf_file {
    char *path;
    struct span build_id; /* as text; empty if it has none */
    struct timespec modified;
    unsigned machine; /* such as EM_X86_64 */
    bool is_position_independent;
    bool has_code, has_symtab, has_debug_info, has_debug_frame;
    struct code_layout layout;
    struct span debug_link; /* the name of its debug file; empty if it has none */
    uint32_t debug_link_crc;

    struct Elf *elf;
    int fd;
    struct buffer build_id_text;
    char *image; /* of the vdso */
};

/* Returns NULL on failure, and the error does not name the path. */
struct elf_file *elf_file_open(const char *path, struct error *error);
void elf_file_close(struct elf_file *file);

/* The checksum that a debug link holds of this file. */
uint32_t elf_file_crc(const struct elf_file *file);

/* Closes the descriptor, of which a recording of a whole machine would need too many. What has been
 * read stays in memory, and nothing more can be read. */
void elf_file_stop_reading(struct elf_file *file);

/* The functions below exist only in a build with symbols. */

/* NULL if there is none with content. */
struct Elf_Scn *elf_file_section(const struct elf_file *file, const char *name);

/* Opens the DWARF, of which only the sections named after ".debug_" in `wanted` are read and
 * inflated. The list ends in NULL. It can be done once. Returns NULL if there are none. */
struct Dwarf *elf_file_open_dwarf(struct elf_file *file, const char *const *wanted);
