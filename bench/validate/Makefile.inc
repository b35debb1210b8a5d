libharness_a_SOURCES += bench/validate/conduct.c bench/validate/conduct.h
libharness_a_SOURCES += bench/validate/explanation.c
libharness_a_SOURCES += bench/validate/trials.c bench/validate/trials.h
libharness_a_SOURCES += bench/validate/validator.c bench/validate/validator.h
