/* Allocation that cannot fail, and growing arrays. All of it is released with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define ARRAY_LEN(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* These end the program through fatal() when memory runs out. */
__attribute__((returns_nonnull)) void *xmalloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *xcalloc(size_t count, size_t size);
__attribute__((returns_nonnull)) void *xrealloc(void *old, size_t count, size_t size);
__attribute__((returns_nonnull)) void *xcopy(const void *items, size_t count, size_t size);
char *xstrdup(const char *text); /* NULL gives NULL */
_Noreturn void out_of_memory(void);

enum memory_use { MEMORY_FOR_LOADING, MEMORY_FOR_BROWSING };

/* Tells the allocator what kind of work comes next. */
void memory_tune(enum memory_use use);

/* A growing array; all zeros is an empty one. Growing moves the items. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

#define array_reserve(array, wanted)                                                               \
    ((wanted) > (array)->capacity || !(array)->items                                               \
         ? (void)((array)->items = array_grow((array)->items, &(array)->capacity, (wanted),        \
                                              sizeof *(array)->items))                             \
         : (void)0)

/* The item is evaluated after the array has grown, and must not read its count. */
#define array_push(array, ...)                                                                     \
    (array_reserve(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__),     \
     (void)(array)->count++)

/* Adds copies of the item until the array has at least `wanted` items. */
#define array_extend(array, wanted, ...)                                                           \
    while ((array)->count < (size_t)(wanted))                                                      \
    array_push(array, __VA_ARGS__)

#define array_append(array, source)                                                                \
    (array_reserve(array, (array)->count + (source)->count),                                       \
     (source)->count ? (void)memcpy((array)->items + (array)->count, (source)->items,              \
                                    (source)->count * sizeof *(source)->items)                     \
                     : (void)0,                                                                    \
     (void)((array)->count += (source)->count))

#define array_copy(array, source) ((array)->count = 0, array_append(array, source))

#define array_last(array) ((array)->items[(array)->count - 1])

#define array_free(array)                                                                          \
    (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))

__attribute__((returns_nonnull)) void *array_grow(void *items, size_t *capacity, size_t wanted,
                                                  size_t size);
