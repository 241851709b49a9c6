#include "tui/annotate/source.h"

#include "tui/annotate/source_text.h"

enum {
    MARGIN = 3,       /* lines around those with cost */
    LONGEST_GAP = 60, /* of lines without cost that an excerpt of a function's own file keeps */
};

struct weighed_file {
    string_id file;
    struct cost cost[SIDE_COUNT];
};

static int heaviest_first(const void *left, const void *right)
{
    const struct weighed_file *a = left, *b = right;
    int order = costs_hottest_first(a->cost, b->cost);
    return order ? order : COMPARE(a->file, b->file);
}

struct source_files source_files_of(const struct symbols *symbols, function_id function,
                                    struct place_range costs)
{
    string_id own = symbols->functions.items[function].file;
    ARRAY(struct weighed_file) others = {0};
    for (const struct place_cost *place = costs.items; costs.count--; place++) {
        if (place->file == own)
            continue;
        if (!others.count || array_last(&others).file != place->file)
            array_push(&others, (struct weighed_file){place->file});
        costs_add(array_last(&others).cost, place->cost);
    }
    if (others.count)
        qsort(others.items, others.count, sizeof *others.items, heaviest_first);
    struct source_files files = {0};
    if (own || !others.count)
        array_push(&files.list, own);
    for (size_t i = 0; i < others.count; i++)
        array_push(&files.list, others.items[i].file);
    array_free(&others);
    return files;
}

/* The cost of a function that has no cost by line goes on its first line, if that is known. */
static uint32_t line_of(const struct symbols *symbols, struct place_range costs, size_t index)
{
    const struct place_cost *place = &costs.items[index];
    return place->line || costs.count > 1 ? place->line
                                          : symbols->functions.items[place->function].line;
}

struct file_lines {
    ARRAY(struct place_cost) list;
};

static void gather(struct file_lines *lines, const struct symbols *symbols,
                   struct place_range costs, string_id file)
{
    for (size_t i = 0; i < costs.count; i++) {
        struct place_cost place = costs.items[i];
        place.line = line_of(symbols, costs, i);
        if (place.file == file && place.line)
            array_push(&lines->list, place);
    }
}

static void add_line(struct annotation *annotation, const struct source_text *text,
                     struct span file, struct place_cost place)
{
    if (text->is_found && place.line > text->lines.count)
        annotation_note(annotation,
                        "the profile names lines past the end of %.*s; the file may have changed",
                        SPAN_ARG(span_base_name(file)));
    annotation_add(annotation,
                   (struct code_row){CODE_SOURCE, place, file, source_text_line(text, place.line)});
}

static void add_plain_lines(struct annotation *annotation, const struct source_text *text,
                            struct span file, uint64_t from, uint64_t until)
{
    for (uint64_t line = from; line < MIN(until, text->lines.count + 1); line++)
        add_line(annotation, text, file, (struct place_cost){.line = (uint32_t)line});
}

static void add_unplaced(const struct annotator *annotator, struct place_range costs,
                         struct annotation *annotation)
{
    const struct profile *profile = annotator->scope.profile;
    if (profile->origin->estimate && (!profile->graph || annotator->scope.within))
        annotation_note(annotation,
                        "a filtered call graph has no cost by line, and its numbers are estimates");
    else if (costs.count == 1 && !costs.items->line &&
             profile->symbols->functions.items[annotation->function].file)
        annotation_note(annotation, "the profile has no cost by line for this function");
    for (size_t i = 0; i < costs.count; i++)
        if (!line_of(profile->symbols, costs, i))
            annotation_add(annotation, (struct code_row){CODE_UNPLACED, costs.items[i],
                                                         .text = SPAN("[no line]")});
}

static void add_excerpt(const struct annotator *annotator, const struct file_lines *lines,
                        string_id file, struct annotation *annotation)
{
    const struct symbols *symbols = annotator->scope.profile->symbols;
    const struct function *function = &symbols->functions.items[annotation->function];
    struct span name = symbols_string(symbols, file);
    struct source_text text = source_text_read(annotator, name, annotation);
    bool is_own = file == function->file;
    if (!is_own)
        annotation_add(annotation, (struct code_row){CODE_HEADING, .text = name});
    uint64_t next = 0; /* the line after the last that was added */
    for (size_t i = 0; i < lines->list.count; i++) {
        struct place_cost place = lines->list.items[i];
        uint64_t start = MAX(place.line, MARGIN + 1) - MARGIN;
        if (is_own && function->line && function->line >= next && function->line <= place.line)
            start = function->line;
        if (next && start <= next + (is_own ? LONGEST_GAP : MARGIN)) {
            start = next;
        } else if (next && text.is_found) {
            add_plain_lines(annotation, &text, name, next, next + MARGIN);
            annotation_add(annotation, (struct code_row){CODE_GAP});
        }
        add_plain_lines(annotation, &text, name, start, place.line);
        add_line(annotation, &text, name, place);
        next = (uint64_t)place.line + 1;
    }
    add_plain_lines(annotation, &text, name, next, next + MARGIN);
    source_text_free(&text);
}

void annotate_excerpts(const struct annotator *annotator, struct place_range costs,
                       struct annotation *annotation)
{
    const struct symbols *symbols = annotator->scope.profile->symbols;
    struct source_files files = source_files_of(symbols, annotation->function, costs);
    for (size_t i = 0; i < files.list.count; i++) {
        struct file_lines lines = {0};
        gather(&lines, symbols, costs, files.list.items[i]);
        if (lines.list.count)
            add_excerpt(annotator, &lines, files.list.items[i], annotation);
        array_free(&lines.list);
    }
    array_free(&files.list);
    add_unplaced(annotator, costs, annotation);
}

static int by_line(const void *left, const void *right, void *own)
{
    const struct place_cost *a = left, *b = right;
    function_id function = *(function_id *)own;
    if (a->line != b->line)
        return COMPARE(a->line, b->line);
    if (a->function == function || b->function == function)
        return (b->function == function) - (a->function == function);
    int order = costs_hottest_first(a->cost, b->cost);
    return order ? order : COMPARE(a->function, b->function);
}

char *annotate_file(const struct annotator *annotator, const struct place_costs *costs,
                    string_id file, struct annotation *annotation)
{
    const struct symbols *symbols = annotator->scope.profile->symbols;
    struct file_lines lines = {0};
    for (size_t at = 0; at < costs->list.count;) {
        struct place_range range = place_costs_of(costs, costs->list.items[at].function);
        if (file || range.items->function == annotation->function)
            gather(&lines, symbols, range, file);
        at += range.count;
    }
    if (lines.list.count)
        qsort_r(lines.list.items, lines.list.count, sizeof *lines.list.items, by_line,
                &annotation->function);

    struct span name = symbols_string(symbols, file);
    struct source_text text = source_text_read(annotator, name, annotation);
    uint64_t next = 1;
    for (size_t i = 0; i < lines.list.count; i++) {
        struct place_cost place = lines.list.items[i];
        if (place.line < next)
            continue;
        add_plain_lines(annotation, &text, name, next, place.line);
        add_line(annotation, &text, name, place);
        next = (uint64_t)place.line + 1;
    }
    add_plain_lines(annotation, &text, name, next, UINT64_MAX);
    add_unplaced(annotator, place_costs_of(costs, annotation->function), annotation);
    char *path = xstrdup(text.path);
    source_text_free(&text);
    array_free(&lines.list);
    return path;
}
