#include "bench/gate/counters.h"

#include <limits.h>
#include <linux/perf_event.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "bench/gate/pair.h"
#include "bench/support/command_files.h"
#include "bench/support/scratch.h"
#include "bench/support/shell.h"

/* Counts in each process that a descendant executes, from then on, and in none before. */
static int open_hardware_counter(void)
{
    struct perf_event_attr event = {.type = PERF_TYPE_HARDWARE,
                                    .size = sizeof event,
                                    .config = PERF_COUNT_HW_INSTRUCTIONS,
                                    .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED |
                                                   PERF_FORMAT_TOTAL_TIME_RUNNING,
                                    .disabled = 1,
                                    .inherit = 1,
                                    .exclude_kernel = 1,
                                    .exclude_hv = 1,
                                    .enable_on_exec = 1};
    return (int)syscall(SYS_perf_event_open, &event, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

/* NAN where the counter was not running all the time: others share it, or the processor has two
 * kinds of core and it covers one. */
static double read_hardware_counter(const gate *g)
{
    struct {
        uint64_t value, enabled_ns, running_ns;
    } reading;
    return read(g->hardware_counter, &reading, sizeof reading) == sizeof reading &&
                   reading.running_ns >= reading.enabled_ns
               ? (double)reading.value
               : NAN;
}

static bool add_counted_role(const gate *g, gate_side *s, bool idle, hdx_error *error)
{
    char *command = side_command(s, idle, error);
    if (command && g->hardware_counter < 0) {
        char *plain = command;
        command = valgrind_command(g->scratch, plain, error);
        free(plain);
    }
    return side_add_role(s, command, error);
}

static bool use_counter(gate *g, int hardware_counter, hdx_error *error)
{
    char found[PATH_MAX];
    counters_close(g);
    g->hardware_counter = hardware_counter;
    g->counter = hardware_counter < 0 ? "Valgrind" : "hardware counters";
    if (hardware_counter < 0 && !find_on_path("valgrind", found))
        return HDX_FAIL_SYSTEM(error, "counting instructions here needs Valgrind; install "
                                      "valgrind, or use another --metric");
    for (gate_side *s = g->sides; s < g->sides + SIDE_COUNT; s++) {
        side_drop_roles(s);
        if (!add_counted_role(g, s, false, error) || !add_counted_role(g, s, true, error))
            return false;
    }
    return true;
}

static bool prepare_to_report(const gate *g, gate_side *s, hdx_error *error)
{
    if (s->kind == KIND_COMMAND && workload_has_puzzles(g->work))
        return HDX_FAIL(error, "'%s' reports no nodes: only plug-ins and holedox programs do",
                        s->argument);
    /* Only `bench` tells the nodes. It prints no answers, so its file says whether it worked. */
    return s->kind != KIND_HOLEDOX ||
           side_add_role(s,
                         command_of(error,
                                    "%s bench --solver %w --rounds 1 --warmup 0 --timeout 86400 "
                                    "--output %w/nodes - >/dev/null",
                                    s->words, s->spec, g->scratch),
                         error);
}

bool counters_prepare(gate *g, hdx_error *error)
{
    if (g->settings.metric.measure == GATE_TIME)
        return true;
    if (!(g->scratch = scratch_new(error)))
        return false;
    if (g->settings.metric.measure == GATE_REPORTED)
        return prepare_to_report(g, &g->sides[SIDE_OLD], error) &&
               prepare_to_report(g, &g->sides[SIDE_NEW], error);
    /* The hardware would count a checker too. */
    const bool runs_tools = g->work->problem->has_answers && !workload_has_puzzles(g->work);
    return use_counter(g, g->settings.valgrind || runs_tools ? -1 : open_hardware_counter(), error);
}

void counters_close(const gate *g)
{
    if (g->counter && g->hardware_counter >= 0)
        (void)close(g->hardware_counter);
}

/* The side has answered these instances already, so a failure now is the counting's. */
static bool fail_to_count(gate *g, side_id id, const block_outcome *outcome, hdx_error *error)
{
    g->unusable[id] = true;
    if (g->counter && g->hardware_counter < 0 && outcome->signal == SIGILL)
        return HDX_FAIL_SYSTEM(error,
                               "%s has an instruction that Valgrind cannot run, such as those of "
                               "AVX-512; build it without -march=native, or use --metric time",
                               side_name(id));
    return HDX_FAIL_SYSTEM(error, "cannot count the %s of %s%s%s: it %s", g->settings.metric.name,
                           side_name(id), g->counter ? " with " : "", g->counter ? g->counter : "",
                           hdx_stop_is_answer(outcome->stop) ? "left no count"
                                                             : outcome->reason.text);
}

bool count_instructions(gate *g, side_id id, run_purpose purpose, const gate_block *block,
                        build_count *count, hdx_error *error)
{
    const bool by_hardware = g->hardware_counter >= 0;
    const size_t batch = g->batch;
    block_outcome outcome;
    *count = (build_count){.idle = NAN};
    if (!sides_refresh(g, error))
        return false;
    const double before = by_hardware ? read_hardware_counter(g) : 0;
    if (!block_run(g, id, purpose, block, INFINITY, &outcome, error) ||
        (!by_hardware && !valgrind_read(g->scratch, count, error)))
        return false;
    if (by_hardware && isnan(count->whole = read_hardware_counter(g) - before))
        return use_counter(g, -1, error);
    if (hdx_stop_is_answer(outcome.stop) && count->whole > 0)
        return judge_claims(g, block, error);
    count->whole = NAN;
    /* Nothing needs to be taken off, so a program may refuse an idle puzzle. */
    return gate_time_left(g) <= 0 || g->batch != batch || purpose == RUN_COUNTED_IDLE ||
           fail_to_count(g, id, &outcome, error);
}

/* Has a holedox program benchmark one batch, and reads its results. */
static bool read_nodes(gate *g, side_id id, const gate_block *block, hdx_error *error)
{
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/nodes", g->scratch);
    (void)remove(path);
    block_outcome outcome;
    experiment e;
    if (!block_run(g, id, RUN_AS_BENCHMARK, block, INFINITY, &outcome, error))
        return false;
    if (gate_time_left(g) <= 0)
        return true;
    if (!results_load(&e, path, error))
        return fail_to_count(g, id, &outcome, error);
    size_t counted = 0;
    for (size_t i = 0; i < e.run_count; i++) {
        const run_record run = experiment_run(&e, i);
        const double nodes = run.result.metrics[HDX_METRIC_EXPANDED];
        if (run.instance < block->count && !isnan(nodes)) {
            g->instances[block->first + run.instance].least[id] = nodes;
            counted++;
        }
    }
    experiment_free(&e);
    return counted == block->count || fail_to_count(g, id, &outcome, error);
}

static bool count_nodes_of_holedox(gate *g, side_id id, hdx_error *error)
{
    const workload *w = g->work;
    for (size_t first = 0; first < w->count && gate_time_left(g) > 0;) {
        gate_block part = block_of_instance(first);
        if (!g->instances[first].left_out) {
            for (size_t next = first + 1;
                 next < w->count && part.count < g->batch && !g->instances[next].left_out &&
                 w->problem->type->go_together(w->items[next].data, w->items[first].data);
                 next++)
                part.count++;
            if (!read_nodes(g, id, &part, error))
                return false;
        }
        first += part.count;
    }
    return true;
}

bool count_reported(gate *g, side_id id, bool again, build_count *count, hdx_error *error)
{
    const gate_block all = block_of_all(g);
    block_outcome outcome = {.stop = HDX_STOP_SOLVED};
    *count = (build_count){.whole = NAN, .idle = NAN};
    if (!sides_refresh(g, error) ||
        (g->sides[id].kind == KIND_HOLEDOX
             ? !count_nodes_of_holedox(g, id, error)
             : again && !(block_run(g, id, RUN_TO_TIME, &all, INFINITY, &outcome, error) &&
                          judge_claims(g, &all, error))))
        return false;
    if (!gate_goes_on(g))
        return true;
    if (!hdx_stop_is_answer(outcome.stop))
        return fail_to_count(g, id, &outcome, error);
    count->whole = 0;
    for (size_t i = 0; i < g->work->count; i++) {
        const double amount = g->instances[i].left_out ? 0 : g->instances[i].least[id];
        g->unusable[id] = !(amount >= 0);
        if (g->unusable[id])
            return HDX_FAIL(error, "%s reports %s %s on %s", side_name(id),
                            isnan(amount) ? "no" : "a negative amount of", g->settings.metric.name,
                            workload_name(g->work, i));
        count->whole += amount;
    }
    return true;
}
