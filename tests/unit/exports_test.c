/* Any label comes out as itself through every export, and leaves the export's structure whole. */
#include <gsl/gsl_rng.h>
#include <jansson.h>

#include "bench/report/exports/export.h"
#include "bench/support/escape.h"
#include "support/array.h"
#include "tests/support/experiments.h"

enum {
    LABELS = 150,
    PUZZLES = 8,
    MOST_PIECES = 6,
};

static char *exported(const exporter *format, const char *label)
{
    static made_experiment m;
    made_start(&m, 2, PUZZLES, 1, WHOLE_EXPERIMENT);
    free((void *)m.e.solvers[1].name);
    m.e.solvers[1].name = strdup(label);
    made_fill(&m, 0, PUZZLES, 0, RUN_SOLVED, 1000);
    made_fill(&m, 0, PUZZLES, 1, RUN_SOLVED, 100);
    char *text = NULL;
    size_t size;
    hdx_error error;
    summary s;
    FILE *out = open_memstream(&text, &size);
    REQUIRE(out && summary_compute(&s, &m.e, 0, &error) && format->write(out, &s, &error));
    REQUIRE(fclose(out) == 0);
    summary_free(&s);
    made_free(&m);
    return text;
}

static void check_json(const char *text, const char *list, const char *member, const char *label)
{
    json_t *root = json_loads(text, 0, NULL);
    const json_t *items = json_object_get(root, list);
    const char *found = json_string_value(
        json_object_get(json_array_get(items, json_array_size(items) - 1), member));
    REQUIRE(found && strncmp(found, label, strlen(label)) == 0);
    assert_true(found[strlen(label)] == '\0' || strcmp(found + strlen(label), "/#8") == 0);
    json_decref(root);
}

/* Reads as RFC 4180 does, and holds the first field of the last record to the label. */
static void check_csv(const char *text, const char *label)
{
    char first[256] = "";
    size_t length = 0, field = 0, fields = 0, records = 0;
    for (bool quoted = false; *text; text++) {
        if (*text == '"' && !(quoted && text[1] == '"' && text++)) {
            quoted = !quoted;
        } else if (*text == '\n' && !quoted) {
            fields = records++ == 0 ? field : fields;
            assert_int_equal(field, fields);
            first[length] = '\0';
            length = field = 0;
        } else if (*text == ',' && !quoted) {
            field++;
        } else if (field == 0) {
            first[length++] = *text;
        }
    }
    assert_int_equal(records, 1 + 2 * PUZZLES);
    /* An apostrophe keeps a spreadsheet from running it. */
    assert_string_equal(first + (first[0] == '\'' && strlen(first) > strlen(label)), label);
}

/* Of the marks that are not behind a backslash. */
static size_t count_marks(const char *text, char mark)
{
    size_t count = 0;
    for (; *text; text++) {
        count += *text == mark;
        text += *text == '\\' && text[1];
    }
    return count;
}

/* escape_test holds the escapers to their languages. */
static void check_markup(const exporter *format, const char *text, const char *label,
                         text_escaper *escape, const char *marks)
{
    char *escaped = escaped_copy(escape, label), *plain = exported(format, "plain");
    REQUIRE(escaped);
    assert_contains(text, escaped);
    for (; *marks; marks++)
        assert_int_equal(count_marks(text, *marks), count_marks(plain, *marks));
    free(escaped);
    free(plain);
}

static void check_export(const exporter *format, const char *label)
{
    char *text = exported(format, label);
    if (format == &json_export)
        check_json(text, "solvers", "name", label);
    else if (format == &hyperfine_export)
        check_json(text, "results", "command", label);
    else if (format == &gbench_export)
        check_json(text, "benchmarks", "name", label);
    else if (format == &csv_export)
        check_csv(text, label);
    else if (format == &markdown_export || format == &paper_markdown_export)
        check_markup(format, text, label, escape_markdown, "|\n*`");
    else if (format == &latex_export || format == &paper_latex_export)
        check_markup(format, text, label, escape_latex, "&\n%$#");
    else if (format == &text_export)
        check_markup(format, text, label, escape_terminal, "\t\r");
    else
        fail_msg("nothing here reads the format %s", format->name);
    free(text);
}

static void any_label_comes_out_as_itself(void **state)
{
    (void)state;
    static const char *const pieces[] = {
        "x",      "'",      "''",  "\"", ",",  "|",  "\\", "&",  "%",   "%s",   "$",   "#",    "_",
        "*",      "`",      "<b>", "{",  "}",  "[",  "]",  "~",  "^",   "-",    "--",  "=",    "+",
        "\u00e9", "\u86c7", "@",   "\n", "\t", "\r", "/",  "1.", "x y", "x us", "nan", "&lt;",
    };
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t i = 0; i < LABELS; i++) {
        char label[64], *end = label;
        for (size_t k = 0; k <= i % MOST_PIECES; k++)
            end = stpcpy(end, pieces[gsl_rng_uniform_int(random, HDX_COUNT_OF(pieces))]);
        for (size_t k = 0; exporter_at(k); k++)
            check_export(exporter_at(k), label);
    }
    gsl_rng_free(random);
}

static void a_paper_table_has_one_unit_and_the_best_in_bold(void **state)
{
    (void)state;
    char *text = exported(&paper_latex_export, "b");
    assert_contains(text, "Solver & Place & Puzzles & Finished & PAR2 (ns) \\\\\n\\midrule\n"
                          "b & 1 & 8 & \\textbf{8} & \\textbf{100} \\\\\n"
                          "a & 2 & 8 & \\textbf{8} & 1000 \\\\\n\\bottomrule");
    free(text);
    text = exported(&paper_markdown_export, "b");
    assert_contains(text, "| PAR2 (ns) by family | Puzzles | b | a |\n|:--|--:|--:|--:|\n"
                          "| even | 4 | **100** | 1000 |\n");
    free(text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_label_comes_out_as_itself),
        cmocka_unit_test(a_paper_table_has_one_unit_and_the_best_in_bold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
