/* Reading a parsed value. NULL stands for one that is absent, and every function takes it. */
#pragma once

#include "loaders/json/parser.h"
#include "model/base/number.h"

#define JSON_KEY(literal)                                                                          \
    {                                                                                              \
        "" literal, sizeof(literal) - 1                                                            \
    }
#define JSON_KEYS(array) ((struct json_keys){array, sizeof(array) / sizeof((array)[0])})

static inline bool json_is(const struct json_value *value, enum json_type type)
{
    return value && value->type == type;
}

/* The item or member of `container` after `previous`; with NULL, the first. NULL at the end. */
static inline const struct json_value *json_after(const struct json_value *container,
                                                  const struct json_value *previous)
{
    if (!container)
        return NULL;
    const struct json_value *next = previous ? previous + previous->extent : container + 1;
    return next < container + container->extent ? next : NULL;
}

#define JSON_FOR_EACH(item, container)                                                             \
    for (const struct json_value *item = NULL; /* NOLINT(bugprone-macro-parentheses) */            \
         ((item) = json_after(container, item));)

/* The member with this key, unless it is null. */
static inline const struct json_value *json_get(const struct json_value *object, unsigned key)
{
    JSON_FOR_EACH (member, object)
        if (member->key == key)
            return member->type == JSON_NOTHING ? NULL : member;
    return NULL;
}

/* The content of a string, or the spelling of a number or a boolean. Otherwise empty. */
static inline struct span json_text(const struct json_value *value)
{
    return value ? (struct span){value->text, value->text_size} : SPAN("");
}

/* A number, or a string that spells one, times 10^shift and rounded to nearest. */
static inline bool json_number(const struct json_value *value, int shift, int64_t *number)
{
    return value && parse_decimal(json_text(value), shift, number);
}

/* A line or a column that counts from `first`, as one that counts from 1; 0 if it is unknown. */
static inline uint32_t json_ordinal(const struct json_value *value, int first)
{
    int64_t number;
    bool is_known = json_number(value, 0, &number) && number >= first && number < UINT32_MAX;
    return is_known ? (uint32_t)(number - first + 1) : 0;
}
