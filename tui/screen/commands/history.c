/* Undo, redo and reload. */
#include <sys/stat.h>

#include "loaders/load.h"
#include "tui/screen/commands/commands.h"

static void travel(struct browser *browser, struct steps *from, struct steps *to, const char *verb)
{
    if (!from->list.count) {
        browser_say(browser, ROLE_WARNING, "nothing to %s", verb);
        return;
    }
    struct step step = array_last(&from->list);
    struct step back = {*browser_settings(browser), bookmark_of(browser->scene)};
    struct scene_request request = browser_request(browser);
    request.wish.settings = step.before;
    /* The view stays, unless another metric might not suit it. */
    if (step.before.metric == back.before.metric)
        request.wish.settings.view = back.before.view;
    if (!browser_show(browser, request))
        return;
    /* A selection that the user has moved since stays where it is. */
    if (back.from.node == step.to.node && back.from.function == step.to.function)
        bookmark_select(browser->scene, step.from);
    back.to = bookmark_of(browser->scene);
    from->list.count--;
    array_push(&to->list, back);
}

void undo(struct browser *browser)
{
    travel(browser, &browser->undo, &browser->redo, "undo");
}

void redo(struct browser *browser)
{
    travel(browser, &browser->redo, &browser->undo, "redo");
}

/* Zooms and bookmarks name nodes of a tree that is gone. */
static void forget_places(struct steps *steps)
{
    for (size_t i = 0; i < steps->list.count; i++) {
        struct step *step = &steps->list.items[i];
        step->before.zoom = NULL;
        step->from = step->to = (struct bookmark){0};
    }
}

void reload(struct browser *browser)
{
    const struct text_list *files = &browser_settings(browser)->files;
    for (size_t i = 0; i < files->count; i++) {
        struct stat status;
        const char *path = files->items[i];
        if (strcmp(path, "-") == 0 ||
            (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode))) {
            browser_say(browser, ROLE_WARNING, "%s can be read only once", load_display_name(path));
            return;
        }
    }
    struct scene_request request = browser_request(browser);
    request.reloads = true;
    if (!browser_show(browser, request))
        return;
    forget_places(&browser->undo);
    forget_places(&browser->redo);
    if (!browser->message.size)
        browser_say(browser, ROLE_TEXT, "reloaded");
}
