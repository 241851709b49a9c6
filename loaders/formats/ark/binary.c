#include "loaders/formats/ark/binary.h"

/* The magic, and the three zeros of the version 0.0.0.N. Bytecode has the same magic. */
#define SIGNATURE SPAN("PANDA\0\0\0\0\0\0")

/* Version 1 has two layouts. The sectioned one starts with two sections, the first at byte 40. */
#define SECTIONED_START SPAN("\x02\0\0\0\x28\0\0\0")

struct ark_method ark_read_method_start(struct cursor *cursor)
{
    struct ark_method method = {.has_name = true};
    method.id = cursor_u32(cursor);
    method.count = cursor_u32(cursor);
    unsigned mode = cursor_u8(cursor);
    method.mode = ark_mode_numbered(mode);
    if (method.mode == ARK_MODE_UNKNOWN)
        cursor_fail(cursor, "expected a method's mode to be 0 or 1, found %u", mode);
    return method;
}

void ark_recover_from_fault(struct ark_file *file)
{
    if (error_is_set(&file->fault))
        load_incomplete(file->load, file->fault.position, "%s", file->fault.message);
    file->fault.message[0] = '\0';
}

static enum bid bid(struct head head)
{
    return span_take_prefix(&head.bytes, SIGNATURE) && head.bytes.size && head.bytes.data[0]
               ? BID_MAGIC
               : BID_NO;
}

static bool load_binary(struct load *load, struct ark_tree *tree)
{
    struct ark_file file = {.load = load, .tree = tree};
    file.cursor = cursor_over(input_peek_all(load->input), &file.fault);
    cursor_bytes(&file.cursor, SIGNATURE.size);
    file.version = cursor_u8(&file.cursor);
    bool is_flat = file.version == 1 && !span_starts_with(file.cursor.rest, SECTIONED_START);
    ark_set_version(load, file.version, is_flat ? "flat" : file.version == 1 ? "sectioned" : NULL);

    bool has_header = is_flat ? ark_read_flat(&file) : ark_read_sectioned(&file);
    if (!has_header)
        return error_at(
            &load->error, file.fault.position,
            "cannot read this as an ArkCompiler profile of version 0.0.0.%u%s: %s", file.version,
            file.version > ARK_NEWEST_VERSION ? ", which is newer than ncprof knows" : "",
            file.fault.message);
    ark_recover_from_fault(&file);
    return true;
}

const struct ark_form ark_binary = {bid, load_binary};
