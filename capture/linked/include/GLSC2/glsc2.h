/* Stands in for the system's header, in a program that is compiled to be recorded. */
#include "capture/linked/gl.h"
