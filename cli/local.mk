# All of glstep but its subcommands, in link order. None of it is a GL library.
TOOL_LIBS = conformance/libconformance.a conformance/fft/librecorded.a
TOOL_LIBS += migrate/libmigrate.a capture/libcapture.a
TOOL_LIBS += shader/libshader.a
TOOL_LIBS += fft/libfft.la
TOOL_LIBS += core/libjson.a core/libfiles.la core/libcore.la
TOOL_LDADD = $(TOOL_LIBS) $(JANSSON_LIBS) $(EXPAT_LIBS) $(SNAPPY_LIBS)

noinst_LIBRARIES += cli/libcli.a
cli_libcli_a_SOURCES = cli/arguments.c cli/captured.c cli/captured.h cli/mismatch.c cli/mismatch.h cli/cli.h cli/common.c \
	cli/common.h cli/help.c cli/help.h cli/self_tests.c cli/self_tests.h cli/shader_options.c cli/shader_options.h cli/subcommands.c \
	cli/commands/bench.c cli/commands/bridge.c \
	cli/commands/capture.c cli/commands/check.c cli/commands/compile.c \
	cli/commands/diff.c cli/commands/emit.c cli/commands/equiv.c cli/commands/fft.c \
	cli/commands/import.c cli/commands/info.c cli/commands/lint.c cli/commands/migrate.c \
	cli/commands/run.c cli/commands/translate.c cli/commands/view.c \
	cli/commands/verify.c cli/originals.c cli/originals.h cli/reports.c cli/reports.h
cli_libcli_a_SOURCES += cli/commands/brook.c
cli_libcli_a_SOURCES += cli/diff/by_name.c cli/diff/diff.h cli/diff/operand.c cli/diff/programs.c

bin_PROGRAMS += glstep
glstep_SOURCES = cli/main.c
glstep_LDADD = cli/libcli.a $(TOOL_LDADD)

include cli/manual.mk
include cli/view/local.mk
cli_libcli_a_SOURCES += cli/proposed.c cli/proposed.h
