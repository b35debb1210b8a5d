/* Satisfiability, as its competitions run it: a DIMACS formula, an "s" line or the exit status for
 * the answer, and "v" lines for a model, which is checked. */
#include <inttypes.h>
#include <stdlib.h>

#include "problems/files/file_problem.h"
#include "problems/files/words.h"
#include "support/error.h"

enum {
    EXIT_SATISFIABLE = 10,
    EXIT_UNSATISFIABLE = 20,
};

typedef struct {
    word_reader words;
    const char *name;
    int64_t variables, clauses;
    uint64_t end; /* of the formula, where other text follows it */
} formula;

#define FORMULA_FAIL(f, error, ...) HDX_FAIL_AT(error, (f)->name, (f)->words.line, __VA_ARGS__)

static bool next_outside_comments(word_reader *words)
{
    while (words_next(words) && words->starts_line && words->text[0] == 'c')
        words_skip_line(words);
    return words->size > 0;
}

static bool next_count(word_reader *words, int64_t *count)
{
    return words_next(words) && words_integer(words, count) && *count >= 0;
}

static bool open_formula(formula *f, const char *path, const char *name, hdx_error *error)
{
    word_reader *words = &f->words;
    *f = (formula){.name = name};
    return words_open(words, path, error) &&
           (!words->is_utf16 || FORMULA_FAIL(f, error, "this is UTF-16; save it as UTF-8")) &&
           ((next_outside_comments(words) && words_is(words, "p") && words_next(words) &&
             words_is(words, "cnf") && next_count(words, &f->variables) &&
             f->variables <= INT32_MAX && next_count(words, &f->clauses)) ||
            FORMULA_FAIL(f, error, "a formula starts with 'p cnf VARIABLES CLAUSES'"));
}

/* Reads every clause. A model has 1, -1 or 0 for each variable; *unsatisfied is the line of the
 * first clause in which it makes no literal true, or 0. */
static bool read_clauses(formula *f, const int8_t *model, uint64_t *unsatisfied, hdx_error *error)
{
    word_reader *words = &f->words;
    int64_t count = 0, literal = 0;
    *unsatisfied = 0;
    for (bool satisfied = false; next_outside_comments(words);) {
        /* SATLIB's files end so, which today's solvers refuse. */
        if (words->starts_line && words_is(words, "%")) {
            f->end = words->offset - 1;
            break;
        }
        if (!words_integer(words, &literal))
            return FORMULA_FAIL(f, error, "'%.40s' is not a literal", words->text);
        if (llabs(literal) > f->variables)
            return FORMULA_FAIL(f, error,
                                "the literal %" PRId64 " is beyond the %" PRId64
                                " variables that the header declares",
                                literal, f->variables);
        if (literal == 0 && model && !satisfied && !*unsatisfied)
            *unsatisfied = words->line;
        count += literal == 0;
        satisfied = literal != 0 && (satisfied || (model && model[llabs(literal)] * literal > 0));
    }
    if (literal != 0)
        return FORMULA_FAIL(f, error,
                            "the last clause lacks its closing 0; is the file cut short?");
    return count == f->clauses ||
           FORMULA_FAIL(f, error, "the header declares %" PRId64 " clauses, but there are %" PRId64,
                        f->clauses, count);
}

static bool inspect(const file_problem *p, file_instance *instance, const char *plain,
                    hdx_error *error)
{
    (void)p;
    formula f;
    uint64_t unsatisfied;
    const bool ok =
        open_formula(&f, plain, instance->id, error) && read_clauses(&f, NULL, &unsatisfied, error);
    if (f.words.start || f.end) {
        instance->part_start = f.words.start;
        instance->part_end = f.end ? f.end : f.words.offset;
    }
    return words_close(&f.words, ok, error) &&
           file_instance_add_feature(instance, "variables", json_integer(f.variables), error) &&
           file_instance_add_feature(instance, "clauses", json_integer(f.clauses), error);
}

typedef struct {
    bool satisfiable, unsatisfiable, unknown;
    bool has_model;
    int8_t *model;
    int64_t variables;
} statement;

/* minisat has no "s" before these. */
static void take_status(statement *said, const word_reader *words)
{
    said->satisfiable |= words_is(words, "SATISFIABLE") || words_is(words, "SAT");
    said->unsatisfiable |= words_is(words, "UNSATISFIABLE") || words_is(words, "UNSAT");
    said->unknown |=
        words_is(words, "UNKNOWN") || words_is(words, "INDETERMINATE") || words_is(words, "INDET");
}

static void take_literal(file_run *run, statement *said, const word_reader *words)
{
    int64_t literal;
    said->has_model = true;
    if (!words_integer(words, &literal) || llabs(literal) > said->variables)
        file_run_blame(run, HDX_STOP_WRONG_ANSWER,
                       "printed a model with '%.40s', which is no literal of the formula",
                       words->text);
    else if (said->model[llabs(literal)] * literal < 0)
        file_run_blame(run, HDX_STOP_WRONG_ANSWER,
                       "printed a model in which variable %lld is both true and false",
                       llabs(literal));
    else
        said->model[llabs(literal)] = literal > 0 ? 1 : -1;
}

/* minisat's result file has the model on the line after "SAT", with no "v". */
static void read_statement(file_run *run, word_reader *words, statement *said)
{
    enum {
        IN_OTHER,
        IN_STATUS,
        IN_MODEL
    } line = IN_OTHER;
    int64_t literal;
    for (bool after_sat = false; run->result.stop == HDX_STOP_SOLVED && words_next(words);) {
        const bool bare_model = after_sat && words->starts_line && words_integer(words, &literal);
        after_sat = words->starts_line && words_is(words, "SAT");
        if (bare_model || (!words->starts_line && line == IN_MODEL)) {
            line = IN_MODEL;
            take_literal(run, said, words);
        } else if (words->starts_line && (words_is(words, "s") || words_is(words, "v"))) {
            line = words_is(words, "s") ? IN_STATUS : IN_MODEL;
        } else if (words->starts_line) {
            const uint64_t offset = words->offset;
            const word_reader first = *words;
            words_skip_line(words);
            if (words->offset - offset <= 1)
                take_status(said, &first);
        } else {
            take_status(said, words);
        }
    }
}

static bool judge_statement(file_run *run, formula *f, statement *said, hdx_error *error)
{
    run_result *made = &run->result;
    const int status = ending_exit_status(run->call->ending);
    said->satisfiable |= status == EXIT_SATISFIABLE;
    said->unsatisfiable |= status == EXIT_UNSATISFIABLE;
    uint64_t unsatisfied = 0;
    if (made->stop != HDX_STOP_SOLVED)
        return true;
    if (said->satisfiable && said->unsatisfiable) {
        file_run_blame(run, HDX_STOP_WRONG_ANSWER,
                       "said both SAT and UNSAT, in its output or by its exit status, %d", status);
    } else if (said->unsatisfiable) {
        made->stop = HDX_STOP_UNSOLVABLE;
        made->answer = NO_SOLUTION;
    } else if (said->satisfiable) {
        if (said->has_model && !read_clauses(f, said->model, &unsatisfied, error))
            return false;
        made->answer = 0;
        made->upper = said->has_model ? 0 : NO_SOLUTION;
        if (unsatisfied)
            file_run_blame(run, HDX_STOP_WRONG_ANSWER,
                           "printed a model that does not satisfy the clause on line %" PRIu64,
                           unsatisfied);
    } else if (said->unknown) {
        made->stop = HDX_STOP_GAVE_UP;
    } else {
        file_run_blame(run, HDX_STOP_CRASH,
                       "exited without an answer: no 's' line, and no exit status of 10 or 20");
    }
    return true;
}

static bool read_answer(file_run *run, hdx_error *error)
{
    formula f;
    word_reader output = {0};
    statement said = {0};
    bool ok = open_formula(&f, run->input, run->instance->id, error) &&
              words_open(&output, run->output, error) &&
              ((said.model = calloc((size_t)f.variables + 1, sizeof *said.model)) ||
               HDX_FAIL_MEMORY(error));
    if (ok) {
        said.variables = f.variables;
        read_statement(run, &output, &said);
        ok = judge_statement(run, &f, &said, error);
    }
    free(said.model);
    return words_close(&f.words, words_close(&output, ok, error), error);
}

const convention sat_convention = {
    .name = "sat",
    .summary = "Satisfiability of DIMACS .cnf files, also compressed; models are checked",
    .files = "*.cnf *.dimacs",
    .exit_codes = "0 10 20",
    .solvable = "SAT",
    .unsolvable = "UNSAT",
    .unpacks = true,
    .inspect = inspect,
    .read = read_answer,
};
