#include "bench/tune/surrogate.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>

#define SCALE_STEP 2.0
/* The noise keeps the covariances positive definite, whatever the rounding. */
#define LEAST_SCALE 1e-6
#define MOST_SCALE 1e3
/* Of the logarithm of each scale, about its first value. */
#define PRIOR_VARIANCE 4.0

static double first_scale(const space *s, size_t which)
{
    static const double scales[] = {
        [SCALE_SIGNAL] = 2, [SCALE_RUN_NOISE] = 0.1, [SCALE_SETTING_NOISE] = 0.003};
    if (which < SCALE_PARAMETERS)
        return scales[which];
    return (s->ordered[which - SCALE_PARAMETERS] ? 1 : 0.25) / sqrt((double)s->count);
}

void surrogate_init(surrogate *model, const space *s)
{
    model->space = s;
    model->count = 0;
    for (size_t i = 0; i < SCALE_PARAMETERS + s->count; i++)
        model->scales[i] = first_scale(s, i);
}

point surrogate_place(const space *s, const point *at)
{
    point place = {0};
    for (size_t i = 0; i < s->count; i++)
        place.at[i] = space_place_of(s, i, at->at[i]);
    return place;
}

/* A rational quadratic kernel, in which the words of a list are all equally far apart. */
static double covariance(const surrogate *model, const point *a, const point *b)
{
    double distance = 1;
    for (size_t i = 0; i < model->space->count; i++) {
        const double step = a->at[i] - b->at[i];
        distance += model->scales[SCALE_PARAMETERS + i] *
                    (model->space->ordered[i] ? step * step : step != 0);
    }
    return model->scales[SCALE_SIGNAL] / (distance * distance);
}

/* Gives minus twice the logarithm of how probable the scales are, but for a constant. */
static double solve(surrogate *model)
{
    const size_t count = model->count;
    const observation *seen = model->seen;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k <= i; k++)
            model->factor[i * count + k] = covariance(model, &seen[i].place, &seen[k].place);
        model->factor[i * count + i] +=
            model->scales[SCALE_SETTING_NOISE] + model->scales[SCALE_RUN_NOISE] / seen[i].runs;
        model->weights[i] = (seen[i].figure - model->mean) / model->spread;
    }
    gsl_matrix_view factor = gsl_matrix_view_array(model->factor, count, count);
    gsl_vector_view weights = gsl_vector_view_array(model->weights, count);
    (void)gsl_linalg_cholesky_decomp1(&factor.matrix);
    (void)gsl_linalg_cholesky_svx(&factor.matrix, &weights.vector);
    double surprise = 0;
    for (size_t i = 0; i < count; i++)
        surprise += model->weights[i] * (seen[i].figure - model->mean) / model->spread +
                    2 * log(model->factor[i * count + i]);
    for (size_t i = 0; i < SCALE_PARAMETERS + model->space->count; i++) {
        const double shift = log(model->scales[i] / first_scale(model->space, i));
        surprise += shift * shift / PRIOR_VARIANCE;
    }
    return surprise;
}

static bool try_step(surrogate *model, size_t which, double factor, double *surprise)
{
    const double before = model->scales[which], after = before * factor;
    if (after < LEAST_SCALE || after > MOST_SCALE)
        return false;
    model->scales[which] = after;
    const double now = solve(model);
    const bool better = now < *surprise;
    *surprise = fmin(now, *surprise);
    model->scales[which] = better ? after : before;
    return better;
}

void surrogate_fit(surrogate *model, int sweeps)
{
    const double count = (double)model->count;
    double total = 0, squares = 0;
    for (size_t i = 0; i < model->count; i++)
        total += model->seen[i].figure;
    model->mean = total / fmax(count, 1);
    for (size_t i = 0; i < model->count; i++)
        squares += (model->seen[i].figure - model->mean) * (model->seen[i].figure - model->mean);
    model->spread = squares > 0 ? sqrt(squares / count) : 1;
    if (model->count == 0)
        return;
    double surprise = solve(model);
    for (int sweep = 0; sweep < sweeps; sweep++)
        for (size_t which = 0; which < SCALE_PARAMETERS + model->space->count; which++)
            if (!try_step(model, which, 1 / SCALE_STEP, &surprise))
                (void)try_step(model, which, SCALE_STEP, &surprise);
    if (sweeps > 0)
        (void)solve(model);
}

double surrogate_estimate(const surrogate *model, const point *place, double *doubt)
{
    const size_t count = model->count;
    double covariances[SURROGATE_MAX_POINTS], estimate = 0, explained = 0;
    for (size_t i = 0; i < count; i++) {
        covariances[i] = covariance(model, place, &model->seen[i].place);
        estimate += covariances[i] * model->weights[i];
    }
    if (doubt && count > 0) {
        const gsl_matrix_const_view factor =
            gsl_matrix_const_view_array(model->factor, count, count);
        gsl_vector_view solved = gsl_vector_view_array(covariances, count);
        (void)gsl_blas_dtrsv(CblasLower, CblasNoTrans, CblasNonUnit, &factor.matrix,
                             &solved.vector);
        (void)gsl_blas_ddot(&solved.vector, &solved.vector, &explained);
    }
    if (doubt)
        *doubt = model->spread * sqrt(fmax(model->scales[SCALE_SIGNAL] - explained, 0));
    return model->mean + model->spread * estimate;
}
