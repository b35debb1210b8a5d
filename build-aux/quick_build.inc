# A quicker first build, where the user has not set CFLAGS and the compiler is gcc.
EXTRA_DIST += build-aux/common_headers.h
if QUICK_BUILD
CLEANFILES += config.h.gch
config.h.gch: $(srcdir)/build-aux/common_headers.h config.h
	$(AM_V_GEN)$(CC) $(DEFS) -I. -D_GNU_SOURCE $(JANSSON_CFLAGS) $(CPPFLAGS) $(AM_CFLAGS) $(CFLAGS) \
		-x c-header -o $@ $(srcdir)/build-aux/common_headers.h
$(libharness_a_OBJECTS) $(holedox_OBJECTS) $(libcore_la_OBJECTS): config.h.gch

# These spend their time waiting for other programs, or printing.
WAITING = bench/check bench/cluster bench/draw bench/gate bench/gen bench/history bench/report bench/suites cli
$(addsuffix /%.o,$(WAITING)): private override CFLAGS += -Og
endif
