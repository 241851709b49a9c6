/* What a format implements. A loader reads an input and feeds a builder; it never prints or exits.
 */
#pragma once

#include "loaders/input/input.h"
#include "loaders/load.h"
#include "model/builder/builder.h"

enum bid {
    BID_NO,
    BID_PLAUSIBLE, /* nothing speaks against it; a search further on may outbid it */
    BID_LIKELY,    /* loose syntax fits, as that of other formats might */
    BID_STRONG,    /* syntax or keys that only this format has */
    BID_MAGIC,     /* a signature */
};

enum { HEAD_BYTES = 1 << 20 };

/* The first HEAD_BYTES of an input, after decompression and any byte-order mark. */
struct head {
    struct span bytes;
    bool is_whole; /* nothing follows */
};

/* Lines that a loader passed over. */
struct skipped_lines {
    uint64_t count, first;
};

/* One reading of one input. */
struct load {
    struct input *input;
    struct builder *builder;
    const char *path;
    const char *converter; /* the program whose output the input is, or NULL */
    const struct load_options *options;
    struct error error;  /* why the loader failed */
    struct error damage; /* why the profile is incomplete: see load_incomplete() */
    struct skipped_lines ignored, lost;
    bool file_names_default; /* so the default metric stays even if it has no data */
};

struct loader {
    const char *name;
    const char *summary;
    enum bid (*bid)(const struct head *head); /* NULL for one that only --loader chooses */

    /* Optional. When no bid is LIKELY and more follows the head, reads on from the first byte and
     * says whether the input is of this format after all. */
    bool (*search)(struct input *input);

    /* Optional, for a format that may follow a log: whether a profile starts at this line. */
    bool (*is_heading)(struct span line);
    bool is_json; /* a profile may start at any line of a log where JSON starts */

    bool takes_unit; /* the format does not say what its numbers count, so --unit may */

    /* On failure fills in load->error and returns false. */
    bool (*load)(struct load *load);
};

struct head load_head(struct load *load);

/* Removes and returns the first whole line of a head, without its LF or CRLF. */
bool head_take_line(struct head *head, struct span *line);

/* Says that data is missing or damaged from here on, while what was loaded is good. The first
 * reason stays. Returns true, so that a loader can end with it. */
PRINTF_LIKE(3, 4)
bool load_incomplete(struct load *load, struct position position, const char *format, ...);

/* Something that the user should know, although nothing was lost. */
PRINTF_LIKE(2, 3) void load_warn(struct load *load, const char *format, ...);

/* The version or variant of the format, for --info. */
PRINTF_LIKE(2, 3) void load_set_version(struct load *load, const char *format, ...);

/* Passes over the line last read: as not data, which gives one warning for all such lines, or as
 * data that could not be read, which makes the profile incomplete. */
void load_ignore_line(struct load *load, struct span line);
void load_lose_line(struct load *load);

/* Fails with the builder's reason, at the line last read. */
bool load_fail_building(struct load *load);
