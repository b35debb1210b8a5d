PAGE_CSS = bench/report/page/style/base.css bench/report/page/style/tables.css
PAGE_CSS += bench/report/page/style/plots.css bench/report/page/style/controls.css
PAGE_JS = bench/report/page/script/dom.js bench/report/page/script/address.js
PAGE_JS += bench/report/page/script/sort.js bench/report/page/script/save.js
PAGE_JS += bench/report/page/script/main.js
EXPLORE_JS = bench/report/page/explore/units.js bench/report/page/explore/data.js
EXPLORE_JS += bench/report/page/explore/filter.js bench/report/page/explore/scatter.js
EXPLORE_JS += bench/report/page/explore/rows.js bench/report/page/explore/board.js
EXPLORE_JS += bench/report/page/explore/instance.js bench/report/page/explore/tally.js
EXPLORE_JS += bench/report/page/explore/explore.js
nodist_libharness_a_SOURCES += page_assets.c
CLEANFILES += page_assets.c page.css page.js explore.js
EXTRA_DIST += build-aux/embed-text $(PAGE_CSS) $(PAGE_JS) $(EXPLORE_JS)

page_assets.c: build-aux/embed-text $(PAGE_CSS) $(PAGE_JS) $(EXPLORE_JS)
	$(AM_V_GEN)(cd $(srcdir) && cat $(PAGE_CSS)) >page.css
	$(AM_V_at)(cd $(srcdir) && cat $(PAGE_JS)) >page.js
	$(AM_V_at)(cd $(srcdir) && cat $(EXPLORE_JS)) >explore.js
	$(AM_V_at)$(SHELL) $(srcdir)/build-aux/embed-text page.css page.js explore.js >$@.tmp
	$(AM_V_at)mv $@.tmp $@

libharness_a_SOURCES += bench/report/page/cards.c
libharness_a_SOURCES += bench/report/page/commands.c
libharness_a_SOURCES += bench/report/page/data.c
libharness_a_SOURCES += bench/report/page/detail.c
libharness_a_SOURCES += bench/report/page/figure.c
libharness_a_SOURCES += bench/report/page/filters.c
libharness_a_SOURCES += bench/report/page/markup.c
libharness_a_SOURCES += bench/report/page/order.c
libharness_a_SOURCES += bench/report/page/page.c bench/report/page/page.h
libharness_a_SOURCES += bench/report/page/plots.c
libharness_a_SOURCES += bench/report/page/portfolio.c
libharness_a_SOURCES += bench/report/page/provenance.c
libharness_a_SOURCES += bench/report/page/ranking.c
libharness_a_SOURCES += bench/report/page/rows.c bench/report/page/rows.h
libharness_a_SOURCES += bench/report/page/sections.h
libharness_a_SOURCES += bench/report/page/trials.c

# The picture of the page in the README. It needs chromium.
report-picture: holedox$(EXEEXT)
	'$(srcdir)/build-aux/report-picture' ./holedox$(EXEEXT) '$(srcdir)/docs/images/report.png'
EXTRA_DIST += build-aux/report-picture
PHONY_TARGETS += report-picture
