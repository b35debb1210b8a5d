/* The forms in which results can be printed. None gives a censored run as a time. */
#ifndef BENCH_REPORT_EXPORTS_EXPORT_H
#define BENCH_REPORT_EXPORTS_EXPORT_H

#include "bench/stats/summary.h"

typedef struct {
    const char *name;
    const char *summary;
    /* Callers check `out` for a failed write. */
    bool (*write)(FILE *out, const summary *s, hdx_error *error);
    /* It keeps to rounds_finished_by_all(), and its reader cannot tell what that leaves out. */
    bool omits_unfinished;
} exporter;

#define EXPORT(name) extern const exporter name##_export;
#include "bench/report/exports/exports.def"
#undef EXPORT

/* For readers that compare means, and so need the same instances for every solver: the rounds that
 * all of them finished. One that finished nothing has no say, or it would leave nothing. */
uint32_t rounds_finished_by_all(const summary *s, size_t instance);

/* Counts from 0, and gives NULL past the last. */
const exporter *exporter_at(size_t index);
const exporter *exporter_named(const char *name, hdx_error *error);

#endif
