ACLOCAL_AMFLAGS = -I m4

# config.h may set the size of off_t, on which all files must agree.
AM_CPPFLAGS = -D_GNU_SOURCE -include $(builddir)/config.h -I$(srcdir)/src -I$(srcdir) \
	$(GSL_CFLAGS) $(JANSSON_CFLAGS) $(XXHASH_CFLAGS) $(YAML_CFLAGS)
LANGUAGE_CFLAGS = -std=c11 -fvisibility=hidden -ffp-contract=off
AM_CFLAGS = $(LANGUAGE_CFLAGS) $(WARNING_CFLAGS)

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = quickstart build-aux/lint build-aux/build-info build-aux/packages.sh
EXTRA_DIST += build-aux/layers docs examples
EXTRA_PROGRAMS =
PHONY_TARGETS =
check_PROGRAMS =
TESTS =
UNIT_TESTS =
SCRIPTED_BENCHMARKS =
COMPILED_BENCHMARKS =
holedox_SOURCES =

# Everything between the library and the command line; the program and the tests link it.
noinst_LIBRARIES = libharness.a
libharness_a_SOURCES =
nodist_libharness_a_SOURCES =
HARNESS_LIBS = libharness.a libcore.la $(HARNESS_DEPENDENCIES)

include src/Makefile.inc
include generators/Makefile.inc
include bench/Makefile.inc
include problems/Makefile.inc
include cli/Makefile.inc
include tests/Makefile.inc
include packaging/Makefile.inc
include results/Makefile.inc
include build-aux/quick_build.inc

.PHONY: $(PHONY_TARGETS)
