/* What follows from the JVM's name for a class, such as "com/shop/Cart$Item" or "[B". */
#pragma once

#include "model/base/buffer.h"

/* Appends the name as Java writes it: "com.shop.Cart$Item" or "byte[]". A hidden class loses the
 * numbers that differ between runs. */
void jfr_add_class_name(struct buffer *out, struct span name);

/* Appends the file that Java's conventions give the class: "com/shop/Cart.java". A class that was
 * generated at run time has none. */
void jfr_add_source_file(struct buffer *out, struct span name);
