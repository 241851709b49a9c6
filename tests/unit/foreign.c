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

TEST(the_files_of_other_profilers_are_named)
{
    assert_refused(SPAN("desc: (none)\ncmd: ./a\ntime_unit: i\n#-----------\nsnapshot=0\n"),
                   "--xtree-memory=full");
    assert_refused(SPAN("{\"dhatFileVersion\":2\n,\"mode\":\"heap\"}"), "DHAT");
    assert_refused(SPAN("\4\b{\x10:\fversionf\b1.2:\tmode:\bcpu"), "stackprof --stackcollapse");
    assert_refused(SPAN("{\"version\":1.2,\"missed_samples\":0,\"frames\":{}}"),
                   "stackprof --stackcollapse");
    assert_refused(SPAN("{\"duration\": 1, \"root_frame\": {}}"), "pyinstrument -r speedscope");
    assert_refused(SPAN("{\"frame_records\": [[[\"a\"], 1]]}"), "pyinstrument --load");
    assert_refused(SPAN("gmon\1\0\0\0"), "gmon.out");
    assert_refused(SPAN("Flat profile:\n\nEach sample counts as 0.01 seconds.\n"), "gprof");
    assert_refused(SPAN("\t\t\tCall graph\n\n\ngranularity: each sample hit covers 2\n"), "gprof");
    assert_refused(SPAN("v8-version,11,3\nshared-library,/usr/bin/node,0x4,0xb,0\n"), "--cpu-prof");
    assert_refused(SPAN("Statistical profiling result from v8.log, (680 ticks, 2 unaccounted).\n"),
                   "--cpu-prof");
    assert_refused(SPAN("{\"code\": [{\"name\": \"node\", \"type\": \"SHARED_LIB\"}]}"),
                   "--cpu-prof");
    assert_refused(SPAN("\tMon May  6 10:00 2024 Time and Allocation Profiling Report  (Final)\n"),
                   "inferno-collapse-ghcprof");
    assert_refused(SPAN("{\"program\": \"a\", \"cost_centres\": []}"), "+RTS -p");
    assert_refused(SPAN("JOB \"a\"\nDATE \"today\"\nSAMPLE_UNIT \"seconds\"\n"), "hp2ps");
    assert_refused(SPAN("hdrbhetbetb\0"), "GHC's event log");
    assert_refused(SPAN("Analysis of sampling a (pid 7) every 1 millisecond\n"),
                   "inferno-collapse-sample");
    assert_refused(SPAN("<?xml version=\"1.0\"?>\n<trace-query-result>\n"),
                   "inferno-collapse-xctrace");
    assert_refused(SPAN("SIMPLEPERF\1\0\x10\0\0\0"), "pprof_proto_generator.py");
}

TEST(collapsed_stacks_with_such_names_are_read)
{
    const char *texts[] = {"heap profile:;f 1\n",
                           "goroutine profile: total;f 4\n",
                           "FLR;f 1\n",
                           "heap_v2/5;f 1\n",
                           "@[;f 1\n  x]: ;g 2\n",
                           "--- a;f 1\n",
                           "desc: a;f 1\n",
                           "v8-version,1;f 1\n",
                           "Flat profile:;f 1\n"};
    for (size_t i = 0; i < ARRAY_LEN(texts); i++) {
        struct profile *profile = load_text(texts[i]);
        ck_assert_str_eq(profile->origin->format, "folded");
        profile_release(profile);
    }
}
