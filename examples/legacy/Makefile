# These programs share nothing with glstep. To build them elsewhere: make -f PATH/TO/Makefile
VPATH := $(dir $(lastword $(MAKEFILE_LIST)))
PROGRAMS = saxpy reduce life bitonic filter escape peaks
LDLIBS = -lGLEW -lglut -lGL -lX11

all: $(PROGRAMS)

%: %.c common.h
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $< $(LDLIBS)

clean:
	rm -f $(PROGRAMS)

.PHONY: all clean
