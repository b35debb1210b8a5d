/* The figures in plots' data, from experiments whose figures are chosen. */
#include <math.h>

#include "bench/report/plots/axis.h"
#include "bench/report/plots/plot.h"
#include "tests/support/experiments.h"

#define MS UINT64_C(1000000)

typedef struct {
    made_experiment made;
    summary summary;
    instance_columns columns;
    plot_set set;
} fixture;

static void make(fixture *f)
{
    hdx_error error;
    f->set = (plot_set){.target = PLOTS_FOR_SVG, .columns = &f->columns};
    f->columns = (instance_columns){0};
    REQUIRE(summary_compute(&f->summary, &f->made.e, 0, &error));
    REQUIRE(instance_columns_fill(&f->columns, &f->summary.measured, &error));
    REQUIRE(make_plots(&f->set, &f->summary, &error));
}

static void finish(fixture *f)
{
    plot_set_free(&f->set);
    instance_columns_free(&f->columns);
    summary_free(&f->summary);
    made_free(&f->made);
}

static const plot *find(const fixture *f, const char *name)
{
    for (size_t i = 0; i < f->set.count; i++)
        if (strcmp(f->set.items[i]->name, name) == 0)
            return f->set.items[i];
    return NULL;
}

static const char *data_of(const fixture *f, const char *name)
{
    const plot *p = find(f, name);
    REQUIRE(p);
    /* Without the comments that end its rows. */
    char *to = p->data.text;
    for (const char *from = to; *from; from++) {
        if (strncmp(from, " # ", 3) == 0)
            from = strchr(from, '\n');
        *to++ = *from;
    }
    *to = '\0';
    return p->data.text;
}

static void plots_hold_the_times_and_never_a_timeout(void **state)
{
    (void)state;
    fixture f;
    made_start(&f.made, 2, 4, 1, WHOLE_EXPERIMENT);
    const uint64_t times[4][2] = {{8 * MS, 2 * MS}, {4 * MS, 16 * MS}, {6 * MS, 0}, {0, 0}};
    for (size_t puzzle = 0; puzzle < 4; puzzle++)
        for (size_t solver = 0; solver < 2; solver++)
            made_add(&f.made, puzzle, solver, times[puzzle][solver] ? RUN_SOLVED : RUN_TIMEOUT,
                     times[puzzle][solver] ? times[puzzle][solver] : 1000 * MS);
    make(&f);
    assert_contains(data_of(&f, "cactus"), "# solver 1\n1 0.004\n2 0.006\n3 0.008\n\n");
    assert_contains(data_of(&f, "cactus"), "# solver 2\n1 0.002\n2 0.016\n\n");
    assert_contains(data_of(&f, "profile"), "# solver 1\n2 1\n3 4\n3 5\n\n");
    assert_contains(data_of(&f, "profile"), "# solver 2\n1 1\n2 4\n2 5\n\n");
    assert_contains(find(&f, "profile")->script.text, "total = 4.0\n");
    assert_contains(data_of(&f, "speedup"), "\n1 -0.19 ");
    assert_contains(data_of(&f, "speedup"), "\n0.66667 0.19 ");
    assert_contains(data_of(&f, "scatter-time-2"), "\n0 0.008 0.002\n1 0.004 0.016\n\n");
    assert_contains(data_of(&f, "scatter-time-2"), "\n2 0.006 Inf\n3 Inf Inf\n");
    assert_contains(data_of(&f, "scatter-nodes-2"), "\n2 6000000 Inf\n");
    assert_contains(data_of(&f, "family"), "\n0 0.007 Inf\n1 Inf Inf\n");
    finish(&f);
}

static void no_plot_has_empty_axes(void **state)
{
    (void)state;
    fixture f;
    made_start(&f.made, 3, 4, 1, WHOLE_EXPERIMENT);
    for (size_t solver = 0; solver < 3; solver++)
        made_fill(&f.made, 0, 4, solver, RUN_TIMEOUT, 1000 * MS);
    make(&f);
    assert_int_equal(f.set.count, 0);
    finish(&f);

    made_start(&f.made, 1, 1, 1, WHOLE_EXPERIMENT);
    made_add(&f.made, 0, 0, RUN_SOLVED, MS);
    make(&f);
    assert_int_equal(f.set.count, 1);
    assert_non_null(find(&f, "cactus"));
    finish(&f);
}

static void a_run_not_yet_made_is_no_failure(void **state)
{
    (void)state;
    fixture f;
    made_start(&f.made, 2, 4, 1, WHOLE_EXPERIMENT);
    made_fill(&f.made, 0, 4, 0, RUN_SOLVED, MS);
    made_fill(&f.made, 0, 2, 1, RUN_SOLVED, 2 * MS);
    make(&f);
    assert_contains(find(&f, "profile")->script.text, "total = 2.0\n");
    assert_int_equal(find(&f, "scatter-time-2")->points, 2);
    finish(&f);
}

static void thinning_keeps_both_sides_of_a_jump(void **state)
{
    (void)state;
    fixture f;
    made_start(&f.made, 1, 1000, 1, WHOLE_EXPERIMENT);
    made_fill(&f.made, 0, 998, 0, RUN_SOLVED, MS);
    made_add(&f.made, 998, 0, RUN_SOLVED, 500 * MS);
    made_add(&f.made, 999, 0, RUN_SOLVED, 1000 * MS);
    make(&f);
    assert_contains(data_of(&f, "cactus"), "\n998 0.001\n999 0.5\n1000 1\n");
    assert_true(find(&f, "cactus")->drawn < 300);
    finish(&f);
}

static void a_size_is_read_in_any_unit(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        plot_size size;
    } good[] = {{"640x480", {640, 480}}, {"500", {500, 0}},        {"3.5x2.5in", {336, 240}},
                {"8.5cm", {321, 0}},     {"5in,80mm", {480, 302}}, {"252pt x 300px", {336, 300}}};
    static const char *const bad[] = {"",    "x",   "640x", "5x3", "0x400",
                                      "nan", "1e3", "-640", "9em", "9000"};
    hdx_error error;
    plot_size size;
    for (size_t i = 0; i < sizeof good / sizeof *good; i++) {
        REQUIRE(plot_size_parse(good[i].text, &size, &error));
        assert_memory_equal(&size, &good[i].size, sizeof size);
    }
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_false(plot_size_parse(bad[i], &size, &error));
}

static void an_axis_has_round_ends_and_borders_beyond_them(void **state)
{
    (void)state;
    log_axis axis = {.unit = UNIT_COUNT};
    const double values[] = {3, 100, NAN, 0, INFINITY};
    for (size_t i = 0; i < 5; i++)
        axis_include(&axis, values[i]);
    axis_settle(&axis);
    assert_close(axis.low, 2);
    assert_close(axis.high, 100);
    assert_true(axis_share(&axis, 0) == 0 && axis_share(&axis, 2) > 0.05);
    assert_true(axis_share(&axis, INFINITY) == 1 && axis_share(&axis, 100) < 0.95);

    log_axis point = {.unit = UNIT_SECONDS};
    axis_include(&point, 0.001);
    axis_settle(&point);
    assert_close(point.start, 0.001);
    assert_close(point.end, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plots_hold_the_times_and_never_a_timeout),
        cmocka_unit_test(no_plot_has_empty_axes),
        cmocka_unit_test(a_run_not_yet_made_is_no_failure),
        cmocka_unit_test(thinning_keeps_both_sides_of_a_jump),
        cmocka_unit_test(a_size_is_read_in_any_unit),
        cmocka_unit_test(an_axis_has_round_ends_and_borders_beyond_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
