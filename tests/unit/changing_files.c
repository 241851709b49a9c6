/* A profiler may still be writing the file, or start it anew. */
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "loaders/input/input.h"
#include "tests/unit/support.h"

enum { LINE_COUNT = 100000 };
#define LINE SPAN("main;work 1\n")

/* Counts the lines of a file whose size changes once it is open. */
static size_t count_lines(off_t new_size, struct source_end *end)
{
    struct buffer text = {0};
    for (size_t i = 0; i < LINE_COUNT; i++)
        buffer_add(&text, LINE);
    int fd = memfd_create("profile", 0);
    ck_assert_int_eq(write(fd, text.data, text.size), (ssize_t)text.size);
    text.size = 0;
    buffer_printf(&text, "/proc/self/fd/%d", fd);
    struct input *input = input_open(buffer_text(&text), NULL, &(struct error){0});
    ck_assert_int_eq(ftruncate(fd, new_size), 0);

    size_t count = 0;
    for (struct span line; input_line(input, &line);)
        count += line.size + 1 == LINE.size ? 1 : LINE_COUNT;
    *end = input->end;
    input_close(input);
    close(fd);
    buffer_free(&text);
    return count;
}

TEST(a_file_that_shrinks_gives_its_whole_lines_and_is_damaged)
{
    struct source_end end;
    ck_assert_uint_eq(count_lines((off_t)LINE.size * 50000 + 5, &end), 50000);
    ck_assert(end.only_damaged);
    ck_assert_str_eq(end.error.message, "the file shrank while it was read");
}

TEST(a_file_that_grows_is_read_as_it_was)
{
    struct source_end end;
    ck_assert_uint_eq(count_lines((off_t)LINE.size * LINE_COUNT * 2, &end), LINE_COUNT);
    ck_assert(!error_is_set(&end.error));
}
