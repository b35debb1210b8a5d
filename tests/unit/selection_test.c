#include "bench/stats/selection.h"
#include "tests/support/experiments.h"

enum {
    A,
    B,
    C,
};

static void a_selection_keeps_names_and_faults(void **state)
{
    (void)state;
    hdx_error error;
    made_experiment m;
    made_start(&m, 3, 10, 1, WHOLE_EXPERIMENT);
    for (size_t solver = 0; solver < 3; solver++)
        made_fill(&m, 0, 10, solver, RUN_SOLVED, 1000 * (solver + 1));
    REQUIRE(experiment_add_fault(&m.e, &(fault_record){5, C, FAULT_WRONG, "why", NULL}, &error));
    experiment part;
    selection wanted = {(const char *[]){"family=odd,other", "length=2-9"}, 2,
                        (const char *[]){"c", "a"}, 2};
    REQUIRE(experiment_select(&part, &m.e, &wanted, &error));
    REQUIRE(part.instance_count == 5 && part.solver_count == 2 && part.fault_count == 1);
    instance_name_buffer name;
    assert_string_equal(experiment_instance_name(&part, part.faults->instance, &name), "#6");
    assert_string_equal(part.solvers[part.faults->solver].name, "c");
    assert_int_equal(part.run_count, 10);
    experiment_free(&part);

    wanted.conditions[1] = "length=1";
    assert_false(experiment_select(&part, &m.e, &wanted, &error));
    assert_contains(error.message, "no puzzle meets every");
    experiment_free(&part);
    made_free(&m);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_selection_keeps_names_and_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
