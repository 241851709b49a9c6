/* --list and --disasm */
#pragma once

#include "tui/print/print.h"

static inline bool settings_ask_for_code(const struct settings *settings)
{
    return settings->list || settings->disasm;
}

bool print_annotations(const struct print_job *job, struct error *error);
