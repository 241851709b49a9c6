#include "loaders/symbols/search.h"

#include <unistd.h>

#include "loaders/symbols/build_id.h"

#define DEBUG_FOLDER "/usr/lib/debug"

struct search {
    const struct module_spec *spec;
    const struct search_options *options;
    const char *root; /* what --symfs puts before a path */
    struct module_files files;
    struct elf_file *code;
    struct buffer path; /* of the candidate */
};

PRINTF_LIKE(2, 3) static const char *candidate(struct search *search, const char *format, ...)
{
    search->path.size = 0;
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&search->path, format, arguments);
    va_end(arguments);
    return buffer_text(&search->path);
}

static const char *cached(struct search *search, struct span build_id, const char *name)
{
    search->path.size = 0;
    build_id_add_cache_folder(build_id, search->options->symfs, &search->path);
    buffer_add_text(&search->path, name);
    return buffer_text(&search->path);
}

static const char *by_build_id(struct buffer *path, const char *root, struct span build_id)
{
    path->size = 0;
    buffer_printf(path, "%s" DEBUG_FOLDER, root);
    build_id_add_path(build_id, path);
    buffer_add_text(path, ".debug");
    return buffer_text(path);
}

/* With its last slash. */
static struct span folder_of(struct span path)
{
    return span_first(path, path.size - span_base_name(path).size);
}

static void reject(struct search *search, enum module_problem problem, const char *path,
                   const char *reason)
{
    if (search->files.rejected)
        return;
    search->files.problem = problem;
    search->files.rejected = xstrdup(path);
    search->files.reason = xstrdup(reason);
}

static bool is_later(struct timespec a, struct timespec b)
{
    return a.tv_sec != b.tv_sec ? a.tv_sec > b.tv_sec : a.tv_nsec > b.tv_nsec;
}

/* Why a candidate may be the right file, apart from its build id. */
enum evidence { EVIDENCE_NONE, EVIDENCE_PATH, EVIDENCE_USER };

static enum module_problem check_code_file(const struct search *search, const struct elf_file *file,
                                           enum evidence evidence)
{
    const struct module_spec *spec = search->spec;
    if (spec->build_id.size ? !build_id_equal(spec->build_id, file->build_id) : !evidence)
        return PROBLEM_OTHER_BUILD;
    if (!spec->build_id.size && evidence == EVIDENCE_PATH &&
        is_later(file->modified, search->options->recorded))
        return PROBLEM_NEWER;
    return file->has_code || spec->base != BASE_FILE ? PROBLEM_NONE : PROBLEM_ONLY_DEBUG_FILE;
}

static void try_code(struct search *search, const char *path, enum evidence evidence)
{
    if (search->code)
        return;
    struct error error;
    struct elf_file *file = elf_file_open(path, &error);
    if (!file) {
        if (evidence && access(path, F_OK) == 0)
            reject(search, PROBLEM_UNREADABLE, path, error.message);
        return;
    }
    enum module_problem problem = check_code_file(search, file, evidence);
    if (!problem) {
        search->code = file;
        return;
    }
    if (evidence || problem != PROBLEM_OTHER_BUILD)
        reject(search, problem, path, NULL);
    elf_file_close(file);
}

static void find_code(struct search *search)
{
    const struct module_spec *spec = search->spec;
    const struct search_options *options = search->options;
    if (spec->file.size)
        try_code(search, spec->file.data, EVIDENCE_USER);
    for (size_t i = 0; i < options->binary_count; i++) {
        struct span name = span_base_name(span_of(options->binaries[i]));
        try_code(search, options->binaries[i],
                 span_equal(name, span_base_name(spec->path)) ? EVIDENCE_USER : EVIDENCE_NONE);
    }
    static const char *const cache_names[] = {"/elf", "/vdso", ""};
    for (size_t i = 0; i < ARRAY_LEN(cache_names) && build_id_is_valid(spec->build_id); i++)
        try_code(search, cached(search, spec->build_id, cache_names[i]), EVIDENCE_NONE);
    if (span_equal(spec->path, SPAN(OWN_VDSO)))
        try_code(search, OWN_VDSO, options->is_same_kernel ? EVIDENCE_USER : EVIDENCE_NONE);
    else if (spec->path.size)
        try_code(search,
                 candidate(search, "%s%s%s", search->root,
                           options->symfs && spec->path.data[0] != '/' ? "/" : "", spec->path.data),
                 options->symfs ? EVIDENCE_USER : EVIDENCE_PATH);
}

static void take_parts(struct module_files *files, const struct elf_file *file)
{
    if (file->has_symtab && !files->symtab)
        files->symtab = xstrdup(file->path);
    if (file->has_debug_info && !files->debug_info)
        files->debug_info = xstrdup(file->path);
    if (file->has_debug_frame && !files->debug_frame)
        files->debug_frame = xstrdup(file->path);
}

static bool belongs_to(const struct elf_file *file, const struct elf_file *code)
{
    if (code->build_id.size)
        return build_id_equal(code->build_id, file->build_id);
    return code->debug_link.size && elf_file_crc(file) == code->debug_link_crc;
}

static void try_debug_file(struct search *search, const char *path)
{
    if (search->files.symtab && search->files.debug_info)
        return;
    struct error ignored;
    struct elf_file *file = elf_file_open(path, &ignored);
    if (file && belongs_to(file, search->code))
        take_parts(&search->files, file);
    elf_file_close(file);
}

static void follow_debug_link(struct search *search, const char *root, const char *path)
{
    const char *name = search->code->debug_link.data;
    int length = (int)folder_of(span_of(path)).size;
    try_debug_file(search, candidate(search, "%s%.*s%s", root, length, path, name));
    try_debug_file(search, candidate(search, "%s%.*s.debug/%s", root, length, path, name));
    try_debug_file(search, candidate(search, "%s" DEBUG_FOLDER "%.*s%s", root, length, path, name));
}

static void find_debug_files(struct search *search)
{
    const char *root = search->root, *path = search->spec->path.data;
    struct span build_id = search->code->build_id;
    for (size_t i = 0; i < search->options->binary_count; i++)
        try_debug_file(search, search->options->binaries[i]);
    if (search->code->debug_link.size) {
        follow_debug_link(search, root, path);
        follow_debug_link(search, "", search->code->path);
    }
    if (build_id.size) {
        try_debug_file(search, cached(search, build_id, "/elf"));
        try_debug_file(search, cached(search, build_id, "/debug"));
    }
    try_debug_file(search, candidate(search, "%s" DEBUG_FOLDER "%s.debug", root, path));
    try_debug_file(search, candidate(search, "%s" DEBUG_FOLDER "%s", root, path));
    if (build_id.size)
        try_debug_file(search, by_build_id(&search->path, root, build_id));
    try_debug_file(search, candidate(search, "%s%s", root, path));
}

/* The texts of the spec end in NUL. */
struct module_files module_files_find(const struct module_spec *spec,
                                      const struct search_options *options)
{
    struct search search = {spec, options, options->symfs ? options->symfs : "",
                            .files.problem = PROBLEM_NOT_FOUND};
    struct module_files *files = &search.files;
    find_code(&search);
    if (search.code) {
        take_parts(files, search.code);
        find_debug_files(&search);
        files->code = xstrdup(search.code->path);
        files->build_id = span_copy(search.code->build_id);
        files->layout = search.code->layout;
        search.code->layout = (struct code_layout){0};
        bool can_have_more = !files->symtab && !span_equal(spec->path, SPAN(OWN_VDSO));
        files->problem = can_have_more ? PROBLEM_STRIPPED : PROBLEM_NONE;
    }
    elf_file_close(search.code);
    buffer_free(&search.path);
    return search.files;
}

void module_files_free(struct module_files *files)
{
    char *texts[] = {files->code,     files->symtab,   files->debug_info, files->debug_frame,
                     files->build_id, files->rejected, files->reason};
    for (size_t i = 0; i < ARRAY_LEN(texts); i++)
        free(texts[i]);
    array_free(&files->layout.segments);
}

static struct elf_file *open_build(const char *path, struct span build_id)
{
    struct error ignored;
    struct elf_file *file = elf_file_open(path, &ignored);
    if (file && build_id_equal(file->build_id, build_id))
        return file;
    elf_file_close(file);
    return NULL;
}

struct elf_file *module_files_open(const struct module_files *files, const char *path)
{
    if (!path)
        return NULL;
    return open_build(path, span_of(files->build_id));
}

bool module_files_translate(const struct module_files *files, enum address_base base,
                            uint64_t *address)
{
    if (base == BASE_IMAGE)
        *address += files->layout.image_base;
    for (size_t i = 0; i < files->layout.segments.count; i++) {
        const struct code_segment *segment = &files->layout.segments.items[i];
        uint64_t offset = *address - (base == BASE_FILE ? segment->file_offset : segment->address);
        if (offset < segment->size) {
            *address = segment->address + offset;
            return true;
        }
    }
    return false;
}

struct elf_file *search_supplement(const struct elf_file *file, const char *path,
                                   struct span build_id, const char *symfs)
{
    const char *root = symfs ? symfs : "";
    struct buffer full_path = {0};
    char *real_path = realpath(file->path, NULL); /* the files under .build-id are often links */
    buffer_add(&full_path, path[0] == '/' ? span_of(root) : folder_of(span_of(real_path)));
    buffer_add_text(&full_path, path);
    struct elf_file *found = open_build(buffer_text(&full_path), build_id);
    if (!found)
        found = open_build(by_build_id(&full_path, root, build_id), build_id);
    free(real_path);
    buffer_free(&full_path);
    return found;
}
