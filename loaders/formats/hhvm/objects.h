/* The strings, arrays, units, classes and functions of a serialized file. Each is written in full
 * where it is first used, after an odd token, and from then on as that token less one. */
#pragma once

#include "loaders/input/cursor.h"
#include "model/base/key_table.h"

typedef uint32_t hhvm_object_id;
enum { HHVM_NULL = 0 }; /* an empty object: what a null token gives, and so does a failed read */

#define HHVM_TOKEN_LIMIT (UINT64_C(1) << 47)

enum hhvm_kind {
    HHVM_STRING,
    HHVM_ARRAY,
    HHVM_UNIT,
    HHVM_CLASS,
    HHVM_FUNCTION,
    HHVM_FUNCTION_ID, /* a second key to a function, by which bytecode positions refer to it */
};

struct hhvm_object {
    uint64_t key, id_key; /* made of its token, and of a function's id */
    struct span name; /* a string's bytes; a built-in's name; a class's, if a dependency gave it */
    struct span path;
    uint32_t number;      /* of a class in its unit; for a function, the word that places it */
    hhvm_object_id owner; /* the class of a method */
    bool is_builtin;
};

/* A class whose dependencies are being read. */
struct hhvm_open_class {
    uint32_t dependencies, dependencies_read;
    hhvm_object_id unnamed; /* the dependency last read, whose name comes next */
    bool is_dependency, is_closure;
};

struct hhvm_objects {
    ARRAY(struct hhvm_object) list;
    struct key_table keys;
    ARRAY(hhvm_object_id) by_key; /* may be stale, since objects are forgotten and keys are not */
    ARRAY(hhvm_object_id) named_classes;
    ARRAY(struct hhvm_open_class) open_classes;
};

struct hhvm_objects hhvm_objects_new(void);
void hhvm_objects_free(struct hhvm_objects *objects);

/* Adds an object that the token stands for from now on. */
hhvm_object_id hhvm_objects_add(struct hhvm_objects *objects, enum hhvm_kind kind, uint64_t token);
void hhvm_objects_set_function_id(struct hhvm_objects *objects, hhvm_object_id function,
                                  uint32_t id);
void hhvm_objects_name_class(struct hhvm_objects *objects, hhvm_object_id class, struct span name);

/* The object with this token or function id, or HHVM_NULL. */
hhvm_object_id hhvm_objects_find(struct hhvm_objects *objects, enum hhvm_kind kind, uint64_t token);

/* Keeps only so many of the objects, and of the names given to classes. */
void hhvm_objects_forget(struct hhvm_objects *objects, size_t count, size_t named_classes);

static inline struct hhvm_object *hhvm_object(const struct hhvm_objects *objects, hhvm_object_id id)
{
    return &objects->list.items[id];
}
