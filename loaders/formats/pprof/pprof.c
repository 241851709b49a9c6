/* pprof's profile.proto. */
#include "loaders/formats/pprof/notes.h"
#include "loaders/formats/pprof/samples.h"
#include "loaders/formats/pprof/types.h"
#include "loaders/loader.h"

enum { FIELDS_TO_BID_ON = 64 };

/* Whether a message has fields up to `last`, and they are all varints. */
static bool has_varints(struct cursor message, size_t last)
{
    uint64_t values[PPROF_MAPPING_HAS_INLINE_FRAMES + 1];
    wire_read_varints(message, values, last);
    uint64_t any = 0;
    for (size_t number = 1; number <= last; number++)
        any |= values[number];
    return any && cursor_ok(&message);
}

static bool is_sample(struct cursor message)
{
    bool has_value = false;
    for (struct wire_field field; wire_next(&message, &field);)
        has_value |= field.number == PPROF_SAMPLE_VALUE && wire_expect_varints(&field);
    return has_value && cursor_ok(&message);
}

static bool is_evidence(struct wire_field *field, size_t *string_count)
{
    switch (field->number) {
    case PPROF_PROFILE_SAMPLE_TYPE:
    case PPROF_PROFILE_PERIOD_TYPE:
        return has_varints(field->body, PPROF_VALUE_TYPE_UNIT);
    case PPROF_PROFILE_SAMPLE:
        return is_sample(field->body);
    case PPROF_PROFILE_MAPPING:
        return has_varints(field->body, PPROF_MAPPING_HAS_INLINE_FRAMES);
    case PPROF_PROFILE_LOCATION:
        return has_varints(field->body, PPROF_LOCATION_ADDRESS);
    case PPROF_PROFILE_FUNCTION:
        return has_varints(field->body, PPROF_FUNCTION_START_LINE);
    case PPROF_PROFILE_STRING_TABLE:
        return ++*string_count > 1 || !field->body.rest.size ||
               cursor_fail(&field->body, "not a string table");
    default:
        return false;
    }
}

/* There is no signature, so it goes by how many of the first fields have the shape they should. */
static enum bid bid(const struct head *head)
{
    struct error error = {0};
    struct cursor file = cursor_over(head->bytes, &error);
    size_t evidence = 0, string_count = 0, seen = 0;
    for (struct wire_field field;
         seen < FIELDS_TO_BID_ON && wire_next(&file, &field) && pprof_check_field(&field); seen++)
        evidence += is_evidence(&field, &string_count);
    return evidence >= 3 ? BID_STRONG : evidence == 2 ? BID_PLAUSIBLE : BID_NO;
}

static void read_message(struct load *load, const struct pprof_message *message)
{
    struct pprof_locations locations;
    int64_t *factors = pprof_add_metrics(message, load->builder);
    load->file_names_default = pprof_number(message, PPROF_PROFILE_DEFAULT_SAMPLE_TYPE);
    pprof_add_profile_notes(message, load->builder);
    if (pprof_locations_read(&locations, message, load))
        pprof_add_samples(&(struct pprof_samples){message, &locations, factors, load->builder,
                                                  load->options->progress});
    pprof_locations_free(&locations);
    free(factors);
}

static bool load_pprof(struct load *load)
{
    struct pprof_message message;
    if (pprof_message_read(&message, cursor_over(input_peek_all(load->input), &load->error)))
        read_message(load, &message);
    pprof_message_free(&message);
    return !error_is_set(&load->error);
}

const struct loader loader_pprof = {
    .name = "pprof",
    .summary = "pprof's profile.proto, as from Go and gperftools",
    .bid = bid,
    .load = load_pprof,
};
