#include "bench/cluster/shards.h"
#include "bench/records/results.h"
#include "bench/support/output_guard.h"
#include "cli/cli.h"
#include "support/error.h"

#define EXAMPLE "holedox merge --output all.jsonl shard-*.jsonl"

enum {
    KEY_OUTPUT = 0x100,
    KEY_OVERWRITE,
    KEY_MIX_BUILDS,
};

typedef struct {
    const char *output;
    record_mode mode;
    bool mix_builds;
    char **paths;
    size_t count;
} merge_options;

static const struct argp_option options[] = {
    {"output", KEY_OUTPUT, "FILE", 0, "The results file to write", 0},
    {"overwrite", KEY_OVERWRITE, NULL, 0, "Replace the results in it", 0},
    {"mix-builds", KEY_MIX_BUILDS, NULL, 0,
     "Join shards although a solver's code differs between them", 0},
    {0},
};

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    merge_options *given = state->input;
    switch (key) {
    case KEY_OUTPUT:
        given->output = text;
        return 0;
    case KEY_OVERWRITE:
        given->mode = RECORD_OVERWRITE;
        return 0;
    case KEY_MIX_BUILDS:
        given->mix_builds = true;
        return 0;
    case ARGP_KEY_ARGS:
        given->paths = state->argv + state->next;
        given->count = (size_t)(state->argc - state->next);
        return 0;
    case ARGP_KEY_SUCCESS:
        if (!given->output || given->count == 0)
            argp_error(state, "name the shards' results files, and --output FILE");
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp parser = {
    .options = options,
    .parser = parse_option,
    .args_doc = "--output FILE RESULTS...",
    .doc = "Join the results of 'holedox bench --shard I/N' into one file. Every shard must be "
           "there, once, finished and of one build.\n\nExample:\n  " EXAMPLE,
};

static exit_status run(int argc, char **argv)
{
    merge_options given = {.mode = RECORD_NEW};
    if (argp_parse(&parser, argc, argv, 0, NULL, &given) != 0)
        return STATUS_SYSTEM;
    hdx_error error, closing;
    experiment joined = {0};
    recorder *output = guard_output(given.output, FILE_RESULTS, given.paths, given.count, &error)
                           ? recorder_open(given.output, given.mode, &error)
                           : NULL;
    const bool written =
        output &&
        shards_join_files(&joined, given.paths, given.count, given.mix_builds, stderr, &error) &&
        recorder_begin(output, &joined, &error);
    const bool closed = recorder_close(output, &closing);
    if (written && closed && joined.fault_count > 0)
        (void)fputs("holedox: warning: a solver was at fault; see 'holedox report'\n", stderr);
    experiment_free(&joined);
    return written && closed ? STATUS_OK : cli_fail(written ? &closing : &error);
}

const cli_command merge_command = {
    .name = "merge",
    .summary = "Join the shards of a benchmark",
    .example = EXAMPLE,
    .run = run,
};
