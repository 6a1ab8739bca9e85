/* Translates single shaders, with the same code as the steps. */
#ifndef GLSTEP_MIGRATE_TRANSLATE_TRANSLATE_H
#define GLSTEP_MIGRATE_TRANSLATE_TRANSLATE_H

#include "migrate/profile/profile.h"
#include "migrate/steps/step.h"
#include "migrate/translate/subject.h"

/* The loops of an original that its translation stops early. */
typedef struct LoopLimits {
    unsigned turns;
    VEC(Location) loops;
} LoopLimits;

typedef struct Translation {
    const Subject *original;
    const Subject *partner; /* the original of the other stage, or NULL */
    const Shader *shader;   /* its file is a bare name, unlike any other in the list */
    /* OpenGL ES 2.0 has one render target, so there a shader may stand for one of several. */
    bool is_part;
    size_t target;
    Map origins; /* as Tree.origins */
    LoopLimits limits;
    const char *zeroed; /* as tree_zero_unset() gave them */
    Strings notes;      /* what the user should know of it */
} Translation;
typedef VEC(Translation) Translations;

typedef struct TranslateOptions {
    Level level; /* gl20 or gles2 */
    StepOptions steps;
    const Profile *profile; /* may be NULL */
} TranslateOptions;

/* A vertex and a fragment shader come out as a pair that links if they are the only two, or have
 * one name. Where a file has several, the nth of each stage go together. */
bool translate_subjects(Arena *arena, const Subjects *subjects, const TranslateOptions *options,
                        Translations *translations, Error *error);

#endif
