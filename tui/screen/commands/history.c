/* Undo, redo and reload. */

#include "loaders/load.h"
#include "tui/screen/commands/commands.h"

static void restore_step(struct browser *browser, struct steps *from, struct steps *to,
                         const char *verb)
{
    if (!from->list.count) {
        browser_say(browser, ROLE_WARNING, "nothing to %s", verb);
        return;
    }
    struct step step = array_last(&from->list);
    struct step back = {*browser_settings(browser), bookmark_of(browser->scene)};
    struct scene_request request = browser_request(browser);
    request.spec.settings = step.before;
    /* The view stays, unless another metric might not suit it. */
    if (step.before.metric == back.before.metric)
        request.spec.settings.view = back.before.view;
    if (!browser_show(browser, request))
        return;
    /* A selection that the user has moved since stays where it is. */
    if (back.from.node == step.to.node && back.from.function == step.to.function)
        bookmark_select(browser->scene, step.from);
    back.to = bookmark_of(browser->scene);
    from->list.count--;
    array_push(&to->list, back);
}

void browser_undo(struct browser *browser)
{
    restore_step(browser, &browser->undo, &browser->redo, "undo");
}

void browser_redo(struct browser *browser)
{
    restore_step(browser, &browser->redo, &browser->undo, "redo");
}

void browser_reload(struct browser *browser)
{
    struct scene_request request = browser_request(browser);
    request.reloads = true;
    if (browser_show(browser, request) && !browser->message.size)
        browser_say(browser, ROLE_TEXT, "reloaded");
}
