#include "loaders/formats/firefox/sidecar.h"

#include "loaders/json/document.h"
#include "model/base/limits.h"
#include "model/base/source_file.h"

enum { STRINGS, LIBRARIES, CODE_ID, DEBUG_ID, SYMBOLS, SYMBOL, ADDRESSES };

static const struct json_key keys[] = {
    [STRINGS] = JSON_KEY("string_table"),      [LIBRARIES] = JSON_KEY("data"),
    [CODE_ID] = JSON_KEY("code_id"),           [DEBUG_ID] = JSON_KEY("debug_id"),
    [SYMBOLS] = JSON_KEY("symbol_table"),      [SYMBOL] = JSON_KEY("symbol"),
    [ADDRESSES] = JSON_KEY("known_addresses"),
};

struct texts {
    ARRAY(struct span) list;
};

static uint32_t intern_id(struct sidecar *sidecar, struct span id, size_t most_digits)
{
    struct buffer digits = {0};
    library_id_add(&digits, id);
    uint32_t index =
        string_table_intern(&sidecar->ids, span_first(buffer_span(&digits), most_digits));
    buffer_free(&digits);
    return index;
}

static bool take_text(const struct texts *texts, const struct json_value *index, struct span *text)
{
    uint64_t number;
    if (!parse_u64(json_text(index), &number) || number >= texts->list.count)
        return false;
    *text = texts->list.items[number];
    return true;
}

static bool add_address(struct sidecar *sidecar, uint32_t id, const struct json_value *pair,
                        const struct texts *symbols)
{
    const struct json_value *first = json_after(pair, NULL);
    uint64_t address;
    struct span name;
    if (!parse_u64(json_text(first), &address) || address > UINT32_MAX ||
        !take_text(symbols, json_after(pair, first), &name))
        return false;
    if (key_table_intern(&sidecar->addresses, key_of_pair(id, (uint32_t)address)) ==
        sidecar->names.count)
        array_push(&sidecar->names, name);
    return true;
}

/* A symbol's "frames" are those of only one address in it, and so are of no use. Returns the value
 * that is damaged, or NULL. */
static const struct json_value *read_library(struct sidecar *sidecar,
                                             const struct json_value *library,
                                             const struct texts *strings, struct texts *symbols)
{
    struct span code_id = json_text(json_get(library, CODE_ID)), name;
    uint32_t id = code_id.size
                      ? intern_id(sidecar, code_id, SIZE_MAX)
                      : intern_id(sidecar, json_text(json_get(library, DEBUG_ID)), BREAKPAD_DIGITS);
    const struct json_value *table = json_get(library, SYMBOLS),
                            *addresses = json_get(library, ADDRESSES);
    symbols->list.count = 0;
    JSON_FOR_EACH (symbol, table) {
        if (!take_text(strings, json_get(symbol, SYMBOL), &name))
            return symbol;
        array_push(&symbols->list, name);
    }
    JSON_FOR_EACH (pair, addresses)
        if (!add_address(sidecar, id, pair, symbols))
            return pair;
    return NULL;
}

static bool parse(struct sidecar *sidecar, struct span text, struct error *error)
{
    const struct json_value *root =
        json_parse_document(&sidecar->storage, text, JSON_KEYS(keys), error);
    const struct json_value *table = json_get(root, STRINGS),
                            *libraries = json_get(root, LIBRARIES);
    const struct json_value *damaged = libraries ? NULL : root;
    struct texts strings = {0}, symbols = {0};
    JSON_FOR_EACH (string, table)
        array_push(&strings.list, json_text(string));
    JSON_FOR_EACH (library, libraries)
        damaged = damaged ? damaged : read_library(sidecar, library, &strings, &symbols);
    array_free(&strings.list);
    array_free(&symbols.list);
    if (damaged)
        error_at(error, json_batch_position(&sidecar->storage, damaged->offset),
                 "expected samply's symbol tables, with valid indexes");
    return root && !damaged;
}

/* "profile.json.gz" has "profile.json.syms.json". NULL if there is no such file. */
static char *find_file(const char *profile)
{
    struct span path = span_of(profile);
    const char *dot = span_find_last(span_base_name(path), '.');
    struct buffer name = {0};
    buffer_add(&name, dot ? span_between(profile, dot) : path);
    buffer_add_text(&name, ".syms.json");
    char *found = source_file_find(buffer_text(&name), NULL, 0);
    if (!found) { /* the profile may have been unpacked since */
        name.size = 0;
        buffer_printf(&name, "%s.syms.json", profile);
        found = source_file_find(buffer_text(&name), NULL, 0);
    }
    buffer_free(&name);
    return found;
}

static void read_file(struct sidecar *sidecar, struct load *load)
{
    char *path = find_file(load->path);
    struct buffer text = {0};
    struct error error = {0};
    if (path && !(source_file_read_up_to(path, LIMIT_COMPANION_MIB, &text, &error) &&
                  parse(sidecar, buffer_span(&text), &error))) {
        json_warn_unusable(load, "symbol file", path, &error);
        sidecar_free(sidecar);
    }
    sidecar->is_read = true;
    buffer_free(&text);
    free(path);
}

static uint32_t find_address(struct sidecar *sidecar, struct span id, size_t most_digits,
                             uint32_t address)
{
    return id.size ? key_table_find(&sidecar->addresses,
                                    key_of_pair(intern_id(sidecar, id, most_digits), address))
                   : NO_KEY;
}

struct span sidecar_name(struct sidecar *sidecar, struct load *load, const struct library *library,
                         uint64_t address)
{
    if (!sidecar->is_read)
        read_file(sidecar, load);
    if (!sidecar->names.count || address > UINT32_MAX)
        return SPAN("");
    uint32_t index = find_address(sidecar, library->code_id, SIZE_MAX, (uint32_t)address);
    if (index == NO_KEY)
        index = find_address(sidecar, library->breakpad_id, BREAKPAD_DIGITS, (uint32_t)address);
    return index == NO_KEY ? SPAN("") : sidecar->names.items[index];
}

void sidecar_free(struct sidecar *sidecar)
{
    json_batch_free(&sidecar->storage);
    string_table_free(&sidecar->ids);
    key_table_free(&sidecar->addresses);
    array_free(&sidecar->names);
    *sidecar = (struct sidecar){0};
}
