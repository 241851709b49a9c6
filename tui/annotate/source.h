/* The source of a function, with its cost by line. */
#pragma once

#include "tui/annotate/annotation.h"

/* The files that a function has cost in: its own, and then the others from the heaviest down. */
struct source_files {
    ARRAY(string_id) list;
};

struct source_files source_files_of(const struct symbols *symbols, function_id function,
                                    struct place_range costs);

/* Its lines in each of those files, with some around them. */
void annotate_excerpts(const struct annotator *annotator, struct place_range costs,
                       struct annotation *annotation);

/* The whole of one file. A line that costs the function nothing has the cost of the heaviest other
 * function there. Returns the file's path for the caller to free, or NULL. */
char *annotate_file(const struct annotator *annotator, const struct place_costs *costs,
                    string_id file, struct annotation *annotation);
