/* The forms in which results can be printed. None gives a censored run as a time. */
#ifndef BENCH_REPORT_EXPORTS_EXPORT_H
#define BENCH_REPORT_EXPORTS_EXPORT_H

#include "bench/stats/summary.h"

typedef struct {
    const char *name;
    const char *summary;
    /* Callers check `out` for a failed write. */
    bool (*write)(FILE *out, const summary *s, hdx_error *error);
    /* What it leaves out when some puzzle was not finished, if its reader cannot tell; or NULL. */
    const char *omission;
} exporter;

#define EXPORT(name) extern const exporter name##_export;
#include "bench/report/exports/exports.def"
#undef EXPORT

/* Counts from 0, and gives NULL past the last. */
const exporter *exporter_at(size_t index);
const exporter *exporter_named(const char *name, hdx_error *error);

#endif
