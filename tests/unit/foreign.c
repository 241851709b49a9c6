#include "tests/unit/support.h"

TEST(a_format_that_cannot_be_read_is_named_with_its_remedy)
{
    assert_refused(SPAN("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x10\x27"), "gperftools");
    assert_refused(SPAN("heap profile: 1: 16 [2: 32] @ heap/1048576\n"), "pprof -proto");
    assert_refused(SPAN("goroutine profile: total 4\n4 @ 0x43 0x44\n"), "pprof -proto");
    assert_refused(SPAN("--- contention:\ncycles/second=9\n18 1 @ 0x43\n"), "pprof -proto");
    assert_refused(SPAN("heap_v2/524288\n  t*: 1: 16 [0: 0]\n"), "jeprof");
    assert_refused(SPAN("Attaching 1 probe...\n\n@[\n    read+4\n    main+9\n]: 12\n"),
                   "stackcollapse-bpftrace.pl");
    assert_refused(SPAN("\n              libc.so`read+0x4\n              a`main+0x9\n"
                        "               12\n"),
                   "DTrace");
    assert_refused(SPAN("\3757zXZ\0\0\4"), "xz -dc");
    assert_refused(SPAN("BZh91AY&SY\1"), "bzip2 -dc");
    assert_refused(SPAN("\4\x22M\x18@"), "lz4 -dc");
    assert_refused(SPAN("PK\3\4\24\0"), "unzip -p");
    assert_refused(SPAN("\177ELF\2\1\1\0"), "--binary");
}

TEST(collapsed_stacks_with_such_names_are_read)
{
    const char *texts[] = {"heap profile:;f 1\n", "goroutine profile: total;f 4\n", "FLR;f 1\n",
                           "heap_v2/5;f 1\n",     "@[;f 1\n  x]: ;g 2\n",           "--- a;f 1\n"};
    for (size_t i = 0; i < ARRAY_LEN(texts); i++) {
        struct profile *profile = load_text(texts[i]);
        ck_assert_str_eq(profile->origin->format, "folded");
        profile_release(profile);
    }
}
