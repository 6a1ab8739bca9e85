check_PROGRAMS += test-levels
TESTS += test-levels
test_levels_SOURCES = tests/levels/accepts_test.c tests/levels/container_test.c
test_levels_SOURCES += tests/levels/process_test.c tests/levels/runner_test.c
test_levels_LDADD = $(TEST_LDADD) -lpthread

check_PROGRAMS += test-session-gl20 test-session-gles2
TESTS += test-session-gl20 test-session-gles2
test_session_gl20_SOURCES = tests/levels/borrow_desktop_test.c tests/levels/borrow.h
test_session_gl20_SOURCES += tests/levels/resolve_test.c
test_session_gl20_LDADD = gl20/libdevice.la $(TEST_LDADD)
test_session_gles2_SOURCES = tests/levels/borrow_es_test.c tests/levels/borrow.h
test_session_gles2_LDADD = gles2/libdevice.la $(TEST_LDADD)

check_PROGRAMS += test-session-glsc2
TESTS += test-session-glsc2
test_session_glsc2_SOURCES = tests/levels/sc_allocation_test.c
test_session_glsc2_LDADD = glsc2/libdevice.la $(TEST_LDADD)
test_session_glsc2_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=arena_alloc
test_session_glsc2_LDFLAGS += -Wl,--wrap=glCreateProgram,--wrap=glGenBuffers,--wrap=glGenTextures
test_session_glsc2_LDFLAGS += -Wl,--wrap=glGenFramebuffers,--wrap=glGenRenderbuffers

level_scripts = tests/levels/features.sh tests/levels/api.sh tests/levels/compile.sh
level_scripts += tests/levels/runner.sh tests/levels/ssh.sh tests/levels/board_build.sh
level_scripts += tests/levels/polygon_offset.sh
if GLUT
level_scripts += tests/levels/view.sh
endif
TESTS += $(level_scripts)
EXTRA_DIST += $(level_scripts) tests/levels/api.py tests/levels/pipelines
