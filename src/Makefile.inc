include_HEADERS = src/holedox.h

lib_LTLIBRARIES = libholedox.la
libholedox_la_SOURCES =
libholedox_la_LIBADD = libcore.la
libholedox_la_LDFLAGS = -version-info 2:0:2 -no-undefined

# The program and the tests link this convenience library: the shared one hides its internals.
noinst_LTLIBRARIES = libcore.la
libcore_la_LIBADD = $(JANSSON_LIBS) $(XXHASH_LIBS) -lm
# It keeps only the position-independent objects, so the others need not be compiled.
if SHARED
libcore_la_LIBTOOLFLAGS = --tag=disable-static
endif
libcore_la_SOURCES =

include src/bounds/Makefile.inc
include src/formats/Makefile.inc
include src/heuristics/Makefile.inc
include src/prove/Makefile.inc
include src/puzzle/Makefile.inc
include src/search/Makefile.inc
include src/solvers/Makefile.inc
include src/state/Makefile.inc
include src/support/Makefile.inc
include src/verify/Makefile.inc
