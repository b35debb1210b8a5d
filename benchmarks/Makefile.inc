EXTRA_DIST += benchmarks/lib.bash benchmarks/solvers
PHONY_TARGETS += benchmark-solvers benchmark-agreement

benchmark-solvers: holedox$(EXEEXT)
	$(srcdir)/benchmarks/solvers '$(abs_builddir)'

check_PROGRAMS += benchmarks/agreement
benchmarks_agreement_SOURCES = benchmarks/agreement.c
benchmark-agreement: benchmarks/agreement$(EXEEXT)
	benchmarks/agreement$(EXEEXT)
