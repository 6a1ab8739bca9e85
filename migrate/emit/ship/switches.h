/* Settles the #if lines of runtime/ for one port, so that it ships no code of another level. */
#ifndef GLSTEP_MIGRATE_EMIT_SHIP_SWITCHES_H
#define GLSTEP_MIGRATE_EMIT_SHIP_SWITCHES_H

#include "migrate/emit/ship/shipment.h"

/* A condition is settled if it has only switches, `!`, `&&` and `||`. Others stay as they are. */
NEVER_NULL const char *switches_settle(const Shipment *shipment, const char *text);

#endif
