# One non-recursive build. Each folder lists its own files in a local.mk. Programs are linked in
# the top build folder, where they find each other (core/base/install.h).

ACLOCAL_AMFLAGS = -I build-aux/m4

AM_CPPFLAGS = -I$(top_srcdir) -I$(top_srcdir)/include $(SC_CFLAGS) \
	-include config.h -D_GNU_SOURCE \
	-DGLSTEP_PREFIX='"$(prefix)"' -DGLSTEP_BINDIR='"$(bindir)"' \
	-DGLSTEP_HELPERDIR='"$(pkglibexecdir)"' -DGLSTEP_DATADIR='"$(pkgdatadir)"' \
	-DGLSTEP_LIBDIR='"$(libdir)"' -DGLSTEP_INCLUDEDIR='"$(includedir)"' \
	$(EGL_CFLAGS) $(GLES_CFLAGS) $(YAML_CFLAGS) $(GLEW_CFLAGS) $(PNG_CFLAGS) $(JANSSON_CFLAGS) \
	$(EXPAT_CFLAGS) $(SNAPPY_CFLAGS) $(GLUT_CFLAGS) $(FFTW_CFLAGS) $(CHECK_CFLAGS)
# No contraction: goldens, twiddles and derived GL state must not depend on the processor.
# No pairing of statements: where GCC 12 pairs two roundings from double to float, it drops both.
AM_CFLAGS = -std=c11 -fvisibility=hidden -ffp-contract=off -fno-tree-slp-vectorize \
	-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla

# Usage in a rule whose prerequisites are the files: $(EMBED) table_name $^
EMBED = $(AM_V_GEN)$(MKDIR_P) $(@D) && $(SHELL) $(top_srcdir)/scripts/embed $@

bin_PROGRAMS =
pkglibexec_PROGRAMS =
noinst_PROGRAMS =
check_PROGRAMS =
lib_LTLIBRARIES =
noinst_LTLIBRARIES =
noinst_LIBRARIES =
check_LIBRARIES =
pkgconfig_DATA =
nobase_dist_pkgdata_DATA =
TESTS =
TEST_EXTENSIONS = .sh
BUILT_SOURCES =
CLEANFILES =
DISTCLEANFILES = .source
EXTRA_DIST = README.md LICENSE docs scripts .ci .clang-format .clang-tidy

include runtime/local.mk
include core/local.mk
include fft/local.mk
include gles2/local.mk
include glsc2/layer/local.mk
include glsc2/local.mk
if GLES31
include gles31/local.mk
endif

if DESKTOP
include gl13/local.mk
include gl20/local.mk
include shader/local.mk
include capture/local.mk
include migrate/local.mk
include conformance/local.mk
include cli/local.mk
include examples/local.mk
include docs/local.mk
if TESTS_ENABLED
include tests/local.mk
else
check-local:
	@echo 'The tests need Check and FFTW. scripts/test installs them.' >&2; exit 1
endif
endif

# For the scripts. print-NAME gives the variable NAME, one word a line.
COMPILE_FLAGS = -I. $(AM_CPPFLAGS) $(AM_CFLAGS)
print-%:
	@printf '%s\n' $($*)

# link-command-PROGRAM gives the command that libtool runs to link that program.
link-command-%:
	@$(LIBTOOL) --dry-run --tag=CC --mode=link $(CCLD) $(CFLAGS) $(LDFLAGS) -o $* \
		$($(subst -,_,$*)_OBJECTS) $($(subst -,_,$*)_LDADD) $(LIBS) | sed -n 's/^libtool: link: //p'
