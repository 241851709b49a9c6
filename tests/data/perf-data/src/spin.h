/* Burns time in the function that uses it. */
#define SPIN(n)                                                                                    \
    for (long i_ = (long)(n)*SCALE; i_ > 0; i_--)                                                  \
    __asm__ volatile("" : "+r"(i_))
#ifndef SCALE
#define SCALE 1000000
#endif
#ifdef __clang__
#define WHOLE __attribute__((noinline))
#else
#define WHOLE __attribute__((noipa))
#endif
