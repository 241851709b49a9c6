/* The words of a row: its name and where it is. All of it is safe to show. */
#pragma once

#include "config/settings.h"
#include "tui/table/fields.h"

/* What the column of names is called. */
const char *label_title(const struct view *view);
const char *label_title_of_rows(const struct profile *profile); /* "Function", "Module"... */

/* The name of a frame, and of a line its number too. */
void label_add_frame(struct buffer *out, const struct symbols *symbols, frame_id frame);

/* The whole name, with the offset of its site if it has one; or what a hidden row stands for. */
void label_add_name(struct buffer *out, const struct view *view, const struct row *row);

/* The threshold for a table with these fields. Beside a Calls column no row reaches it, unless the
 * user has set one. */
uint32_t label_repeat_threshold(const struct settings *settings, const struct fields *fields);

/* " (4,100 times)" if the row has at least `repeat_threshold` calls, " (inlined)", and caveats. */
void label_add_remarks(struct buffer *out, const struct view *view, const struct row *row,
                       uint32_t repeat_threshold);

/* "rows.c:18", else the module, else nothing. Only base names unless `whole_path`. */
void label_add_place(struct buffer *out, const struct symbols *symbols, frame_id frame,
                     bool whole_path);
