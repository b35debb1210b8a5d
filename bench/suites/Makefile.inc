libharness_a_SOURCES += bench/suites/puzzle_list.h
libharness_a_SOURCES += bench/suites/suite.h
