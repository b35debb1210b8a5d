include_HEADERS = src/holedox.h

# The program and the tests link this convenience library: the shared one hides its internals.
noinst_LTLIBRARIES = libcore.la
libcore_la_LIBADD = $(JANSSON_LIBS) $(XXHASH_LIBS)
libcore_la_SOURCES = \
	src/puzzle/board.c src/puzzle/board.h \
	src/puzzle/digest.c src/puzzle/digest.h \
	src/puzzle/puzzle.c src/puzzle/puzzle.h \
	src/puzzle/replay.c \
	src/support/array.c src/support/array.h \
	src/support/error.c src/support/error.h \
	src/support/number.c src/support/number.h \
	src/support/version.c

lib_LTLIBRARIES = libholedox.la
libholedox_la_SOURCES =
libholedox_la_LIBADD = libcore.la
libholedox_la_LDFLAGS = -version-info 0:0:0 -no-undefined
