/* Writes the bridge's entry points and its <GL/gl.h>, from calls.txt and Khronos' gl.xml. */
#ifndef GLSTEP_MIGRATE_BRIDGE_ENTRIES_H
#define GLSTEP_MIGRATE_BRIDGE_ENTRIES_H

#include "migrate/emit/ship/shipment.h"

/* What the bridge gives for GL_EXTENSIONS. */
extern const char bridge_extensions[];

typedef struct BridgeEntries {
    Strings families; /* those that it holds, by their names in calls.txt */
    Strings parts;    /* their C files in runtime/legacy/, or in runtime/gl/ */
    Strings sources;  /* those that were written */
    Strings unbuilt;  /* the wanted calls that no family has */
} BridgeEntries;

/* `wanted` are the calls that the program makes or imports. Other names in it do no harm. */
bool entries_write(Shipment *shipment, const Strings *wanted, BridgeEntries *entries, Error *error);

#endif
