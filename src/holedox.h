/* libholedox: read, write and solve snake puzzles.
 * SPDX-License-Identifier: GPL-3.0-or-later
 *
 * The library never prints, exits or forks, and has no global state: threads may share puzzles and
 * registries, and each needs its own reader and solver. A function that takes an hdx_error returns
 * false or NULL when it fails, and says why there. Every _free accepts NULL. */
#ifndef HOLEDOX_H
#define HOLEDOX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define HDX_API __attribute__((visibility("default")))

HDX_API const char *hdx_version(void);

/* Errors */

typedef enum {
    HDX_ERROR_NONE,
    HDX_ERROR_INPUT,  /* the caller's data or request is at fault */
    HDX_ERROR_SYSTEM, /* no memory, a failed read or write */
} hdx_error_kind;

typedef struct {
    hdx_error_kind kind;
    uint64_t line; /* when not 0, the message starts with "FILE:LINE: " */
    char message[1024];
} hdx_error;

/* Puzzles */

enum {
    HDX_MAX_SIDE = 4096,
    HDX_MAX_LENGTH = 1024,
};

/* Counted from 0 at the top left. Files and messages count from 1. */
typedef struct {
    int32_t row;
    int32_t col;
} hdx_cell;

typedef enum {
    HDX_RULE_STRICT, /* the head may not enter the cell that the tail is leaving */
    HDX_RULE_FOLLOW, /* it may, but a snake of length 2 cannot reverse */
} hdx_rule;

/* Always valid: the snake is connected, on the board, and clear of itself and of the stones. */
typedef struct hdx_puzzle hdx_puzzle;

/* `stones` has a byte a cell, row by row, non-zero for a stone; NULL means none.
 * `snake` starts with the head. Both are copied. */
HDX_API hdx_puzzle *hdx_puzzle_new(int32_t rows, int32_t cols, const uint8_t *stones,
                                   const hdx_cell *snake, uint32_t length, hdx_cell exit,
                                   hdx_rule rule, hdx_error *error);
HDX_API hdx_puzzle *hdx_puzzle_copy(const hdx_puzzle *puzzle, hdx_error *error);
HDX_API void hdx_puzzle_free(hdx_puzzle *puzzle);

HDX_API int32_t hdx_puzzle_rows(const hdx_puzzle *puzzle);
HDX_API int32_t hdx_puzzle_cols(const hdx_puzzle *puzzle);
/* True for a cell that is on the board and has no stone, whether or not the snake is on it. */
HDX_API bool hdx_puzzle_is_open(const hdx_puzzle *puzzle, hdx_cell cell);
HDX_API const hdx_cell *hdx_puzzle_snake(const hdx_puzzle *puzzle);
HDX_API uint32_t hdx_puzzle_length(const hdx_puzzle *puzzle);
HDX_API hdx_cell hdx_puzzle_exit(const hdx_puzzle *puzzle);
HDX_API hdx_rule hdx_puzzle_rule(const hdx_puzzle *puzzle);
/* Both rules as one: the head may not enter its last `window` cells, its present one included. */
HDX_API uint32_t hdx_puzzle_window(const hdx_puzzle *puzzle);

/* Checks that `moves`, letters of UDLR, are legal and end on the exit. It shares no code with the
 * solvers. */
HDX_API bool hdx_replay(const hdx_puzzle *puzzle, const char *moves, hdx_error *error);

/* Files */

typedef enum {
    HDX_FORMAT_POJ,
    HDX_FORMAT_GRID,
    HDX_FORMAT_JSONL,
} hdx_format;

/* Streams puzzles in any of the formats, told apart by the first line. */
typedef struct hdx_reader hdx_reader;

/* `name` is for messages. It, the descriptor and the text stay the caller's, and must outlive the
 * reader. */
HDX_API hdx_reader *hdx_reader_from_fd(int fd, const char *name, hdx_error *error);
HDX_API hdx_reader *hdx_reader_from_text(const char *text, size_t size, const char *name,
                                         hdx_error *error);
/* Overrides the rule that the format implies or the file states. */
HDX_API void hdx_reader_set_rule(hdx_reader *reader, hdx_rule rule);
/* The puzzle lasts until the next call. NULL with HDX_ERROR_NONE is the end of the input. */
HDX_API const hdx_puzzle *hdx_reader_next(hdx_reader *reader, hdx_error *error);
HDX_API void hdx_reader_free(hdx_reader *reader);

/* Fails, writing nothing, where the format cannot hold the board, snake and exit. Only JSON Lines
 * records the rule. */
HDX_API bool hdx_write_puzzle(FILE *out, hdx_format format, const hdx_puzzle *puzzle,
                              hdx_error *error);
/* Ends a file of puzzles and flushes it. */
HDX_API bool hdx_write_end(FILE *out, hdx_format format, hdx_error *error);

/* Solving */

/* The distance of a state from which the exit cannot be reached. */
#define HDX_INFINITE UINT32_MAX

typedef enum {
    HDX_SOLVED,
    HDX_UNSOLVABLE,
    HDX_TIME_LIMIT,
    HDX_MEMORY_LIMIT,    /* also when the system has no more to give */
    HDX_EXPANSION_LIMIT, /* also when a solver gives up at a limit of its own */
} hdx_outcome;

typedef enum {
    HDX_EXPANDED,   /* states whose successors were generated */
    HDX_GENERATED,  /* legal successors */
    HDX_DUPLICATES, /* successors already reached in as few moves */
    HDX_PRUNED,     /* successors dropped as dead ends or by a bound */
    HDX_MAX_OPEN,   /* most states waiting at once */
    HDX_PEAK_BYTES, /* working memory that the puzzle needed */
    HDX_COUNTER_COUNT,
} hdx_counter;

/* Only the library makes these, so a later release may add members at the end. */
typedef struct {
    hdx_outcome outcome;
    /* Proven bounds on the fewest moves. Both are the answer when an exact solver has solved it,
     * and HDX_INFINITE when unsolvable; after a limit, `upper` is HDX_INFINITE unless a way is
     * known. */
    uint32_t lower;
    uint32_t upper;
    const char *moves; /* `upper` letters of UDLR, or "" */
    uint64_t counters[HDX_COUNTER_COUNT];
} hdx_result;

/* Both take the pointer that hdx_solve gave, never a copy of the result. */

/* Why it stopped, in words: "ran out of time", or a solver's own reason. */
HDX_API const char *hdx_result_reason(const hdx_result *result);
/* False where there is no such metric, or the solver did not measure it. */
HDX_API bool hdx_result_metric(const hdx_result *result, const char *name, uint64_t *value);
/* Counts from 0, and gives NULL past the last. */
HDX_API const char *hdx_metric_name(size_t index);

/* For each puzzle. 0 means no limit. */
typedef struct {
    double seconds;
    uint64_t bytes;
    uint64_t expansions;
} hdx_limits;

/* The built-in solvers and heuristics, and those of loaded plug-ins. It must outlive the solvers
 * made from it. Wherever one is taken, NULL stands for the built-in ones alone. */
typedef struct hdx_registry hdx_registry;

HDX_API hdx_registry *hdx_registry_new(hdx_error *error);
HDX_API bool hdx_registry_load(hdx_registry *registry, const char *path, hdx_error *error);
HDX_API void hdx_registry_free(hdx_registry *registry);

/* A configured solver. It keeps its working memory from one puzzle to the next. */
typedef struct hdx_solver hdx_solver;

/* `spec` is a name with optional settings: "auto", "astar:heuristic=manhattan,bound=on". */
HDX_API hdx_solver *hdx_solver_new(const hdx_registry *registry, const char *spec,
                                   hdx_error *error);
HDX_API void hdx_solver_set_limits(hdx_solver *solver, hdx_limits limits);
/* What hdx_run_seed gives a plug-in from now on; at first it is 1. */
HDX_API void hdx_solver_set_seed(hdx_solver *solver, uint32_t seed);
/* Its solutions are at most so many times as long as the shortest: 1 for an exact solver, and
 * infinity for one that promises only legal moves. */
HDX_API double hdx_solver_promise(const hdx_solver *solver);
/* The result lasts until the solver is next used. */
HDX_API const hdx_result *hdx_solve(hdx_solver *solver, const hdx_puzzle *puzzle);
HDX_API void hdx_solver_free(hdx_solver *solver);

/* Plug-ins: a shared object that has one HDX_PLUGIN(...) at file scope. */

enum {
    HDX_PLUGIN_VERSION = 1,
};

/* The cells that the head may not enter, the head first. Segment i is free again from move
 * window - i + 1 on. `count` is less than `window` where the search has forgotten segments that
 * cannot matter. */
typedef struct {
    const hdx_cell *cells;
    uint32_t count;
    uint32_t window;
} hdx_state;

typedef struct {
    const char *name;
    const char *summary;
    bool admissible; /* never more than the true distance */
    bool consistent; /* falls by at most 1 with each move, too */
    /* Optional, once a puzzle: makes `data` for the other two. NULL means out of memory. */
    void *(*prepare)(const hdx_puzzle *puzzle);
    /* Moves still needed, or HDX_INFINITE for a dead end. */
    uint32_t (*estimate)(void *data, const hdx_puzzle *puzzle, const hdx_state *state);
    void (*release)(void *data); /* optional */
} hdx_heuristic_plugin;

/* One solver's work on one puzzle. */
typedef struct hdx_run hdx_run;

/* Counts an expansion. False means that a limit is reached: clean up and return false. */
HDX_API bool hdx_run_expand(hdx_run *run, hdx_cell head);
/* Adds to a counter, or raises HDX_MAX_OPEN or HDX_PEAK_BYTES to `amount`. */
HDX_API void hdx_run_count(hdx_run *run, hdx_counter counter, uint64_t amount);
/* Copies a solution, letters of UDLR; call it again for each shorter one. False means out of
 * memory. */
HDX_API bool hdx_run_set_moves(hdx_run *run, const char *moves, uint32_t count);
/* Reports that no solution is shorter; HDX_INFINITE, that there is none. It counts after a limit
 * too. */
HDX_API void hdx_run_set_lower_bound(hdx_run *run, uint32_t lower);
/* Stops the run with no answer, and copies the reason. Always false, for solve to return. */
HDX_API bool hdx_run_give_up(hdx_run *run, const char *reason);
/* From 1 to 2^31 - 1. A solver that draws all its random numbers from this can be repeated. */
HDX_API uint32_t hdx_run_seed(const hdx_run *run);

typedef struct {
    const char *name;
    const char *summary;
    /* True once the answer is known: the moves that were set, or unsolvable if none were.
     * False after a limit, hdx_run_give_up or a failed allocation. */
    bool (*solve)(hdx_run *run, const hdx_puzzle *puzzle);
} hdx_solver_plugin;

typedef struct {
    uint32_t version;
    const hdx_heuristic_plugin *heuristic; /* either may be NULL */
    const hdx_solver_plugin *solver;
} hdx_plugin;

extern HDX_API const hdx_plugin hdx_plugin_entry;

/* HDX_PLUGIN(.heuristic = &mine); */
#define HDX_PLUGIN(...)                                                                            \
    const hdx_plugin hdx_plugin_entry = {.version = HDX_PLUGIN_VERSION, __VA_ARGS__}

enum {
    HDX_PLUGIN_MAX_OPTIONS = 16,
};

typedef enum {
    HDX_PLUGIN_REAL,    /* from `least` to `most` */
    HDX_PLUGIN_INTEGER, /* likewise, within 0 to 2^53 */
    HDX_PLUGIN_CHOICE,  /* its value is the index of one of `choices` */
} hdx_plugin_option_type;

/* An option that a spec may set: "mine:depth=3", or "astar:heuristic=mine,depth=3". */
typedef struct {
    const char *name;
    const char *summary;
    const char *preset; /* its default, as a user would type it */
    hdx_plugin_option_type type;
    double least, most;
    const char *const *choices; /* ends with NULL */
} hdx_plugin_option;

/* What a plug-in may declare beside HDX_PLUGIN(...). The structs above never change; this one grows
 * at its end, and carries the size that it was compiled with. A member left at 0 has its default.
 */
typedef struct {
    size_t size;
    /* The solver's, as hdx_solver_promise gives it; exact by default. One that promises only legal
     * moves has not shown "unsolvable" by returning true without any. */
    double promise;
    const char *promise_option; /* a real option whose value is the promise instead */
    /* Times each shorter solution that the solver sets, even though it is exact. */
    bool anytime;
    /* Gives the solver the option `heuristic`, with this default, for hdx_run_estimate. */
    const char *heuristic;

    const hdx_plugin_option *options; /* ends with a NULL name */
    /* Makes the state that a configured solver or heuristic keeps from puzzle to puzzle, when it
     * gets its first. `values` has the options in order, and lasts as long as the state. NULL means
     * out of memory. Without `create`, the state is `values`. */
    void *(*create)(const double *values);
    void (*destroy)(void *state);
    /* A heuristic with no `prepare` of its own has the state for its `data`, and this is called
     * once a puzzle. False means out of memory. */
    bool (*prepare)(void *state, const hdx_puzzle *puzzle);

    /* The solver's work depends on hdx_run_seed, so a benchmark takes its rounds as samples. */
    bool randomised;
} hdx_plugin_extension;

extern HDX_API const hdx_plugin_extension hdx_plugin_extension_entry;

/* HDX_PLUGIN_EXTENSION(.promise = 1.5); */
#define HDX_PLUGIN_EXTENSION(...)                                                                  \
    const hdx_plugin_extension hdx_plugin_extension_entry = {.size = sizeof(hdx_plugin_extension), \
                                                             __VA_ARGS__}

/* The library's parts, for plug-ins. A state given to them must be one of the puzzle's. */

/* The state of the plug-in whose solver has this run. */
HDX_API void *hdx_run_state(hdx_run *run);
/* By the solver's `heuristic`; 0 if it declares none. It counts as an evaluation. */
HDX_API uint32_t hdx_run_estimate(hdx_run *run, const hdx_state *state);

typedef struct {
    char letter; /* of UDLR */
    hdx_cell head;
} hdx_move;

/* Fills in the legal moves, and gives their number. The state after one is its head, followed by
 * the cells of this one, up to the window. */
HDX_API uint32_t hdx_legal_moves(const hdx_puzzle *puzzle, const hdx_state *state,
                                 hdx_move moves[4]);

/* A heuristic on its own, outside a search and its limits. */
typedef struct hdx_estimator hdx_estimator;

/* `spec` is a heuristic's name, with any options of a plug-in after a colon. */
HDX_API hdx_estimator *hdx_estimator_new(const hdx_registry *registry, const char *spec,
                                         hdx_error *error);
/* The puzzle must last for as long as estimates are asked for it. */
HDX_API bool hdx_estimator_prepare(hdx_estimator *estimator, const hdx_puzzle *puzzle,
                                   hdx_error *error);
HDX_API uint32_t hdx_estimator_estimate(hdx_estimator *estimator, const hdx_state *state);
HDX_API void hdx_estimator_free(hdx_estimator *estimator);

#ifdef __cplusplus
}
#endif

#endif
