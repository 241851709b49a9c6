#include "tui/screen/panes/code.h"

#include "tui/annotate/instructions.h"
#include "tui/screen/browser.h"
#include "tui/screen/work.h"
#include "tui/session.h"

/* Loads the code for a spot. The pane keeps its old content if that fails. */
struct code_job {
    const struct scene *scene;
    struct annotator *annotator;
    struct code_spot spot;
    struct annotation annotation;
    struct source_files files;
    char *path;
    struct error error;
};

static string_id first_with_cost(const struct source_files *files, struct place_range costs)
{
    for (size_t file = 0; file < files->list.count; file++)
        for (size_t i = 0; i < costs.count; i++)
            if (costs.items[i].file == files->list.items[file] && costs.items[i].line)
                return costs.items[i].file;
    return files->list.items[0];
}

static void read_source(struct code_job *job)
{
    const struct annotator *annotator = job->annotator;
    const struct symbols *symbols = annotator->scope.profile->symbols;
    bool *functions = xcalloc(symbols->functions.count, sizeof *functions);
    functions[job->spot.function] = true;
    struct place_costs costs = line_costs_new(annotator->scope, annotator->metric, functions);
    struct place_range own = place_costs_of(&costs, job->spot.function);
    job->files = source_files_of(symbols, job->spot.function, own);
    if (!job->spot.file)
        job->spot.file = first_with_cost(&job->files, own);
    array_free(&costs.list);

    for (frame_id frame = 0; job->spot.file && frame < symbols_frame_count(symbols); frame++)
        functions[frame_function_id(symbols, frame)] |=
            frame_file(symbols, frame) == job->spot.file;
    costs = line_costs_new(annotator->scope, annotator->metric, functions);
    job->path = annotate_file(annotator, &costs, job->spot.file, &job->annotation);
    array_free(&costs.list);
    free(functions);
}

static void load_code(void *context, struct progress *progress)
{
    struct code_job *job = context;
    const struct scene *scene = job->scene;
    struct annotator *annotator = job->annotator;
    annotator->progress = progress;
    if (!annotator->scope.profile &&
        !session_sites(annotator->settings, scene->selected, scene->filtered, scene->zoomed,
                       &annotator->scope, &job->error))
        return;
    if (job->spot.is_disassembly)
        annotate_instructions(annotator, &job->annotation, &job->error);
    else
        read_source(job);
}

static bool is_at(const struct code_row *row, struct code_spot spot)
{
    return spot.is_disassembly ? row->kind == CODE_INSTRUCTION && row->place.address == spot.address
                               : row->kind == CODE_SOURCE && row->place.line == spot.line;
}

static struct code_row *find_row(const struct annotation *annotation, struct code_spot spot)
{
    for (size_t i = 0; i < annotation->rows.count; i++)
        if (is_at(&annotation->rows.items[i], spot))
            return &annotation->rows.items[i];
    return NULL;
}

static struct code_row *row_to_start_at(const struct code_pane *code)
{
    const struct annotation *annotation = &code->annotation;
    struct code_spot first_line = {
        .line = code->annotator.scope.profile->symbols->functions.items[code->spot.function].line};
    struct code_row *row = find_row(annotation, code->spot);
    size_t hottest = annotation_hottest(annotation, code->spot.line);
    hottest = hottest == SIZE_MAX ? annotation_hottest(annotation, 0) : hottest;
    if (!row)
        row = hottest == SIZE_MAX ? find_row(annotation, first_line)
                                  : &annotation->rows.items[hottest];
    return row ? row : annotation->rows.items;
}

static void forget_shown(struct code_pane *code)
{
    annotation_free(&code->annotation);
    array_free(&code->files.list);
    free(code->path);
}

static bool has_lines(const struct annotation *annotation)
{
    return annotation->rows.count && annotation->rows.items->kind != CODE_UNPLACED;
}

static bool show(struct browser *browser, struct code_pane *code, struct code_spot spot)
{
    struct code_job job = {browser->scene, &code->annotator, spot, {spot.function}};
    code->annotator.binaries = browser->binaries;
    work_run("Reading", load_code, &job);
    browser->binaries = code->annotator.binaries;
    for (struct span notes = buffer_span(&job.annotation.notes); notes.size;) {
        struct span note = span_take_until(&notes, '\n');
        browser_say(browser, ROLE_WARNING, "%s%s%.*s", buffer_text(&browser->message),
                    browser->message.size ? "; " : "", (int)note.size, note.data);
    }
    bool is_shown = error_is_set(&job.error) ? browser_complain(browser, &job.error)
                                             : has_lines(&job.annotation);
    struct code_pane dropped = {.annotation = job.annotation, .files = job.files, .path = job.path};
    forget_shown(is_shown ? code : &dropped);
    if (!is_shown)
        return false;
    code->spot = job.spot;
    code->annotation = job.annotation;
    code->files = job.files;
    code->path = job.path;
    code->scroll = 0;
    code->overlay.opener = spot.is_disassembly ? ACTION_DISASSEMBLY : ACTION_SOURCE;
    code->overlay.pane.selected = row_to_start_at(code);
    code->overlay.pane.line = PANE_MIDDLE;
    return true;
}

static struct code_spot selected_spot(const struct code_pane *code)
{
    struct code_spot spot = code->spot;
    const struct code_row *row = code_pane_row(code);
    for (; row->kind == CODE_CONTEXT; row++)
        ;
    spot.line = row->place.line;
    spot.address = row->place.address;
    return spot;
}

/* A jump within the instructions that are shown needs no new ones. */
static bool move_to(struct browser *browser, struct code_pane *code, struct code_spot spot)
{
    struct code_row *row =
        spot.is_disassembly && code->spot.is_disassembly && spot.function == code->spot.function
            ? find_row(&code->annotation, spot)
            : NULL;
    if (row)
        pane_select(&code->overlay.pane, row);
    return row || show(browser, code, spot);
}

static void follow(struct browser *browser, struct code_pane *code, struct code_spot spot)
{
    struct code_spot from = selected_spot(code);
    if (move_to(browser, code, spot))
        array_push(&code->trail, from);
}

/* Its function is NO_FUNCTION if the row leads nowhere. */
static struct code_spot target_of_row(const struct code_pane *code)
{
    const struct code_row *row = code_pane_row(code);
    struct code_spot spot = code->spot;
    spot.address = row->target;
    if (row->target && !row->place.callee && find_row(&code->annotation, spot))
        return spot;
    if (row->place.function && row->place.function != spot.function)
        return (struct code_spot){row->place.function, false, spot.file, row->place.line};
    return (struct code_spot){row->place.callee, spot.is_disassembly};
}

const char *code_pane_next_step(const struct code_pane *code)
{
    struct code_spot spot = target_of_row(code);
    return !spot.function ? NULL : spot.address ? "jump" : spot.line ? "its function" : "callee";
}

static void go_to_cost(struct code_pane *code, bool forward)
{
    struct pane *pane = &code->overlay.pane;
    struct code_row *row = pane->selected;
    do
        row = pane->kind->step(pane, row, forward);
    while (row && !row->place.function);
    if (row)
        pane_select(pane, row);
}

static void go_to_next_file(struct browser *browser, struct code_pane *code)
{
    size_t at = 0, count = code->files.list.count;
    while (at < count && code->files.list.items[at] != code->spot.file)
        at++;
    if (count > 1)
        show(browser, code,
             (struct code_spot){code->spot.function,
                                .file = code->files.list.items[(at + 1) % count]});
}

static void *step(struct pane *pane, void *item, bool forward)
{
    struct annotation *annotation = &((struct code_pane *)pane)->annotation;
    return pane_step_in_array(annotation->rows.items, annotation->rows.count,
                              sizeof *annotation->rows.items, item, forward);
}

static void toggle_disassembly(struct browser *browser, struct code_pane *code)
{
    const struct symbols *symbols = code->annotator.scope.profile->symbols;
    struct span own = symbols_function_spec(symbols, code->spot.function).file;
    bool is_in_own_file = span_equal(code_pane_row(code)->file, own);
    follow(browser, code,
           (struct code_spot){code->spot.function, !code->spot.is_disassembly,
                              .line = is_in_own_file ? selected_spot(code).line : 0});
}

static bool act(struct browser *browser, struct pane *pane, enum action action)
{
    struct code_pane *code = (struct code_pane *)pane;
    size_t hottest =
        action == ACTION_HOT_PATH ? annotation_hottest(&code->annotation, 0) : SIZE_MAX;
    switch (action) {
    case ACTION_TOGGLE:
        if (target_of_row(code).function)
            follow(browser, code, target_of_row(code));
        else
            browser_say(browser, ROLE_TEXT, "the profile has no call from here");
        return true;
    case ACTION_BACK:
        return code->trail.count && move_to(browser, code, code->trail.items[--code->trail.count]);
    case ACTION_NEXT_SIBLING:
    case ACTION_PREVIOUS_SIBLING:
        go_to_cost(code, action == ACTION_NEXT_SIBLING);
        return true;
    case ACTION_HOT_PATH:
        if (hottest != SIZE_MAX)
            pane_select(pane, &code->annotation.rows.items[hottest]);
        return true;
    case ACTION_NEXT_PANE:
        go_to_next_file(browser, code);
        return true;
    case ACTION_SOURCE:
    case ACTION_DISASSEMBLY:
        if (action == code->overlay.opener)
            return false;
        toggle_disassembly(browser, code);
        return true;
    default:
        return overlay_scroll_sideways(&code->scroll, action);
    }
}

static void click(struct browser *browser, struct pane *pane, int line, int column)
{
    (void)column;
    struct code_row *row = line < 0 ? NULL : pane_item_at(pane, line);
    if (row && row == pane->selected) {
        act(browser, pane, ACTION_TOGGLE);
    } else if (row) {
        pane->selected = row;
        pane->line = line;
    }
}

static void free_code(struct overlay *overlay)
{
    struct code_pane *code = (struct code_pane *)overlay;
    forget_shown(code);
    site_scope_free(&code->annotator.scope);
    array_free(&code->trail);
    free(code);
}

static const struct pane_kind code_kind = {step, code_pane_draw, act, click};

struct code_pane *code_pane_new(struct browser *browser, struct code_spot spot)
{
    struct code_pane *code = xmalloc(1, sizeof *code);
    *code = (struct code_pane){
        {{&code_kind}, .free = free_code},
        {browser_settings(browser), .metric = browser_tree(browser)->view->options.metric}};
    if (show(browser, code, spot))
        return code;
    free_code(&code->overlay);
    return NULL;
}

struct code_pane *code_pane_of(const struct browser *browser)
{
    return browser->overlay && browser->overlay->pane.kind == &code_kind
               ? (struct code_pane *)browser->overlay
               : NULL;
}
