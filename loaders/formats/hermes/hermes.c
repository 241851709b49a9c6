/* Finds the dumps in a Hermes VM's output and loads one. They measure the same run in different
 * ways, so they are never added together. */
#include "loaders/formats/hermes/dump.h"

static const struct dump_format {
    const char *title, *loader;
    const char *mark; /* a part of each of its headings */
    bool (*read)(struct dump_lines *lines);
} formats[DUMP_KIND_COUNT] = {
    [DUMP_NATIVE] = {"native-call table", "hermes-native", NATIVE_TABLE_HEADING,
                     dump_read_native_calls},
    [DUMP_OPCODES] = {"opcode table", "hermes-opcodes", OPCODE_TABLE_HEADING, dump_read_opcodes},
    [DUMP_FUNCTIONS] = {"function profile", "hermes-functions", " Profile==", dump_read_functions},
};

static bool is_heading(struct span line)
{
    return dump_headed_by(span_trim(line)) != NO_DUMP;
}

static bool has_heading(struct head head, struct span mark)
{
    for (const char *found; (found = span_search(head.bytes, mark));) {
        const char *newline = span_find_last(span_between(head.bytes.data, found), '\n');
        if (newline)
            head.bytes = span_between(newline + 1, span_end(head.bytes));
        struct span line;
        if (!head_take_line(&head, &line))
            return false;
        if (is_heading(line))
            return true;
    }
    return false;
}

static enum bid bid(const struct head *head)
{
    for (size_t kind = NO_DUMP + 1; kind < DUMP_KIND_COUNT; kind++)
        if (has_heading(*head, span_of(formats[kind].mark)))
            return BID_STRONG;
    return BID_NO;
}

static bool search(struct input *input)
{
    for (struct span line; input_line(input, &line);)
        if (is_heading(line))
            return true;
    return false;
}

/* Discards an earlier dump, including its errors. */
static void reset_load(struct load *load)
{
    builder_free(load->builder);
    load->builder = builder_new(load_display_name(load->path), load->options->renames);
    load->error = load->damage = (struct error){0};
    load->lost = (struct skipped_lines){0};
}

static void mention_other_dumps(struct load *load, const size_t *counts, enum dump_kind loaded,
                                bool was_chosen)
{
    if (counts[loaded] > 1)
        load_warn(load, "the file has %zu %ss, and only the last was loaded", counts[loaded],
                  formats[loaded].title);
    struct buffer others = {0};
    for (size_t kind = DUMP_KIND_COUNT - 1; !was_chosen && kind > NO_DUMP; kind--)
        if (counts[kind] && kind != loaded)
            buffer_printf(&others, "%s--loader %s shows the %s", others.size ? " and " : "",
                          formats[kind].loader, formats[kind].title);
    if (others.size)
        load_warn(load, "loaded the %s; %s", formats[loaded].title, buffer_text(&others));
    buffer_free(&others);
}

/* Loads the last dump of the chosen kind or, with NO_DUMP, of the best kind there is. */
static bool load_dump(struct load *load, enum dump_kind chosen)
{
    size_t counts[DUMP_KIND_COUNT] = {0};
    enum dump_kind loaded = NO_DUMP;
    bool succeeded = false;
    struct dump_lines lines = {.load = load};
    dump_next_line(&lines);
    while (lines.line.size) {
        enum dump_kind kind = dump_headed_by(lines.line);
        counts[kind]++;
        if (kind && (chosen ? kind == chosen : kind >= loaded)) {
            reset_load(load);
            loaded = kind;
            succeeded = formats[kind].read(&lines);
        } else {
            dump_next_line(&lines);
        }
    }
    if (!loaded)
        return error_set(&load->error, "found no Hermes %s",
                         chosen ? formats[chosen].title : "dump");
    load_set_version(load, "%s", formats[loaded].title);
    mention_other_dumps(load, counts, loaded, chosen);
    return succeeded;
}

static bool load_best(struct load *load)
{
    return load_dump(load, NO_DUMP);
}

static bool load_functions(struct load *load)
{
    return load_dump(load, DUMP_FUNCTIONS);
}

static bool load_opcodes(struct load *load)
{
    return load_dump(load, DUMP_OPCODES);
}

static bool load_native_calls(struct load *load)
{
    return load_dump(load, DUMP_NATIVE);
}

const struct loader loader_hermes = {
    .name = "hermes",
    .summary = "a profiling Hermes VM's output; chooses one of the next three loaders",
    .bid = bid,
    .search = search,
    .is_heading = is_heading,
    .load = load_best,
};

const struct loader loader_hermes_functions = {
    .name = "hermes-functions",
    .summary = "the function profile in a Hermes VM's output",
    .load = load_functions,
};

const struct loader loader_hermes_opcodes = {
    .name = "hermes-opcodes",
    .summary = "the opcode table in a Hermes VM's output",
    .load = load_opcodes,
};

const struct loader loader_hermes_native = {
    .name = "hermes-native",
    .summary = "the native-call table in a Hermes VM's output",
    .load = load_native_calls,
};
