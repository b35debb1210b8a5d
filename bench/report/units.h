/* Figures for people to read: three significant digits, in ASCII. NAN is "-".
 * Each result holds its text: printf("%s", readable_seconds(t).text). */
#ifndef BENCH_REPORT_UNITS_H
#define BENCH_REPORT_UNITS_H

#include "bench/stats/paired.h"

typedef struct {
    char text[64];
} readable;

readable readable_seconds(double seconds); /* "1.23 ms", "850 ns", "12.0 us" */
readable readable_count(double count);     /* "912", "91.2k", "1.20M" */
readable readable_bytes(double bytes);     /* "3.50 MiB" */
readable readable_ratio(double ratio);     /* "0.0110", "91.2", "1230", "2.5e-4" */
readable readable_decimal(double value);   /* "0.000250", "1230": no exponent if at all usual */
readable readable_estimate(estimate e);    /* "91.2 [80.1, 104]" */
readable readable_percent(double share);   /* "99.5%", and never "100%" or "0%" by rounding */
readable readable_p(double p);             /* "0.031", "1.2e-40", "<1e-295" */

readable counted(size_t count, const char *noun); /* "1 puzzle", "20 rounds" */
readable plural_title(const char *noun);          /* "Puzzles" */

#endif
