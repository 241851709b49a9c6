#include "tui/table/shorten.h"

#include "model/base/memory.h"
#include "model/base/text.h"
#include "tui/table/prune.h"

enum { LEAST_WIDTH_WITH_TAIL = 12, WIDEST_DIFFERENCE = 20 };

static bool fits(struct span name, enum pruning pruning, size_t width, const char *ellipsis,
                 struct buffer *text)
{
    prune_name(text, name, pruning, ellipsis);
    return text_width(buffer_span(text)) <= width;
}

static void cut_middle(struct buffer *text, size_t width, const char *ellipsis)
{
    size_t mark = text_width(span_of(ellipsis)),
           tail = width < LEAST_WIDTH_WITH_TAIL ? 0 : width / 3;
    struct buffer cut = {0};
    bool has_mark = width > 2 * mark + tail;
    buffer_add(&cut, text_head(buffer_span(text), has_mark ? width - mark - tail : width));
    if (has_mark) {
        buffer_add_text(&cut, ellipsis);
        buffer_add(&cut, text_tail(buffer_span(text), tail));
    }
    buffer_free(text);
    *text = cut;
}

/* Returns the pruning that it took, from `mildest` on. */
static enum pruning fit(struct short_name *name, enum pruning mildest, const char *ellipsis)
{
    for (enum pruning pruning = mildest; pruning < PRUNING_COUNT; pruning++)
        if (fits(name->whole, pruning, name->width, ellipsis, &name->text))
            return pruning;
    cut_middle(&name->text, name->width, ellipsis);
    return PRUNING_COUNT;
}

bool name_fits_readably(struct span name, size_t width, const char *ellipsis)
{
    struct buffer text = {0};
    bool does_fit = text_width(name) <= width || fits(name, PRUNE_BRACKETS, width, ellipsis, &text);
    buffer_free(&text);
    return does_fit;
}

/* Of the names that now read like this one, the one that was most like it; or NULL. */
static const struct short_name *find_lookalike(const struct short_name *names, size_t count,
                                               const struct short_name *name)
{
    const struct short_name *closest = NULL;
    for (const struct short_name *other = names; other < names + count; other++)
        if (span_equal(buffer_span(&other->text), buffer_span(&name->text)) &&
            !span_equal(other->whole, name->whole) &&
            (!closest || span_common_prefix(other->whole, name->whole) >
                             span_common_prefix(closest->whole, name->whole)))
            closest = other;
    return closest;
}

/* The word in which the name first departs from the other, or what follows it if it has none there.
 */
static struct span first_difference(struct span name, struct span other)
{
    size_t start = span_common_prefix(name, other), end = start;
    while (start && is_name_character(name.data[start - 1]) &&
           ((end < name.size && is_name_character(name.data[end])) ||
            (end < other.size && is_name_character(other.data[end]))))
        start--;
    while (end < name.size &&
           (end == start || is_name_character(name.data[end]) || name.data[end] == ':'))
        end++;
    struct span word = span_first(span_skip(name, start), end - start);
    const char *scope_end = span_find_last(word, ':');
    return scope_end && scope_end + 1 < span_end(word) ? span_between(scope_end + 1, span_end(word))
                                                       : word;
}

static struct buffer disambiguate(const struct short_name *name, struct span other,
                                  enum pruning common, const char *ellipsis)
{
    struct short_name apart = {name->whole, name->width};
    struct buffer rival = {0};
    bool differs = false;
    for (enum pruning pruning = common; pruning-- > PRUNE_NOTHING && !differs;) {
        prune_name(&rival, other, pruning, ellipsis);
        differs = fits(name->whole, pruning, name->width, ellipsis, &apart.text) &&
                  !span_equal(buffer_span(&apart.text), buffer_span(&rival));
    }
    buffer_free(&rival);
    if (differs)
        return apart.text;
    struct span word =
        text_head(first_difference(name->whole, other), MIN(name->width / 2, WIDEST_DIFFERENCE));
    size_t added = 1 + text_width(span_of(ellipsis)) + text_width(word);
    bool has_room = word.size && added < name->width;
    apart.width -= has_room ? added : 0;
    fit(&apart, common, ellipsis);
    if (has_room)
        buffer_printf(&apart.text, " %s%.*s", ellipsis, (int)word.size, word.data);
    return apart.text;
}

void shorten_names(struct short_name *names, size_t count, const char *ellipsis)
{
    enum pruning common = PRUNE_NOTHING;
    for (size_t i = 0; i < count; i++)
        common = MIN(fit(&names[i], common, ellipsis), PRUNE_BRACKETS);
    for (size_t i = 0; i < count && common != PRUNE_NOTHING; i++)
        fit(&names[i], common, ellipsis);

    struct buffer *apart = xcalloc(count, sizeof *apart);
    for (size_t i = 0; i < count && common != PRUNE_NOTHING; i++) {
        const struct short_name *other = find_lookalike(names, count, &names[i]);
        if (other)
            apart[i] = disambiguate(&names[i], other->whole, common, ellipsis);
    }
    for (size_t i = 0; i < count; i++) {
        if (!apart[i].data)
            continue;
        buffer_free(&names[i].text);
        names[i].text = apart[i];
    }
    free(apart);
}

void shorten_name(struct buffer *out, struct span name, size_t width, const char *ellipsis)
{
    struct short_name alone = {name, width};
    fit(&alone, PRUNE_NOTHING, ellipsis);
    buffer_add(out, buffer_span(&alone.text));
    buffer_free(&alone.text);
}
