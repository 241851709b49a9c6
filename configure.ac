AC_PREREQ([2.69])
AC_INIT([ncprof], [1.1])
AC_CONFIG_SRCDIR([tui/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AC_PROG_CC
AC_PROG_AWK
AC_PROG_RANLIB
AM_PROG_AR
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing: install it])])

dnl NCPROF_REQUIRE(VARIABLE, MODULE, DEBIAN-PACKAGE, [HINT])
AC_DEFUN([NCPROF_REQUIRE],
    [PKG_CHECK_MODULES([$1], [$2], [],
        [AC_MSG_ERROR([$2 is missing: install it (on Debian and Ubuntu, $3)$4])])])

NCPROF_REQUIRE([NCURSES], [ncursesw], [libncurses-dev])
NCPROF_REQUIRE([PCRE2], [libpcre2-8], [libpcre2-dev])
NCPROF_REQUIRE([YAML], [yaml-0.1], [libyaml-dev])
dnl Real pprof files are always gzipped, and ISA-L reads and writes them several times as fast as zlib.
NCPROF_REQUIRE([ISAL], [libisal], [libisal-dev])
NCPROF_REQUIRE([ZSTD], [libzstd], [libzstd-dev])
NCPROF_REQUIRE([XXHASH], [libxxhash], [libxxhash-dev])
AC_SEARCH_LIBS([erfc], [m])

AC_ARG_WITH([json],
    [AS_HELP_STRING([--without-json], [build without simdjson and C++; JSON formats are refused])],
    [], [with_json=yes])
AS_IF([test "$with_json" = no], [CXX=false])
AC_PROG_CXX
AS_IF([test "$with_json" != no], [
    NCPROF_REQUIRE([SIMDJSON], [simdjson], [libsimdjson-dev], [ or use --without-json])
    AC_DEFINE([WITH_JSON], [1], [Define to read the JSON formats.])
])
AM_CONDITIONAL([WITH_JSON], [test "$with_json" != no])

AC_ARG_WITH([symbols],
    [AS_HELP_STRING([--without-symbols],
        [build without elfutils and libiberty; --binary is refused and names stay mangled])],
    [], [with_symbols=yes])
AS_IF([test "$with_symbols" != no], [
    NCPROF_REQUIRE([ELFUTILS], [libdw libelf], [libdw-dev], [ or use --without-symbols])
    AC_CHECK_LIB([iberty], [cplus_demangle], [AC_SUBST([IBERTY_LIBS], [-liberty])],
        [AC_MSG_ERROR([libiberty is missing: install it (on Debian and Ubuntu, libiberty-dev) or use --without-symbols])])
    AC_CHECK_HEADERS([libiberty/demangle.h demangle.h], [have_demangle=yes; break], [],
        [#define HAVE_DECL_BASENAME 1])
    AS_IF([test "$have_demangle" != yes],
        [AC_MSG_ERROR([demangle.h is missing: install it (on Debian and Ubuntu, libiberty-dev) or use --without-symbols])])
    AC_DEFINE([WITH_SYMBOLS], [1], [Define to read executables and demangle names.])
])
AM_CONDITIONAL([WITH_SYMBOLS], [test "$with_symbols" != no])

PKG_CHECK_MODULES([CHECK], [check], [have_check=yes],
    [AC_MSG_NOTICE([only 'make check' needs the test library (on Debian and Ubuntu, check)])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
