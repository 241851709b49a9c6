/* The rules by which a module's frames lead to their callers: .eh_frame, else .debug_frame.
 * Any thread may use them. Only a build with symbols has this. */
#pragma once

#include "loaders/symbols/search.h"
#include "loaders/symbols/unwind/machine_state.h"

enum rule_kind {
    RULE_MISSING,
    RULE_OUTERMOST, /* the frame has no caller */
    RULE_SIMPLE,    /* the members of `struct frame_rule` say it all */
    RULE_GENERAL,   /* it needs call_frames_restore() */
};

/* Nearly every rule reduces to this. The frame address (CFA) is the caller's stack pointer. */
struct frame_rule {
    uint8_t kind;
    bool is_signal_frame : 1;       /* the caller was interrupted, so its pc is no return address */
    bool is_from_frame_pointer : 1; /* the frame address counts from it, not the stack pointer */
    bool saves_return_address : 1, saves_frame_pointer : 1;
    bool is_synthetic : 1; /* the file has none for this place */
    int32_t frame_offset;
    int32_t return_address_offset, frame_pointer_offset; /* from the frame address */
};

enum step_result {
    STEP_DONE,
    STEP_STUCK,
    STEP_PAST_DUMP,       /* the return address lies outside the dump */
    STEP_MISSED_REGISTER, /* the rule needs one whose value is not known */
};

struct call_frames;

/* Borrows the files, which need not have been found. Nothing is read until a rule is asked for. */
struct call_frames *call_frames_new(const struct module_files *files,
                                    const struct architecture *architecture);
void call_frames_free(struct call_frames *frames);

/* The rule for the instruction at an offset in the file. */
struct frame_rule call_frames_rule(struct call_frames *frames, uint64_t offset);

/* Gives every register the value that it has in the caller. It is slow, but follows any rule. */
enum step_result call_frames_restore(struct call_frames *frames, uint64_t offset,
                                     const struct stack_dump *dump, struct registers *registers);
