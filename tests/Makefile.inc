TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=TAP CC='$(CC)' CFLAGS='$(CFLAGS)' \
	SOURCE_DIR='$(abs_srcdir)' BUILD_DIR='$(abs_builddir)';

# What every unit test links. A test's source is its name with ".c".
check_LIBRARIES = libtesting.a
libtesting_a_SOURCES = tests/support/testing.c tests/support/testing.h
libtesting_a_SOURCES += tests/support/experiments.c tests/support/experiments.h
libtesting_a_SOURCES += tests/support/naive.c tests/support/naive.h
libtesting_a_SOURCES += tests/support/sample.c tests/support/sample.h
libtesting_a_SOURCES += tests/support/forgery.c tests/support/forgery.h
SIMULATED_SOLVERS = tests/support/simulated_solvers.c tests/support/simulated_solvers.h
tests_unit_ranking_test_SOURCES = tests/unit/ranking_test.c $(SIMULATED_SOLVERS)
SIMULATED_GATE = tests/support/simulated_gate.c tests/support/simulated_gate.h
tests_unit_sequential_test_SOURCES = tests/unit/sequential_test.c $(SIMULATED_GATE)
LDADD = libtesting.a $(HARNESS_LIBS) $(CMOCKA_LIBS)

UNIT_TESTS += tests/unit/answers_test
UNIT_TESTS += tests/unit/certificate_test
UNIT_TESTS += tests/unit/check_test
UNIT_TESTS += tests/unit/disturbance_test
UNIT_TESTS += tests/unit/escape_test
UNIT_TESTS += tests/unit/exports_test
UNIT_TESTS += tests/unit/formats_test
UNIT_TESTS += tests/unit/generator_test
UNIT_TESTS += tests/unit/layouts_test
UNIT_TESTS += tests/unit/long_snakes_test
UNIT_TESTS += tests/unit/maps_test
UNIT_TESTS += tests/unit/picture_test
UNIT_TESTS += tests/unit/plots_test
UNIT_TESTS += tests/unit/portfolio_test
UNIT_TESTS += tests/unit/ranking_test
UNIT_TESTS += tests/unit/results_test
UNIT_TESTS += tests/unit/schedule_test
UNIT_TESTS += tests/unit/search_parts_test
UNIT_TESTS += tests/unit/selection_test
UNIT_TESTS += tests/unit/sequential_test
UNIT_TESTS += tests/unit/solvers_test
UNIT_TESTS += tests/unit/space_test
UNIT_TESTS += tests/unit/statistics_test
UNIT_TESTS += tests/unit/storage_test
UNIT_TESTS += tests/unit/suite_test
UNIT_TESTS += tests/unit/summary_test
UNIT_TESTS += tests/unit/validator_test
check_PROGRAMS += $(UNIT_TESTS)
TESTS += $(UNIT_TESTS)

TESTS += tests/cli/audit.sh
TESTS += tests/cli/baseline.sh
TESTS += tests/cli/bench.sh
TESTS += tests/cli/bench_isolation.sh
TESTS += tests/cli/bench_measure.sh
TESTS += tests/cli/bench_resume.sh
TESTS += tests/cli/braces.sh
TESTS += tests/cli/browser.sh
TESTS += tests/cli/certificates.sh
TESTS += tests/cli/check.sh
TESTS += tests/cli/check_failures.sh
TESTS += tests/cli/check_faults.sh
TESTS += tests/cli/check_problems.sh
TESTS += tests/cli/compare.sh
TESTS += tests/cli/docs.sh
TESTS += tests/cli/evidence.sh
TESTS += tests/cli/extend.sh
TESTS += tests/cli/gate.sh
TESTS += tests/cli/gate_counts.sh
TESTS += tests/cli/gate_git.sh
TESTS += tests/cli/gate_instructions.sh
TESTS += tests/cli/gate_totals.sh
TESTS += tests/cli/gate_valgrind.sh
TESTS += tests/cli/gen.sh
TESTS += tests/cli/history.sh
TESTS += tests/cli/identity.sh
TESTS += tests/cli/import.sh
TESTS += tests/cli/outputs.sh
TESTS += tests/cli/packaging.sh
TESTS += tests/cli/page.sh
TESTS += tests/cli/portfolio.sh
TESTS += tests/cli/problem_file.sh
TESTS += tests/cli/problems.sh
TESTS += tests/cli/ranking.sh
TESTS += tests/cli/released.sh
TESTS += tests/cli/report.sh
TESTS += tests/cli/results.sh
TESTS += tests/cli/sat.sh
TESTS += tests/cli/saving.sh
TESTS += tests/cli/seeds.sh
TESTS += tests/cli/shards.sh
TESTS += tests/cli/show.sh
TESTS += tests/cli/slurm.sh
TESTS += tests/cli/solve.sh
TESTS += tests/cli/suites.sh
TESTS += tests/cli/summaries.sh
TESTS += tests/cli/tune.sh
TESTS += tests/cli/tune_saving.sh
TESTS += tests/cli/users_text.sh
TESTS += tests/cli/variants.sh

# Not the whole of tests/, which would bring the logs of earlier tests along.
EXTRA_DIST += $(filter %.sh,$(TESTS))
EXTRA_DIST += tests/cli/bench_lib.bash
EXTRA_DIST += tests/cli/check_lib.bash
EXTRA_DIST += tests/cli/import_lib.bash
EXTRA_DIST += tests/cli/gate_lib.bash
EXTRA_DIST += tests/cli/lib.bash
EXTRA_DIST += tests/cli/page_lib.bash
EXTRA_DIST += tests/cli/report_lib.bash
EXTRA_DIST += tests/cli/tune_lib.bash
EXTRA_DIST += tests/data tests/faulty tests/plugins
EXTRA_DIST += tests/support/browser.py tests/support/browser_problems.py tests/support/page_checks.py
EXTRA_DIST += tests/support/chromium.py
EXTRA_DIST += tests/support/labels.py
EXTRA_DIST += tests/support/on_terminal.py
EXTRA_DIST += tests/support/open_page.py
EXTRA_DIST += tests/support/statistics_reference.py

PHONY_TARGETS += check-slurm
check-slurm: holedox$(EXEEXT)
	HOLEDOX_SLURM_TESTS=1 $(MAKE) $(AM_MAKEFLAGS) check TESTS=tests/cli/slurm.sh

include tests/fuzz/Makefile.inc
include tests/perf/Makefile.inc
