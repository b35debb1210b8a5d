#include "bench/audit/audit.h"

#include <inttypes.h>
#include <string.h>

#include "bench/exec/braces.h"
#include "cli/options.h"
#include "cli/sizes.h"
#include "generators/fuzz/novelty_search.h"
#include "problems/snake/inputs.h"
#include "support/array.h"
#include "support/error.h"

#define EXAMPLE "holedox audit --plugin mine.so --heuristic mine --heuristic distance"

enum {
    KEY_HEURISTIC = 0x100,
    KEY_COUNT,
    KEY_SEED,
    KEY_STATES,
    KEY_TIMEOUT,
    KEY_JSON,
};

enum {
    MOST_FROM_BRACES = 256,
};

typedef struct {
    char **names; /* owned */
    size_t name_count;
    size_t name_capacity;
    uint64_t count;
    uint64_t seed;
    uint32_t states;
    unsigned timeout;
    bool json;
    puzzle_sizes sizes;
    input_choice input;
    plugin_option plugins;
    char **files;
    size_t file_count;
} audit_arguments;

static const struct argp_option options[] = {
    {"heuristic", KEY_HEURISTIC, "NAME", 0,
     "A heuristic to audit, with any options after a colon, and lists of values in braces; "
     "repeatable (default: all)",
     0},
    {"count", KEY_COUNT, "N", 0, "Puzzles to make (default 2000)", 0},
    {"seed", KEY_SEED, "N", 0, "Seed of the puzzles (default 1)", 0},
    {"states", KEY_STATES, "N", 0, "Leave out a puzzle with more states (default 1000000)", 0},
    {"timeout", KEY_TIMEOUT, "SECONDS", 0,
     "A heuristic hangs if some hundreds of calls take longer (default 10)", 0},
    {"json", KEY_JSON, NULL, 0, "Print the figures as one JSON object", 0},
    {0},
};

static bool add_name(void *data, const char *name, const char *suffix, hdx_error *error)
{
    (void)suffix;
    audit_arguments *given = data;
    return HDX_RESERVE(given->names, given->name_capacity, given->name_count + 1, error) &&
           ((given->names[given->name_count++] = strdup(name)) || HDX_FAIL_MEMORY(error));
}

static error_t parse(int key, char *text, struct argp_state *state)
{
    audit_arguments *given = state->input;
    hdx_error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &given->input;
        state->child_inputs[1] = &given->sizes;
        state->child_inputs[2] = &given->plugins;
        return 0;
    case KEY_HEURISTIC:
        cli_require(state, braces_expand(text, MOST_FROM_BRACES, add_name, given, &error), &error);
        return 0;
    case KEY_COUNT:
        given->count = cli_integer(state, "--count", text, 1, INT64_MAX);
        return 0;
    case KEY_SEED:
        given->seed = cli_integer(state, "--seed", text, 0, UINT64_MAX);
        return 0;
    case KEY_STATES:
        given->states = (uint32_t)cli_integer(state, "--states", text, 1, 500000000);
        return 0;
    case KEY_TIMEOUT:
        given->timeout = (unsigned)cli_integer(state, "--timeout", text, 1, 10000000);
        return 0;
    case KEY_JSON:
        given->json = true;
        return 0;
    case ARGP_KEY_ARGS:
        given->files = state->argv + state->next;
        given->file_count = (size_t)(state->argc - state->next);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_child children[] = {
    {.argp = &input_parser}, {.argp = &sizes_parser}, {.argp = &plugin_parser}, {0}};

static const struct argp parser = {
    .options = options,
    .parser = parse,
    .args_doc = "[FILE...]",
    .doc =
        "Hold heuristics against the true distance of every reachable state.\n\nExamples:\n "
        " " EXAMPLE "\n  holedox audit --plugin mine.so --heuristic 'mine:period={1,2}' small.poj"
        "\vWithout a FILE it makes puzzles of up to 7x7 and length 10, under both rules. It exits "
        "with 1 if a heuristic is not admissible or consistent as it declares.",
    .children = children,
};

static bool audit_input(void *audit, const input_puzzle *input, hdx_error *error)
{
    return audit_puzzle(audit, input->puzzle, error);
}

static bool audit_made(heuristic_audit *audit, const audit_arguments *given, hdx_rule rule,
                       uint64_t count, hdx_error *error)
{
    const puzzle_domain domain = {given->sizes, .rule = rule};
    novelty_search *source =
        domain_check(&domain, error) ? novelty_search_new(&domain, given->seed, error) : NULL;
    bool ok = source != NULL;
    for (bool more = true; ok && more && count > 0; count--) {
        hdx_puzzle *made;
        ok = novelty_search_next(source, &made, error) &&
             (!made || audit_puzzle(audit, made, error));
        more = made != NULL;
        hdx_puzzle_free(made);
    }
    novelty_search_free(source);
    return ok;
}

static bool audit_all(heuristic_audit *audit, const audit_arguments *given, hdx_error *error)
{
    if (given->file_count > 0)
        return visit_inputs(&(input_walk){audit_input, audit, given->input, .may_be_empty = true},
                            given->files, given->file_count, error);
    if (given->input.rule_given)
        return audit_made(audit, given, given->input.rule, given->count, error);
    return audit_made(audit, given, HDX_RULE_STRICT, given->count - given->count / 2, error) &&
           audit_made(audit, given, HDX_RULE_FOLLOW, given->count / 2, error);
}

static exit_status conclude(const heuristic_audit *audit, bool json)
{
    hdx_error error;
    if (audit->puzzles == 0) {
        if (audit->skipped > 0)
            HDX_FAIL(&error,
                     "nothing was audited: each puzzle has more than %" PRIu32
                     " states; give smaller ones, or raise --states",
                     audit->state_limit);
        else
            HDX_FAIL(&error, "nothing was audited: there are no puzzles");
        return cli_fail(&error);
    }
    if (!json)
        audit_print(stdout, audit);
    else if (!audit_write_json(stdout, audit, &error))
        return cli_fail(&error);
    for (size_t i = 0; i < audit->count; i++)
        if (!audit_promise_kept(&audit->heuristics[i]))
            return STATUS_SOLVER_FAULT;
    return STATUS_OK;
}

static exit_status run(int argc, char **argv)
{
    audit_arguments given = {.count = 2000,
                             .seed = 1,
                             .states = 1000000,
                             .timeout = 10,
                             .sizes = {{1, 7}, {1, 7}, {1, 10}}};
    if (argp_parse(&parser, argc, argv, 0, NULL, &given) != 0)
        return STATUS_SYSTEM;
    heuristic_audit audit;
    hdx_error error;
    const bool ok = audit_start(&audit, given.plugins.registry, (const char *const *)given.names,
                                given.name_count, given.states, given.timeout, &error) &&
                    audit_all(&audit, &given, &error) && audit_shrink(&audit, &error);
    const exit_status status = ok ? conclude(&audit, given.json) : cli_fail(&error);
    audit_free(&audit);
    plugin_option_free(&given.plugins);
    for (size_t i = 0; i < given.name_count; i++)
        free(given.names[i]);
    free(given.names);
    return status;
}

const cli_command audit_command = {
    .name = "audit",
    .summary = "Hold heuristics against the true distances of small puzzles",
    .example = "holedox audit --heuristic manhattan --heuristic distance",
    .run = run,
};
