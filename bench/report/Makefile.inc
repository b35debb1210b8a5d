libharness_a_SOURCES += bench/report/units.h
libharness_a_SOURCES += bench/report/text.h
libharness_a_SOURCES += bench/report/json.h
libharness_a_SOURCES += bench/report/findings.h
