/* The ranking in sentences: which solver is best, and where the order changes. */
#include <string.h>

#include "bench/report/findings.h"
#include "bench/report/rank_tables.h"
#include "bench/stats/order_changes.h"
#include "support/array.h"

enum {
    MOST_NAMED = 4,
    MOST_CHANGES = 2, /* sentences */
    MOST_PLACES = 3,  /* in one */
};

void findings_name_solver(findings *found, const summary *s, size_t solver)
{
    const solver_record *who = &s->experiment->solvers[solver];
    findings_extend(found, "%s", who->name);
    if (solver_is_inexact(who))
        findings_extend(found, " (quality %s)",
                        readable_quality(s->all.solvers[solver].quality.score).text);
}

static const char *separator(size_t index, size_t count)
{
    return index == 0 ? "" : index + 1 == count ? " and " : ", ";
}

static void name_solvers(findings *found, const summary *s, const size_t *solvers, size_t count)
{
    const size_t named = count > MOST_NAMED ? MOST_NAMED - 1 : count;
    for (size_t i = 0; i < named; i++) {
        findings_extend(found, "%s", separator(i, count));
        findings_name_solver(found, s, solvers[i]);
    }
    if (named < count)
        findings_extend(found, " and %zu others", count - named);
}

static void say_best(findings *found, const summary *s)
{
    const ranking *r = &s->all.ranking;
    size_t first = 1;
    while (first < r->ranked && r->entries[r->order[first]].rank == 1)
        first++;
    findings_add(found, FINDING_RANKING, "%s", "");
    name_solvers(found, s, r->order, first);
    if (first > 1) {
        findings_extend(found, " share first place: the evidence does not separate them.");
        if (r->entries[r->order[0]].finished > r->entries[r->order[1]].finished)
            findings_extend(found,
                            " The first finishes more puzzles, but too few more to be sure.");
        return;
    }
    const rank_entry *best = &r->entries[r->order[0]], *next = &r->entries[r->order[1]];
    findings_extend(found, " ranks first, ahead of ");
    findings_name_solver(found, s, r->order[1]);
    if (best->finished != next->finished)
        findings_extend(found, ": it finishes %zu of %zu puzzles against %zu", best->finished,
                        r->instances, next->finished);
    else if (best->finished == r->instances && best->score > 0)
        findings_extend(found, ", which takes %s times %s",
                        readable_ratio(next->score / best->score).text,
                        metric_is_time(s->scale.metric)            ? "as long in all"
                        : summary_metric(s).unit == HDX_UNIT_BYTES ? "as much"
                                                                   : "as many");
    findings_extend(found, ".");
}

static void say_pareto_front(findings *found, const summary *s)
{
    size_t front[EXPERIMENT_MAX_SOLVERS], count = 0;
    for (size_t i = 0; i < s->all.ranking.ranked; i++)
        if (s->all.solvers[s->all.ranking.order[i]].pareto)
            front[count++] = s->all.ranking.order[i];
    findings_add(found, FINDING_RANKING, "On the Pareto front of %s and quality: ", score_name(s));
    name_solvers(found, s, front, count);
    findings_extend(found, ".");
}

static void name_place(findings *found, const order_change *c)
{
    if (!c->group)
        findings_extend(found, "on easy puzzles, where both take under %g %s",
                        c->seconds * (c->seconds < 1e-3 ? 1e6 : 1e3),
                        c->seconds < 1e-3 ? "us" : "ms");
    else if (c->by->key.kind == KEY_DIFFICULTY)
        findings_extend(found, "where the slowest solver %s %s",
                        strcmp(c->group->name, PAST_A_LIMIT) == 0 ? "runs" : "takes",
                        c->group->name);
    else if (c->by->key.kind == KEY_ANSWER)
        findings_extend(found, "on %s puzzles", c->group->name);
    else
        findings_extend(found, "%s %s %s", c->by->key.kind <= KEY_SET ? "in" : "at",
                        c->by->key.name, c->group->name);
}

static bool beats_there(const order_changes *changes, const order_change *place, size_t loser)
{
    for (const order_change *c = changes->items; c < changes->items + changes->count; c++)
        if (c->winner == place->winner && c->loser == loser && c->group == place->group &&
            (c->group || c->seconds == place->seconds))
            return true;
    return false;
}

/* Names all whom the winner beats in the place of `first`, and other places where it does. */
static void say_change(findings *found, const summary *s, const order_changes *changes,
                       const order_change *first)
{
    size_t losers[EXPERIMENT_MAX_SOLVERS], beaten = 0, count = 0;
    for (size_t i = 0; i < s->all.ranking.ranked; i++)
        if (beats_there(changes, first, s->all.ranking.order[i]))
            losers[beaten++] = s->all.ranking.order[i];
    const order_change *places[MOST_PLACES];
    bool by_time = false;
    for (const order_change *c = first; c < changes->items + changes->count; c++) {
        const bool timed = !c->group || c->by->key.kind == KEY_DIFFICULTY;
        bool all = c->winner == first->winner && c->loser == first->loser && !(timed && by_time);
        for (size_t i = 0; all && i < beaten; i++)
            all = beats_there(changes, c, losers[i]);
        by_time = by_time || (all && timed);
        if (all && count++ < MOST_PLACES)
            places[count - 1] = c;
    }
    findings_name_solver(found, s, first->winner);
    findings_extend(found, " beats ");
    name_solvers(found, s, losers, beaten);
    for (size_t i = 0; i < HDX_MIN(count, MOST_PLACES); i++) {
        findings_extend(found, "%s", i == 0 ? " " : i + 1 == count ? ", and " : ", ");
        name_place(found, places[i]);
    }
    findings_extend(found, count > MOST_PLACES ? ", and elsewhere." : ".");
}

static void say_changes(findings *found, const summary *s)
{
    order_changes changes;
    hdx_error ignored;
    if (!find_order_changes(&changes, s, &ignored))
        found->failed = true;
    bool said[EXPERIMENT_MAX_SOLVERS] = {false};
    for (size_t i = 0, sentences = 0; i < changes.count && sentences < MOST_CHANGES; i++) {
        if (said[changes.items[i].winner])
            continue;
        said[changes.items[i].winner] = true;
        findings_add(found, FINDING_RANKING, "%s", sentences++ ? "Also, " : "The order changes: ");
        say_change(found, s, &changes, &changes.items[i]);
    }
    if (changes.count == 0 && s->places > 0)
        findings_add(found, FINDING_RANKING,
                     "No change of order shows by difficulty, family, size, length or answer.");
    free(changes.items);
}

void findings_add_ranking(findings *found, const summary *s)
{
    if (s->all.ranking.ranked < 2)
        return;
    bool any_finished = false;
    for (size_t i = 0; i < s->all.ranking.ranked; i++)
        any_finished = any_finished || s->all.ranking.entries[s->all.ranking.order[i]].finished > 0;
    if (!any_finished) {
        findings_add(found, FINDING_RANKING, "No solver finished a puzzle, so none is ahead.");
        return;
    }
    say_best(found, s);
    say_changes(found, s);
    if (reports_quality(s))
        say_pareto_front(found, s);
}
