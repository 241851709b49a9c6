#include "loaders/formats/v8/functions.h"

static struct v8_function intern_function(struct source_maps *maps, struct builder *builder,
                                          struct function_spec spec)
{
    if (span_equal(spec.name, SPAN("(root)")))
        return (struct v8_function){NO_FRAME};
    const struct source_map *map = source_maps_remap_v8(maps, &spec);
    if (!spec.name.size)
        spec.name = SPAN("(anonymous)");
    if (span_equal(spec.name, SPAN("(idle)")) && !spec.file.size)
        spec.flags = FUNCTION_IDLE;
    return (struct v8_function){builder_function(builder, &spec), map};
}

/* Most nodes repeat a function, and one look-up of its whole description is faster than
 * interning its parts. */
struct v8_function v8_function_of(struct v8_functions *functions, struct source_maps *maps,
                                  struct builder *builder, const struct function_spec *spec)
{
    uint32_t numbers[] = {spec->line, (uint32_t)spec->discriminator, (uint32_t)spec->name.size};
    struct buffer *description = &functions->description;
    description->size = 0;
    buffer_add(description, (struct span){(const char *)numbers, sizeof numbers});
    buffer_add(description, spec->name);
    buffer_add(description, spec->file);
    uint32_t known = string_table_intern(&functions->descriptions, buffer_span(description));
    if (known == functions->list.count)
        array_push(&functions->list, intern_function(maps, builder, *spec));
    return functions->list.items[known];
}

/* A built-in function has no script, and V8 gives it the lines of its caller. */
frame_id v8_function_site(struct v8_function function, struct source_maps *maps,
                          struct builder *builder, uint32_t line)
{
    if (!line || !frame_function(builder_symbols(builder), function.frame)->line)
        return function.frame;
    struct site_spec site =
        function.map ? source_maps_line(maps, function.map, line) : (struct site_spec){line};
    return builder_site(builder, function.frame, &site);
}

void v8_functions_free(struct v8_functions *functions)
{
    string_table_free(&functions->descriptions);
    array_free(&functions->list);
    buffer_free(&functions->description);
}
