#include "bench/report/plots/labels.h"

#include "support/array.h"

enum {
    CLEARANCE = 11, /* round a point, for its marker and ring */
};

/* In pixels, from the lower left corner of the axes. */
typedef struct {
    double left, right, bottom, top;
} box;

static bool overlap(box a, box b)
{
    return a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;
}

static bool is_free(const plot *p, box wanted, const box *taken, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (overlap(wanted, taken[i]))
            return false;
    return wanted.left >= 0 && wanted.right <= p->layout.width + p->layout.right &&
           wanted.bottom >= 0 && wanted.top <= p->layout.height + p->layout.top;
}

/* Tries each side of the point, and then lines further and further below and above it. A name on
 * another line than its point's is joined to it. */
static bool place_name(plot *p, const named_point *point, box *taken, size_t count)
{
    const double across = p->layout.width, up = p->layout.height;
    const double x = point->x * across, y = point->y * up;
    const int width = HDX_MIN(plot_text_width(point->name), p->layout.width * 2 / 3);
    for (int attempt = 0; attempt < 4 * p->layout.height / PLOT_LINE; attempt++) {
        const bool rightwards = attempt % 2 == 0;
        const int lines = (attempt + 2) / 4 * (attempt / 2 % 2 ? -1 : 1);
        const double start = x + (rightwards ? CLEARANCE : -CLEARANCE),
                     level = y + lines * PLOT_LINE;
        const box wanted = {rightwards ? start : start - width, rightwards ? start + width : start,
                            level - PLOT_LINE * 0.45, level + PLOT_LINE * 0.45};
        if (!is_free(p, wanted, taken, count))
            continue;
        taken[count] = wanted;
        (void)fputs("set label ", p->script.out);
        plot_text_within(p, "", point->name, width, "");
        (void)fprintf(p->script.out, " at graph %.4f, graph %.4f %s front\n", start / across,
                      level / up, rightwards ? "left" : "right");
        if (lines != 0)
            (void)fprintf(p->script.out,
                          "set arrow from graph %.4f, graph %.4f to graph %.4f, graph %.4f nohead "
                          "back linecolor rgb '%s'\n",
                          point->x, point->y, (x + 0.8 * (start - x)) / across, level / up,
                          point->colour);
        return true;
    }
    return false;
}

void plot_point_names(plot *p, const named_point *points, size_t count)
{
    box taken[2 * EXPERIMENT_MAX_SOLVERS];
    const double reach = CLEARANCE - 2;
    for (size_t i = 0; i < count; i++) {
        const double x = points[i].x * p->layout.width, y = points[i].y * p->layout.height;
        taken[i] = (box){x - reach, x + reach, y - reach, y + reach};
    }
    for (size_t i = 0, boxes = count; i < count; i++)
        boxes += place_name(p, &points[i], taken, boxes);
}
