EXTRA_DIST += results/baseline.ini results/baseline.jsonl
TESTS += tests/cli/gate.sh

PHONY_TARGETS += baseline
baseline: holedox$(EXEEXT)
	cd '$(srcdir)' && PATH='$(abs_builddir)':"$$PATH" holedox bench \
		--suite results/baseline.ini --output results/baseline.jsonl --overwrite
