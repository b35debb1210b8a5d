/* A short iterative-deepening search on bit boards, which answers most small puzzles before the
 * general engine could have set up its tables. */
#ifndef HDX_SEARCH_PROBE_H
#define HDX_SEARCH_PROBE_H

#include "puzzle/puzzle.h"
#include "search/run.h"

typedef struct {
    hdx_buffer layers;
    hdx_buffer frames;
} hdx_probe;

/* Raises the run's lower bound, and settles the run if that takes few expansions. It leaves larger
 * boards alone. False when a limit is reached. */
bool hdx_probe_search(hdx_probe *probe, hdx_run *run, const hdx_puzzle *puzzle);

#endif
