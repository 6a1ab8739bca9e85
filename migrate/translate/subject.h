/* A single shader to translate or compare, with a list of all that goes in and comes out. */
#ifndef GLSTEP_MIGRATE_TRANSLATE_SUBJECT_H
#define GLSTEP_MIGRATE_TRANSLATE_SUBJECT_H

#include "shader/load/load.h"

#define KEY_DEPTH "gl_FragDepth"
#define KEY_POINT_SIZE "gl_PointSize"

typedef enum SlotKind {
    SLOT_ATTRIBUTE, /* changes from sample to sample: an attribute, or a fragment's varying */
    SLOT_UNIFORM,
    SLOT_SAMPLER,
    SLOT_STATE, /* GL supplies it from a draw's state */
    SLOT_OUTPUT,
} SlotKind;

/* The values that an input can take. Each is part of the one before it. */
typedef enum Domain { DOMAIN_ANY, DOMAIN_INTEGER, DOMAIN_BOOLEAN } Domain;

/* One scalar, vector, matrix or sampler of a shader's interface. */
typedef struct Slot {
    SlotKind kind;
    const char *name; /* as the shader writes it: "program.local[2]", "v_texcoord0" */
    /* Slots of two shaders that have one key are the same thing. It starts out as the name in
     * desktop GLSL by convention: "local[2]", "gl_TexCoord[0]". */
    const char *key;
    const char *former_name; /* in a translation, where a step had to give it another */
    unsigned first_lane;     /* the component of the key's value that is this slot's x */
    Type type;
    Domain domain;
    const float *fixed; /* 16 values that stand in for seeded ones, or NULL */
    uint64_t indices;   /* of state: one bit for each light, unit or plane that is read */
    unsigned defined;   /* of an output: one bit a component that has a settled value */
    unsigned undefined; /* those that are written, but with none */
    bool is_paired;
    ArbBinding binding;   /* in assembly; a sampler's unit is its index */
    const Symbol *symbol; /* in GLSL: the variable that holds it */
    size_t offset;        /* the scalars of that variable before it */
} Slot;
typedef VEC(Slot *) Slots;

typedef struct Subject {
    Arena *arena;
    const char *file;
    const char *name; /* as LoadedShader has these three */
    bool is_in_string;
    Strings notes;
    const ShaderFiles *files; /* that it was read from; may be NULL */
    Stage stage;
    const ArbProgram *program; /* for assembly */
    Tree *tree;                /* for GLSL */
    ShaderTexts parts;         /* that the tree was parsed from, with these options */
    GlslOptions options;
    const char *source; /* what a driver takes */
    Slots slots;
    Map names;            /* a slot by its name, its first key, or the author's name for it */
    bool chooses_mipmaps; /* by a bias or a level of detail */
    bool discards;
    bool runs_in_highp; /* GLSL ES that is to be run as desktop GLSL would be */
} Subject;
typedef VEC(Subject *) Subjects;

/* Appends the shaders that shaders_load() finds. `no_highp` is as in GlslOptions. */
bool subjects_load(ShaderFiles *files, Strings operands, StageChoice choice, bool no_highp,
                   Subjects *subjects, Error *error);

NEVER_NULL Subject *subject_of_program(Arena *arena, const ArbProgram *program);
Subject *subject_of_glsl(Arena *arena, ShaderTexts parts, Stage stage, GlslOptions options,
                         Error *error);
/* The same shader, with slots of its own. */
NEVER_NULL Subject *subject_copy(const Subject *subject);
/* A GLSL file may be one of several in its stage. It can run only if it has main() and all that
 * main() calls. */
bool subject_is_whole(const Subject *subject, Error *error);

/* The stage's shader number `number`, counted from 0, or NULL. */
Subject *subjects_nth(const Subjects *subjects, Stage stage, size_t number);

/* Whether a slot is a fragment's colour, and for which render target. */
bool slot_target(const Slot *slot, size_t *target);
bool slot_is_back_color(const Slot *slot);
/* Whether it writes gl_FragData at an index that is no constant. */
bool subject_computes_target(const Subject *subject);

/* NULL if there is none. */
Slot *subject_find_key(const Subject *subject, SlotKind kind, const char *key);

static inline bool subject_is_es(const Subject *subject)
{
    return subject->tree && subject->tree->dialect == DIALECT_ES100;
}

/* For the two files that list slots. */
void subject_list_glsl_slots(Subject *subject);
NEVER_NULL Slot *subject_add_slot(Subject *subject, SlotKind kind, const char *name,
                                  const char *key, Type type);

#endif
