/* The runs that a port's self-test makes, with the values that they must give. */
#ifndef GLSTEP_CLI_SELF_TESTS_H
#define GLSTEP_CLI_SELF_TESTS_H

#include "conformance/runner.h"
#include "migrate/emit/emit.h"

/* The job has its first test, at the defaults. This adds one for each test vector, or if there are
 * none, for the ends and the middle of the parameters' ranges. An output with no golden gets the
 * values of glstep's own run. */
bool self_tests_complete(Arena *arena, Runners *runners, EmitJob *job, Error *error);

/* Adds the goldens that the test's pipeline has itself. */
void self_test_take_goldens(Arena *arena, SelfTest *test);

#endif
