#include "loaders/formats/perf_data/sample.h"

enum {
    FIELDS_BEFORE_TIME = SAMPLE_IDENTIFIER | SAMPLE_IP | SAMPLE_TID,
    FIELDS_BEFORE_ID = SAMPLE_IP | SAMPLE_TID | SAMPLE_TIME | SAMPLE_ADDR,
    TRAILER_FIELDS_FROM_ID = SAMPLE_ID | SAMPLE_STREAM_ID | SAMPLE_CPU,
    TRAILER_FIELDS = SAMPLE_TID | SAMPLE_TIME | TRAILER_FIELDS_FROM_ID | SAMPLE_IDENTIFIER,
    READ_TIMES = READ_TIME_ENABLED | READ_TIME_RUNNING,
    BRANCH_WORDS = 3,
};

static size_t count_bits(uint64_t bits)
{
    size_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/* 0 outside the record. */
static uint64_t word_at(const struct header *header, const struct record *record, size_t offset)
{
    return offset < record->size && record->size - offset >= WORD_BYTES
               ? load_u64(record->body + offset, header->is_swapped)
               : 0;
}

/* The id is at the same place in the records of all events. */
static uint32_t attr_of(const struct header *header, const struct record *record)
{
    const struct attrs *attrs = &header->attrs;
    if (attrs->list.count < 2)
        return attrs_find(attrs, 0);
    uint64_t fields = attrs->list.items[0].sample_fields;
    bool is_sample = record->type == RECORD_SAMPLE;
    size_t offset;
    if (fields & SAMPLE_IDENTIFIER)
        offset = is_sample ? 0 : (size_t)record->size - WORD_BYTES;
    else if (!(fields & SAMPLE_ID))
        return 0;
    else if (is_sample)
        offset = count_bits(fields & FIELDS_BEFORE_ID) * WORD_BYTES;
    else
        offset = record->size - count_bits(fields & TRAILER_FIELDS_FROM_ID) * WORD_BYTES;
    return attrs_find(attrs, word_at(header, record, offset));
}

static uint64_t take_if(struct fields *body, uint64_t is_present)
{
    return is_present ? fields_u64(body) : 0;
}

/* Reads from TID to CPU, which is the same in a sample and a trailer. Returns the ID. */
static uint64_t take_stamp(struct fields *body, uint64_t fields, struct stamp *stamp)
{
    *stamp = (struct stamp){NO_ID, NO_ID, NO_ID};
    if (fields & SAMPLE_TID) {
        stamp->pid = fields_u32(body);
        stamp->tid = fields_u32(body);
    }
    stamp->time = take_if(body, fields & SAMPLE_TIME);
    if (stamp->time > INT64_MAX)
        stamp->time = 0;
    take_if(body, fields & SAMPLE_ADDR);
    uint64_t id = take_if(body, fields & SAMPLE_ID);
    take_if(body, fields & SAMPLE_STREAM_ID);
    if (fields & SAMPLE_CPU) {
        stamp->cpu = fields_u32(body);
        fields_u32(body);
    }
    return id;
}

struct stamp record_stamp(const struct header *header, const struct record *record)
{
    struct stamp stamp = {NO_ID, NO_ID, NO_ID};
    const struct attr *attrs = header->attrs.list.items;
    if (!attrs || !attrs[0].has_trailers)
        return stamp;
    uint32_t attr = attr_of(header, record);
    uint64_t fields = attrs[attr == NO_ATTR ? 0 : attr].sample_fields & TRAILER_FIELDS;
    size_t size = count_bits(fields) * WORD_BYTES;
    if (size <= record->size) {
        struct fields trailer = record_fields(record, header->is_swapped, NULL);
        trailer.cursor.rest = span_skip(trailer.cursor.rest, record->size - size);
        take_stamp(&trailer, fields, &stamp);
    }
    return stamp;
}

uint64_t record_time(const struct header *header, const struct record *record)
{
    if (record->type != RECORD_SAMPLE)
        return record_stamp(header, record).time;
    uint32_t attr = attr_of(header, record);
    uint64_t fields = attr == NO_ATTR ? 0 : header->attrs.list.items[attr].sample_fields;
    if (!(fields & SAMPLE_TIME))
        return 0;
    uint64_t time = word_at(header, record, count_bits(fields & FIELDS_BEFORE_TIME) * WORD_BYTES);
    return time > INT64_MAX ? 0 : time;
}

/* A group has its times once, before the members. A single event has them after its value. */
static size_t counter_words(uint64_t read_fields)
{
    return 1 + count_bits(read_fields &
                          (READ_ID | READ_LOST | (read_fields & READ_GROUP ? 0 : READ_TIMES)));
}

static void take_counters(struct fields *body, uint64_t read_fields, struct sample *sample)
{
    uint64_t count = 1;
    if (read_fields & READ_GROUP) {
        count = fields_u64(body);
        fields_words(body, count_bits(read_fields & READ_TIMES), 1, "times");
    }
    sample->counters = fields_words(body, count, counter_words(read_fields), "counters");
    sample->counter_count = fields_ok(body) ? (size_t)count : 0;
}

struct counter sample_counter(const struct header *header, const struct sample *sample,
                              size_t index)
{
    uint64_t read_fields = header->attrs.list.items[sample->attr].read_fields;
    size_t words = counter_words(read_fields);
    const char *start = sample->counters.data + index * words * WORD_BYTES;
    struct counter counter = {sample->id, load_u64(start, header->is_swapped)};
    size_t id_word = words - 1 - count_bits(read_fields & READ_LOST);
    if (read_fields & READ_ID)
        counter.id = load_u64(start + id_word * WORD_BYTES, header->is_swapped);
    return counter;
}

static void skip_branches(struct fields *body, uint64_t options)
{
    uint64_t count = fields_u64(body);
    take_if(body, options & BRANCH_HW_INDEX);
    fields_words(body, count, BRANCH_WORDS + count_bits(options & BRANCH_COUNTERS), "branches");
}

static void take_registers(struct fields *body, uint64_t mask, struct sample *sample)
{
    uint64_t abi = fields_u64(body);
    if (abi == ABI_NONE)
        return;
    sample->is_32_bit = abi & ABI_32;
    sample->stack.register_mask = mask;
    sample->stack.registers = fields_words(body, count_bits(mask), 1, "registers");
    if (abi & ABI_SIMD) {
        uint64_t vector_words = fields_u64(body);
        vector_words *= fields_u64(body);
        uint64_t predicate_words = fields_u64(body);
        predicate_words *= fields_u64(body);
        fields_words(body, vector_words + predicate_words, 1, "vector registers");
    }
}

static void take_dump(struct fields *body, struct raw_stack *stack)
{
    uint64_t size = fields_u64(body);
    struct span bytes = cursor_bytes(&body->cursor, size);
    uint64_t valid_size = take_if(body, size);
    stack->dump = span_first(bytes, (size_t)MIN(valid_size, bytes.size));
    stack->has_dump = true;
}

/* Nothing after the stack is needed. */
bool sample_read(const struct header *header, const struct record *record, struct sample *sample,
                 struct error *error)
{
    *sample = (struct sample){attr_of(header, record), .stack.mode = record->misc & MISC_MODE};
    if (sample->attr == NO_ATTR)
        return error_set(error, "a sample belongs to an unknown event: the file is damaged");
    const struct attr *attr = &header->attrs.list.items[sample->attr];
    uint64_t fields = attr->sample_fields;
    struct fields body = record_fields(record, header->is_swapped, error);

    sample->id = take_if(&body, fields & SAMPLE_IDENTIFIER);
    sample->stack.has_ip = fields & SAMPLE_IP;
    sample->stack.ip = take_if(&body, fields & SAMPLE_IP);
    sample->id |= take_stamp(&body, fields, &sample->stamp);
    sample->period = fields & SAMPLE_PERIOD ? fields_u64(&body) : attr->period;
    if (fields & SAMPLE_READ)
        take_counters(&body, attr->read_fields, sample);
    if (fields & SAMPLE_CALLCHAIN)
        sample->stack.chain = fields_words(&body, fields_u64(&body), 1, "frames");
    if (fields & SAMPLE_RAW)
        cursor_bytes(&body.cursor, fields_u32(&body));
    if (fields & SAMPLE_BRANCH_STACK)
        skip_branches(&body, attr->branch_options);
    if (fields & SAMPLE_REGS_USER)
        take_registers(&body, attr->user_registers, sample);
    if (fields & SAMPLE_STACK_USER)
        take_dump(&body, &sample->stack);
    return fields_ok(&body);
}

bool raw_stack_take_cookie(struct raw_stack *stack, bool is_swapped, uint64_t *cookie)
{
    enum { MARK_BYTES = 2 * WORD_BYTES };
    if (stack->chain.size < MARK_BYTES)
        return false;
    const char *mark = span_end(stack->chain) - MARK_BYTES;
    if ((int64_t)load_u64(mark, is_swapped) != CHAIN_USER_DEFERRED)
        return false;
    *cookie = load_u64(mark + WORD_BYTES, is_swapped);
    stack->chain.size -= MARK_BYTES;
    return true;
}
