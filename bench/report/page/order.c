/* The order of the page's instances: those that went wrong, and then from the hardest. */
#include <math.h>

#include "bench/report/page/sections.h"
#include "bench/report/plots/sample.h"
#include "support/array.h"

typedef enum {
    TROUBLE_WRONG,
    TROUBLE_DISPUTE,
    TROUBLE_CRASH,
    TROUBLE_CHECKER, /* no solver's fault */
    TROUBLE_NONE,
} trouble;

/* The worst that the validator found. */
static trouble trouble_with(const summary *s, size_t instance)
{
    const experiment *e = s->experiment;
    trouble worst =
        standing_of_answers(e, instance) == ANSWERS_DISPUTED ? TROUBLE_DISPUTE : TROUBLE_NONE;
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        const trial_remark remark = remark_on(s, instance, solver);
        if (experiment_trial(e, instance, solver)->outcome == RUN_WRONG)
            return TROUBLE_WRONG;
        const trouble own = remark == REMARK_DISPUTED         ? TROUBLE_DISPUTE
                            : remark == REMARK_AT_FAULT       ? TROUBLE_CRASH
                            : remark == REMARK_CHECKER_FAILED ? TROUBLE_CHECKER
                                                              : TROUBLE_NONE;
        worst = HDX_MIN(worst, own);
    }
    return worst;
}

/* The least come first. */
typedef struct {
    size_t instance;
    double major, minor;
} precedence;

static int by_precedence(const void *a, const void *b)
{
    const precedence *x = a, *y = b;
    if (x->major != y->major)
        return x->major < y->major ? -1 : 1;
    if (x->minor != y->minor)
        return x->minor < y->minor ? -1 : 1;
    return (x->instance > y->instance) - (x->instance < y->instance);
}

static precedence by_hardness(const summary *s, size_t instance)
{
    precedence ease = {.instance = instance};
    size_t finished = 0;
    for (size_t solver = 0; solver < s->experiment->solver_count; solver++) {
        const trial *t = experiment_trial(s->experiment, instance, solver);
        if (trial_finished(t)) {
            ease.minor -= log(plotted_seconds(s, instance, solver));
            finished++;
        } else if (trial_started(t) && !outcome_is_fault(s->experiment, t->outcome)) {
            ease.major--;
        }
    }
    ease.minor = finished ? ease.minor / (double)finished : INFINITY;
    return ease;
}

static void link_faults(page *pg)
{
    const experiment *e = pg->summary->experiment;
    for (size_t i = e->fault_count; i-- > 0;) {
        size_t *first = &pg->first_fault[e->faults[i].instance];
        pg->next_fault[i] = *first;
        *first = i + 1;
    }
}

bool order_instances(page *pg, hdx_error *error)
{
    const experiment *e = pg->summary->experiment;
    const size_t count = e->instance_count;
    precedence *all = calloc(count + 1, sizeof *all);
    pg->order = calloc(count + 1, sizeof *pg->order);
    pg->first_fault = calloc(count + 1, sizeof *pg->first_fault);
    pg->next_fault = calloc(e->fault_count + 1, sizeof *pg->next_fault);
    if (!all || !pg->order || !pg->first_fault || !pg->next_fault) {
        free(all);
        return HDX_FAIL_MEMORY(error);
    }
    link_faults(pg);
    for (size_t i = 0; i < count; i++) {
        const trouble found = trouble_with(pg->summary, i);
        all[i] = (precedence){i, found, experiment_facts(e, i).size};
        pg->faulty += found < TROUBLE_CHECKER;
        pg->unchecked += found == TROUBLE_CHECKER;
    }
    qsort(all, count, sizeof *all, by_precedence);
    pg->leading = HDX_MIN(pg->faulty + pg->unchecked, MOST_LEADING_FAULTS);
    for (size_t i = pg->leading; i < count; i++)
        all[i] = by_hardness(pg->summary, all[i].instance);
    qsort(all + pg->leading, count - pg->leading, sizeof *all, by_precedence);
    for (size_t i = 0; i < count; i++)
        pg->order[i] = all[i].instance;
    free(all);
    return true;
}
