TEST_EXTENSIONS = .sh
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
SH_LOG_DRIVER = $(LOG_DRIVER)
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export CMOCKA_MESSAGE_OUTPUT=TAP CC='$(CC)' CFLAGS='$(CFLAGS)' \
	SOURCE_DIR='$(abs_srcdir)' BUILD_DIR='$(abs_builddir)';

# What every unit test links, unless it says otherwise.
check_LIBRARIES = libtesting.a
libtesting_a_SOURCES = tests/support/testing.c tests/support/testing.h
LDADD = libtesting.a $(HARNESS_LIBS) $(CMOCKA_LIBS)

# Not the whole folder, which would bring the logs of earlier tests along.
EXTRA_DIST += $(filter %.sh,$(TESTS))
EXTRA_DIST += tests/cli/bench_lib.bash
EXTRA_DIST += tests/cli/check_lib.bash
EXTRA_DIST += tests/cli/lib.bash
EXTRA_DIST += tests/cli/report_lib.bash
include tests/fuzz/Makefile.inc

libtesting_a_SOURCES += tests/support/naive.c tests/support/naive.h
libtesting_a_SOURCES += tests/support/sample.c tests/support/sample.h

LIBRARY_TESTS = tests/unit/formats_test tests/unit/search_parts_test tests/unit/solvers_test
check_PROGRAMS += $(LIBRARY_TESTS)
TESTS += $(LIBRARY_TESTS) tests/cli/solve.sh
tests_unit_formats_test_SOURCES = tests/unit/formats_test.c
tests_unit_search_parts_test_SOURCES = tests/unit/search_parts_test.c
tests_unit_solvers_test_SOURCES = tests/unit/solvers_test.c
