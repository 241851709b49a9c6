/* The files of a recording, as one source of records. The folder that `perf record --threads`
 * writes has `data`, with the header, and then `data.0`, `data.1` and so on. */
#pragma once

#include "loaders/formats/perf_data/header.h"
#include "loaders/formats/perf_data/mapped_file.h"
#include "loaders/formats/perf_data/stream.h"

struct data_file {
    char *path; /* NULL for the first, which is the load's */
    struct mapped_file mapped;
    struct stream stream;
    uint64_t last_time; /* of its records so far */
    bool has_ended;
};

struct data_files {
    struct load *load;
    ARRAY(struct data_file) list;
    size_t current;
    uint64_t other_files_time; /* the earliest `last_time` of the other files */
    uint64_t passed_bytes;     /* since memory was last given back */
    uint64_t counted_bytes;    /* already added to the load's progress */
};

/* Reads the header from `fd`, which is borrowed. Even after a failure, which is in load->error,
 * the caller closes the files and frees the header. */
bool data_files_open(struct data_files *files, struct header *header, int fd, struct load *load);
void data_files_close(struct data_files *files);

/* The next record of the file that is furthest behind in time. Returns false at the end, and after
 * a failure. A file that is cut short makes the load incomplete. */
bool data_files_next(struct data_files *files, const struct header *header, struct record *record);

static inline void data_files_note_time(struct data_files *files, uint64_t time)
{
    files->list.items[files->current].last_time = time;
}

/* Says that a record has been looked at. Now and then it gives memory back and shows progress. */
void data_files_note_progress(struct data_files *files, const struct record *record);

/* Gives back all the memory that the files take. */
void data_files_release(const struct data_files *files);

/* Makes load->error, which has been set, point at a record. */
void data_files_locate_error(const struct data_files *files, const struct record *record);

/* Fails if a file has shrunk, and so was not read as it was. */
bool data_files_check(const struct data_files *files);
