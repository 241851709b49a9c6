/* The top level of a profile. Its fields come in any order and refer to each other, so they are
 * sorted by kind before any is read. */
#pragma once

#include "loaders/formats/pprof/wire.h"
#include "model/base/memory.h"

enum { PPROF_PROFILE_FIELD_END = PPROF_PROFILE_DOC_URL + 1 };

struct pprof_message {
    struct cursor file;
    ARRAY(struct span) bodies[PPROF_PROFILE_FIELD_END]; /* by field number */
};

/* Fails unless the field has the wire type that its number calls for. */
bool pprof_check_field(struct wire_field *field);

/* The message borrows the bytes. The caller frees it even after a failure. */
bool pprof_message_read(struct pprof_message *message, struct cursor file);
void pprof_message_free(struct pprof_message *message);

static inline size_t pprof_count(const struct pprof_message *message,
                                 enum pprof_profile_field field)
{
    return message->bodies[field].count;
}

static inline struct cursor pprof_body(const struct pprof_message *message,
                                       enum pprof_profile_field field, size_t index)
{
    return (struct cursor){message->bodies[field].items[index], message->file.file,
                           message->file.error};
}

/* The value of a field that is one number; 0 if it is absent. */
uint64_t pprof_number(const struct pprof_message *message, enum pprof_profile_field field);

/* An entry of the string table. If there is none, fails at `referrer` and gives an empty text. */
struct span pprof_string(const struct pprof_message *message, struct cursor referrer,
                         uint64_t index);
