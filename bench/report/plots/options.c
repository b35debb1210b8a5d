/* Sweeps of a solver's option. A curve joins the solvers whose specs differ in nothing else. */
#include <string.h>

#include "bench/report/plots/sweep.h"
#include "bench/report/table.h"
#include "support/array.h"
#include "support/error.h"
#include "support/spec.h"

enum {
    LONGEST_OPTION = 64,
};

typedef struct {
    char *items[EXPERIMENT_MAX_SOLVERS];
} spec_list;

typedef struct {
    const experiment *experiment;
    char name[LONGEST_OPTION];
    char *rests[EXPERIMENT_MAX_SOLVERS]; /* each spec without the option; NULL if it lacks it */
    key_value values[EXPERIMENT_MAX_SOLVERS];
    const char *curve_names[EXPERIMENT_MAX_SOLVERS];
    size_t solvers[EXPERIMENT_MAX_SOLVERS][MOST_STEPS];
    sweep sweep;
} option_sweep;

/* A command that --param filled is LABEL-1-2, and here it reads as the spec "LABEL:a=1,b=2". */
static char *spec_of(const solver_record *who)
{
    if (!who->external || !who->parameters)
        return strdup(who->external ? "" : who->spec);
    size_t label = strlen(who->name);
    for (const char *at = who->parameters; (at = strchr(at, '=')); at += strcspn(at, ","))
        label -= HDX_MIN(label, strcspn(at, ","));
    char *spec;
    if (asprintf(&spec, "%.*s:%s", (int)label, who->name, who->parameters) < 0)
        return NULL;
    for (char *colon; (colon = memchr(spec, ':', label));)
        *colon = ' ';
    return spec;
}

static char *spec_without(const char *spec, const char *name)
{
    char *rest = spec ? calloc(strlen(spec) + 1, 1) : NULL;
    if (!rest)
        return NULL;
    char *const options = mempcpy(rest, spec, strcspn(spec, ":"));
    char *end = options;
    const char *left = hdx_spec_options(spec);
    for (hdx_spec_option option; hdx_spec_next(&left, &option);) {
        if (hdx_spec_key_is(&option, name))
            continue;
        *end = end == options ? ':' : ',';
        end =
            mempcpy(end + 1, option.key, (size_t)(option.value - option.key) + option.value_length);
    }
    return rest;
}

static int order_of(const key_value *a, const key_value *b)
{
    return key_value_order(a->text, a->number, b->text, b->number);
}

static bool are_alike(const option_sweep *o, size_t a, size_t b)
{
    return o->rests[a] && o->rests[b] && strcmp(o->rests[a], o->rests[b]) == 0;
}

static bool is_on_a_curve(const option_sweep *o, size_t solver)
{
    for (size_t other = 0; other < o->experiment->solver_count; other++)
        if (are_alike(o, solver, other) && order_of(&o->values[solver], &o->values[other]) != 0)
            return true;
    return false;
}

static size_t curve_of(option_sweep *o, size_t solver)
{
    size_t curve = 0;
    while (curve < o->sweep.curve_count && strcmp(o->curve_names[curve], o->rests[solver]) != 0)
        curve++;
    if (curve == o->sweep.curve_count) {
        o->curve_names[o->sweep.curve_count++] = o->rests[solver];
        for (size_t step = 0; step < MOST_STEPS; step++)
            o->solvers[curve][step] = NO_SOLVER;
    }
    return curve;
}

static int by_value(const void *a, const void *b, void *values)
{
    const size_t x = *(const size_t *)a, y = *(const size_t *)b;
    const int order = order_of((key_value *)values + x, (key_value *)values + y);
    return order ? order : (x > y) - (x < y);
}

static void find_steps(option_sweep *o, const size_t *instances)
{
    size_t order[EXPERIMENT_MAX_SOLVERS], count = 0;
    for (size_t solver = 0; solver < o->experiment->solver_count; solver++)
        if (is_on_a_curve(o, solver))
            order[count++] = solver;
    qsort_r(order, count, sizeof *order, by_value, o->values);
    sweep *w = &o->sweep;
    for (size_t i = 0; i < count; i++) {
        const key_value *value = &o->values[order[i]];
        if (i == 0 || order_of(value, &o->values[order[i - 1]]) != 0) {
            sweep_step *step = &w->steps[w->step_count++];
            *step = (sweep_step){.place = value->number,
                                 .instances = instances,
                                 .count = o->experiment->instance_count};
            (void)snprintf(step->label, sizeof step->label, "%s", value->text);
        }
        size_t *solver = &o->solvers[curve_of(o, order[i])][w->step_count - 1];
        *solver = *solver == NO_SOLVER ? order[i] : *solver;
    }
}

/* Sweeps an option in the spec of solver `first`, unless an earlier solver has it. */
static bool try_option(plot_set *set, const summary *s, const spec_list *specs, size_t first,
                       const hdx_spec_option *option, const size_t *instances, size_t *sweeps,
                       hdx_error *error)
{
    const experiment *e = s->experiment;
    option_sweep *o = calloc(1, sizeof *o);
    if (!o)
        return HDX_FAIL_MEMORY(error);
    o->experiment = e;
    (void)snprintf(o->name, sizeof o->name, "%.*s", (int)option->key_length, option->key);
    bool ok = true, seen = false;
    for (size_t i = 0; ok && !seen && i < e->solver_count; i++) {
        if (!swept_option(&e->solvers[i], o->name, &o->values[i]))
            continue;
        seen = i < first;
        ok = (o->rests[i] = spec_without(specs->items[i], o->name)) || HDX_FAIL_MEMORY(error);
    }
    char title[32];
    (void)snprintf(title, sizeof title, "All the %ss", summary_noun(s));
    o->sweep = (sweep){
        "sweep-option",       *sweeps + 1, o->name, {title, ""}, .curve_names = o->curve_names,
        .solvers = o->solvers};
    if (ok && !seen)
        find_steps(o, instances);
    if (o->sweep.curve_count > 0) {
        ++*sweeps;
        ok = plot_sweep(set, s, &o->sweep, error);
    }
    for (size_t i = 0; i < e->solver_count; i++)
        free(o->rests[i]);
    free(o);
    return ok;
}

static bool make_option_sweeps(plot_set *set, const summary *s, hdx_error *error)
{
    const experiment *e = s->experiment;
    size_t *instances = calloc(e->instance_count + 1, sizeof *instances);
    bool ok = instances || HDX_FAIL_MEMORY(error);
    for (size_t i = 0; ok && i < e->instance_count; i++)
        instances[i] = i;
    spec_list specs = {{NULL}};
    for (size_t i = 0; ok && i < e->solver_count; i++)
        ok = (specs.items[i] = spec_of(&e->solvers[i])) || HDX_FAIL_MEMORY(error);
    size_t sweeps = 0;
    for (size_t i = 0; ok && i < e->solver_count; i++) {
        const char *rest = hdx_spec_options(specs.items[i]);
        for (hdx_spec_option option; ok && hdx_spec_next(&rest, &option);)
            ok = try_option(set, s, &specs, i, &option, instances, &sweeps, error);
    }
    for (size_t i = 0; i < e->solver_count; i++)
        free(specs.items[i]);
    free(instances);
    return ok;
}

const plot_kind option_sweep_plot = {
    .title = "Sweeps of solvers' options",
    .link = "Solvers' options",
    .guide = SWEEP_GUIDE,
    .needs =
        "solvers that differ in one option, as braces in a spec or <code>--param</code> make them",
    .make = make_option_sweeps,
};
