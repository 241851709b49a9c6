#include "tui/screen/terminal/canvas.h"

#include <curses.h>
#include <langinfo.h>

#include "model/base/text.h"

enum { BASIC_COLORS = 8, FIRST_CUBE_COLOR = 16, CUBE_SIDE = 6, FIRST_GRAY = 232, ALL_COLORS = 256 };

// clang-format off
static const struct glyphs unicode_glyphs = {
    .ellipsis = "…", .rule = "─", .bar = {" ", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"},
    .trunk = "│", .branch = "├", .last_branch = "└", .open = "▾", .closed = "▸", .leaf = "─",
    .off_left = "‹", .off_right = "›", .descending = "▾", .ascending = "▴", .box_edge = "▏",
    .pointer = "►", .column = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}, .off_cpu = "░",
    .mixed = "·",
};

static const struct glyphs ascii_glyphs = {
    .ellipsis = "...", .rule = "-", .bar = {" ", " ", ".", ".", ":", ":", ":", "#", "#"},
    .trunk = "|", .branch = "|", .last_branch = "`", .open = "v", .closed = "+", .leaf = "-",
    .off_left = "<", .off_right = ">", .descending = "*", .ascending = "^", .box_edge = "|",
    .pointer = ">", .column = {".", ".", ":", ":", "+", "+", "#", "#"}, .off_cpu = "~",
    .mixed = ".",
};
// clang-format on

static struct {
    struct style styles[ROLE_COUNT];
    int colors;
    bool is_unicode;
} canvas;

static bool wants_color(const struct settings *settings)
{
    return settings->color == COLOR_MODE_AUTO ? !span_of(getenv("NO_COLOR")).size
                                              : settings->color == COLOR_MODE_ALWAYS;
}

void canvas_start(const struct settings *settings)
{
    canvas.is_unicode = strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    for (enum role role = 0; role < ROLE_COUNT; role++)
        canvas.styles[role] = style_of(settings, role);
    /* On a direct-colour terminal, numbers above 7 are not those of the palette. */
    if (wants_color(settings) && has_colors() && start_color() == OK && use_default_colors() == OK)
        canvas.colors = COLORS == ALL_COLORS ? ALL_COLORS : BASIC_COLORS;
    curs_set(0);
}

int canvas_lines(void)
{
    return LINES;
}

int canvas_columns(void)
{
    return COLS;
}

int canvas_colors(void)
{
    return canvas.colors;
}

const struct glyphs *canvas_glyphs(void)
{
    return canvas.is_unicode ? &unicode_glyphs : &ascii_glyphs;
}

struct style canvas_style(enum role role)
{
    return canvas.styles[role];
}

void canvas_clear(void)
{
    erase();
}

void canvas_show(void)
{
    curs_set(0);
    leaveok(stdscr, TRUE);
    refresh();
}

void canvas_show_with_cursor(int line, int column)
{
    leaveok(stdscr, FALSE);
    move(line, MIN(column, COLS - 1));
    refresh();
    curs_set(1);
}

void canvas_forget(void)
{
    clearok(curscr, TRUE);
}

static int nearest_color(int color)
{
    if (color < BASIC_COLORS || canvas.colors == ALL_COLORS)
        return color;
    if (color < FIRST_CUBE_COLOR)
        return color - BASIC_COLORS;
    if (color >= FIRST_GRAY)
        return color < (FIRST_GRAY + ALL_COLORS) / 2 ? COLOR_BLACK : COLOR_WHITE;
    int cube = color - FIRST_CUBE_COLOR;
    int red = cube / CUBE_SIDE / CUBE_SIDE, green = cube / CUBE_SIDE % CUBE_SIDE,
        blue = cube % CUBE_SIDE;
    int least = MAX((MAX(red, MAX(green, blue)) + 1) / 2, 1);
    return (red >= least) * COLOR_RED | (green >= least) * COLOR_GREEN |
           (blue >= least) * COLOR_BLUE;
}

static void use_style(struct style style)
{
    static const attr_t attributes_by_bit[] = {A_BOLD, A_DIM, A_UNDERLINE, A_REVERSE};
    attr_t attributes = A_NORMAL;
    for (size_t bit = 0; bit < ARRAY_LEN(attributes_by_bit); bit++)
        attributes |= style.emphasis >> bit & 1 ? attributes_by_bit[bit] : 0;
    int pair = 0;
    if (!canvas.colors)
        attributes |= style.background != DEFAULT_COLOR ? A_REVERSE : 0;
    else if (style.foreground != DEFAULT_COLOR || style.background != DEFAULT_COLOR)
        pair = alloc_pair(nearest_color(style.foreground), nearest_color(style.background));
    attr_set(attributes, (short)MAX(pair, 0), NULL);
}

struct pen pen_at(int line)
{
    return (struct pen){.line = line, .end = line >= 0 && line < LINES ? COLS : 0};
}

void pen_paint(struct pen *pen, struct style style, struct span text)
{
    if (!pen_room(pen))
        return;
    use_style(pen->selected ? canvas.styles[ROLE_SELECTION] : style);
    move(pen->line, pen->column);
    for (int start = pen->column; text.size;) {
        struct character c = text_decode(text);
        text = span_skip(text, c.size);
        int width = c.width < 0 ? 1 : c.width;
        if (pen->column + width > pen->end)
            break;
        if (c.width < 0 || (c.size > 1 && !canvas.is_unicode))
            addnstr("??", width);
        else if (width || (pen->column > start && pen->column < COLS))
            addnwstr(&(wchar_t){(wchar_t)c.code}, 1);
        pen->column += width;
    }
}

void pen_write(struct pen *pen, enum role role, struct span text)
{
    pen_paint(pen, canvas.styles[role], text);
}

void pen_say(struct pen *pen, enum role role, const char *text)
{
    pen_write(pen, role, span_of(text));
}

void pen_pad(struct pen *pen, int column)
{
    int count = MIN(column, pen->end) - pen->column;
    if (count <= 0)
        return;
    use_style(canvas.styles[pen->selected ? ROLE_SELECTION : ROLE_TEXT]);
    move(pen->line, pen->column);
    for (int i = 0; i < count; i++)
        addch(' ');
    pen->column += count;
}

void pen_rule(struct pen *pen, int column)
{
    while (pen->column < MIN(column, pen->end))
        pen_say(pen, ROLE_FAINT, canvas_glyphs()->rule);
}
