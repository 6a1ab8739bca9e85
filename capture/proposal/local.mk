capture_libcapture_a_SOURCES += capture/proposal/frames.c capture/proposal/frames.h \
	capture/proposal/proposal.c capture/proposal/proposal.h capture/proposal/series.c \
	capture/proposal/series.h capture/proposal/wishes.c capture/proposal/wishes.h
capture_libcapture_a_SOURCES += capture/proposal/candidates.c capture/proposal/candidates.h \
	capture/proposal/lengths.c capture/proposal/lengths.h
