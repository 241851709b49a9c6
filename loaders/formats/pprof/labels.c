#include "loaders/formats/pprof/labels.h"

#include "loaders/formats/pprof/notes.h"
#include "model/base/number.h"

static void decode_label(struct pprof_labels *labels, struct cursor body)
{
    uint64_t values[PPROF_LABEL_NUM_UNIT + 1];
    wire_read_varints(body, values, PPROF_LABEL_NUM_UNIT);
    struct label_spec spec = {pprof_string(labels->message, body, values[PPROF_LABEL_KEY]),
                              pprof_string(labels->message, body, values[PPROF_LABEL_STR])};
    struct span unit = pprof_string(labels->message, body, values[PPROF_LABEL_NUM_UNIT]);
    if (!spec.value.size && (values[PPROF_LABEL_NUM] || unit.size)) {
        labels->scratch.size = 0;
        buffer_add_i64(&labels->scratch, (int64_t)values[PPROF_LABEL_NUM]);
        uint32_t number = string_table_intern(&labels->numbers, buffer_span(&labels->scratch));
        spec = (struct label_spec){spec.key, labels->numbers.strings.items[number], true, unit};
    }
    if (spec.value.size)
        array_push(&labels->specs, spec);
}

static struct pprof_label_set decode_set(struct pprof_labels *labels, struct cursor sample)
{
    struct pprof_label_set set = {.first = labels->specs.count};
    for (struct wire_field field; wire_next(&sample, &field);)
        if (field.number == PPROF_SAMPLE_LABEL)
            decode_label(labels, field.body);
    struct span thread = SPAN("");
    bool has_track = false;
    for (size_t i = set.first; i < labels->specs.count; i++) {
        const struct label_spec *spec = &labels->specs.items[i];
        set.side = span_equal(spec->key, SPAN(LABEL_BASE)) ? SIDE_OLD : set.side;
        thread = span_equal(spec->key, SPAN(LABEL_THREAD)) ? spec->value : thread;
        has_track |= span_equal(spec->key, SPAN(LABEL_TRACK));
    }
    array_push(&labels->specs,
               (struct label_spec){SPAN(LABEL_TRACK), has_track ? SPAN("") : thread});
    set.count = labels->specs.count - set.first;
    set.set = builder_labels(labels->builder, labels->specs.items + set.first, set.count);
    return set;
}

struct pprof_label_set pprof_labels_of(struct pprof_labels *labels, struct cursor sample)
{
    labels->scratch.size = 0;
    struct cursor rest = sample;
    for (struct wire_field field; wire_next(&rest, &field);) {
        if (field.number != PPROF_SAMPLE_LABEL || !wire_expect(&field, WIRE_BYTES))
            continue;
        buffer_add(&labels->scratch,
                   (struct span){(const char *)&field.body.rest.size, sizeof(size_t)});
        buffer_add(&labels->scratch, field.body.rest);
    }
    uint32_t index = string_table_intern(&labels->encoded, buffer_span(&labels->scratch));
    if (index == labels->sets.count)
        array_push(&labels->sets, decode_set(labels, sample));
    return labels->sets.items[index];
}

void pprof_labels_note(const struct pprof_labels *labels, struct pprof_label_set set,
                       sample_id sample)
{
    for (size_t i = set.first; i < set.first + set.count; i++) {
        const struct label_spec *spec = &labels->specs.items[i];
        if (!span_equal(spec->key, SPAN(LABEL_TRACK)) && !span_equal(spec->key, SPAN(LABEL_BASE)))
            pprof_add_label_note(labels->builder, sample, spec);
    }
}

void pprof_labels_free(struct pprof_labels *labels)
{
    string_table_free(&labels->encoded);
    string_table_free(&labels->numbers);
    array_free(&labels->sets);
    array_free(&labels->specs);
    buffer_free(&labels->scratch);
}
