/* What profdump prints from OpenHarmony 6.1 on: a summary, then lines of labelled fields. */
#include <inttypes.h>

#include "loaders/formats/ark/text.h"
#include "model/base/number.h"

struct reader {
    struct load *load;
    struct ark_tree *tree;
    bool has_summary;
    uint64_t expected_sum;
};

/* Removes " | LABEL: VALUE" from the end of the line, where no name can be mistaken for it. */
static bool take_last_field(struct span *line, struct span label, struct span *value)
{
    const char *bar = span_find_last(*line, '|');
    if (!bar)
        return false;
    *value = span_trim(span_between(bar + 1, span_end(*line)));
    *line = span_trim_end(span_between(line->data, bar));
    return ark_take_label(value, label);
}

static bool take_last_number(struct span *line, struct span label, uint32_t *number)
{
    struct span value;
    return take_last_field(line, label, &value) && ark_take_number(&value, number) && !value.size;
}

static bool read_record(struct reader *reader, struct span line)
{
    struct span value;
    if (!take_last_field(&line, SPAN("Total Calls"), &value) ||
        !take_last_field(&line, SPAN("Methods"), &value)) {
        reader->tree->record = ROOT_NODE;
        return false;
    }
    ark_tree_open_record(reader->tree, SPAN(""), line);
    return true;
}

static bool read_method(struct reader *reader, struct span line)
{
    struct ark_method method = {.has_name = true};
    struct span checksum, mode;
    if (reader->tree->record == ROOT_NODE || !ark_take_label(&line, SPAN("Name")) ||
        !take_last_field(&line, SPAN("Checksum"), &checksum) ||
        !take_last_field(&line, SPAN("Mode"), &mode) ||
        !take_last_number(&line, SPAN("Count"), &method.count) ||
        !take_last_number(&line, SPAN("Method ID"), &method.id))
        return false;
    ark_parse_checksum(checksum, &method); /* it may be empty */
    method.mode = ark_mode_named(mode);
    method.name = line;
    ark_tree_add_method(reader->tree, &method);
    return true;
}

/* Returns false for a line of data that cannot be read. */
static bool read_line(struct reader *reader, struct span line)
{
    if (span_take_prefix(&line, SPAN("[Method]")))
        return read_method(reader, span_trim_start(line));
    if (ark_take_label(&line, SPAN("Record")))
        return read_record(reader, line);
    uint64_t sum;
    if (ark_take_label(&line, SPAN("Total Call Count")) && parse_u64(line, &sum)) {
        reader->has_summary = true;
        reader->expected_sum += sum;
    }
    unsigned version = ark_version_of_line(line);
    if (version)
        ark_set_version(reader->load, version, "profdump report");
    return true;
}

static bool load_report(struct load *load, struct ark_tree *tree)
{
    struct reader reader = {.load = load, .tree = tree};
    for (struct span line; input_line(load->input, &line);)
        if (!read_line(&reader, span_trim(line)))
            load_lose_line(load);
    if (load->lost.count)
        return true;
    struct position end = at_line(load->input->line_number, 0);
    if (!reader.has_summary)
        return load_incomplete(load, end, "found no 'Total Call Count': the report is cut short");
    if (reader.expected_sum != tree->count_sum)
        load_incomplete(load, end,
                        "the counts add up to %" PRIu64 ", but the summary says %" PRIu64
                        ": the report is cut short or damaged",
                        tree->count_sum, reader.expected_sum);
    return true;
}

static bool is_title(struct span line)
{
    return span_equal(line, SPAN("PGO Profile File Info"));
}

static enum bid bid(struct head head)
{
    return ark_head_has_line(head, is_title) ? BID_STRONG : BID_NO;
}

const struct ark_form ark_dump_report = {bid, load_report, is_title};
