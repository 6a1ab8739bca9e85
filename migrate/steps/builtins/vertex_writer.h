/* What the two halves of the fixed vertex stage share: fixed_vertex.c, and lights.c. */
#ifndef GLSTEP_MIGRATE_STEPS_BUILTINS_VERTEX_WRITER_H
#define GLSTEP_MIGRATE_STEPS_BUILTINS_VERTEX_WRITER_H

#include "migrate/shared/edit.h"
#include "migrate/shared/library.h"
#include "migrate/shared/variants.h"
#include "shader/glsl/glsl.h"

typedef struct LightForm {
    bool enabled;
    bool positional;
    bool spot;
    bool attenuated;
    bool shines[FACE_COUNT];
} LightForm;

typedef struct LightingForm {
    bool enabled;
    bool two_sided;
    bool local_viewer;
    bool separate_specular;
    /* Light in model space. If the modelview only rotates and translates and all lights are
     * directional, the lights are transformed once, instead of every normal. */
    bool in_model_space;
    bool follows_color[FACE_COUNT][MATERIAL_COLOR_COUNT]; /* by key, from STATE_MATERIAL_AMBIENT */
    LightForm lights[MAX_LIGHTS];
} LightingForm;

/* All that the shader's code depends on. It is made of single bytes, which serve as a key. */
typedef struct VertexForm {
    LightingForm lighting;
    bool needs_normal;
    bool normalize;
    bool rescale;
    bool fog_from_attribute;
    bool clips;
    bool attenuates_points;
    bool texture_matrix[MAX_TEXCOORDS];
    unsigned char texgen[MAX_TEXCOORDS][4];
} VertexForm;

typedef struct VertexShaderWriter {
    Tree *tree;
    const Parsed *parsed;
    const VertexForm *form;
    Symbol *normal;    /* in the space that lighting works in */
    Symbol *reflected; /* NULL until a texture coordinate needs it */
} VertexShaderWriter;

/* With `needs_eye_space`, something beside the lights needs the normals there. */
LightingForm lighting_form(const Draw *draw, bool needs_eye_space);
/* Sets the uniforms of the lights that GLSL's state lacks, and records what the form assumes. */
void lights_supply(Pipeline *pipeline, const Parsed *parsed, Command *command,
                   const LightingForm *form);
/* Writes the colours that the fragment shader reads. */
void lights_write(const VertexShaderWriter *writer);

static inline Expr *builtin(const VertexShaderWriter *writer, const char *name)
{
    return build_builtin_variable(writer->tree, name);
}

static inline Expr *variable(const VertexShaderWriter *writer, Symbol *symbol)
{
    return build_variable(writer->tree, symbol);
}

static inline Expr *times(const VertexShaderWriter *writer, Expr *left, Expr *right)
{
    return build_binary(writer->tree, OP_MULTIPLY, left, right);
}

static inline Expr *helper(const VertexShaderWriter *writer, const char *name, Operands arguments)
{
    return glsl_call_helper(writer->tree, library_text("lighting.glsl"), name, arguments);
}

static inline void assign(const VertexShaderWriter *writer, Expr *target, Expr *value)
{
    stmts_push(writer->tree, &writer->tree->main->body, stmt_assign(writer->tree, target, value));
}

static inline Symbol *local(const VertexShaderWriter *writer, const char *name, Expr *value)
{
    Stmt *declaration = stmt_local(writer->tree, name, value);
    stmts_push(writer->tree, &writer->tree->main->body, declaration);
    return declaration->symbol;
}

static inline Expr *eye_position(const VertexShaderWriter *writer)
{
    return times(writer, builtin(writer, "gl_ModelViewMatrix"), builtin(writer, "gl_Vertex"));
}

static inline Expr *eye_xyz(const VertexShaderWriter *writer)
{
    return build_swizzle(writer->tree, eye_position(writer), "xyz");
}

static inline bool fragment_reads(const VertexShaderWriter *writer, const char *name)
{
    return used_builtin(writer->parsed->trees.stage[STAGE_FRAGMENT], name);
}

#endif
