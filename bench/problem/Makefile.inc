libharness_a_SOURCES += bench/problem/evidence.c bench/problem/evidence.h
libharness_a_SOURCES += bench/problem/instances.h
libharness_a_SOURCES += bench/problem/problem.c bench/problem/problem.h
libharness_a_SOURCES += bench/problem/result.c bench/problem/result.h
