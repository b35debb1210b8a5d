# The registry of built-in problems other than the snake. problems/NAME.c defines NAME_convention.
PROBLEMS = problems/command.c
PROBLEMS += problems/judge.c
PROBLEMS += problems/sat.c

libharness_a_SOURCES += problems/imported.c problems/imported.h
libharness_a_SOURCES += problems/registry.c $(PROBLEMS)
BUILT_SOURCES += problems.def
CLEANFILES += problems.def
problems.def: $(srcdir)/problems/Makefile.inc
	$(AM_V_GEN)printf '%s\n' $(PROBLEMS) | sed 's|problems/\(.*\)\.c|PROBLEM(\1)|' >$@

include problems/files/Makefile.inc
include problems/snake/Makefile.inc
