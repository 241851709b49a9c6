/* No file is taken for another format: every loader bids on every sample. */
#include <glob.h>

#include "loaders/registry.h"
#include "tests/unit/support.h"

/* The folders of tests/data are named after the loaders, or after what their names start with. */
static bool is_at_home(const struct loader *loader, struct span folder)
{
    span_take_suffix(&folder, SPAN("-data"));
    return span_starts_with(span_of(loader->name), folder);
}

static void check_bids(const char *path)
{
    struct span folder = span_skip(span_of(path), sizeof TEST_DATA);
    folder = span_take_until(&folder, '/');
    struct load load = {0};
    load.input = input_open(path, NULL, &load.error);
    struct head head = load_head(&load);
    if (span_starts_with(head.bytes, SPAN("\177ELF")))
        folder = SPAN("foreign"); /* a program for --binary */
    bool is_source = span_ends_with(span_of(path), SPAN("README")) ||
                     span_ends_with(span_of(path), SPAN(".tsv")) ||
                     span_ends_with(span_of(path), SPAN(".c")) ||
                     span_ends_with(span_of(path), SPAN(".cpp"));
    enum bid own = BID_NO, foreign = BID_NO;
    const char *rival = "";
    for (size_t i = 0; i < loader_count; i++) {
        enum bid bid = loaders[i]->bid ? loaders[i]->bid(&head) : BID_NO;
        if (is_at_home(loaders[i], folder)) {
            own = MAX(own, bid);
        } else if (bid > foreign) {
            foreign = bid;
            rival = loaders[i]->name;
        }
    }
    ck_assert_msg(own != BID_NO || is_source, "no loader of its own bids on %s", path);
    ck_assert_msg(foreign == BID_NO || foreign < own, "%s could be taken for %s", path, rival);
    input_close(load.input);
}

TEST(no_loader_outbids_the_right_one)
{
    glob_t found;
    ck_assert_int_eq(glob(TEST_DATA "/*/*", GLOB_MARK, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!span_ends_with(span_of(found.gl_pathv[i]), SPAN("/")))
            check_bids(found.gl_pathv[i]);
    globfree(&found);
}
