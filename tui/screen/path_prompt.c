#include "tui/screen/path_prompt.h"
#include "model/base/text.h"

#include <glob.h>
#include <sys/stat.h>

struct path_taker {
    bool (*accept)(struct browser *browser, const char *path);
};

static void add_expanded(struct buffer *out, const char *text)
{
    bool is_at_home = span_starts_with(span_of(text), SPAN("~/")) && getenv("HOME");
    buffer_printf(out, "%s%s", is_at_home ? getenv("HOME") : "", text + is_at_home);
}

static bool accept_text(struct browser *browser, const char *text, void *context)
{
    struct buffer path = {0};
    add_expanded(&path, text);
    bool is_accepted = ((struct path_taker *)context)->accept(browser, buffer_text(&path));
    buffer_free(&path);
    return is_accepted;
}

static void complete(struct browser *browser, struct buffer *text)
{
    struct buffer typed = {0}, pattern = {0}, listed = {0};
    add_expanded(&typed, buffer_text(text));
    for (size_t i = 0; i < typed.size; i++)
        buffer_printf(&pattern, "%s%c", strchr("*?[\\", typed.data[i]) ? "\\" : "", typed.data[i]);
    buffer_add_char(&pattern, '*');
    glob_t found = {0};
    if (glob(buffer_text(&pattern), GLOB_MARK, NULL, &found) == 0) {
        struct span common = span_of(found.gl_pathv[0]);
        const char *slash = span_find_last(buffer_span(&typed), '/');
        for (size_t i = 0; i < found.gl_pathc; i++) {
            struct span path = span_of(found.gl_pathv[i]);
            common.size = span_common_prefix(common, path);
            buffer_printf(&listed, "%s  ",
                          span_skip(path, slash ? (size_t)(slash - typed.data) + 1 : 0).data);
        }
        common = span_skip(common, typed.size);
        buffer_add(text, span_first(common, text_plain_prefix(common)));
        if (found.gl_pathc > 1)
            browser_say(browser, ROLE_TEXT, "%s", buffer_text(&listed));
    }
    globfree(&found);
    buffer_free(&typed);
    buffer_free(&pattern);
    buffer_free(&listed);
}

void path_prompt_run(struct browser *browser, const char *label, const char *advice,
                     bool (*accept)(struct browser *browser, const char *path))
{
    prompt_run(browser, &(struct prompt){label, PROMPT_FILE, advice, &(struct path_taker){accept},
                                         .complete = complete, .accept = accept_text});
}

bool path_may_be_written(struct browser *browser, const char *path)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
        browser_say(browser, ROLE_ERROR, "%s is not a regular file", path);
        return false;
    }
    if (lstat(path, &status) != 0)
        return true;
    browser_say(browser, ROLE_WARNING, "%s exists", path);
    return prompt_confirm(browser, "replace it? (y/n) ");
}
