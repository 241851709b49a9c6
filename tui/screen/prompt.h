/* Asking for a line of text at the foot of the screen. */
#pragma once

#include "model/base/buffer.h"
#include "model/base/memory.h"

struct browser;

enum prompt_kind { PROMPT_PATTERN, PROMPT_COMMAND, PROMPT_AMOUNT, PROMPT_FILE, PROMPT_KIND_COUNT };

struct prompt_history {
    ARRAY(char *) lines;
};

/* A callback tells the user things through browser_say(), which shows them above the line. */
struct prompt {
    const char *label;
    enum prompt_kind kind; /* prompts of a kind share a history */
    const char *advice;    /* shown while nothing else is said */
    void *context;
    /* Optional. Called when the text has changed and no more keys are waiting. */
    void (*preview)(struct browser *browser, const char *text, void *context);
    /* Optional. Called for Tab. */
    void (*complete)(struct browser *browser, struct buffer *text);
    /* Called for Enter. False keeps the prompt open, so that the text can be mended. */
    bool (*accept)(struct browser *browser, const char *text, void *context);
};

/* Returns false if the user gave up. */
bool prompt_run(struct browser *browser, const struct prompt *prompt);

/* Whether the next key is a y. */
bool prompt_confirm(struct browser *browser, const char *question);

void prompt_history_free(struct prompt_history *history);
