#include "tests/unit/support.h"

enum { OWNERS = 6, KEYS = 40, BURSTS = 60 };

TEST(notes_merge_by_owner_and_key_however_they_are_interleaved)
{
    for (uint64_t seed = 0; seed < 50; seed++) {
        uint64_t state = seed;
        int64_t largest[OWNERS][KEYS] = {{0}};
        size_t distinct = 0;
        struct details details = {0};
        for (int burst = 0; burst < BURSTS; burst++) {
            uint32_t owner = random_below(&state, OWNERS);
            for (uint32_t left = random_below(&state, KEYS); left; left--) {
                struct detail note = {.owner = OWNERS, .rule = DETAIL_MAX};
                note.key = random_below(&state, KEYS);
                note.number = 1 + random_below(&state, 1000);
                distinct += !largest[owner][note.key];
                largest[owner][note.key] = MAX(largest[owner][note.key], note.number);
                details_add(&details, owner, &note);
            }
        }
        details_seal(&details);
        size_t right = 0;
        for (uint32_t owner = 0; owner < OWNERS; owner++) {
            struct detail_range notes = details_of(&details, owner);
            for (size_t i = 0; i < notes.count; i++)
                right += notes.items[i].number == largest[owner][notes.items[i].key];
        }
        ck_assert_uint_eq(details.list.count, distinct);
        ck_assert_uint_eq(right, distinct);
        details_free(&details);
    }
}
