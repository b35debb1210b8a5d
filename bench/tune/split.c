/* Setting instances aside for the test. Of equal instances only one is used: a copy on the other
 * side would not be unseen, and a copy on the same side would pass for more evidence. */
#include "bench/records/digests.h"
#include "bench/tune/tuning.h"
#include "support/array.h"
#include "support/error.h"

/* In the order of their digests, so that the order of the files does not matter. The last of equal
 * ones is kept, which is the test set's if that has one. */
static size_t list_distinct(const digest_entry *sorted, size_t count, uint32_t *distinct)
{
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (i + 1 == count || digest_order(sorted[i].digest, sorted[i + 1].digest) != 0)
            distinct[kept++] = (uint32_t)sorted[i].instance;
    return kept;
}

static void shuffle(uint32_t *items, size_t count, random_source *source)
{
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t other = random_below(source, i + 1), moved = items[i];
        items[i] = items[other];
        items[other] = moved;
    }
}

bool tuning_split(tuning *t, hdx_error *error)
{
    const size_t all = t->base->instance_count, given = t->request.first_given_for_test;
    t->training = calloc(all, sizeof *t->training);
    t->test = calloc(all, sizeof *t->test);
    if (!t->training || !t->test)
        return HDX_FAIL_MEMORY(error);
    digest_entry *sorted = sorted_digests(t->base, error);
    if (!sorted)
        return false;
    const size_t count = list_distinct(sorted, all, t->training);
    free(sorted);
    t->copies = all - count;
    shuffle(t->training, count, t->random);

    const size_t share = (size_t)(t->request.test_share * (double)count + 1e-9);
    for (size_t i = 0; i < count; i++) {
        const uint32_t instance = t->training[i];
        if (given == SIZE_MAX ? i < HDX_MAX(share, 1) : instance >= given)
            t->test[t->test_count++] = instance;
        else
            t->training[t->training_count++] = instance;
    }
    if (count == 1 && given == SIZE_MAX)
        t->training_count = 1;
    return t->training_count > 0 ||
           HDX_FAIL(error, "every %s is in the test set too, so none is left for the search",
                    t->base->problem->type->noun);
}
