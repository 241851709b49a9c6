#include "loaders/formats/callgrind/names.h"

#include "loaders/symbols/demangle.h"
#include "model/base/number.h"

enum { SMALL_NUMBERS = 1 << 22 };

static bool take_number(struct span *text, uint64_t *number)
{
    struct span rest = *text;
    if (!span_take_prefix(&rest, SPAN("(")) || !span_take_u64(&rest, number) ||
        !span_take_prefix(&rest, SPAN(")")))
        return false;
    *text = span_trim_start(rest);
    return true;
}

/* Where the name of a number is kept. It holds NO_KEY until there is one. */
static string_id *name_of_number(struct numbered_names *names, uint64_t number)
{
    if (number < SMALL_NUMBERS) {
        array_extend(&names->of_small, number + 1, NO_KEY);
        return &names->of_small.items[number];
    }
    uint32_t index = key_table_intern(&names->large, number);
    array_extend(&names->of_large, index + 1, NO_KEY);
    return &names->of_large.items[index];
}

bool names_read(struct names *names, enum name_kind kind, struct span text, string_id *name)
{
    uint64_t number;
    text = span_trim_start(text);
    string_id *numbered =
        take_number(&text, &number) ? name_of_number(&names->numbered[kind], number) : NULL;
    if (numbered && !text.size) {
        *name = *numbered == NO_KEY ? NO_STRING : *numbered;
        return *numbered != NO_KEY || kind != NAME_FUNCTION;
    }
    bool is_unknown = kind != NAME_FUNCTION && span_equal(text, SPAN("???"));
    *name = is_unknown ? NO_STRING
                       : symbols_intern_string(builder_symbols(names->graph->builder), text);
    if (numbered)
        *numbered = *name;
    return true;
}

static vertex_id new_vertex(struct names *names, struct place place)
{
    struct builder *builder = names->graph->builder;
    const struct symbols *symbols = builder_symbols(builder);
    struct span name = symbols_string(symbols, place.names[NAME_FUNCTION]);
    uint32_t level = call_graph_take_level(&name, '\'');
    struct function_spec function = {
        .name = name.size ? demangle(name, &names->scratch) : SPAN("???"),
        .file = symbols_string(symbols, place.names[NAME_FILE]),
        .module = symbols_string(symbols, place.names[NAME_OBJECT]),
    };
    return call_graph_vertex(names->graph, builder_function(builder, &function), level);
}

static vertex_id find_vertex(struct names *names, struct place place)
{
    uint32_t location = key_table_intern(
        &names->locations, key_of_pair(place.names[NAME_OBJECT], place.names[NAME_FILE]));
    uint32_t index =
        key_table_intern(&names->places, key_of_pair(location, place.names[NAME_FUNCTION]));
    if (index == names->vertices.count)
        array_push(&names->vertices, new_vertex(names, place));
    return names->vertices.items[index];
}

struct named_vertex names_vertex(struct names *names, const struct place *place)
{
    string_id object = place->names[NAME_OBJECT], file = place->names[NAME_FILE];
    array_extend(&names->last_places, place->names[NAME_FUNCTION] + 1,
                 (struct last_place){.vertex.id = NO_KEY});
    struct last_place *last = &names->last_places.items[place->names[NAME_FUNCTION]];
    if (last->vertex.id == NO_KEY || last->object != object || last->file != file) {
        vertex_id vertex = find_vertex(names, *place);
        *last = (struct last_place){object, file, {vertex, vertex_frame(names->graph, vertex)}};
    }
    return last->vertex;
}

void names_free(struct names *names)
{
    for (enum name_kind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        array_free(&names->numbered[kind].of_small);
        key_table_free(&names->numbered[kind].large);
        array_free(&names->numbered[kind].of_large);
    }
    key_table_free(&names->locations);
    key_table_free(&names->places);
    array_free(&names->vertices);
    array_free(&names->last_places);
    buffer_free(&names->scratch);
}
