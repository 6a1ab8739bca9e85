AC_INIT([glstep], [0.2.0])

# After each test Autoconf removes a core dump, and would complain of our folder core/ every time.
rm() {
  for rm_word; do
    shift
    test "x$rm_word" = xcore || set -- "$@" "$rm_word"
  done
  command rm "$@"
}

AC_CONFIG_SRCDIR([core/pipeline/pipeline.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([build-aux/m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_LN_S
: "${AR_FLAGS:=cr}"
AC_SUBST([ARFLAGS], [$AR_FLAGS])
AM_PROG_AR
LT_INIT([disable-static])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AC_ARG_ENABLE([desktop],
  [AS_HELP_STRING([--disable-desktop],
    [build only the ES and SC runners and libraries, as a cross-build for a board does])],
  [], [enable_desktop=yes])
AM_CONDITIONAL([DESKTOP], [test "$enable_desktop" = yes])

PKG_CHECK_MODULES([EGL], [egl])
PKG_CHECK_MODULES([GLES], [glesv2])
PKG_CHECK_MODULES([YAML], [yaml-0.1])

# An ES 2.0 board's headers and library have no compute shaders.
saved_cppflags=$CPPFLAGS saved_libs=$LIBS
CPPFLAGS="$CPPFLAGS $GLES_CFLAGS" LIBS="$GLES_LIBS $LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <GLES3/gl31.h>]], [[glDispatchCompute(1, 1, 1);]])],
  [have_gles31=yes], [have_gles31=no; AC_MSG_WARN([without OpenGL ES 3.1 there is no level gles31])])
CPPFLAGS=$saved_cppflags LIBS=$saved_libs
AM_CONDITIONAL([GLES31], [test "$have_gles31" = yes])

AC_ARG_WITH([sc],
  [AS_HELP_STRING([--with-sc=LIBS],
    [link glsc2/ against a vendor's SC 2.0 library, as in '-L/sdk/lib -lGLSCv2', not the layer])],
  [], [with_sc=no])
AC_ARG_VAR([SC_CFLAGS], [with --with-sc, the flags that find the vendor's GLSC2/glsc2.h])
AS_IF([test "$with_sc" = no], [
  SC_CFLAGS='-I$(top_srcdir)/glsc2/layer/include'
  SC_LIBS="$EGL_LIBS -ldl -lpthread"
], [
  SC_LIBS=$with_sc
  saved_cppflags=$CPPFLAGS saved_libs=$LIBS
  CPPFLAGS="$CPPFLAGS $SC_CFLAGS" LIBS="$SC_LIBS $EGL_LIBS $LIBS"
  AC_LINK_IFELSE(
    [AC_LANG_PROGRAM([[#include <GLSC2/glsc2.h>]], [[return (int)glGetGraphicsResetStatus();]])], [],
    [AC_MSG_ERROR([no SC 2.0 program links with --with-sc='$with_sc' SC_CFLAGS='$SC_CFLAGS'])])
  CPPFLAGS=$saved_cppflags LIBS=$saved_libs
])
AC_SUBST([SC_LIBS])
AM_CONDITIONAL([SC_LAYER], [test "$with_sc" = no])

have_glut=no
have_check=no
have_fftw=no
AS_IF([test "$enable_desktop" = yes], [
  PKG_CHECK_MODULES([GLEW], [glew gl])
  PKG_CHECK_MODULES([PNG], [libpng])
  PKG_CHECK_MODULES([JANSSON], [jansson])
  PKG_CHECK_MODULES([EXPAT], [expat])
  PKG_CHECK_MODULES([SNAPPY], [snappy])
  PKG_CHECK_MODULES([GLUT], [glut], [have_glut=yes],
    [AC_MSG_WARN([without freeglut there is no glstep view])])
  PKG_CHECK_MODULES([FFTW], [fftw3 fftw3f], [have_fftw=yes], [:])
  PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes], [:])

  AC_ARG_VAR([GL_XML], [the Khronos registry, gl.xml])
  : "${GL_XML:=/usr/share/khronos-api/gl.xml}"
  AS_IF([test ! -r "$GL_XML"],
    [AC_MSG_ERROR([$GL_XML is missing: install khronos-api, or set GL_XML])])
])
AM_CONDITIONAL([GLUT], [test "$have_glut" = yes])
AM_CONDITIONAL([TESTS_ENABLED], [test "$have_check$have_fftw" = yesyes])

AC_CONFIG_COMMANDS([source-link], [ln -sfn "$ac_top_srcdir" .source])
AC_CONFIG_FILES([Makefile])
AC_CONFIG_FILES([glstep-sc2.pc:glsc2/layer/glstep-sc2.pc.in])
AC_CONFIG_FILES([glstep-sc2-uninstalled.pc:glsc2/layer/glstep-sc2-uninstalled.pc.in])
AC_OUTPUT
