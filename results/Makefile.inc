EXTRA_DIST += results/baseline.ini results/baseline.jsonl

# Without the paths of the code, which are one machine's.
PHONY_TARGETS += baseline
baseline: holedox$(EXEEXT)
	cd '$(srcdir)' && PATH='$(abs_builddir)':"$$PATH" holedox bench \
		--suite results/baseline.ini --output results/baseline.jsonl --overwrite
	sed -i 's/,"code":\[[^]]*\]//' '$(srcdir)/results/baseline.jsonl'

EXTRA_DIST += results/renew results/page.md results/README.md results/quick results/contest
EXTRA_DIST += results/heuristics results/scaling results/hard results/ideas results/tradeoffs
EXTRA_DIST += results/tuning
PHONY_TARGETS += results
results: holedox$(EXEEXT)
	$(srcdir)/results/renew '$(abs_builddir)'
