libharness_a_SOURCES += bench/stats/describe.h
libharness_a_SOURCES += bench/stats/describe.h
libharness_a_SOURCES += bench/stats/paired.h
libharness_a_SOURCES += bench/stats/summary.h
