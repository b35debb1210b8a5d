/* What `gate` prints. Callers check `out` for a failed write. */
#ifndef BENCH_GATE_PRINT_H
#define BENCH_GATE_PRINT_H

#include "bench/gate/gate.h"
#include "bench/report/table.h"

bool print_gate(FILE *out, const gate *g, text_style style, hdx_error *error);
bool print_gate_json(FILE *out, const gate *g, hdx_error *error);

/* A list, and a blank line. */
bool print_sentences(FILE *out, const findings *lines, text_style style, hdx_error *error);
/* In Markdown. */
void print_headline(FILE *out, const char *text);
/* Takes over the object, which is NULL where memory ran out. */
bool print_json_object(FILE *out, json_t *object, hdx_error *error);
json_t *sentences_json(const findings *lines, finding_kind kind);

#endif
