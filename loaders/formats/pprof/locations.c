#include "loaders/formats/pprof/locations.h"

#include <inttypes.h>

#include "loaders/formats/pprof/pruning.h"
#include "loaders/symbols/demangle.h"
#include "loaders/symbols/symbolizer.h"
#include "loaders/symbols/unnamed.h"

struct mapping {
    struct span file, build_id;
    uint64_t start, limit, file_offset;
};

/* A location without lines. */
struct bare_location {
    uint32_t index;
    location_id location;
};

struct reader {
    const struct pprof_message *message;
    struct builder *builder;
    struct pprof_locations *locations;
    struct key_table mapping_ids, function_ids, symbol_keys;
    ARRAY(struct mapping) mappings;
    ARRAY(struct function) functions; /* in the order of the ids */
    ARRAY(uint32_t) first_lines;      /* by name and file, as `symbol_keys` numbers them */
    ARRAY(uint32_t) lineless;         /* the functions that take such a line */
    struct symbolizer *symbolizer;
    ARRAY(struct bare_location) bare;
    size_t unplaced_count; /* of the locations with neither lines nor a module */
    struct buffer name;
};

uint32_t pprof_report_missing_id(uint64_t id, const char *kind, const struct cursor *referrer)
{
    struct cursor at = *referrer;
    cursor_fail(&at, "there is no %s %" PRIu64 ": the file is cut short or damaged", kind, id);
    return NO_KEY;
}

static bool add_id(struct key_table *ids, uint64_t id, const char *kind, struct cursor body)
{
    size_t known = ids->keys.count;
    if (!id)
        return cursor_fail(&body, "this %s has no id", kind);
    return key_table_intern(ids, id) == known ||
           cursor_fail(&body, "two %ss have the id %" PRIu64, kind, id);
}

/* Lines are signed, and some writers give -1 for one that is unknown. */
static uint32_t line_number(uint64_t value)
{
    return value <= UINT32_MAX ? (uint32_t)value : 0;
}

static void read_mapping(struct reader *reader, struct cursor body)
{
    uint64_t values[PPROF_MAPPING_BUILD_ID + 1];
    wire_read_varints(body, values, PPROF_MAPPING_BUILD_ID);
    add_id(&reader->mapping_ids, values[PPROF_MAPPING_ID], "mapping", body);
    struct span file = pprof_string(reader->message, body, values[PPROF_MAPPING_FILENAME]);
    struct span build_id = pprof_string(reader->message, body, values[PPROF_MAPPING_BUILD_ID]);
    array_push(&reader->mappings,
               (struct mapping){file, build_id, values[PPROF_MAPPING_MEMORY_START],
                                values[PPROF_MAPPING_MEMORY_LIMIT],
                                values[PPROF_MAPPING_FILE_OFFSET]});
}

static uint32_t *first_line_of(struct reader *reader, const struct function *function)
{
    uint32_t id =
        key_table_intern(&reader->symbol_keys, key_of_pair(function->name, function->file));
    array_extend(&reader->first_lines, id + 1, 0);
    return &reader->first_lines.items[id];
}

static unsigned flags_of(uint64_t traits)
{
    return (traits & PPROF_FUNCTION_SYNTHETIC ? FUNCTION_SYNTHETIC : 0U) |
           (traits & PPROF_FUNCTION_IDLE ? FUNCTION_IDLE : 0U);
}

static void read_function(struct reader *reader, struct cursor body)
{
    uint64_t values[PPROF_FUNCTION_START_LINE + 1];
    wire_read_varints(body, values, PPROF_FUNCTION_START_LINE);
    add_id(&reader->function_ids, values[PPROF_FUNCTION_ID], "function", body);
    struct span name = pprof_string(reader->message, body, values[PPROF_FUNCTION_NAME]);
    struct span mangled = pprof_string(reader->message, body, values[PPROF_FUNCTION_SYSTEM_NAME]);
    struct span file = pprof_string(reader->message, body, values[PPROF_FUNCTION_FILENAME]);
    uint64_t traits = wire_find_varint(body, PPROF_FUNCTION_TRAITS);
    struct symbols *symbols = builder_symbols(reader->builder);
    struct function function = {
        .name = symbols_intern_string(
            symbols, traits ? name : demangle(name.size ? name : mangled, &reader->name)),
        .line = line_number(values[PPROF_FUNCTION_START_LINE]),
        .discriminator = traits ? wire_find_varint(body, PPROF_FUNCTION_DISCRIMINATOR) : 0,
        .flags = flags_of(traits),
    };
    function.file = symbols_intern_string(symbols, file);
    if (!function.line && !traits)
        array_push(&reader->lineless, (uint32_t)reader->functions.count);
    array_push(&reader->functions, function);
}

/* Writers leave the start line out of some entries of a function, such as its inlined copies. */
static void fill_in_lines(struct reader *reader)
{
    if (!reader->lineless.count || reader->lineless.count == reader->functions.count)
        return;
    for (size_t i = 0; i < reader->functions.count; i++) {
        uint32_t *first_line = first_line_of(reader, &reader->functions.items[i]);
        if (!*first_line)
            *first_line = reader->functions.items[i].line;
    }
    for (size_t i = 0; i < reader->lineless.count; i++) {
        struct function *function = &reader->functions.items[reader->lineless.items[i]];
        function->line = *first_line_of(reader, function);
    }
}

/* Where a location is. Its offset in the module is the same in every run; its address is not. */
struct place {
    struct span module;
    uint64_t address;
    struct site_spec site;
    const struct mapping *mapping; /* NULL if it has none */
};

static struct place find_place(struct reader *reader, struct cursor body, uint64_t mapping_id,
                               uint64_t address)
{
    struct place place = {SPAN(""), address};
    uint32_t index =
        mapping_id ? pprof_find_id(&reader->mapping_ids, mapping_id, "mapping", &body) : NO_KEY;
    if (index >= reader->mappings.count)
        return place;
    const struct mapping *mapping = &reader->mappings.items[index];
    place.mapping = mapping;
    place.module = mapping->file;
    if (place.module.size && address && address >= mapping->start)
        place.site = (struct site_spec){.offset = address - mapping->start + mapping->file_offset,
                                        .has_offset = true};
    return place;
}

static struct span name_after_place(struct reader *reader, const struct place *place)
{
    reader->name.size = 0;
    if (place->module.size)
        return name_after_module(place->module, &reader->name);
    buffer_printf(&reader->name, "0x%" PRIx64, place->address);
    return buffer_span(&reader->name);
}

static void add_frame(struct reader *reader, const struct place *place, struct function entry,
                      struct site_spec site)
{
    const struct symbols *symbols = builder_symbols(reader->builder);
    struct function_spec function = {symbols_string(symbols, entry.name),
                                     symbols_string(symbols, entry.file),
                                     place->module,
                                     entry.line,
                                     entry.flags,
                                     entry.discriminator};
    if (!function.name.size)
        function.name = name_after_place(reader, place);
    frame_id plain = builder_function(reader->builder, &function);
    array_push(&reader->locations->frames,
               builder_site(reader->builder, plain, site.line ? &site : &place->site));
}

static void read_line(struct reader *reader, struct cursor body, const struct place *place)
{
    uint64_t values[PPROF_LINE_COLUMN + 1];
    wire_read_varints(body, values, PPROF_LINE_COLUMN);
    uint64_t id = values[PPROF_LINE_FUNCTION_ID];
    uint32_t function = id ? pprof_find_id(&reader->function_ids, id, "function", &body) : NO_KEY;
    add_frame(reader, place,
              function < reader->functions.count ? reader->functions.items[function]
                                                 : (struct function){0},
              (struct site_spec){line_number(values[PPROF_LINE_LINE]),
                                 line_number(values[PPROF_LINE_COLUMN])});
}

/* Of the frames that were added from `first` on. */
static struct pprof_location location_from(struct pprof_locations *locations, size_t first)
{
    size_t count = locations->frames.count - first;
    locations->most_frames = MAX(locations->most_frames, count);
    return (struct pprof_location){(uint32_t)first, (uint32_t)count,
                                   count ? locations->frames.items[first] : NO_FRAME};
}

/* A mapping without a range was made up by a writer that knew only the program's own addresses. */
static void add_bare_location(struct reader *reader, const struct place *place)
{
    const struct mapping *mapping = place->mapping;
    struct module_spec module = {mapping->file, mapping->build_id,
                                 .base = mapping->limit ? BASE_FILE : BASE_VIRTUAL};
    location_id location =
        symbolizer_location(reader->symbolizer, symbolizer_module(reader->symbolizer, &module),
                            place->site.offset, false);
    array_push(&reader->bare,
               (struct bare_location){(uint32_t)reader->locations->list.count, location});
}

static void read_location(struct reader *reader, struct cursor body)
{
    struct pprof_locations *locations = reader->locations;
    uint64_t values[PPROF_LOCATION_ADDRESS + 1];
    wire_read_varints(body, values, PPROF_LOCATION_ADDRESS);
    add_id(&locations->ids, values[PPROF_LOCATION_ID], "location", body);
    struct place place =
        find_place(reader, body, values[PPROF_LOCATION_MAPPING_ID], values[PPROF_LOCATION_ADDRESS]);

    size_t first = locations->frames.count;
    for (struct wire_field field; wire_next(&body, &field);)
        if (field.number == PPROF_LOCATION_LINE && wire_expect(&field, WIRE_BYTES))
            read_line(reader, field.body, &place);
    if (locations->frames.count == first && place.site.has_offset) {
        add_bare_location(reader, &place);
    } else if (locations->frames.count == first) {
        add_frame(reader, &place, (struct function){0}, (struct site_spec){0});
        reader->unplaced_count++;
    }
    array_push(&locations->list, location_from(locations, first));
}

/* Most profiles have a few locations without symbols, such as in the vdso. That is no news. */
static void report_missing_names(struct reader *reader, struct load *load)
{
    size_t count = reader->locations->list.count, nameless = 0;
    for (size_t i = 0; i < reader->bare.count; i++)
        nameless += !symbolizer_facts(reader->symbolizer, reader->bare.items[i].location).has_name;
    if (nameless * 2 > count || load->options->binary_count) {
        for (size_t i = 0; i < reader->bare.count; i++)
            symbolizer_count_stack(reader->symbolizer, &reader->bare.items[i].location, 1, 1);
        symbolizer_count_stack(reader->symbolizer, NULL, 0, count - reader->bare.count);
    }
    symbolizer_report(reader->symbolizer, "locations");
    if (reader->unplaced_count * 2 > count)
        load_warn(load,
                  "%zu of its %zu locations have no symbols: "
                  "'pprof -proto PROGRAM FILE > profile.pb.gz' adds them",
                  reader->unplaced_count, count);
}

static void symbolize(struct reader *reader)
{
    struct pprof_locations *locations = reader->locations;
    symbolizer_resolve(reader->symbolizer);
    for (size_t i = 0; i < reader->bare.count; i++) {
        struct bare_location bare = reader->bare.items[i];
        struct frame_range frames = symbolizer_frames(reader->symbolizer, bare.location);
        size_t first = locations->frames.count;
        for (size_t j = 0; j < frames.count; j++)
            array_push(&locations->frames, frames.items[j]);
        locations->list.items[bare.index] = location_from(locations, first);
    }
}

static void read_each(struct reader *reader, enum pprof_profile_field field,
                      void (*read)(struct reader *reader, struct cursor body))
{
    const struct pprof_message *message = reader->message;
    for (size_t i = 0; i < pprof_count(message, field) && cursor_ok(&message->file); i++)
        read(reader, pprof_body(message, field, i));
}

bool pprof_locations_read(struct pprof_locations *locations, const struct pprof_message *message,
                          struct load *load)
{
    *locations = (struct pprof_locations){.most_frames = 1};
    struct reader reader = {message, load->builder, locations, .symbolizer = symbolizer_new(load)};
    if (!reader.symbolizer)
        return false;
    read_each(&reader, PPROF_PROFILE_MAPPING, read_mapping);
    read_each(&reader, PPROF_PROFILE_FUNCTION, read_function);
    fill_in_lines(&reader);
    read_each(&reader, PPROF_PROFILE_LOCATION, read_location);
    if (cursor_ok(&message->file)) {
        symbolize(&reader);
        report_missing_names(&reader, load);
    }
    locations->dropped = pprof_dropped_frames(message, builder_symbols(load->builder));
    symbolizer_free(reader.symbolizer);
    array_free(&reader.bare);
    key_table_free(&reader.mapping_ids);
    key_table_free(&reader.function_ids);
    key_table_free(&reader.symbol_keys);
    array_free(&reader.mappings);
    array_free(&reader.functions);
    array_free(&reader.first_lines);
    array_free(&reader.lineless);
    buffer_free(&reader.name);
    return cursor_ok(&message->file);
}

void pprof_locations_free(struct pprof_locations *locations)
{
    key_table_free(&locations->ids);
    array_free(&locations->list);
    array_free(&locations->frames);
    free(locations->dropped);
}
