/* The ranking in sentences: which solver is best, and how sure that is. */
#include "bench/report/findings.h"
#include "bench/report/rank_tables.h"
#include "support/array.h"

enum {
    MOST_NAMED = 4,
};

void findings_name_solver(findings *found, const summary *s, size_t solver)
{
    const solver_record *who = &s->experiment->solvers[solver];
    findings_extend(found, "%s", who->name);
    if (solver_is_inexact(who))
        findings_extend(found, " (quality %s)",
                        readable_quality(s->all.solvers[solver].quality.score).text);
}

void findings_name_solvers(findings *found, const summary *s, const size_t *solvers, size_t count)
{
    const size_t named = count > MOST_NAMED ? MOST_NAMED - 1 : count;
    for (size_t i = 0; i < named; i++) {
        findings_extend(found, "%s", i == 0 ? "" : i + 1 == count ? " and " : ", ");
        findings_name_solver(found, s, solvers[i]);
    }
    if (named < count)
        findings_extend(found, " and %zu others", count - named);
}

static const char *name_at(const summary *s, size_t position)
{
    return s->experiment->solvers[s->all.ranking.order[position]].name;
}

/* How far the second is behind. */
static void say_runner_up(findings *found, const summary *s)
{
    const ranking *r = &s->all.ranking;
    const rank_entry *best = &r->entries[r->order[0]], *next = &r->entries[r->order[1]];
    if (best->finished != next->finished) {
        findings_extend(found, " It finishes %zu of %s, and ", best->finished,
                        counted(r->instances, summary_noun(s)).text);
        findings_name_solver(found, s, r->order[1]);
        findings_extend(found, " finishes %zu.", next->finished);
        return;
    }
    const separation pair = ranking_pair(r, r->order[1], r->order[0]);
    if (!(pair.lead > s->experiment->settings.least_effect))
        return;
    findings_extend(found, r->ranked > 2 ? " The next best, " : " ");
    findings_name_solver(found, s, r->order[1]);
    findings_extend(found, "%s", r->ranked > 2 ? "," : "");
    if (!metric_is_time(s->scale.metric) || !isfinite(pair.ratio))
        findings_extend(found, " scores %s against %s.", readable_score(s, next->score).text,
                        readable_score(s, best->score).text);
    else
        findings_extend(found, " takes %s times as long%s.", readable_ratio(pair.ratio).text,
                        best->finished < r->instances ? ", leaving out the failures that both have"
                        : r->instances > 1            ? " in total"
                                                      : "");
}

/* A lead in total can be the work of a few instances, and a reader would not guess that. */
static void say_who_wins_most(findings *found, const summary *s, size_t leader, size_t rival)
{
    size_t wins = 0, losses = 0, both = 0;
    for (size_t instance = 0; instance < s->all.instances; instance++) {
        const double lead = summary_figure(s, instance, leader, s->scale.metric) -
                            summary_figure(s, instance, rival, s->scale.metric);
        wins += lead > 0;
        losses += lead < 0;
        both += isnan(lead) ? 0U : 1U;
    }
    const experiment *e = s->experiment;
    if (wins > 2 * losses && sign_test(wins, losses) < SEPARATION_LEVEL &&
        HDX_MAX(batch_span(e, leader), batch_span(e, rival)) == 1)
        findings_add(found, FINDING_RANKING, "%s is ahead of %s on %zu of the %s that both finish.",
                     e->solvers[rival].name, e->solvers[leader].name, wins,
                     counted(both, summary_noun(s)).text);
}

static void say_close_rivals(findings *found, const summary *s, const size_t *rivals, size_t count)
{
    const ranking *r = &s->all.ranking;
    const separation closest = ranking_pair(r, r->order[0], rivals[0]);
    findings_add(found, FINDING_RANKING, "%s cannot be told from ", name_at(s, 0));
    findings_name_solvers(found, s, rivals, count);
    if (count == 1 || closest.doubt == DOUBT_TOO_FEW)
        findings_extend(found, ": ");
    else
        findings_extend(found, ". Against %s, ", s->experiment->solvers[rivals[0]].name);
    findings_say_doubt(found, s, &closest, r->order[0], rivals[0]);
    findings_extend(found, ".");
    if (closest.doubt >= DOUBT_LUCK || closest.doubt == DOUBT_SMALL_EFFECT)
        say_who_wins_most(found, s, r->order[0], rivals[0]);
}

static void say_best(findings *found, const summary *s)
{
    const ranking *r = &s->all.ranking;
    const rank_entry *best = &r->entries[r->order[0]];
    size_t rivals[EXPERIMENT_MAX_SOLVERS], count = 0;
    for (size_t i = 1; i < r->ranked; i++)
        if (r->entries[r->order[i]].near_leader)
            rivals[count++] = r->order[i];
    const bool alone = r->entries[r->order[1]].place > 1;
    findings_add(found, FINDING_RANKING, "%s", "");
    findings_name_solver(found, s, r->order[0]);
    if (count == 0)
        findings_extend(found, " ranks first%s.", scope_words(s).text);
    else
        findings_extend(found, " %s the best score%s.", alone ? "has" : "shares",
                        scope_words(s).text);
    say_runner_up(found, s);
    if (alone && !r->too_few && !isnan(best->first_share))
        findings_add(found, FINDING_RANKING,
                     "%s stays first in %s of the cases when the %ss are resampled.", name_at(s, 0),
                     readable_percent(best->first_share).text,
                     s->scale.rounds > 0 ? "run" : summary_noun(s));
    if (count > 0)
        say_close_rivals(found, s, rivals, count);
}

/* The stars speak only of the leader, and a reader would take the other places for settled. */
static bool is_close_to_next(const ranking *r, size_t position)
{
    return position + 1 < r->ranked && !r->entries[r->order[position + 1]].near_leader &&
           !ranking_beats(r, r->order[position], r->order[position + 1]);
}

static void say_close_neighbours(findings *found, const ranking *r)
{
    size_t stretches = 0;
    for (size_t first = 1, last; first < r->ranked; first = last + 1) {
        for (last = first; is_close_to_next(r, last);)
            last++;
        if (last == first || stretches++ >= MOST_NAMED)
            continue;
        if (stretches == 1)
            findings_add(found, FINDING_RANKING,
                         "The evidence does not settle the order of places");
        findings_extend(found, "%s %zu %s %zu", stretches > 1 ? ";" : "", first + 1,
                        last == first + 1 ? "and" : "to", last + 1);
    }
    if (stretches > 0)
        findings_extend(found, stretches > MOST_NAMED ? "; and further down." : ".");
}

static void say_pareto_front(findings *found, const summary *s)
{
    size_t front[EXPERIMENT_MAX_SOLVERS], count = 0;
    for (size_t i = 0; i < s->all.ranking.ranked; i++)
        if (s->all.solvers[s->all.ranking.order[i]].pareto)
            front[count++] = s->all.ranking.order[i];
    findings_add(found, FINDING_RANKING, "On the Pareto front of %s and quality: ", score_name(s));
    findings_name_solvers(found, s, front, count);
    findings_extend(found, ".");
}

void findings_add_ranking(findings *found, const summary *s)
{
    if (s->all.ranking.ranked < 2)
        return;
    if (s->all.ranking.virtual_finished == 0) {
        findings_add(found, FINDING_RANKING, "No solver finished any %s, so none is ahead.",
                     summary_noun(s));
        return;
    }
    say_best(found, s);
    say_close_neighbours(found, &s->all.ranking);
    findings_add_order_changes(found, s);
    if (reports_quality(s))
        say_pareto_front(found, s);
}
