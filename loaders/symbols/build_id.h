/* Build ids, as tools print them: in lower-case hexadecimal. */
#pragma once

#include "model/base/buffer.h"

/* Appends the text of an id that is given as bytes. */
void build_id_describe(struct span bytes, struct buffer *out);

/* Compares the texts as far as perf keeps them, which is 20 bytes. The first may be a Breakpad id,
 * which keeps 16. */
bool build_id_equal(struct span a, struct span b);

/* Whether the text is an id, and so safe to make a path of. */
bool build_id_is_valid(struct span text);

/* Appends the id from a run of ELF notes in this machine's byte order, if they have one. */
void build_id_from_notes(struct span notes, struct buffer *out);

/* Appends "/.build-id/xx/rest", which is how folders of debug files are laid out. */
void build_id_add_path(struct span text, struct buffer *out);

/* Appends the folder in which `perf record` keeps what belongs to an id. `symfs` may be NULL. */
void build_id_add_cache_folder(struct span text, const char *symfs, struct buffer *out);
