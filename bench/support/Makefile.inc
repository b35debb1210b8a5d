libharness_a_SOURCES += bench/support/escape.c bench/support/escape.h
libharness_a_SOURCES += bench/support/document.c bench/support/document.h
libharness_a_SOURCES += bench/support/shell.c bench/support/shell.h
libharness_a_SOURCES += bench/support/message.c bench/support/message.h
libharness_a_SOURCES += bench/support/guard.c bench/support/guard.h
libharness_a_SOURCES += bench/support/plural.h
