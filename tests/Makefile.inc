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

EXTRA_DIST += tests/cli
include tests/fuzz/Makefile.inc
