#include "loaders/formats/hhvm/objects.h"

struct hhvm_objects hhvm_objects_new(void)
{
    struct hhvm_objects objects = {0};
    array_push(&objects.list, (struct hhvm_object){.name = SPAN(""), .path = SPAN("")});
    return objects;
}

void hhvm_objects_free(struct hhvm_objects *objects)
{
    array_free(&objects->list);
    key_table_free(&objects->keys);
    array_free(&objects->by_key);
    array_free(&objects->named_classes);
    array_free(&objects->open_classes);
}

static uint64_t key_of(enum hhvm_kind kind, uint64_t token)
{
    return kind * HHVM_TOKEN_LIMIT + token;
}

static void set_key(struct hhvm_objects *objects, uint64_t key, hhvm_object_id object)
{
    uint32_t index = key_table_intern(&objects->keys, key);
    if (index == objects->by_key.count)
        array_push(&objects->by_key, object);
    objects->by_key.items[index] = object;
}

hhvm_object_id hhvm_objects_add(struct hhvm_objects *objects, enum hhvm_kind kind, uint64_t token)
{
    hhvm_object_id id = (hhvm_object_id)objects->list.count;
    array_push(&objects->list, (struct hhvm_object){
                                   .key = key_of(kind, token), .name = SPAN(""), .path = SPAN("")});
    set_key(objects, key_of(kind, token), id);
    return id;
}

void hhvm_objects_set_function_id(struct hhvm_objects *objects, hhvm_object_id function,
                                  uint32_t id)
{
    hhvm_object(objects, function)->id_key = key_of(HHVM_FUNCTION_ID, id);
    set_key(objects, key_of(HHVM_FUNCTION_ID, id), function);
}

void hhvm_objects_name_class(struct hhvm_objects *objects, hhvm_object_id class, struct span name)
{
    if (hhvm_object(objects, class)->name.size)
        return;
    hhvm_object(objects, class)->name = name;
    array_push(&objects->named_classes, class);
}

hhvm_object_id hhvm_objects_find(struct hhvm_objects *objects, enum hhvm_kind kind, uint64_t token)
{
    uint64_t key = key_of(kind, token);
    uint32_t index = token < HHVM_TOKEN_LIMIT ? key_table_find(&objects->keys, key) : NO_KEY;
    if (index == NO_KEY || objects->by_key.items[index] >= objects->list.count)
        return HHVM_NULL;
    hhvm_object_id id = objects->by_key.items[index];
    const struct hhvm_object *object = hhvm_object(objects, id);
    return object->key == key || object->id_key == key ? id : HHVM_NULL;
}

void hhvm_objects_forget(struct hhvm_objects *objects, size_t count, size_t named_classes)
{
    for (; objects->named_classes.count > named_classes; objects->named_classes.count--)
        hhvm_object(objects, array_last(&objects->named_classes))->name = SPAN("");
    objects->list.count = count;
}
