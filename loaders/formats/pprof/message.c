#include "loaders/formats/pprof/message.h"

#include <inttypes.h>

bool pprof_check_field(struct wire_field *field)
{
    if (field->number <= PPROF_PROFILE_STRING_TABLE || field->number == PPROF_PROFILE_PERIOD_TYPE)
        return wire_expect(field, WIRE_BYTES);
    if (field->number == PPROF_PROFILE_COMMENT)
        return wire_expect_varints(field);
    return field->number >= PPROF_PROFILE_FIELD_END || wire_expect(field, WIRE_VARINT);
}

static bool check_parts(struct pprof_message *message)
{
    struct cursor end = cursor_at(&message->file, message->file.file.size);
    if (!pprof_count(message, PPROF_PROFILE_STRING_TABLE))
        return cursor_fail(&end, "there is no string table: the file is cut short or damaged");
    if (!pprof_count(message, PPROF_PROFILE_SAMPLE_TYPE))
        return cursor_fail(&end, "there is no sample type: the file is cut short or damaged");
    struct cursor first = pprof_body(message, PPROF_PROFILE_STRING_TABLE, 0);
    if (first.rest.size)
        return cursor_fail(&first, "the first string of the table is not empty");
    if (pprof_count(message, PPROF_PROFILE_TIME_NANOS) < 2)
        return true;
    struct cursor second = pprof_body(message, PPROF_PROFILE_TIME_NANOS, 1);
    return cursor_fail(&second, "a second profile is joined to the first: keep them in separate "
                                "files, and name both to merge them");
}

bool pprof_message_read(struct pprof_message *message, struct cursor file)
{
    *message = (struct pprof_message){.file = file};
    for (struct wire_field field; wire_next(&file, &field) && pprof_check_field(&field);)
        if (field.number < PPROF_PROFILE_FIELD_END)
            array_push(&message->bodies[field.number], field.body.rest);
    return cursor_ok(&file) && check_parts(message);
}

void pprof_message_free(struct pprof_message *message)
{
    for (size_t field = 0; field < PPROF_PROFILE_FIELD_END; field++)
        array_free(&message->bodies[field]);
}

uint64_t pprof_number(const struct pprof_message *message, enum pprof_profile_field field)
{
    size_t count = pprof_count(message, field);
    if (!count)
        return 0;
    struct cursor last = pprof_body(message, field, count - 1);
    return cursor_varint(&last);
}

struct span pprof_string(const struct pprof_message *message, struct cursor referrer,
                         uint64_t index)
{
    size_t count = pprof_count(message, PPROF_PROFILE_STRING_TABLE);
    if (index < count)
        return message->bodies[PPROF_PROFILE_STRING_TABLE].items[index];
    cursor_fail(&referrer,
                "string %" PRIu64
                " is outside the table of %zu strings: the file is cut short or damaged",
                index, count);
    return SPAN("");
}
