/* What a tuning found, for people and for scripts. */
#ifndef BENCH_TUNE_REPORT_H
#define BENCH_TUNE_REPORT_H

#include "bench/report/findings.h"
#include "bench/report/table.h"
#include "bench/report/units.h"
#include "bench/tune/outcome.h"

/* The verdict, what must be known beside it, and the faults. Free them even after a failure. */
bool tuning_findings(findings *words, const tuning *t, const tuning_outcome *found,
                     hdx_error *error);
/* It repeats the first of those faults; or is NULL. */
const char *tuning_first_command(const tuning *t);
/* Each parameter with its default, its choice and its share of the gain. */
void tuning_table(table *rows, const tuning *t, const tuning_outcome *found);
/* The setting to use, or NO_SETTING: the best, unless the test speaks for the default. */
size_t tuning_advice(const tuning *t, const tuning_outcome *found);
/* What stands before its spec or command. */
const char *tuning_advice_heading(const tuning *t, const tuning_outcome *found);
/* A cost in the unit of what is minimised. */
readable readable_cost(const tuning *t, double cost);

bool tuning_print(FILE *out, const tuning *t, const tuning_outcome *found, hdx_error *error);
/* NULL means out of memory. */
json_t *tuning_to_json(const tuning *t, const tuning_outcome *found);
/* What makes two tunings the same, besides their benchmark's header. */
json_t *tuning_request_to_json(const tuning *t);
/* `messages` gets any warning. */
bool tuning_save_page(const char *path, const tuning *t, const tuning_outcome *found,
                      FILE *messages, hdx_error *error);

#endif
