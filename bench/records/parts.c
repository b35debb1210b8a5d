/* An experiment that is made in parts: resumed, sharded or extended. */
#include <inttypes.h>
#include <string.h>

#include "bench/records/digests.h"
#include "support/array.h"
#include "support/error.h"

static bool same_integer(const char *what, uint64_t a, uint64_t b, hdx_error *why)
{
    return a == b || HDX_FAIL(why, "%s is %" PRIu64 ", not %" PRIu64, what, a, b);
}

static bool same_real(const char *what, double a, double b, const char *unit, hdx_error *why)
{
    return a == b || HDX_FAIL(why, "%s is %.15g%s, not %.15g%s", what, a, unit, b, unit);
}

bool settings_same(const experiment_settings *a, const experiment_settings *b, hdx_error *why)
{
    const double mebibyte = 1 << 20;
    return same_integer("the seed", a->seed, b->seed, why) &&
           same_integer("the number of rounds", a->rounds, b->rounds, why) &&
           same_integer("the warm-up", a->warmup, b->warmup, why) &&
           (a->by_cpu_time == b->by_cpu_time || HDX_FAIL(why, "the clock is another")) &&
           same_real("the time limit", a->limits.seconds, b->limits.seconds, " s", why) &&
           same_real("the memory limit", (double)a->limits.bytes / mebibyte,
                     (double)b->limits.bytes / mebibyte, " MiB", why) &&
           same_real("the limit on expansions", (double)a->limits.expansions,
                     (double)b->limits.expansions, "", why) &&
           same_real("the least effect", 100 * a->least_effect, 100 * b->least_effect, "%", why);
}

static bool same_solver(size_t index, const solver_record *a, const solver_record *b,
                        hdx_error *why)
{
    if (strcmp(a->name, b->name) != 0)
        return HDX_FAIL(why, "solver %zu is '%s', not '%s'", index + 1, a->name, b->name);
    if (strcmp(a->spec, b->spec) != 0 || a->external != b->external)
        return HDX_FAIL(why, "'%s' is the %s '%s', not the %s '%s'", a->name,
                        a->external ? "command" : "solver", a->spec,
                        b->external ? "command" : "solver", b->spec);
    return same_integer("the number of puzzles to a process", a->batch, b->batch, why) &&
           same_integer("the extension that added a solver", a->extension, b->extension, why) &&
           (a->randomised == b->randomised ||
            HDX_FAIL(why, "'%s' is %sdeclared randomised", a->name, a->randomised ? "" : "not ")) &&
           same_real("the factor promised", a->promise, b->promise, "", why);
}

bool experiment_same(const experiment *a, const experiment *b, hdx_error *why)
{
    if (!problem_same(a->problem, b->problem, why) ||
        !settings_same(&a->settings, &b->settings, why) ||
        !same_integer("the number of solvers", a->solver_count, b->solver_count, why))
        return false;
    for (size_t i = 0; i < a->solver_count; i++)
        if (!same_solver(i, &a->solvers[i], &b->solvers[i], why))
            return false;
    return same_integer(a->problem->description ? "the number of instances"
                                                : "the number of puzzles",
                        a->set_size, b->set_size, why) &&
           same_integer("the number of puzzles left out", a->left_out, b->left_out, why) &&
           (digest_order(a->set_digest, b->set_digest) == 0 ||
            HDX_FAIL(why, "the %ss differ", a->problem->type->noun));
}

const code_list *experiment_code(const experiment *e, const char *solver)
{
    static const code_list none;
    for (size_t i = e->session_count; i-- > 0;)
        if (code_covers(&e->sessions[i].code, solver))
            return &e->sessions[i].code;
    return &none;
}

bool experiment_same_code(const experiment *earlier, const experiment *later, hdx_error *why)
{
    for (size_t i = 0; i < later->solver_count; i++) {
        const char *name = later->solvers[i].name;
        if (!code_same(experiment_code(earlier, name), experiment_code(later, name), name, why))
            return false;
    }
    return true;
}

bool experiment_has_one_build(const experiment *e, hdx_error *why)
{
    for (size_t i = 0; i < e->solver_count; i++) {
        const char *name = e->solvers[i].name;
        const code_list *last = experiment_code(e, name);
        for (size_t session = 0; session < e->session_count; session++)
            if (!code_same(&e->sessions[session].code, last, name, why))
                return false;
    }
    return true;
}

const char *experiment_plugin(const experiment *e, size_t index)
{
    const char *found[EXPERIMENT_MAX_SOLVERS];
    size_t count = 0;
    for (size_t solver = 0; solver < e->solver_count; solver++) {
        const code_list *code = experiment_code(e, e->solvers[solver].name);
        for (size_t i = 0; i < code->count && count < HDX_COUNT_OF(found); i++) {
            const code_file *file = &code->files[i];
            bool is_new =
                file->kind == CODE_PLUGIN && strcmp(file->solver, e->solvers[solver].name) == 0;
            for (size_t known = 0; is_new && known < count; known++)
                is_new = strcmp(found[known], file->path) != 0;
            if (is_new)
                found[count++] = file->path;
        }
    }
    return index < count ? found[index] : NULL;
}

static double drift(const extension_record *control)
{
    return isnan(control->low) ? (double)INFINITY : fmax(1 / control->low, control->high);
}

bool experiment_note_control(experiment *e, size_t extension, const extension_record *control,
                             hdx_error *error)
{
    if (extension > e->extension_count)
        return HDX_FAIL(error, "there is no extension %zu", extension);
    extension_record *kept = &e->extensions[extension - 1];
    if (extension > e->controls_noted ||
        (kept->comparable != control->comparable ? kept->comparable : drift(control) > drift(kept)))
        *kept = *control;
    e->controls_noted = HDX_MAX(e->controls_noted, extension);
    return true;
}

static bool copy_instance(experiment *e, const experiment *from, size_t instance, hdx_error *error)
{
    instance_buffer buffer;
    return experiment_add_instance(e, experiment_instance(from, instance, &buffer), error) &&
           evidence_merge(&e->evidence[e->instance_count - 1], &from->evidence[instance], error);
}

/* `e` is the same shard as `from`, or the whole. */
static uint32_t place_in(const experiment *e, const experiment *from, uint32_t instance)
{
    return e->shard.count == 1 ? (uint32_t)experiment_position(from, instance) : instance;
}

static bool copy_records(experiment *e, const experiment *from, hdx_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < from->session_count; i++)
        ok = experiment_add_session(e, &from->sessions[i], error);
    /* A shard without instances has nothing to say of the machine. */
    for (size_t i = 0; ok && from->instance_count > 0 && i < from->extension_count; i++)
        ok = experiment_note_control(e, i + 1, &from->extensions[i], error);
    for (size_t i = 0; ok && i < from->run_count; i++) {
        run_record run = experiment_run(from, i);
        run.instance = place_in(e, from, run.instance);
        ok = experiment_add_run(e, &run, error);
    }
    for (size_t i = 0; ok && i < from->fault_count; i++) {
        fault_record fault = from->faults[i];
        fault.instance = place_in(e, from, fault.instance);
        ok = experiment_add_fault(e, &fault, error);
    }
    return ok;
}

bool experiment_inherit(experiment *e, const experiment *earlier, hdx_error *error)
{
    e->shard = earlier->shard;
    e->set_size = earlier->set_size;
    e->set_digest = earlier->set_digest;
    e->left_out = earlier->left_out;
    for (size_t i = 0; i < earlier->instance_count; i++)
        if (!copy_instance(e, earlier, i, error))
            return false;
    return copy_records(e, earlier, error);
}

bool experiment_join(experiment *joined, experiment *shards, size_t count, hdx_error *error)
{
    if (count == 0)
        return HDX_FAIL(error, "there are no shards to join");
    *joined = (experiment){.settings = shards->settings,
                           .shard = WHOLE_EXPERIMENT,
                           .merged = count > 1 ? (uint32_t)count : shards->merged,
                           .set_size = shards->set_size,
                           .set_digest = shards->set_digest,
                           .left_out = shards->left_out};
    bool ok = experiment_set_problem(joined, shards->problem, error), finished = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = shards[i].shard.index == i + 1 && shards[i].shard.count == count
                 ? experiment_same(&shards[i], shards, error)
                 : HDX_FAIL(error, "shard %zu/%zu is missing", i + 1, count);
        finished = finished && shards[i].finished;
    }
    for (size_t i = 0; ok && i < shards->solver_count; i++)
        ok = experiment_add_solver(joined, &shards->solvers[i], error);
    for (uint64_t position = 0; ok && position < joined->set_size; position++)
        ok = copy_instance(joined, &shards[position % count], position / count, error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = copy_records(joined, &shards[i], error);
        experiment_free(&shards[i]);
    }
    joined->finished = finished;
    if (!ok)
        experiment_free(joined);
    return ok;
}
