#include "bench/report/page/rows.h"

#include <gsl/gsl_sort_double.h>
#include <inttypes.h>

#include "support/error.h"

enum {
    BASE = 30,
};

#define LARGEST_CODED 1e15 /* a script's numbers hold its code exactly */

bool page_rows_start(page_rows *r, const page *pg, hdx_error *error)
{
    const size_t all = pg->summary->experiment->instance_count;
    *r = (page_rows){pg,
                     all,
                     all,
                     calloc(all + 1, sizeof *r->codes),
                     calloc(all + 1, sizeof *r->figures),
                     calloc(all + 1, sizeof *r->sorted)};
    return (r->codes && r->figures && r->sorted) || HDX_FAIL_MEMORY(error);
}

void page_rows_free(page_rows *r)
{
    free(r->codes);
    free(r->figures);
    free(r->sorted);
}

size_t row_instance(const page_rows *r, size_t row)
{
    const size_t all = r->page->summary->experiment->instance_count;
    if (row >= r->first)
        row = r->first +
              (size_t)((uint64_t)(row - r->first) * (all - r->first) / (r->count - r->first));
    return r->page->order[row];
}

/* The lowest digit first. The last counts from ']', and the others from '=', so that numbers need
 * nothing between them and no character needs escaping. */
static void write_digits(FILE *out, uint64_t number)
{
    for (; number >= BASE; number /= BASE)
        (void)putc('=' + (int)(number % BASE), out);
    (void)putc(']' + (int)number, out);
}

void write_codes(FILE *out, const page_rows *r)
{
    size_t alike = 1;
    while (alike < r->count && r->codes[alike] == r->codes[0])
        alike++;
    if (alike >= r->count) {
        (void)fprintf(out, "%" PRIu64, r->codes[0]);
        return;
    }
    (void)putc('"', out);
    for (size_t row = 0; row < r->count; row++)
        write_digits(out, r->codes[row]);
    (void)putc('"', out);
}

static bool code_whole_figures(const page_rows *r)
{
    for (size_t row = 0; row < r->count; row++) {
        const double figure = r->figures[row];
        if (!isnan(figure) && (figure < 0 || figure > LARGEST_CODED || figure != floor(figure)))
            return false;
        r->codes[row] = isnan(figure) ? 0 : (uint64_t)figure + 1;
    }
    return true;
}

static int by_figure(const void *a, const void *b)
{
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* Leaves the different figures in `sorted`, and gives their number. */
static size_t code_by_place(const page_rows *r)
{
    size_t known = 0, different = 0;
    for (size_t row = 0; row < r->count; row++)
        if (!isnan(r->figures[row]))
            r->sorted[known++] = r->figures[row];
    gsl_sort(r->sorted, 1, known);
    for (size_t i = 0; i < known; i++)
        if (different == 0 || r->sorted[i] != r->sorted[different - 1])
            r->sorted[different++] = r->sorted[i];
    for (size_t row = 0; row < r->count; row++) {
        const double *place =
            isnan(r->figures[row])
                ? NULL
                : bsearch(&r->figures[row], r->sorted, different, sizeof *r->sorted, by_figure);
        r->codes[row] = place ? (uint64_t)(place - r->sorted) + 1 : 0;
    }
    return different;
}

void write_figure_column(FILE *out, const page_rows *r, figure_writer *write)
{
    (void)putc('{', out);
    if (write || !code_whole_figures(r)) {
        (void)fputs("\"values\":[", out);
        for (size_t i = 0, count = code_by_place(r); i < count; i++) {
            (void)fputs(i ? "," : "", out);
            if (write)
                write(out, r->page->summary->experiment->problem, r->sorted[i]);
            else
                (void)fputs(exact_number(r->sorted[i]).text, out);
        }
        (void)fputs("],", out);
    }
    (void)fputs("\"codes\":", out);
    write_codes(out, r);
    (void)putc('}', out);
}
