#include "loaders/formats/pprof/pruning.h"

#include "model/base/regex.h"

static struct regex *compile(const struct pprof_message *message, enum pprof_profile_field field)
{
    struct span text = pprof_string(message, message->file, pprof_number(message, field));
    if (!text.size)
        return NULL;
    char *expression = span_copy(text);
    struct error error = {0};
    struct regex *regex = regex_compile_whole(expression, &error);
    struct cursor at = pprof_body(message, field, 0);
    if (!regex)
        cursor_fail(&at, "invalid drop_frames or keep_frames pattern: %s", error.message);
    free(expression);
    return regex;
}

/* pprof matches a name without its arguments. */
static struct span bare_name(struct span name)
{
    span_take_prefix(&name, SPAN("."));
    for (struct span rest = name; rest.size;) {
        if (span_take_prefix(&rest, SPAN("(anonymous namespace)")) ||
            span_take_prefix(&rest, SPAN("operator()")))
            continue;
        if (rest.data[0] == '(')
            return span_between(name.data, rest.data);
        rest = span_skip(rest, 1);
    }
    return name;
}

bool *pprof_dropped_frames(const struct pprof_message *message, const struct symbols *symbols)
{
    struct regex *drop = compile(message, PPROF_PROFILE_DROP_FRAMES);
    if (!drop)
        return NULL;
    struct regex *keep = compile(message, PPROF_PROFILE_KEEP_FRAMES);
    struct matcher *matcher = matcher_new();
    bool *dropped = xcalloc(symbols_frame_count(symbols), sizeof *dropped);
    for (frame_id frame = 1; frame < symbols_frame_count(symbols) && cursor_ok(&message->file);
         frame++) {
        struct span name = bare_name(frame_name(symbols, frame));
        dropped[frame] =
            regex_matches(drop, matcher, name) && !(keep && regex_matches(keep, matcher, name));
        matcher_ok(matcher, message->file.error);
    }
    matcher_free(matcher);
    regex_free(keep);
    regex_free(drop);
    return dropped;
}

size_t pprof_pruned_count(const bool *dropped, const frame_id *leaf_first, size_t depth)
{
    while (depth && dropped[leaf_first[depth - 1]])
        depth--;
    while (depth && !dropped[leaf_first[depth - 1]])
        depth--;
    return depth;
}
