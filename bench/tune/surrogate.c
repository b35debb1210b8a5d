#include "bench/tune/surrogate.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>

#define SCALE_STEP 2.0
/* The noise keeps the covariances positive definite, whatever the rounding. */
#define LEAST_SCALE 1e-6
#define MOST_SCALE 1e3
/* Of the logarithm of each scale, about its first value. */
#define PRIOR_VARIANCE 2.0

static size_t count_scales(const space *s)
{
    return FIRST_PARAMETER_SCALE + SCALES_OF_A_PARAMETER * s->count;
}

static double parameter_scale(const surrogate *model, size_t which, size_t kind)
{
    return model->scales[FIRST_PARAMETER_SCALE + SCALES_OF_A_PARAMETER * which + kind];
}

/* It is 0 for one that has no effect, and is not fitted. */
static double first_scale(const space *s, size_t which)
{
    static const double scales[] = {
        [SCALE_SIGNAL] = 2, [SCALE_RUN_NOISE] = 0.1, [SCALE_SETTING_NOISE] = 0.003};
    if (which < FIRST_PARAMETER_SCALE)
        return scales[which];
    const bool ordered = s->ordered[(which - FIRST_PARAMETER_SCALE) / SCALES_OF_A_PARAMETER];
    if ((which - FIRST_PARAMETER_SCALE) % SCALES_OF_A_PARAMETER == SCALE_WARP)
        return ordered;
    return (ordered ? 1 : 0.25) / sqrt((double)s->count);
}

void surrogate_init(surrogate *model, const space *s)
{
    model->space = s;
    model->count = 0;
    for (size_t i = 0; i < count_scales(s); i++)
        model->scales[i] = first_scale(s, i);
}

/* A cost often changes much faster at one end of a range, which the warp evens out. */
static point place_of(const surrogate *model, const point *at)
{
    point place = *at;
    for (size_t i = 0; i < model->space->count; i++) {
        if (!model->space->ordered[i])
            continue;
        const double share = space_place_of(model->space, i, at->at[i]);
        place.at[i] = share / (share + parameter_scale(model, i, SCALE_WARP) * (1 - share));
    }
    return place;
}

/* A rational quadratic kernel, in which the words of a list are all equally far apart. */
static double covariance(const surrogate *model, const point *a, const point *b)
{
    double distance = 1;
    for (size_t i = 0; i < model->space->count; i++) {
        const double step = a->at[i] - b->at[i];
        distance += parameter_scale(model, i, SCALE_RELEVANCE) *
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
        model->places[i] = place_of(model, &seen[i].at);
        for (size_t k = 0; k <= i; k++)
            model->factor[i * count + k] = covariance(model, &model->places[i], &model->places[k]);
        const double slack = seen[i].slack / model->spread;
        model->factor[i * count + i] += model->scales[SCALE_SETTING_NOISE] +
                                        model->scales[SCALE_RUN_NOISE] / seen[i].runs +
                                        slack * slack;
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
    for (size_t i = 0; i < count_scales(model->space); i++) {
        const double shift =
            model->scales[i] == 0 ? 0 : log(model->scales[i] / first_scale(model->space, i));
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
        for (size_t which = 0; which < count_scales(model->space); which++)
            if (!try_step(model, which, 1 / SCALE_STEP, &surprise))
                (void)try_step(model, which, SCALE_STEP, &surprise);
    if (sweeps > 0)
        (void)solve(model);
}

double surrogate_estimate(const surrogate *model, const point *at, double *doubt)
{
    const point place = place_of(model, at);
    const size_t count = model->count;
    double covariances[SURROGATE_MAX_POINTS], estimate = 0, explained = 0;
    for (size_t i = 0; i < count; i++) {
        covariances[i] = covariance(model, &place, &model->places[i]);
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
