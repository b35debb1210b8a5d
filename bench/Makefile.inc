nodist_libharness_a_SOURCES += build_info.c
CLEANFILES += build_info.c

# Checked on every build, and rewritten only when it changes.
build_info.c: FORCE
	$(AM_V_at)$(SHELL) $(srcdir)/build-aux/build-info '$(srcdir)' $@ $(CFLAGS)
FORCE:
PHONY_TARGETS += FORCE

# A tarball has no repository to ask.
dist-hook: build_info.c
	sed -n 's/.*build_commit.* = "\(.*\)";/\1/p' build_info.c >'$(distdir)/.commit'

include bench/audit/Makefile.inc
include bench/check/Makefile.inc
include bench/cluster/Makefile.inc
include bench/draw/Makefile.inc
include bench/exec/Makefile.inc
include bench/gate/Makefile.inc
include bench/history/Makefile.inc
include bench/gen/Makefile.inc
include bench/import/Makefile.inc
include bench/portfolio/Makefile.inc
include bench/problem/Makefile.inc
include bench/records/Makefile.inc
include bench/report/Makefile.inc
include bench/schedule/Makefile.inc
include bench/solve/Makefile.inc
include bench/stats/Makefile.inc
include bench/suites/Makefile.inc
include bench/support/Makefile.inc
include bench/tune/Makefile.inc
include bench/validate/Makefile.inc
