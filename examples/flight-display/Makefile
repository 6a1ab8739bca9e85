# This program shares nothing with glstep. To build it elsewhere: make -f PATH/TO/Makefile
VPATH := $(dir $(lastword $(MAKEFILE_LIST)))

flight-display: main.c display.c font.c display.h font.h
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(filter %.c,$^) -lglut -lGL -lm

clean:
	rm -f flight-display

.PHONY: clean
