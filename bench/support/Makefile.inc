libharness_a_SOURCES += bench/support/escape.c bench/support/escape.h
