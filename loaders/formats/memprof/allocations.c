#include "loaders/formats/memprof/allocations.h"

static const uint8_t field_sizes[LAST_FIELD + 1] = {0, 4, 8, 8, 8, 8, 4, 4, 4, 4, 8, 4, 4, 4,
                                                    4, 4, 4, 4, 4, 8, 8, 4, 4, 8, 4, 4, 4, 8};

static const struct {
    const char *name, *label;
    enum unit unit;
    enum field field;
} heap_metrics[HEAP_METRIC_COUNT] = {
    [HEAP_BYTES] = {"alloc-bytes", .unit = UNIT_BYTES, .field = FIELD_BYTES},
    [HEAP_BLOCKS] = {"alloc-count", .field = FIELD_BLOCKS},
    [HEAP_ACCESSES] = {"accesses", .field = FIELD_ACCESSES},
    [HEAP_LIFETIME] = {"lifetime", "ms", .field = FIELD_LIFETIME},
};

/* What is known of a single block. */
static const struct {
    const char *key;
    enum field field;
    enum detail_rule rule;
    enum unit unit;
} block_details[BLOCK_DETAIL_COUNT] = {
    {"min size", FIELD_MIN_BYTES, DETAIL_MIN, UNIT_BYTES},
    {"mean size", FIELD_BYTES, DETAIL_MEAN, UNIT_BYTES},
    {"max size", FIELD_MAX_BYTES, DETAIL_MAX, UNIT_BYTES},
    {"min accesses", FIELD_MIN_ACCESSES, DETAIL_MIN, UNIT_COUNT},
    {"mean accesses", FIELD_ACCESSES, DETAIL_MEAN, UNIT_COUNT},
    {"max accesses", FIELD_MAX_ACCESSES, DETAIL_MAX, UNIT_COUNT},
    {"min lifetime (ms)", FIELD_MIN_LIFETIME, DETAIL_MIN, UNIT_COUNT},
    {"mean lifetime (ms)", FIELD_LIFETIME, DETAIL_MEAN, UNIT_COUNT},
    {"max lifetime (ms)", FIELD_MAX_LIFETIME, DETAIL_MAX, UNIT_COUNT},
};

static bool schema_has(const struct schema *schema, enum field field)
{
    return schema->fields[field].size;
}

bool schema_add(struct schema *schema, uint64_t field)
{
    if (!field || field > LAST_FIELD || schema_has(schema, (enum field)field))
        return false;
    schema->fields[field] = (struct field_place){(uint8_t)schema->size, field_sizes[field]};
    schema->size += field_sizes[field];
    return true;
}

uint64_t schema_value(const struct schema *schema, struct span statistics, enum field field)
{
    struct field_place place = schema->fields[field];
    struct cursor bytes = {.rest = {statistics.data + place.offset, place.size}};
    if (!place.size)
        return 0;
    return place.size == sizeof(uint32_t) ? cursor_u32(&bytes) : cursor_u64(&bytes);
}

struct allocations allocations_start(struct load *load, const struct schema *schema)
{
    struct allocations allocations = {.load = load, .schema = *schema};
    /* LLVM 14, whose statistics end before the densities, keeps the smaller value in these. */
    if (!schema_has(schema, FIELD_ACCESS_DENSITY))
        allocations.schema.fields[FIELD_MAX_BYTES].size =
            allocations.schema.fields[FIELD_MAX_ACCESSES].size = 0;
    for (size_t i = 0; i < HEAP_METRIC_COUNT; i++) {
        struct metric_spec spec = {span_of(heap_metrics[i].name), heap_metrics[i].unit,
                                   span_of(heap_metrics[i].label), .is_count = i == HEAP_BLOCKS};
        allocations.metrics[i] = schema_has(schema, heap_metrics[i].field)
                                     ? builder_metric(load->builder, &spec)
                                     : NO_METRIC;
    }
    for (size_t i = 0; i < BLOCK_DETAIL_COUNT; i++)
        allocations.details[i] = builder_prepare_detail(
            load->builder,
            &(struct detail_spec){span_of(block_details[i].key), block_details[i].rule,
                                  .unit = block_details[i].unit});
    return allocations;
}

/* --memprof-random-hotness overwrites lifetimes, and leaves all ones in one of two fields. */
static void drop_invented_lifetimes(struct allocations *allocations, struct span statistics)
{
    struct schema *schema = &allocations->schema;
    if (allocations->has_invented_lifetimes ||
        (schema_value(schema, statistics, FIELD_LIFETIME) != UINT64_MAX &&
         schema_value(schema, statistics, FIELD_LIFETIME_DENSITY) != UINT64_MAX))
        return;
    allocations->has_invented_lifetimes = true;
    schema->fields[FIELD_LIFETIME].size = 0;
    load_warn(allocations->load, "it was merged with --memprof-random-hotness, which erases "
                                 "lifetimes, so they are shown as 0");
}

static void add_details(struct allocations *allocations, node_id node, struct span statistics)
{
    const struct schema *schema = &allocations->schema;
    int64_t blocks = (int64_t)schema_value(schema, statistics, FIELD_BLOCKS);
    for (size_t i = 0; i < BLOCK_DETAIL_COUNT; i++) {
        uint64_t value = schema_value(schema, statistics, block_details[i].field);
        allocations->details[i].number = (int64_t)MIN(value, INT64_MAX);
        allocations->details[i].weight = blocks;
    }
    struct builder *builder = allocations->load->builder;
    for (size_t i = 0; blocks && i < BLOCK_DETAIL_COUNT; i++)
        if (schema_has(schema, block_details[i].field))
            builder_attach_detail(builder, builder_sample(builder, node, NO_LABELS),
                                  &allocations->details[i]);
}

void allocations_add(struct allocations *allocations, node_id node, struct cursor statistics)
{
    if (!cursor_ok(&statistics))
        return;
    drop_invented_lifetimes(allocations, statistics.rest);
    for (size_t i = 0; i < HEAP_METRIC_COUNT; i++) {
        uint64_t value = schema_value(&allocations->schema, statistics.rest, heap_metrics[i].field);
        if (value && (value > INT64_MAX || !builder_add(allocations->load->builder, node,
                                                        allocations->metrics[i], (int64_t)value))) {
            cursor_fail(&statistics, "the sum of '%s' overflows: it is past the limit of 2^63",
                        heap_metrics[i].name);
            return;
        }
    }
    add_details(allocations, node, statistics.rest);
}
