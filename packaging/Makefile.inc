EXTRA_DIST += packaging/commands-to-roff packaging/holedox.1.in packaging/holedox.bash

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = holedox.pc

# Completion is found by the command's own name.
completiondir = $(datadir)/bash-completion/completions
completion_DATA = completion/holedox
completion/holedox: packaging/holedox.bash
	$(AM_V_GEN)$(MKDIR_P) completion && cat $(srcdir)/packaging/holedox.bash >$@

# The man page lists the options by running the program, which a cross build cannot do.
if CROSS_COMPILING
DESCRIBE_COMMANDS = printf '%s\n' '.B holedox \-\-help' 'lists the commands, and' \
	'.B holedox COMMAND \-\-help' 'the options of each.'
else
DESCRIBE_COMMANDS = $(SHELL) $(srcdir)/packaging/commands-to-roff ./holedox$(EXEEXT)
endif

man1_MANS = holedox.1
holedox.1: packaging/holedox.1.in packaging/commands-to-roff holedox$(EXEEXT)
	$(AM_V_GEN)$(DESCRIBE_COMMANDS) >$@.commands && \
	sed -e 's|[@]VERSION@|$(VERSION)|' -e 's|[@]pkgdatadir@|$(pkgdatadir)|' \
		-e 's|[@]docdir@|$(docdir)|' -e '/[@]COMMANDS@/{r $@.commands' -e 'd;}' \
		$(srcdir)/packaging/holedox.1.in >$@.new && rm $@.commands && mv $@.new $@

CLEANFILES += completion/holedox holedox.1

# With everything that its pages link to.
nobase_dist_doc_DATA = README.md COPYING results/README.md $(MANUAL)
MANUAL_PATTERNS = examples/ci/* docs/*.md docs/images/* results/*/*.md results/*/*.svg results/*/*.txt
MANUAL = $(patsubst $(srcdir)/%,%,$(wildcard $(MANUAL_PATTERNS:%=$(srcdir)/%)))
