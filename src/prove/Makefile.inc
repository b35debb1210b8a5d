libcore_la_SOURCES += src/prove/prove.c src/prove/prove.h src/prove/questions.c src/prove/questions.h
libcore_la_SOURCES += src/prove/shares.c
