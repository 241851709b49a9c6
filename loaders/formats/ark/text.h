/* What the readers of the three text forms share. */
#pragma once

#include "loaders/formats/ark/forms.h"

/* Removes a leading decimal number, if there is one and it fits. */
bool ark_take_number(struct span *text, uint32_t *number);

/* Removes a leading "ID/COUNT", if there is one. */
bool ark_take_id_and_count(struct span *text, struct ark_method *method);

/* Reads "0x1f" or the plain zeros that stand for 0. */
bool ark_parse_checksum(struct span text, struct ark_method *method);

/* Removes "LABEL:" and the blanks around the colon, if the line starts with them. */
bool ark_take_label(struct span *line, struct span label);

/* The N of a line "Profiler Version: 0.0.0.N", or 0 for any other line. */
unsigned ark_version_of_line(struct span line);

/* Whether one of the first lines, without the blanks around it, passes the test. */
bool ark_head_has_line(struct head head, bool (*test)(struct span line));
