/* Sweeps of the instances: the snake's length, the board's size, or a family's parameter.
 *
 * A curve is true to its axis only if the rest is held still. So the instances of one curve are of
 * one set, and agree in all else that they were made from. Sets are joined only where each has one
 * value, so that they are themselves the sweep. */
#include <math.h>
#include <string.h>

#include "bench/report/plots/sweep.h"
#include "support/array.h"
#include "support/error.h"

enum {
    MOST_UNBINNED = 12, /* values, unless each has enough instances */
    BINS = 6,
    ENOUGH_A_STEP = 4,
    LEAST_SHARE = 5, /* instances that may agree by chance must be a fifth of their family */
};

typedef struct {
    size_t *instances;
    size_t count;
} slice;

typedef struct {
    plot_set *set;
    const summary *summary;
    const char *file;
    const key_column *swept; /* NULL for the board's area */
    const key_column *asked; /* what the instances' maker was told of it, or NULL */
    bool across_sets;
    size_t *family_sizes;
    size_t *sweeps; /* found so far */
} sweep_search;

static double side_of(const sweep_search *search, size_t instance, const char *name)
{
    const experiment *e = search->summary->experiment;
    return experiment_value(e, instance, experiment_find_attribute(e, name)).number;
}

static double swept_value(const sweep_search *search, size_t instance)
{
    if (search->swept)
        return search->swept->codes[instance];
    return side_of(search, instance, "rows") * side_of(search, instance, "cols");
}

static bool is_held(const sweep_search *search, const key_column *column)
{
    return column->is_input && column != search->swept && column != search->asked &&
           !(search->across_sets && column == search->set->columns->set);
}

static int by_held(const void *a, const void *b, void *data)
{
    const sweep_search *search = data;
    const instance_columns *all = search->set->columns;
    for (const key_column *column = all->items; column < all->items + all->count; column++) {
        const uint32_t x = column->codes[*(const size_t *)a], y = column->codes[*(const size_t *)b];
        if (x != y && is_held(search, column))
            return x < y ? -1 : 1;
    }
    return 0;
}

static int by_held_then_swept(const void *a, const void *b, void *search)
{
    const int held = by_held(a, b, search);
    return held ? held
                : (int)(swept_value(search, *(const size_t *)a) -
                        swept_value(search, *(const size_t *)b));
}

static size_t count_values(const sweep_search *search, slice part)
{
    size_t values = 1;
    for (size_t i = 1; i < part.count; i++)
        values +=
            swept_value(search, part.instances[i - 1]) != swept_value(search, part.instances[i]);
    return values;
}

static bool is_square(const sweep_search *search, slice part)
{
    for (size_t i = 0; i < part.count; i++) {
        if (side_of(search, part.instances[i], "rows") !=
            side_of(search, part.instances[i], "cols"))
            return false;
    }
    return true;
}

static double place_of(const sweep_search *search, size_t instance, bool square)
{
    if (search->swept)
        return column_value(search->swept, instance)->number;
    return square ? sqrt(swept_value(search, instance)) : swept_value(search, instance);
}

/* Bins are of equal width on a logarithmic axis. */
static double step_of(const sweep_search *search, slice part, size_t index, bool binned)
{
    if (!binned)
        return swept_value(search, part.instances[index]);
    const double least = place_of(search, part.instances[0], false);
    const double most = place_of(search, part.instances[part.count - 1], false);
    return floor(log(place_of(search, part.instances[index], false) / least) / log(most / least) *
                 (BINS - 1e-6));
}

static void find_steps(sweep *w, const sweep_search *search, slice part, bool binned, bool square)
{
    for (size_t first = 0, end = 0; first < part.count && w->step_count < MOST_STEPS; first = end) {
        while (end < part.count &&
               step_of(search, part, end, binned) == step_of(search, part, first, binned))
            end++;
        sweep_step *step = &w->steps[w->step_count++];
        *step = (sweep_step){.place = place_of(search, part.instances[(first + end) / 2], square),
                             .instances = part.instances + first,
                             .count = end - first};
        const double low = place_of(search, part.instances[first], square);
        const double high = place_of(search, part.instances[end - 1], square);
        if (search->swept && !binned)
            (void)snprintf(step->label, sizeof step->label, "%s",
                           column_value(search->swept, *step->instances)->text);
        else
            (void)snprintf(step->label, sizeof step->label, low < high ? "%.0f-%.0f" : "%.0f", low,
                           high);
    }
}

/* The family and set, then after a NUL the rest that is held and could have been otherwise. */
static void write_title(FILE *out, const sweep_search *search, size_t instance)
{
    const instance_columns *all = search->set->columns;
    const char *family = column_text(all->family, instance);
    const char *set = search->across_sets ? NULL : column_text(all->set, instance);
    (void)fputs(family ? family : set ? set : "Puzzles from files", out);
    if (family && set && strncmp(set, family, strlen(family)) != 0)
        (void)fprintf(out, " in %s", set);
    (void)putc('\0', out);
    const char *separator = "";
    for (const key_column *column = all->items + all->count; column-- > all->items;) {
        const char *text = column_text(column, instance);
        const bool is_dimension = column == all->asked_length || column == all->asked_board;
        if (!text || !is_held(search, column) || column == all->family || column == all->set ||
            column == all->recipe || (!is_dimension && column->count == 1))
            continue;
        (void)fprintf(out, "%s%s %s", separator, column->name, text);
        separator = ", ";
    }
}

/* Values that were drawn at random make a sweep only with enough instances for each, and so do a
 * few instances from a file that agree by chance. */
static bool is_meant(const sweep_search *search, slice part, size_t steps)
{
    const instance_columns *all = search->set->columns;
    const size_t first = part.instances[0];
    if (column_text(all->recipe, first))
        return !search->asked || !strchr(column_value(search->asked, first)->text, '-') ||
               part.count >= ENOUGH_A_STEP * steps;
    const size_t family = search->family_sizes[all->family->codes[first]];
    return part.count == family || (part.count * LEAST_SHARE >= family && part.count >= 2 * steps);
}

static bool try_sweep(sweep_search *search, slice part, size_t values, hdx_error *error)
{
    const bool square = !search->swept && is_square(search, part);
    const bool binned =
        search->asked && (values > 2 * MOST_UNBINNED ||
                          (values > MOST_UNBINNED && part.count < ENOUGH_A_STEP * values));
    sweep w = {.file = search->file};
    w.axis = search->swept ? (search->asked ? "Snake length (cells)" : search->swept->name)
             : square      ? "Side of the square board (cells)"
                           : "Board area (cells)";
    find_steps(&w, search, part, binned, square);
    if (!is_meant(search, part, w.step_count))
        return true;
    if (*search->sweeps == MOST_SWEEPS || (!binned && values > MOST_STEPS)) {
        search->set->sweeps_left_out++;
        return true;
    }
    w.number = ++*search->sweeps;
    document title;
    bool ok = document_start(&title, error);
    if (ok)
        write_title(title.out, search, part.instances[0]);
    if ((ok = ok && document_finish(&title, error))) {
        w.title[0] = title.text;
        w.title[1] = title.text + strlen(title.text) + 1;
        ok = plot_sweep(search->set, search->summary, &w, error);
    }
    document_free(&title);
    return ok;
}

/* Leaves in `all` the instances of those groups that have only one value. */
static bool search_groups(sweep_search *search, slice *all, hdx_error *error)
{
    qsort_r(all->instances, all->count, sizeof *all->instances, by_held_then_swept, search);
    size_t left = 0;
    for (size_t first = 0, end = 0; first < all->count; first = end) {
        while (end < all->count &&
               by_held(&all->instances[first], &all->instances[end], search) == 0)
            end++;
        const slice part = {all->instances + first, end - first};
        const size_t values = count_values(search, part);
        if (values > 1 && !try_sweep(search, part, values, error))
            return false;
        if (values == 1) {
            memmove(all->instances + left, part.instances, part.count * sizeof *part.instances);
            left += part.count;
        }
    }
    all->count = left;
    return true;
}

static bool make_sweeps(sweep_search search, hdx_error *error)
{
    const size_t count = search.summary->experiment->instance_count;
    const key_column *family = search.set->columns->family;
    slice all = {calloc(count + 1, sizeof *all.instances), 0};
    search.family_sizes = calloc(family->count + 1, sizeof *search.family_sizes);
    bool ok = (all.instances && search.family_sizes) || HDX_FAIL_MEMORY(error);
    for (size_t instance = 0; ok && instance < count; instance++) {
        search.family_sizes[family->codes[instance]]++;
        if (!search.swept || column_text(search.swept, instance))
            all.instances[all.count++] = instance;
    }
    ok = ok && search_groups(&search, &all, error);
    search.across_sets = true;
    ok = ok && search_groups(&search, &all, error);
    free(all.instances);
    free(search.family_sizes);
    return ok;
}

/* Other problems may have features of these names, but no generator's record of them. */
static bool is_generated(const summary *s)
{
    return s->experiment->problem->type->format->origin &&
           attribute_key(s->experiment, "length").name &&
           attribute_key(s->experiment, "rows").name && attribute_key(s->experiment, "cols").name;
}

static bool make_length_sweeps(plot_set *set, const summary *s, hdx_error *error)
{
    return make_sweeps((sweep_search){set, s, "growth-length", set->columns->length,
                                      set->columns->asked_length, .sweeps = &(size_t){0}},
                       error);
}

static bool make_size_sweeps(plot_set *set, const summary *s, hdx_error *error)
{
    return make_sweeps((sweep_search){set, s, "growth-size", .asked = set->columns->asked_board,
                                      .sweeps = &(size_t){0}},
                       error);
}

static bool make_parameter_sweeps(plot_set *set, const summary *s, hdx_error *error)
{
    size_t sweeps = 0;
    for (size_t i = 0; i < set->columns->count; i++) {
        const key_column *column = &set->columns->items[i];
        if (column->kind == KEY_PARAMETER && column->count > 1 &&
            !make_sweeps((sweep_search){set, s, "sweep-parameter", column, .sweeps = &sweeps},
                         error))
            return false;
    }
    return true;
}

const plot_kind length_growth_plot = {
    .title = "Growth with the snake's length",
    .link = "Snake's length",
    .guide = SWEEP_GUIDE,
    .needs = "puzzles that are alike but for their lengths, several of each length",
    .make = make_length_sweeps,
    .applies = is_generated,
};

const plot_kind size_growth_plot = {
    .title = "Growth with the board's size",
    .link = "Board's size",
    .guide = SWEEP_GUIDE,
    .needs = "puzzles that are alike but for their boards' sizes, several of each size",
    .make = make_size_sweeps,
    .applies = is_generated,
};

const plot_kind parameter_sweep_plot = {
    .title = "Sweeps of families' parameters",
    .link = "Families' parameters",
    .guide = SWEEP_GUIDE,
    .needs = "puzzles that are alike but for one parameter of their family",
    .make = make_parameter_sweeps,
    .applies = is_generated,
};
