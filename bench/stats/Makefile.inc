libharness_a_SOURCES += bench/stats/comparison.c
libharness_a_SOURCES += bench/stats/comparison.h
libharness_a_SOURCES += bench/stats/describe.c
libharness_a_SOURCES += bench/stats/describe.h
libharness_a_SOURCES += bench/stats/measurement.c
libharness_a_SOURCES += bench/stats/measurement.h
libharness_a_SOURCES += bench/stats/paired.c
libharness_a_SOURCES += bench/stats/paired.h
libharness_a_SOURCES += bench/stats/summary.c
libharness_a_SOURCES += bench/stats/summary.h
libharness_a_SOURCES += bench/stats/verdict.c
libharness_a_SOURCES += bench/stats/gate.c
libharness_a_SOURCES += bench/stats/gate.h

check_PROGRAMS += tests/unit/summary_test
TESTS += tests/unit/summary_test
tests_unit_summary_test_SOURCES = tests/unit/summary_test.c tests/support/experiments.c tests/support/experiments.h

check_PROGRAMS += tests/unit/statistics_test
TESTS += tests/unit/statistics_test
tests_unit_statistics_test_SOURCES = tests/unit/statistics_test.c tests/support/experiments.c tests/support/experiments.h
EXTRA_DIST += tests/support/statistics_reference.py

EXTRA_DIST += benchmarks/verdicts benchmarks/slowed.c
PHONY_TARGETS += benchmark-verdicts
benchmark-verdicts: holedox$(EXEEXT)
	CC='$(CC)' $(srcdir)/benchmarks/verdicts '$(abs_builddir)'

TESTS += tests/cli/compare.sh
