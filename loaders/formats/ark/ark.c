/* ArkCompiler's PGO profile: one counter a method, in a binary file or one of three texts. */
#include "loaders/formats/ark/forms.h"

/* The report precedes the list, because it too holds the line by which a list is known. */
static const struct ark_form *const forms[] = {&ark_binary, &ark_dump_report, &ark_dump_list,
                                               &ark_headerless};

void ark_set_version(struct load *load, unsigned version, const char *variant)
{
    enum { FIRST_TO_COUNT_FEEDBACK = 12 };
    builder_origin(load->builder)->counted =
        version < FIRST_TO_COUNT_FEEDBACK ? "interpreted calls" : "type feedback updates";
    load_set_version(load, "0.0.0.%u%s%s", version, variant ? ", " : "", variant ? variant : "");
    if (version > ARK_NEWEST_VERSION)
        load_warn(load, "version 0.0.0.%u is newer than ncprof knows, and was read as 0.0.0.%d",
                  version, ARK_NEWEST_VERSION);
}

/* The first form that bids, else the last, which has no signature to go by. */
static const struct ark_form *form_of(struct head head)
{
    size_t index = 0;
    while (index + 1 < ARRAY_LEN(forms) && forms[index]->bid(head) == BID_NO)
        index++;
    return forms[index];
}

static enum bid bid(const struct head *head)
{
    return form_of(*head)->bid(*head);
}

static bool is_heading(struct span line)
{
    for (size_t i = 0; i < ARRAY_LEN(forms); i++)
        if (forms[i]->is_heading && forms[i]->is_heading(span_trim(line)))
            return true;
    return false;
}

static bool load_ark(struct load *load)
{
    struct ark_tree tree = ark_tree_new(load->builder);
    builder_origin(load->builder)->counted = "interpreted calls";
    bool loaded = form_of(load_head(load))->load(load, &tree);
    ark_tree_finish(&tree);
    return loaded;
}

const struct loader loader_ark = {
    .name = "ark",
    .summary = "ArkCompiler PGO profile (.ap, .aprof) or its profdump text",
    .bid = bid,
    .is_heading = is_heading,
    .load = load_ark,
};
