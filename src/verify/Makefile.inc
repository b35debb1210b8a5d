libcore_la_SOURCES += src/verify/blocks.c src/verify/certificate.c src/verify/certificate.h
libcore_la_SOURCES += src/verify/answers.c src/verify/checker.c src/verify/residues.c
libcore_la_SOURCES += src/verify/flood.c src/verify/replay.c src/verify/rules.h
libcore_la_SOURCES += src/verify/shares.c src/verify/sweep.c
