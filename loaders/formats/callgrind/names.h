/* The names in a callgrind file, and the function that each object, file and name stand for. */
#pragma once

#include "model/call_graph/call_graph.h"

enum name_kind { NAME_OBJECT, NAME_FILE, NAME_FUNCTION, NAME_KIND_COUNT };

/* Every name is empty until it is set. */
struct place {
    string_id names[NAME_KIND_COUNT];
};

struct named_vertex {
    vertex_id id; /* or NO_KEY */
    frame_id frame;
};

/* Where a name was last seen. Most have one place, and so need no search. */
struct last_place {
    string_id object, file;
    struct named_vertex vertex;
};

/* The names that have been given numbers. Writers count from 1, though not in order. */
struct numbered_names {
    ARRAY(string_id) of_small; /* by number; NO_KEY where there is none */
    struct key_table large;
    ARRAY(string_id) of_large;
};

/* All zeros but for the graph is a start. */
struct names {
    struct call_graph *graph;
    struct numbered_names numbered[NAME_KIND_COUNT];
    struct key_table locations, places;
    ARRAY(vertex_id) vertices;            /* by place */
    ARRAY(struct last_place) last_places; /* by the string of the name */
    struct buffer scratch;
};

/* Reads "name", "(7) name" or "(7)". Fails for a function's number that has not been given a name.
 * Valgrind gives none to an object or file that it knows nothing of. */
bool names_read(struct names *names, enum name_kind kind, struct span text, string_id *name);

struct named_vertex names_vertex(struct names *names, const struct place *place);

void names_free(struct names *names);
