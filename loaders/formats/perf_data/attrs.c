#include "loaders/formats/perf_data/attrs.h"

#include <inttypes.h>

enum { CONFIG_CONTEXT_SWITCHES = 3 };

enum attr_offset {
    TYPE_AT = 0,
    CONFIG_AT = 8,
    PERIOD_AT = 16,
    SAMPLE_FIELDS_AT = 24,
    READ_FIELDS_AT = 32,
    FLAGS_AT = 40,
    BRANCH_OPTIONS_AT = 72,
    USER_REGISTERS_AT = 80,
    KNOWN_ATTR_BYTES = 88,
};

enum attr_flag {
    FLAG_INHERIT = 1,
    FLAG_EXCLUDE_USER = 4,
    FLAG_EXCLUDE_KERNEL = 5,
    FLAG_SAMPLE_ID_ALL = 18,
};

/* The flags are bit-fields, which big-endian compilers lay out from the top. */
static bool has_flag(const char *attr, bool is_swapped, enum attr_flag flag)
{
    bool is_big_endian = is_swapped != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    return load_u64(attr + FLAGS_AT, is_swapped) >> (is_big_endian ? 63 - flag : flag) & 1;
}

/* On a hybrid processor, the upper half of a hardware event's config says which cores count it. */
static char *name_after_config(const struct attr *attr)
{
    static const char *const hardware[] = {"cycles",       "instructions", "cache-references",
                                           "cache-misses", "branches",     "branch-misses"};
    static const char *const software[] = {"cpu-clock",        "task-clock",     "page-faults",
                                           "context-switches", "cpu-migrations", "minor-faults",
                                           "major-faults"};
    struct buffer name = {0};
    if (attr->type == TYPE_HARDWARE && key_low(attr->config) < ARRAY_LEN(hardware))
        buffer_add_text(&name, hardware[key_low(attr->config)]);
    else if (attr->type == TYPE_SOFTWARE && attr->config < ARRAY_LEN(software))
        buffer_add_text(&name, software[attr->config]);
    else if (attr->type == TYPE_RAW)
        buffer_printf(&name, "r%" PRIx64, attr->config);
    else
        buffer_printf(&name, "type-%" PRIu32 "-config-0x%" PRIx64, attr->type, attr->config);
    if (attr->excludes_user != attr->excludes_kernel)
        buffer_add_text(&name, attr->excludes_user ? ":k" : ":u");
    return buffer_release(&name);
}

void attrs_add(struct attrs *attrs, struct fields attr, struct fields ids)
{
    char bytes[KNOWN_ATTR_BYTES] = {0};
    if (attr.cursor.rest.size < FLAGS_AT + WORD_BYTES) {
        cursor_fail(&attr.cursor, "the description of an event is too short: the file is damaged");
        return;
    }
    memcpy(bytes, attr.cursor.rest.data, MIN(attr.cursor.rest.size, sizeof bytes));
    bool is_swapped = attr.is_swapped;
    struct attr added = {
        .type = load_u32(bytes + TYPE_AT, is_swapped),
        .config = load_u64(bytes + CONFIG_AT, is_swapped),
        .period = load_u64(bytes + PERIOD_AT, is_swapped),
        .sample_fields = load_u64(bytes + SAMPLE_FIELDS_AT, is_swapped),
        .read_fields = load_u64(bytes + READ_FIELDS_AT, is_swapped),
        .branch_options = load_u64(bytes + BRANCH_OPTIONS_AT, is_swapped),
        .user_registers = load_u64(bytes + USER_REGISTERS_AT, is_swapped),
        .inherits = has_flag(bytes, is_swapped, FLAG_INHERIT),
        .excludes_user = has_flag(bytes, is_swapped, FLAG_EXCLUDE_USER),
        .excludes_kernel = has_flag(bytes, is_swapped, FLAG_EXCLUDE_KERNEL),
        .has_trailers = has_flag(bytes, is_swapped, FLAG_SAMPLE_ID_ALL),
    };
    added.samples_switches = added.type == TYPE_SOFTWARE && added.config == CONFIG_CONTEXT_SWITCHES;
    added.name = name_after_config(&added);
    while (ids.cursor.rest.size >= WORD_BYTES)
        if (key_table_intern(&attrs->ids, fields_u64(&ids)) == attrs->owners.count)
            array_push(&attrs->owners, (uint32_t)attrs->list.count);
    array_push(&attrs->list, added);
}

void attrs_free(struct attrs *attrs)
{
    for (size_t i = 0; i < attrs->list.count; i++)
        free(attrs->list.items[i].name);
    array_free(&attrs->list);
    key_table_free(&attrs->ids);
    array_free(&attrs->owners);
}

uint32_t attrs_find(const struct attrs *attrs, uint64_t id)
{
    if (attrs->list.count == 1 || (attrs->list.count && !id))
        return 0;
    uint32_t place = key_table_find(&attrs->ids, id);
    return place == NO_KEY ? NO_ATTR : attrs->owners.items[place];
}

void attrs_rename(struct attrs *attrs, uint32_t attr, struct span name)
{
    if (attr >= attrs->list.count || !name.size)
        return;
    struct attr *renamed = &attrs->list.items[attr];
    free(renamed->name);
    renamed->name = span_copy(name);
    renamed->samples_switches |= span_starts_with(name, SPAN("sched:sched_switch"));
    renamed->is_bpf_off_cpu = span_starts_with(name, SPAN("offcpu-time"));
}
