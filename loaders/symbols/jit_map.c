#include "loaders/symbols/jit_map.h"

#include <inttypes.h>

#include "model/base/number.h"
#include "model/base/regular_file.h"

static bool take_hex(struct span *line, uint64_t *value)
{
    struct span word = span_take_word(line);
    span_take_prefix(&word, SPAN("0x"));
    return parse_hex(word, value);
}

/* Where an address was used twice, the later line wins. */
bool jit_map_read(uint32_t pid, const char *symfs, struct buffer *text, struct symbol_table *table)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/tmp/perf-%" PRIu32 ".map", symfs ? symfs : "", pid);
    bool found = regular_file_read(buffer_text(&path), text);
    buffer_free(&path);
    struct span rest = buffer_span(text);
    for (uint32_t number = 0; rest.size; number++) {
        struct span line = span_take_until(&rest, '\n');
        uint64_t start, size;
        if (take_hex(&line, &start) && take_hex(&line, &size) && span_trim(line).size)
            symbol_table_add(table, (struct symbol){span_trim(line), start, start + size, number});
    }
    symbol_table_seal(table);
    return found;
}
