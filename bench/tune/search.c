/* The search: races among new settings near the good ones, and then among the best of all. */
#include "bench/tune/outcome.h"
#include "bench/tune/race.h"
#include "bench/tune/tasks.h"
#include "support/array.h"
#include "support/error.h"

enum {
    LEAST_RUNS_EACH = 3, /* of a space that is tried whole */
    LEAST_CHALLENGERS = 3,
    MOST_CHALLENGERS = 32,
    FINALISTS = 6,
    PARENTS = 5,
    ABLATION_SAMPLES = 20, /* that runs are kept back for */
    MOST_FINALS = 4,
};

/* Shares of the budget. */
#define ABLATION_SHARE 0.08
#define FINAL_SHARE 0.15
#define SURVEY_SHARE 0.12

/* These are for a budget of 1000 runs, and grow with its square root. */
#define FIRST_SAMPLES 6.0 /* effective ones, that the races draw from at the start */
#define MORE_SAMPLES 30.0 /* by the end */
#define CHALLENGERS 8.0
#define RUNS_PER_CHALLENGER 4.0

#define FIRST_SETTINGS 3.0 /* for each parameter */
#define GOLDEN_STEP 0.6180339887
#define MOST_OPTIMISM 3.0 /* standard deviations */

typedef struct {
    tuning *tuning;
    model *model;
    size_t entrants[SURROGATE_MAX_POINTS + 1];
    size_t count;
    bool whole; /* the space is small enough to be tried so */
    size_t probes;
    double probed[SPACE_MAX_PARAMETERS]; /* the place of each one's last */
    size_t surveyed; /* samples that a leader was run on to learn their weight */
} search;

static double budget(const search *s)
{
    return tuning_expected_runs(s->tuning);
}

static double growth(const search *s)
{
    return sqrt(budget(s) / 1000);
}

/* The share of the budget by which the races must be over. */
static double end_of_races(const search *s)
{
    const double wanted = (double)(s->tuning->space->count * ABLATION_SAMPLES) / budget(s);
    return s->tuning->space->count > 1 ? 1 - fmin(wanted, ABLATION_SHARE) : 1;
}

static double runs_until(const search *s, double share)
{
    return fmax(share - tuning_spent(s->tuning), 0) * budget(s);
}

static bool enter(search *s, const point *at, hdx_error *error)
{
    return tuning_add(s->tuning, at, &s->entrants[s->count++], error);
}

static bool hold_race(search *s, double runs, double until, size_t *winner, hdx_error *error)
{
    const race_plan plan = {s->entrants, s->count, runs, until};
    return race_run(s->tuning, s->model, plan, winner, error);
}

/* Runs the leader on samples that it lacks, from `first` up to `end`: at most so many. */
static bool run_leader(search *s, size_t first, size_t end, size_t most, hdx_error *error)
{
    tuning *t = s->tuning;
    size_t samples[MOST_CHALLENGERS], count = 0;
    for (size_t sample = first; sample < end && most > 0 && tuning_is_sound(t, t->leader);
         sample++) {
        if (!tuning_run_of(t, t->leader, sample)) {
            samples[count++] = sample;
            most--;
        }
        if (count == HDX_COUNT_OF(samples) || most == 0 || sample + 1 == end) {
            if (!tasks_complete(t, &t->leader, 1, samples, count, error))
                return false;
            most = tuning_spent(t) < end_of_races(s) ? most : 0;
            count = 0;
        }
    }
    return true;
}

/* Where a few instances make most of the cost, the leader looks for more of those. */
static bool survey(search *s, hdx_error *error)
{
    tuning *t = s->tuning;
    while (t->leader != NO_SETTING && t->sample_count < t->most_samples) {
        const double spent = tuning_spent(t);
        const double wanted = (FIRST_SAMPLES + MORE_SAMPLES * spent) * growth(s);
        if ((double)s->surveyed >= SURVEY_SHARE * budget(s) * fmin(0.3 + 1.4 * spent, 1))
            break;
        if (!levels_fit(&s->model->levels, t, error))
            return false;
        const size_t before = t->sample_count, more = 1 + before / 4;
        if (s->model->levels.effective_samples >= wanted)
            break;
        if (!run_leader(s, before, t->most_samples, more, error))
            return false;
        if (t->sample_count == before)
            break;
        s->surveyed += t->sample_count - before;
    }
    return true;
}

static bool enter_whole_space(search *s, hdx_error *error)
{
    s->count = 0;
    s->entrants[s->count++] = s->tuning->leader == NO_SETTING ? DEFAULT_SETTING : s->tuning->leader;
    for (size_t i = 0; i < (size_t)space_size(s->tuning->space); i++) {
        const point at = space_point_at(s->tuning->space, i);
        if (!enter(s, &at, error))
            return false;
    }
    return true;
}

/* Enters a setting that differs from `centre` in one parameter, unless it has been tried. The
 * parameters take turns, and steps of the golden ratio spread each one's values evenly. */
static bool enter_probe(search *s, point centre, bool *entered, hdx_error *error)
{
    const space *all = s->tuning->space;
    const size_t which = s->probes++ % all->count;
    s->probed[which] = fmod(
        (s->probes > all->count ? s->probed[which] : random_share(s->tuning->random)) + GOLDEN_STEP,
        1);
    centre.at[which] = space_value_at(all, which, s->probed[which]);
    *entered = tuning_find(s->tuning, &centre) == NO_SETTING;
    return !*entered || enter(s, &centre, error);
}

/* A third of them are near the default, which often has someone's experience in it. */
static bool enter_first_settings(search *s, hdx_error *error)
{
    const tuning *t = s->tuning;
    const double wanted = fmin(FIRST_SETTINGS * (double)(t->space->count + 2), budget(s) / 12);
    s->count = 0;
    s->entrants[s->count++] = DEFAULT_SETTING;
    for (size_t i = 0; i < (size_t)fmin(fmax(wanted, LEAST_CHALLENGERS), 2 * MOST_CHALLENGERS);
         i++) {
        const point anywhere = space_draw(t->space, t->random);
        bool entered = false;
        if ((i % 3 == 2 && !enter_probe(s, t->space->preset, &entered, error)) ||
            (!entered && !enter(s, &anywhere, error)))
            return false;
    }
    return true;
}

/* The first challenger is the model's best guess, and the later ones are ever more optimistic.
 * Between them come probes, in case the model is wrong. */
static bool enter_challengers(search *s, const size_t *ranked, size_t ranked_count,
                              hdx_error *error)
{
    tuning *t = s->tuning;
    const size_t wanted =
        (size_t)fmin(fmax(CHALLENGERS * growth(s), LEAST_CHALLENGERS), MOST_CHALLENGERS);
    for (size_t i = 0; i < wanted; i++) {
        const uint32_t parents = (uint32_t)HDX_MIN(ranked_count, HDX_MIN(i + 1, (size_t)PARENTS));
        const point start = parents == 0
                                ? space_draw(t->space, t->random)
                                : t->settings[ranked[random_below(t->random, parents)]].point;
        bool entered = false;
        if (i % 2 == 1 && parents > 0 &&
            !enter_probe(s, t->settings[ranked[0]].point, &entered, error))
            return false;
        point found;
        if (!entered &&
            model_propose(s->model, t, start, MOST_OPTIMISM * (double)i / (double)wanted, &found) &&
            !enter(s, &found, error))
            return false;
    }
    return true;
}

/* The best by the model that may win, so many of them; and then any. */
static void enter_best(search *s, const size_t *ranked, size_t ranked_count, size_t sure,
                       size_t all)
{
    s->count = 0;
    for (size_t i = 0; i < ranked_count && s->count < sure; i++)
        if (tuning_may_win(s->tuning, ranked[i]))
            s->entrants[s->count++] = ranked[i];
    for (size_t i = 0; i < HDX_MIN(ranked_count, all); i++)
        s->entrants[s->count++] = ranked[i];
}

static bool explore(search *s, hdx_error *error)
{
    tuning *t = s->tuning;
    if (!enter_first_settings(s, error))
        return false;
    for (size_t known = 0;
         t->setting_count > known && tuning_spent(t) < end_of_races(s) - FINAL_SHARE;) {
        size_t winner, count;
        const double challengers = (double)(t->setting_count - known);
        const double runs_each = RUNS_PER_CHALLENGER * fmax(growth(s), 0.6);
        known = t->setting_count;
        if (!survey(s, error) ||
            !hold_race(s, challengers * runs_each, end_of_races(s) - FINAL_SHARE / 2, &winner,
                       error) ||
            !model_update(s->model, t, true, error))
            return false;
        size_t *ranked = model_rank(s->model, t, &count, error);
        if (!ranked)
            return false;
        enter_best(s, ranked, count, 1, 1);
        t->leader = s->count > 0 ? s->entrants[0] : NO_SETTING;
        if (winner != NO_SETTING)
            s->entrants[s->count++] = winner;
        const bool ok = tuning_spent(t) >= end_of_races(s) - FINAL_SHARE ||
                        enter_challengers(s, ranked, count, error);
        free(ranked);
        if (!ok)
            return false;
    }
    return true;
}

static bool enter_finalists(search *s, hdx_error *error)
{
    size_t count;
    size_t *ranked = model_update(s->model, s->tuning, false, error)
                         ? model_rank(s->model, s->tuning, &count, error)
                         : NULL;
    if (!ranked)
        return false;
    enter_best(s, ranked, count, FINALISTS / 2, FINALISTS);
    s->entrants[s->count++] = DEFAULT_SETTING;
    if (s->tuning->leader != NO_SETTING)
        s->entrants[s->count++] = s->tuning->leader;
    free(ranked);
    return true;
}

/* Of the settings that may win, the one with the most runs to show it. */
static size_t best_tried(const tuning *t)
{
    size_t best = NO_SETTING, most = 0;
    for (size_t i = 0; i < t->setting_count; i++) {
        const size_t runs = tuning_count_runs(t, i);
        if (runs > most && tuning_may_win(t, i)) {
            best = i;
            most = runs;
        }
    }
    return best;
}

/* A winner may owe its place to instances that it has not met, so it meets more. It is `surprised`
 * if one of them weighs far more than any before. */
static bool try_winner(search *s, bool *surprised, hdx_error *error)
{
    tuning *t = s->tuning;
    const size_t known = t->sample_count;
    const levels *fit = &s->model->levels;
    if (!run_leader(s, 0, t->training_count, (size_t)(runs_until(s, end_of_races(s)) / 3), error) ||
        !levels_fit(&s->model->levels, t, error))
        return false;
    double heaviest[2] = {0, 0};
    for (size_t sample = 0; sample < fit->sample_count; sample++)
        heaviest[sample >= known] = fmax(heaviest[sample >= known], fit->weights[sample]);
    *surprised = heaviest[1] > 2 * heaviest[0];
    return true;
}

/* A space that is tried whole is raced again only for a reason, since all its settings would run.
 */
static bool hold_finals(search *s, hdx_error *error)
{
    tuning *t = s->tuning;
    bool again = true;
    for (int final = 0; final < MOST_FINALS && again; final++) {
        const double share = final > 0 ? 1 : s->whole ? 0.8 : 0.6;
        size_t winner;
        if (!(s->whole ? enter_whole_space(s, error) : enter_finalists(s, error)) ||
            !hold_race(s, share * runs_until(s, end_of_races(s)), end_of_races(s), &winner, error))
            return false;
        t->leader = winner;
        bool surprised = false;
        if (winner != NO_SETTING && (final == 0 || t->fault_count > 0) &&
            !try_winner(s, &surprised, error))
            return false;
        if (winner != NO_SETTING && !tuning_may_win(t, winner))
            t->leader = NO_SETTING;
        again = t->leader == NO_SETTING || surprised || (final == 0 && !s->whole);
    }
    if (t->leader == NO_SETTING)
        t->leader = best_tried(t);
    return true;
}

bool tuning_search(tuning *t, model *m, tuning_outcome *found, hdx_error *error)
{
    search s = {.tuning = t, .model = m};
    /* One run tells roughly how many a budget of time allows. */
    if (!run_leader(&s, 0, 1, 1, error))
        return false;
    const double size = space_size(t->space);
    s.whole = size <= SURROGATE_MAX_POINTS &&
              size * fmin(LEAST_RUNS_EACH, (double)t->most_samples) <= budget(&s);
    if (!(s.whole ? survey(&s, error) : explore(&s, error)))
        return false;
    /* The default's answers in the ablation may show the winner wrong. */
    do {
        if (!hold_finals(&s, error) || !tuning_ablate(t, m, t->leader, &found->ablation, error))
            return false;
    } while (t->leader != NO_SETTING && !tuning_is_sound(t, t->leader));
    found->choice = t->leader;
    return true;
}
