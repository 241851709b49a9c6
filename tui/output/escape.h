/* Text from a profile as text in other formats. Invalid bytes never get through. */
#pragma once

#include "model/base/buffer.h"

/* A JSON string, with its quotes. */
void escape_json(struct buffer *out, struct span text);

/* A CSV field that no spreadsheet takes for a formula. */
void escape_csv(struct buffer *out, struct span text);

/* Text or an attribute's value in XML, from text that is already safe to show. */
void escape_xml(struct buffer *out, struct span safe);

/* A code span for a cell of a Markdown table, from text that is already safe to show. Nothing in it
 * becomes a link, a mention or markup. */
void escape_markdown(struct buffer *out, struct span safe);
