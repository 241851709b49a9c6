#include "loaders/formats/pprof/notes.h"

#include "loaders/formats/pprof/types.h"
#include "model/base/number.h"

static struct detail_spec number_in(struct span unit_name, uint64_t value)
{
    struct pprof_unit unit = pprof_unit_named(unit_name);
    struct detail_spec spec = {.unit = unit.unit};
    if (__builtin_mul_overflow((int64_t)value, unit.factor, &spec.number))
        spec.number = (int64_t)value < 0 ? INT64_MIN : INT64_MAX;
    return spec;
}

static void add_period(const struct pprof_message *message, struct builder *builder)
{
    if (!pprof_count(message, PPROF_PROFILE_PERIOD_TYPE))
        return;
    uint64_t period = pprof_number(message, PPROF_PROFILE_PERIOD);
    struct cursor type = pprof_body(message, PPROF_PROFILE_PERIOD_TYPE, 0);
    uint64_t values[PPROF_VALUE_TYPE_UNIT + 1];
    wire_read_varints(type, values, PPROF_VALUE_TYPE_UNIT);
    struct span unit = pprof_string(message, type, values[PPROF_VALUE_TYPE_UNIT]);
    const struct detail_spec kept[] = {
        {PPROF_NOTE_PERIOD_TYPE, DETAIL_ANY,
         pprof_string(message, type, values[PPROF_VALUE_TYPE_TYPE]), .internal = true},
        {PPROF_NOTE_PERIOD_UNIT, DETAIL_ANY, unit, .internal = true},
        {PPROF_NOTE_PERIOD, DETAIL_ANY, .number = (int64_t)period, .internal = true},
    };
    for (size_t i = 0; i < ARRAY_LEN(kept); i++)
        builder_detail(builder, ROOT_NODE, &kept[i]);
    struct detail_spec shown = number_in(unit, period);
    shown.key = SPAN("period");
    shown.rule = DETAIL_MAX;
    if (period)
        builder_detail(builder, ROOT_NODE, &shown);
}

static void add_texts(const struct pprof_message *message, enum pprof_profile_field field,
                      struct span key, struct builder *builder)
{
    for (size_t i = 0; i < pprof_count(message, field); i++) {
        for (struct cursor list = pprof_body(message, field, i); cursor_more(&list);) {
            uint64_t index = cursor_varint(&list);
            struct span text = pprof_string(message, list, index);
            if (text.size)
                builder_detail(builder, ROOT_NODE, &(struct detail_spec){key, DETAIL_SET, text});
        }
    }
}

void pprof_add_profile_notes(const struct pprof_message *message, struct builder *builder)
{
    int64_t duration = (int64_t)pprof_number(message, PPROF_PROFILE_DURATION_NANOS);
    if (duration)
        builder_detail(builder, ROOT_NODE,
                       &(struct detail_spec){SPAN("duration"), DETAIL_SUM, .number = duration,
                                             .unit = UNIT_NANOSECONDS});
    add_period(message, builder);
    add_texts(message, PPROF_PROFILE_COMMENT, SPAN("comment"), builder);
    add_texts(message, PPROF_PROFILE_DOC_URL, SPAN("documentation"), builder);
}

static void add_range(struct builder *builder, sample_id sample, struct span key,
                      struct detail_spec spec)
{
    struct buffer name = {0};
    for (spec.rule = DETAIL_MIN; spec.rule <= DETAIL_MAX; spec.rule++) {
        name.size = 0;
        buffer_add(&name, key);
        buffer_add_text(&name, spec.rule == DETAIL_MIN ? " (min)" : " (max)");
        spec.key = buffer_span(&name);
        builder_sample_detail(builder, sample, &spec);
    }
    buffer_free(&name);
}

void pprof_add_label_note(struct builder *builder, sample_id sample, const struct label_spec *label)
{
    int64_t number;
    if (label->is_number && parse_i64(label->value, &number))
        add_range(builder, sample, label->key,
                  number_in(label->unit.size ? label->unit : label->key, (uint64_t)number));
    else
        builder_sample_detail(builder, sample,
                              &(struct detail_spec){label->key, DETAIL_SET, label->value});
}
