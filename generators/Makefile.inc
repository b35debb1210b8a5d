# Puzzle families and the means to draw from them.
libharness_a_SOURCES += generators/bounds.c generators/bounds.h
libharness_a_SOURCES += generators/digest_set.c generators/digest_set.h
libharness_a_SOURCES += generators/draft.c generators/draft.h
libharness_a_SOURCES += generators/families/chamber.c
libharness_a_SOURCES += generators/families/coil.c
libharness_a_SOURCES += generators/families/maze.c
libharness_a_SOURCES += generators/families/rooms.c
libharness_a_SOURCES += generators/families/scatter.c
libharness_a_SOURCES += generators/family.c generators/family.h
libharness_a_SOURCES += generators/filter.c generators/filter.h
libharness_a_SOURCES += generators/generator.c generators/generator.h
libharness_a_SOURCES += generators/hard.c generators/hard.h
libharness_a_SOURCES += generators/lattice.c generators/lattice.h
libharness_a_SOURCES += generators/lines.c generators/lines.h
libharness_a_SOURCES += generators/maps/map.c generators/maps/map.h
libharness_a_SOURCES += generators/maps/scenario.c generators/maps/scenario.h
libharness_a_SOURCES += generators/mutate.c generators/mutate.h
libharness_a_SOURCES += generators/origin.c generators/origin.h
libharness_a_SOURCES += generators/random.c generators/random.h
libharness_a_SOURCES += generators/range.c generators/range.h
libharness_a_SOURCES += generators/request.c generators/request.h
libharness_a_SOURCES += generators/settings.c
libharness_a_SOURCES += generators/snake.c generators/snake.h
libharness_a_SOURCES += generators/source.c generators/source.h
libharness_a_SOURCES += generators/families/families.def

check_PROGRAMS += tests/unit/generator_test
TESTS += tests/unit/generator_test
tests_unit_generator_test_SOURCES = tests/unit/generator_test.c
check_PROGRAMS += tests/unit/maps_test
TESTS += tests/unit/maps_test
tests_unit_maps_test_SOURCES = tests/unit/maps_test.c
TESTS += tests/cli/gen.sh

EXTRA_DIST += benchmarks/generator
PHONY_TARGETS += benchmark-generator
benchmark-generator: holedox$(EXEEXT)
	$(srcdir)/benchmarks/generator '$(abs_builddir)'
