/* A YAML file as a small tree that knows its positions. */
#pragma once

#include "model/base/error.h"
#include "model/base/memory.h"

enum document_kind {
    DOCUMENT_NOTHING, /* an empty value, ~ or null */
    DOCUMENT_SCALAR,
    DOCUMENT_LIST,
    DOCUMENT_MAP, /* its children are key, value, key, value; keys are distinct scalars */
};

struct document_node {
    enum document_kind kind;
    struct position position;
    char *text; /* "" unless it is a scalar */
    ARRAY(const struct document_node *) children;
};

struct document {
    const struct document_node *root; /* NULL for an empty file */
    ARRAY(struct document_node *) nodes;
};

/* The caller frees the document even after a failure. An alias shares its anchor's node. */
bool document_parse(struct span bytes, struct document *document, struct error *error);
void document_free(struct document *document);

/* A list of one may be written as its only item, and an empty one as nothing. */
size_t document_item_count(const struct document_node *node);
const struct document_node *document_item(const struct document_node *node, size_t index);

/* Fails with "NAME: expected ..., found ..." at the node unless it is of this kind. An empty value
 * counts as an empty map. */
bool document_expect(const struct document_node *node, enum document_kind kind, const char *name,
                     struct error *error);

/* Moves an error about a value to the node's position, puts "NAME: " before it, and returns false.
 */
bool document_blame(const struct document_node *node, const char *name, struct error *error);

/* Finds a map's key among the names. A failure gives its position and the nearest name. */
bool document_choose_key(const struct document_node *key, const char *const *names, unsigned count,
                         unsigned *index, struct error *error);

/* Appends the text as a YAML scalar, quoted if it needs to be. */
void document_add_scalar(struct buffer *out, struct span text);
