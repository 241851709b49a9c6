#include "tui/screen/prompt.h"

#include "model/base/text.h"
#include "tui/screen/browser.h"
#include "tui/screen/frame.h"
#include "tui/screen/terminal/terminal.h"

struct editor {
    struct buffer text;
    size_t cursor; /* in bytes */
    const struct prompt_history *history;
    size_t recalled; /* how far back in the history */
};

static struct span before_cursor(const struct editor *editor)
{
    return span_first(buffer_span(&editor->text), editor->cursor);
}

static size_t previous_character(const struct editor *editor)
{
    size_t at = editor->cursor;
    while (at && (editor->text.data[--at] & 0xc0) == 0x80)
        continue;
    return at;
}

static size_t next_character(const struct editor *editor)
{
    struct span rest = span_skip(buffer_span(&editor->text), editor->cursor);
    return editor->cursor + (rest.size ? text_decode(rest).size : 0);
}

static size_t previous_word(const struct editor *editor)
{
    struct span before = before_cursor(editor);
    struct span word = span_take_last_word(&before);
    return word.size ? (size_t)(word.data - editor->text.data) : 0;
}

static void replace(struct editor *editor, size_t start, size_t end, struct span with)
{
    struct buffer text = {0};
    buffer_add(&text, span_first(buffer_span(&editor->text), start));
    buffer_add(&text, with);
    editor->cursor = text.size;
    buffer_add(&text, span_skip(buffer_span(&editor->text), end));
    buffer_free(&editor->text);
    editor->text = text;
}

static void insert(struct editor *editor, keystroke key)
{
    struct buffer typed = {0};
    if (key < PRESS_UP)
        text_add_character(&typed, key);
    if (typed.size && text_decode(buffer_span(&typed)).width >= 0)
        replace(editor, editor->cursor, editor->cursor, buffer_span(&typed));
    buffer_free(&typed);
}

static void recall(struct editor *editor, bool older)
{
    size_t count = editor->history->lines.count;
    if (editor->recalled == (older ? count : 0))
        return;
    editor->recalled = older ? editor->recalled + 1 : editor->recalled - 1;
    replace(
        editor, 0, editor->text.size,
        span_of(editor->recalled ? editor->history->lines.items[count - editor->recalled] : ""));
}

/* Returns false if the key only moved the cursor. */
static bool edit(struct editor *editor, keystroke key)
{
    size_t cursor = editor->cursor;
    if (key == PRESS_LEFT || key == CONTROL('B'))
        editor->cursor = previous_character(editor);
    else if (key == PRESS_RIGHT || key == CONTROL('F'))
        editor->cursor = next_character(editor);
    else if (key == PRESS_HOME || key == CONTROL('A'))
        editor->cursor = 0;
    else if (key == PRESS_END || key == CONTROL('E'))
        editor->cursor = editor->text.size;
    if (editor->cursor != cursor)
        return false;

    if (key == PRESS_BACKSPACE)
        replace(editor, previous_character(editor), cursor, SPAN(""));
    else if (key == PRESS_DELETE || key == CONTROL('D'))
        replace(editor, cursor, next_character(editor), SPAN(""));
    else if (key == CONTROL('W'))
        replace(editor, previous_word(editor), cursor, SPAN(""));
    else if (key == CONTROL('U'))
        replace(editor, 0, cursor, SPAN(""));
    else if (key == CONTROL('K'))
        replace(editor, cursor, editor->text.size, SPAN(""));
    else if (key == PRESS_UP || key == PRESS_DOWN)
        recall(editor, key == PRESS_UP);
    else
        insert(editor, key);
    return true;
}

static void draw(struct browser *browser, const char *label, const struct editor *editor)
{
    frame_draw(browser, false);
    struct pen pen = pen_at(canvas_lines() - 1);
    pen_pad(&pen, pen.end);
    pen.column = 0;
    pen_say(&pen, ROLE_ACCENT, " ");
    pen_say(&pen, ROLE_ACCENT, label);
    pen_write(&pen, ROLE_TEXT, text_tail(before_cursor(editor), MAX(pen_room(&pen), 1) - 1));
    int cursor = pen.column;
    pen_write(&pen, ROLE_TEXT, span_skip(buffer_span(&editor->text), editor->cursor));
    canvas_show_with_cursor(pen.line, cursor);
}

static void remember(struct prompt_history *history, const char *text)
{
    if (text[0] && (!history->lines.count || strcmp(array_last(&history->lines), text) != 0))
        array_push(&history->lines, xstrdup(text));
}

static bool gives_up(keystroke key)
{
    return key == PRESS_ESCAPE || key == CONTROL('C') || key == CONTROL('G');
}

bool prompt_run(struct browser *browser, const struct prompt *prompt)
{
    struct editor editor = {.history = &browser->histories[prompt->kind]};
    bool is_accepted = false, has_changed = false;
    while (!is_accepted) {
        if (has_changed && prompt->preview && !terminal_has_input()) {
            prompt->preview(browser, buffer_text(&editor.text), prompt->context);
            has_changed = false;
        }
        if (!browser->message.size)
            browser_say(browser, ROLE_FAINT, "%s", prompt->advice);
        if (!terminal_has_input())
            draw(browser, prompt->label, &editor);
        struct event event = terminal_read();
        if (event.kind != EVENT_KEY)
            continue;
        browser->message.size = 0;
        if (gives_up(event.key))
            break;
        if (event.key == PRESS_ENTER) {
            is_accepted = prompt->accept(browser, buffer_text(&editor.text), prompt->context);
            has_changed = false;
        } else if (event.key == PRESS_TAB && prompt->complete) {
            prompt->complete(browser, &editor.text);
            editor.cursor = editor.text.size;
            has_changed = false;
        } else {
            has_changed |= edit(&editor, event.key);
        }
    }
    if (is_accepted)
        remember(&browser->histories[prompt->kind], buffer_text(&editor.text));
    buffer_free(&editor.text);
    return is_accepted;
}

bool prompt_confirm(struct browser *browser, const char *question)
{
    struct event event;
    do {
        draw(browser, question, &(struct editor){0});
        event = terminal_read();
    } while (event.kind != EVENT_KEY);
    browser->message.size = 0;
    return event.key == 'y' || event.key == 'Y';
}

void prompt_history_free(struct prompt_history *history)
{
    for (size_t i = 0; i < history->lines.count; i++)
        free(history->lines.items[i]);
    array_free(&history->lines);
}
