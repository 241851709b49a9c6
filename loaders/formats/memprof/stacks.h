/* The frames and call stacks of an indexed file, however its version stores them. */
#pragma once

#include "loaders/input/cursor.h"
#include "model/base/key_table.h"

struct stored_frame {
    uint32_t function;    /* the number of its GUID */
    uint32_t line_offset; /* from the function's first line; it wraps if negative */
    uint32_t column;
    bool is_inlined;
};

/* All zeros is empty. A failure of any function below is in the cursor that it was given. */
struct stored_stacks {
    struct key_table guids;
    ARRAY(struct stored_frame) frames;
    ARRAY(uint32_t) current; /* the stack last taken: places in `frames`, leaf first */

    bool has_short_frames;
    struct key_table frame_ids;  /* versions 0 to 2 */
    struct key_table stack_ids;  /* version 2 */
    ARRAY(struct span) id_lists; /* by stack */
    struct cursor radix_array;   /* from version 3 */
};

void stored_stacks_read_frame_table(struct stored_stacks *stacks, const struct cursor *file,
                                    uint64_t payload_offset, uint64_t index_offset);
void stored_stacks_read_stack_table(struct stored_stacks *stacks, const struct cursor *file,
                                    uint64_t index_offset);
void stored_stacks_read_arrays(struct stored_stacks *stacks, struct cursor frame_array,
                               struct cursor radix_array);

/* Each reads one way in which an allocation site gives its stack, and makes that stack current. */
void stored_stacks_take_frame_ids(struct stored_stacks *stacks, struct cursor *site);
void stored_stacks_take_stack_id(struct stored_stacks *stacks, struct cursor *site);
void stored_stacks_take_radix_position(struct stored_stacks *stacks, struct cursor *site);

void stored_stacks_free(struct stored_stacks *stacks);
