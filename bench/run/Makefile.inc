libharness_a_SOURCES += bench/run/contestant.h
libharness_a_SOURCES += bench/run/runner.h
libharness_a_SOURCES += bench/run/interrupt.h
