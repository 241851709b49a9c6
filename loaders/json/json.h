/* Reads JSON of any size in bounded memory. A loader steps through the outer levels, and has the
 * items of each long array or object handed to it, parsed:
 *
 *     enum { NODES, ID };
 *     static const struct json_key keys[] = {[NODES] = JSON_KEY("nodes"), [ID] = JSON_KEY("id")};
 *
 *     struct json json;
 *     json_open(&json, load, JSON_KEYS(keys));
 *     json_enter(&json, JSON_OBJECT);
 *     while (json_next(&json))
 *         if (json.key == NODES)
 *             json_each_of(&json, JSON_ARRAY, read_node, &nodes);
 *         else
 *             json_skip(&json);
 *     return json_close(&json) && build(&nodes);
 *
 * After a failure, or where the input is cut short, nothing more is read and json_next() is false.
 * So a loader need only check json_close(). */
#pragma once

#include "loaders/json/batch.h"
#include "loaders/loader.h"

/* A cut reading has given all that was whole. */
enum json_state { JSON_READING, JSON_CUT, JSON_FAILED };

struct json {
    struct span name; /* of the member that is being read */
    unsigned key;     /* after json_next(), that name's index in the keys, or JSON_OTHER_KEY */
    enum json_state state;
    bool may_stay_open; /* set by the loader: the input may end between items of the root */

    struct input *input;
    struct load *load; /* NULL while bidding, when nothing is parsed */
    struct json_keys keys;
    struct error stop;     /* why the state is no longer JSON_READING */
    struct buffer closers; /* the brackets that are due, innermost last */
    bool is_at_first_item;
    struct buffer name_text;
    struct json_batch single;
    const struct json_batch *current; /* holds the value that the loader has in hand */
};

/* Passes over a title above the JSON. */
void json_open(struct json *json, struct load *load, struct json_keys keys);

/* Frees the reader. After a failure, fills in the load's error and returns false. If the input was
 * cut short, or more JSON follows the root, marks the load incomplete. */
bool json_close(struct json *json);

/* The type of the next value. */
enum json_type json_peek(struct json *json);

/* Steps into the next value, which must be of this type: JSON_ARRAY or JSON_OBJECT. */
bool json_enter(struct json *json, enum json_type type);

/* Moves to the next item of what was entered last, whose value must then be entered, read or
 * skipped. At the end, steps out and returns false. */
bool json_next(struct json *json);

/* Parses the next value, which is one record. It is valid until the next call; NULL on failure. */
const struct json_value *json_read(struct json *json);

/* Passes over the next value, however large, without building it. */
void json_skip(struct json *json);

/* Takes an item, valid during the call, as is json->name for a member. False after json_fail(). */
typedef bool json_visitor(struct json *json, const struct json_value *item, void *context);

/* Enters the next value, visits its items and steps out. Each item is one record; a null has none.
 * Other threads may parse ahead, but the visits are made in order, on the calling thread. */
void json_each_of(struct json *json, enum json_type type, json_visitor *visit, void *context);

/* Where a value in hand starts; for NULL, where the reader stands. */
struct position json_position(const struct json *json, const struct json_value *value);

/* Fails the reading at that position, and returns false. */
PRINTF_LIKE(3, 4)
bool json_fail(struct json *json, const struct json_value *value, const char *format, ...);

/* As json_number(), but anything else fails the reading with a message that names `what`. */
bool json_expect_number(struct json *json, const struct json_value *value, const char *what,
                        int shift, int64_t *number);

/* The same for the member of an object, which must be there. */
bool json_expect_member(struct json *json, const struct json_value *object, unsigned key, int shift,
                        int64_t *number);
