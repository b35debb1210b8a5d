#include "tests/support/simulated_gate.h"

#include "bench/gate/pair.h"
#include "bench/gate/steps.h"

typedef struct {
    gate gate; /* first, so that its address is the whole's */
    const simulation *plan;
    size_t pairs;
} simulated_gate;

double gate_time_left(const gate *g)
{
    return g->settings.seconds - (double)((const simulated_gate *)g)->pairs;
}

bool pair_run(gate *g, run_purpose purpose, const gate_block *block, double seconds,
              pair_outcome *outcome, hdx_error *error)
{
    (void)purpose, (void)seconds, (void)error;
    simulated_gate *self = (simulated_gate *)g;
    self->pairs++;
    *outcome =
        (pair_outcome){PAIR_TIMED, .times = self->plan->draw(self->plan->data, block->first)};
    return true;
}

simulated_trial simulate_gate(const simulation *plan, random_source *random)
{
    simulated_gate self = {.plan = plan};
    gate *g = &self.gate;
    g->settings.rule = sequential_usual_rule(plan->threshold);
    g->settings.watched_pairs = GATE_WATCHED_PAIRS;
    g->settings.watched_seconds = GATE_WATCHED_SHARE * (double)plan->most_pairs;
    g->settings.seconds = (double)plan->most_pairs;
    g->random = random;
    g->block_count = plan->block_count;
    g->blocks = calloc(g->block_count, sizeof *g->blocks);
    if (!g->blocks)
        abort();
    for (size_t i = 0; i < g->block_count; i++) {
        g->blocks[i] = block_of_instance(i);
        g->blocks[i].times = plan->draw(plan->data, i);
        totals_add_pair(&g->blocks[i].totals, &g->blocks[i].times);
    }
    hdx_error error;
    if (!decide_by_time(g, g->settings.rule, &error))
        abort();
    free(g->blocks);
    findings_free(&g->found);
    return (simulated_trial){g->verdict, self.pairs};
}
