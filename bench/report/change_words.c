/* Where the order changes, with one group of instances to a sentence. */
#include <string.h>

#include "bench/report/findings.h"
#include "bench/report/units.h"
#include "bench/support/plural.h"

enum {
    MOST_SENTENCES = 3,
    MOST_FOR_ONE_WINNER = 2,
};

/* A bracket of difficulty holds only instances on which no solver hit a limit. */
static void name_bracket(findings *found, const char *bracket)
{
    if (strcmp(bracket, PAST_A_LIMIT) == 0)
        findings_extend(found, "where some solver hits a limit");
    else
        findings_extend(found, "where no solver hits a limit and the slowest takes %s", bracket);
}

static void name_group(findings *found, const summary *s, const order_change *c)
{
    if (c->group && c->by->key.kind == KEY_ANSWER && strcmp(c->group->name, "unknown") != 0) {
        findings_extend(found, "the %zu %s %s%s", c->instances, c->group->name, summary_noun(s),
                        plural(c->instances));
        return;
    }
    findings_extend(found, "the %s ", counted(c->instances, summary_noun(s)).text);
    if (!c->group)
        findings_extend(found, "that both finish in under %g %s",
                        c->seconds * (c->seconds < 1e-3 ? 1e6 : 1e3),
                        c->seconds < 1e-3 ? "us" : "ms");
    else if (strcmp(c->group->name, NO_VALUE) == 0)
        findings_extend(found, "with no %s", c->by->key.name);
    else if (c->by->key.kind == KEY_DIFFICULTY)
        name_bracket(found, c->group->name);
    else
        findings_extend(found, "%s %s %s", c->by->key.kind <= KEY_SET ? "of" : "with",
                        c->by->key.name, c->group->name);
}

static bool same_win(const order_change *a, const order_change *b)
{
    return a->winner == b->winner && a->group == b->group && (a->group || a->seconds == b->seconds);
}

static bool goes_by_time(const order_change *c)
{
    return !c->group || c->by->key.kind == KEY_DIFFICULTY;
}

/* Each group is named once. Brackets of time overlap, so one of them is enough for a winner. */
static bool is_news(const order_change *c, const order_change *const *said, size_t count)
{
    size_t same_winner = 0;
    for (size_t i = 0; i < count; i++) {
        if (c->group && said[i]->group == c->group)
            return false;
        if (said[i]->winner != c->winner)
            continue;
        same_winner++;
        if (goes_by_time(said[i]) && goes_by_time(c))
            return false;
    }
    return same_winner < MOST_FOR_ONE_WINNER;
}

/* Names all whom the winner beats there, best first. A pair's bracket of time is its own. */
static void say_change(findings *found, const summary *s, const order_change *change)
{
    const ranking *r = &s->all.ranking;
    bool beaten[EXPERIMENT_MAX_SOLVERS] = {false};
    for (size_t i = 0; i < s->change_count; i++)
        beaten[s->changes[i].loser] |= same_win(&s->changes[i], change);
    size_t losers[EXPERIMENT_MAX_SOLVERS], count = 0;
    for (size_t i = 0; i < r->ranked; i++)
        if (beaten[r->order[i]] && (change->group || r->order[i] == change->loser))
            losers[count++] = r->order[i];
    findings_name_solver(found, s, change->winner);
    findings_extend(found, " beats ");
    findings_name_solvers(found, s, losers, count);
    findings_extend(found, " on ");
    name_group(found, s, change);
    findings_extend(found, ".");
}

/* Only keys that divide the instances into groups that can be tested. */
static void say_no_change(findings *found, const summary *s)
{
    const char *keys[BREAKDOWN_COUNT];
    size_t count = 0;
    for (const breakdown *b = s->by; b < s->by + BREAKDOWN_COUNT; b++) {
        bool tested = false;
        for (size_t i = 0; b->count > 1 && i < b->count; i++)
            tested = tested || (!b->groups[i].ranking.too_few && b->groups[i].ranking.ranked > 1);
        for (size_t i = 0; tested && i < count; i++)
            tested = strcmp(keys[i], b->key.name) != 0;
        if (tested)
            keys[count++] = b->key.name;
    }
    if (count == 0)
        return;
    findings_add(found, FINDING_RANKING, "No change of order shows by");
    for (size_t i = 0; i < count; i++)
        findings_extend(found, "%s%s", i == 0 ? " " : i + 1 == count ? " or " : ", ", keys[i]);
    findings_extend(found, ".");
}

void findings_add_order_changes(findings *found, const summary *s)
{
    const order_change *said[MOST_SENTENCES];
    size_t sentences = 0;
    for (size_t i = 0; i < s->change_count && sentences < MOST_SENTENCES; i++) {
        if (!is_news(&s->changes[i], said, sentences))
            continue;
        findings_add(found, FINDING_RANKING, "%s", sentences == 0 ? "The order changes: " : "");
        say_change(found, s, &s->changes[i]);
        said[sentences++] = &s->changes[i];
    }
    if (s->change_count == 0)
        say_no_change(found, s);
}
