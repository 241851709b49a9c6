#include "model/matching.h"

#include "model/stable_name.h"

enum place_part { PART_FILE, PART_MODULE, PART_COUNT };

/* How the functions of one name on one side differ in the base name of their file or module. */
struct spread {
    bool known, several;
    struct span first;
};

struct namesakes {
    struct spread spreads[SIDE_COUNT][PART_COUNT];
    bool present[SIDE_COUNT];
};

struct matcher {
    struct builder *builder;
    struct key_table names; /* stable name and whether it is a group's */
    ARRAY(struct namesakes) namesakes;
    struct key_table places, identities;
    ARRAY(frame_id) frames; /* by identity */
    struct buffer scratch;
};

static struct span place_of(const struct function_spec *function, enum place_part part)
{
    return span_base_name(part == PART_FILE ? function->file : function->module);
}

/* Returns the number of the function's name. */
static uint32_t note_function(struct matcher *matcher, enum side side,
                              const struct function_spec *function)
{
    struct span stable = name_across_builds(function->name, &matcher->scratch);
    string_id text = symbols_intern_string(matcher->builder->profile->symbols, stable);
    uint32_t name =
        key_table_intern(&matcher->names, key_of_pair(text, function->flags & FUNCTION_GROUP));
    if (name == matcher->namesakes.count)
        array_push(&matcher->namesakes, (struct namesakes){0});
    struct namesakes *namesakes = &matcher->namesakes.items[name];
    namesakes->present[side] = true;
    for (enum place_part part = 0; part < PART_COUNT; part++) {
        struct spread *spread = &namesakes->spreads[side][part];
        struct span place = place_of(function, part);
        if (!place.size)
            continue;
        if (!spread->known)
            *spread = (struct spread){.known = true, .first = place};
        spread->several |= !span_equal(spread->first, place);
    }
    return name;
}

/* A file or module tells namesakes apart only where there are some, and both sides can say. */
static bool tells_apart(const struct namesakes *namesakes, enum place_part part)
{
    bool needed = false;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        if (namesakes->present[side] && !namesakes->spreads[side][part].known)
            return false;
        needed |= namesakes->spreads[side][part].several;
    }
    return needed;
}

/* The first function of an identity, which is NEW's if it has one, lends it file and line. */
static frame_id intern_counterpart(struct matcher *matcher, uint32_t name,
                                   struct function_spec function)
{
    struct symbols *symbols = matcher->builder->profile->symbols;
    string_id parts[PART_COUNT] = {NO_STRING};
    for (enum place_part part = 0; part < PART_COUNT; part++)
        if (tells_apart(&matcher->namesakes.items[name], part))
            parts[part] = symbols_intern_string(symbols, place_of(&function, part));
    uint32_t place =
        key_table_intern(&matcher->places, key_of_pair(parts[PART_FILE], parts[PART_MODULE]));
    uint32_t identity = key_table_intern(&matcher->identities, key_of_pair(name, place));
    if (identity == matcher->frames.count) {
        function.name = symbols_string(symbols, (string_id)(matcher->names.keys.items[name] >> 32));
        function.discriminator = 0;
        array_push(&matcher->frames, builder_function(matcher->builder, &function));
    }
    frame_id frame = matcher->frames.items[identity];
    symbols->functions.items[frame_function_id(symbols, frame)].flags |=
        function.flags & FUNCTION_ALWAYS_HOT;
    return frame;
}

static frame_id *map_frames(struct matcher *matcher, const struct symbols *symbols,
                            const uint32_t *names)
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
    uint32_t *names[SIDE_COUNT];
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
    key_table_free(&matcher.names);
    key_table_free(&matcher.places);
    key_table_free(&matcher.identities);
    array_free(&matcher.namesakes);
    array_free(&matcher.frames);
    buffer_free(&matcher.scratch);
}
