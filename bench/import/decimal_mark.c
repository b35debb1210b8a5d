#include "bench/import/decimal_mark.h"

#include <string.h>

#include "bench/import/cells.h"

typedef struct {
    size_t points, commas; /* numbers that can be read only with that mark */
    bool has_point;
} marks_seen;

static void look_at(marks_seen *seen, const run_table *t, size_t column)
{
    for (size_t row = t->header + 1; row < t->sheet.row_count; row++) {
        const char *cell = sheet_cell(&t->sheet, row, column), shown = decimal_mark_shown(cell);
        double number;
        seen->has_point = seen->has_point || (strchr(cell, '.') && cell_number(cell, '.', &number));
        seen->points += shown == '.';
        seen->commas += shown == ',';
    }
}

/* The times come first, since another column may hold lists such as "1,2" or versions such as
 * "1.0". */
char find_decimal_mark(const run_table *t)
{
    marks_seen times = {0}, others = {0};
    for (size_t i = 0; i < t->column_count; i++) {
        const column_role role = t->columns[i].role;
        const bool is_time = role == ROLE_SECONDS || role == ROLE_CPU_SECONDS || role == ROLE_TIMES;
        if (role != ROLE_SOLVER && role != ROLE_INSTANCE)
            look_at(is_time ? &times : &others, t, i);
    }
    if (times.points + times.commas > 0)
        return times.commas > times.points ? ',' : '.';
    if (t->sheet.separator != ',' && others.commas > others.points)
        return ',';
    /* Spreadsheets separate by semicolons where the comma is the decimal mark. */
    return t->sheet.separator == ';' && !times.has_point ? ',' : 0;
}
