#include "loaders/formats/perf/recording.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "loaders/convert.h"
#include "loaders/formats/perf/line.h"
#include "loaders/formats/perf_data/reader.h"
#include "model/base/regular_file.h"

#define STANDARD_INPUT "/dev/stdin"
#define OLD_MAGIC "PERFFILE"

enum {
    HEADER_SIZE_AT = 8,
    DATA_OFFSET_AT = 40,
    DATA_SIZE_AT = 48,
    FEATURES_AT = 72,
    FILE_HEADER_SIZE = 104,
    SECTION_SIZE = 16,
};

/* The size of the header follows the signature, so no text starts this way. */
bool perf_is_recording(struct span head)
{
    return (span_take_prefix(&head, SPAN("PERFILE2")) ||
            span_take_prefix(&head, SPAN("2ELIFREP")) ||
            span_take_prefix(&head, SPAN(OLD_MAGIC))) &&
           span_find(span_first(head, sizeof(uint64_t)), '\0');
}

char *perf_find_folder_header(const char *path)
{
    struct buffer inner = {0};
    buffer_printf(&inner, "%s/data", path);
    struct stat status;
    struct error ignored;
    char head[2 * sizeof(uint64_t)];
    int fd = regular_file_open(buffer_text(&inner), &status, &ignored);
    bool is_header = fd >= 0 && read(fd, head, sizeof head) == sizeof head &&
                     perf_is_recording((struct span){head, sizeof head});
    if (fd >= 0)
        close(fd);
    if (is_header)
        return buffer_release(&inner);
    buffer_free(&inner);
    return NULL;
}

/* The number at an offset, in the byte order of this machine; UINT64_MAX past the end. */
static uint64_t number_at(int fd, uint64_t offset)
{
    uint64_t number;
    return pread(fd, &number, sizeof number, (off_t)offset) == sizeof number ? number : UINT64_MAX;
}

/* Whether the file holds the section whose offset and size stand at `entry`. */
static bool holds_section(int fd, uint64_t file_size, uint64_t entry)
{
    uint64_t offset = number_at(fd, entry);
    return offset <= file_size && number_at(fd, entry + sizeof offset) <= file_size - offset;
}

/* The samples are followed by a table with a section for each feature that the header flags. */
static bool holds_everything(int fd, uint64_t file_size)
{
    if (!holds_section(fd, file_size, DATA_OFFSET_AT))
        return false;
    uint64_t entry = number_at(fd, DATA_OFFSET_AT) + number_at(fd, DATA_SIZE_AT);
    for (uint64_t at = FEATURES_AT; at < FILE_HEADER_SIZE; at += sizeof at)
        for (uint64_t flags = number_at(fd, at); flags; flags &= flags - 1, entry += SECTION_SIZE)
            if (!holds_section(fd, file_size, entry))
                return false;
    return true;
}

/* perf reads a recording that is cut short without a word. One made for a pipe has no sizes. */
static void check_size(struct load *load, int fd)
{
    struct stat status;
    if (fstat(fd, &status) != 0 || number_at(fd, HEADER_SIZE_AT) != FILE_HEADER_SIZE)
        return;
    uint64_t size = (uint64_t)status.st_size;
    if (number_at(fd, DATA_SIZE_AT) == 0)
        load_incomplete(load, NOWHERE, "'perf record' did not finish this recording");
    else if (!holds_everything(fd, size))
        load_incomplete(load, at_byte(size), "the recording is cut short");
    if (error_is_set(&load->damage))
        error_in_file(&load->damage, load_display_name(load->path));
}

/* -F with a list would fail on a field that was not recorded, so it only adds to perf's own choice.
 * A user's configuration could turn the stacks upside down. */
static bool run_perf_script(struct load *load, const char *path, int fd, const char *feature)
{
    static const char *const arguments[] = {"perf",        "script",
                                            "-i",          CONVERTER_PLACEHOLDER,
                                            "-F",          "+pid,+period,+ip,+sym,+symoff,+dso",
                                            "--max-stack", "16384",
                                            NULL};
    static const char *const variables[] = {"PERF_CONFIG_NOGLOBAL=1", "PERF_CONFIG_NOSYSTEM=1",
                                            "PERF_CONFIG=/dev/null", "DEBUGINFOD_URLS=", NULL};
    check_size(load, fd);
    struct buffer advice = {0};
    buffer_printf(&advice,
                  "perf is needed for %s: install it, or open the output of 'perf script' from the "
                  "recording machine",
                  feature);
    bool started = convert_with(load, (struct program){arguments, fd, perf_reports_loss, variables},
                                path, buffer_text(&advice));
    buffer_free(&advice);
    return started;
}

static enum perf_data_result read_natively(struct load *load, int fd, bool is_old,
                                           const char **feature)
{
#ifdef WITH_SYMBOLS
    *feature = "the first version of the format";
    if (is_old)
        return PERF_DATA_FOREIGN;
    enum perf_data_result result = perf_data_read(load, fd, feature);
    if (result == PERF_DATA_FOREIGN) {
        builder_free(load->builder);
        load->builder = builder_new(load_display_name(load->path), load->options->renames);
        load->damage = (struct error){0};
    }
    return result;
#else
    (void)load, (void)fd, (void)is_old;
    *feature = "perf.data in an ncprof that was built --without-symbols";
    return PERF_DATA_FOREIGN;
#endif
}

/* `path` is what perf is to call the file. */
static bool open_file(struct load *load, const char *path, int fd, bool is_old, bool *is_converted)
{
    const char *feature;
    enum perf_data_result result = read_natively(load, fd, is_old, &feature);
    *is_converted = result == PERF_DATA_FOREIGN;
    return *is_converted ? run_perf_script(load, path, fd, feature) : result == PERF_DATA_LOADED;
}

static bool copy_input(struct input *input, FILE *copy)
{
    for (struct span bytes; (bytes = input_peek(input, 1)).size; input_consume(input, bytes.size))
        if (fwrite(bytes.data, 1, bytes.size, copy) != bytes.size)
            return false;
    return fflush(copy) == 0;
}

bool perf_open_recording(struct load *load, bool *is_converted)
{
    bool is_old = span_starts_with(load_head(load).bytes, SPAN(OLD_MAGIC));
    if (load->input->is_plain)
        return open_file(load, strcmp(load->path, "-") ? load->path : STANDARD_INPUT,
                         load->input->fd, is_old, is_converted);

    /* The end of a recording describes its samples, and a pipe or a compressed file cannot seek. */
    FILE *copy = tmpfile();
    bool opened = false;
    if (!copy || !copy_input(load->input, copy))
        error_set(&load->error, "cannot copy the recording to a temporary file: %s",
                  strerror(errno));
    else if (!input_broke_off(load->input) || load->input->end.only_damaged)
        opened = open_file(load, STANDARD_INPUT, fileno(copy), is_old, is_converted);
    if (copy)
        fclose(copy);
    return opened;
}
