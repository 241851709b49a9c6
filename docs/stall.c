/* The program behind stall.txt.gz: it starts slowly, stalls once on the CPU, and sleeps once.
 *
 *     cc -O1 -g -fno-omit-frame-pointer -fno-inline -pthread stall.c -o app
 *     perf record -e cpu-clock -F 999 -g ./app && perf script | gzip >stall.txt.gz
 */
#define _GNU_SOURCE
#include <pthread.h>
#include <time.h>
#include <unistd.h>

static volatile long sink;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

#define WORK(name, seconds)                                                                        \
    static void name(void)                                                                         \
    {                                                                                              \
        for (double end = now() + (seconds); now() < end;)                                         \
            for (int i = 0; i < 20000; i++)                                                        \
                sink += i;                                                                         \
    }

WORK(parse_config, 0.8)
WORK(decode, 0.002)
WORK(render, 0.003)
WORK(compact_heap, 0.34)
WORK(checksum, 0.004)

static void load_settings(void)
{
    parse_config();
}

static void wait_for_lock(void)
{
    usleep(500000);
}

static void handle(int request)
{
    decode();
    render();
    if (request == 150)
        compact_heap();
    if (request == 350)
        wait_for_lock();
}

static void *worker(void *unused)
{
    pthread_setname_np(pthread_self(), "worker");
    for (int i = 0; i < 150; i++) {
        checksum();
        usleep(15000);
    }
    return unused;
}

int main(void)
{
    load_settings();
    pthread_t workers[2];
    for (int i = 0; i < 2; i++)
        pthread_create(&workers[i], NULL, worker, NULL);
    for (int request = 0; request < 500; request++)
        handle(request);
    for (int i = 0; i < 2; i++)
        pthread_join(workers[i], NULL);
    return 0;
}
