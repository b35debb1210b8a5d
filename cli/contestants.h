/* --solver, --external, --process and --batch, as an argp child parser. */
#ifndef CLI_CONTESTANTS_H
#define CLI_CONTESTANTS_H

#include "bench/run/contestant.h"
#include "cli/options.h"

typedef struct {
    lineup lineup; /* in the order given */
    size_t batch;  /* puzzles to a process; 0 if not given */
} contestant_option;
extern const struct argp contestant_parser;

/* After parsing, and after adding any default solvers: lets the lineup use the plug-ins, and
 * checks its specs. */
bool contestant_option_finish(contestant_option *option, const plugin_option *plugins,
                              hdx_error *error);

#endif
