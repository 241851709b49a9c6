/* The program of the worked example in diff.md: indexer ROUNDS. With -DSLOW, tokenize() does half
 * as much again for each round, and nothing else changes. */
#include <stdio.h>
#include <stdlib.h>

#ifdef SLOW
enum { TOKENIZE_STEPS = 450000 };
#else
enum { TOKENIZE_STEPS = 300000 };
#endif

static unsigned long state = 1;

static inline __attribute__((always_inline)) void work(int steps)
{
    volatile unsigned long mixed = state;
    for (int i = 0; i < steps; i++)
        mixed = (mixed ^ mixed >> 7) * 2654435761U % 1000000007;
    state = mixed + 1;
}

static void tokenize(void)
{
    work(TOKENIZE_STEPS);
}

static void checksum(void)
{
    work(400000);
}

static void insert_terms(void)
{
    work(200000);
}

static void read_document(void)
{
    work(100000);
    checksum();
}

static void index_document(void)
{
    tokenize();
    insert_terms();
}

int main(int argc, char **argv)
{
    for (long round = argc > 1 ? strtol(argv[1], NULL, 10) : 1; round > 0; round--) {
        read_document();
        index_document();
    }
    printf("%lu\n", state);
    return 0;
}
