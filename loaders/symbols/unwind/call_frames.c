#ifdef WITH_SYMBOLS

#include "loaders/symbols/unwind/call_frames.h"

#include <dwarf.h>
#include <gelf.h>
#include <pthread.h>

#include "loaders/symbols/range_index.h"
#include "loaders/symbols/unwind/expression.h"
#include "model/base/key_table.h"

struct call_frames {
    const struct module_files *files;
    const struct architecture *architecture;
    pthread_mutex_t lock; /* libdw changes its tables even when it only looks something up */

    bool has_read_eh_frame, has_read_debug_frame;
    struct elf_file *code, *debug_file;
    Dwarf_CFI *eh_frame;
    Dwarf *debug_frame;
    struct range_index plts;

    struct key_table offsets;
    ARRAY(struct frame_rule) rules; /* by offset */
};

struct call_frames *call_frames_new(const struct module_files *files,
                                    const struct architecture *architecture)
{
    struct call_frames *frames = xmalloc(1, sizeof *frames);
    *frames = (struct call_frames){files, architecture, PTHREAD_MUTEX_INITIALIZER};
    return frames;
}

void call_frames_free(struct call_frames *frames)
{
    if (!frames)
        return;
    dwarf_cfi_end(frames->eh_frame);
    dwarf_end(frames->debug_frame);
    elf_file_close(frames->code);
    elf_file_close(frames->debug_file);
    range_index_free(&frames->plts);
    key_table_free(&frames->offsets);
    array_free(&frames->rules);
    pthread_mutex_destroy(&frames->lock);
    free(frames);
}

static void read_eh_frame(struct call_frames *frames)
{
    static const char *const plt_names[] = {".plt", ".plt.sec", ".plt.got", ".iplt"};
    frames->has_read_eh_frame = true;
    frames->code = module_files_open(frames->files, frames->files->code);
    if (!frames->code)
        return;
    frames->eh_frame = dwarf_getcfi_elf(frames->code->elf);
    GElf_Shdr header;
    for (size_t i = 0; i < ARRAY_LEN(plt_names); i++)
        if (gelf_getshdr(elf_file_section(frames->code, plt_names[i]), &header))
            range_index_add(&frames->plts, header.sh_addr, header.sh_addr + header.sh_size, 0);
    range_index_seal(&frames->plts);
    elf_file_stop_reading(frames->code);
}

static void read_debug_frame(struct call_frames *frames)
{
    static const char *const sections[] = {"frame", NULL};
    frames->has_read_debug_frame = true;
    frames->debug_file = module_files_open(frames->files, frames->files->debug_frame);
    if (frames->debug_file)
        frames->debug_frame = elf_file_open_dwarf(frames->debug_file, sections);
    elf_file_stop_reading(frames->debug_file);
}

/* For the caller to free; NULL if there is no rule. */
static Dwarf_Frame *find_frame(struct call_frames *frames, uint64_t address)
{
    Dwarf_Frame *frame;
    if (!frames->has_read_eh_frame)
        read_eh_frame(frames);
    if (dwarf_cfi_addrframe(frames->eh_frame, address, &frame) == 0)
        return frame;
    if (!frames->has_read_debug_frame)
        read_debug_frame(frames);
    return dwarf_cfi_addrframe(dwarf_getcfi(frames->debug_frame), address, &frame) ? NULL : frame;
}

/* Where a frame keeps its caller's value of a register. */
struct saved_register {
    enum { SAVED_NOWHERE, SAVED_IN_PLACE, SAVED_BY_EXPRESSION } kind;
    Dwarf_Op room[3], *operations;
    size_t count;
};

static void find_saved(Dwarf_Frame *frame, unsigned number, struct saved_register *saved)
{
    if (dwarf_frame_register(frame, (int)number, saved->room, &saved->operations, &saved->count))
        saved->kind = SAVED_NOWHERE;
    else if (saved->count)
        saved->kind = SAVED_BY_EXPRESSION;
    else
        saved->kind = saved->operations ? SAVED_NOWHERE : SAVED_IN_PLACE;
}

static bool narrow(uint64_t number, int32_t *offset)
{
    *offset = (int32_t)number;
    return *offset == (int64_t)number;
}

/* Whether the register is not saved at all, or saved at an offset from the frame address. */
static bool simplify_saved(const struct saved_register *saved, int32_t *offset)
{
    if (saved->kind != SAVED_BY_EXPRESSION)
        return true;
    const Dwarf_Op *operations = saved->operations;
    return operations[0].atom == DW_OP_call_frame_cfa &&
           (saved->count == 1 || (saved->count == 2 && operations[1].atom == DW_OP_plus_uconst &&
                                  narrow(operations[1].number, offset)));
}

static bool simplify_frame_address(const struct architecture *architecture, Dwarf_Frame *frame,
                                   struct frame_rule *rule)
{
    Dwarf_Op *operations;
    size_t count;
    if (dwarf_frame_cfa(frame, &operations, &count) || count != 1 ||
        operations->atom != DW_OP_bregx)
        return false;
    rule->is_from_frame_pointer = operations->number == architecture->frame_pointer;
    return (rule->is_from_frame_pointer || operations->number == architecture->stack_pointer) &&
           narrow(operations->number2, &rule->frame_offset);
}

/* The frame of longjmp() or of a context switch says where its caller's stack pointer is. */
static bool moves_stack(const struct architecture *architecture, Dwarf_Frame *frame)
{
    struct saved_register saved;
    find_saved(frame, architecture->stack_pointer, &saved);
    return saved.kind == SAVED_BY_EXPRESSION &&
           (saved.count != 2 || saved.operations[0].atom != DW_OP_call_frame_cfa ||
            saved.operations[1].atom != DW_OP_stack_value);
}

static struct frame_rule simplify_rule(const struct architecture *architecture, Dwarf_Frame *frame)
{
    bool is_signal_frame = false;
    dwarf_frame_info(frame, NULL, NULL, &is_signal_frame);
    struct saved_register return_address, frame_pointer;
    find_saved(frame, architecture->return_address, &return_address);
    find_saved(frame, architecture->frame_pointer, &frame_pointer);
    if (return_address.kind == SAVED_NOWHERE)
        return (struct frame_rule){RULE_OUTERMOST};
    struct frame_rule rule = {
        .is_signal_frame = is_signal_frame,
        .saves_return_address = return_address.kind == SAVED_BY_EXPRESSION,
        .saves_frame_pointer = frame_pointer.kind == SAVED_BY_EXPRESSION,
    };
    bool is_simple = !is_signal_frame && simplify_frame_address(architecture, frame, &rule) &&
                     simplify_saved(&return_address, &rule.return_address_offset) &&
                     simplify_saved(&frame_pointer, &rule.frame_pointer_offset) &&
                     !moves_stack(architecture, frame);
    rule.kind = is_simple ? RULE_SIMPLE : RULE_GENERAL;
    return rule;
}

/* Some linkers give a PLT no rules. Its slots only jump, so all is as the call left it. */
static struct frame_rule rule_at_entry(const struct architecture *architecture)
{
    enum { WORD = sizeof(uint64_t) };
    if (architecture->has_link_register)
        return (struct frame_rule){RULE_SIMPLE, .is_synthetic = true};
    return (struct frame_rule){RULE_SIMPLE, .saves_return_address = true, .is_synthetic = true,
                               .frame_offset = WORD, .return_address_offset = -WORD};
}

static struct frame_rule compute_rule(struct call_frames *frames, uint64_t address)
{
    struct frame_rule rule = {RULE_MISSING};
    if (!module_files_translate(frames->files, BASE_FILE, &address))
        return rule;
    Dwarf_Frame *frame = find_frame(frames, address);
    if (frame)
        rule = simplify_rule(frames->architecture, frame);
    else if (range_index_find(&frames->plts, address) != NO_RANGE)
        rule = rule_at_entry(frames->architecture);
    free(frame);
    return rule;
}

struct frame_rule call_frames_rule(struct call_frames *frames, uint64_t offset)
{
    pthread_mutex_lock(&frames->lock);
    uint32_t id = key_table_intern(&frames->offsets, offset);
    if (id == frames->rules.count)
        array_push(&frames->rules, compute_rule(frames, offset));
    struct frame_rule rule = frames->rules.items[id];
    pthread_mutex_unlock(&frames->lock);
    return rule;
}

/* A register that is saved below the dump has been popped, and so has its old value again. */
static enum step_result restore_register(Dwarf_Frame *frame, unsigned number,
                                         struct expression_context *context,
                                         struct registers *caller)
{
    struct saved_register saved;
    find_saved(frame, number, &saved);
    if (saved.kind != SAVED_BY_EXPRESSION)
        return STEP_DONE;
    struct expression_result result;
    if (!expression_evaluate(saved.operations, saved.count, context, &result)) {
        caller->known &= ~(UINT32_C(1) << number);
        return context->missed_register ? STEP_MISSED_REGISTER : STEP_STUCK;
    }
    if (result.is_address && !stack_dump_read(context->dump, result.value, &result.value))
        return STEP_PAST_DUMP;
    register_set(caller, number, result.value);
    return STEP_DONE;
}

static enum step_result restore_all(const struct architecture *architecture, Dwarf_Frame *frame,
                                    const struct stack_dump *dump, struct registers *registers)
{
    struct expression_context context = {registers, dump};
    struct expression_result frame_address;
    Dwarf_Op *operations;
    size_t count;
    if (dwarf_frame_cfa(frame, &operations, &count) ||
        !expression_evaluate(operations, count, &context, &frame_address))
        return context.missed_register ? STEP_MISSED_REGISTER : STEP_STUCK;
    context.frame_address = frame_address.value;

    struct registers caller = *registers;
    register_set(&caller, architecture->stack_pointer, frame_address.value);
    for (unsigned number = 0; number < architecture->register_count; number++) {
        enum step_result result = restore_register(frame, number, &context, &caller);
        if (result != STEP_DONE && number == architecture->return_address)
            return result;
    }
    *registers = caller;
    return STEP_DONE;
}

enum step_result call_frames_restore(struct call_frames *frames, uint64_t offset,
                                     const struct stack_dump *dump, struct registers *registers)
{
    enum step_result result = STEP_STUCK;
    pthread_mutex_lock(&frames->lock);
    Dwarf_Frame *frame = module_files_translate(frames->files, BASE_FILE, &offset)
                             ? find_frame(frames, offset)
                             : NULL;
    if (frame)
        result = restore_all(frames->architecture, frame, dump, registers);
    pthread_mutex_unlock(&frames->lock);
    free(frame);
    return result;
}

#endif
