/* What a gate found, in sentences. */
#ifndef BENCH_GATE_WORDS_H
#define BENCH_GATE_WORDS_H

#include "bench/gate/gate.h"
#include "bench/report/units.h"

/* "+2.50%", "12.3 times", or "-". */
readable readable_change(double ratio);

/* The sharp measure's figures, as FINDING_VERDICT. */
void describe_figures(findings *lines, const gate *g);
/* The faults, and then as notes what the verdict covers and what it leaves out. */
void describe_scope(findings *lines, const gate *g);
void describe_verdict(hdx_error *words, const gate *g);

#endif
