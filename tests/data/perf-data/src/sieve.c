/* For DWARF recordings: optimised, without frame pointers. No time is spent in the C library. */
#include "spin.h"
#include <unistd.h>

void gear_turn(void (*back)(void));
void gear_tick(void);

#ifdef INLINE
#define SMALL static inline __attribute__((always_inline))
#else
#define SMALL WHOLE static
#endif

WHOLE static void shake(int n)
{
    SPIN(n);
}
SMALL void pick_stone(void)
{
    SPIN(10);
}
SMALL void pick_husk(void)
{
    SPIN(6);
    pick_stone();
    shake(7);
}
WHOLE static void clean_grain(void)
{
    SPIN(5);
    pick_husk();
    SPIN(2);
}
WHOLE static void clean_again(void)
{
    pick_stone();
    SPIN(3);
}
WHOLE static void from_library(void)
{
    SPIN(4);
    shake(6);
}
WHOLE static void tick_often(void)
{
    for (long i = 0; i < 4L * SCALE; i++)
        gear_tick();
}

/* These two have a frame address that is not the stack pointer plus a constant. */
WHOLE static void variable_frame(int n)
{
    volatile char a[n];
    a[0] = 1;
    SPIN(4);
    shake(8);
    a[1] = a[0];
}
WHOLE static void aligned_frame(int n)
{
    volatile char a[n], b[64] __attribute__((aligned(64)));
    a[0] = b[0] = 1;
    SPIN(3);
    shake(7);
    a[1] = b[0];
}
/* Its callers lie beyond the saved part of the stack. */
WHOLE static void huge_frame(void)
{
    volatile char a[20000];
    a[0] = 1;
    shake(9);
    a[1] = a[0];
}
WHOLE static void nest(int depth)
{
    SPIN(2);
    if (depth)
        nest(depth - 1);
    else
        shake(5);
}

#ifdef __x86_64__
/* A signal trampoline of its own, described by expressions as the C library's is. */
void signal_return(void);
__asm__(".text\n.cfi_startproc simple\n.cfi_signal_frame\n"
        ".cfi_escape 0x0f,4,0x77,0xa0,1,0x06\n.cfi_escape 0x10,6,3,0x77,0xf8,0\n"
        ".cfi_escape 0x10,7,3,0x77,0xa0,1\n.cfi_escape 0x10,16,3,0x77,0xa8,1\n"
        "nop\n.type signal_return,@function\nsignal_return: mov $15,%eax\nsyscall\n"
        ".size signal_return,.-signal_return\n.cfi_endproc\n");
WHOLE static void on_signal(int number)
{
    SPIN(3);
    shake(number);
}
WHOLE static void raise_signal(void)
{
    long action[4] = {(long)on_signal, 0x04000000, (long)signal_return, 0}, result;
    register long size __asm__("r10") = 8;
    __asm__ volatile("syscall"
                     : "=a"(result)
                     : "a"(13), "D"(10), "S"(action), "d"(0), "r"(size)
                     : "rcx", "r11", "memory");
    __asm__ volatile("syscall" : "=a"(result) : "a"(39) : "rcx", "r11");
    __asm__ volatile("syscall"
                     : "=a"(result)
                     : "a"(62), "D"(result), "S"(10)
                     : "rcx", "r11", "memory");
}
/* Fills the stack with bytes that do not compress. */
WHOLE static void scatter(void)
{
    volatile unsigned long a[700];
    unsigned long x = 1;
    for (long i = 0; i < 7L * SCALE; i++) {
        x ^= x << 13;
        x ^= x >> 7;
        x ^= x << 17;
        a[i % 700] = x;
    }
    a[0] = a[1];
}
#else
static void scatter(void)
{
}
static void raise_signal(void)
{
}
#endif

static volatile char fresh[1500 * 4096];
WHOLE static void fault_in(void)
{
    for (unsigned long i = 0; i < sizeof fresh; i += 4096)
        fresh[i] = 1;
}

/* The call is the last instruction, so its return address lies outside the caller. */
WHOLE __attribute__((noreturn)) static void last_rites(void)
{
    SPIN(9);
    _exit(0);
}
WHOLE __attribute__((noreturn)) static void wind_up(void)
{
    last_rites();
}

int main(int argc, char **argv)
{
    (void)argv;
    clean_grain();
    clean_again();
    gear_turn(from_library);
    tick_often();
    variable_frame(40 + argc);
    aligned_frame(24 + argc);
    huge_frame();
    nest(6);
    if (argc > 1)
        scatter();
    raise_signal();
    fault_in();
    wind_up();
}
