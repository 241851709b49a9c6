/* simdjson behind a C interface. This is the one header that both languages read. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum json_type { JSON_NOTHING, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT };

enum { JSON_PADDING = 64, JSON_OTHER_KEY = 255 };

/* A value is followed in memory by all that it holds. Read it through loaders/json/value.h. */
struct json_value {
    const char *text; /* of a string, decoded; of a number, as it was written */
    uint32_t text_size;
    uint32_t extent; /* how many values it is made of, itself included */
    uint32_t offset; /* in the parsed text */
    uint8_t type;    /* null is JSON_NOTHING */
    uint8_t key;     /* of a member, the index of its name among the keys */
};

struct json_key {
    const char *name;
    size_t size;
};

/* The names of the members that a loader reads, at whatever depth. No other member is built. */
struct json_keys {
    const struct json_key *items;
    size_t count;
};

struct json_parse {
    const struct json_value *root; /* NULL on failure */
    size_t failure_offset;
    bool out_of_memory;
};

struct json_parser;

/* NULL if there is no memory. */
struct json_parser *json_parser_new(void);
void json_parser_free(struct json_parser *parser);

/* Parses an array or an object, after which JSON_PADDING bytes are readable. All members of a root
 * object are built, each as its name and then its value. The values are valid while the text is,
 * and until the next run. */
struct json_parse json_parser_run(struct json_parser *parser, const char *text, size_t size,
                                  struct json_keys keys);

#ifdef __cplusplus
}
#endif
