AC_PREREQ([2.69])
AC_INIT([holedox], [1.2.0])
AC_CONFIG_SRCDIR([src/holedox.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

# Debugging information and full optimisation of every file would lengthen the first build.
AS_IF([test -z "${CFLAGS+set}"], [CFLAGS=-O2 default_flags=yes])
AC_PROG_CC
AC_PROG_AWK
AC_SYS_LARGEFILE
: "${ARFLAGS=cr}" "${AR_FLAGS=cr}"
AC_SUBST([ARFLAGS])
AM_PROG_AR
LT_INIT

AC_SEARCH_LIBS([dlopen], [dl])
AC_SEARCH_LIBS([pthread_timedjoin_np], [pthread])
AC_SEARCH_LIBS([argp_parse], [argp], [], [AC_MSG_ERROR([argp is needed])])
AC_CHECK_FUNC([renameat2], [], [AC_MSG_ERROR(
  [glibc 2.28 or later is needed: files are saved with renameat2, which this C library lacks])])
PKG_CHECK_MODULES([GSL], [gsl >= 2.5])
PKG_CHECK_MODULES([JANSSON], [jansson >= 2.13])
PKG_CHECK_MODULES([XXHASH], [libxxhash >= 0.8.0])
PKG_CHECK_MODULES([YAML], [yaml-0.1])
AC_CHECK_HEADER([csv.h], [AC_SUBST([CSV_LIBS], [-lcsv])], [AC_MSG_ERROR([libcsv is needed])])

# Loading these three takes longer than solving a judge's whole input, and "solve" uses none of them.
AC_ARG_WITH([archives],
  [AS_HELP_STRING([--without-archives], [link GSL, libcsv and libyaml as shared libraries])])
HARNESS_DEPENDENCIES="$GSL_LIBS $CSV_LIBS $YAML_LIBS"
AS_IF([test "$with_archives" != no],
  [archives=$(echo " $HARNESS_DEPENDENCIES" | sed -E 's/ -l(gslcblas|gsl|csv|yaml)/ -l:lib\1.a/g')
   AC_CHECK_LIB([m], [cos], [HARNESS_DEPENDENCIES=$archives], [], [$archives])])
AC_SUBST([HARNESS_DEPENDENCIES])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
  [AC_MSG_WARN([cmocka was not found: "make check" needs it])])

AC_CHECK_DECL([__clang__], [default_flags=no])
AM_CONDITIONAL([QUICK_BUILD], [test "$default_flags$GCC" = yesyes])
AM_CONDITIONAL([SHARED], [test "$enable_shared" = yes])
AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])

AC_ARG_ENABLE([werror],
  [AS_HELP_STRING([--enable-werror], [treat warnings in the sources as errors])])
WARNING_CFLAGS="-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes"
WARNING_CFLAGS="$WARNING_CFLAGS -Wwrite-strings -Wvla"
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

AC_CONFIG_FILES([Makefile holedox.pc:packaging/holedox.pc.in
  holedox-uninstalled.pc:packaging/holedox-uninstalled.pc.in])
AC_OUTPUT
