#include "bench/import/import.h"
#include "bench/records/results.h"
#include "bench/support/output_guard.h"
#include "cli/cli.h"
#include "support/error.h"

#define EXAMPLE "holedox import --timeout 300 --output runs.jsonl runs.csv"

enum {
    KEY_OUTPUT = 0x100,
    KEY_TIMEOUT,
    KEY_OVERWRITE,
    KEY_COLUMN,
    KEY_STATUS,
};

typedef struct {
    import_request request; /* its lists have room for every argument */
    char *input;
    const char *output;
    record_mode mode;
} import_options;

static const struct argp_option options[] = {
    {"output", KEY_OUTPUT, "RESULTS", 0, "The results file to write", 1},
    {"timeout", KEY_TIMEOUT, "SECONDS", 0,
     "The time limit that the runs had, or a lower one to hold them to", 1},
    {"overwrite", KEY_OVERWRITE, NULL, 0, "Replace earlier results in that file", 1},
    {NULL, 0, NULL, 0, "For names that holedox does not know:", 2},
    {"column", KEY_COLUMN, "ROLE=NAME", 0,
     "Say what a column holds. ROLE is solver, instance, seconds, cpu-seconds, status, round, "
     "seed, family, fold, limit, feature-seconds, cost, score, times (of one solver), feature, "
     "metric or ignore",
     2},
    {"status", KEY_STATUS, "WORD=STATUS", 0,
     "Say what a word means. STATUS is solved, unsolvable, timeout, memout, crash, wrong or "
     "missing",
     2},
    {0},
};

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    import_options *given = state->input;
    import_request *request = &given->request;
    switch (key) {
    case KEY_OUTPUT:
        given->output = text;
        return 0;
    case KEY_TIMEOUT:
        request->limit = cli_real(state, "--timeout", text, 1e-6, LONGEST_IMPORTED_TIME);
        return 0;
    case KEY_OVERWRITE:
        given->mode = RECORD_OVERWRITE;
        return 0;
    case KEY_COLUMN:
        request->columns[request->column_count++] = text;
        return 0;
    case KEY_STATUS:
        request->statuses[request->status_count++] = text;
        return 0;
    case ARGP_KEY_ARG:
        if (given->input)
            argp_error(state, "give one file or folder; CSV files with the same header can be "
                              "joined with: cat *.csv | holedox import --output RESULTS -");
        request->path = given->input = text;
        return 0;
    case ARGP_KEY_END:
        if (!given->input || !given->output)
            argp_error(state, "name a CSV file or an ASlib folder, and --output RESULTS");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "--output RESULTS FILE.csv|ASLIB_FOLDER",
    .doc = "Make a results file from runs that were made elsewhere, for 'holedox report'.\n\n"
           "Examples:\n  " EXAMPLE "\n"
           "  holedox import --output sat.jsonl aslib_data/SAT11-HAND\n"
           "  holedox import --column seconds=t_total --status 137=memout ...\v"
           "A CSV has a row for each run, with the columns solver, instance, seconds and perhaps "
           "status; or a row for each instance, and a column of times for each solver.",
};

static exit_status import(import_options *given)
{
    hdx_error error, closing;
    experiment e = {0};
    recorder *output = guard_output(given->output, FILE_RESULTS, &given->input, 1, &error)
                           ? recorder_open(given->output, given->mode, &error)
                           : NULL;
    const bool written = output && import_runs(&e, &given->request, stderr, &error) &&
                         recorder_begin(output, &e, &error);
    const bool closed = recorder_close(output, &closing);
    experiment_free(&e);
    return written && closed ? STATUS_OK : cli_fail(written ? &closing : &error);
}

static exit_status run(int argc, char **argv)
{
    const char **lists = calloc(2 * (size_t)argc, sizeof *lists);
    if (!lists) {
        hdx_error error;
        HDX_FAIL_MEMORY(&error);
        return cli_fail(&error);
    }
    import_options given = {.request = {.columns = lists, .statuses = lists + argc},
                            .mode = RECORD_NEW};
    const exit_status status =
        argp_parse(&parser, argc, argv, 0, NULL, &given) == 0 ? import(&given) : STATUS_SYSTEM;
    free(lists);
    return status;
}

const cli_command import_command = {
    .name = "import",
    .summary = "Make results from a CSV of runs or an ASlib scenario",
    .example = EXAMPLE,
    .run = run,
};
