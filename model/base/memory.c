#include "model/base/memory.h"

#include <malloc.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "model/base/error.h"
#include "model/base/span.h"

enum { HUGE_PAGE_SIZE = 2 << 20 };

void out_of_memory(void)
{
    fatal("out of memory");
}

/* While loading, large arrays must grow without being copied, and go back to the system when freed.
 * While browsing, each filter frees arrays of the size that the next one needs, and to keep them
 * saves clearing new pages. A change to the heap's size interrupts every thread, so it is large. */
void memory_tune(enum memory_use use)
{
#ifdef M_MMAP_THRESHOLD
    enum { MIB = 1 << 20 };
    bool keeps = use == MEMORY_FOR_BROWSING;
    mallopt(M_MMAP_THRESHOLD, (keeps ? 32 : 2) * MIB);
    mallopt(M_TOP_PAD, (keeps ? 64 : 8) * MIB);
    mallopt(M_TRIM_THRESHOLD, (keeps ? 256 : 64) * MIB);
#else
    (void)use;
#endif
}

static size_t bytes_for(size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes))
        out_of_memory();
    return bytes ? bytes : 1;
}

/* Page faults are most of the cost of filling a large array. The advice covers the whole block,
 * because realloc can only remap a mapping that is in one piece. */
static void *checked(void *block, size_t bytes)
{
    if (!block)
        out_of_memory();
#ifdef MADV_HUGEPAGE
    if (bytes >= HUGE_PAGE_SIZE) {
        size_t slack = (uintptr_t)block % (uintptr_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - slack, slack + malloc_usable_size(block), MADV_HUGEPAGE);
    }
#endif
    return block;
}

void *xmalloc(size_t count, size_t size)
{
    return xrealloc(NULL, count, size);
}

void *xcalloc(size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    return checked(calloc(bytes, 1), bytes);
}

void *xrealloc(void *old, size_t count, size_t size)
{
    size_t bytes = bytes_for(count, size);
    return checked(realloc(old, bytes), bytes);
}

void *xcopy(const void *items, size_t count, size_t size)
{
    void *copy = xmalloc(count, size);
    return count ? memcpy(copy, items, count * size) : copy;
}

char *xstrdup(const char *text)
{
    return text ? span_copy(span_of(text)) : NULL;
}

void *array_grow(void *items, size_t *capacity, size_t wanted, size_t size)
{
    *capacity = MAX(wanted, MAX(*capacity * 2, 8));
    return xrealloc(items, *capacity, size);
}
