/* What a step says of its own work. */
#ifndef GLSTEP_MIGRATE_SHARED_REPORT_H
#define GLSTEP_MIGRATE_SHARED_REPORT_H

#include "core/base/vec.h"

typedef struct StepReport {
    Strings changes; /* for people: a line for each kind; none if it found nothing to do */
    bool may_round;  /* what depends on the commands that it marked may differ in the last bits */
} StepReport;

#endif
