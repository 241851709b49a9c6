/* The syntax of one line of collapsed stacks. */
#pragma once

#include "model/symbols.h"

enum weight_form {
    WEIGHT_NONE,
    WEIGHT_WHOLE,
    WEIGHT_FRACTION,
    WEIGHT_WITH_COMMA, /* "1,5" may mean 1.5 or 15, and austin writes "1,2,3" */
};

struct weight {
    enum weight_form form;
    struct span text;
};

/* Whether the line, with no blanks at its end, is neither empty nor a comment. */
bool folded_holds_data(struct span line);

/* Removes the last word of the line if it is a weight. */
struct weight folded_take_weight(struct span *line);

/* Removes and returns the first frame of a stack. */
struct span folded_take_frame(struct span *stack);

/* Splits "NAME (FILE:LINE)", "NAME - FILE:LINE" and "NAME+OFFSET"; any other frame is only a name.
 */
void folded_parse_frame(struct span text, struct function_spec *function, struct site_spec *site);
