# The shipped suites, in the order of "holedox list". They are compiled into the program, and
# installed as files for users to copy.
suitesdir = $(pkgdatadir)/suites
dist_suites_DATA = suites/quick.ini
dist_suites_DATA += suites/contest.ini
dist_suites_DATA += suites/heuristics.ini
dist_suites_DATA += suites/scaling.ini
dist_suites_DATA += suites/hard.ini
dist_suites_DATA += suites/ideas.ini
dist_suites_DATA += suites/tradeoffs.ini

nodist_libharness_a_SOURCES += shipped_suites.c
CLEANFILES += shipped_suites.c
EXTRA_DIST += build-aux/embed-suites

shipped_suites.c: build-aux/embed-suites $(dist_suites_DATA) Makefile
	$(AM_V_GEN)(cd $(srcdir) && $(SHELL) build-aux/embed-suites $(dist_suites_DATA)) >$@.tmp
	$(AM_V_at)mv $@.tmp $@

libharness_a_SOURCES += bench/suites/contents.h
libharness_a_SOURCES += bench/suites/general_keys.c
libharness_a_SOURCES += bench/suites/set_keys.c
libharness_a_SOURCES += bench/suites/sets.c
libharness_a_SOURCES += bench/suites/suite.c bench/suites/suite.h
