#include "spin.h"
WHOLE static void gear_mesh(void)
{
    SPIN(11);
}
WHOLE void gear_turn(void (*back)(void))
{
    SPIN(7);
    gear_mesh();
    back();
    SPIN(1);
}
WHOLE void gear_tick(void)
{
    __asm__ volatile("");
}
