/* Not position-independent: it takes the addresses of the program that runs it. */
#include "spin.h"
WHOLE static void squeeze(void)
{
    SPIN(30);
}
WHOLE static void bottle(void)
{
    SPIN(12);
    squeeze();
}
int main(void)
{
    bottle();
    squeeze();
    return 0;
}
