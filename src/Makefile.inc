include_HEADERS = src/holedox.h

# The program and the tests link this convenience library: the shared one hides its internals.
noinst_LTLIBRARIES = libcore.la
libcore_la_LIBADD = $(JANSSON_LIBS) $(XXHASH_LIBS)
libcore_la_SOURCES = \
	src/bounds/arrival.c src/bounds/arrival.h \
	src/bounds/blocks.c src/bounds/blocks.h \
	src/bounds/detour.c src/bounds/detour.h \
	src/bounds/frozen.c src/bounds/frozen.h \
	src/bounds/gates.c \
	src/bounds/loops.c \
	src/bounds/profile.c src/bounds/profile.h \
	src/bounds/region.c src/bounds/region.h \
	src/bounds/sweep.h \
	src/bounds/sweep_build.c \
	src/bounds/sweep_query.c \
	src/bounds/tighten.c src/bounds/tighten.h \
	src/bounds/walk.c src/bounds/walk.h \
	src/formats/codec.h \
	src/formats/format.c src/formats/format.h \
	src/formats/grid.c \
	src/formats/jsonl.c \
	src/formats/poj.c \
	src/formats/puzzle_json.c src/formats/puzzle_json.h \
	src/formats/reader.c \
	src/formats/source.c src/formats/source.h \
	src/heuristics/distance.c \
	src/heuristics/estimator.c \
	src/heuristics/heuristic.c src/heuristics/heuristic.h \
	src/heuristics/heuristics.def \
	src/heuristics/manhattan.c \
	src/heuristics/plugin.c \
	src/heuristics/room.c \
	src/heuristics/zero.c \
	src/puzzle/board.c src/puzzle/board.h \
	src/puzzle/digest.c src/puzzle/digest.h \
	src/puzzle/puzzle.c src/puzzle/puzzle.h \
	src/puzzle/replay.c \
	src/search/best_first.c src/search/best_first.h \
	src/search/bit_flood.c src/search/bit_flood.h \
	src/search/key.h \
	src/search/open_list.c src/search/open_list.h \
	src/search/probe.c src/search/probe.h \
	src/search/run.c src/search/run.h \
	src/search/space.c src/search/space.h \
	src/search/store.c src/search/store.h \
	src/solvers/astar.c \
	src/solvers/bfs.c \
	src/solvers/catalog.h \
	src/solvers/idastar.c \
	src/solvers/registry.c src/solvers/registry.h \
	src/solvers/solver.c src/solvers/solver.h \
	src/solvers/solvers.def \
	src/support/array.c src/support/array.h \
	src/support/error.c src/support/error.h \
	src/support/number.c src/support/number.h \
	src/support/version.c

lib_LTLIBRARIES = libholedox.la
libholedox_la_SOURCES =
libholedox_la_LIBADD = libcore.la
libholedox_la_LDFLAGS = -version-info 0:0:0 -no-undefined
