/* Random samples, held both by ncprof and by the reference, and random things done to both. */
#pragma once

#include "tests/unit/reference.h"
#include "tests/unit/support.h"

enum { TRIAL_ROUNDS = 400 };

/* The reference has the second of these metrics. */
enum { TRIAL_OTHER, TRIAL_WEIGHT };

struct trial {
    uint64_t round, seed;
    struct plain_samples stacks;
    struct profile *profile;
};

/* Odd rounds are diffs. The last two functions share a name, and all have sites. */
struct trial trial_new(uint64_t round);

/* Each replaces the profile. */
void trial_select(struct trial *trial, enum grouping grouping);
void trial_filter(struct trial *trial, bool dedup);
void trial_zoom(struct trial *trial);

/* The reference's letter for a frame. */
char trial_letter(const struct trial *trial, frame_id frame);
