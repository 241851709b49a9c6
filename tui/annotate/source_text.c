#include "tui/annotate/source_text.h"

#include <sys/stat.h>

#include "model/base/source_file.h"
#include "model/base/text.h"

static bool is_under(const char *path, const char *folder)
{
    char *resolved = realpath(folder, NULL);
    struct span rest = span_of(path), top = span_of(resolved);
    span_take_suffix(&top, SPAN("/"));
    bool is_inside = resolved && span_take_prefix(&rest, top) && span_starts_with(rest, SPAN("/"));
    free(resolved);
    return is_inside;
}

/* A profile can name any path, and what is printed ends up in the logs of CI. */
static bool may_print(const struct settings *settings, const char *path)
{
    bool is_allowed = is_under(path, ".");
    for (size_t i = 0; i < settings->source_dirs.count; i++)
        is_allowed |= settings->set_by[SETTING_SOURCE_DIR] != SET_BY_FOLDER_FILE &&
                      is_under(path, settings->source_dirs.items[i]);
    return is_allowed;
}

static bool is_newer_than_profile(const struct settings *settings, const char *path)
{
    struct stat source, profile;
    return settings->files.count &&
           stat(settings->files.items[settings->files.count - 1], &profile) == 0 &&
           S_ISREG(profile.st_mode) && stat(path, &source) == 0 &&
           source.st_mtime > profile.st_mtime;
}

static bool may_show(const struct annotator *annotator, const char *path,
                     struct annotation *annotation)
{
    char *resolved = realpath(path, NULL);
    bool is_allowed =
        !annotator->is_printed || (resolved && may_print(annotator->settings, resolved));
    free(resolved);
    if (!is_allowed)
        annotation_note(annotation,
                        "%s is outside the working folder; to print it, give --source-dir DIR",
                        path);
    return is_allowed;
}

/* What a source map holds is sure to be the text that was built. */
static bool read_file(const struct annotator *annotator, const char *recorded,
                      struct source_text *text, struct annotation *annotation)
{
    struct text_list folders = annotator->settings->source_dirs;
    const struct embedded_source *embedded =
        origin_embedded_source(annotator->scope.profile->origin, span_of(recorded));
    text->path = source_file_find(recorded, folders.items, folders.count);
    if (embedded && may_show(annotator, embedded->holder.data, annotation)) {
        buffer_add(&text->content, embedded->text);
        return true;
    }
    if (!text->path && !embedded)
        annotation_note(annotation, "cannot find %s; name its folder with %ssource-dir DIR",
                        recorded, annotator->is_printed ? "--" : ":");
    if (!text->path || !may_show(annotator, text->path, annotation))
        return false;
    struct error error = {0};
    if (!source_file_read(text->path, &text->content, &error)) {
        annotation_note(annotation, "%s: %s", text->path, error.message);
        return false;
    }
    if (is_newer_than_profile(annotator->settings, text->path)) {
        annotation->has_newer_source = true;
        annotation_note(annotation, "%s is newer than the profile, so its lines may have moved",
                        span_base_name(span_of(recorded)).data);
    }
    return true;
}

struct source_text source_text_read(const struct annotator *annotator, struct span recorded,
                                    struct annotation *annotation)
{
    struct source_text text = {0};
    if (!recorded.size) {
        annotation_note(annotation, "the profile names no source file for this function");
        return text;
    }
    char *name = span_copy(recorded);
    text.is_found = read_file(annotator, name, &text, annotation);
    free(name);
    struct span rest = buffer_span(&text.content);
    span_take_prefix(&rest, UTF8_MARK);
    while (rest.size)
        array_push(&text.lines, span_trim_end(span_take_until(&rest, '\n')));
    return text;
}

void source_text_free(struct source_text *text)
{
    free(text->path);
    buffer_free(&text->content);
    array_free(&text->lines);
}
