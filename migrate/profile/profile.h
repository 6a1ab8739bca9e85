/* A profile holds work at gles2 and glsc2 to the limits of one small GPU. docs/profiles.md has the
 * rules and the file format. */
#ifndef GLSTEP_MIGRATE_PROFILE_PROFILE_H
#define GLSTEP_MIGRATE_PROFILE_PROFILE_H

#include "core/level/level.h"

typedef struct Tree Tree;

enum { PROFILE_FILE_VERSION = 1 };

typedef struct Profile {
    const char *name;
    Limits limits;
    EsExtensions extensions;  /* all, if its file does not say */
    bool general_loops;       /* it takes loops and indices beyond Appendix A of GLSL ES */
    bool conditional_lookups; /* a texture look-up inside a conditional is safe */
} Profile;

/* Takes the name of a built-in profile, or the path of a file. */
const Profile *profile_load(Arena *arena, const char *name, Error *error);
bool profile_is_built_in(Arena *arena, const char *name);
const Profile *profile_parse(Arena *arena, const char *file, Bytes contents, Error *error);
/* The profile file for a driver. `measured_bits` is the mantissa that a draw showed, or 0. */
Bytes profile_text(Arena *arena, const DriverInfo *driver, int measured_bits);

/* These take NULL for no profile. */
EsExtensions profile_extensions(const Profile *profile);
bool profile_lacks_highp(const Profile *profile);
/* The lower of each limit on sizes and counts. */
Limits profile_narrow(const Profile *profile, Limits limits);

typedef enum ProfileRule {
    PROFILE_RULE_COUNT, /* of uniforms, varyings, attributes or samplers */
    PROFILE_RULE_APPENDIX_A,
    PROFILE_RULE_CONDITIONAL_LOOKUP,
    PROFILE_RULE_HIGHP,
} ProfileRule;

typedef struct ProfileFinding {
    ProfileRule rule;
    Location location;
    const char *message;
    const char *advice;
} ProfileFinding;
typedef VEC(ProfileFinding) ProfileFindings;

/* What one shader asks for beyond the profile. Parse it with GlslOptions.no_highp set as
 * profile_lacks_highp() says. The findings live in the tree's arena. */
ProfileFindings profile_inspect(const Profile *profile, Tree *tree);

/* Returns what the GPU would run of a pipeline at gles2 or glsc2: the pipeline itself, or a copy
 * with mediump fragment shaders. What is past a limit is ERROR_REFUSED. What would still run, such
 * as a look-up in a conditional, adds a line to `notes`. */
const Pipeline *profile_apply(Arena *arena, const Profile *profile, const Pipeline *pipeline,
                              Strings *notes, Error *error);

#endif
