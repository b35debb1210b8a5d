#include "bench/import/column_names.h"

#include <string.h>

#include "bench/import/cells.h"

#define SUCCESS_NAMES "solved finished success coverage"
#define TOTAL_NAMES                                                                                \
    "total totals grandtotal subtotal sum mean average avg median geomean par2 par10 min max "     \
    "minimum maximum stddev stdev standarddeviation summe gesamt mittelwert somme moyenne"
#define OUTCOME_NAMES                                                                              \
    "answer cost objective obj optimum optimal opt result solution solved status expected truth "  \
    "best winner fastest vbs virtualbest oracle rank speedup moves makespan quality score plan "   \
    "satisfiable satunsat difficulty hardness time seconds runtime memory mem expanded "           \
    "expansions generated conflicts decisions iterations"
#define FEATURE_NAMES                                                                              \
    "size length rows cols columns width height depth density vars variables clauses "             \
    "constraints nodes vertices edges cities jobs machines items agents dimension bytes year"

const char *const role_names[] = {
    "solver", "instance", "seconds", "cpu-seconds", "status",          "round",
    "seed",   "family",   "fold",    "limit",       "feature-seconds", "cost",
    "score",  "times",    "feature", "metric",      "ignore",          NULL};

static const struct {
    const char *usual, *loose;
    bool is_time;
} known[SINGLE_ROLES] = {
    [ROLE_SOLVER] = {"solvername algorithm algorithmname algo alg planner program tool method",
                     "configuration config approach variant engine heuristic command", false},
    [ROLE_INSTANCE] = {"instanceid instancename inst problem problemname problemid benchmark "
                       "puzzle task testcase",
                       "file filename input case test formula graph dataset name id", false},
    [ROLE_SECONDS] = {"time runtime runningtime wall walltime wallclock wallclocktime elapsed "
                      "elapsedtime duration totaltime realtime",
                      "solvetime solvingtime executiontime exectime real t par2 par10", true},
    [ROLE_CPU_SECONDS] = {"cpu cputime", "", true},
    [ROLE_STATUS] = {"runstatus outcome verdict",
                     SUCCESS_NAMES " result state termination exitcode exitstatus returncode "
                                   "timedout error failed crashed",
                     false},
    [ROLE_ROUND] = {"repetition rep repeat replicate trial", "run iteration", false},
    [ROLE_SEED] = {"randomseed", "", false},
    [ROLE_FAMILY] = {"", "domain set", false},
    [ROLE_FOLD] = {"cvfold", "", false},
    [ROLE_LIMIT] = {"limit timelimit timeout cutoff cutofftime", "", true},
    [ROLE_FEATURE_SECONDS] = {"featuretime featurecost", "", true},
    [ROLE_COST] = {"", "", false},
    [ROLE_SCORE] = {"", "", false},
};

/* Takes a unit of time off the end, and gives its seconds or 0. In "min", the word is no unit. */
static double cut_unit(plain_words *words)
{
    char *space = strrchr(words->text, ' '), *last = space ? space + 1 : words->text;
    const double unit = space || !is_one_of(last, "s h min") ? unit_seconds(last) : 0;
    if (unit > 0)
        *(space ? space : last) = '\0';
    space = strrchr(words->text, ' ');
    if (unit > 0 && space && strcmp(space, " in") == 0)
        *space = '\0';
    return unit;
}

name_match match_role(const char *name, column_role role)
{
    plain_words words = words_of(name);
    /* Which way is better must be said, so a cost is never taken for one by its name. */
    if (role < ROLE_COST && strcmp(words.text, words_of(role_names[role]).text) == 0)
        return MATCH_EXACT;
    if (known[role].is_time && cut_unit(&words) > 0 && role == ROLE_SECONDS && !*words.text)
        return MATCH_USUAL;
    return is_one_of(words.text, known[role].usual)   ? MATCH_USUAL
           : is_one_of(words.text, known[role].loose) ? MATCH_LOOSE
                                                      : MATCH_NONE;
}

double unit_of_column(const char *name, column_role role)
{
    /* A solver may well be called "fd-ms". */
    if (role == ROLE_TIMES && !(*name && strchr(")]", name[strlen(name) - 1])))
        return 1;
    plain_words words = words_of(name);
    const double unit = cut_unit(&words);
    return unit > 0 ? unit : 1;
}

bool names_success(const char *name)
{
    return is_one_of(words_of(name).text, SUCCESS_NAMES);
}

bool names_soundness(const char *name)
{
    return is_one_of(words_of(name).text, SUCCESS_NAMES " correct valid verified passed ok");
}

bool names_failure(const char *name)
{
    return is_one_of(words_of(name).text, "timedout memout oom error failed crash crashed wrong");
}

bool hints_at_outcome(const char *name)
{
    plain_words words = words_of(name);
    char *rest = words.text;
    for (const char *word; (word = strsep(&rest, " "));)
        if (is_one_of(word, OUTCOME_NAMES " sat unsat"))
            return true;
    return names_outcome(name);
}

bool names_outcome(const char *name)
{
    return is_one_of(words_of(name).text, OUTCOME_NAMES
                     " " TOTAL_NAMES " besttime bestsolver bestknown optimalcost planlength");
}

bool names_comparison(const char *name)
{
    return is_one_of(words_of(name).text,
                     "speedup speedupx slowdown ratio factor diff difference improvement change");
}

bool names_total(const char *name)
{
    static const char totals[] = TOTAL_NAMES " solved timeouts wins count coverage";
    plain_words words = words_of(name);
    bool found = is_one_of(words.text, totals);
    if (found)
        return true;
    char *rest = words.text;
    for (const char *word; (word = strsep(&rest, " "));) {
        found = found || is_one_of(word, totals);
        if (!is_one_of(word, totals) && unit_seconds(word) == 0 &&
            !is_one_of(word, "time runtime geometric arithmetic number of instances in"))
            return false;
    }
    return found;
}

bool names_row_number(const char *name)
{
    return strcmp(name, "#") == 0 ||
           is_one_of(words_of(name).text, "no nr num number id index idx row i x unnamed0");
}

bool names_time_and_figure(const char *time, const char *figure)
{
    plain_words timed = words_of(time);
    const plain_words other = words_of(figure);
    (void)cut_unit(&timed);
    const char *last = strrchr(timed.text, ' ');
    if (!last || !is_one_of(last, "time runtime seconds"))
        return false;
    const size_t solver = (size_t)(last + 1 - timed.text);
    return strncmp(timed.text, other.text, solver) == 0 &&
           !is_one_of(other.text + solver, "time runtime seconds") &&
           is_one_of(other.text + solver, OUTCOME_NAMES " nodes length");
}

bool names_feature(const char *name)
{
    const plain_words words = words_of(name);
    const char *rest = words.text;
    static const char *const prefixes[] = {"number of ", "num ", "num", "n ", "n", "", NULL};
    for (const char *const *prefix = prefixes; *prefix; prefix++)
        if (strncmp(rest, *prefix, strlen(*prefix)) == 0 &&
            is_one_of(rest + strlen(*prefix), FEATURE_NAMES))
            return true;
    return strncmp(rest, "feature", strlen("feature")) == 0;
}
