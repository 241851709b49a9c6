#include "loaders/formats/callgrind/names.h"

#include "loaders/symbols/demangle.h"
#include "model/base/number.h"

static bool take_number(struct span *text, uint64_t *number)
{
    struct span rest = *text;
    if (!span_take_prefix(&rest, SPAN("(")) || !span_find(rest, ')') ||
        !parse_u64(span_take_until(&rest, ')'), number))
        return false;
    *text = span_trim_start(rest);
    return true;
}

bool names_read(struct names *names, enum name_kind kind, struct span text, string_id *name)
{
    uint64_t number;
    text = span_trim_start(text);
    bool is_numbered = take_number(&text, &number);
    if (is_numbered && !text.size) {
        uint32_t known = key_table_find(&names->numbers[kind], number);
        *name = known == NO_KEY ? NO_STRING : names->numbered[kind].items[known];
        return known != NO_KEY || kind != NAME_FUNCTION;
    }
    bool is_unknown = kind != NAME_FUNCTION && span_equal(text, SPAN("???"));
    *name = is_unknown ? NO_STRING
                       : symbols_intern_string(builder_symbols(names->graph->builder), text);
    if (is_numbered) {
        uint32_t index = key_table_intern(&names->numbers[kind], number);
        if (index == names->numbered[kind].count)
            array_push(&names->numbered[kind], NO_STRING);
        names->numbered[kind].items[index] = *name;
    }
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

vertex_id names_vertex(struct names *names, struct place place)
{
    array_extend(&names->last_places, place.names[NAME_FUNCTION] + 1,
                 (struct last_place){.vertex = NO_KEY});
    struct last_place *last = &names->last_places.items[place.names[NAME_FUNCTION]];
    if (last->vertex != NO_KEY && last->object == place.names[NAME_OBJECT] &&
        last->file == place.names[NAME_FILE])
        return last->vertex;
    uint32_t location = key_table_intern(
        &names->locations, key_of_pair(place.names[NAME_OBJECT], place.names[NAME_FILE]));
    uint32_t index =
        key_table_intern(&names->places, key_of_pair(location, place.names[NAME_FUNCTION]));
    if (index == names->vertices.count)
        array_push(&names->vertices, new_vertex(names, place));
    *last = (struct last_place){place.names[NAME_OBJECT], place.names[NAME_FILE],
                                names->vertices.items[index]};
    return last->vertex;
}

void names_free(struct names *names)
{
    for (enum name_kind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        key_table_free(&names->numbers[kind]);
        array_free(&names->numbered[kind]);
    }
    key_table_free(&names->locations);
    key_table_free(&names->places);
    array_free(&names->vertices);
    array_free(&names->last_places);
    buffer_free(&names->scratch);
}
