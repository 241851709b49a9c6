#ifdef WITH_SYMBOLS

#include "loaders/symbols/unwind/unwind.h"

/* Twice what the largest dump can hold. Only damaged rules lead further. */
enum { MOST_FRAMES = 16384 };

/* After "pop %rbp" the rule still points to the saved value, which is now below the dump. The
 * register itself is correct then, so a failed read keeps it. */
static enum step_result step_simply(const struct architecture *architecture,
                                    const struct frame_rule *rule, const struct stack_dump *dump,
                                    struct registers *registers)
{
    unsigned base =
        rule->is_from_frame_pointer ? architecture->frame_pointer : architecture->stack_pointer;
    if (!register_is_known(registers, base))
        return STEP_STUCK;
    uint64_t frame_address = registers->values[base] + (uint64_t)rule->frame_offset, value;
    registers->known &=
        UINT32_C(1) << architecture->frame_pointer | UINT32_C(1) << architecture->return_address;
    register_set(registers, architecture->stack_pointer, frame_address);
    if (rule->saves_frame_pointer &&
        stack_dump_read(dump, frame_address + (uint64_t)rule->frame_pointer_offset, &value))
        register_set(registers, architecture->frame_pointer, value);
    if (!rule->saves_return_address)
        return STEP_DONE;
    if (!stack_dump_read(dump, frame_address + (uint64_t)rule->return_address_offset, &value))
        return STEP_PAST_DUMP;
    register_set(registers, architecture->return_address, value);
    return STEP_DONE;
}

struct walk {
    const struct architecture *architecture;
    const struct stack_dump *dump;
    bool restores_all; /* else only the stack and frame pointers, wherever the rule allows */
    struct registers registers;
    bool is_interrupted; /* the pc is that of the next instruction, and no return address */
};

static enum step_result step(struct walk *walk, const struct code_site *site)
{
    const struct architecture *architecture = walk->architecture;
    const struct frame_rule *rule = &site->rule;
    struct registers *registers = &walk->registers;
    bool is_in_link_register = architecture->has_link_register && walk->is_interrupted;
    if (rule->kind < RULE_SIMPLE || (!rule->saves_return_address && !is_in_link_register))
        return STEP_STUCK;

    uint64_t stack_pointer = registers->values[architecture->stack_pointer];
    bool is_simple = rule->kind == RULE_SIMPLE && (!walk->restores_all || rule->is_synthetic);
    enum step_result result =
        is_simple ? step_simply(architecture, rule, walk->dump, registers)
                  : call_frames_restore(site->call_frames, site->offset, walk->dump, registers);
    if (result != STEP_DONE)
        return result;
    if (!register_is_known(registers, architecture->return_address) ||
        (registers->values[architecture->stack_pointer] <= stack_pointer && !walk->is_interrupted))
        return STEP_STUCK;
    registers->pc = registers->values[architecture->return_address] & architecture->address_mask;
    walk->is_interrupted = rule->is_signal_frame;
    return registers->pc ? STEP_DONE : STEP_STUCK;
}

static enum step_result walk_stack(const struct unwinder *unwinder, struct walk walk)
{
    enum step_result result = STEP_DONE;
    for (size_t depth = 0; result == STEP_DONE && depth < MOST_FRAMES; depth++) {
        struct code_site site, trampoline;
        uint64_t pc = walk.registers.pc;
        if (!unwinder->visit(unwinder->context, depth, pc - !walk.is_interrupted, &site))
            return STEP_STUCK;
        /* Nothing called a signal trampoline: the handler returns to its first instruction. */
        if (site.rule.is_signal_frame && !walk.is_interrupted)
            unwinder->visit(unwinder->context, depth, pc, &trampoline);
        result = step(&walk, &site);
    }
    return result;
}

/* The first pass tracks only a few registers. If a rule needs another, a second pass tracks all. */
bool unwind(const struct unwinder *unwinder, const struct registers *registers,
            const struct stack_dump *dump)
{
    struct walk walk = {unwinder->architecture, dump, false, *registers, .is_interrupted = true};
    enum step_result result = walk_stack(unwinder, walk);
    if (result == STEP_MISSED_REGISTER) {
        walk.restores_all = true;
        result = walk_stack(unwinder, walk);
    }
    return result == STEP_PAST_DUMP;
}

#endif
