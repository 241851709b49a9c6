#include "tui/export/folded_names.h"

#include <inttypes.h>

#include "loaders/syntax/folded_line.h"
#include "model/base/text.h"
#include "model/names.h"

/* How much of its place follows a function's name. Each step is taken only after a collision. */
enum detail_level { NAME_ALONE, WITH_PATH, WITH_LINE, WITH_COLUMN, WITH_MODULE, WITH_NUMBER };

struct speller {
    const struct symbols *symbols;
    ARRAY(frame_id) frames; /* those in use */
    uint8_t *levels;        /* by function */
    struct buffer text, key;
    struct namer namer;
};

static void add_piece(struct buffer *out, struct span text)
{
    size_t start = out->size;
    text_add_safe(out, text);
    for (size_t i = start; i < out->size; i++)
        if (out->data[i] == ';')
            out->data[i] = ':';
}

/* In brackets, because "(file:line)" would read back as a site. */
static void add_place(struct buffer *out, const struct symbols *symbols, function_id id,
                      enum detail_level level)
{
    const struct function *function = &symbols->functions.items[id];
    size_t start = out->size;
    buffer_add_text(out, " [");
    if (level >= WITH_PATH)
        add_piece(out, symbols_string(symbols, function->file ? function->file : function->module));
    if (level >= WITH_LINE && function->line)
        buffer_printf(out, ":%" PRIu32, function->line);
    if (level >= WITH_COLUMN && function->discriminator)
        buffer_printf(out, ":%" PRIu64, function->discriminator);
    if (level >= WITH_MODULE && function->file && function->module) {
        buffer_add_text(out, " in ");
        add_piece(out, symbols_string(symbols, function->module));
    }
    if (level >= WITH_NUMBER)
        buffer_printf(out, "#%" PRIu32, id);
    if (out->size == start + strlen(" ["))
        out->size = start;
    else
        buffer_add_char(out, ']');
}

static struct span spell(struct speller *speller, frame_id frame)
{
    const struct symbols *symbols = speller->symbols;
    function_id id = frame_function_id(symbols, frame);
    const struct function *function = frame_function(symbols, frame);
    const struct site *site = &symbols->sites.items[frame];
    struct buffer *out = &speller->text;
    out->size = 0;
    add_piece(out, speller->levels[id] ? function_name(symbols, id) : frame_name(symbols, frame));
    buffer_add_text(out, out->size ? "" : "(none)");
    add_place(out, symbols, id, speller->levels[id]);
    if (site->spelling) {
        add_piece(out, symbols_string(symbols, site->spelling));
    } else if (site->line && function->file) {
        buffer_add_text(out, " (");
        add_piece(out, symbols_string(symbols, function->file));
        buffer_printf(out, ":%" PRIu32 ")", site->line);
    } else if (site->has_offset) {
        buffer_printf(out, "+0x%" PRIx64, site->offset);
    }
    return buffer_span(out);
}

/* What tells the function apart once the text has been loaded again. */
static struct span read_back(struct speller *speller, struct span text)
{
    struct function_spec function;
    folded_parse_frame(span_trim(text), &function, &(struct site_spec){0});
    speller->key.size = 0;
    buffer_add(&speller->key, name_stable(&speller->namer, function.name));
    buffer_add_char(&speller->key, '\0');
    buffer_add(&speller->key, function.file);
    return buffer_span(&speller->key);
}

/* Returns whether any functions collided. */
static bool add_detail_to_collisions(struct speller *speller)
{
    size_t function_count = speller->symbols->functions.count;
    struct string_table keys = {0};
    ARRAY(function_id) owners = {0};
    bool *collides = xcalloc(function_count, sizeof *collides);
    for (size_t i = 0; i < speller->frames.count; i++) {
        frame_id frame = speller->frames.items[i];
        function_id function = frame_function_id(speller->symbols, frame);
        uint32_t key = string_table_intern(&keys, read_back(speller, spell(speller, frame)));
        array_extend(&owners, key + 1, function);
        if (owners.items[key] != function)
            collides[function] = collides[owners.items[key]] = true;
    }
    bool collided = false;
    for (function_id function = 0; function < function_count; function++) {
        speller->levels[function] += collides[function];
        collided |= collides[function];
    }
    free(collides);
    array_free(&owners);
    string_table_free(&keys);
    return collided;
}

frame_id *folded_spell_frames(const struct profile *profile, bool with_groups,
                              struct symbols *spelled)
{
    struct speller speller = {profile->symbols,
                              .levels = xcalloc(profile->symbols->functions.count, 1)};
    frame_id *frames = xcalloc(symbols_frame_count(profile->symbols), sizeof *frames);
    for (node_id node = 1; node < profile->stacks.count; node++) {
        frame_id frame = profile->stacks.nodes[node].frame;
        if (!frames[frame] && (with_groups || node_is_call(profile, node))) {
            frames[frame] = frame;
            array_push(&speller.frames, frame);
        }
    }
    for (int level = NAME_ALONE; level < WITH_NUMBER && add_detail_to_collisions(&speller);)
        level++;
    for (size_t i = 0; i < speller.frames.count; i++) {
        frame_id frame = speller.frames.items[i];
        frames[frame] = symbols_intern_function(
            spelled, &(struct function_spec){.name = spell(&speller, frame)});
    }
    array_free(&speller.frames);
    free(speller.levels);
    buffer_free(&speller.text);
    buffer_free(&speller.key);
    namer_free(&speller.namer);
    return frames;
}
