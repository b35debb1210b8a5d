libharness_a_SOURCES += bench/gen/program_cost.c bench/gen/program_cost.h
