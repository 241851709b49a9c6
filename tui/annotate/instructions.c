#include "tui/annotate/instructions.h"

#include <inttypes.h>

#include "loaders/symbols/machine_code.h"
#include "tui/annotate/objdump.h"
#include "tui/annotate/source_text.h"

enum { MOST_SYMBOLS = 8, MOST_CODE_BYTES = 4 << 20 };

struct code_cache {
    char *path;
    int64_t stamp;
    struct machine_code *code;
};

/* A symbol that contains code of the function, and the range of the function's costs within it. */
struct host {
    uint64_t start, end;
    size_t first, count;
    struct cost cost[SIDE_COUNT];
};

struct disassembly {
    const struct annotator *annotator;
    struct annotation *annotation;
    struct machine_code *code;
    struct place_costs costs;
    ARRAY(struct host) hosts;
    struct place_cost unplaced;
    struct code_position position; /* of the instruction before */
    struct source_text source;     /* of that file */
    struct buffer text;
};

void code_cache_free(struct code_cache *cache)
{
    if (!cache)
        return;
    machine_code_close(cache->code);
    free(cache->path);
    free(cache);
}

static struct machine_code *open_code(struct annotator *annotator, struct span module,
                                      struct error *error)
{
    const struct found_binary *binary =
        origin_binary(annotator->scope.profile->origin, module.data);
    if (!binary && span_starts_with(module, SPAN("["))) {
        error_set(error, "cannot disassemble %s: its code is not in a file that ncprof can read",
                  module.data);
        return NULL;
    }
    if (!binary) {
        error_set(error, "there is no binary for %s; give its location with --binary or --symfs",
                  module.size ? module.data : "this function");
        return NULL;
    }
    if (annotator->binaries && strcmp(annotator->binaries->path, binary->path) == 0 &&
        annotator->binaries->stamp == binary->stamp)
        return annotator->binaries->code;
    if (found_binary_has_changed(binary)) {
        error_set(error, "%s has changed since the profile was read", binary->path);
        return NULL;
    }
    struct machine_code *code = machine_code_open(binary->path, annotator->settings->symfs, error);
    if (code) {
        code_cache_free(annotator->binaries);
        annotator->binaries = xmalloc(1, sizeof *annotator->binaries);
        *annotator->binaries = (struct code_cache){xstrdup(binary->path), binary->stamp, code};
    }
    return code;
}

static int heaviest_first(const void *left, const void *right)
{
    const struct host *a = left, *b = right;
    int order = costs_hottest_first(a->cost, b->cost);
    return order ? order : COMPARE(a->start, b->start);
}

static void find_hosts(struct disassembly *disassembly)
{
    for (size_t i = 0; i < disassembly->costs.list.count; i++) {
        const struct place_cost *place = &disassembly->costs.list.items[i];
        struct code_symbol symbol = machine_code_symbol(disassembly->code, place->address);
        if (!place->address || !symbol.name.size || symbol.end - symbol.start > MOST_CODE_BYTES) {
            costs_add(disassembly->unplaced.cost, place->cost);
            disassembly->unplaced.function = place->function;
            continue;
        }
        if (!disassembly->hosts.count || array_last(&disassembly->hosts).start != symbol.start)
            array_push(&disassembly->hosts, (struct host){symbol.start, symbol.end, i});
        array_last(&disassembly->hosts).count++;
        costs_add(array_last(&disassembly->hosts).cost, place->cost);
    }
    if (disassembly->hosts.count)
        qsort(disassembly->hosts.items, disassembly->hosts.count, sizeof(struct host),
              heaviest_first);
    for (; disassembly->hosts.count > MOST_SYMBOLS; disassembly->hosts.count--) {
        costs_add(disassembly->unplaced.cost, array_last(&disassembly->hosts).cost);
        disassembly->unplaced.function = disassembly->annotation->function;
    }
}

static void follow_source(struct disassembly *disassembly, uint64_t address)
{
    struct function_spec function = symbols_function_spec(
        disassembly->annotator->scope.profile->symbols, disassembly->annotation->function);
    struct code_position before = disassembly->position,
                         now = machine_code_position(
                             disassembly->code, address,
                             (struct code_position){function.file, function.line});
    bool is_same_file = span_equal(now.file, before.file);
    if (!now.line || (now.line == before.line && is_same_file))
        return;
    if (!is_same_file) {
        source_text_free(&disassembly->source);
        disassembly->source =
            source_text_read(disassembly->annotator, now.file, disassembly->annotation);
    }
    disassembly->position = now;
    annotation_add(disassembly->annotation,
                   (struct code_row){CODE_CONTEXT,
                                     {.line = now.line},
                                     now.file,
                                     source_text_line(&disassembly->source, now.line)});
}

static void add_instruction(struct disassembly *disassembly, const struct host *host,
                            const struct instruction *instruction)
{
    follow_source(disassembly, instruction->address);
    struct buffer *text = &disassembly->text;
    text->size = 0;
    buffer_add(text, instruction->text);
    bool is_jump = instruction->target >= host->start && instruction->target < host->end;
    struct code_symbol target = machine_code_symbol(disassembly->code, instruction->target);
    if (instruction->target && target.name.size &&
        (!is_jump || target.start == instruction->target)) {
        buffer_printf(text, " <%.*s", (int)target.name.size, target.name.data);
        if (instruction->target != target.start)
            buffer_printf(text, "+0x%" PRIx64, instruction->target - target.start);
        buffer_add_char(text, '>');
    }
    annotation_add(disassembly->annotation, (struct code_row){CODE_INSTRUCTION,
                                                              {.line = disassembly->position.line,
                                                               .address = instruction->address},
                                                              disassembly->position.file,
                                                              buffer_span(text),
                                                              instruction->target});
}

/* The address of a caller lies within its call, and not at the start. */
static void add_costs(struct disassembly *disassembly, const struct host *host, size_t first_row)
{
    struct code_row *rows = disassembly->annotation->rows.items;
    size_t row = disassembly->annotation->rows.count - 1;
    for (size_t i = host->first + host->count; i-- > host->first;) {
        const struct place_cost *place = &disassembly->costs.list.items[i];
        while (row > first_row &&
               (rows[row].kind != CODE_INSTRUCTION || rows[row].place.address > place->address))
            row--;
        struct place_cost *sum = &rows[row].place;
        costs_add(sum->cost, place->cost);
        sum->function = place->function;
        sum->callee = place->callee ? place->callee : sum->callee;
    }
}

static bool add_host(struct disassembly *disassembly, const struct host *host, struct error *error)
{
    const struct settings *settings = disassembly->annotator->settings;
    struct code_symbol symbol = machine_code_symbol(disassembly->code, host->start);
    size_t first_row = disassembly->annotation->rows.count;
    annotation_add(disassembly->annotation, (struct code_row){CODE_HEADING, .text = symbol.name});
    struct buffer bytes = {0}, output = {0};
    bool has_code = machine_code_read(disassembly->code, symbol, &bytes)
                        ? objdump_run(
                              &(struct objdump_request){
                                  settings->objdump ? settings->objdump : "objdump",
                                  machine_code_architecture(disassembly->code), buffer_span(&bytes),
                                  host->start, disassembly->annotator->progress},
                              &output, error)
                        : error_set(error, "the binary does not contain the code of %.*s",
                                    SPAN_ARG(symbol.name));
    disassembly->position.line = 0;
    struct instruction instruction;
    for (struct span rest = buffer_span(&output); objdump_take_instruction(&rest, &instruction);)
        add_instruction(disassembly, host, &instruction);
    buffer_free(&bytes);
    buffer_free(&output);
    if (has_code && disassembly->annotation->rows.count == first_row + 1)
        return error_set(error, "objdump printed no instructions");
    add_costs(disassembly, host, first_row);
    return has_code;
}

static bool add_hosts(struct disassembly *disassembly, struct error *error)
{
    find_hosts(disassembly);
    if (!disassembly->hosts.count)
        return error_set(error,
                         "no symbol covers the addresses that the profile has for this function");
    for (size_t i = 0; i < disassembly->hosts.count; i++)
        if (!add_host(disassembly, &disassembly->hosts.items[i], error))
            return false;
    if (disassembly->unplaced.function)
        annotation_add(
            disassembly->annotation,
            (struct code_row){CODE_UNPLACED, disassembly->unplaced, .text = SPAN("[elsewhere]")});
    return true;
}

bool annotate_instructions(struct annotator *annotator, struct annotation *annotation,
                           struct error *error)
{
    const struct profile *profile = annotator->scope.profile;
    struct disassembly disassembly = {
        annotator, annotation,
        .costs = address_costs_new(annotator->scope, annotator->metric, annotation->function)};
    bool is_added = false;
    if (profile->recording->has_old_side)
        error_set(error, "cannot disassemble a diff of two files: open one of them by itself");
    else if (!profile->origin->has_used_binaries &&
             (!disassembly.costs.list.count || !array_last(&disassembly.costs.list).address))
        error_set(error, "the profile has no addresses for this function; perf.data has them");
    else if ((disassembly.code = open_code(
                  annotator, symbols_function_spec(profile->symbols, annotation->function).module,
                  error)))
        is_added = add_hosts(&disassembly, error);
    annotation->rows.count *= is_added;
    array_free(&disassembly.costs.list);
    array_free(&disassembly.hosts);
    source_text_free(&disassembly.source);
    buffer_free(&disassembly.text);
    return is_added;
}
