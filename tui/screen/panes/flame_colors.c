#include "tui/screen/panes/flame_colors.h"

#include <math.h>

#include "model/view/changes.h"
#include "model/view/outline.h"
#include "model/view/values.h"
#include "tui/screen/terminal/canvas.h"

enum { SHADES = 3, WARM_HUES = 3, BLACK = 0, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };
enum { INK = 16 }; /* a black that no theme changes */

struct hue {
    short basic, shades[SHADES];
};

static const struct hue hues[] = {
    {YELLOW, {208, 214, 215}},  {GREEN, {178, 221, 222}},   {RED, {203, 209, 216}},
    {GREEN, {107, 113, 149}},   {CYAN, {73, 79, 115}},      {BLUE, {74, 110, 111}},
    {MAGENTA, {140, 176, 182}}, {MAGENTA, {174, 175, 181}},
};

static const struct hue worse = {RED, {224, 217, 203}}, better = {BLUE, {153, 117, 33}},
                        neutral = {WHITE, {248, 246, 243}};

static struct style painted(const struct hue *hue, uint64_t shade)
{
    if (!canvas_colors())
        return canvas_style(ROLE_TEXT);
    if (canvas_colors() > INK)
        return (struct style){INK, hue->shades[shade % SHADES], 0};
    return (struct style){hue->basic == BLUE ? WHITE : BLACK, hue->basic, 0};
}

static struct style style_of_change(const struct view *view, const struct row *row)
{
    int64_t old = row->cost[SIDE_OLD].total, new = row->cost[SIDE_NEW].total;
    amount delta = view_delta(view, old, new);
    if (delta == 0 || row_change(view, row, false).is_noise)
        return painted(&neutral, 0);
    amount larger =
        fmaxl(fabsl(view_amount(view, old, SIDE_OLD)), fabsl(view_amount(view, new, SIDE_NEW)));
    amount part = fabsl(delta) / larger;
    return painted(delta > 0 ? &worse : &better, part < 0.1L ? 0 : part < 0.4L ? 1 : 2);
}

static uint64_t hash_span(struct span text)
{
    return hash_bytes(text.data, text.size);
}

static struct span home_of(const struct symbols *symbols, function_id function)
{
    struct function_spec spec = symbols_function_spec(symbols, function);
    return span_base_name(spec.module.size ? spec.module : spec.file);
}

bool flame_is_of_system(const struct symbols *symbols, function_id function)
{
    return span_starts_with(home_of(symbols, function), SPAN("["));
}

struct style flame_function_style(const struct symbols *symbols, function_id function)
{
    struct span home = home_of(symbols, function);
    uint64_t name = hash_span(function_name(symbols, function));
    size_t hue = !home.size ? name / SHADES % WARM_HUES
                 : flame_is_of_system(symbols, function)
                     ? 0
                     : 1 + hash_span(home) % (ARRAY_LEN(hues) - 1);
    return painted(&hues[hue], name);
}

struct style flame_neutral_style(void)
{
    return painted(&neutral, 0);
}

struct style flame_bar_style(const struct symbols *symbols, function_id function)
{
    struct style box =
        painted(&hues[hash_span(function_name(symbols, function)) % ARRAY_LEN(hues)], 0);
    return canvas_colors() ? (struct style){box.background, DEFAULT_COLOR, 0} : box;
}

struct style flame_style(const struct view *view, const struct row *row)
{
    const struct search *search = view->options.search;
    function_id function = row_function(view, row);
    if (search && search->functions[function])
        return canvas_style(ROLE_MATCH);
    if (search && search->matching_nodes)
        return painted(&neutral, view_leads_to(view, row, search) ? 0 : SHADES - 1);
    if (profile_is_diff(view->profile))
        return style_of_change(view, row);
    if (row->kind != ROW_FUNCTION)
        return flame_neutral_style();
    return flame_function_style(view->profile->symbols, function);
}
