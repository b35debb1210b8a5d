libharness_a_SOURCES += problems/registry.c problems/problems.def

include problems/snake/Makefile.inc
