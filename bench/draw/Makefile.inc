libharness_a_SOURCES += bench/draw/text.c bench/draw/text.h
