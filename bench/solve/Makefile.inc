libharness_a_SOURCES += bench/solve/narrator.c bench/solve/narrator.h
libharness_a_SOURCES += bench/solve/pool.c bench/solve/pool.h
