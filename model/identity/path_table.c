#include "model/identity/path_table.h"

/* How many paths of each side end in one way, and the last that did. */
struct ending {
    uint32_t counts[2];
    string_id paths[2];
};

struct path_list {
    ARRAY(string_id) ids;
};

void path_table_add(struct path_table *paths, string_id path)
{
    array_extend(&paths->presence, path + 1, 0);
    array_extend(&paths->counterparts, path + 1, NO_STRING);
    if (path == NO_STRING)
        return;
    if (!paths->presence.items[path])
        array_push(&paths->list, path);
    if (paths->presence.items[path] & PATH_IS_KNOWN)
        paths->counterparts.items[path] = path;
    paths->presence.items[path] |= PATH_IS_ADDED;
}

void path_table_pair(struct path_table *paths, string_id known, string_id added)
{
    string_id *counterparts = paths->counterparts.items;
    if (known == NO_STRING || added == NO_STRING || counterparts[known] || counterparts[added])
        return;
    counterparts[known] = added;
    counterparts[added] = known;
}

static struct span folder_of(struct span path)
{
    return span_first(path, path.size - span_base_name(path).size);
}

static struct span last_components(struct span path, size_t count)
{
    struct span above = path;
    for (; count && above.size; count--) {
        above = folder_of(above);
        above.size -= above.size && count > 1;
    }
    return span_skip(path, above.size);
}

/* The paths without a counterpart, less those in a folder that both sides have. */
static struct path_list list_movable(const struct path_table *paths, const struct symbols *symbols)
{
    struct string_table folders = {0};
    uint8_t *presence = xcalloc(paths->list.count, sizeof *presence); /* by folder */
    uint32_t *folder_ids = xmalloc(paths->list.count, sizeof *folder_ids);
    for (size_t i = 0; i < paths->list.count; i++) {
        string_id path = paths->list.items[i];
        folder_ids[i] = string_table_intern(&folders, folder_of(symbols_string(symbols, path)));
        presence[folder_ids[i]] |= paths->presence.items[path];
    }
    struct path_list movable = {0};
    for (size_t i = 0; i < paths->list.count; i++)
        if (presence[folder_ids[i]] != (PATH_IS_KNOWN | PATH_IS_ADDED) ||
            (!folders.strings.items[folder_ids[i]].size &&
             !paths->counterparts.items[paths->list.items[i]]))
            array_push(&movable.ids, paths->list.items[i]);
    free(folder_ids);
    free(presence);
    string_table_free(&folders);
    return movable;
}

/* Pairs the paths that this many components tell apart, and keeps those that more might. */
static void match_endings(struct path_table *paths, const struct symbols *symbols,
                          struct path_list *open, size_t component_count)
{
    struct string_table texts = {0};
    struct ending *endings = xcalloc(open->ids.count, sizeof *endings);
    uint32_t *ending_ids = xmalloc(open->ids.count, sizeof *ending_ids);
    for (size_t i = 0; i < open->ids.count; i++) {
        string_id path = open->ids.items[i];
        ending_ids[i] = string_table_intern(
            &texts, last_components(symbols_string(symbols, path), component_count));
        bool is_added = paths->presence.items[path] & PATH_IS_ADDED;
        endings[ending_ids[i]].counts[is_added]++;
        endings[ending_ids[i]].paths[is_added] = path;
    }
    size_t kept = 0;
    for (size_t i = 0; i < open->ids.count; i++) {
        const struct ending *ending = &endings[ending_ids[i]];
        string_id path = open->ids.items[i];
        if (ending->counts[false] == 1 && ending->counts[true] == 1)
            path_table_pair(paths, ending->paths[false], ending->paths[true]);
        else if (ending->counts[false] && ending->counts[true] &&
                 texts.strings.items[ending_ids[i]].size < symbols_string(symbols, path).size)
            open->ids.items[kept++] = path;
    }
    open->ids.count = kept;
    free(ending_ids);
    free(endings);
    string_table_free(&texts);
}

void path_table_match(struct path_table *paths, const struct symbols *symbols)
{
    enum { MOST_COMPONENTS = 64 };
    struct path_list open = list_movable(paths, symbols);
    for (size_t count = 1; open.ids.count && count <= MOST_COMPONENTS; count++)
        match_endings(paths, symbols, &open, count);
    array_free(&open.ids);
}

string_id path_table_resolve(const struct path_table *paths, string_id added)
{
    return paths->counterparts.items[added] ? paths->counterparts.items[added] : added;
}

void path_table_settle(struct path_table *paths)
{
    size_t kept = 0;
    for (size_t i = 0; i < paths->list.count; i++) {
        string_id path = paths->list.items[i];
        bool stays =
            (paths->presence.items[path] & PATH_IS_KNOWN) || !paths->counterparts.items[path];
        paths->presence.items[path] = stays ? PATH_IS_KNOWN : 0;
        paths->counterparts.items[path] = NO_STRING;
        if (stays)
            paths->list.items[kept++] = path;
    }
    paths->list.count = kept;
}

void path_table_free(struct path_table *paths)
{
    array_free(&paths->list);
    array_free(&paths->presence);
    array_free(&paths->counterparts);
}
