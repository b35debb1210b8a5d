# Puzzle families and the means to draw from them.
libharness_a_SOURCES += generators/generator.h
libharness_a_SOURCES += generators/random.c generators/random.h
libharness_a_SOURCES += generators/request.h
