/* The fixed-function state. GL 2.0 kept it as GL 1.3 had it, so those two levels share this. */
#ifndef GLSTEP_CORE_DESKTOP_FIXED_H
#define GLSTEP_CORE_DESKTOP_FIXED_H

#include "core/pipeline/command.h"

/* What it needs beside GL 1.3 and ARB_vertex_program. */
#define FIXED_EXTENSIONS "GL_ARB_point_parameters"

/* Sets a draw's matrices, lights and switches, or without `on` puts GL's initial ones back. */
void set_fixed_state(const Draw *draw, bool on);

/* Likewise for what glTexEnv sets on the active unit, and for the switch of its texture. */
void set_texture_environment(const Draw *draw, const Binding *binding, bool on);

/* GL_VERTEX_PROGRAM_ARB or GL_FRAGMENT_PROGRAM_ARB. */
unsigned assembly_target(Stage stage);

#endif
