if SC_LAYER
check_PROGRAMS += test-layer
TESTS += test-layer tests/glsc2/layer_registry.sh
test_layer_SOURCES = tests/glsc2/layer_test.c tests/glsc2/layer_rules_test.c
test_layer_SOURCES += tests/glsc2/layer_pixels_test.c
test_layer_SOURCES += tests/glsc2/layer_fixture.c tests/glsc2/layer_fixture.h $(ALLOCATOR)
test_layer_LDFLAGS = $(COUNT_ALLOCATIONS)
test_layer_LDADD = tests/libsupport.a glsc2/layer/liblayer.la core/libsession.la core/libcore.la $(CHECK_LIBS)
endif
TESTS += tests/glsc2/language.sh
EXTRA_DIST += tests/glsc2/language.sh tests/glsc2/layer_registry.sh tests/glsc2/layer_registry.py
