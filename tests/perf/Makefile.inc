# "make benchmark-NAME" runs tests/perf/NAME, a script that takes the build folder.
SCRIPTED_BENCHMARKS += certificates
SCRIPTED_BENCHMARKS += check
SCRIPTED_BENCHMARKS += classics
SCRIPTED_BENCHMARKS += commands
SCRIPTED_BENCHMARKS += conclusions
SCRIPTED_BENCHMARKS += disturbance
SCRIPTED_BENCHMARKS += gate
SCRIPTED_BENCHMARKS += history
SCRIPTED_BENCHMARKS += generator
SCRIPTED_BENCHMARKS += harness
SCRIPTED_BENCHMARKS += luck
SCRIPTED_BENCHMARKS += page
SCRIPTED_BENCHMARKS += portfolio
SCRIPTED_BENCHMARKS += reach
SCRIPTED_BENCHMARKS += report
SCRIPTED_BENCHMARKS += scale
SCRIPTED_BENCHMARKS += solvers
SCRIPTED_BENCHMARKS += stops
SCRIPTED_BENCHMARKS += tune
SCRIPTED_BENCHMARKS += variants
SCRIPTED_BENCHMARKS += verdicts
$(SCRIPTED_BENCHMARKS:%=benchmark-%): benchmark-%: holedox$(EXEEXT)
	CC='$(CC)' '$(srcdir)/tests/perf/$*' '$(abs_builddir)'

# Or a program, from tests/perf/NAME.c.
COMPILED_BENCHMARKS += tests/perf/agreement
COMPILED_BENCHMARKS += tests/perf/separations
tests_perf_separations_SOURCES = tests/perf/separations.c $(SIMULATED_SOLVERS)
COMPILED_BENCHMARKS += tests/perf/soundness
check_PROGRAMS += $(COMPILED_BENCHMARKS)
$(COMPILED_BENCHMARKS:tests/perf/%=benchmark-%): benchmark-%: tests/perf/%$(EXEEXT)
	$<

# What the scripts run or compile.
check_PROGRAMS += tests/perf/gate_simulation tests/perf/resample
tests_perf_gate_simulation_SOURCES = tests/perf/gate_simulation.c $(SIMULATED_GATE)
benchmark-gate: tests/perf/gate_simulation$(EXEEXT)
benchmark-conclusions: tests/perf/resample$(EXEEXT)
check_PROGRAMS += tests/perf/nodes tests/perf/noisy
tests_perf_noisy_LDADD = -lm
benchmark-tune: tests/perf/nodes$(EXEEXT) tests/perf/noisy$(EXEEXT)
EXTRA_DIST += tests/perf/lib.bash tests/perf/padded.c tests/perf/slowed.c tests/perf/spinner.c

EXTRA_DIST += $(SCRIPTED_BENCHMARKS:%=tests/perf/%)
PHONY_TARGETS += $(SCRIPTED_BENCHMARKS:%=benchmark-%) $(COMPILED_BENCHMARKS:tests/perf/%=benchmark-%)
