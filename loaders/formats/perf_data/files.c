#include "loaders/formats/perf_data/files.h"

#include <unistd.h>

#include "model/base/regular_file.h"

enum {
    RELEASE_STEP_BYTES = 16 << 20,
    KEPT_BYTES = 24 << 20, /* behind the read position, where most queued records lie */
};

static bool add_file(struct data_files *files, int fd, const char *path)
{
    array_push(&files->list, (struct data_file){xstrdup(path)});
    struct data_file *file = &array_last(&files->list);
    bool opened = mapped_file_open(&file->mapped, fd, &files->load->error);
    file->stream =
        (struct stream){file->mapped.bytes, file->mapped.bytes, (uint32_t)files->list.count - 1};
    return opened;
}

static bool add_siblings(struct data_files *files, const struct header *header)
{
    struct load *load = files->load;
    struct stat status;
    bool is_folder = stat(load->path, &status) == 0 && S_ISDIR(status.st_mode);
    struct buffer path = {0};
    for (size_t number = 0; !error_is_set(&load->error); number++) {
        path.size = 0;
        buffer_printf(&path, "%s%s.%zu", load->path, is_folder ? "/data" : "", number);
        if (access(buffer_text(&path), F_OK) != 0)
            break;
        int fd = regular_file_open(buffer_text(&path), &status, &load->error);
        if (fd < 0 || !add_file(files, fd, buffer_text(&path)))
            error_in_file(&load->error, buffer_text(&path));
        if (fd < 0)
            break;
        close(fd);
        array_last(&files->list).stream.is_swapped = header->is_swapped;
        if (load->options->progress)
            load->options->progress->bytes_expected += (uint64_t)status.st_size;
    }
    if (files->list.count == 1)
        load_incomplete(load, NOWHERE,
                        "the files that hold its samples (data.0, data.1, ...) are missing");
    buffer_free(&path);
    return !error_is_set(&load->error);
}

bool data_files_open(struct data_files *files, struct header *header, int fd, struct load *load)
{
    *files = (struct data_files){load, .counted_bytes = load->input->offset_of_end};
    *header = (struct header){0};
    if (!add_file(files, fd, NULL) || !header_read(header, files->list.items->mapped.bytes, load))
        return false;
    struct stream *stream = &files->list.items->stream;
    stream->rest = header->records;
    stream->is_swapped = header->is_swapped;
    stream->may_end_in_text = header->is_pipe;
    return !header->is_folder || add_siblings(files, header);
}

void data_files_close(struct data_files *files)
{
    for (size_t i = 0; i < files->list.count; i++) {
        stream_free(&files->list.items[i].stream);
        mapped_file_close(&files->list.items[i].mapped);
        free(files->list.items[i].path);
    }
    array_free(&files->list);
}

static bool choose_file(struct data_files *files)
{
    const struct data_file *list = files->list.items;
    if (!list[files->current].has_ended &&
        list[files->current].last_time <= files->other_files_time)
        return true;
    files->other_files_time = UINT64_MAX;
    for (size_t i = 0; i < files->list.count; i++)
        if (!list[i].has_ended &&
            (list[files->current].has_ended || list[i].last_time < list[files->current].last_time))
            files->current = i;
    for (size_t i = 0; i < files->list.count; i++)
        if (!list[i].has_ended && i != files->current)
            files->other_files_time = MIN(files->other_files_time, list[i].last_time);
    return !list[files->current].has_ended;
}

/* A recording that was killed can end in anything, and is known to be incomplete already. */
static bool end_file(struct data_files *files, const struct header *header,
                     enum stream_status status)
{
    struct load *load = files->load;
    struct data_file *file = &files->list.items[files->current];
    file->has_ended = true;
    if (status == STREAM_END)
        return true;
    if (file->path)
        error_in_file(&load->error, file->path);
    if (status == STREAM_DAMAGED && !header->is_unfinished)
        return false;
    if (!error_is_set(&load->damage))
        load->damage = load->error;
    load->error = (struct error){0};
    return true;
}

bool data_files_next(struct data_files *files, const struct header *header, struct record *record)
{
    while (choose_file(files)) {
        enum stream_status status =
            stream_next(&files->list.items[files->current].stream, record, &files->load->error);
        if (status == STREAM_RECORD)
            return true;
        if (!end_file(files, header, status))
            break;
    }
    return false;
}

void data_files_note_progress(struct data_files *files, const struct record *record)
{
    files->passed_bytes += record->size;
    if (files->passed_bytes < RELEASE_STEP_BYTES)
        return;
    files->passed_bytes = 0;
    uint64_t read_bytes = 0;
    for (size_t i = 0; i < files->list.count; i++) {
        const struct data_file *file = &files->list.items[i];
        size_t offset = stream_offset(&file->stream), kept = KEPT_BYTES / files->list.count;
        mapped_file_release(&file->mapped, offset - MIN(offset, kept));
        read_bytes += offset;
    }
    struct progress *progress = files->load->options->progress;
    if (progress && read_bytes > files->counted_bytes) {
        progress->bytes_read += read_bytes - files->counted_bytes;
        files->counted_bytes = read_bytes;
    }
}

void data_files_release(const struct data_files *files)
{
    for (size_t i = 0; i < files->list.count; i++)
        mapped_file_release(&files->list.items[i].mapped, SIZE_MAX);
}

void data_files_locate_error(const struct data_files *files, const struct record *record)
{
    files->load->error.position = at_byte(record->offset);
    if (files->list.items[record->file].path)
        error_in_file(&files->load->error, files->list.items[record->file].path);
}

bool data_files_check(const struct data_files *files)
{
    for (size_t i = 0; i < files->list.count; i++) {
        const struct data_file *file = &files->list.items[i];
        if (!mapped_file_check(&file->mapped, &files->load->error))
            return file->path && error_in_file(&files->load->error, file->path);
    }
    return true;
}
