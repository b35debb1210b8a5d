libharness_a_SOURCES += problems/command.c
libharness_a_SOURCES += problems/judge.c
libharness_a_SOURCES += problems/registry.c
libharness_a_SOURCES += problems/sat.c
libharness_a_SOURCES += problems/problems.def

include problems/files/Makefile.inc
include problems/snake/Makefile.inc
