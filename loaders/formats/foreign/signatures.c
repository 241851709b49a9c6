/* Formats that ncprof recognises but does not read, and what to do with each. */
#include "loaders/formats/foreign/advice.h"
#include "loaders/loader.h"
#include "model/base/number.h"

#define LITERAL(text)                                                                              \
    {                                                                                              \
        text, sizeof(text) - 1                                                                     \
    }
#define PPROF_ADVICE "convert it with 'pprof -proto PROGRAM FILE > profile.pb.gz'"
#define GPROF_ADVICE "no converter is known; read it with gprof, or record with 'perf record -g'"

struct foreign_format {
    const char *name, *advice;
    struct span signature;             /* what the file starts with */
    bool (*confirm)(struct head head); /* optional; it sees what follows the signature */
    const char *phrase;                /* optional; the first lines must hold it */
};

static bool line_is_number(struct head head)
{
    struct span line;
    return head_take_line(&head, &line) && span_is_digits(line);
}

static bool starts_bzip2_block(struct head head)
{
    return span_starts_with(span_skip(head.bytes, 1), SPAN("1AY&SY"));
}

/* Collapsed stacks have no such line, whatever the first of their names is. */
static bool has_address_list(struct head head)
{
    return span_search(head.bytes, SPAN("@ 0x")) || span_search(head.bytes, SPAN("@ heap"));
}

/* "@name[", then a frame on each line, then "]: COUNT". */
static bool has_bpftrace_stack(struct head head)
{
    enum { LINES_BEFORE_A_STACK = 20 };
    struct span line;
    for (int i = 0; i < LINES_BEFORE_A_STACK && head_take_line(&head, &line); i++)
        if (span_starts_with(line, SPAN("@")) && span_find(line, '[') && !span_find(line, ']') &&
            !span_find(line, ';'))
            return span_starts_with(head.bytes, SPAN("  ")) && span_search(head.bytes, SPAN("]: "));
    return false;
}

/* Frames of the form module`function, each indented on a line of its own, and then a count. */
static bool has_dtrace_stack(struct head head)
{
    enum { LINES_TO_A_COUNT = 200 };
    bool follows_frame = false;
    struct span line;
    for (int i = 0; i < LINES_TO_A_COUNT && head_take_line(&head, &line); i++) {
        bool is_indented = span_starts_with(line, SPAN("        "));
        if (follows_frame && is_indented && span_is_digits(span_trim(line)))
            return true;
        follows_frame = is_indented && span_find(line, '`');
    }
    return false;
}

static const struct foreign_format formats[] = {
    {"a binary profile of the Firefox Profiler (JSLB)", "open it there, and download it as JSON",
     LITERAL("\xdc\xdfJSLB")},
    {"a Java heap dump", "it holds objects, not call stacks", LITERAL("JAVA PROFILE 1.0.2\0")},
    {"a legacy gperftools CPU profile", PPROF_ADVICE,
     LITERAL("\0\0\0\0\0\0\0\0\3\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0")},
    {"a legacy gperftools CPU profile", PPROF_ADVICE, LITERAL("\0\0\0\0\3\0\0\0\0\0\0\0")},
    {"a heap profile in pprof's legacy text form", PPROF_ADVICE, LITERAL("heap profile:"),
     has_address_list},
    {"a goroutine profile in pprof's legacy text form", PPROF_ADVICE,
     LITERAL("goroutine profile: total"), has_address_list},
    {"a thread profile in pprof's legacy text form", PPROF_ADVICE,
     LITERAL("threadcreate profile: total"), has_address_list},
    {"a profile in pprof's legacy text form", PPROF_ADVICE, LITERAL("--- "), has_address_list},
    {"a jemalloc heap profile",
     "convert it with 'jeprof --collapsed PROGRAM FILE > profile.folded'", LITERAL("heap_v2/"),
     line_is_number},
    {"a Massif profile",
     "no converter is known; record with heaptrack, or add --xtree-memory=full and open the file "
     "xtmemory.kcg.PID",
     LITERAL("desc: "), .phrase = "\ntime_unit: "},
    {"gprof's gmon.out", GPROF_ADVICE, LITERAL("gmon\1\0\0\0")},
    {"a gprof report", GPROF_ADVICE, LITERAL("Flat profile:"),
     .phrase = "\nEach sample counts as "},
    {"a gprof report", GPROF_ADVICE, LITERAL("\t"), .phrase = "\ngranularity: each sample hit"},
    {"a stackprof profile", STACKPROF_ADVICE, LITERAL("\4\b{"), .phrase = ":\tmode"},
    {"a V8 tick log", TICK_LOG_ADVICE, LITERAL("v8-version,"), .phrase = "\nshared-library,"},
    {"a report made from a V8 tick log", TICK_LOG_ADVICE,
     LITERAL("Statistical profiling result from "), .phrase = " ticks, "},
    {"GHC's time profile", "open it with 'inferno-collapse-ghcprof FILE | ncprof'", LITERAL("\t"),
     .phrase = " Time and Allocation Profiling Report"},
    {"GHC's heap profile", "no converter is known; draw it with 'hp2ps FILE'", LITERAL("JOB \""),
     .phrase = "\nSAMPLE_UNIT "},
    {"GHC's event log", GHC_ADVICE, LITERAL("hdrbhetb")},
    {"a report from macOS's 'sample'", "open it with 'inferno-collapse-sample FILE | ncprof'",
     LITERAL("Analysis of sampling "), .phrase = ") every "},
    {"an Instruments export", "open it with 'inferno-collapse-xctrace FILE | ncprof'",
     LITERAL("<?xml"), .phrase = "<trace-query-result>"},
    {"a simpleperf profile",
     "convert the perf.data that it was made from with the NDK's 'pprof_proto_generator.py -i "
     "perf.data -o profile.pb'",
     LITERAL("SIMPLEPERF\1\0")},
    {"a .NET trace", "convert it with 'dotnet-trace convert --format speedscope FILE'",
     LITERAL("Nettrace\x14\0\0\0")},
    {"an xz file", "open it with 'xz -dc FILE | ncprof'",
     LITERAL("\xfd"
             "7zXZ\0")},
    {"a bzip2 file", "open it with 'bzip2 -dc FILE | ncprof'", LITERAL("BZh"), starts_bzip2_block},
    {"an LZ4 file", "open it with 'lz4 -dc FILE | ncprof'", LITERAL("\4\x22M\x18")},
    {"a zip archive", "open it with 'unzip -p FILE PROFILE | ncprof'", LITERAL("PK\3\4")},
    {"a program or a core dump", "to take names from a program, give it with --binary",
     LITERAL("\177ELF")},
    {"the output of bpftrace",
     "collapse it with FlameGraph's 'stackcollapse-bpftrace.pl FILE > profile.folded'", LITERAL(""),
     has_bpftrace_stack},
    {"the output of DTrace",
     "collapse it with FlameGraph's 'stackcollapse.pl FILE > profile.folded'", LITERAL(""),
     has_dtrace_stack},
};

static bool has_phrase(struct head head, const char *phrase)
{
    enum { FIRST_BYTES = 16 << 10 };
    return span_search(span_first(head.bytes, FIRST_BYTES), span_of(phrase)) != NULL;
}

static const struct foreign_format *recognise(const struct head *head)
{
    for (size_t i = 0; i < ARRAY_LEN(formats); i++) {
        struct head rest = *head;
        if (span_take_prefix(&rest.bytes, formats[i].signature) &&
            (!formats[i].phrase || has_phrase(rest, formats[i].phrase)) &&
            (!formats[i].confirm || formats[i].confirm(rest)))
            return &formats[i];
    }
    return NULL;
}

static enum bid bid(const struct head *head)
{
    return recognise(head) ? BID_STRONG : BID_NO;
}

static bool refuse(struct load *load)
{
    struct head head = load_head(load);
    const struct foreign_format *format = recognise(&head);
    if (!format)
        return error_set(&load->error, "not in a format that ncprof knows");
    return foreign_refuse(&load->error, format->name, format->advice);
}

const struct loader loader_foreign = {.name = "foreign", .bid = bid, .load = refuse};
