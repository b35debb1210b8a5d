libharness_a_SOURCES += bench/portfolio/cost_table.c bench/portfolio/cost_table.h
libharness_a_SOURCES += bench/portfolio/feature_table.c bench/portfolio/feature_table.h
libharness_a_SOURCES += bench/portfolio/portfolio.c bench/portfolio/portfolio.h
libharness_a_SOURCES += bench/portfolio/selector.c bench/portfolio/selector.h
libharness_a_SOURCES += bench/portfolio/solver_schedule.c bench/portfolio/solver_schedule.h
