#include "bench/check/plans.h"

#include <inttypes.h>

#include "bench/support/interrupt.h"
#include "formats/format.h"
#include "generators/fuzz/exhaustive.h"
#include "generators/fuzz/novelty_search.h"
#include "problems/snake/inputs.h"
#include "support/array.h"
#include "support/error.h"

/* Wide enough to cross the word sizes of the library's rows and packed states. */
static const puzzle_sizes built_in_sizes = {{1, 40}, {1, 40}, {1, 40}};
/* What a plain search can be expected to finish. */
static const puzzle_sizes plugin_sizes = {{1, 20}, {1, 20}, {1, 9}};
static const hdx_range exhaustive_side = {1, 3};

/* The ranges to draw from: one for each rule in play. */
typedef struct {
    puzzle_domain domains[2];
    size_t count;
} scope;

/* A walk that its visitor ended is no failure. */
static bool ended_well(bool finished, const hdx_error *error)
{
    return finished || error->kind == HDX_ERROR_NONE;
}

/* Each file is a group. Once every solver has failed in it, the rest of it is passed over. */
static bool add_input(void *data, const input_puzzle *input, hdx_error *error)
{
    check_session *session = data;
    const group_kind kind = session->kind == GROUP_NEW_TEST ? GROUP_NEW_TEST
                            : input->in_folder              ? GROUP_SUITE_FILE
                                                            : GROUP_FILE;
    if (input->is_first &&
        !(queue_flush(session, error) && queue_begin_group(session, input->file, kind, 0, error)))
        return false;
    session->queue.line = input->line;
    error->kind = HDX_ERROR_NONE;
    if (session_has_survivor(session)) {
        hdx_puzzle *copy = hdx_puzzle_copy(input->puzzle, error);
        if (!copy || !ended_well(queue_add(session, copy, error), error))
            return false;
    }
    return !interrupt_signal();
}

bool check_files(check_session *session, char *const *paths, size_t count, input_choice choice,
                 hdx_error *error)
{
    const input_walk walk = {add_input, session, choice, .keep_listing = true, .any_depth = true};
    return ended_well(visit_inputs(&walk, paths, count, error), error) &&
           queue_flush(session, error);
}

/* The narrowest range that any of the solvers calls for. */
static puzzle_domain default_domain(const check_session *session, hdx_rule rule)
{
    puzzle_domain domain = {built_in_sizes, .rule = rule};
    bool single_case = true;
    for (size_t i = 0; i < session->settings.solvers->count; i++) {
        const solver_config *who = &session->settings.solvers->items[i];
        if (session->subjects[i].unusable.kind != HDX_ERROR_NONE)
            continue;
        if (solver_is_program(who) || session->settings.tests) {
            single_case = single_case && session->subjects[i].styles[rule] == READS_ONE;
            domain = domain_of_judge(rule, single_case);
            domain.clear_exit = !session->settings.stone_on_exit;
        } else if (!session->subjects[i].test_runner.is_built_in && !domain.judge_format) {
            domain.sizes = plugin_sizes;
        }
    }
    return domain;
}

static bool require_format(check_session *session, hdx_rule rule, hdx_error *error)
{
    if (!queue_prepare(session, rule, error))
        return false;
    for (size_t i = 0; i < session->settings.solvers->count; i++) {
        if (session->subjects[i].styles[rule] != READS_OTHER_FORMAT)
            continue;
        HDX_FAIL(error, "%s reads the %s format, so it needs --rule %s",
                 session->subjects[i].test_runner.label,
                 hdx_format_name(hdx_format_for_rule(other_rule(rule))),
                 hdx_rule_name(other_rule(rule)));
        if (!session_set_aside(session, i, error))
            return false;
    }
    return true;
}

/* A program reads one format, and so is given one rule. */
static bool choose_scope(check_session *session, const hdx_rule *rule, bool exhaustive,
                         scope *chosen, hdx_error *error)
{
    chosen->count = rule || default_domain(session, HDX_RULE_STRICT).judge_format ? 1 : 2;
    for (size_t i = 0; i < chosen->count; i++) {
        const hdx_rule in_play = rule ? *rule : (hdx_rule)i;
        if (!require_format(session, in_play, error))
            return false;
        puzzle_domain domain = default_domain(session, in_play);
        if (exhaustive) {
            domain.sizes.rows = domain.sizes.cols = exhaustive_side;
            if (!domain.judge_format)
                domain.sizes.length.high = EXHAUSTIVE_MAX_CELLS;
        }
        chosen->domains[i] = domain_override(domain, &session->settings.sizes);
        if (!domain_check(&chosen->domains[i], error))
            return false;
        puzzle_sizes *sizes = &chosen->domains[i].sizes;
        sizes->length.high = HDX_MIN(sizes->length.high, sizes->rows.high * sizes->cols.high);
    }
    return true;
}

static bool begin_made_group(check_session *session, const scope *chosen, const char *how,
                             double seconds, hdx_error *error)
{
    const puzzle_sizes *sizes = &chosen->domains[0].sizes;
    char name[256];
    (void)snprintf(name, sizeof name, "%s, %s rule%s, rows %s, columns %s, length %s", how,
                   chosen->count == 2 ? "both" : hdx_rule_name(chosen->domains[0].rule),
                   chosen->count == 2 ? "s" : "",
                   hdx_range_format(sizes->rows, HDX_RANGE_WHOLE).text,
                   hdx_range_format(sizes->cols, HDX_RANGE_WHOLE).text,
                   hdx_range_format(sizes->length, HDX_RANGE_WHOLE).text);
    return queue_begin_group(session, name, GROUP_MADE, seconds, error);
}

/* The rules take turns, a whole batch each. */
static bool feed(check_session *session, novelty_search **searches, size_t live, uint64_t count,
                 hdx_error *error)
{
    size_t turn = 0;
    for (uint64_t made = 0; live > 0 && (count == 0 || made < count);) {
        hdx_puzzle *item;
        if (!novelty_search_next(searches[turn], &item, error))
            return false;
        if (!item) {
            novelty_search_free(searches[turn]);
            searches[turn] = searches[--live];
            searches[live] = NULL;
            turn = 0;
            continue;
        }
        made++;
        if (!queue_add(session, item, error))
            return error->kind == HDX_ERROR_NONE;
        if (session->queue.waiting.count == 0)
            turn = (turn + 1) % live;
    }
    return true;
}

bool check_fuzzed(check_session *session, const hdx_rule *rule, uint64_t seed, double seconds,
                  uint64_t count, hdx_error *error)
{
    scope chosen;
    char how[32];
    (void)snprintf(how, sizeof how, "seed %" PRIu64, seed);
    if (!choose_scope(session, rule, false, &chosen, error))
        return false;
    novelty_search *searches[2] = {NULL, NULL};
    bool ok = true;
    for (size_t i = 0; ok && i < chosen.count; i++) {
        searches[i] = novelty_search_new(&chosen.domains[i], seed, error);
        ok = searches[i] != NULL;
    }
    ok = ok && begin_made_group(session, &chosen, how, seconds, error) &&
         feed(session, searches, chosen.count, count, error) && queue_flush(session, error);
    novelty_search_free(searches[0]);
    novelty_search_free(searches[1]);
    return ok;
}

bool check_exhaustively(check_session *session, const hdx_rule *rule, double seconds,
                        bool *complete, hdx_error *error)
{
    scope chosen;
    if (!choose_scope(session, rule, true, &chosen, error) ||
        !begin_made_group(session, &chosen, "exhaustive", seconds, error))
        return false;
    bool finished = true;
    for (size_t i = 0; finished && i < chosen.count; i++)
        finished = visit_every_puzzle(&chosen.domains[i], queue_add, session, error);
    if (!ended_well(finished, error) || !queue_flush(session, error))
        return false;
    *complete = finished && !session->out_of_time && !interrupt_signal() &&
                session_failures(session) < session->verdict_count;
    return true;
}
