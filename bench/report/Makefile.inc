libharness_a_SOURCES += bench/report/units.h
libharness_a_SOURCES += bench/report/text.h
libharness_a_SOURCES += bench/report/json.h
libharness_a_SOURCES += bench/report/findings.h
libharness_a_SOURCES += bench/report/findings.c
libharness_a_SOURCES += bench/report/json.c
libharness_a_SOURCES += bench/report/notes.c
libharness_a_SOURCES += bench/report/text.c
libharness_a_SOURCES += bench/report/text_table.c
libharness_a_SOURCES += bench/report/text_table.h
libharness_a_SOURCES += bench/report/units.c
libharness_a_SOURCES += bench/report/verdict_words.c
libharness_a_SOURCES += bench/report/table.c bench/report/table.h
libharness_a_SOURCES += bench/report/exports/export.c bench/report/exports/export.h
libharness_a_SOURCES += bench/report/exports/exports.def
libharness_a_SOURCES += bench/report/exports/csv.c
libharness_a_SOURCES += bench/report/exports/gbench.c
libharness_a_SOURCES += bench/report/exports/hyperfine.c
libharness_a_SOURCES += bench/report/exports/latex.c
libharness_a_SOURCES += bench/report/exports/markdown.c
libharness_a_SOURCES += bench/report/changes.c
libharness_a_SOURCES += bench/report/changes.h
include bench/report/page/Makefile.inc
include bench/report/plots/Makefile.inc
