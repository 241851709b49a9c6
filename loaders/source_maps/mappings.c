#include "loaders/source_maps/mappings.h"

#include "loaders/source_maps/base64.h"
#include "model/base/sorted.h"

enum field { COLUMN, SOURCE, SOURCE_LINE, SOURCE_COLUMN, NAME, MOST_FIELDS };
enum function_field { FUNCTION_COLUMN, FUNCTION_NAME, FUNCTION_LINE, MOST_FUNCTION_FIELDS };

/* Each number in the text is the change of its field since the last segment that had it. */
struct decoder {
    struct span text, rest;
    const char *segment; /* the start of the one last read */
    int64_t line;
    int64_t fields[MOST_FIELDS];
};

/* Moves to the next segment; false at the end. A ';' starts a line, and its columns anew. */
static bool find_segment(struct decoder *decoder)
{
    while (decoder->rest.size) {
        if (span_take_prefix(&decoder->rest, SPAN(";"))) {
            decoder->line++;
            decoder->fields[COLUMN] = 0;
        } else if (!span_take_prefix(&decoder->rest, SPAN(","))) {
            break;
        }
    }
    decoder->segment = decoder->rest.data;
    return decoder->rest.size > 0;
}

/* Returns how many fields the segment has, or 0 if it is damaged. */
static size_t read_fields(struct decoder *decoder)
{
    size_t count = 0;
    for (struct span *rest = &decoder->rest; rest->size && *rest->data != ',' && *rest->data != ';';
         count++) {
        int64_t change;
        if (count == MOST_FIELDS || !base64_take_number(rest, &change))
            return 0;
        decoder->fields[count] += change;
        if (decoder->fields[count] < 0 || decoder->fields[count] > INT32_MAX)
            return 0;
    }
    return count;
}

static bool fail(const struct decoder *decoder, const char *problem, struct error *error)
{
    return error_set(error, "the segment at character %zu of 'mappings' %s",
                     (size_t)(decoder->segment - decoder->text.data) + 1, problem);
}

static bool take_index(int64_t field, struct index_range range, uint32_t *index)
{
    *index = (uint32_t)(range.first + (size_t)field);
    return (size_t)field < range.count;
}

static int compare_segments(const void *left, const void *right)
{
    const struct segment *a = left, *b = right;
    int order = text_place_compare(a->start, b->start);
    order = order ? order : COMPARE(a->source, b->source);
    order = order ? order : text_place_compare(a->original, b->original);
    return order ? order : COMPARE(a->name, b->name);
}

/* Nearly every map is in order already. */
static void sort_from(struct mappings *segments, size_t first)
{
    struct segment *items = segments->list.items;
    size_t count = segments->list.count, next = first + 1;
    while (next < count && text_place_compare(items[next - 1].start, items[next].start) <= 0)
        next++;
    if (next < count)
        qsort(items + first, count - first, sizeof *items, compare_segments);
}

/* A segment without a source keeps what came before from reaching into a section. */
static void start_section(struct mappings *segments, struct text_place offset)
{
    while (segments->list.count &&
           text_place_compare(array_last(&segments->list).start, offset) >= 0)
        segments->list.count--;
    array_push(&segments->list, (struct segment){offset, .source = NO_INDEX, .name = NO_INDEX});
}

bool mappings_decode(struct mappings *segments, struct span text, struct text_place offset,
                     struct index_range sources, struct index_range names, struct error *error)
{
    start_section(segments, offset);
    size_t first = segments->list.count;
    struct decoder decoder = {text, text};
    const int64_t *fields = decoder.fields;
    while (find_segment(&decoder)) {
        size_t count = read_fields(&decoder);
        if (count != COLUMN + 1 && count <= SOURCE_COLUMN)
            return fail(&decoder, "must have 1, 4 or 5 valid numbers", error);
        struct segment segment = {
            .start = {(uint32_t)(offset.line + decoder.line),
                      (uint32_t)(fields[COLUMN] + (decoder.line ? 0 : offset.column))},
            .original = {(uint32_t)fields[SOURCE_LINE], (uint32_t)fields[SOURCE_COLUMN]},
            .source = NO_INDEX,
            .name = NO_INDEX,
        };
        if (count > SOURCE && !take_index(fields[SOURCE], sources, &segment.source))
            return fail(&decoder, "refers to a source that is not listed", error);
        if (count > NAME && !take_index(fields[NAME], names, &segment.name))
            return fail(&decoder, "refers to a name that is not listed", error);
        array_push(&segments->list, segment);
    }
    sort_from(segments, first);
    return true;
}

bool mappings_decode_functions(struct mappings *segments, struct span text,
                               struct index_range names, struct error *error)
{
    struct decoder decoder = {text, text};
    const int64_t *fields = decoder.fields;
    while (find_segment(&decoder)) {
        size_t count = read_fields(&decoder);
        struct segment segment = {
            .start = {(uint32_t)fields[FUNCTION_LINE], (uint32_t)fields[FUNCTION_COLUMN]}};
        if (count <= FUNCTION_NAME || count > MOST_FUNCTION_FIELDS ||
            !take_index(fields[FUNCTION_NAME], names, &segment.name))
            return fail(&decoder, "in 'x_facebook_sources' is damaged", error);
        array_push(&segments->list, segment);
    }
    sort_from(segments, 0);
    return true;
}

const struct segment *mappings_find(const struct mappings *segments, struct text_place place)
{
    size_t started = PARTITION_POINT(i, segments->list.count,
                                     text_place_compare(segments->list.items[i].start, place) <= 0);
    return started ? &segments->list.items[started - 1] : NULL;
}
