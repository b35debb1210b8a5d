/* A gate's runs as an ordinary results file. Each pair that an instance was in is one of its
 * rounds, so the number of rounds is known only at the end. */
#include "bench/gate/gate.h"
#include "support/array.h"

static size_t batch_of(const gate *g)
{
    size_t most = g->whole.totals.pairs > 0 ? g->whole.count : 1;
    for (const gate_block *block = g->blocks; block < g->blocks + g->block_count; block++)
        most = HDX_MAX(most, block->count * block->repeats);
    return HDX_MIN(most, g->batch);
}

static bool add_side(const gate *g, side_id id, experiment *e, code_list *code, hdx_error *error)
{
    const gate_side *s = &g->sides[id];
    const bool plugin = s->kind == KIND_PLUGIN;
    const char *name = side_name(id), *path = s->path;
    const char *spec = plugin ? s->spec : s->list.items[ROLE_SOLVE].text;
    const solver_record solver = {.name = name,
                                  .spec = spec,
                                  .external = !plugin,
                                  .batch = plugin ? 0 : (uint32_t)batch_of(g),
                                  .promise = s->promise};
    return experiment_add_solver(e, &solver, error) &&
           (plugin ? code_add_built(code, name, &path, 1, error)
                   : code_add_command(code, name, spec, error));
}

static bool add_sides(const gate *g, const char *command, experiment *e, hdx_error *error)
{
    provenance session = {0};
    const bool ok = provenance_capture(&session, command, 1, error) &&
                    add_side(g, SIDE_OLD, e, &session.code, error) &&
                    add_side(g, SIDE_NEW, e, &session.code, error) &&
                    experiment_add_session(e, &session, error);
    provenance_free(&session);
    return ok;
}

static bool add_records(const gate *g, experiment *e, hdx_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < g->work->count; i++) {
        const uint32_t *rounds = g->instances[i].rounds;
        e->settings.rounds =
            HDX_MAX(e->settings.rounds, HDX_MAX(rounds[SIDE_OLD], rounds[SIDE_NEW]));
        ok = experiment_offer_instance(e, g->work->items[i].data, error) &&
             evidence_merge(&e->evidence[i], &g->work->items[i].known, error);
    }
    for (size_t i = 0; ok && i < g->run_count; i++) {
        const run_record run = run_store_at(&g->runs, i);
        ok = experiment_add_run(e, &run, error);
    }
    for (size_t i = 0; ok && i < g->fault_count; i++)
        ok = experiment_add_fault(e, &g->faults[i], error);
    return ok;
}

bool gate_save(const gate *g, recorder *output, const char *command, hdx_error *error)
{
    experiment e = {.settings = settings_default(), .shard = WHOLE_EXPERIMENT};
    e.settings.seed = g->settings.seed;
    e.settings.limits = g->settings.limits;
    e.settings.rounds = 1;
    e.settings.warmup = 0;
    const bool ok = experiment_set_problem(&e, g->work->problem, error) &&
                    add_sides(g, command, &e, error) && add_records(g, &e, error) &&
                    recorder_begin(output, &e, error) && recorder_finish(output, error);
    experiment_free(&e);
    return ok;
}
