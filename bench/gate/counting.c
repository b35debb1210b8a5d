/* Deciding by instructions or nodes. */
#include <dirent.h>
#include <limits.h>
#include <linux/perf_event.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "bench/exec/plugin_guard.h"
#include "bench/gate/pair.h"
#include "bench/gate/steps.h"
#include "bench/records/results.h"
#include "bench/support/scratch.h"
#include "bench/support/shell.h"
#include "support/array.h"

#define VALGRIND                                                                                   \
    PLUGIN_GUARD_OFF                                                                               \
    " HOLEDOX_COUNTS=%w "                                                                          \
    "valgrind --tool=cachegrind --cache-sim=no --trace-children=yes --vgdb=no "                    \
    "-q --log-file=/dev/null '--cachegrind-out-file=%q{HOLEDOX_COUNTS}/count.%p' "
#define VALGRIND_TOTAL "summary: "
/* A process's count moves by some hundreds with the length of its path. */
#define INSTRUCTIONS_PER_START 2000.0
/* Counts that repeat to within this share of the threshold are steady. */
#define STEADY 0.05

enum {
    MOST_ROUNDS = 5,
};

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

/* Fails where the counter was not running all the time, as when others share it. */
static bool read_hardware_counter(const gate *g, double *count, hdx_error *error)
{
    struct {
        uint64_t value, enabled_ns, running_ns;
    } reading;
    if (read(g->hardware_counter, &reading, sizeof reading) != sizeof reading ||
        reading.running_ns < reading.enabled_ns)
        return HDX_FAIL_SYSTEM(error, "the hardware counter missed instructions; use --valgrind");
    *count = (double)reading.value;
    return true;
}

/* Adds up the files that Valgrind has written, one a process, and removes them. */
static bool read_valgrind_counts(const gate *g, double *count, hdx_error *error)
{
    DIR *folder = opendir(g->scratch);
    if (!folder)
        return HDX_FAIL_ERRNO(error, HDX_ERROR_SYSTEM, "cannot read %s", g->scratch);
    char *line = NULL;
    size_t capacity = 0;
    *count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/%s", g->scratch, entry->d_name);
        FILE *file = entry->d_name[0] == '.' ? NULL : fopen(path, "re");
        if (!file)
            continue;
        while (getline(&line, &capacity, file) > 0)
            if (strncmp(line, VALGRIND_TOTAL, strlen(VALGRIND_TOTAL)) == 0)
                *count += strtod(line + strlen(VALGRIND_TOTAL), NULL);
        (void)fclose(file);
        (void)remove(path);
    }
    free(line);
    (void)closedir(folder);
    return true;
}

static bool add_counted_role(gate *g, gate_side *s, side_role role, hdx_error *error)
{
    char *command = side_command(s, role, error);
    if (command && g->hardware_counter < 0) {
        char *plain = command;
        /* The shell would double Valgrind's start-up. */
        command = command_of(error, s->path ? VALGRIND "%s" : VALGRIND "/bin/sh -c %w", g->scratch,
                             plain);
        free(plain);
    }
    return side_add_role(s, command, error);
}

static bool prepare_side(gate *g, gate_side *s, hdx_error *error)
{
    if (g->settings.metric == GATE_INSTRUCTIONS)
        return add_counted_role(g, s, ROLE_SOLVE, error) &&
               add_counted_role(g, s, ROLE_IDLE, error);
    if (s->kind == KIND_COMMAND)
        return HDX_FAIL(error, "'%s' reports no nodes: only plug-ins and holedox programs do",
                        s->argument);
    /* Only `bench` tells the nodes. It prints no answers, so its file says whether it worked. */
    return s->kind == KIND_PLUGIN ||
           side_add_role(s,
                         command_of(error,
                                    "%s bench --solver %w --rounds 1 --warmup 0 --timeout 86400 "
                                    "--output %w/nodes - >/dev/null",
                                    s->words, s->spec, g->scratch),
                         error);
}

bool counting_prepare(gate *g, hdx_error *error)
{
    if (g->settings.metric == GATE_INSTRUCTIONS) {
        g->hardware_counter = g->settings.valgrind ? -1 : open_hardware_counter();
        g->counter = g->hardware_counter < 0 ? "Valgrind" : "hardware counters";
    }
    return (g->scratch = scratch_new(error)) && prepare_side(g, &g->sides[SIDE_OLD], error) &&
           prepare_side(g, &g->sides[SIDE_NEW], error);
}

/* The side has answered these puzzles already, so a failure now is the counting's. */
static bool fail_to_count(const gate *g, const block_outcome *outcome, hdx_error *error)
{
    if (outcome->stop == HDX_STOP_CANNOT_START && g->hardware_counter < 0)
        return HDX_FAIL_SYSTEM(error,
                               "counting instructions needs hardware counters or Valgrind, "
                               "and neither is here; install valgrind, or use --metric nodes");
    return HDX_FAIL_SYSTEM(
        error, "cannot count the %s of %s%s%s: it %s", gate_metric_names[g->settings.metric],
        side_name(outcome->side), g->counter ? " with " : "", g->counter ? g->counter : "",
        hdx_stop_is_answer(outcome->stop) ? "left no count" : outcome->reason.message);
}

static bool count_instructions(gate *g, side_id id, side_role role, const gate_block *block,
                               double *count, hdx_error *error)
{
    const bool by_hardware = g->hardware_counter >= 0;
    double before = 0;
    block_outcome outcome;
    if ((by_hardware && !read_hardware_counter(g, &before, error)) ||
        !block_run(g, id, role, block, INFINITY, &outcome, error) ||
        !(by_hardware ? read_hardware_counter : read_valgrind_counts)(g, count, error))
        return false;
    *count -= before;
    if (hdx_stop_is_answer(outcome.stop) && *count > 0)
        return true;
    *count = NAN;
    return gate_time_left(g) <= 0 || fail_to_count(g, &outcome, error);
}

static size_t starts_for(const gate *g, const gate_block *block)
{
    return g->sides[SIDE_OLD].batch == 1 && block->count > 1 ? g->compared : 1;
}

/* A command's idle run may hold work of its solver's, so both commands lose that of OLD. */
static bool count_solving(gate *g, const gate_block *block, double counts[SIDE_COUNT],
                          hdx_error *error)
{
    const gate_block one = block_of_puzzle(block->count > 1 ? g->blocks[0].first : block->first);
    double idle = NAN;
    for (side_id id = 0; id < SIDE_COUNT; id++) {
        const bool command = g->sides[id].kind == KIND_COMMAND;
        const bool shared = command && id == SIDE_NEW && g->sides[SIDE_OLD].kind == KIND_COMMAND;
        if (!count_instructions(g, id, ROLE_COUNT, block, &counts[id], error) ||
            (!shared &&
             !count_instructions(g, id, ROLE_COUNT_IDLE, command ? &one : block, &idle, error)))
            return false;
        const double solving = counts[id] - idle * (double)starts_for(g, block);
        counts[id] = solving < INSTRUCTIONS_PER_START ? INSTRUCTIONS_PER_START : solving;
    }
    return true;
}

/* Has a holedox program benchmark the puzzles of one rule, and reads its results. */
static bool read_nodes(gate *g, side_id id, gate_block *block, hdx_error *error)
{
    char path[PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/nodes", g->scratch);
    (void)remove(path);
    block_outcome outcome;
    if (!block_run(g, id, ROLE_COUNT, block, INFINITY, &outcome, error))
        return false;
    experiment e;
    if (gate_time_left(g) <= 0)
        return true;
    if (!results_load(&e, path, error))
        return fail_to_count(g, &outcome, error);
    size_t counted = 0;
    for (size_t i = 0; i < e.run_count; i++) {
        const run_record run = experiment_run(&e, i);
        const double nodes = run.result.metrics[HDX_METRIC_EXPANDED];
        if (run.instance < block->count && !isnan(nodes)) {
            g->puzzles[block->first + run.instance].least[id] = nodes;
            counted++;
        }
    }
    experiment_free(&e);
    return counted == block->count || fail_to_count(g, &outcome, error);
}

static bool count_nodes_of_program(gate *g, side_id id, hdx_error *error)
{
    for (size_t first = 0; first < g->list.count && gate_time_left(g) > 0;) {
        gate_block part = block_of_puzzle(first);
        if (!g->puzzles[first].left_out) {
            for (size_t next = first + 1; next < g->list.count && part.count < RUNNER_MAX_BATCH &&
                                          !g->puzzles[next].left_out &&
                                          g->list.items[next]->rule == g->list.items[first]->rule;
                 next++)
                part.count++;
            if (!read_nodes(g, id, &part, error))
                return false;
        }
        first += part.count;
    }
    return true;
}

static bool count_nodes(gate *g, side_id id, const gate_block *whole, double *count,
                        hdx_error *error)
{
    block_outcome outcome = {.stop = HDX_STOP_SOLVED};
    if (g->sides[id].kind == KIND_PLUGIN
            ? !block_run(g, id, ROLE_SOLVE, whole, INFINITY, &outcome, error)
            : !count_nodes_of_program(g, id, error))
        return false;
    *count = gate_time_left(g) > 0 ? 0 : NAN;
    for (size_t i = 0; i < g->list.count; i++)
        *count += g->puzzles[i].left_out ? 0 : g->puzzles[i].least[id];
    if (!hdx_stop_is_answer(outcome.stop) && !isnan(*count)) {
        gate_blame(g, &outcome);
        *count = NAN;
    }
    return true;
}

bool count_block(gate *g, const gate_block *block, double counts[SIDE_COUNT], hdx_error *error)
{
    if (!sides_restart(g, error))
        return false;
    if (g->settings.metric == GATE_INSTRUCTIONS)
        return count_solving(g, block, counts, error);
    return count_nodes(g, SIDE_OLD, block, &counts[SIDE_OLD], error) &&
           count_nodes(g, SIDE_NEW, block, &counts[SIDE_NEW], error);
}

static double ratio_of(double newer, double older)
{
    return newer == older ? 1 : newer / older;
}

/* Nodes are exact, and fail from the threshold on. Instructions take in a little that is not the
 * solver's, so they fail from a third of it. */
static gate_verdict verdict_of_counts(const gate *g, const gate_block *whole)
{
    const bool nodes = g->settings.metric == GATE_NODES;
    const double threshold = g->settings.threshold;
    const double resolution =
        nodes ? 0 : INSTRUCTIONS_PER_START * (double)starts_for(g, whole) / g->totals[SIDE_OLD];
    const double boundary = 1 + fmax(nodes ? threshold * (1 - 1e-9) : threshold / 3, resolution);
    if (g->ratio.low > boundary)
        return GATE_REGRESSION;
    return g->ratio.value <= boundary && g->ratio.high <= 1 + fmax(threshold, resolution)
               ? GATE_PASSED
               : GATE_UNDECIDED;
}

/* A solver that looks at the clock or draws random numbers has no one count. So a difference is
 * counted again, and the interval spans all that was seen. */
bool decide_by_counts(gate *g, hdx_error *error)
{
    const gate_block whole = {.count = g->list.count, .repeats = 1};
    const double steady = 1 + STEADY * g->settings.threshold + 1e-5;
    double least[SIDE_COUNT] = {NAN, NAN}, most[SIDE_COUNT] = {NAN, NAN};
    for (bool enough = false; !enough;) {
        double counts[SIDE_COUNT];
        if (!count_block(g, &whole, counts, error))
            return false;
        if (isnan(counts[SIDE_OLD] + counts[SIDE_NEW]))
            return true;
        if (counts[SIDE_OLD] + counts[SIDE_NEW] == 0)
            return HDX_FAIL(error, "neither build counts a node on these puzzles; give harder "
                                   "ones, or use --metric instructions");
        bool repeats = true;
        for (side_id id = 0; id < SIDE_COUNT; id++) {
            g->totals[id] = least[id] = fmin(least[id], counts[id]);
            most[id] = fmax(most[id], counts[id]);
            repeats &= most[id] <= least[id] * steady;
        }
        g->ratio = (estimate){ratio_of(least[SIDE_NEW], least[SIDE_OLD]),
                              ratio_of(least[SIDE_NEW], most[SIDE_OLD]),
                              ratio_of(most[SIDE_NEW], least[SIDE_OLD])};
        enough = ++g->pairs == 1 ? fabs(g->ratio.value - 1) <= steady - 1
                                 : repeats || g->pairs == MOST_ROUNDS;
    }
    if (g->pairs == MOST_ROUNDS)
        findings_add(&g->found, FINDING_NOTE,
                     "The counts differ from run to run; the interval spans those of %d runs.",
                     MOST_ROUNDS);
    g->verdict = verdict_of_counts(g, &whole);
    return true;
}
