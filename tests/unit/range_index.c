#include "loaders/symbols/range_index.h"
#include "tests/unit/support.h"

TEST(the_innermost_range_is_found_in_any_order_of_arrival)
{
    struct range_index index = {0};
    range_index_add(&index, 7, 8, 4);
    range_index_add(&index, 2, 4, 2);
    range_index_add(&index, 1, 9, 0);
    range_index_add(&index, 2, 4, 3);
    range_index_add(&index, 2, 6, 1);
    range_index_add(&index, 5, 5, 6);
    range_index_add(&index, 10, 11, 5);
    range_index_seal(&index);
    const uint32_t expected[] = {NO_RANGE, 0, 3, 3, 1, 1, 0, 4, 0, NO_RANGE, 5, NO_RANGE};
    for (size_t address = 0; address < ARRAY_LEN(expected); address++)
        ck_assert_uint_eq(range_index_find(&index, address), expected[address]);
    range_index_free(&index);
}

TEST(an_empty_index_holds_no_address)
{
    struct range_index index = {0};
    range_index_seal(&index);
    ck_assert_uint_eq(range_index_find(&index, 0), NO_RANGE);
}
