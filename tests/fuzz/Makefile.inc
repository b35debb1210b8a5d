# "make fuzz" builds a libFuzzer target for each parser as fuzz/NAME, and "make fuzz-NAME" runs one.
# Only the parsers are compiled again, with the sanitizers; the rest comes from the ordinary build.
FUZZ_CC = clang
FUZZ_SECONDS = 600
FUZZ_FLAGS = -g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
# With -include, clang would read gcc's precompiled header.
FUZZ_CPPFLAGS = $(patsubst -include,-imacros,$(AM_CPPFLAGS))
FUZZ_NAMES = poj grid jsonl map scenario suite results certificate
FUZZ_PARSERS = src/formats/% src/puzzle/% src/support/% src/verify/% bench/records/% \
	bench/suites/% bench/support/ini_file.c problems/snake/puzzle_% \
	generators/maps/% generators/support/lines.c generators/families/family.c \
	generators/filter.c generators/request.c generators/settings.c
FUZZ_SOURCES_USED = $(filter %.c,$(filter $(FUZZ_PARSERS),$(libcore_la_SOURCES) $(libharness_a_SOURCES)))
FUZZ_OBJECTS_USED = $(FUZZ_SOURCES_USED:%.c=fuzz/objects/%.o) fuzz/objects/tests/fuzz/fuzz.o
FUZZ_HEADERS_USED = $(filter %.h,$(include_HEADERS) $(libcore_la_SOURCES) $(libharness_a_SOURCES))

$(FUZZ_OBJECTS_USED) $(FUZZ_NAMES:%=fuzz/objects/tests/fuzz/%.o): fuzz/objects/%.o: %.c \
		$(FUZZ_HEADERS_USED) tests/fuzz/fuzz.h
	$(AM_V_at)$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(FUZZ_CC) $(DEFS) -I. $(FUZZ_CPPFLAGS) $(LANGUAGE_CFLAGS) $(FUZZ_FLAGS) \
		-fsanitize=fuzzer-no-link -c $< -o $@

$(FUZZ_NAMES:%=fuzz/%): fuzz/%: fuzz/objects/tests/fuzz/%.o $(FUZZ_OBJECTS_USED) libharness.a libcore.la
	$(AM_V_GEN)$(FUZZ_CC) $(FUZZ_FLAGS) -fsanitize=fuzzer -o $@ $< $(FUZZ_OBJECTS_USED) \
		libharness.a .libs/libcore.a $(HARNESS_DEPENDENCIES) $(libcore_la_LIBADD) $(LIBS)

fuzz: $(FUZZ_NAMES:%=fuzz/%)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%: fuzz/%
	$(MKDIR_P) fuzz/corpus/$*
	$< -max_total_time=$(FUZZ_SECONDS) -print_final_stats=1 -artifact_prefix=fuzz/$*- \
		fuzz/corpus/$* $(srcdir)/tests/fuzz/seeds/$*

clean-local: clean-fuzz
clean-fuzz:
	rm -rf fuzz/objects $(FUZZ_NAMES:%=fuzz/%)

PHONY_TARGETS += fuzz clean-fuzz $(FUZZ_NAMES:%=fuzz-%)
EXTRA_DIST += tests/fuzz
