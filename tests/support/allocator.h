/* A program that is linked with $(COUNT_ALLOCATIONS) sends the project's own calls of the allocator
 * through here. The driver's are not counted. */
#ifndef GLSTEP_TESTS_SUPPORT_ALLOCATOR_H
#define GLSTEP_TESTS_SUPPORT_ALLOCATOR_H

#include <limits.h>

extern long allocations;
extern long releases;

/* Once `allocations` has reached this, each request fails. It starts as LONG_MAX. */
extern long allocation_limit;

#endif
