/* A closure's class has one more field than other classes, and the file does not say which classes
 * are closures. So the reader guesses, and when a later check fails, goes back to reverse a guess.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "model/base/memory.h"

enum hhvm_part { HHVM_FUNCTIONS, HHVM_TRANSLATIONS, HHVM_TARGETS, HHVM_END };

/* How far the reader had come at the start of a record. */
struct hhvm_checkpoint {
    uint64_t offset, record;
    enum hhvm_part part;
    size_t guesses, objects, named_classes, translations, targets, description_bytes;
};

struct hhvm_guess {
    struct hhvm_checkpoint checkpoint;
    bool answer, reversed;
};

/* All zeros is a fresh start. */
struct hhvm_guesses {
    ARRAY(struct hhvm_guess) list;
    size_t used; /* those after it were made in an earlier attempt, and are replayed */
    struct hhvm_checkpoint checkpoint; /* of the record being read */
    uint64_t furthest_record;
    unsigned attempts; /* since `furthest_record` last advanced */
};

/* Answers `likely`, unless an earlier attempt has settled on something for this guess. */
bool hhvm_guess(struct hhvm_guesses *guesses, bool likely);

/* Notes that the record being read has failed, and says whether no attempt got as far. */
bool hhvm_guesses_note_failure(struct hhvm_guesses *guesses);

/* Reverses the latest guess that can be, and gives the place to go on from; NULL to give up. */
const struct hhvm_checkpoint *hhvm_guesses_backtrack(struct hhvm_guesses *guesses);
