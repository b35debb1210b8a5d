libharness_a_SOURCES += bench/records/experiment.h
libharness_a_SOURCES += bench/records/provenance.h
libharness_a_SOURCES += bench/records/results.h
libharness_a_SOURCES += bench/records/run.h
