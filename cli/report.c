#include "bench/report/brief.h"
#include "bench/report/details.h"
#include "bench/report/exports/export.h"
#include "bench/report/json.h"
#include "bench/report/page/page.h"
#include "bench/report/plots/folder.h"
#include "bench/report/portfolio_view.h"
#include "bench/stats/selection.h"
#include "bench/support/document.h"
#include "bench/validate/trials.h"
#include "cli/cli.h"
#include "support/error.h"

typedef struct {
    const exporter *format;
    bool details;
    bool portfolio;
    const char *baseline;
    const char *metric;
    const char *by;
    selection selection; /* its lists have room for every argument */
    const char *html;
    const char *plots;
    const image_format *plot_format;
    plot_size plot_size;
    const char **plot_names; /* it has room for every argument */
    size_t plot_name_count;
    bool solvers_left_out;
    char *results;
} report_options;

enum {
    KEY_JSON = 0x100,
    KEY_DETAILS,
    KEY_PORTFOLIO,
    KEY_FORMAT,
    KEY_WHERE,
    KEY_SOLVER,
    KEY_BY,
    KEY_METRIC,
    KEY_BASELINE,
    KEY_HTML,
    KEY_PLOTS,
    KEY_PLOT,
    KEY_PLOT_FORMAT,
    KEY_PLOT_SIZE,
};

static const struct argp_option option_list[] = {
    {"json", KEY_JSON, NULL, 0, "The same as --format json", 0},
    {"details", KEY_DETAILS, NULL, 0, "Print every table: the same as --format text", 0},
    {"portfolio", KEY_PORTFOLIO, NULL, 0,
     "Say what each solver adds, and what a schedule or a selector would gain", 0},
    {"format", KEY_FORMAT, "NAME", 0, "Print in one of the formats below", 0},
    {"where", KEY_WHERE, "KEY=VALUE", 0,
     "Keep the instances with this value, range LOW-HIGH or list of them. The keys are family, "
     "answer, difficulty and the instances' features. Puzzles also have set, length, rows, cols, "
     "size, rule, a family's parameters, and features such as stone_share and head_room",
     0},
    {"solver", KEY_SOLVER, "LABEL", 0, "Keep this solver; the first named is the baseline", 0},
    {"by", KEY_BY, "KEY", 0, "Add a table by a key of --where, or by an option of the solvers", 0},
    {"metric", KEY_METRIC, "NAME", 0,
     "Rank by time (the default), nodes, memory, a metric of 'holedox list' or one of the "
     "problem's",
     0},
    {"baseline", KEY_BASELINE, "LABEL", 0,
     "Print every table, against this solver in place of the first", 0},
    {"html", KEY_HTML, "FILE", 0, "Write one self-contained page", 0},
    {"plots", KEY_PLOTS, "DIR", 0, "Write each plot, with its data and gnuplot script", 0},
    {"plot", KEY_PLOT, "NAME", 0,
     "For --plots: only this plot, such as cactus or 'scatter-*'; may be repeated", 0},
    {"plot-format", KEY_PLOT_FORMAT, "NAME", 0, "For --plots: svg (the default), pdf or png", 0},
    {"plot-size", KEY_PLOT_SIZE, "WIDTH[xHEIGHT]", 0,
     "For --plots: in px (the default), pt, mm, cm or in, such as 8.5x6cm", 0},
    {0},
};

static void choose_format(const struct argp_state *state, const char *name)
{
    report_options *options = state->input;
    hdx_error error;
    const exporter *format = exporter_named(name, &error);
    cli_require(state, format != NULL, &error);
    if (options->format && options->format != format)
        argp_error(state, "only one format can be printed at a time");
    options->format = format;
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    report_options *options = state->input;
    hdx_error error;
    switch (key) {
    case KEY_JSON:
    case KEY_FORMAT:
        choose_format(state, key == KEY_JSON ? json_export.name : text);
        return 0;
    case KEY_DETAILS:
        options->details = true;
        return 0;
    case KEY_PORTFOLIO:
        options->portfolio = true;
        return 0;
    case KEY_WHERE:
        options->selection.conditions[options->selection.condition_count++] = text;
        return 0;
    case KEY_SOLVER:
        options->selection.solvers[options->selection.solver_count++] = text;
        return 0;
    case KEY_BY:
        if (options->by)
            argp_error(state, "--by takes one key; --where can fix the others");
        options->by = text;
        return 0;
    case KEY_METRIC:
        options->metric = text;
        return 0;
    case KEY_PLOT_SIZE:
        cli_require(state, plot_size_parse(text, &options->plot_size, &error), &error);
        return 0;
    case KEY_BASELINE:
        options->baseline = text;
        return 0;
    case KEY_HTML:
        options->html = text;
        return 0;
    case KEY_PLOTS:
        options->plots = text;
        return 0;
    case KEY_PLOT:
        options->plot_names[options->plot_name_count++] = text;
        return 0;
    case KEY_PLOT_FORMAT:
        options->plot_format = image_format_named(text, &error);
        cli_require(state, options->plot_format != NULL, &error);
        return 0;
    case ARGP_KEY_ARG:
        if (options->results)
            argp_error(state, "give one results file; merge joins shards, and compare takes two");
        options->results = text;
        return 0;
    case ARGP_KEY_END:
        if (!options->results)
            argp_error(state, "name a results file, as saved by 'holedox bench --output'");
        if (options->plot_name_count > 0 && !options->plots)
            argp_error(state, "--plot needs --plots, which names the folder");
        if (options->plot_format && !options->plots)
            argp_error(state, "--plot-format needs --plots");
        if (options->plot_size.width != 0 && !options->plots)
            argp_error(state, "--plot-size needs --plots");
        if (options->portfolio && options->format && options->format != &json_export &&
            options->format != &text_export)
            argp_error(state,
                       "--portfolio is printed as text, with --json, or on the page of --html");
        /* One screen has no baseline. */
        if (!options->format &&
            (options->details || (options->baseline && !options->html && !options->plots)))
            options->format = &text_export;
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

/* argp frees a text that is not the one it gave. */
static char *list_formats(int key, const char *text, void *input)
{
    (void)input;
    document help;
    hdx_error error;
    if (key != ARGP_KEY_HELP_POST_DOC || !document_start(&help, &error))
        return (char *)text;
    (void)fputs("Formats:\n", help.out);
    for (size_t i = 0; exporter_at(i); i++)
        (void)fprintf(help.out, "  %-16s%s\n", exporter_at(i)->name, exporter_at(i)->summary);
    (void)fprintf(help.out, "\n%s", text);
    (void)document_finish(&help, &error);
    return help.text;
}

static const struct argp parser = {
    .options = option_list,
    .parser = parse_option,
    .args_doc = "RESULTS",
    .doc = "Summarise, export or plot saved results.\n\n"
           "Examples:\n"
           "  holedox report --html report.html results.jsonl\n"
           "  holedox report --where family=maze --by length results.jsonl\n"
           "  holedox report --plots figures --plot-format pdf results.jsonl\n"
           "  holedox report --format csv results.jsonl >runs.csv"
           "\vThe exit code is 1 if the results hold a wrong answer, a disagreement or a crash; "
           "everything is written all the same.",
    .help_filter = list_formats,
};

static bool print_export(const exporter *format, const summary *s, hdx_error *error)
{
    bool complete = true;
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        complete = complete && s->all.solvers[i].finished == s->all.instances;
    if (format->omits_unfinished && !complete)
        (void)fprintf(
            stderr,
            "holedox: note: a solver that finished nothing is left out, and so is each %s "
            "that one of the others did not finish\n",
            summary_noun(s));
    return format->write(stdout, s, error);
}

static bool print_with_portfolio(const report_options *options, const portfolio *p, bool brief,
                                 hdx_error *error)
{
    if (options->format == &json_export)
        return print_portfolio_json(stdout, p, error);
    if (options->format)
        return print_export(options->format, p->summary, error) &&
               print_portfolio(stdout, p, true, error);
    return !brief || (print_portfolio(stdout, p, false, error) &&
                      print_chosen_table(stdout, p->summary, error));
}

/* `p` may be NULL. */
static bool write_files(const report_options *options, const summary *s, const portfolio *p,
                        hdx_error *error)
{
    return (!options->html ||
            (check_can_save(options->html, FILE_HTML, &options->results, 1, error) &&
             save_report_page(
                 &(page_request){options->html, options->results, options->selection.conditions,
                                 options->selection.condition_count, options->solvers_left_out, p},
                 s, stderr, error))) &&
           (!options->plots ||
            save_plot_folder(&(plot_request){options->plots, options->plot_format,
                                             options->plot_size, options->plot_names,
                                             options->plot_name_count},
                             s, stderr, error));
}

static bool has_faults(const summary *s)
{
    size_t faults = s->experiment->fault_count;
    for (size_t i = 0; i < s->experiment->solver_count; i++)
        for (run_outcome outcome = 0; outcome < RUN_OUTCOME_COUNT; outcome++)
            faults +=
                outcome_is_fault(s->experiment, outcome) ? s->all.solvers[i].outcomes[outcome] : 0;
    return faults > 0;
}

/* `selected` says how `e` was selected from the results, or is NULL. */
static exit_status report(const report_options *options, const experiment *e, const char *selected)
{
    hdx_error error;
    const bool brief = !options->format && !options->html && !options->plots;
    summary_options chosen = {0, options->metric, options->by, selected, .baseline_only = brief};
    summary s;
    if ((options->baseline && !hdx_names_find(experiment_solver_names(e), options->baseline,
                                              &chosen.baseline, &error)) ||
        !summary_compute_with(&s, e, chosen, &error))
        return cli_fail(&error);
    portfolio p = {0};
    bool ok = options->portfolio ? portfolio_compute(&p, &s, &error) &&
                                       print_with_portfolio(options, &p, brief, &error)
              : brief ? print_summary_brief(stdout, &s, options->results, &error)
                      : !options->format || print_export(options->format, &s, &error);
    ok = ok && write_files(options, &s, options->portfolio ? &p : NULL, &error);
    portfolio_free(&p);
    const bool faulty = has_faults(&s);
    summary_free(&s);
    if (!ok)
        return cli_fail(&error);
    if (faulty && !brief && options->format != &text_export)
        (void)fputs("holedox: these results hold a wrong answer, a disagreement or a crash\n",
                    stderr);
    return faulty ? STATUS_SOLVER_FAULT : status_of_checker(experiment_checker_failed(e));
}

static exit_status report_part(report_options *options, experiment *whole)
{
    const selection *wanted = &options->selection;
    hdx_error error, words;
    hdx_error_set(&words, HDX_ERROR_NONE, "%s", "");
    for (size_t i = 0; i < wanted->condition_count; i++)
        hdx_error_append(&words, "%s%s", i ? ", " : "", wanted->conditions[i]);
    experiment part;
    const bool ok = experiment_select(&part, whole, wanted, &error);
    options->solvers_left_out = ok && part.solver_count < whole->solver_count;
    if (options->solvers_left_out)
        hdx_error_append(&words, "%s%zu of %zu solvers", *words.message ? ", " : "",
                         part.solver_count, whole->solver_count);
    if (ok && part.fault_count < whole->fault_count)
        (void)fputs("holedox: warning: the results hold faults outside this selection\n", stderr);
    experiment_free(whole);
    const exit_status status =
        ok ? report(options, &part, *words.message ? words.message : NULL) : cli_fail(&error);
    experiment_free(&part);
    return status;
}

static exit_status load_and_report(report_options *options)
{
    experiment e;
    hdx_error error;
    if (!results_load_validated(&e, options->results, &error))
        return cli_fail(&error);
    const bool selected = options->selection.condition_count + options->selection.solver_count > 0;
    const exit_status status = selected ? report_part(options, &e) : report(options, &e, NULL);
    experiment_free(&e);
    return status;
}

static exit_status run(int argc, char **argv)
{
    const char **lists = calloc(3 * (size_t)argc, sizeof *lists);
    if (!lists) {
        hdx_error error;
        HDX_FAIL_MEMORY(&error);
        return cli_fail(&error);
    }
    report_options options = {.selection = {.conditions = lists, .solvers = lists + argc},
                              .plot_names = lists + 2 * (size_t)argc};
    const exit_status status = argp_parse(&parser, argc, argv, 0, NULL, &options) == 0
                                   ? load_and_report(&options)
                                   : STATUS_SYSTEM;
    free(lists);
    return status;
}

const cli_command report_command = {
    .name = "report",
    .summary = "Turn saved results into a summary, a page, plots or an export",
    .example = "holedox report --html report.html results.jsonl",
    .run = run,
};
