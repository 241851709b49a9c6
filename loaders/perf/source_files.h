/* A source line names the file of an instruction, which for inlined code is not the function's. */
#pragma once

#include "model/builder/builder.h"

/* Joins the functions that differ only in their file. Each keeps the file of its lowest offset,
 * and its sites in other files lose their line. Takes the builder over and returns its successor.
 */
struct builder *perf_settle_source_files(struct builder *builder);
