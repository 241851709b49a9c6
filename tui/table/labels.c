#include "tui/table/labels.h"

#include <inttypes.h>

#include "loaders/syntax/ark_names.h"
#include "model/base/number.h"
#include "model/base/text.h"
#include "model/identity/granularity.h"
#include "model/view/labels.h"
#include "model/view/values.h"

#define NO_REPEATS UINT32_MAX

const char *label_title_of_rows(const struct profile *profile)
{
    static const char *const titles[GRANULARITY_COUNT] = {"Function", "Line", "File", "Module",
                                                          "Package"};
    return titles[profile->granularity];
}

const char *label_title(const struct view *view)
{
    if (view->method->has_subject && view->profile->origin->containment)
        return view->method->goes_up ? "Contained in" : "Contains";
    return view->method->title ? view->method->title : label_title_of_rows(view->profile);
}

void label_add_frame(struct buffer *out, const struct symbols *symbols, frame_id frame)
{
    const struct function *function = frame_function(symbols, frame);
    text_add_safe(out, ark_source_name(frame_name(symbols, frame)));
    if (function_granularity(function) == GRANULARITY_LINE)
        buffer_printf(out, ":%" PRIu32, function->line);
}

void label_add_name(struct buffer *out, const struct view *view, const struct row *row)
{
    if (row->kind == ROW_HIDDEN) {
        buffer_add_grouped(out, row->source.index);
        buffer_printf(out, row->cut_by_top ? " more row%s" : " row%s below the thresholds",
                      row->source.index == 1 ? "" : "s");
        return;
    }
    const struct symbols *symbols = view->profile->symbols;
    const struct site *site = &symbols->sites.items[row->source.frame];
    struct span name = frame_name(symbols, row->source.frame);
    if (row->kind == ROW_LABEL) {
        text_add_safe(out, label_row_key(view, row));
        buffer_add_text(out, " = ");
    }
    if (row->kind != ROW_SLICE || row->source.frame != NO_FRAME)
        label_add_frame(out, symbols, row->source.frame);
    buffer_add_text(out, name.size ? "" : "(none)");
    if (site->has_offset)
        buffer_printf(out, "+0x%" PRIx64, site->offset);
}

uint32_t label_repeat_threshold(const struct settings *settings, const struct fields *fields)
{
    for (size_t i = 0; i < fields->count; i++)
        if (fields->items[i].kind == FIELD_CALLS &&
            !settings_has(settings, SETTING_REPEAT_THRESHOLD))
            return NO_REPEATS;
    return settings->repeat_threshold;
}

void label_add_remarks(struct buffer *out, const struct view *view, const struct row *row,
                       uint32_t repeat_threshold)
{
    int64_t calls = view_metric(view)->per_node ? 0 : llroundl(row_calls(view, row, SIDE_NEW));
    if (calls > 0 && calls >= repeat_threshold && repeat_threshold != NO_REPEATS) {
        buffer_add_text(out, " (");
        buffer_add_grouped(out, calls);
        buffer_add_text(out, " times)");
    }
    if (row->kind == ROW_FUNCTION && frame_is_inlined(view->profile->symbols, row->source.frame))
        buffer_add_text(out, " (inlined)");
    struct detail_range details = view_details(view, row);
    for (size_t i = 0; i < details.count; i++)
        if (details.items[i].is_caveat)
            buffer_printf(out, " (%s)",
                          symbols_string(view->profile->symbols, details.items[i].key).data);
}

void label_add_place(struct buffer *out, const struct symbols *symbols, frame_id frame,
                     bool whole_path)
{
    const struct function *function = frame_function(symbols, frame);
    struct span path = symbols_string(
        symbols, frame_file(symbols, frame) ? frame_file(symbols, frame) : function->module);
    text_add_safe(out, whole_path ? path : span_base_name(ark_source_name(path)));
    uint32_t line = frame_line(symbols, frame);
    if (line)
        buffer_printf(out, "%s%" PRIu32,
                      frame_file(symbols, frame) ? ":"
                      : path.size                ? " line "
                                                 : "line ",
                      line);
}
