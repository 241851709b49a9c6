/* The constants of perf.data. They are spelled out here, because <linux/perf_event.h> lacks those
 * of the tool and those that are newer than itself. */
#pragma once

enum record_type {
    RECORD_MMAP = 1,
    RECORD_LOST = 2,
    RECORD_COMM = 3,
    RECORD_FORK = 7,
    RECORD_SAMPLE = 9,
    RECORD_MMAP2 = 10,
    RECORD_LOST_SAMPLES = 13,
    RECORD_SWITCH = 14,
    RECORD_SWITCH_CPU_WIDE = 15,
    RECORD_KSYMBOL = 17,
    RECORD_CALLCHAIN_DEFERRED = 22,

    RECORD_FIRST_OF_TOOL = 64, /* these come from perf, not the kernel, and have no time */
    RECORD_ATTR = 64,
    RECORD_EVENT_TYPE = 65,
    RECORD_TRACING_DATA = 66,
    RECORD_BUILD_ID = 67,
    RECORD_FINISHED_ROUND = 68,
    RECORD_AUXTRACE_INFO = 70,
    RECORD_AUXTRACE = 71,
    RECORD_EVENT_UPDATE = 78,
    RECORD_FEATURE = 80,
    RECORD_COMPRESSED = 81,
    RECORD_COMPRESSED2 = 83,
};

enum { RECORD_HEADER_BYTES = 8, WORD_BYTES = 8 };

/* The `misc` of a record. What a high bit means depends on the type. */
enum {
    MISC_MODE = 7,
    MODE_KERNEL = 1,
    MODE_USER = 2,
    MODE_GUEST_KERNEL = 4,
    MODE_GUEST_USER = 5,

    MISC_MMAP_DATA = 0x2000,
    MISC_MMAP_BUILD_ID = 0x4000,
    MISC_COMM_EXEC = 0x2000,
    MISC_FORK_SYNTHESIZED = 0x2000,
    MISC_SWITCH_OUT = 0x2000,
    MISC_SWITCH_PREEMPTED = 0x4000,
    MISC_LOST_ON_PURPOSE = 0x8000,
    MISC_BUILD_ID_SIZE = 0x8000,
};

enum event_type { TYPE_HARDWARE, TYPE_SOFTWARE, TYPE_TRACEPOINT, TYPE_RAW = 4 };

enum sample_field {
    SAMPLE_IP = 1 << 0,
    SAMPLE_TID = 1 << 1,
    SAMPLE_TIME = 1 << 2,
    SAMPLE_ADDR = 1 << 3,
    SAMPLE_READ = 1 << 4,
    SAMPLE_CALLCHAIN = 1 << 5,
    SAMPLE_ID = 1 << 6,
    SAMPLE_CPU = 1 << 7,
    SAMPLE_PERIOD = 1 << 8,
    SAMPLE_STREAM_ID = 1 << 9,
    SAMPLE_RAW = 1 << 10,
    SAMPLE_BRANCH_STACK = 1 << 11,
    SAMPLE_REGS_USER = 1 << 12,
    SAMPLE_STACK_USER = 1 << 13,
    SAMPLE_IDENTIFIER = 1 << 16,
};

enum read_field {
    READ_TIME_ENABLED = 1 << 0,
    READ_TIME_RUNNING = 1 << 1,
    READ_ID = 1 << 2,
    READ_GROUP = 1 << 3,
    READ_LOST = 1 << 4,
};

enum branch_option {
    BRANCH_CALL_STACK = 1 << 11,
    BRANCH_HW_INDEX = 1 << 17,
    BRANCH_COUNTERS = 1 << 19,
};

enum register_abi { ABI_NONE, ABI_32, ABI_64, ABI_SIMD = 4 };

/* Entries of a call chain, taken as signed, that say what follows. */
enum chain_marker {
    CHAIN_KERNEL = -128,
    CHAIN_USER = -512,
    CHAIN_USER_DEFERRED = -640,
    CHAIN_LOWEST_MARKER = -4095,
};

enum feature {
    FEATURE_BUILD_ID = 2,
    FEATURE_HOST = 3,
    FEATURE_KERNEL_RELEASE = 4,
    FEATURE_PERF_VERSION = 5,
    FEATURE_ARCHITECTURE = 6,
    FEATURE_PROCESSOR = 8,
    FEATURE_COMMAND_LINE = 11,
    FEATURE_EVENT_NAMES = 12,
    FEATURE_DIRECTORY = 24,
    FEATURE_COUNT = 256,
};
