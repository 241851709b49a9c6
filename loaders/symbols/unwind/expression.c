#ifdef WITH_SYMBOLS

#include "loaders/symbols/unwind/expression.h"

#include <dwarf.h>

enum { MOST_OPERANDS = 32, WORD_BITS = 64 };

struct operands {
    uint64_t values[MOST_OPERANDS];
    size_t count;
};

static bool push(struct operands *stack, uint64_t value)
{
    if (stack->count == MOST_OPERANDS)
        return false;
    stack->values[stack->count++] = value;
    return true;
}

static bool pop(struct operands *stack, uint64_t *value)
{
    if (!stack->count)
        return false;
    *value = stack->values[--stack->count];
    return true;
}

static bool push_register(struct operands *stack, struct expression_context *context,
                          uint64_t number, uint64_t offset)
{
    if (register_is_known(context->registers, number))
        return push(stack, context->registers->values[number] + offset);
    context->missed_register = true;
    return false;
}

static bool apply_binary(struct operands *stack, unsigned operation)
{
    uint64_t a, b;
    if (!pop(stack, &b) || !pop(stack, &a))
        return false;
    switch (operation) {
    case DW_OP_plus:
        return push(stack, a + b);
    case DW_OP_minus:
        return push(stack, a - b);
    case DW_OP_mul:
        return push(stack, a * b);
    case DW_OP_and:
        return push(stack, a & b);
    case DW_OP_or:
        return push(stack, a | b);
    case DW_OP_xor:
        return push(stack, a ^ b);
    case DW_OP_shl:
        return push(stack, b < WORD_BITS ? a << b : 0);
    case DW_OP_shr:
        return push(stack, b < WORD_BITS ? a >> b : 0);
    case DW_OP_eq:
        return push(stack, a == b);
    case DW_OP_ne:
        return push(stack, a != b);
    case DW_OP_lt:
        return push(stack, (int64_t)a < (int64_t)b);
    case DW_OP_le:
        return push(stack, (int64_t)a <= (int64_t)b);
    case DW_OP_gt:
        return push(stack, (int64_t)a > (int64_t)b);
    case DW_OP_ge:
        return push(stack, (int64_t)a >= (int64_t)b);
    case DW_OP_swap:
        return push(stack, b) && push(stack, a);
    default:
        return false;
    }
}

static bool apply(struct operands *stack, const Dwarf_Op *operation,
                  struct expression_context *context)
{
    unsigned code = operation->atom;
    if (code >= DW_OP_lit0 && code <= DW_OP_lit31)
        return push(stack, code - DW_OP_lit0);
    if (code >= DW_OP_const1u && code <= DW_OP_consts)
        return push(stack, operation->number);
    if (code >= DW_OP_breg0 && code <= DW_OP_breg31)
        return push_register(stack, context, code - DW_OP_breg0, operation->number);
    uint64_t top;
    switch (code) {
    case DW_OP_bregx:
        return push_register(stack, context, operation->number, operation->number2);
    case DW_OP_regx:
        return push_register(stack, context, operation->number, 0);
    case DW_OP_call_frame_cfa:
        return push(stack, context->frame_address);
    case DW_OP_plus_uconst:
        return pop(stack, &top) && push(stack, top + operation->number);
    case DW_OP_deref:
        return pop(stack, &top) && stack_dump_read(context->dump, top, &top) && push(stack, top);
    case DW_OP_dup:
        return pop(stack, &top) && push(stack, top) && push(stack, top);
    case DW_OP_drop:
        return pop(stack, &top);
    case DW_OP_nop:
    case DW_OP_stack_value:
        return true;
    default:
        return apply_binary(stack, code);
    }
}

bool expression_evaluate(const Dwarf_Op *operations, size_t count,
                         struct expression_context *context, struct expression_result *result)
{
    struct operands stack = {.count = 0};
    for (size_t i = 0; i < count; i++)
        if (!apply(&stack, &operations[i], context))
            return false;
    if (!pop(&stack, &result->value))
        return false;
    unsigned last = operations[count - 1].atom;
    result->is_address = last != DW_OP_stack_value && last != DW_OP_regx;
    return true;
}

#endif
