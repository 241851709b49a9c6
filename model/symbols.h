/* The interned strings, functions and frames of a recording. Everything else holds their ids. */
#pragma once

#include "model/base/string_table.h"

typedef uint32_t string_id;
typedef uint32_t function_id;
typedef uint32_t frame_id;

enum {
    NO_STRING = 0,   /* the empty string */
    NO_FUNCTION = 0, /* named "[no frame]": it holds the cost that has no frame */
    NO_FRAME = 0,
};

enum function_flag {
    FUNCTION_GROUP = 1 << 0,     /* the value of a label, which can stand above the stacks */
    FUNCTION_TRACK = 1 << 1,     /* a group that is the title of a thread, and may hold its id */
    FUNCTION_SYNTHETIC = 1 << 2, /* ncprof's own, and so none that a file calls the same */
    FUNCTION_IDLE = 1 << 3,      /* the program was waiting for work: no budget counts it */

    FUNCTION_GRANULE = 1 << 6, /* a line, file, module or package: see identity/granularity.h */

    /* In a tree of containers, the levels above and below functions. */
    FUNCTION_CONTAINER = 1 << 7,
    FUNCTION_PART = 1 << 8,

    /* What its sites so far have been. These two are set as sites are interned. */
    FUNCTION_HAS_INLINED_SITES = 1 << 4,
    FUNCTION_HAS_OWN_SITES = 1 << 5,

    /* Those that tell functions apart. */
    FUNCTION_KIND_FLAGS = FUNCTION_GROUP | FUNCTION_TRACK | FUNCTION_SYNTHETIC | FUNCTION_GRANULE,
};

/* A function as a loader describes it. Only the name is required. */
struct function_spec {
    struct span name, file, module;
    uint32_t line;
    unsigned flags;
    uint64_t discriminator; /* tells namesakes apart: a column, a method id */
};

struct function {
    string_id name, file, module;
    uint32_t line;
    uint64_t discriminator;
    unsigned flags;
    frame_id frame; /* the function with no site */
};

/* A place within a function, as a loader describes it. All zeros is no place in particular. */
struct site_spec {
    uint32_t line, column;
    uint64_t offset; /* from the start of the function or module: the same in every run */
    bool has_offset;
    struct span spelling; /* what followed the name in the input, if it is to be written back */
    struct span variant;  /* the name of this clone or tier, if it is not the function's own */
    struct span file;     /* that the line is in, if it is not the function's own */

    /* Of the instruction, as the module's own symbol table and objdump count; 0 if unknown. In a
     * caller it is the return address less one, which lies within the call. Inlined frames share
     * their host's. */
    uint64_t address;
    bool is_inlined; /* the code at this place was inlined into its caller */
};

struct site {
    uint32_t line, column;
    string_id spelling, variant, file;
    bool has_offset, is_inlined;
    uint64_t offset, address;
};

struct symbols {
    struct string_table strings;
    ARRAY(struct function) functions;
    ARRAY(struct site) sites;           /* by frame */
    ARRAY(function_id) frame_functions; /* by frame */
    ARRAY(bool) frame_groups;           /* by frame: whether it is a group's */
    ARRAY(function_id) first_named;     /* by string */
    struct hash_index function_index, frame_index;
};

struct symbols *symbols_new(void);
void symbols_free(struct symbols *symbols);

/* A copy that can take more, while the original stays as it is. It borrows that one's texts. */
struct symbols *symbols_extend(const struct symbols *original);

string_id symbols_intern_string(struct symbols *symbols, struct span text);

/* Returns the function's frame that has no site. */
frame_id symbols_intern_function(struct symbols *symbols, const struct function_spec *spec);

/* Returns the frame at `site` in the function of `frame`, by default in the same variant. */
frame_id symbols_intern_site(struct symbols *symbols, frame_id frame, const struct site_spec *site);

/* The descriptions that would intern the same function or site again. */
struct function_spec symbols_function_spec(const struct symbols *symbols, function_id function);
struct site_spec symbols_site_spec(const struct symbols *symbols, frame_id frame);

/* Whether any site has a line. */
bool symbols_have_lines(const struct symbols *symbols);

/* The text ends in NUL and lives as long as the symbols. */
static inline struct span symbols_string(const struct symbols *symbols, string_id string)
{
    return symbols->strings.strings.items[string];
}

static inline function_id frame_function_id(const struct symbols *symbols, frame_id frame)
{
    return symbols->frame_functions.items[frame];
}

static inline const struct function *frame_function(const struct symbols *symbols, frame_id frame)
{
    return &symbols->functions.items[frame_function_id(symbols, frame)];
}

static inline struct span function_name(const struct symbols *symbols, function_id function)
{
    return symbols_string(symbols, symbols->functions.items[function].name);
}

/* That of its variant, if it has one. */
static inline struct span frame_name(const struct symbols *symbols, frame_id frame)
{
    string_id variant = symbols->sites.items[frame].variant;
    return symbols_string(symbols, variant ? variant : frame_function(symbols, frame)->name);
}

static inline bool frame_is_group(const struct symbols *symbols, frame_id frame)
{
    return symbols->frame_groups.items[frame];
}

/* The line of the site if it has one, else the function's first; 0 if unknown. */
static inline uint32_t frame_line(const struct symbols *symbols, frame_id frame)
{
    uint32_t line = symbols->sites.items[frame].line;
    return line ? line : frame_function(symbols, frame)->line;
}

/* The file of that line. */
static inline string_id frame_file(const struct symbols *symbols, frame_id frame)
{
    string_id file = symbols->sites.items[frame].file;
    return file ? file : frame_function(symbols, frame)->file;
}

/* Whether the site was inlined or, for a frame without one, all the function's sites were. */
static inline bool frame_is_inlined(const struct symbols *symbols, frame_id frame)
{
    unsigned flags = frame_function(symbols, frame)->flags;
    return symbols->sites.items[frame].is_inlined ||
           (flags & (FUNCTION_HAS_INLINED_SITES | FUNCTION_HAS_OWN_SITES)) ==
               FUNCTION_HAS_INLINED_SITES;
}

static inline size_t symbols_frame_count(const struct symbols *symbols)
{
    return symbols->sites.count;
}
