libcore_la_SOURCES += src/support/array.c src/support/array.h
libcore_la_SOURCES += src/support/error.c src/support/error.h
libcore_la_SOURCES += src/support/names.c src/support/names.h
libcore_la_SOURCES += src/support/number.c src/support/number.h
libcore_la_SOURCES += src/support/option.c src/support/option.h
libcore_la_SOURCES += src/support/range.c src/support/range.h
libcore_la_SOURCES += src/support/version.c
libcore_la_SOURCES += src/support/answer.h src/support/digest.h
