libharness_a_SOURCES += bench/draw/text.c bench/draw/text.h
libharness_a_SOURCES += bench/draw/picture.c bench/draw/picture.h
libharness_a_SOURCES += bench/draw/terminal.c bench/draw/terminal.h
libharness_a_SOURCES += bench/draw/player.c bench/draw/player.h
libharness_a_SOURCES += bench/draw/svg.c bench/draw/svg.h

check_PROGRAMS += tests/unit/picture_test
TESTS += tests/unit/picture_test
tests_unit_picture_test_SOURCES = tests/unit/picture_test.c

check_PROGRAMS += tests/unit/escape_test
TESTS += tests/unit/escape_test
tests_unit_escape_test_SOURCES = tests/unit/escape_test.c

TESTS += tests/cli/show.sh
EXTRA_DIST += tests/support/on_terminal.py
