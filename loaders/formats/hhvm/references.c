#include "loaders/formats/hhvm/references.h"

#include <inttypes.h>
#include <strings.h>

/* A name is stored once but shown with every use, so a huge one would multiply the file's size. */
enum { LONGEST_NAME = 4096 };

/* The word that places a function is 0 for top-level code, a bytecode offset for a plain function,
 * one of these for an initialiser, or the complement of a method's slot. */
#define INSTANCE_INITIALISER UINT32_C(0x80000000)
#define STATIC_INITIALISER UINT32_C(0x80000001)

static const char *const kind_names[] = {
    [HHVM_STRING] = "string", [HHVM_ARRAY] = "array",       [HHVM_UNIT] = "unit",
    [HHVM_CLASS] = "class",   [HHVM_FUNCTION] = "function",
};

struct reference {
    hhvm_object_id object;
    bool is_new; /* its definition follows */
};

uint64_t hhvm_expect_at_most(struct hhvm_dump *dump, uint64_t value, uint64_t most,
                             const char *what)
{
    if (value <= most)
        return value;
    cursor_fail(&dump->cursor, "expected %s of at most %" PRIu64 ", found %" PRIu64, what, most,
                value);
    return 0;
}

static struct reference read_token(struct hhvm_dump *dump, enum hhvm_kind kind,
                                   enum hhvm_presence presence)
{
    uint64_t token = cursor_u64(&dump->cursor);
    if (!token && presence == HHVM_OPTIONAL)
        return (struct reference){HHVM_NULL};
    bool is_new = token & 1;
    hhvm_object_id known = hhvm_objects_find(&dump->objects, kind, token - is_new);
    if (is_new && !known && token > 1 && token < HHVM_TOKEN_LIMIT)
        return (struct reference){hhvm_objects_add(&dump->objects, kind, token - 1), true};
    if (is_new || !known)
        cursor_fail(&dump->cursor, "the token 0x%" PRIx64 " %s %s", token,
                    is_new ? "cannot define a new" : "refers to an undefined", kind_names[kind]);
    return (struct reference){known};
}

static hhvm_object_id read_bytes(struct hhvm_dump *dump, enum hhvm_kind kind)
{
    struct reference reference = read_token(dump, kind, HHVM_REQUIRED);
    if (reference.is_new)
        hhvm_object(&dump->objects, reference.object)->name =
            cursor_bytes(&dump->cursor, cursor_u32(&dump->cursor));
    return reference.object;
}

hhvm_object_id hhvm_read_string(struct hhvm_dump *dump)
{
    return read_bytes(dump, HHVM_STRING);
}

void hhvm_skip_array(struct hhvm_dump *dump)
{
    read_bytes(dump, HHVM_ARRAY);
}

static struct span read_name(struct hhvm_dump *dump)
{
    hhvm_object_id string = hhvm_read_string(dump);
    struct span name = hhvm_object(&dump->objects, string)->name;
    return span_first(name, hhvm_expect_at_most(dump, name.size, LONGEST_NAME, "a name's length"));
}

/* Returns the unit's path. */
static struct span read_unit(struct hhvm_dump *dump)
{
    struct reference reference = read_token(dump, HHVM_UNIT, HHVM_REQUIRED);
    if (reference.is_new) {
        struct span path = read_name(dump);
        hhvm_object(&dump->objects, reference.object)->path = path;
    }
    return hhvm_object(&dump->objects, reference.object)->path;
}

/* Reads a class up to its dependencies. A new one is left open for the caller to finish. */
static hhvm_object_id open_class(struct hhvm_dump *dump, enum hhvm_presence presence,
                                 bool is_dependency)
{
    struct reference reference = read_token(dump, HHVM_CLASS, presence);
    if (!reference.is_new)
        return reference.object;
    uint64_t number =
        hhvm_expect_at_most(dump, cursor_u32(&dump->cursor), INT32_MAX, "a class number");
    struct span path = read_unit(dump);
    struct hhvm_object *class = hhvm_object(&dump->objects, reference.object);
    class->number = (uint32_t)number;
    class->path = path;
    struct hhvm_open_class open = {cursor_u32(&dump->cursor), .is_dependency = is_dependency};
    array_push(&dump->objects.open_classes, open);
    return reference.object;
}

static void name_dependency(struct hhvm_dump *dump, struct hhvm_open_class *open)
{
    struct span name = read_name(dump), closure = SPAN("Closure");
    hhvm_objects_name_class(&dump->objects, open->unnamed, name);
    open->unnamed = HHVM_NULL;
    if (!open->dependencies_read++)
        open->is_closure =
            name.size == closure.size && strncasecmp(name.data, closure.data, name.size) == 0;
}

static bool has_scope(struct hhvm_dump *dump, const struct hhvm_open_class *open)
{
    if (open->is_dependency)
        return false;
    if (open->dependencies)
        return open->is_closure;
    struct cursor ahead = dump->cursor;
    bool class_follows = ahead.rest.size >= sizeof(uint64_t) &&
                         hhvm_objects_find(&dump->objects, HHVM_CLASS, cursor_u64(&ahead));
    return hhvm_guess(&dump->guesses, class_follows);
}

static void continue_class(struct hhvm_dump *dump)
{
    size_t innermost = dump->objects.open_classes.count - 1;
    struct hhvm_open_class *open = &dump->objects.open_classes.items[innermost];
    if (open->unnamed) {
        name_dependency(dump, open);
    } else if (open->dependencies_read < open->dependencies) {
        hhvm_object_id dependency = open_class(dump, HHVM_REQUIRED, true);
        dump->objects.open_classes.items[innermost].unnamed = dependency;
    } else {
        dump->objects.open_classes.count--;
        if (has_scope(dump, open))
            open_class(dump, HHVM_OPTIONAL, false);
    }
}

hhvm_object_id hhvm_read_class(struct hhvm_dump *dump, enum hhvm_presence presence)
{
    dump->objects.open_classes.count = 0;
    hhvm_object_id class = open_class(dump, presence, false);
    while (dump->objects.open_classes.count && cursor_ok(&dump->cursor))
        continue_class(dump);
    return class;
}

static void read_place(struct hhvm_dump *dump, struct hhvm_object *function)
{
    function->number = cursor_u32(&dump->cursor);
    if (function->number >= INSTANCE_INITIALISER) {
        function->owner = hhvm_read_class(dump, HHVM_REQUIRED);
        function->path = hhvm_object(&dump->objects, function->owner)->path;
        return;
    }
    function->path = read_unit(dump);
    if (!function->number)
        hhvm_read_class(dump, HHVM_OPTIONAL);
}

hhvm_object_id hhvm_read_function(struct hhvm_dump *dump, enum hhvm_presence presence)
{
    struct reference reference = read_token(dump, HHVM_FUNCTION, presence);
    if (!reference.is_new)
        return reference.object;
    /* A copy, because the objects that it defines on the way move the original. */
    struct hhvm_object function = *hhvm_object(&dump->objects, reference.object);
    uint32_t id = cursor_u32(&dump->cursor);
    function.is_builtin = id > INT32_MAX;
    if (function.is_builtin) {
        id = ~id;
        function.name = read_name(dump);
    } else {
        read_place(dump, &function);
    }
    if (hhvm_objects_find(&dump->objects, HHVM_FUNCTION_ID, id))
        cursor_fail(&dump->cursor, "two functions have the id %" PRIu32, id);
    if (!cursor_ok(&dump->cursor))
        return HHVM_NULL;
    *hhvm_object(&dump->objects, reference.object) = function;
    hhvm_objects_set_function_id(&dump->objects, reference.object, id);
    return reference.object;
}

struct hhvm_position hhvm_read_position(struct hhvm_dump *dump)
{
    static const char *const resumed[4] = {[1] = "async function", [2] = "generator"};
    uint64_t word = cursor_u64(&dump->cursor);
    if (word == UINT64_MAX) {
        hhvm_read_function(dump, HHVM_REQUIRED);
        word = cursor_u64(&dump->cursor);
    }
    uint32_t id = (uint32_t)word;
    hhvm_object_id function = hhvm_objects_find(&dump->objects, HHVM_FUNCTION_ID, id);
    if (!function)
        cursor_fail(&dump->cursor, "no function has the id %" PRIu32, id);
    return (struct hhvm_position){function, word >> 32 & 0x1fffffff, resumed[word >> 62]};
}

void hhvm_add_class_name(struct buffer *out, const struct hhvm_dump *dump, hhvm_object_id class)
{
    const struct hhvm_object *object = hhvm_object(&dump->objects, class);
    buffer_add(out, object->name.size ? object->name : object->path);
    if (!object->name.size)
        hhvm_add_number(out, ":class#", object->number);
}

void hhvm_add_function_name(struct buffer *out, const struct hhvm_dump *dump,
                            hhvm_object_id function)
{
    const struct hhvm_object *object = hhvm_object(&dump->objects, function);
    if (object->is_builtin) {
        buffer_add(out, object->name);
        return;
    }
    buffer_add(out, object->path);
    if (object->owner)
        hhvm_add_number(out, ":class#", hhvm_object(&dump->objects, object->owner)->number);
    if (!object->number)
        buffer_add_text(out, ":main");
    else if (object->number < INSTANCE_INITIALISER)
        hhvm_add_number(out, ":func@", object->number);
    else if (object->number > STATIC_INITIALISER)
        hhvm_add_number(out, "::method#", ~object->number);
    else
        buffer_add_text(out, object->number == STATIC_INITIALISER ? "::86sinit" : "::86pinit");
}
