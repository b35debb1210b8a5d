#include "bench/check/plans.h"

#include <inttypes.h>

#include "bench/check/explorer.h"
#include "bench/run/interrupt.h"
#include "formats/format.h"
#include "support/array.h"
#include "support/error.h"

/* Wide enough to cross the word sizes of the library's rows and packed states. */
static const puzzle_sizes built_in_sizes = {{1, 40}, {1, 40}, {1, 40}};
/* What a plain search can be expected to finish. */
static const puzzle_sizes plugin_sizes = {{1, 20}, {1, 20}, {1, 9}};
static const gen_range exhaustive_side = {1, 3};

/* The ranges to draw from: one for each rule in play. */
typedef struct {
    puzzle_range ranges[2];
    size_t count;
} scope;

/* A walk that its visitor ended is no failure. */
static bool ended_well(bool finished, const hdx_error *error)
{
    return finished || error->kind == HDX_ERROR_NONE;
}

typedef struct {
    check_session *session;
    const char *path;
    uint64_t line;
} file_visit;

static bool add_file_case(void *data, test_case *item, hdx_error *error)
{
    file_visit *visit = data;
    const int64_t stored = item->puzzle->expected;
    if (stored != HDX_ANSWER_UNKNOWN)
        oracle_decide(&visit->session->oracle, item, ORACLE_QUICK, NULL);
    if (stored == HDX_ANSWER_UNKNOWN || truth_allows(&item->known, stored))
        return session_add(visit->session, item, error);
    HDX_FAIL_AT(error, visit->path, visit->line,
                "the stored answer is %" PRId64 ", but the reference shows that it is wrong",
                stored);
    case_free(item);
    return false;
}

bool check_files(check_session *session, const file_list *files, const hdx_rule *rule,
                 hdx_error *error)
{
    for (size_t i = 0; i < files->count && !interrupt_signal(); i++) {
        const case_file *file = &files->items[i];
        file_visit visit = {.session = session, .path = file->path};
        if (!session_begin_group(session, file->path,
                                 file->in_folder ? GROUP_SUITE_FILE : GROUP_FILE, 0, error) ||
            !ended_well(
                visit_file_cases(file->path, rule, &visit.line, add_file_case, &visit, error),
                error) ||
            !session_flush(session, error))
            return false;
    }
    return true;
}

/* The narrowest range that any of the solvers calls for. */
static puzzle_range default_range(const check_session *session, hdx_rule rule)
{
    puzzle_range range = {built_in_sizes, rule, false};
    bool single_case = true;
    for (size_t i = 0; i < session->settings.lineup->count; i++) {
        const contestant *who = &session->settings.lineup->items[i];
        if (contestant_is_program(who)) {
            single_case = single_case && session->subjects[i].habits[rule] == READS_ONE;
            range = range_of_judge(rule, single_case);
        } else if (!session->subjects[i].examiner.is_built_in && !range.judge_format) {
            range.sizes = plugin_sizes;
        }
    }
    return range;
}

static bool require_format(check_session *session, hdx_rule rule, hdx_error *error)
{
    if (!session_prepare(session, rule, error))
        return false;
    for (size_t i = 0; i < session->settings.lineup->count; i++)
        if (session->subjects[i].habits[rule] == READS_OTHER_FORMAT)
            return HDX_FAIL(error, "%s reads the %s format, so it needs --rule %s",
                            session->subjects[i].examiner.label,
                            hdx_format_name(hdx_format_for_rule(other_rule(rule))),
                            hdx_rule_name(other_rule(rule)));
    return true;
}

/* A program reads one format, and so is given one rule. */
static bool choose_scope(check_session *session, const hdx_rule *rule, bool exhaustive,
                         scope *chosen, hdx_error *error)
{
    chosen->count = rule || default_range(session, HDX_RULE_STRICT).judge_format ? 1 : 2;
    for (size_t i = 0; i < chosen->count; i++) {
        const hdx_rule in_play = rule ? *rule : (hdx_rule)i;
        if (!require_format(session, in_play, error))
            return false;
        puzzle_range range = default_range(session, in_play);
        if (exhaustive) {
            range.sizes.rows = range.sizes.cols = exhaustive_side;
            if (!range.judge_format)
                range.sizes.length.high = EXHAUSTIVE_MAX_CELLS;
        }
        chosen->ranges[i] = range_override(range, &session->settings.sizes);
        if (!range_check(&chosen->ranges[i], error))
            return false;
        puzzle_sizes *sizes = &chosen->ranges[i].sizes;
        sizes->length.high = HDX_MIN(sizes->length.high, sizes->rows.high * sizes->cols.high);
    }
    return true;
}

static bool begin_made_group(check_session *session, const scope *chosen, const char *how,
                             double seconds, hdx_error *error)
{
    const puzzle_sizes *sizes = &chosen->ranges[0].sizes;
    char name[256];
    (void)snprintf(name, sizeof name, "%s, %s rule%s, rows %s, columns %s, length %s", how,
                   chosen->count == 2 ? "both" : hdx_rule_name(chosen->ranges[0].rule),
                   chosen->count == 2 ? "s" : "", range_format(sizes->rows, RANGE_WHOLE).text,
                   range_format(sizes->cols, RANGE_WHOLE).text,
                   range_format(sizes->length, RANGE_WHOLE).text);
    return session_begin_group(session, name, GROUP_MADE, seconds, error);
}

/* The rules take turns, a whole batch each. */
static bool feed(check_session *session, explorer **explorers, size_t live, uint64_t count,
                 hdx_error *error)
{
    size_t turn = 0;
    for (uint64_t made = 0; live > 0 && (count == 0 || made < count);) {
        test_case item;
        if (!explorer_next(explorers[turn], &item, error))
            return false;
        if (!item.puzzle) {
            explorer_free(explorers[turn]);
            explorers[turn] = explorers[--live];
            explorers[live] = NULL;
            turn = 0;
            continue;
        }
        made++;
        if (!session_add(session, &item, error))
            return error->kind == HDX_ERROR_NONE;
        if (session->waiting.count == 0)
            turn = (turn + 1) % live;
    }
    return true;
}

bool check_invented(check_session *session, const hdx_rule *rule, uint64_t seed, double seconds,
                    uint64_t count, hdx_error *error)
{
    scope chosen;
    char how[32];
    (void)snprintf(how, sizeof how, "seed %" PRIu64, seed);
    if (!choose_scope(session, rule, false, &chosen, error))
        return false;
    explorer *explorers[2] = {NULL, NULL};
    bool ok = true;
    for (size_t i = 0; ok && i < chosen.count; i++) {
        explorers[i] = explorer_new(&chosen.ranges[i], seed, error);
        ok = explorers[i] != NULL;
    }
    ok = ok && begin_made_group(session, &chosen, how, seconds, error) &&
         feed(session, explorers, chosen.count, count, error) && session_flush(session, error);
    explorer_free(explorers[0]);
    explorer_free(explorers[1]);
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
        finished = visit_every_case(&chosen.ranges[i], session_add, session, error);
    if (!ended_well(finished, error) || !session_flush(session, error))
        return false;
    *complete = finished && !session->out_of_time && !interrupt_signal() &&
                session_failures(session) < session->verdict_count;
    return true;
}
