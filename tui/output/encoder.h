/* Compressing output. */
#pragma once

#include "model/base/buffer.h"

enum compression { COMPRESSION_NONE, COMPRESSION_GZIP, COMPRESSION_ZSTD };

/* Removes an extension, in any case, if the path ends in it. */
bool path_take_extension(struct span *path, struct span extension);

/* Removes a final ".gz" or ".zst", and returns what it stands for. */
enum compression compression_take_extension(struct span *path);

struct encoder;

/* NULL for COMPRESSION_NONE. */
struct encoder *encoder_new(enum compression compression);
void encoder_free(struct encoder *encoder);

/* Takes more bytes, and appends to `out` what is ready. */
void encoder_add(struct encoder *encoder, struct span bytes, bool is_last, struct buffer *out);
