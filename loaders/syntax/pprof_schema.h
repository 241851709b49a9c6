/* The field numbers of pprof's profile.proto. A field that names a text holds its index in the
 * string table, whose first entry is empty. */
#pragma once

/* A field starts with a varint: its number, shifted left, and one of these. */
enum wire_type { WIRE_VARINT = 0, WIRE_FIXED64 = 1, WIRE_BYTES = 2, WIRE_FIXED32 = 5 };
enum { WIRE_TYPE_BITS = 3 };

/* The format has only integers, so a count that has fractions is stored in this unit. */
#define PPROF_UNIT_MILLIONTHS "millionths"

enum pprof_profile_field {
    PPROF_PROFILE_SAMPLE_TYPE = 1, /* a value type */
    PPROF_PROFILE_SAMPLE,
    PPROF_PROFILE_MAPPING,
    PPROF_PROFILE_LOCATION,
    PPROF_PROFILE_FUNCTION,
    PPROF_PROFILE_STRING_TABLE,
    PPROF_PROFILE_DROP_FRAMES,
    PPROF_PROFILE_KEEP_FRAMES,
    PPROF_PROFILE_TIME_NANOS,
    PPROF_PROFILE_DURATION_NANOS,
    PPROF_PROFILE_PERIOD_TYPE, /* a value type */
    PPROF_PROFILE_PERIOD,
    PPROF_PROFILE_COMMENT,
    PPROF_PROFILE_DEFAULT_SAMPLE_TYPE, /* its name, not its position */
    PPROF_PROFILE_DOC_URL,
};

enum pprof_value_type_field { PPROF_VALUE_TYPE_TYPE = 1, PPROF_VALUE_TYPE_UNIT };

enum pprof_sample_field {
    PPROF_SAMPLE_LOCATION_ID = 1, /* the leaf first */
    PPROF_SAMPLE_VALUE,
    PPROF_SAMPLE_LABEL,
};

enum pprof_label_field {
    PPROF_LABEL_KEY = 1,
    PPROF_LABEL_STR,
    PPROF_LABEL_NUM,
    PPROF_LABEL_NUM_UNIT,
};

enum pprof_mapping_field {
    PPROF_MAPPING_ID = 1,
    PPROF_MAPPING_MEMORY_START,
    PPROF_MAPPING_MEMORY_LIMIT,
    PPROF_MAPPING_FILE_OFFSET,
    PPROF_MAPPING_FILENAME,
    PPROF_MAPPING_BUILD_ID,
    PPROF_MAPPING_HAS_FUNCTIONS,
    PPROF_MAPPING_HAS_FILENAMES,
    PPROF_MAPPING_HAS_LINE_NUMBERS,
    PPROF_MAPPING_HAS_INLINE_FRAMES,
};

enum pprof_location_field {
    PPROF_LOCATION_ID = 1,
    PPROF_LOCATION_MAPPING_ID,
    PPROF_LOCATION_ADDRESS,
    PPROF_LOCATION_LINE, /* the innermost inlined function first */
    PPROF_LOCATION_IS_FOLDED,
};

enum pprof_line_field { PPROF_LINE_FUNCTION_ID = 1, PPROF_LINE_LINE, PPROF_LINE_COLUMN };

enum pprof_function_field {
    PPROF_FUNCTION_ID = 1,
    PPROF_FUNCTION_NAME,
    PPROF_FUNCTION_SYSTEM_NAME,
    PPROF_FUNCTION_FILENAME,
    PPROF_FUNCTION_START_LINE,
};

/* What ncprof adds to its exports, so that they load back as they were. Other readers skip it. */
enum pprof_private_field {
    PPROF_VALUE_TYPE_TRAITS = 1001,
    PPROF_VALUE_TYPE_FAMILY,
    PPROF_VALUE_TYPE_SAMPLE_COUNT,
    PPROF_VALUE_TYPE_OLD_SAMPLE_COUNT,

    PPROF_FUNCTION_TRAITS = 1001,
    PPROF_FUNCTION_DISCRIMINATOR,
};

enum pprof_trait {
    PPROF_TRAIT_EXPORTED = 1 << 0, /* always set */

    PPROF_METRIC_PER_NODE = 1 << 1,
    PPROF_METRIC_UNWEIGHTED = 1 << 2,
    PPROF_METRIC_IN_MILLISECONDS = 1 << 3,
    PPROF_METRIC_IS_COUNT = 1 << 4,

    PPROF_FUNCTION_SYNTHETIC = 1 << 1,
    PPROF_FUNCTION_IDLE = 1 << 2,
};

/* The notes in which a loaded profile keeps its period as the file had it, for an export. */
#define PPROF_NOTE_PERIOD_TYPE SPAN("pprof period type")
#define PPROF_NOTE_PERIOD_UNIT SPAN("pprof period unit")
#define PPROF_NOTE_PERIOD SPAN("pprof period")
