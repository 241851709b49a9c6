#include "tui/screen/screen.h"

#include "tui/print/print.h"

enum exit_status screen_run(const struct settings *settings)
{
    return print_run(settings);
}
