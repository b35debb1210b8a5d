libharness_a_SOURCES += bench/report/plots/axis.c bench/report/plots/axis.h
libharness_a_SOURCES += bench/report/plots/folder.c bench/report/plots/folder.h
libharness_a_SOURCES += bench/report/plots/gnuplot.c bench/report/plots/gnuplot.h
libharness_a_SOURCES += bench/report/plots/plot.c bench/report/plots/plot.h
libharness_a_SOURCES += bench/report/plots/sample.c bench/report/plots/sample.h
libharness_a_SOURCES += bench/report/plots/plots.def
libharness_a_SOURCES += bench/report/plots/curves.c
libharness_a_SOURCES += bench/report/plots/family.c
libharness_a_SOURCES += bench/report/plots/growth.c
libharness_a_SOURCES += bench/report/plots/scatter.c
libharness_a_SOURCES += bench/report/plots/speedup.c

check_PROGRAMS += tests/unit/plots_test
TESTS += tests/unit/plots_test
tests_unit_plots_test_SOURCES = tests/unit/plots_test.c tests/support/experiments.c tests/support/experiments.h
