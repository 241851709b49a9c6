#include "loaders/formats/hhvm/guesses.h"

/* A wrong guess fails within a few records. These limits stop the search in a damaged file. */
enum { MOST_RECORDS_BACK = 8, MOST_ATTEMPTS = 1024 };

bool hhvm_guess(struct hhvm_guesses *guesses, bool likely)
{
    if (guesses->used == guesses->list.count)
        array_push(&guesses->list, (struct hhvm_guess){guesses->checkpoint, .answer = likely});
    return guesses->list.items[guesses->used++].answer;
}

bool hhvm_guesses_note_failure(struct hhvm_guesses *guesses)
{
    bool is_furthest = !guesses->attempts || guesses->checkpoint.record > guesses->furthest_record;
    if (is_furthest) {
        guesses->furthest_record = guesses->checkpoint.record;
        guesses->attempts = 0;
    }
    guesses->attempts++;
    return is_furthest;
}

const struct hhvm_checkpoint *hhvm_guesses_backtrack(struct hhvm_guesses *guesses)
{
    guesses->list.count = guesses->used;
    while (guesses->list.count && array_last(&guesses->list).reversed)
        guesses->list.count--;
    if (!guesses->list.count || guesses->attempts > MOST_ATTEMPTS)
        return NULL;
    struct hhvm_guess *guess = &array_last(&guesses->list);
    if (guess->checkpoint.record + MOST_RECORDS_BACK < guesses->furthest_record)
        return NULL;
    guess->answer = !guess->answer;
    guess->reversed = true;
    guesses->used = guess->checkpoint.guesses;
    return &guess->checkpoint;
}
