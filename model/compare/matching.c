#include "model/compare/matching.h"

#include "model/compare/stable_name.h"

enum place_part { PART_FILE, PART_MODULE, PART_COUNT };

#define SEVERAL_PLACES UINT32_MAX

/* The functions that have one stable name. */
struct namesakes {
    /* The base name of their file or module: NO_STRING if none has one, or SEVERAL_PLACES. */
    string_id places[SIDE_COUNT][PART_COUNT];
    bool present[SIDE_COUNT];
    frame_id placeless; /* their frame, where no place tells them apart */
};

struct matcher {
    struct builder *builder;
    ARRAY(struct namesakes) namesakes; /* by string of the builder */
    struct key_table places, identities;
    ARRAY(frame_id) frames; /* by identity */
    struct buffer scratch;
};

static string_id place_of(struct matcher *matcher, const struct function_spec *function,
                          enum place_part part)
{
    struct span path = part == PART_FILE ? function->file : function->module;
    return symbols_intern_string(matcher->builder->profile->symbols, span_base_name(path));
}

/* Returns the function's stable name. */
static string_id note_function(struct matcher *matcher, enum side side,
                               const struct function_spec *function)
{
    struct span stable = name_across_builds(function->name, &matcher->scratch);
    string_id name = symbols_intern_string(matcher->builder->profile->symbols, stable);
    array_extend(&matcher->namesakes, name + 1, (struct namesakes){0});
    if (function->flags & FUNCTION_GROUP)
        return name;
    struct namesakes *namesakes = &matcher->namesakes.items[name];
    namesakes->present[side] = true;
    for (enum place_part part = 0; part < PART_COUNT; part++) {
        string_id place = place_of(matcher, function, part),
                  *known = &namesakes->places[side][part];
        if (place != NO_STRING && place != *known)
            *known = *known == NO_STRING ? place : SEVERAL_PLACES;
    }
    return name;
}

/* A file or module tells namesakes apart only where there are some, and both sides can say. */
static bool tells_apart(const struct namesakes *namesakes, enum place_part part)
{
    bool needed = false;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        if (namesakes->present[side] && namesakes->places[side][part] == NO_STRING)
            return false;
        needed |= namesakes->places[side][part] == SEVERAL_PLACES;
    }
    return needed;
}

/* Where the frame of the function and of its counterparts is kept. It is NO_FRAME at first. */
static frame_id *identify(struct matcher *matcher, string_id name,
                          const struct function_spec *function)
{
    struct namesakes *namesakes = &matcher->namesakes.items[name];
    string_id parts[PART_COUNT] = {NO_STRING};
    for (enum place_part part = 0; part < PART_COUNT; part++)
        if (tells_apart(namesakes, part))
            parts[part] = place_of(matcher, function, part);
    if (parts[PART_FILE] == NO_STRING && parts[PART_MODULE] == NO_STRING)
        return &namesakes->placeless;
    uint32_t place =
        key_table_intern(&matcher->places, key_of_pair(parts[PART_FILE], parts[PART_MODULE]));
    uint32_t identity = key_table_intern(&matcher->identities, key_of_pair(name, place));
    array_extend(&matcher->frames, identity + 1, NO_FRAME);
    return &matcher->frames.items[identity];
}

/* The first of the counterparts, which is NEW's if it has one, lends them its file and line. */
static frame_id intern_counterpart(struct matcher *matcher, string_id name,
                                   struct function_spec function)
{
    struct symbols *symbols = matcher->builder->profile->symbols;
    function.name = symbols_string(symbols, name);
    function.discriminator = 0;
    if (function.flags & FUNCTION_GROUP)
        return builder_function(matcher->builder, &function);
    frame_id *frame = identify(matcher, name, &function);
    if (*frame == NO_FRAME)
        *frame = builder_function(matcher->builder, &function);
    symbols->functions.items[frame_function_id(symbols, *frame)].flags |=
        function.flags & FUNCTION_ALWAYS_HOT;
    return *frame;
}

static frame_id *map_frames(struct matcher *matcher, const struct symbols *symbols,
                            const string_id *names)
{
    frame_id *frames = xcalloc(symbols_frame_count(symbols), sizeof *frames);
    for (frame_id frame = NO_FRAME + 1; frame < symbols_frame_count(symbols); frame++) {
        function_id function = frame_function_id(symbols, frame);
        frame_id plain = frame_function(symbols, frame)->frame;
        frames[frame] = frame != plain
                            ? frames[plain]
                            : intern_counterpart(matcher, names[function],
                                                 symbols_function_spec(symbols, function));
    }
    return frames;
}

void match_functions(struct builder *builder, const struct profile *const sides[SIDE_COUNT],
                     frame_id *frames[SIDE_COUNT])
{
    struct matcher matcher = {.builder = builder};
    array_reserve(&matcher.namesakes, sides[SIDE_NEW]->symbols->functions.count);
    string_id *names[SIDE_COUNT];
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        const struct symbols *symbols = sides[side]->symbols;
        names[side] = xcalloc(symbols->functions.count, sizeof *names[side]);
        for (function_id id = NO_FUNCTION + 1; id < symbols->functions.count; id++) {
            struct function_spec function = symbols_function_spec(symbols, id);
            names[side][id] = note_function(&matcher, side, &function);
        }
    }
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        frames[side] = map_frames(&matcher, sides[side]->symbols, names[side]);
        free(names[side]);
    }
    key_table_free(&matcher.places);
    key_table_free(&matcher.identities);
    array_free(&matcher.namesakes);
    array_free(&matcher.frames);
    buffer_free(&matcher.scratch);
}
