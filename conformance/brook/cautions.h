/* What the seeded data show of a kernel that may agree with its source, and yet not do as in C. */
#ifndef GLSTEP_CONFORMANCE_BROOK_CAUTIONS_H
#define GLSTEP_CONFORMANCE_BROOK_CAUTIONS_H

#include "migrate/brook/probe.h"

/* Sentences for people. The evaluator has been through the probe's rounds. */
Strings kernel_cautions(const KernelProbe *probe, KernelEvaluator *evaluator);

#endif
