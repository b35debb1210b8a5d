#include <inttypes.h>
#include <string.h>

#include "bench/exec/braces.h"
#include "bench/gen/program_cost.h"
#include "bench/report/units.h"
#include "bench/suites/suite.h"
#include "bench/support/escape.h"
#include "cli/options.h"
#include "formats/format.h"
#include "generators/families/family.h"
#include "generators/generator.h"
#include "problems/snake/answer_key.h"
#include "support/error.h"

enum {
    KEY_SEED = 0x100,
    KEY_FORMAT,
    KEY_SUITE,
    KEY_FIRST_SETTING,
    OWN_OPTIONS = 3,
    MAX_OPTIONS = 32,
    MAX_FAMILIES = 1000,
    GRID_MAX_LENGTH = 9,
};

typedef struct {
    gen_request request;
    input_choice input;
    plugin_option plugins;
    bool format_given;
    hdx_format format;
    bool seed_given;
    const char *suite;
    const char *last_setting; /* that was given, by name */
    size_t family_count;      /* that the braces of request.family stand for */
    bool any_written;
} gen_options;

static bool count_family(void *data, const char *text, const char *suffix, hdx_error *error)
{
    (void)suffix;
    ++*(size_t *)data;
    family_choice checked;
    return family_choose(text, &checked, error);
}

static bool set(gen_options *options, const gen_setting *setting, const char *text,
                hdx_error *error)
{
    options->last_setting = setting->name;
    if (strcmp(setting->name, "family") == 0) {
        options->request.family = text;
        options->family_count = 0;
        return braces_expand(text, MAX_FAMILIES, count_family, &options->family_count, error);
    }
    char flag[32];
    (void)snprintf(flag, sizeof flag, "--%s", setting->name);
    return setting->set(&options->request, flag, text, error);
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    gen_options *options = state->input;
    hdx_error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->input;
        state->child_inputs[1] = &options->plugins;
        return 0;
    case KEY_SEED:
        options->request.seed = cli_integer(state, "--seed", text, 0, UINT64_MAX);
        options->seed_given = true;
        return 0;
    case KEY_SUITE:
        options->suite = text;
        return 0;
    case KEY_FORMAT:
        cli_require(state, hdx_format_parse(text, &options->format, &error), &error);
        options->format_given = true;
        return 0;
    default:
        break;
    }
    const gen_setting *setting =
        key >= KEY_FIRST_SETTING ? gen_setting_at((size_t)(key - KEY_FIRST_SETTING)) : NULL;
    if (!setting)
        return ARGP_ERR_UNKNOWN;
    cli_require(state, set(options, setting, text ? text : "yes", &error), &error);
    return 0;
}

static void parse_arguments(int argc, char **argv, gen_options *options)
{
    struct argp_option flags[MAX_OPTIONS + 1] = {
        {"seed", KEY_SEED, "N", 0, "The same seed gives the same puzzles (default 1)", 0},
        {"format", KEY_FORMAT, "FORMAT", 0,
         "poj, grid or jsonl (default: the judges' format for the rule where it holds the "
         "request, otherwise jsonl)",
         0},
        {"suite", KEY_SUITE, "NAME|FILE", 0,
         "Write the puzzles that bench would run for this suite", 0},
    };
    const gen_setting *setting;
    for (int i = 0; i + OWN_OPTIONS < MAX_OPTIONS && (setting = gen_setting_at((size_t)i)); i++)
        flags[i + OWN_OPTIONS] = (struct argp_option){.name = setting->name,
                                                      .key = KEY_FIRST_SETTING + i,
                                                      .arg = setting->argument,
                                                      .doc = setting->help};
    const struct argp_child children[] = {{.argp = &rule_parser}, {.argp = &plugin_parser}, {0}};
    const struct argp parser = {
        .options = flags,
        .parser = parse_option,
        .children = children,
        .doc = "Write random puzzles to standard output.\n\nExamples:\n"
               "  holedox gen --count 100 --seed 7 > random.poj\n"
               "  holedox gen --family chamber:size=1.3 --rows 32 --cols 32 --length 64\n"
               "  holedox gen --family 'scatter:stones={0.1,0.2,0.3}' > sweep.jsonl\n"
               "  holedox gen --suite quick > quick.jsonl\n"
               "  holedox gen --filter unsettled --filter solvable --answers\n"
               "  holedox gen --map den.map --scen den.scen --length 16\n"
               "  holedox gen --hard-for astar-distance --rows 20 --cols 20 --length 8",
    };
    (void)argp_parse(&parser, argc, argv, 0, NULL, options);
}

/* Why a judge's format would lose part of the request, or NULL. */
static const char *find_loss(hdx_format format, const gen_request *request)
{
    if (format == HDX_FORMAT_JSONL)
        return NULL;
    if (request->answers)
        return "has no place for answers";
    if (format == HDX_FORMAT_GRID)
        return request->length.high > GRID_MAX_LENGTH ? "holds snakes of up to 9 cells" : NULL;
    return request->exit != EXIT_CORNER ? "has its exit in the top left corner" : NULL;
}

/* Settles the rule and the format, each of which may imply the other. */
static bool choose_format(gen_options *options, hdx_error *error)
{
    gen_request *request = &options->request;
    const bool grid_given = options->format_given && options->format == HDX_FORMAT_GRID;
    request->rule = options->input.rule_given ? options->input.rule
                    : grid_given              ? HDX_RULE_FOLLOW
                                              : HDX_RULE_STRICT;
    request->free_exit = grid_given;
    const bool poj_given = options->format_given && options->format == HDX_FORMAT_POJ;
    if (poj_given && request->exit == EXIT_DEFAULT && !request->map && !request->scenario)
        request->exit = EXIT_CORNER;
    if (!gen_request_complete(request, error))
        return false;
    if (options->format_given) {
        const char *loss = find_loss(options->format, request);
        return !loss || HDX_FAIL(error,
                                 "the %s format %s, so it cannot hold this request; use "
                                 "--format jsonl",
                                 hdx_format_name(options->format), loss);
    }
    options->format = hdx_format_for_rule(request->rule);
    const bool may_cover_exit = options->format == HDX_FORMAT_GRID && request->exit != EXIT_RANDOM;
    /* Only JSON Lines keeps the swept value with each puzzle. */
    if (request->map || options->family_count > 1 || may_cover_exit ||
        find_loss(options->format, request))
        options->format = HDX_FORMAT_JSONL;
    return true;
}

static void note_lost_rule(const gen_options *options, hdx_rule rule)
{
    if (options->format != HDX_FORMAT_JSONL && options->format != hdx_format_for_rule(rule))
        (void)fprintf(stderr,
                      "holedox gen: note: the %s format does not record the rule, so read these "
                      "puzzles with --rule %s\n",
                      hdx_format_name(options->format), hdx_rule_name(rule));
}

static void report_hardness(const hard_search *search, const gen_request *request)
{
    (void)fputs("holedox gen: ", stderr);
    escape_terminal(stderr, request->hard_for);
    if (request->program.measure && search->best.at_limit)
        (void)fputs(" fails or reaches a limit", stderr);
    else if (request->program.measure)
        (void)fprintf(stderr, " takes %s",
                      readable_seconds((double)search->best.expanded * 1e-7).text);
    else
        (void)fprintf(stderr, " expands %s%" PRIu64 " states", search->best.at_limit ? "over " : "",
                      search->best.expanded);
    if (request->relative_to) {
        (void)fputs(" and ", stderr);
        escape_terminal(stderr, request->relative_to);
        (void)fprintf(stderr, " %" PRIu64, search->best.rival_expanded);
    }
    (void)fprintf(stderr, ", after %" PRIu64 " mutations\n", search->mutations);
}

static bool write_puzzle(gen_options *options, const hdx_puzzle *puzzle, hdx_error *error)
{
    if (!options->any_written)
        note_lost_rule(options, puzzle->rule);
    options->any_written = true;
    return hdx_write_puzzle(stdout, options->format, puzzle, error);
}

static bool write_puzzles(generator *maker, answer_key *key, gen_options *options, hdx_error *error)
{
    for (const hdx_puzzle *puzzle; (puzzle = answer_key_next(key, maker, error));) {
        if (!write_puzzle(options, puzzle, error))
            return false;
        const hard_search *search = generator_hard_search(maker);
        if (search) {
            (void)fflush(stdout);
            report_hardness(search, &options->request);
        }
    }
    return error->kind == HDX_ERROR_NONE;
}

/* Each family of a sweep gets the same seed, and so the puzzles that it would get alone. */
static bool write_family(void *data, const char *family, const char *suffix, hdx_error *error)
{
    gen_options *options = data;
    gen_request request = options->request;
    request.family = family;
    char prefix[128];
    (void)snprintf(prefix, sizeof prefix, "holedox gen%s%s", *suffix ? ": " : "",
                   *suffix ? family : "");
    generator *maker = generator_new(&request, options->plugins.registry, error);
    answer_key key = {0};
    const bool ok = maker && write_puzzles(maker, &key, options, error);
    if (ok) {
        generator_report(maker, prefix, false, stderr);
        answer_key_report(&key, prefix, stderr);
    } else if (*suffix) {
        hdx_error_append(error, " (for %s)", family);
    }
    answer_key_free(&key);
    generator_free(maker);
    return ok;
}

static bool write_request(gen_options *options, hdx_error *error)
{
    if (!choose_format(options, error))
        return false;
    const char *family = options->request.family;
    program_cost program = {0};
    const bool ok =
        program_cost_start(&program, &options->request, options->plugins.registry, error) &&
        (family ? braces_expand(family, MAX_FAMILIES, write_family, options, error)
                : write_family(options, NULL, "", error));
    program_cost_free(&program);
    return ok;
}

static bool check_format(hdx_format format, const puzzle_list *list, hdx_error *error)
{
    for (size_t i = 0; format != HDX_FORMAT_JSONL && i < list->count; i++) {
        const hdx_puzzle *puzzle = list->items[i];
        hdx_error why = {.message = "the suite has puzzles of both rules"};
        if (puzzle->rule != list->items[0]->rule || !hdx_format_holds(format, puzzle, &why))
            return HDX_FAIL(error, "the %s format cannot hold %s: %s; use --format jsonl",
                            hdx_format_name(format), puzzle->id, why.message);
    }
    return true;
}

static bool write_suite(gen_options *options, hdx_error *error)
{
    if (options->last_setting)
        return HDX_FAIL(error,
                        "a suite says which puzzles it has, so --%s does not go with --suite",
                        options->last_setting);
    bench_suite *suite = suite_open(options->suite, error);
    if (!suite)
        return false;
    if (options->seed_given)
        suite->settings.seed = options->request.seed;
    if (!options->format_given)
        options->format = HDX_FORMAT_JSONL;
    bool ok = true;
    for (size_t i = 0; ok && i < suite->plugin_count; i++)
        ok = plugin_option_load(&options->plugins, suite->plugins[i], error);
    puzzle_list list = {0};
    ok = ok &&
         suite_make_puzzles(suite, rule_given(&options->input), options->plugins.registry, &list,
                            error) &&
         check_format(options->format, &list, error);
    for (size_t i = 0; ok && i < list.count; i++)
        ok = write_puzzle(options, list.items[i], error);
    puzzle_list_free(&list);
    suite_free(suite);
    return ok;
}

static exit_status run_gen(int argc, char **argv)
{
    gen_options options = {.request.seed = 1};
    parse_arguments(argc, argv, &options);
    hdx_error error;
    bool ok = (options.suite ? write_suite : write_request)(&options, &error);
    /* Even a file that is cut short is closed: some judges' programs never stop without that. */
    if (options.any_written && !hdx_write_end(stdout, options.format, &error))
        ok = false;
    plugin_option_free(&options.plugins);
    if (!ok && ferror(stdout))
        return STATUS_SYSTEM;
    return ok ? STATUS_OK : cli_fail(&error);
}

const cli_command gen_command = {
    .name = "gen",
    .summary = "Make random, filtered or hard puzzles",
    .example = "holedox gen --family maze --count 100 --seed 7 > mazes.poj",
    .run = run_gen,
};
