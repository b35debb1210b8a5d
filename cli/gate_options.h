/* The options that `gate` and `history` share. */
#ifndef CLI_GATE_OPTIONS_H
#define CLI_GATE_OPTIONS_H

#include "bench/gate/gate.h"
#include "bench/report/table.h"
#include "cli/options.h"

typedef enum {
    FORMAT_TEXT = STYLE_TERMINAL,
    FORMAT_MARKDOWN = STYLE_MARKDOWN,
    FORMAT_JSON,
} gate_format;

/* Starts as {0}. */
typedef struct {
    gate_settings settings;
    const char *metric;
    const problem *problem; /* release it */
    input_choice input;
    gate_format format;
    const char *build;
    const char *output;
    char **arguments;
    size_t argument_count;
} gate_options;

/* It takes the arguments too. Its settings are complete by the parent's ARGP_KEY_SUCCESS. */
extern const struct argp gate_parser;

/* A percentage, as a share. */
double gate_option_share(const struct argp_state *state, const char *option, const char *text);
/* Loads the files, which are the arguments from `first` on, or else picks puzzles. */
bool gate_options_load(const gate_options *options, size_t first, workload *w, hdx_error *error);
exit_status status_of_gate(gate_verdict found);

#endif
