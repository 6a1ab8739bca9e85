/* The files in which a program leaves its results. */
#ifndef GLSTEP_CONFORMANCE_VERIFY_RESULT_FILE_H
#define GLSTEP_CONFORMANCE_VERIFY_RESULT_FILE_H

#include "conformance/verify/due.h"
#include "conformance/verify/sheet.h"

/* Held from before a program's run until its files have been read. */
typedef struct ResultClaim {
    const Strings *paths;
    size_t claimed;
    int lock; /* a descriptor, or -1 */
} ResultClaim;

/* Moves the files of an earlier run aside, so that none can pass for this run's. It waits for any
 * other check with results in the same folder. Release the claim whether or not this succeeds. */
bool results_claim(const Strings *paths, const char *original, ResultClaim *claim, Error *error);
/* An earlier file comes back if the program wrote no new one. */
void results_release(ResultClaim *claim);

/* Appends the file as one sheet, or as one for each image if it holds them all in a row. */
bool result_file_read(Arena *arena, const char *path, const DueImages *images, Sheets *sheets,
                      Error *error);

#endif
