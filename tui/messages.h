/* Lines on standard error. Whatever they quote is made safe first. */
#pragma once

#include "model/profile.h"

/* Prints the error and returns STATUS_ERROR. */
enum exit_status message_error(const struct error *error);

/* Prints a warning for each line of the text. */
void message_warnings(struct span lines);

/* Prints a profile's warnings and why it is incomplete, and returns the status that goes with it.
 */
enum exit_status message_origin(const struct origin *origin);
