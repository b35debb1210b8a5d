nodist_libharness_a_SOURCES += gate_assets.c
CLEANFILES += gate_assets.c
EXTRA_DIST += bench/gate/repository.sh

gate_assets.c: build-aux/embed-text bench/gate/repository.sh
	$(AM_V_GEN)$(SHELL) $(srcdir)/build-aux/embed-text $(srcdir)/bench/gate/repository.sh >$@.tmp
	$(AM_V_at)mv $@.tmp $@

libharness_a_SOURCES += bench/gate/answers.c
libharness_a_SOURCES += bench/gate/blocks.c
libharness_a_SOURCES += bench/gate/built.c
libharness_a_SOURCES += bench/gate/counters.c bench/gate/counters.h
libharness_a_SOURCES += bench/gate/counting.c
libharness_a_SOURCES += bench/gate/excess.c
libharness_a_SOURCES += bench/gate/first_pass.c
libharness_a_SOURCES += bench/gate/gate.c bench/gate/gate.h
libharness_a_SOURCES += bench/gate/json.c
libharness_a_SOURCES += bench/gate/pair.c bench/gate/pair.h
libharness_a_SOURCES += bench/gate/print.c bench/gate/print.h
libharness_a_SOURCES += bench/gate/puzzles.c
libharness_a_SOURCES += bench/gate/records.c
libharness_a_SOURCES += bench/gate/repository.c bench/gate/repository.h
libharness_a_SOURCES += bench/gate/run.c bench/gate/run.h
libharness_a_SOURCES += bench/gate/sequential.c bench/gate/sequential.h
libharness_a_SOURCES += bench/gate/side.c bench/gate/side.h
libharness_a_SOURCES += bench/gate/slowest.c
libharness_a_SOURCES += bench/gate/steps.h
libharness_a_SOURCES += bench/gate/timing.c
libharness_a_SOURCES += bench/gate/totals.c bench/gate/totals.h
libharness_a_SOURCES += bench/gate/valgrind.c
libharness_a_SOURCES += bench/gate/words.c bench/gate/words.h
libharness_a_SOURCES += bench/gate/workload.c bench/gate/workload.h
