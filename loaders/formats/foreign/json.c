/* JSON that holds no profile that ncprof reads. */
#include "loaders/formats/foreign/advice.h"
#include "loaders/json/detect.h"

#define GECKO_ADVICE "open it in the Firefox Profiler, and download it from there"

static const struct foreign_json {
    const char *path, *name;
    const char *advice; /* optional */
} formats[] = {
    {"dhatFileVersion", "a DHAT profile",
     "no converter is known; open it in Valgrind's dh_view.html, or record with heaptrack"},
    {"missed_samples", "a stackprof profile", STACKPROF_ADVICE},
    {"root_frame", "pyinstrument's JSON report",
     "no converter is known; record with 'pyinstrument -r speedscope -o FILE' instead"},
    {"frame_records", "a pyinstrument session",
     "open it with 'pyinstrument --load FILE -r speedscope | ncprof'"},
    {"code.#.type", "a V8 tick log, as JSON", TICK_LOG_ADVICE},
    {"cost_centres", "GHC's time profile, as JSON", GHC_ADVICE},
    {"snapshot.meta", "a V8 heap snapshot, which holds objects and not call stacks"},
    {"threads.#.samples.schema", "a raw Gecko profile", GECKO_ADVICE},
    {"profile.threads.#.samples.schema", "a raw Gecko profile", GECKO_ADVICE},
};

static const struct foreign_json *recognise(const struct head *head)
{
    for (size_t i = 0; i < ARRAY_LEN(formats); i++)
        if (json_head_has(head, formats[i].path))
            return &formats[i];
    return NULL;
}

/* Of a longer input, the keys that decide may be yet to come. */
static enum bid bid(const struct head *head)
{
    bool is_all_seen = head->bytes.size < HEAD_BYTES;
    return recognise(head) || (is_all_seen && json_head_is_json(head)) ? BID_LIKELY : BID_NO;
}

static bool search(struct input *input)
{
    struct head head = {span_first(input_peek(input, HEAD_BYTES), HEAD_BYTES)};
    return json_head_is_json(&head);
}

static bool refuse(struct load *load)
{
    struct head head = load_head(load);
    const struct foreign_json *format = recognise(&head);
    if (format && format->advice)
        return foreign_refuse(&load->error, format->name, format->advice);
    if (format)
        return error_set(&load->error, "this is %s: ncprof does not read it", format->name);
    return error_set(
        &load->error,
        "this is JSON, but it is damaged or not in a format that ncprof knows: see --list-loaders");
}

const struct loader loader_foreign_json = {
    .name = "foreign-json", .bid = bid, .search = search, .load = refuse};
