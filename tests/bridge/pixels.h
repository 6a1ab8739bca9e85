/* What pixels.c and state.c share. */
#ifndef GLSTEP_TESTS_BRIDGE_PIXELS_H
#define GLSTEP_TESTS_BRIDGE_PIXELS_H

#include <GL/glut.h>
#include <stdio.h>

extern FILE *report;

unsigned next_number(unsigned limit);
void report_state(void);

#endif
