/* Runs a user's own program, and holds what it read back to a capture of its original.
 * docs/verify.md has the rules. */
#ifndef GLSTEP_CONFORMANCE_VERIFY_VERIFY_H
#define GLSTEP_CONFORMANCE_VERIFY_VERIFY_H

#include "conformance/diagnose/frame.h"
#include "conformance/verify/match.h"

typedef struct VerifyOptions {
    double seconds; /* after which the program is stopped; 0 is the original's limit */
    bool is_quiet;  /* the program's output is not shown */
} VerifyOptions;

typedef struct Verification {
    const Case *subject;
    const Pipeline *original;
    CaptureSettings settings;
    PortForm form;
    DueImages images;

    Trace trace;
    RunFacts facts;
    ProgramReads reads;
    Sheets files;
    bool is_unverified; /* the original's pipeline does not give its goldens */
    Error failure;      /* of the program: how it ended, or a result that it did not write */
    bool is_matched;
    Matching matching;
    Tolerances tolerances; /* that the outputs were held to */
    Strings notes;
} Verification;

/* Fails only if there can be no verdict. Call verification_close() either way. */
bool verify_program(Arena *arena, const Case *subject, VerifyOptions options,
                    Verification *verification, Error *error);
void verification_close(Verification *verification);

/* The first frame that has a wrong counterpart, or NULL. `frame` gets its pictures. */
const Counterpart *verification_wrong_frame(Arena *arena, const Verification *verification,
                                            WrongFrame *frame);
/* Where the pictures of a wrong frame go. */
NEVER_NULL const char *verification_picture_folder(Arena *arena, const Verification *verification);

/* Imports the program's trace and replays both, to find where the port goes wrong. */
bool verification_diagnose(Arena *arena, const Verification *verification, Runners *runners,
                           Diagnosis *diagnosis, Error *error);

/* Sentences for the user, in findings.c. */

/* Why the counterpart is missing, or what else makes it wrong besides its values; may be NULL. */
const char *counterpart_complaint(Arena *arena, const Verification *verification,
                                  const Counterpart *counterpart);
NEVER_NULL const char *stray_complaint(Arena *arena, const Verification *verification,
                                       const Sheet *stray);
/* An option with which every output would agree; may be NULL. */
const char *verification_hint(Arena *arena, const Verification *verification);
void verification_add_notes(Arena *arena, Verification *verification);

#endif
