/* What the fixed stages' switches mean together, and the state that each texture unit has of them:
 * its environment (OpenGL 2.1, section 3.8.13) and its generated coordinates (2.11.4). */
#ifndef GLSTEP_CORE_PIPELINE_SHADING_H
#define GLSTEP_CORE_PIPELINE_SHADING_H

#include "core/gl/state.h"
#include "core/pipeline/settings.h"

typedef enum TextureEnv {
    ENV_MODULATE,
    ENV_REPLACE,
    ENV_DECAL,
    ENV_ADD,
    ENV_BLEND,
    ENV_COMBINE,
    ENV_COUNT,
} TextureEnv;

typedef enum CombineFunction {
    COMBINE_MODULATE,
    COMBINE_REPLACE,
    COMBINE_ADD,
    COMBINE_ADD_SIGNED,
    COMBINE_INTERPOLATE,
    COMBINE_SUBTRACT,
    COMBINE_DOT3_RGB, /* these two are not for the alpha */
    COMBINE_DOT3_RGBA,
    COMBINE_FUNCTION_COUNT,
} CombineFunction;

typedef enum CombineSource {
    COMBINE_TEXTURE, /* the unit's own texel */
    COMBINE_PREVIOUS,
    COMBINE_CONSTANT,
    COMBINE_PRIMARY_COLOR,
    COMBINE_TEXTURE0, /* and on: the texel of that unit */
    COMBINE_SOURCE_COUNT = COMBINE_TEXTURE0 + MAX_TEXCOORDS,
} CombineSource;

typedef enum CombineOperand {
    OPERAND_ALPHA,
    OPERAND_ONE_MINUS_ALPHA,
    OPERAND_COLOR, /* these two are not for the alpha */
    OPERAND_ONE_MINUS_COLOR,
    OPERAND_COUNT,
} CombineOperand;

enum { COMBINE_ARGUMENTS = 3 };

/* GL_COMBINE computes the colour and the alpha apart, each with one combiner. */
typedef enum CombinePart { PART_RGB, PART_ALPHA, PART_COUNT } CombinePart;

typedef struct Combiner {
    CombineFunction function;
    CombineSource sources[COMBINE_ARGUMENTS];
    CombineOperand operands[COMBINE_ARGUMENTS];
    int scale; /* 1, 2 or 4 */
} Combiner;

/* The names by which glTexEnv sets the fields of one part's combiner. */
typedef struct CombinerNames {
    const char *key; /* of the part, in a pipeline file */
    GlEnum function;
    GlEnum sources[COMBINE_ARGUMENTS];
    GlEnum operands[COMBINE_ARGUMENTS];
    GlEnum scale;
} CombinerNames;

extern const CombinerNames combiner_names[PART_COUNT];
extern const GlEnum gl_combine_functions[COMBINE_FUNCTION_COUNT];
extern const GlEnum gl_combine_sources[COMBINE_SOURCE_COUNT];
extern const GlEnum gl_combine_operands[OPERAND_COUNT];
extern const GlEnum gl_texgens[TEXGEN_COUNT];
extern const Names combine_function_names, combine_source_names, combine_operand_names;
extern const Names material_face_names, material_mode_names, fog_names, fog_source_names,
    texgen_names;

/* As in a new context. */
Combiner combiner_initial(CombinePart part);
/* How many of the arguments the function takes. */
size_t combiner_argument_count(const Combiner *combiner);
/* What GL would refuse in it, or NULL. */
const char *combiner_fault(const Combiner *combiner, CombinePart part);

static inline bool texgen_needs_normal(TexGen mode)
{
    return mode >= TEXGEN_SPHERE_MAP;
}

/* How many of s, t, r and q the mode can give. */
size_t texgen_lane_count(TexGen mode);
/* How many of a set's coordinates there are up to the last that is generated. */
size_t texgen_used_lanes(const TexGen modes[4]);

/* Ambient, diffuse, specular and emission, whose keys follow each other. */
enum { MATERIAL_COLOR_COUNT = STATE_MATERIAL_SHININESS - STATE_MATERIAL_AMBIENT };

/* Whether colour material puts the vertices' colours in the place of this value. */
bool material_follows_color(const FixedFunction *fixed, Face face, StateKey key);

/* Whether a fixed fragment stage adds the secondary colour. Under fixed lighting that is the
 * separate specular colour, or black (section 3.9). */
bool draw_sums_colors(const Draw *draw);

#endif
