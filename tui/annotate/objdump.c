#include "tui/annotate/objdump.h"

#include <elf.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "loaders/input/program.h"
#include "model/base/memory.h"
#include "model/base/number.h"

enum { READ_SIZE = 1 << 16 };

static const char *machine_name(unsigned architecture)
{
    switch (architecture) {
    case EM_X86_64:
        return "i386:x86-64";
    case EM_386:
        return "i386";
    case EM_AARCH64:
        return "aarch64";
    case EM_RISCV:
        return "riscv";
    default:
        return NULL;
    }
}

static bool read_output(const struct objdump_request *request, int input, struct buffer *output,
                        struct error *error)
{
    const char *machine = machine_name(request->architecture);
    char start[sizeof "--adjust-vma=0x" + 16];
    snprintf(start, sizeof start, "--adjust-vma=0x%" PRIx64, request->address);
    const char *arguments[] = {request->program, "-Dz", "--no-show-raw-insn", "-b", "binary", "-m",
                               machine,          start, "/dev/stdin",         NULL};
    struct source *source = source_from_program(
        &(struct program){arguments, input, .variables = (const char *[]){"LC_ALL=C", NULL}},
        request->progress);
    if (!source)
        return error_set(error,
                         "cannot run %s: %s; install binutils, or name the program with --objdump",
                         request->program, strerror(errno));
    struct source_end end = {0};
    for (size_t size;
         (size = source->read(source, buffer_room(output, READ_SIZE), READ_SIZE, &end));)
        output->size += size;
    source->close(source);
    if (strstr(end.error.message, "supplied machine"))
        return error_set(error,
                         "%s does not know %s: install binutils-multiarch, or name another with "
                         "--objdump",
                         request->program, machine);
    return !error_is_set(&end.error) || error_set(error, "%s", end.error.message);
}

bool objdump_run(const struct objdump_request *request, struct buffer *output, struct error *error)
{
    if (!machine_name(request->architecture))
        return error_set(error,
                         "cannot disassemble this architecture, only x86, AArch64 and RISC-V");
    int input = memfd_create("code", MFD_CLOEXEC);
    bool has_run =
        input >= 0 && pwrite(input, request->bytes.data, request->bytes.size, 0) ==
                          (ssize_t)request->bytes.size
            ? read_output(request, input, output, error)
            : error_set(error, "cannot pass the code to %s: %s", request->program, strerror(errno));
    if (input >= 0)
        close(input);
    return has_run;
}

/* AArch64 follows a target with a comment: "b.ne 0x7f8  // b.any". */
static uint64_t target_of(struct span text)
{
    const char *comment = span_search(text, SPAN("//"));
    struct span operands = span_trim_end(comment ? span_between(text.data, comment) : text);
    struct span last = span_take_last_word(&operands);
    const char *comma = span_find_last(last, ',');
    last = comma ? span_between(comma + 1, span_end(last)) : last;
    uint64_t target;
    return span_take_prefix(&last, SPAN("0x")) && parse_hex(last, &target) ? target : 0;
}

bool objdump_take_instruction(struct span *output, struct instruction *instruction)
{
    while (output->size) {
        struct span line = span_take_until(output, '\n');
        if (parse_hex(span_trim(span_take_until(&line, ':')), &instruction->address) &&
            span_starts_with(line, SPAN("\t"))) {
            instruction->text = span_trim(line);
            instruction->target = target_of(instruction->text);
            return true;
        }
    }
    return false;
}
