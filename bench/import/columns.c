#include "bench/import/columns.h"

#include <stdlib.h>
#include <string.h>

#include "bench/import/cells.h"
#include "bench/import/decimal_mark.h"
#include "support/array.h"

enum {
    HEADER_WITHIN = 100, /* rows of the top */
};

static const char *column_name_at(const void *table, size_t index)
{
    const run_table *t = table;
    return index < t->column_count ? t->columns[index].name : NULL;
}

static void list_columns(const run_table *t, hdx_error *error)
{
    hdx_names_list((hdx_names){"column", "columns", column_name_at, t}, error);
}

void columns_assign(run_table *t, size_t column, column_role role)
{
    if (column >= t->column_count || t->columns[column].role != ROLE_UNDECIDED ||
        (role < SINGLE_ROLES && has_role(t, role)))
        return;
    t->columns[column].role = role;
    t->columns[column].unit = unit_of_column(t->columns[column].name, role);
    if (role < SINGLE_ROLES)
        t->column_of[role] = column;
}

/* Of ROLE=NAME. */
static bool parse_choice(const char *choice, column_role *role, const char **name, hdx_error *error)
{
    const char *equals = strchr(choice, '=');
    if (!equals)
        return HDX_FAIL(error, "--column takes ROLE=NAME, as in seconds=elapsed, not '%s'", choice);
    char typed[64];
    size_t index;
    (void)snprintf(typed, sizeof typed, "%.*s", (int)(equals - choice), choice);
    if (!hdx_names_match((hdx_names){"role", "roles of --column", hdx_string_at, role_names}, typed,
                         &index, error))
        return false;
    *role = (column_role)index;
    *name = equals + 1;
    return true;
}

static bool apply_choice(run_table *t, const char *choice, hdx_error *error)
{
    column_role role;
    const char *name;
    if (!parse_choice(choice, &role, &name, error))
        return false;
    const size_t column = sheet_find(&t->sheet, t->header, name);
    if (column == NO_COLUMN) {
        FAIL_IN_ROW(error, &t->sheet, t->header, "--column names '%s', which is no column", name);
        list_columns(t, error);
        return false;
    }
    columns_assign(t, column, role);
    return t->columns[column].role == role ||
           HDX_FAIL(error, "--column %s contradicts an earlier --column", choice);
}

bool columns_start(run_table *t, size_t header, hdx_error *error)
{
    const sheet *s = &t->sheet;
    t->header = header;
    t->column_count = s->rows[header].width;
    if (!(t->columns = calloc(t->column_count, sizeof *t->columns)))
        return HDX_FAIL_MEMORY(error);
    for (column_role role = 0; role < SINGLE_ROLES; role++)
        t->column_of[role] = NO_COLUMN;
    for (size_t i = 0; i < t->column_count; i++) {
        const char *name = sheet_cell(s, header, i);
        t->columns[i] = (table_column){.name = name, .role = ROLE_UNDECIDED};
        for (size_t earlier = 0; *name && earlier < i; earlier++)
            if (strcmp(name, t->columns[earlier].name) == 0)
                return FAIL_IN_ROW(error, s, header, "two columns are named '%s'", name);
    }
    for (size_t i = 0; i < t->request->column_count; i++)
        if (!apply_choice(t, t->request->columns[i], error))
            return false;
    return true;
}

/* The header */

static bool row_names(const run_table *t, size_t row, column_role role)
{
    for (size_t i = 0; i < t->request->column_count; i++) {
        column_role chosen;
        const char *name;
        if (parse_choice(t->request->columns[i], &chosen, &name, &(hdx_error){0}) && chosen == role)
            return sheet_find(&t->sheet, row, name) != NO_COLUMN;
    }
    for (size_t column = 0; column < t->sheet.rows[row].width; column++)
        if (match_role(sheet_cell(&t->sheet, row, column), role))
            return true;
    return false;
}

static size_t count_filled(const sheet *s, size_t row)
{
    size_t count = 0;
    for (size_t column = 1; column < s->rows[row].width; column++)
        count += *sheet_cell(s, row, column) != '\0';
    return count;
}

static bool has_runs(const sheet *s, size_t row)
{
    double seconds;
    hdx_stop stop;
    for (size_t column = 1; column < s->rows[row].width; column++) {
        const char *cell = sheet_cell(s, row, column);
        if (cell_seconds(cell, '.', 1, &seconds) || cell_status(cell, &stop))
            return true;
    }
    return false;
}

/* A title with commas, or a line of settings, may be as full as the header below it. */
static size_t pass_titles(const run_table *t, size_t fullest)
{
    const sheet *s = &t->sheet;
    if (!*sheet_cell(s, fullest, 0))
        return fullest;
    for (size_t row = fullest; row < HDX_MIN(s->row_count, HEADER_WITHIN); row++)
        if (count_filled(s, row) == count_filled(s, fullest) &&
            (row == fullest || !has_runs(s, row)) &&
            (row_names(t, row, ROLE_INSTANCE) || (row == fullest + 1 && !*sheet_cell(s, row, 0))))
            return row;
    return fullest;
}

/* The first row that names solvers, instances and times; or else the first of the fullest, since
 * titles have few cells. The corner of a table is often empty, and so is not counted. */
static size_t find_header(const run_table *t)
{
    const sheet *s = &t->sheet;
    size_t fullest = 0;
    for (size_t row = 0; row < HDX_MIN(s->row_count, HEADER_WITHIN); row++) {
        if (row_names(t, row, ROLE_SOLVER) && row_names(t, row, ROLE_INSTANCE) &&
            (row_names(t, row, ROLE_SECONDS) || row_names(t, row, ROLE_CPU_SECONDS)))
            return row;
        if (count_filled(s, row) > count_filled(s, fullest))
            fullest = row;
    }
    /* A row with a cell too many is an error of its own, and no header. */
    for (size_t row = 0; row < fullest; row++)
        if (count_filled(s, row) > 1 && row_names(t, row, ROLE_INSTANCE))
            return row;
    return pass_titles(t, fullest);
}

/* The roles */

/* Whether it is holedox's own CSV. There the metrics come before solver_number, and features after.
 */
static bool assign_own(run_table *t)
{
    static const char *const names[] = {"puzzle",        "id",    "outcome",   "wall_seconds",
                                        "answer",        "batch", "lower",     "upper",
                                        "solver_number", "clock", "randomised"};
    enum {
        PUZZLE,
        ID,
        OUTCOME,
        WALL,
        ANSWER,
        BATCH,
        LOWER,
        UPPER,
        SOLVER_NUMBER
    };
    const sheet *s = &t->sheet;
    size_t at[HDX_COUNT_OF(names)];
    for (size_t i = 0; i < HDX_COUNT_OF(names); i++)
        if ((at[i] = sheet_find(s, t->header, names[i])) == NO_COLUMN && i <= BATCH)
            return false;
    t->layout = LAYOUT_OWN;
    columns_assign(t, at[ID], ROLE_INSTANCE);
    columns_assign(t, at[OUTCOME], ROLE_STATUS);
    columns_assign(t, at[WALL], ROLE_SECONDS);
    /* The file does not say which way answers are better, but only a snake has a rule. */
    const char *rule = t->header + 1 < s->row_count ? own_cell(t, t->header + 1, "rule") : "";
    if (is_one_of(rule, "strict follow") && !has_role(t, ROLE_SCORE))
        columns_assign(t, at[ANSWER], ROLE_COST);
    for (size_t i = 0; i < HDX_COUNT_OF(names); i++)
        columns_assign(t, at[i], ROLE_IGNORED);
    for (column_role role = 0; role < ROLE_COST; role++)
        columns_assign(t, sheet_find(s, t->header, role_names[role]), role);
    columns_assign(t, sheet_find(s, t->header, "cpu_seconds"), ROLE_CPU_SECONDS);
    columns_assign(t, sheet_find(s, t->header, "limit_seconds"), ROLE_LIMIT);
    if (at[SOLVER_NUMBER] != NO_COLUMN && at[SOLVER_NUMBER] > at[BATCH])
        for (size_t i = at[BATCH]; i < t->column_count; i++)
            columns_assign(t, i, i < at[SOLVER_NUMBER] ? ROLE_METRIC : ROLE_FEATURE);
    return true;
}

static bool assign_by_name(run_table *t, column_role role, hdx_error *error)
{
    for (name_match match = MATCH_EXACT; match > MATCH_NONE && !has_role(t, role); match--)
        for (size_t i = 0; i < t->column_count; i++) {
            const char *name = t->columns[i].name;
            if (t->columns[i].role != ROLE_UNDECIDED || match_role(name, role) != match)
                continue;
            if (has_role(t, role))
                return FAIL_IN_ROW(error, &t->sheet, t->header,
                                   "both '%s' and '%s' could be the %s column; choose one with "
                                   "--column %s=NAME",
                                   t->columns[t->column_of[role]].name, name, role_names[role],
                                   role_names[role]);
            columns_assign(t, i, role);
        }
    return true;
}

static bool require(const run_table *t, column_role role, hdx_error *error)
{
    if (has_role(t, role))
        return true;
    FAIL_IN_ROW(error, &t->sheet, t->header,
                "no column is known as the %s column; name it with --column %s=NAME",
                role_names[role], role_names[role]);
    list_columns(t, error);
    return false;
}

typedef enum {
    HOLDS_WORDS,
    HOLDS_NUMBERS,
    HOLDS_FAILURES,
} column_content;

/* A feature that is a word may well be "sat", "other" or "unknown". */
static column_content content_of(const run_table *t, size_t column)
{
    column_content content = HOLDS_WORDS;
    double seconds;
    hdx_stop stop;
    for (size_t row = t->header + 1; row < t->sheet.row_count; row++) {
        const char *cell = sheet_cell(&t->sheet, row, column);
        if (cell_seconds(cell, '.', 1, &seconds) || cell_seconds(cell, ',', 1, &seconds))
            content = HOLDS_NUMBERS;
        else if (cell_status(cell, &stop) && !hdx_stop_is_answer(stop) &&
                 !is_one_of(words_of(cell).text, "other unknown inf"))
            return HOLDS_FAILURES;
    }
    return content;
}

/* By its cells too, since a solver may be called "ID" or "no". */
static bool numbers_the_rows(const run_table *t, size_t column)
{
    if (!names_row_number(t->columns[column].name))
        return false;
    double previous = NAN, number;
    size_t count = 0;
    for (size_t row = t->header + 1; row < t->sheet.row_count; row++) {
        if (!cell_number(sheet_cell(&t->sheet, row, column), '.', &number))
            continue;
        if (number != floor(number) || (count++ > 0 && number != previous + 1))
            return false;
        previous = number;
    }
    return count > 1 && content_of(t, column) == HOLDS_NUMBERS;
}

/* As "old/new" does, beside the columns "old" and "new". */
static bool divides_two_columns(const run_table *t, const char *name)
{
    const char *slash = strchr(name, '/');
    if (!slash)
        return false;
    char start[sizeof(plain_words)];
    (void)snprintf(start, sizeof start, "%.*s", (int)(slash - name), name);
    const plain_words top = words_of(start), bottom = words_of(slash);
    bool has_top = false, has_bottom = false;
    for (const table_column *c = t->columns; c < t->columns + t->column_count; c++) {
        has_top = has_top || strcmp(words_of(c->name).text, top.text) == 0;
        has_bottom = has_bottom || strcmp(words_of(c->name).text, bottom.text) == 0;
    }
    return *top.text && *bottom.text && has_top && has_bottom;
}

/* Numbers that would pass for a solver's times. */
static bool only_looks_like_times(const run_table *t, size_t column)
{
    const char *name = t->columns[column].name;
    for (const table_column *c = t->columns; c < t->columns + t->column_count; c++)
        if (names_time_and_figure(c->name, name))
            return true;
    return names_comparison(name) || numbers_the_rows(t, column) || divides_two_columns(t, name);
}

/* Solvers may be named by letters, so "n" is a size only before the first of them. */
static column_role role_in_wide(const char *name, column_content content, bool after_solvers)
{
    if (!*name || names_outcome(name))
        return ROLE_IGNORED;
    const bool is_feature =
        names_feature(name) || (!after_solvers && is_one_of(words_of(name).text, "n m k"));
    if (content == HOLDS_FAILURES || (content == HOLDS_NUMBERS && !is_feature))
        return ROLE_TIMES;
    return hints_at_outcome(name) ? ROLE_IGNORED : ROLE_FEATURE;
}

static bool assign_wide(run_table *t, hdx_error *error)
{
    const char *corner = t->columns->name;
    double number;
    size_t numbers = 0, solvers = 0;
    for (size_t i = 1; i < t->column_count; i++)
        numbers += cell_number(t->columns[i].name, t->sheet.separator == ';' ? ',' : '.', &number);
    if (!has_role(t, ROLE_INSTANCE) && *corner && numbers > 0)
        return FAIL_IN_ROW(error, &t->sheet, t->header,
                           "this row has numbers, so it seems to be no header; add one, or if it "
                           "is one, give --column 'instance=%s'",
                           corner);
    t->layout = LAYOUT_WIDE;
    for (size_t i = 0; i < t->column_count; i++) {
        const char *name = t->columns[i].name;
        const column_content content = content_of(t, i);
        columns_assign(t, i, ROLE_INSTANCE);
        if (t->columns[i].role == ROLE_UNDECIDED && !*name && i > 0 && content != HOLDS_WORDS)
            return FAIL_IN_ROW(error, &t->sheet, t->header, "column %zu has no name", i + 1);
        if (content == HOLDS_NUMBERS && only_looks_like_times(t, i))
            columns_assign(t, i, ROLE_IGNORED);
        columns_assign(t, i, role_in_wide(name, content, solvers > 0));
        solvers += t->columns[i].role == ROLE_TIMES;
    }
    return require(t, ROLE_INSTANCE, error) &&
           (solvers > 0 ||
            FAIL_IN_ROW(error, &t->sheet, t->header, "no column below this header has times"));
}

/* A solver in a column of its own may have any name, so one loose match decides nothing. */
static bool has_row_for_each_run(const run_table *t)
{
    static const column_role roles[] = {ROLE_SOLVER, ROLE_SECONDS, ROLE_STATUS};
    unsigned signs = 0;
    for (const column_role *role = roles; role < roles + HDX_COUNT_OF(roles); role++) {
        name_match best = has_role(t, *role) ? MATCH_EXACT : MATCH_NONE;
        for (size_t i = 0; i < t->column_count; i++)
            if (t->columns[i].role == ROLE_UNDECIDED)
                best = HDX_MAX(best, match_role(t->columns[i].name, *role));
        signs += best;
    }
    return signs > MATCH_LOOSE;
}

bool columns_find(run_table *t, hdx_error *error)
{
    if (!columns_start(t, find_header(t), error))
        return false;
    const bool is_own = assign_own(t), is_long = has_row_for_each_run(t);
    for (column_role role = 0; !is_own && role < SINGLE_ROLES; role++)
        if ((is_long || role == ROLE_INSTANCE || role > ROLE_STATUS) &&
            !assign_by_name(t, role, error))
            return false;
    if (is_long ? !require(t, ROLE_SOLVER, error) || !require(t, ROLE_INSTANCE, error) ||
                      (!has_role(t, ROLE_CPU_SECONDS) && !require(t, ROLE_SECONDS, error))
                : !assign_wide(t, error))
        return false;
    t->decimal_mark = find_decimal_mark(t);
    return true;
}
