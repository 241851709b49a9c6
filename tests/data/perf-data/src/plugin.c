/* Built twice with different names, so that two libraries take the same addresses in turn. */
#include "spin.h"
WHOLE static void HIDDEN(void)
{
    SPIN(13);
}
WHOLE void SHOWN(void)
{
    SPIN(AMOUNT);
    HIDDEN();
}
WHOLE void plugin_run(void)
{
    SHOWN();
}
