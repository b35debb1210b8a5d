#include <string.h>

#include "bench/history/views.h"
#include "bench/support/interrupt.h"
#include "cli/gate_options.h"

#define EXAMPLE "holedox history --build make v1.0..HEAD solver.so"

/* Starts as {0}. */
typedef struct {
    gate_options given;
    const char *older, *newer;
    const char *html;
    plot_request plots;

    char *range;
    workload work;
    history history;
    history_view view;
} history_job;

enum {
    KEY_BUILD = 0x100,
    KEY_OUTPUT,
    KEY_HTML,
    KEY_PLOTS,
    KEY_PLOT_FORMAT,
    KEY_PLOT_SIZE,
};

/* The arguments. */
enum {
    RANGE,
    BUILT,
    FIRST_FILE,
};

static const struct argp_option option_list[] = {
    {"build", KEY_BUILD, "COMMAND", 0, "How to build, run in a copy of each commit", 1},
    {NULL, 0, NULL, 0, "Saving:", 3},
    {"output", KEY_OUTPUT, "FILE", 0, "Keep what is measured, so that a later run adds to it", 3},
    {"html", KEY_HTML, "FILE", 0, "Write a page with the changes and a plot", 3},
    {"plots", KEY_PLOTS, "DIR", 0, "Write the plot, with its data and gnuplot script", 3},
    {"plot-format", KEY_PLOT_FORMAT, "NAME", 0, "For --plots: svg (the default), pdf or png", 3},
    {"plot-size", KEY_PLOT_SIZE, "WIDTH[xHEIGHT]", 0, "For --plots: as for 'holedox report'", 3},
    {0},
};

static void finish_options(const struct argp_state *state, history_job *job)
{
    if (job->given.argument_count < FIRST_FILE) {
        argp_error(state,
                   "give a range OLD..NEW, and the plug-in, program or command that is built");
        return;
    }
    hdx_error error;
    job->range = strdup(job->given.arguments[RANGE]);
    cli_require(state, job->range || HDX_FAIL_MEMORY(&error), &error);
    char *dots = job->range ? strstr(job->range, "..") : NULL;
    if (!dots || dots == job->range || dots[2] == '.') {
        argp_error(state, "give the range as OLD..NEW, such as v1.0..HEAD");
        return;
    }
    *dots = '\0';
    job->older = job->range;
    job->newer = dots[2] ? dots + 2 : "HEAD";
    if ((job->plots.format || job->plots.size.width) && !job->plots.folder)
        argp_error(state, "--plot-format and --plot-size need --plots");
    if (job->html && job->given.output && strcmp(job->html, job->given.output) == 0)
        argp_error(state, "--html and --output name the same file");
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    history_job *job = state->input;
    hdx_error error;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &job->given;
        break;
    case KEY_BUILD:
        job->given.build = text;
        break;
    case KEY_OUTPUT:
        job->given.output = text;
        break;
    case KEY_HTML:
        job->html = text;
        break;
    case KEY_PLOTS:
        job->plots.folder = text;
        break;
    case KEY_PLOT_FORMAT:
        job->plots.format = image_format_named(text, &error);
        cli_require(state, job->plots.format != NULL, &error);
        break;
    case KEY_PLOT_SIZE:
        cli_require(state, plot_size_parse(text, &job->plots.size, &error), &error);
        break;
    case ARGP_KEY_SUCCESS:
        finish_options(state, job);
        break;
    default:
        return ARGP_ERR_UNKNOWN;
    }
    return 0;
}

static const struct argp parser = {
    .options = option_list,
    .parser = parse_option,
    .args_doc = "[--build COMMAND] OLD..NEW BUILT [FILE...]",
    .doc = "Build each commit of a range, and name those at which BUILT got slower, faster, wrong "
           "or right again. BUILT is a plug-in (.so), a holedox program, or a shell command.\n\n"
           "Examples:\n  " EXAMPLE "\n"
           "  holedox history --build make --html h.html HEAD~50.. ./sol tests/"
           "\vIt exits with 1 if a commit broke an answer, else with 3 if one is slower, else with "
           "6 if a step stayed undecided.",
    .children = (const struct argp_child[]){{.argp = &gate_parser}, {0}},
};

static bool show(const history_job *job, hdx_error *error)
{
    const gate_format format = job->given.format;
    const bool page_is_output = job->html && strcmp(job->html, "-") == 0;
    return (page_is_output || (format == FORMAT_JSON ? print_history_json(stdout, &job->view, error)
                                                     : print_history(stdout, &job->view,
                                                                     (text_style)format, error))) &&
           (!job->html || save_history_page(job->html, &job->view, stderr, error)) &&
           (!job->plots.folder || save_history_plot(&job->plots, &job->view, error));
}

static bool carry_out(history_job *job, hdx_error *error)
{
    const gate_options *given = &job->given;
    history *h = &job->history;
    *h = (history){given->settings,
                   &job->work,
                   {given->build, given->arguments[BUILT]},
                   .output = given->output};
    return check_can_save(given->output, FILE_HISTORY, given->arguments, given->argument_count,
                          error) &&
           check_can_save(job->html, FILE_HTML, given->arguments, given->argument_count, error) &&
           gate_options_load(given, FIRST_FILE, &job->work, error) && interrupt_catch(error) &&
           history_open(h, job->older, job->newer, error) && history_run(h, error) &&
           history_view_make(&job->view, h, error) && show(job, error);
}

static exit_status run(int argc, char **argv)
{
    history_job job = {0};
    if (argp_parse(&parser, argc, argv, 0, NULL, &job) != 0)
        return STATUS_SYSTEM;
    hdx_error error;
    const exit_status status =
        carry_out(&job, &error) ? status_of_gate(history_verdict(&job.history, &job.view.changes))
                                : cli_fail(&error);
    history_view_free(&job.view);
    history_free(&job.history);
    workload_free(&job.work);
    problem_release(job.given.problem);
    free(job.range);
    interrupt_pass_on();
    return status;
}

const cli_command history_command = {
    .name = "history",
    .summary = "Find the commits at which a program got slower or wrong",
    .example = EXAMPLE,
    .run = run,
};
