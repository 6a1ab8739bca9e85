capture_libcapture_a_SOURCES += capture/recording/assemble.c capture/recording/assemble.h \
	capture/recording/coverage.c capture/recording/fold.c capture/recording/fold.h \
	capture/recording/keys.c capture/recording/keys.h capture/recording/liveness.c \
	capture/recording/liveness.h capture/recording/dialect.c capture/recording/dialect.h \
	capture/recording/recording.h capture/recording/orientation.c capture/recording/orientation.h \
	capture/recording/quads.c capture/recording/quads.h
