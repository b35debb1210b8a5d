#include <inttypes.h>
#include <string.h>

#include "bench/draw/player.h"
#include "bench/draw/svg.h"
#include "bench/support/document.h"
#include "bench/support/escape.h"
#include "cli/options.h"
#include "problems/snake/inputs.h"
#include "support/array.h"
#include "support/error.h"

enum {
    MOST_SOLVERS = 12,
};

typedef struct {
    input_choice input;
    hdx_limits limits;
    plugin_option plugins;
    const char *specs[MOST_SOLVERS];
    size_t solver_count;
    uint64_t number;

    bool solution, heat, steps, animate;
    double speed;
    const char *svg;
    char **files;
    size_t file_count;
} show_options;

typedef struct {
    const show_options *options;
    hdx_solver *solvers[MOST_SOLVERS];
    screen screen;
    uint64_t seen;
    uint64_t shown;
    bool done; /* no more input is wanted */
    exit_status status;
} show_state;

enum {
    KEY_CASE = 0x100,

    KEY_SOLUTION,
    KEY_SOLVER,
    KEY_HEAT,
    KEY_STEPS,
    KEY_ANIMATE,
    KEY_SPEED,
    KEY_SVG,
};

static const struct argp_option option_list[] = {
    {"case", KEY_CASE, "K", 0, "Show only the Kth puzzle of each file, counting from 1", 0},
    {"solution", KEY_SOLUTION, NULL, 0, "Solve it, and draw the head's path", 0},
    {"solver", KEY_SOLVER, "SPEC", 0,
     "Solve with this (default auto; astar-distance with --heat); repeat it to compare", 0},
    {"heat", KEY_HEAT, NULL, 0, "Shade each cell by the expansions with the head there", 0},
    {"animate", KEY_ANIMATE, NULL, 0, "Play the solution", 0},
    {"svg", KEY_SVG, "FILE", 0, "Write the first puzzle chosen as SVG, its solution animated", 0},
    {"speed", KEY_SPEED, "MOVES", 0, "Moves a second, for --animate and --svg (default 6)",
     RARE_OPTIONS},
    {"steps", KEY_STEPS, NULL, 0, "Step through the solution by keys; a pipe gets every frame",
     RARE_OPTIONS},
    {0},
};

/* auto settles many puzzles without a search, which would leave no heat to show. */
static void finish_options(show_options *options, const struct argp_state *state)
{
    if (options->svg && (options->steps || options->animate))
        argp_error(state, "--steps and --animate are for the terminal; an SVG is always animated");
    if (options->solver_count == 0 &&
        (options->solution || options->heat || options->steps || options->animate || options->svg))
        options->specs[options->solver_count++] = options->heat ? "astar-distance" : "auto";
    static char standard_input[] = "-";
    static char *no_files[] = {standard_input};
    if (options->file_count == 0) {
        options->files = no_files;
        options->file_count = 1;
    }
}

static error_t parse_option(int key, char *text, struct argp_state *state)
{
    show_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        state->child_inputs[0] = &options->input;
        state->child_inputs[1] = &options->limits;
        state->child_inputs[2] = &options->plugins;
        return 0;
    case KEY_CASE:
        options->number = cli_integer(state, "--case", text, 1, INT64_MAX);
        return 0;
    case KEY_SOLUTION:
        options->solution = true;
        return 0;
    case KEY_SOLVER:
        if (options->solver_count == MOST_SOLVERS)
            argp_error(state, "at most %d solvers can be shown", MOST_SOLVERS);
        else
            options->specs[options->solver_count++] = text;
        return 0;
    case KEY_HEAT:
        options->heat = true;
        return 0;
    case KEY_STEPS:
        options->steps = true;
        return 0;
    case KEY_ANIMATE:
        options->animate = true;
        return 0;
    case KEY_SPEED:
        options->speed = cli_real(state, "--speed", text, 0.1, 10000);
        return 0;
    case KEY_SVG:
        options->svg = text;
        return 0;
    case ARGP_KEY_ARGS:
        options->files = state->argv + state->next;
        options->file_count = (size_t)(state->argc - state->next);
        return 0;
    case ARGP_KEY_SUCCESS:
        finish_options(options, state);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_child children[] = {
    {.argp = &input_parser}, {.argp = &limits_parser}, {.argp = &plugin_parser}, {0}};

static const struct argp parser = {
    .options = option_list,
    .parser = parse_option,
    .args_doc = "[FILE...]",
    .doc = "Draw puzzles, their solutions, and where a solver searched.\n\n"
           "Examples:\n"
           "  holedox gen --count 1 | holedox show --animate\n"
           "  holedox show --case 3 --heat --solver bfs --solver astar-distance in.poj\n"
           "  holedox show --svg solution.svg in.poj\v"
           "With no FILE, or with -, it reads standard input. A solver gets 10 seconds and 2048 "
           "MiB unless told otherwise. A board too large for the terminal is shrunk; COLUMNS and "
           "LINES override its size, and NO_COLOR turns colour off.",
    .children = children,
};

static void judge(show_state *state, const picture *p)
{
    hdx_error why;
    if (p->moves && !hdx_replay(p->puzzle, p->moves, &why)) {
        (void)fputs("holedox: ", stderr);
        escape_terminal(stderr, p->solver);
        (void)fprintf(stderr, " is wrong: %s\n", why.message);
        state->status = STATUS_SOLVER_FAULT;
    } else if (!hdx_stop_is_answer(p->stop) && state->status == STATUS_OK) {
        state->status = STATUS_LIMIT;
    }
}

static void print_moves(const screen *s, const char *moves)
{
    for (size_t at = 0, size = strlen(moves); at < size; at += (size_t)s->cols)
        printf("%.*s\n", s->cols, moves + at);
}

static bool print_picture(show_state *state, const picture *p, bool last, hdx_error *error)
{
    const show_options *options = state->options;
    const bool playing = p->trail && (options->steps || options->animate);
    if (p->solver) {
        escape_terminal(stdout, p->solver);
        printf(": %s\n", describe_search(p).text);
    }
    /* A path would hide the heat. */
    picture still = *p;
    if (options->heat && !options->solution)
        still = (picture){.puzzle = p->puzzle, .heat = p->heat, .scale = p->scale};
    if (!draw_still(&state->screen, &still, error))
        return false;
    if (still.trail)
        print_moves(&state->screen, p->moves);
    if (last && (state->shown == 1 || options->heat))
        draw_key(&state->screen, &still);
    if (playing && !play_solution(&state->screen, p, options->speed, !options->animate))
        state->done = true;
    return true;
}

static bool print_pictures(show_state *state, const char *title, const picture *pictures,
                           size_t count, hdx_error *error)
{
    (void)fputs(state->shown > 1 ? "\n" : "", stdout);
    escape_terminal(stdout, title);
    printf(": %s\n", describe_puzzle(pictures->puzzle).text);
    for (size_t i = 0; i < count && !state->done; i++) {
        (void)fputs(i ? "\n" : "", stdout);
        if (!print_picture(state, &pictures[i], i + 1 == count, error))
            return false;
    }
    state->done = state->done || ferror(stdout);
    return true;
}

static bool save_pictures(const show_options *options, const char *title, const picture *pictures,
                          hdx_error *error)
{
    document svg;
    if (!document_start(&svg, error))
        return false;
    write_svg_file(svg.out, title, pictures, options->solver_count, options->speed);
    const bool ok = document_save(&svg, options->svg, FILE_SVG, error);
    document_free(&svg);
    return ok;
}

static bool show_puzzle(show_state *state, const hdx_puzzle *puzzle, const char *title,
                        hdx_error *error)
{
    const show_options *options = state->options;
    const size_t count = HDX_MAX(options->solver_count, 1);
    picture pictures[MOST_SOLVERS];
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        pictures[i] = (picture){.puzzle = puzzle};
        if (ok && state->solvers[i]) {
            ok = picture_solve(&pictures[i], state->solvers[i], options->specs[i], options->heat,
                               error);
            judge(state, &pictures[i]);
        }
    }
    pictures_share_scale(pictures, count);
    ok = ok && (options->svg ? save_pictures(options, title, pictures, error)
                             : print_pictures(state, title, pictures, count, error));
    for (size_t i = 0; i < count; i++)
        picture_free(&pictures[i]);
    return ok;
}

static bool visit(void *data, const input_puzzle *input, hdx_error *error)
{
    show_state *state = data;
    const show_options *options = state->options;
    state->seen++;
    if (options->number && input->number != options->number)
        return true;
    char *title = input_puzzle_id(input);
    if (!title)
        return HDX_FAIL_MEMORY(error);
    bool ok = true;
    if (!options->input.id || strcmp(title, options->input.id) == 0) {
        state->done = state->shown++ > 0 && options->svg;
        if (state->done)
            (void)fputs("holedox: only the first puzzle is drawn; --case or --id picks another\n",
                        stderr);
        else
            ok = show_puzzle(state, input->puzzle, title, error);
    }
    free(title);
    return ok && !state->done;
}

static bool show_all(show_state *state, hdx_error *error)
{
    const show_options *options = state->options;
    if (!check_can_save(options->svg, FILE_SVG, options->files, options->file_count, error))
        return false;
    for (size_t i = 0; i < options->solver_count; i++) {
        state->solvers[i] = hdx_solver_new(options->plugins.registry, options->specs[i], error);
        if (!state->solvers[i])
            return false;
        hdx_solver_set_limits(state->solvers[i], options->limits);
    }
    const input_walk walk = {visit, state, options->input, .may_be_empty = true};
    if (!visit_inputs(&walk, options->files, options->file_count, error))
        return state->done;
    if (state->shown > 0)
        return true;
    if (state->seen == 0)
        return HDX_FAIL(error, "the input has no puzzle");
    return HDX_FAIL(error, "%s matches no puzzle; the input has %" PRIu64,
                    options->input.id ? "--id" : "--case", state->seen);
}

static exit_status run(int argc, char **argv)
{
    show_options options = {.limits = {.seconds = 10, .bytes = UINT64_C(2048) << 20}, .speed = 6};
    if (argp_parse(&parser, argc, argv, 0, NULL, &options) != 0)
        return STATUS_SYSTEM;
    show_state state = {.options = &options, .screen = screen_of(stdout)};
    hdx_error error = {0};
    const exit_status status = show_all(&state, &error) ? state.status : cli_fail(&error);
    for (size_t i = 0; i < options.solver_count; i++)
        hdx_solver_free(state.solvers[i]);
    plugin_option_free(&options.plugins);
    return status;
}

const cli_command show_command = {
    .name = "show",
    .summary = "Draw a puzzle, play its solution, or shade where a solver searched",
    .example = "holedox gen --count 1 | holedox show --animate",
    .run = run,
};
