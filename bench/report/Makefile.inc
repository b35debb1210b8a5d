libharness_a_SOURCES += bench/report/brief.c bench/report/brief.h
libharness_a_SOURCES += bench/report/change_words.c
libharness_a_SOURCES += bench/report/changes.c bench/report/changes.h
libharness_a_SOURCES += bench/report/findings.c bench/report/findings.h
libharness_a_SOURCES += bench/report/json.c bench/report/json.h bench/report/json_values.h
libharness_a_SOURCES += bench/report/notes.c
libharness_a_SOURCES += bench/report/overview.c bench/report/overview.h
libharness_a_SOURCES += bench/report/portfolio_json.c
libharness_a_SOURCES += bench/report/portfolio_view.c bench/report/portfolio_view.h
libharness_a_SOURCES += bench/report/rank_tables.c bench/report/rank_tables.h
libharness_a_SOURCES += bench/report/ranking_words.c
libharness_a_SOURCES += bench/report/table.c bench/report/table.h
libharness_a_SOURCES += bench/report/details.c bench/report/details.h
libharness_a_SOURCES += bench/report/units.c bench/report/units.h
libharness_a_SOURCES += bench/report/verdict_words.c

include bench/report/exports/Makefile.inc
include bench/report/page/Makefile.inc
include bench/report/plots/Makefile.inc
