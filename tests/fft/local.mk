check_PROGRAMS += test-fft
TESTS += test-fft
test_fft_SOURCES = tests/fft/plan_test.c tests/fft/shapes_test.c
test_fft_LDADD = $(TEST_LDADD)

TESTS += tests/fft/command.sh tests/fft/bench.sh tests/fft/exports.sh
EXTRA_DIST += tests/fft/command.sh tests/fft/bench.sh tests/fft/exports.sh

# In this arena each allocation asks the C library, so that a test can make each one fail.
check_LIBRARIES += tests/libarena.a
tests_libarena_a_SOURCES = core/base/arena.c
tests_libarena_a_CPPFLAGS = $(AM_CPPFLAGS) -DBLOCK_PER_ALLOCATION

LIBRARY_TEST_LIBS = tests/libsupport.a tests/libarena.a fft/libfft.la core/libcore.la $(CHECK_LIBS)
ALLOCATOR = tests/support/allocator.c tests/support/allocator.h
COUNT_ALLOCATIONS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=free

check_PROGRAMS += test-library-gl13
TESTS += test-library-gl13
test_library_gl13_SOURCES = tests/fft/library_test.c $(ALLOCATOR)
test_library_gl13_LDADD = gl13/library.lo fft/libapi.la fft/libtransform.la gl13/libfft.la gl13/libdevice.la $(LIBRARY_TEST_LIBS)
test_library_gl13_LDFLAGS = $(COUNT_ALLOCATIONS)

check_PROGRAMS += test-library-gl20
TESTS += test-library-gl20
test_library_gl20_SOURCES = tests/fft/library_test.c $(ALLOCATOR)
test_library_gl20_LDADD = gl20/library.lo fft/libapi.la fft/libtransform.la gl20/libfft.la gl20/libdevice.la $(LIBRARY_TEST_LIBS)
test_library_gl20_LDFLAGS = $(COUNT_ALLOCATIONS)

check_PROGRAMS += test-library-gles2
TESTS += test-library-gles2
test_library_gles2_SOURCES = tests/fft/library_test.c $(ALLOCATOR)
test_library_gles2_LDADD = gles2/library.lo fft/libapi.la fft/libtransform.la gles2/libfft.la gles2/libdevice.la $(LIBRARY_TEST_LIBS)
test_library_gles2_LDFLAGS = $(COUNT_ALLOCATIONS)

check_PROGRAMS += test-library-glsc2
TESTS += test-library-glsc2
test_library_glsc2_SOURCES = tests/fft/library_test.c $(ALLOCATOR)
test_library_glsc2_LDADD = glsc2/library.lo fft/libapi.la fft/libtransform.la glsc2/libfft.la glsc2/libdevice.la $(LIBRARY_TEST_LIBS)
test_library_glsc2_LDFLAGS = $(COUNT_ALLOCATIONS)

if GLES31
check_PROGRAMS += test-library-gles31 test-fft-lengths
TESTS += test-library-gles31 test-fft-lengths tests/fft/compute.sh
test_library_gles31_SOURCES = tests/fft/library_test.c tests/fft/buffers_test.c tests/fft/kernels_test.c $(ALLOCATOR)
test_library_gles31_LDADD = gles31/library.lo fft/libapi.la fft/libtransform.la gles31/libfft.la gles31/libdevice.la $(LIBRARY_TEST_LIBS)
test_library_gles31_LDFLAGS = $(COUNT_ALLOCATIONS)
test_fft_lengths_SOURCES = tests/fft/lengths_test.c
test_fft_lengths_LDADD = $(TEST_LDADD)
endif
EXTRA_DIST += tests/fft/compute.sh
