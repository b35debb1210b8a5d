libharness_a_SOURCES += bench/run/answers.c bench/run/answers.h
libharness_a_SOURCES += bench/run/clock.h
libharness_a_SOURCES += bench/run/command.c bench/run/command.h
libharness_a_SOURCES += bench/run/contestant.c bench/run/contestant.h
libharness_a_SOURCES += bench/run/crew.c bench/run/crew.h
libharness_a_SOURCES += bench/run/driver.c bench/run/driver.h
libharness_a_SOURCES += bench/run/exchange.c bench/run/exchange.h
libharness_a_SOURCES += bench/run/interrupt.c bench/run/interrupt.h
libharness_a_SOURCES += bench/run/keeper.c bench/run/keeper.h
libharness_a_SOURCES += bench/run/lane.c bench/run/lane.h
libharness_a_SOURCES += bench/run/lane_check.c
libharness_a_SOURCES += bench/run/lane_record.c
libharness_a_SOURCES += bench/run/process.c bench/run/process.h
libharness_a_SOURCES += bench/run/program.c bench/run/program.h
libharness_a_SOURCES += bench/run/progress.c bench/run/progress.h
libharness_a_SOURCES += bench/run/referee.c bench/run/referee.h
libharness_a_SOURCES += bench/run/reproduce.c bench/run/reproduce.h
libharness_a_SOURCES += bench/run/runner.c bench/run/runner.h
libharness_a_SOURCES += bench/run/schedule.c bench/run/schedule.h
libharness_a_SOURCES += bench/run/shards.c bench/run/shards.h
libharness_a_SOURCES += bench/run/slurm.c bench/run/slurm.h
libharness_a_SOURCES += bench/run/worker.c bench/run/worker.h
libharness_a_SOURCES += bench/run/worker_loop.c bench/run/worker_loop.h

check_PROGRAMS += tests/unit/answers_test
TESTS += tests/unit/answers_test
tests_unit_answers_test_SOURCES = tests/unit/answers_test.c
check_PROGRAMS += tests/unit/referee_test
TESTS += tests/unit/referee_test
tests_unit_referee_test_SOURCES = tests/unit/referee_test.c
check_PROGRAMS += tests/unit/schedule_test
TESTS += tests/unit/schedule_test
tests_unit_schedule_test_SOURCES = tests/unit/schedule_test.c

TESTS += tests/cli/bench.sh
TESTS += tests/cli/bench_isolation.sh
TESTS += tests/cli/bench_resume.sh
TESTS += tests/cli/shards.sh
TESTS += tests/cli/slurm.sh
EXTRA_DIST += tests/plugins/unruly.c

EXTRA_DIST += benchmarks/harness
PHONY_TARGETS += benchmark-harness check-slurm
benchmark-harness: holedox$(EXEEXT)
	$(srcdir)/benchmarks/harness '$(abs_builddir)'
check-slurm: holedox$(EXEEXT)
	HOLEDOX_SLOW_TESTS=1 $(MAKE) $(AM_MAKEFLAGS) check TESTS=tests/cli/slurm.sh
