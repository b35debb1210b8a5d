libharness_a_SOURCES += bench/check/alternatives.c bench/check/alternatives.h
libharness_a_SOURCES += bench/check/case.c bench/check/case.h
libharness_a_SOURCES += bench/check/examiner.c bench/check/examiner.h
libharness_a_SOURCES += bench/check/exhaustive.c bench/check/exhaustive.h
libharness_a_SOURCES += bench/check/explain.c bench/check/explain.h
libharness_a_SOURCES += bench/check/explorer.c bench/check/explorer.h
libharness_a_SOURCES += bench/check/files.c bench/check/files.h
libharness_a_SOURCES += bench/check/flood.c bench/check/flood.h
libharness_a_SOURCES += bench/check/forgetful.c bench/check/forgetful.h
libharness_a_SOURCES += bench/check/inventor.c bench/check/inventor.h
libharness_a_SOURCES += bench/check/layouts.c
libharness_a_SOURCES += bench/check/plans.c bench/check/plans.h
libharness_a_SOURCES += bench/check/probe.c bench/check/probe.h
libharness_a_SOURCES += bench/check/range.c bench/check/range.h
libharness_a_SOURCES += bench/check/reductions.c bench/check/reductions.h
libharness_a_SOURCES += bench/check/oracle.c bench/check/oracle.h
libharness_a_SOURCES += bench/check/relations.c bench/check/relations.h
libharness_a_SOURCES += bench/check/save.c bench/check/save.h
libharness_a_SOURCES += bench/check/session.c bench/check/session.h
libharness_a_SOURCES += bench/check/shrink.c bench/check/shrink.h
libharness_a_SOURCES += bench/check/sketch.c bench/check/sketch.h
libharness_a_SOURCES += bench/check/traits.c bench/check/traits.h
libharness_a_SOURCES += bench/check/variants.c
libharness_a_SOURCES += bench/check/verdicts.c bench/check/verdicts.h

check_PROGRAMS += tests/unit/check_test
TESTS += tests/unit/check_test
tests_unit_check_test_SOURCES = tests/unit/check_test.c

TESTS += tests/cli/check.sh
TESTS += tests/cli/check_faults.sh
EXTRA_DIST += tests/faulty

EXTRA_DIST += benchmarks/check
PHONY_TARGETS += benchmark-check
benchmark-check: holedox$(EXEEXT)
	$(srcdir)/benchmarks/check '$(abs_builddir)'
