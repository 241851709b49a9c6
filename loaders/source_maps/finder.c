#include "loaders/source_maps/finder.h"

#include "loaders/json/document.h"
#include "loaders/source_maps/link.h"
#include "loaders/source_maps/url.h"
#include "model/base/limits.h"
#include "model/base/source_file.h"

/* The index of the map in a file, or in the data URL that the file holds. */
static uint32_t read_map(struct map_finder *finder, const char *path, struct span data_url)
{
    uint32_t index = string_table_intern(&finder->paths, span_of(path));
    if (index < finder->maps.count)
        return index;
    struct buffer text = {0};
    struct error error = {0};
    bool is_read = data_url.size ? link_decode_data(data_url, &text, &error)
                                 : source_file_read_up_to(path, LIMIT_COMPANION_MIB, &text, &error);
    array_push(&finder->maps, is_read ? source_map_parse(buffer_span(&text), path, &error) : NULL);
    if (!finder->maps.items[index])
        json_warn_unusable(finder->load, "source map", path, &error);
    buffer_free(&text);
    return index;
}

static void read_given(struct map_finder *finder)
{
    const struct load_options *options = finder->load->options;
    for (size_t i = 0; i < options->source_map_count && !finder->has_read_given; i++) {
        char *path = realpath(options->source_maps[i], NULL);
        size_t known = finder->maps.count;
        uint32_t index = read_map(finder, path ? path : options->source_maps[i], SPAN(""));
        if (index == known && finder->maps.items[index])
            array_push(&finder->given, (struct given_map){index, options->source_maps[i]});
        free(path);
    }
    finder->has_read_given = true;
}

/* How many names at the end of two paths are the same. */
static uint32_t common_ending(struct span a, struct span b)
{
    uint32_t count = 0;
    for (; a.size && span_equal(span_base_name(a), span_base_name(b)); count++) {
        size_t size = span_base_name(a).size + 1;
        a.size -= MIN(size, a.size);
        b.size -= MIN(size, b.size);
    }
    return count;
}

/* How many folders at the start of two paths are the same. */
static uint32_t common_folders(struct span a, struct span b)
{
    uint32_t count = 0;
    for (size_t i = 0, size = span_common_prefix(a, b); i < size; i++)
        count += a.data[i] == '/';
    return count;
}

/* Many packages have an index.js, as the program may too. So a file stands for a script of a
 * package only if its path has that package's folder. */
static bool is_in_same_package(struct span script, struct span path)
{
    const struct span packages = SPAN("/node_modules/");
    struct span rest = script;
    for (const char *found; (found = span_search(rest, packages));)
        rest = span_between(found + packages.size, span_end(rest));
    return rest.size == script.size || span_search(path, span_take_until(&rest, '/'));
}

/* 0 for the map of another script. An empty script is the bytecode. */
static uint32_t match_of(const struct map_finder *finder, struct given_map given,
                         struct span script)
{
    const struct source_map *map = finder->maps.items[given.index];
    if (map->is_for_bytecode || !script.size)
        return map->is_for_bytecode && !script.size;
    struct span path = finder->paths.strings.items[given.index], spelling = span_of(given.spelling);
    span_take_suffix(&path, SPAN(".map"));
    span_take_suffix(&spelling, SPAN(".map"));
    if (!is_in_same_package(script, path))
        return 0;
    uint32_t by_path = MAX(common_ending(script, path), common_ending(script, spelling));
    return by_path ? by_path : common_ending(span_base_name(script), map->script);
}

/* Scripts in different folders can share a name, and the builds of a diff do. The map whose path
 * ends most like the script's wins, and then the one that lies nearest to the profile. */
static const struct source_map *choose_given(struct map_finder *finder, struct span script)
{
    read_given(finder);
    if (!finder->given.count)
        return NULL;
    char *profile = realpath(finder->load->path, NULL);
    const struct given_map *best = NULL, *tied = NULL;
    uint64_t best_rank = 0;
    for (size_t i = 0; i < finder->given.count; i++) {
        const struct given_map *given = &finder->given.items[i];
        uint64_t rank = key_of_pair(
            match_of(finder, *given, script),
            common_folders(span_of(profile), finder->paths.strings.items[given->index]));
        if (!key_high(rank) || rank < best_rank)
            continue;
        tied = rank == best_rank ? best : NULL;
        best = given;
        best_rank = rank;
    }
    free(profile);
    finder->has_matched_given |= best != NULL;
    if (tied)
        load_warn(
            finder->load,
            "the source maps %s and %s match equally well, so neither was used: keep each profile "
            "in the folder of its own map",
            tied->spelling, best->spelling);
    return best && !tied ? finder->maps.items[best->index] : NULL;
}

static char *find_file(const struct map_finder *finder, const char *url)
{
    const struct load_options *options = finder->load->options;
    char *path = source_file_find(url, options->source_dirs, options->source_dir_count);
    if (!path || is_in_same_package(span_of(url), span_of(path)))
        return path;
    free(path);
    return source_file_find(url, NULL, 0);
}

/* Packages often link to maps that they do not ship, so a missing one is no cause for a warning.
 * Takes over `path`, which may be NULL. */
static const struct source_map *map_in_file(struct map_finder *finder, char *path)
{
    uint32_t index = path ? read_map(finder, path, SPAN("")) : NO_INDEX;
    free(path);
    return index == NO_INDEX ? NULL : finder->maps.items[index];
}

static const struct source_map *follow_link(struct map_finder *finder, const char *script)
{
    struct buffer text = {0};
    const struct source_map *map = NULL;
    source_file_read_up_to(script, LIMIT_COMPANION_MIB, &text, &(struct error){0});
    struct span link = link_find(buffer_span(&text));
    if (link_is_data(link)) {
        uint32_t index = read_map(finder, script, link);
        map = finder->maps.items[index];
    } else if (link.size) {
        char *target = url_resolve(url_without_query(link), script);
        map = map_in_file(finder, source_file_find(target, NULL, 0));
        free(target);
    }
    buffer_free(&text);
    return map;
}

static const struct source_map *find_on_disk(struct map_finder *finder, struct span url)
{
    struct buffer name = {0};
    buffer_add(&name, url);
    char *script = find_file(finder, buffer_text(&name));
    const struct source_map *map = script ? follow_link(finder, script) : NULL;
    if (script) {
        name.size = 0;
        buffer_add_text(&name, script);
    }
    buffer_add_text(&name, ".map");
    if (!map)
        map = map_in_file(finder, script ? source_file_find(buffer_text(&name), NULL, 0)
                                         : find_file(finder, buffer_text(&name)));
    free(script);
    buffer_free(&name);
    return map && !map->is_for_bytecode ? map : NULL;
}

/* An empty URL stands for the bytecode. */
static const struct source_map *find_or_reuse(struct map_finder *finder, struct span url)
{
    uint32_t index = string_table_intern(&finder->urls, url);
    if (index == finder->by_url.count) {
        struct buffer decoded = {0};
        percent_decode(&decoded, url);
        const struct source_map *map = choose_given(finder, buffer_span(&decoded));
        array_push(&finder->by_url, map || !url.size ? map : find_on_disk(finder, url));
        buffer_free(&decoded);
    }
    return finder->by_url.items[index];
}

const struct source_map *map_finder_for_script(struct map_finder *finder, struct span url)
{
    if (url_has_scheme(url))
        url = url_without_query(url);
    return url.size && !span_starts_with(url, SPAN("node:")) ? find_or_reuse(finder, url) : NULL;
}

const struct source_map *map_finder_for_bytecode(struct map_finder *finder)
{
    return find_or_reuse(finder, SPAN(""));
}

void map_finder_report(struct map_finder *finder)
{
    if (!finder->given.count || finder->has_matched_given)
        return;
    const struct given_map *first = &finder->given.items[0];
    load_warn(finder->load, "the source map %s matches no script in %s", first->spelling,
              load_display_name(finder->load->path));
}

void map_finder_free(struct map_finder *finder)
{
    for (size_t i = 0; i < finder->maps.count; i++)
        source_map_free(finder->maps.items[i]);
    array_free(&finder->maps);
    string_table_free(&finder->paths);
    array_free(&finder->given);
    string_table_free(&finder->urls);
    array_free(&finder->by_url);
}
