/* A row a run. What does not exist is an empty field, which R and pandas read as missing. */
#include <inttypes.h>

#include "bench/report/exports/export.h"
#include "bench/support/escape.h"
#include "solvers/catalog.h"

static void write_seconds(FILE *out, bool exists, uint64_t nanoseconds)
{
    (void)putc(',', out);
    if (exists)
        (void)fprintf(out, "%" PRIu64 ".%09" PRIu64, nanoseconds / 1000000000,
                      nanoseconds % 1000000000);
}

static void write_count(FILE *out, bool exists, uint64_t count)
{
    (void)putc(',', out);
    if (exists)
        (void)fprintf(out, "%" PRIu64, count);
}

static void write_run(FILE *out, const experiment *e, const run_record *run)
{
    const hdx_puzzle *puzzle = e->puzzles[run->puzzle].puzzle;
    const run_outcome outcome = experiment_run_outcome(e, run);
    const bool finished = run_finished(outcome);
    puzzle_name_buffer name;
    escape_csv(out, e->solvers[run->solver].name);
    (void)fprintf(out, ",%" PRIu64 ",", experiment_position(e, run->puzzle) + 1);
    escape_csv(out, experiment_puzzle_name(e, run->puzzle, &name));
    (void)putc(',', out);
    escape_csv(out, puzzle->family ? puzzle->family : "");
    (void)fprintf(out, ",%d,%d,%" PRIu32 ",%s,%" PRIu32 ",%s,", puzzle->board->rows,
                  puzzle->board->cols, puzzle->length, hdx_rule_name(puzzle->rule), run->round + 1,
                  run_outcome_name(outcome));
    if (run->answer != HDX_ANSWER_UNKNOWN)
        (void)fprintf(out, "%" PRId32, run->answer);
    write_count(out, true, e->solvers[run->solver].batch);
    write_seconds(out, finished, run->wall_ns);
    write_seconds(out, finished, run->cpu_ns);
    write_count(out, finished && run->peak_rss, run->peak_rss);
    for (size_t i = 0; i < HDX_COUNTER_COUNT; i++)
        write_count(out, finished && run->has_counters, run->counters[i]);
    (void)putc('\n', out);
}

static bool write_csv(FILE *out, const summary *s, hdx_error *error)
{
    (void)error;
    (void)fputs("solver,puzzle,id,family,rows,cols,length,rule,round,outcome,answer,batch,"
                "wall_seconds,cpu_seconds,peak_rss",
                out);
    for (hdx_counter counter = 0; counter < HDX_COUNTER_COUNT; counter++)
        (void)fprintf(out, ",%s", hdx_counter_name(counter));
    (void)putc('\n', out);
    for (size_t i = 0; i < s->experiment->run_count && !ferror(out); i++)
        write_run(out, s->experiment, &s->experiment->runs[i]);
    return true;
}

const exporter csv_export = {
    .name = "csv",
    .summary = "a row for each run, for R or pandas",
    .write = write_csv,
};
