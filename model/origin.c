#include "model/origin.h"

#include "model/base/buffer.h"
#include <sys/stat.h>

/* A merge of many files would otherwise bury the first warnings under the rest. */
enum { MOST_WARNINGS = 20 };

void origin_free(struct origin *origin)
{
    free(origin->format);
    free(origin->version);
    free(origin->incomplete);
    for (size_t i = 0; i < origin->warnings.count; i++)
        free(origin->warnings.items[i]);
    array_free(&origin->warnings);
    for (size_t i = 0; i < origin->binaries.count; i++) {
        free(origin->binaries.items[i].module);
        free(origin->binaries.items[i].path);
    }
    array_free(&origin->binaries);
    string_table_free(&origin->embedded_files);
    array_free(&origin->embedded_texts);
}

/* Adds to a list joined by '+' the names of another that it lacks. */
static void join_names(char **list, const char *others)
{
    for (struct span rest = span_of(others); rest.size;) {
        struct span name = span_take_until(&rest, '+');
        bool known = false;
        for (struct span have = span_of(*list); have.size && !known;)
            known = span_equal(span_take_until(&have, '+'), name);
        if (known)
            continue;
        struct buffer joined = {0};
        if (*list)
            buffer_printf(&joined, "%s+", *list);
        buffer_add(&joined, name);
        free(*list);
        *list = buffer_release(&joined);
    }
}

void origin_merge(struct origin *into, const struct origin *other)
{
    join_names(&into->format, other->format);
    join_names(&into->version, other->version);
    if (!into->incomplete)
        into->incomplete = xstrdup(other->incomplete);
    for (size_t i = 0; i < other->warnings.count; i++)
        origin_warn(into, other->warnings.items[i]);
    for (size_t i = 0; i < other->binaries.count; i++)
        origin_note_binary(into, other->binaries.items[i].module, other->binaries.items[i].path);
    for (size_t i = 0; i < other->embedded_texts.count; i++)
        origin_embed_source(into, other->embedded_files.strings.items[i],
                            other->embedded_texts.items[i]);
    into->has_used_source_maps |= other->has_used_source_maps;
    into->containment |= other->containment;
    into->has_parts |= other->has_parts;
    into->counted = into->counted ? into->counted : other->counted;
    into->has_period |= other->has_period;
    into->estimate |= other->estimate;
    into->has_used_binaries |= other->has_used_binaries;
}

void origin_warn(struct origin *origin, const char *warning)
{
    for (size_t i = 0; i < origin->warnings.count; i++)
        if (strcmp(origin->warnings.items[i], warning) == 0)
            return;
    if (origin->warnings.count < MOST_WARNINGS)
        array_push(&origin->warnings, xstrdup(warning));
    else if (origin->warnings.count == MOST_WARNINGS)
        array_push(&origin->warnings, xstrdup("further warnings were left out"));
}

const struct found_binary *origin_binary(const struct origin *origin, const char *module)
{
    for (size_t i = 0; i < origin->binaries.count; i++)
        if (strcmp(origin->binaries.items[i].module, module) == 0)
            return &origin->binaries.items[i];
    return NULL;
}

static int64_t stamp_of(const char *path)
{
    struct stat status;
    return stat(path, &status)
               ? 0
               : status.st_mtim.tv_sec * (int64_t)1000 + status.st_mtim.tv_nsec / 1000000;
}

bool found_binary_has_changed(const struct found_binary *binary)
{
    return stamp_of(binary->path) != binary->stamp;
}

void origin_note_binary(struct origin *origin, const char *module, const char *path)
{
    if (!origin_binary(origin, module))
        array_push(&origin->binaries,
                   (struct found_binary){xstrdup(module), xstrdup(path), stamp_of(path)});
}

void origin_embed_source(struct origin *origin, struct span file, struct embedded_source source)
{
    struct arena *bytes = &origin->embedded_files.bytes;
    if (string_table_intern(&origin->embedded_files, file) == origin->embedded_texts.count)
        array_push(&origin->embedded_texts,
                   (struct embedded_source){arena_copy(bytes, source.text),
                                            arena_copy(bytes, source.holder)});
}

const struct embedded_source *origin_embedded_source(const struct origin *origin, struct span file)
{
    for (size_t i = 0; i < origin->embedded_texts.count; i++)
        if (span_equal(origin->embedded_files.strings.items[i], file))
            return &origin->embedded_texts.items[i];
    return NULL;
}
