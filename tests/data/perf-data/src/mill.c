/* For frame-pointer recordings. The argument picks what it does. */
#define _GNU_SOURCE
#include "spin.h"
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

void gear_turn(void (*back)(void));
void gear_tick(void);

WHOLE static void grind(int n)
{
    SPIN(n);
}
WHOLE static void sift(void)
{
    SPIN(9);
    grind(14);
}
WHOLE static void descend(int depth)
{
    SPIN(3);
    if (depth)
        descend(depth - 1);
    else
        grind(8);
}
WHOLE static void called_back(void)
{
    SPIN(12);
}

/* Five names for one address. perf takes weigh_sacks. */
WHOLE void weigh(void)
{
    SPIN(16);
}
void weigh_sacks(void) __attribute__((alias("weigh")));
void __weigh_with_underscores(void) __attribute__((alias("weigh")));
void weigh_weak_but_longer(void) __attribute__((weak, alias("weigh")));
static void weigh_local_but_longer(void) __attribute__((used, alias("weigh")));

/* A symbol with neither a type nor a size. */
void bare_label(long n);
__asm__(".text\n.globl bare_label\nbare_label: push %rbp\nmov %rsp,%rbp\n"
        "1: dec %rdi\njnz 1b\npop %rbp\nret\n");

WHOLE static void read_clock(void)
{
    struct timespec t;
    for (int i = 0; i < 200000; i++)
        clock_gettime(CLOCK_MONOTONIC, &t);
}
WHOLE static void tick_often(void)
{
    for (int i = 0; i < 6000000; i++)
        gear_tick();
}
WHOLE static void touch_pages(int n)
{
    volatile char *p =
        mmap(0, n * 4096L, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (int i = 0; i < n; i++)
        p[i * 4096L] = 1;
}
WHOLE static void fill_bins(void)
{
    touch_pages(900);
    SPIN(5);
}
WHOLE static void fill_loft(void)
{
    touch_pages(1700);
}

WHOLE static void solo(void)
{
    sift();
    descend(5);
    weigh();
    bare_label(15 * SCALE);
    gear_turn(called_back);
    tick_often();
    read_clock();
    fill_bins();
    fill_loft();
}

WHOLE static void *haul(void *name)
{
    grind(10); /* still under the name it inherited */
    pthread_setname_np(pthread_self(), name);
    sift();
    pthread_setname_np(pthread_self(), "late shift");
    descend(2);
    return 0;
}
WHOLE static void threads(void)
{
    pthread_t a, b;
    pthread_create(&a, 0, haul, "cart 1");
    pthread_create(&b, 0, haul, "io:[2] 7");
    weigh();
    pthread_join(a, 0);
    pthread_join(b, 0);
}

WHOLE static void before_exec(void)
{
    grind(20);
}
WHOLE static void after_fork(void)
{
    grind(45);
}
WHOLE static void spawn(void)
{
    if (!fork()) {
        before_exec();
        execl("./press", "press", (char *)0);
        _exit(1);
    }
    after_fork();
    wait(0);
    sift();
}

WHOLE static void use_plugin(const char *path)
{
    void *plugin = dlopen(path, RTLD_NOW);
    ((void (*)(void))dlsym(plugin, "plugin_run"))();
    dlclose(plugin);
}

WHOLE static void run_generated(void)
{
    static const unsigned char loop[] = {0x55, 0x48, 0x89, 0xe5, 0x48, 0xff,
                                         0xcf, 0x75, 0xfb, 0x5d, 0xc3};
    static const char *names[] = {"JS:*bake oven.js:12:3", "Lmill/Wheel;::turn"};
    char path[40], *code = mmap(0, 4096, PROT_READ | PROT_WRITE | PROT_EXEC,
                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
    FILE *map = fopen(path, "w");
    for (int i = 2; i >= 0; i--) { /* the third stays out of the map */
        memcpy(code + 64 * i, loop, sizeof loop);
        if (i < 2)
            fprintf(map, "%lx %zx %s\n", (long)(code + 64 * i), sizeof loop, names[i]);
        ((void (*)(long))(code + 64 * i))((20L + 15 * i) * SCALE);
    }
    fclose(map);
}

int main(int argc, char **argv)
{
    const char *job = argc > 1 ? argv[1] : "solo";
    if (!strcmp(job, "solo"))
        solo();
    if (!strcmp(job, "long"))
        for (int i = 0; i < 12; i++)
            solo();
    if (!strcmp(job, "threads"))
        threads();
    if (!strcmp(job, "spawn"))
        spawn();
    if (!strcmp(job, "plugins")) {
        use_plugin("./oats.so");
        use_plugin("./rye.so");
        use_plugin("./oats.so");
    }
    if (!strcmp(job, "jit")) {
        run_generated();
        sift();
    }
    return 0;
}
